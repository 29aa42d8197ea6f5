"""One plot: its frame, and everything in and round it in Bokeh's order."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from cutline.figures.bokeh import ranges
from cutline.figures.bokeh.poster import axes, colorbars, hatches, legends, sides, styles, svg
from cutline.figures.bokeh.poster.borders import given_border
from cutline.figures.bokeh.poster.frame import Frame, Notes
from cutline.figures.bokeh.poster.renderers import paint_renderer
from cutline.figures.bokeh.specs import is_a

_LEVELS = ("image", "underlay", "glyph", "guide", "annotation", "overlay")
_CLIPPED_LEVELS = _LEVELS[:3]
_UNCLIPPED = ("Axis", "Title", "Legend", "ColorBar", "Label", "LabelSet")


class _Placed(NamedTuple):
    model: Any
    level: str
    side: str = "center"
    #: On a side: its distance from the frame, and its own depth.
    offset: float = 0
    room: float = 0

    @property
    def is_clipped(self) -> bool:
        return self.level in _CLIPPED_LEVELS or not is_a(self.model, *_UNCLIPPED)


def plot_height(plot: Any) -> float:
    return float(plot.height or 600)


def paint_plot(plot: Any, width: float, fluid: bool, notes: Notes) -> str:
    """HTML that fills any width if `fluid`; otherwise SVG of exactly `width`."""
    depths = {
        side: {model: sides.depth(plot, model, side) for model in sides.stack(plot, side)}
        for side in sides.SIDES
    }
    top, right, bottom, left = (
        max(given_border(plot, name), round(sides.total(plot, side, depths[side])))
        for side, name in sides.SIDES.items()
    )
    height = plot_height(plot)
    frame = Frame(
        max(width - left - right, 1), max(height - top - bottom, 1), left, top, fluid, notes
    )
    if plot.match_aspect:
        frame.warn("The poster leaves out match_aspect, since only a browser can find the ranges")
    # BokehJS shifts its canvas by half a pixel, which makes thin lines sharp.
    content = _backdrop(plot, frame, right, bottom) + svg.moved(
        0.5, 0.5, _layers(plot, frame, depths)
    )
    setting = {"data-frame": "", "height": frame.height, "overflow": "visible", **styles.DEFAULTS}
    if not fluid:
        inner = svg.tag("svg", {"x": left, "y": top, "width": frame.width, **setting}, content)
        return svg.tag("svg", {"width": width, "height": height}, inner)
    style = f"height:{svg.num(height)}px;padding:{top}px {right}px 0 {left}px"
    drawing = svg.tag("svg", {"width": "100%", **setting}, content)
    return svg.tag("div", {"class": "poster-plot", "style": style}, drawing)


def _backdrop(plot: Any, frame: Frame, right: float, bottom: float) -> str:
    whole = frame.top + frame.height + bottom
    strips = (
        svg.rect(-frame.left, -frame.top, frame.left, whole)
        + svg.box(0, -frame.top, 1, 0)
        + svg.box(0, frame.height, 1, frame.height + bottom)
        + svg.tag("rect", {"x": "100%", "y": -frame.top, "width": right, "height": whole})
    )
    border = styles.fill(styles.look_of(plot, "border_"))
    inside = [(styles.look_of(plot, "background_"), svg.box(0, 0, 1, frame.height))]
    return svg.group(
        svg.CRISP, (svg.group(border, strips) if border else "") + hatches.shapes(frame, inside)
    )


def _placed(plot: Any, depths: dict[str, dict[Any, float]]) -> Iterator[_Placed]:
    for renderer in plot.renderers:
        if renderer.visible:
            yield from (_Placed(part, renderer.level) for part in ranges.drawn_by(renderer))
    for side, stacked in depths.items():
        offset = 0.0
        for model, room in stacked.items():
            yield _Placed(model, getattr(model, "level", "overlay"), side, offset, room)
            offset += room
    for model in plot.center:
        yield _Placed(model, getattr(model, "level", "overlay"))


def _layers(plot: Any, frame: Frame, depths: dict[str, dict[Any, float]]) -> str:
    shown = [each for each in _placed(plot, depths) if each.model.visible]
    # A legend is an HTML element above the canvas.
    shown.sort(key=lambda each: (is_a(each.model, "Legend"), _LEVELS.index(each.level)))
    viewport = {"width": "100%", "height": frame.height}
    parts = [axes.stroked(plot, "outline_", svg.box(0, 0, 1, frame.height))]
    for clipped, run in itertools.groupby(shown, key=lambda each: each.is_clipped):
        markup = "".join(_paint(plot, each, frame) for each in run)
        parts.append(svg.tag("svg", viewport, markup) if clipped and markup else markup)
    return "".join(parts)


def _paint(plot: Any, placed: _Placed, frame: Frame) -> str:
    model, side, offset, room = placed.model, placed.side, placed.offset, placed.room
    if is_a(model, "Grid"):
        return axes.paint_grid(plot, model, frame)
    if is_a(model, "Legend"):
        return legends.paint_legend(model, frame, side, offset)
    if is_a(model, "ColorBar"):
        return colorbars.paint_colorbar(model, frame, side, offset)
    if side == "center":
        return paint_renderer(plot, model, frame)
    if is_a(model, "Axis"):
        return axes.paint_axis(plot, model, axes.side_edge(frame, side, offset))
    if is_a(model, "Title"):
        if plot.toolbar_sticky and side in ("above", "left"):
            # A title sits at the top or left of the row that it shares with the toolbar.
            offset += max(sides.toolbar_depth(plot, side) - room, 0)
        return sides.paint_title(model, axes.side_edge(frame, side, offset), room)
    frame.warn(f"The poster leaves out {type(model).__name__}, which it cannot paint beside a plot")
    return ""
