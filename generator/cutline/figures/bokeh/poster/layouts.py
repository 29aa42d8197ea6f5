"""A root of a figure: one plot, or plots in rows, columns and grids."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from cutline.figures.bokeh.poster import cells, svg
from cutline.figures.bokeh.poster.borders import border_width
from cutline.figures.bokeh.poster.cells import Cell
from cutline.figures.bokeh.poster.frame import Notes
from cutline.figures.bokeh.poster.plots import paint_plot, plot_height
from cutline.figures.bokeh.poster.sides import SIDES, TOOLBAR
from cutline.figures.bokeh.specs import is_a

if TYPE_CHECKING:
    from bokeh.models import LayoutDOM

#: The width assumed for the few things that cannot follow a fluid one.
LIKELY_WIDTH = 600
_TAB_BAR = 28
_WIDGET_HEIGHTS = {"Spacer": 0, "Markup": 15, "AbstractSlider": 38, "InputWidget": 48}


@dataclass(frozen=True)
class Poster:
    """`html` is `height` pixels tall."""

    html: str
    warnings: tuple[str, ...]
    height: float


class _Insets(NamedTuple):
    top: float
    right: float
    bottom: float
    left: float

    @property
    def across(self) -> float:
        return self.left + self.right


def paint(
    root: "LayoutDOM", width: int = LIKELY_WIDTH, *, rigid: bool = False, narrow: bool = False
) -> Poster:
    """A `rigid` poster has exactly this width, and is scaled as a whole where there is less."""
    notes, height = Notes(), outer_height(root)
    content = draw(root, width, not rigid, notes)
    if rigid:
        view = {"width": width, "height": height, "viewBox": f"0 0 {width} {svg.num(height)}"}
        content = svg.tag("svg", {"class": "poster-rigid", **view}, content)
    html = svg.tag("div", {"class": "narrow-poster" if narrow else "poster"}, content)
    # The roots of a figure share the page's prefix, so each adds one of its own.
    own = hashlib.sha256(html.encode()).hexdigest()[:6]
    html = html.replace(svg.ID_TOKEN, f"{svg.ID_TOKEN}{own}-")
    return Poster(html, tuple(dict.fromkeys(notes.warnings)), height)


def draw_for_file(root: Any, rigid_width: int | None, width: int, *, notes: Notes) -> str:
    """SVG that fills `width`, or stands in the middle of it."""
    own = rigid_width or width
    return svg.moved((width - own) // 2, 0, draw(root, own, False, notes))


def plot_widths(model: Any, width: float) -> dict[Any, float]:
    """The width of each plot in a model that is `width` wide with its margins."""
    width -= _insets(model).across
    if is_a(model, "Plot"):
        return {model: width}
    if is_a(model, "Tabs"):
        rooms = [(tab.child, width) for tab in model.tabs]
    else:
        found = cells.cells(model) or []
        rooms = [(cell.child, _Columns.of(model, found, width).room(cell)) for cell in found]
    return {plot: own for child, room in rooms for plot, own in plot_widths(child, room).items()}


def outer_height(model: Any) -> float:
    insets = _insets(model)
    found = cells.cells(model)
    if is_a(model, "Plot"):
        inner = plot_height(model)
    elif found is not None:
        heights = _row_heights(found)
        inner = model.height or _extent(heights, cells.gaps(model).rows)
    elif is_a(model, "Tabs"):
        inner = max((outer_height(tab.child) for tab in model.tabs), default=0)
    else:
        usual = next((h for name, h in _WIDGET_HEIGHTS.items() if is_a(model, name)), 31)
        inner = model.height or usual
    return insets.top + inner + insets.bottom


def _insets(model: Any) -> _Insets:
    """The margins, with the room for a grid's toolbar or a bar of tabs."""
    insets = cells.margins(model)
    if is_a(model, "GridPlot") and model.toolbar_location is not None:
        insets[SIDES[model.toolbar_location]] += TOOLBAR
    if is_a(model, "Tabs"):
        insets["top"] += _TAB_BAR
    return _Insets(**insets)


def _extent(tracks: list[float], gap: float) -> float:
    return sum(tracks) + gap * max(len(tracks) - 1, 0)


def _row_heights(found: list[Cell]) -> list[float]:
    heights = [0.0] * max((cell.row + cell.rows for cell in found), default=0)
    for cell in sorted(found, key=lambda cell: cell.rows):
        spanned = range(cell.row, cell.row + cell.rows)
        lacking = outer_height(cell.child) - sum(heights[row] for row in spanned)
        for row in spanned:
            heights[row] += max(lacking, 0) / cell.rows
    return heights


