"""`fig.rescale`: ranges that fit each state, which become bindings of their ends."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from bokeh.models import DataRange1d

from cutline.figures.bokeh import ranges
from cutline.figures.bokeh.specs import Data, Floats, Unsupported, is_a
from cutline.figures.compiled import FigureError
from cutline.figures.parts import Binding
from cutline.figures.sources import Source
from cutline.figures.states import States


def rescale(found: Any, plots: Sequence[Any], sources: Mapping[Any, Source]) -> list[Binding]:
    """Bindings for a range, which is left at the first state. An automatic range's rules hold."""
    if is_a(found, "FactorRange"):
        raise FigureError("fig.rescale was given an axis of categories", "rescale the other axis")
    rules = found if is_a(found, "DataRange1d") else None
    rules = rules or found.readings.of(DataRange1d(flipped=found.start > found.end))
    log = ranges.has_log_use(found, plots)
    marks = list(ranges.marks_on(found, plots))
    moving = {mark: sources.get(getattr(mark.renderer, "data_source", None)) for mark in marks}
    states = States(
        [axis for source in filter(None, moving.values()) for axis in source.states.axes]
    )
    extents = []
    for mark, source in moving.items():
        try:
            if source is None:
                own = np.array([_extent(mark, {}, log)])
            else:
                numbers = range(source.states.count)
                own = np.array([_extent(mark, source.state(n), log) for n in numbers])
        except (Unsupported, TypeError, ValueError) as error:
            hint = "bind the range's start and end with fig.bind"
            raise FigureError(f"fig.rescale cannot measure {error}", hint) from None
        extents.append(own[numbers_within(states, source.states if source else States([]))])
    reached = np.hstack([np.empty((states.count, 0)), *extents])
    ends = [ranges.padded(rules, row[np.isfinite(row)], log) for row in reached]
    return bind_ends(found, states, ends)


def numbers_within(joined: States, part: States) -> list[int]:
    """For each state of `joined`, the state that `part` of its controls is in."""
    return [part.number(indices) for indices in joined.indices()]


def bind_ends(found: Any, states: States, ends: Iterable[tuple[float, float]]) -> list[Binding]:
    rounded = [_rounded(*pair) for pair in ends]
    found.start, found.end = rounded[states.first]
    return [
        Binding(found, name, states, list(values))
        for name, values in zip(("start", "end"), zip(*rounded, strict=True), strict=True)
    ]


def _extent(mark: ranges.Mark, columns: Data, log: bool) -> tuple[float, float]:
    values: Floats = ranges.placeable(ranges.reach(mark, [columns]), log)
    return (values.min(), values.max()) if values.size else (math.nan, math.nan)


def _rounded(start: float, end: float) -> tuple[float, float]:
    """Every state's ends go into the page, so they keep no digit that a pixel could not show."""
    finest = min(size for size in (abs(start), abs(end), abs(end - start), 1e300) if size)
    digits = 4 - math.floor(math.log10(finest))
    return round(start, digits), round(end, digits)
