"""Bokeh's rows, columns and grids, all read as grids."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Any, NamedTuple

from cutline.figures.bokeh.specs import is_a


@dataclass(frozen=True)
class Cell:
    child: Any
    row: int
    column: int
    rows: int = 1
    columns: int = 1


class Gaps(NamedTuple):
    rows: float
    columns: float


def cells(layout: Any) -> list[Cell] | None:
    """The visible children, or None if this is not a row, column or grid."""
    if is_a(layout, "GridBox", "GridPlot"):
        return [Cell(*entry) for entry in layout.children if entry[0].visible]
    if not is_a(layout, "Row", "Column"):
        return None
    shown = enumerate(child for child in layout.children if child.visible)
    return [Cell(child, 0, i) if is_a(layout, "Row") else Cell(child, i, 0) for i, child in shown]


def layouts_in(layout: Any) -> list[Any]:
    """The layout and all that it holds, at any depth."""
    return [layout, *(inner for child in _children(layout) for inner in layouts_in(child))]


def plots_in(layout: Any) -> list[Any]:
    return [inner for inner in layouts_in(layout) if is_a(inner, "Plot")]


def _children(layout: Any) -> list[Any]:
    """What a layout of any kind holds, seen or not."""
    if is_a(layout, "Tabs"):
        return [tab.child for tab in layout.tabs]
    if is_a(layout, "GridBox", "GridPlot"):
        return [child for child, *_ in layout.children]
    if is_a(layout, "HBox", "VBox"):
        return [getattr(entry, "child", entry) for entry in layout.children]
    if is_a(layout, "GroupBox", "ScrollBox"):
        return [layout.child]
    return list(layout.children) if is_a(layout, "Row", "Column") else []


def gaps(layout: Any) -> Gaps:
    spacing = layout.spacing
    return Gaps(spacing, spacing) if isinstance(spacing, int | float) else Gaps(*spacing)


def margins(model: Any) -> dict[str, float]:
    """By side, from one, two or four numbers as in CSS."""
    margin = model.margin or 0
    given = [margin] if isinstance(margin, int) else margin
    return dict(zip(("top", "right", "bottom", "left"), cycle(given)))


def lines(layout: Any) -> Iterator[tuple[list[Any], tuple[str, str]]]:
    """The plots of each row and column at any depth, with the borders that they should share."""
    found = cells(layout) or []
    plots = [cell for cell in found if is_a(cell.child, "Plot")]
    for row in sorted({cell.row for cell in plots}):
        if group := [cell.child for cell in plots if (cell.row, cell.rows) == (row, 1)]:
            yield group, ("top", "bottom")
    for column in sorted({cell.column for cell in plots}):
        if group := [cell.child for cell in plots if (cell.column, cell.columns) == (column, 1)]:
            yield group, ("left", "right")
    for cell in found:
        yield from lines(cell.child)
