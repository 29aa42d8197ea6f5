"""The house style of plots. Whatever an author has set stays."""

from collections.abc import Sequence
from typing import Any

from bokeh.models import GridPlot, LayoutDOM, Plot
from bokeh.models.widgets import Widget
from bokeh.themes import Theme

from cutline import palette

_FONT = "system-ui, sans-serif"
_PANEL_WIDTH = 260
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


def chosen_width(root: Any) -> int | None:
    width: int | None = root.properties_with_values(include_defaults=False).get("width")
    return width


def panel_width(root: Any) -> int:
    return chosen_width(root) or _PANEL_WIDTH


def fit_to_page(models: Sequence[Any]) -> None:
    """Make plots follow the column's width, and keep them from capturing the page's scroll."""
    for model in models:
        if isinstance(model, LayoutDOM) and not isinstance(model, Widget):
            model.sizing_mode = "stretch_width"
        if isinstance(model, Plot):
            model.frame_width = None
        if isinstance(model, Plot | GridPlot):
            _drop_stock_tools(model)


def _drop_stock_tools(owner: Any) -> None:
    """`figure()` adds tools that nobody asked for. A set that the author chose keeps its bar."""
    # In a grid's toolbar, a proxy stands for the same tool in each plot.
    kinds = {tool: type(getattr(tool, "tools", [tool])[0]).__name__ for tool in owner.toolbar.tools}
    if set(kinds.values()) >= _STOCK_TOOLS:
        owner.toolbar.tools = [tool for tool, kind in kinds.items() if kind not in _STOCK_TOOLS]
    if all(kinds[tool] == "HoverTool" for tool in owner.toolbar.tools):
        owner.toolbar_location = None
