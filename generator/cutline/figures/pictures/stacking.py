"""Subplots that stand side by side, put one under another where they would be too narrow."""

import math
from contextlib import ExitStack
from typing import Any

from matplotlib.figure import Figure
from matplotlib.gridspec import GridSpec

from cutline.figures.pictures.renderer import POINTS

#: Of the width that its author gave a subplot: less is too narrow, and the second is enough.
_TOO_NARROW, _ENOUGH = 0.45, 0.6
_TOO_NARROW_IN_ONE_ROW = 0.55  # which makes a short column, and so is stacked sooner


class _Stack(GridSpec):
    """Marks the grids that are made here."""


def stack(figure: Figure, width: float, undo: ExitStack) -> tuple[int, tuple[float, float]] | None:
    """The number of rows now, and the size that each would have at its author's scale."""
    # Constrained layout places a colour bar itself, beside its axes.
    is_placed = figure.get_constrained_layout()
    panels: list[Any] = [a for a in figure.axes if not (is_placed and hasattr(a, "_colorbar_info"))]
    if figure.subfigs or not panels or not all(axes.get_subplotspec() for axes in panels):
        return None
    places = [axes.get_subplotspec().get_topmost_subplotspec() for axes in panels]
    rows, columns = places[0].get_gridspec().get_geometry()
    across, down = figure.get_size_inches() * POINTS / (columns, rows)
    fitting = max(1, int(width / (_ENOUGH * across)))
    least = _TOO_NARROW if rows > 1 else _TOO_NARROW_IN_ONE_ROW
    if width / columns >= least * across or fitting >= columns:
        return None
    if not all(_is_one_cell(place, rows, columns) for place in places):
        return None
    if rows > 1 and (fitting > 1 or any(map(_shares_an_axis, panels))):
        return None  # a table, whose rows and columns mean something
    grid = _Stack(math.ceil(rows * columns / fitting), fitting, figure)
    for axes, place in zip(panels, places, strict=True):
        _move(axes, place, grid[place.num1], undo)
    for axes in panels:  # those beside a colour bar have not moved yet
        axes.set_subplotspec(axes.get_subplotspec())
    return grid.nrows, (across * fitting, down)


def label_each_row(figure: Figure, undo: ExitStack) -> bool:
    """Subplots that share their y axis had one set of tick labels. Returns whether any did."""
    changed = False
    for axes in figure.axes:
        place, shown = axes.get_subplotspec(), axes.yaxis.get_tick_params()
        place = place and place.get_topmost_subplotspec()
        if not (place and isinstance(place.get_gridspec(), _Stack) and place.is_first_col()):
            continue
        is_bare = not (shown.get("labelleft", True) or shown.get("labelright"))
        if is_bare and len(axes.get_shared_y_axes().get_siblings(axes)) > 1:
            undo.callback(axes.yaxis.set_tick_params, labelleft=False)
            axes.yaxis.set_tick_params(labelleft=True)
            changed = True
    return changed


def _is_one_cell(place: Any, rows: int, columns: int) -> bool:
    grid = place.get_gridspec()
    is_even = len({*grid.get_width_ratios()}) == len({*grid.get_height_ratios()}) == 1
    return place.num1 == place.num2 and grid.get_geometry() == (rows, columns) and is_even


def _shares_an_axis(axes: Any) -> bool:
    groups = (axes.get_shared_x_axes(), axes.get_shared_y_axes())
    others = (other for group in groups for other in group.get_siblings(axes))
    return any(other.get_subplotspec() != axes.get_subplotspec() for other in others)


def _move(axes: Any, old: Any, new: Any, undo: ExitStack) -> None:
    place = axes.get_subplotspec()
    if place is old:
        undo.callback(axes.set_subplotspec, old)
        axes.set_subplotspec(new)
        return
    while (inner := place.get_gridspec())._subplot_spec is not old:  # as beside a colour bar
        place = inner._subplot_spec
        if isinstance(place.get_gridspec(), _Stack):
            return  # it was moved with its neighbour
    undo.callback(setattr, inner, "_subplot_spec", old)
    inner._subplot_spec = new
