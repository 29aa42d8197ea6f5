"""Which rows of a source a renderer's view lets through."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutline.figures.bokeh.specs import Data, Rows, Unsupported, column, is_a, length


def shown_rows(renderer: Any, data: Data) -> Rows:
    """The rows that pass the renderer's `CDSView`."""
    return np.flatnonzero(_passes(renderer.view.filter, data))


def _passes(rule: Any, data: Data) -> NDArray[np.bool_]:
    rows = np.arange(length(data))
    if is_a(rule, "AllIndices"):
        return rows >= 0
    if is_a(rule, "IndexFilter"):
        return np.isin(rows, rows if rule.indices is None else list(rule.indices))
    if is_a(rule, "BooleanFilter"):
        return np.isin(rows, rows if rule.booleans is None else np.flatnonzero(rule.booleans))
    if is_a(rule, "GroupFilter"):
        groups = rule.group if getattr(rule, "multiple", False) else [rule.group]
        return np.array([value in groups for value in column(data, rule.column_name)], dtype=bool)
    if is_a(rule, "InversionFilter"):
        return ~_passes(rule.operand, data)
    if not is_a(rule, "CompositeFilter"):
        raise Unsupported(type(rule).__name__)
    first, *others = (_passes(operand, data) for operand in rule.operands)
    for other in others:
        if is_a(rule, "IntersectionFilter"):
            first = first & other
        elif is_a(rule, "UnionFilter"):
            first = first | other
        elif is_a(rule, "DifferenceFilter"):
            first = first & ~other
        else:
            first = first ^ other
    return first
