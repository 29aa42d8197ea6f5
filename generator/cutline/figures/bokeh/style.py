"""The house style of plots. Whatever an author has set stays."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bokeh.model.util import collect_models
from bokeh.models import GridPlot, LayoutDOM, Plot
from bokeh.models.widgets import Widget
from bokeh.themes import Theme

from cutline import palette
from cutline.figures.bokeh.poster import cells
from cutline.figures.bokeh.specs import is_a
from cutline.figures.parts import Binding

_FONT = "system-ui, sans-serif"
_SPARE_GLYPHS = ("nonselection_glyph", "muted_glyph")
_STOCK_TOOLS = {"PanTool", "WheelZoomTool", "BoxZoomTool", "SaveTool", "ResetTool", "HelpTool"}


def _text(prefix: str, size: int, colour: str) -> dict[str, str]:
    style = {"font": _FONT, "font_size": f"{size}px", "font_style": "normal", "color": colour}
    return {f"{prefix}text_{name}": value for name, value in style.items()}


# For a glyph, a bare font name would mean a column.
_GLYPH_TEXT = {**_text("", 12, palette.INK), "text_font": {"value": _FONT}}

THEME = Theme(
    json={
        "attrs": {
            "Plot": {
                "height": 320,
                "background_fill_color": None,
                "border_fill_color": None,
                "outline_line_color": None,
            },
            "Axis": {
                "axis_line_color": palette.FAINT,
                "major_tick_line_color": palette.FAINT,
                "major_tick_in": 0,
                "major_tick_out": 4,
                "minor_tick_line_color": None,
                **_text("major_label_", 11, palette.MUTED),
                **_text("axis_label_", 12, palette.INK),
            },
            "Grid": {"grid_line_color": palette.GRID},
            "Title": {**_text("", 13, palette.INK), "text_font_style": "bold"},
            "Legend": {
                "background_fill_color": palette.PAPER,
                "background_fill_alpha": 0.85,
                "border_line_color": None,
                **_text("label_", 12, palette.INK),
                **_text("title_", 12, palette.INK),
            },
            "BaseColorBar": {
                "background_fill_color": None,
                **_text("major_label_", 11, palette.MUTED),
                **_text("title_", 12, palette.INK),
            },
            "Text": _GLYPH_TEXT,
            "Label": _text("", 12, palette.INK),
            "LabelSet": _GLYPH_TEXT,
            "Toolbar": {"logo": None},
        }
    }
)


class StatedSize(NamedTuple):
    width: int | None
    height: int | None


#: By the id of each layout.
StatedSizes = Mapping[str, StatedSize]


def panel_width(root: Any, stated: StatedSizes) -> int:
    return stated[root.id].width or 260


def stated_size(layout: Any) -> StatedSize:
    """What the author gave. Ask before `apply`, since the theme's height would count as given."""
    given = layout.query_properties_with_values(
        lambda descriptor: descriptor.name in StatedSize._fields, include_defaults=False
    )
    return StatedSize(given.get("width"), given.get("height"))


def apply(roots: Sequence[Any], bindings: Sequence[Binding]) -> list[Any]:
    """Style every model and return them all.

    Plots are made to follow the column's width, and kept from capturing the page's scroll.
    """
    for layout in (layout for root in roots for layout in cells.layouts_in(root)):
        _fit_to_page(layout)
    plots = [plot for root in roots for plot in cells.plots_in(root)]
    # Each renderer has glyphs for unselected and muted rows, which are a third of all there is
    # to read. Few figures can ever show them.
    renderers = [r for plot in plots for r in plot.renderers if is_a(r, "GlyphRenderer")]
    spare = {r: {name: getattr(r, name) for name in _SPARE_GLYPHS} for r in renderers}
    for renderer in spare:
        renderer.update(**dict.fromkeys(_SPARE_GLYPHS))
    models = collect_models(*roots)
    bound = any(b.property in ("muted", "indices") or b.model not in models for b in bindings)
    if bound or any(map(_selects_or_mutes, models)):
        for renderer, glyphs in spare.items():
            renderer.update(**glyphs)
        models = collect_models(*roots)
    for model in models:
        THEME.apply_to_model(model)
    return models


def _selects_or_mutes(model: Any) -> bool:
    if is_a(model, "Legend"):
        return bool(model.click_policy == "mute")
    if is_a(model, "Selection"):
        return len(model.indices) > 0
    if is_a(model, "GlyphRenderer"):
        return bool(model.muted)
    return is_a(model, "Tool", "Widget", "Callback") and not is_a(model, "HoverTool")


def _fit_to_page(layout: Any) -> None:
    if isinstance(layout, LayoutDOM) and not isinstance(layout, Widget):
        layout.sizing_mode = "stretch_width"
    if isinstance(layout, Plot | GridPlot):
        _drop_stock_tools(layout)


def _drop_stock_tools(owner: Any) -> None:
    """`figure()` adds tools that nobody asked for. A set that the author chose keeps its bar."""
    # In a grid's toolbar, a proxy stands for the same tool in each plot.
    kinds = {tool: type(getattr(tool, "tools", [tool])[0]).__name__ for tool in owner.toolbar.tools}
    if set(kinds.values()) >= _STOCK_TOOLS:
        owner.toolbar.tools = [tool for tool, kind in kinds.items() if kind not in _STOCK_TOOLS]
    if all(kinds[tool] == "HoverTool" for tool in owner.toolbar.tools):
        owner.toolbar_location = None