def _fixed_width(model: Any) -> float | None:
    """The width with margins of something that does not stretch."""
    mode = model.sizing_mode or ""
    if (
        mode.endswith(("width", "both"))
        or mode == "inherit"
        or model.width_policy in ("max", "fit")
    ):
        return None
    margins = _insets(model).across
    found = cells.cells(model)
    if model.width is not None or found is None:
        return float(margins + (model.width or 0))
    widths = _column_widths(found)
    if None in widths:
        return None
    return margins + _extent([width or 0 for width in widths], cells.gaps(model).columns)


def _column_widths(found: list[Cell]) -> list[float | None]:
    """None for a column that shares what the others leave."""
    widths: list[float | None] = []
    for column in range(max((cell.column + cell.columns for cell in found), default=0)):
        own = [_fixed_width(c.child) for c in found if (c.column, c.columns) == (column, 1)]
        widths.append(max(width or 0 for width in own) if own and None not in own else None)
    return widths


def draw(model: Any, width: float, fluid: bool, notes: Notes) -> str:
    """A model with its margins: HTML of any width if `fluid`, else SVG of exactly `width`."""
    insets = _insets(model)
    width -= insets.across
    found = cells.cells(model)
    if is_a(model, "Plot"):
        content = paint_plot(model, width, fluid, notes)
    elif found:
        content = _grid(model, found, width, fluid, notes)
    elif is_a(model, "Tabs") and model.tabs:
        notes.warnings.append("The poster shows only the active panel of Tabs, without the tabs")
        content = draw(model.tabs[model.active].child, width, fluid, notes)
    else:
        if found is None and not is_a(model, "Spacer"):
            notes.warnings.append(f"The poster leaves a gap for the widget {type(model).__name__}")
        content = ""
    if not fluid:
        return svg.moved(insets.left, insets.top, content)
    if is_a(model, "Plot") and not any(insets):
        return content
    padding = " ".join(f"{svg.num(side)}px" for side in insets)
    return _div(f"height:{svg.num(outer_height(model))}px;padding:{padding}", content)


def _div(style: str, content: str, kind: str = "poster-box") -> str:
    return f'<div class="{kind}" style="{style}">{content}</div>'


def _base(layout: Any, found: list[Cell], column: int) -> float:
    """A row gives its children equal widths, but a grid gives their frames equal widths."""
    if is_a(layout, "Row", "Column"):
        return 0
    own = [c.child for c in found if (c.column, c.columns) == (column, 1) and is_a(c.child, "Plot")]
    return max((border_width(p) for p in own), default=0)


@dataclass(frozen=True)
class _Columns:
    """A flexible column has its base and an equal share of what is left."""

    bases: list[float]
    flexible: list[bool]
    gap: float
    width: float

    @classmethod
    def of(cls, layout: Any, found: list[Cell], width: float) -> Self:
        fixed = _column_widths(found)
        bases = [_base(layout, found, i) if w is None else w for i, w in enumerate(fixed)]
        return cls(bases, [w is None for w in fixed], cells.gaps(layout).columns, width)

    @property
    def widths(self) -> list[float]:
        share = max(self.width - _extent(self.bases, self.gap), 0) / max(
            self.flexible.count(True), 1
        )
        pairs = zip(self.bases, self.flexible, strict=True)
        return [base + share if flexible else base for base, flexible in pairs]

    @property
    def css(self) -> str:
        share = f"(100% - {svg.num(_extent(self.bases, self.gap))}px)/{self.flexible.count(True)}"
        return " ".join(
            f"calc({share} + {svg.num(base)}px)" if flexible else f"{svg.num(base)}px"
            for base, flexible in zip(self.bases, self.flexible, strict=True)
        )

    def room(self, cell: Cell) -> float:
        spanned = self.widths[cell.column : cell.column + cell.columns]
        return _fixed_width(cell.child) or _extent(spanned, self.gap)


def _grid(layout: Any, found: list[Cell], width: float, fluid: bool, notes: Notes) -> str:
    heights, columns = _row_heights(found), _Columns.of(layout, found, width)
    row_gap, column_gap = cells.gaps(layout)
    parts = []
    for cell in found:
        own, room = _fixed_width(cell.child), columns.room(cell)
        content = draw(cell.child, room, fluid, notes)
        if fluid:
            area = f"{cell.row + 1}/{cell.column + 1}/span {cell.rows}/span {cell.columns}"
            parts.append(
                _div(f"grid-area:{area}" + (f";width:{svg.num(own)}px" if own else ""), content)
            )
        else:
            x = sum(columns.widths[: cell.column]) + column_gap * cell.column
            parts.append(svg.moved(x, sum(heights[: cell.row]) + row_gap * cell.row, content))
    if not fluid:
        return "".join(parts)
    rows = " ".join(f"{svg.num(height)}px" for height in heights)
    style = f"grid-template:{rows}/{columns.css};gap:{row_gap}px {column_gap}px"
    return _div(style, "".join(parts), "poster-grid")
