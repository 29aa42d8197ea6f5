"""One plot: its frame, and everything in and round it in Bokeh's order."""

import itertools
from collections.abc import Iterator
from typing import Any

from cutline.figures.bokeh import ranges
from cutline.figures.bokeh.poster import axes, colorbars, hatches, legends, sides, styles, svg
from cutline.figures.bokeh.poster.borders import given_border
from cutline.figures.bokeh.poster.frame import Frame, Notes
from cutline.figures.bokeh.poster.renderers import paint_renderer
from cutline.figures.bokeh.specs import is_a

_LEVELS = ("image", "underlay", "glyph", "guide", "annotation", "overlay")
_CLIPPED_LEVELS = _LEVELS[:3]
_UNCLIPPED = ("Axis", "Title", "Legend", "ColorBar", "Label", "LabelSet")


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


def _placed(
    plot: Any, depths: dict[str, dict[Any, float]]
) -> Iterator[tuple[Any, Any, str, float]]:
    """Each renderer with its level, its side and its distance from the frame."""
    for renderer in plot.renderers:
        if renderer.visible:
            yield from ((part, renderer.level, "center", 0) for part in ranges.drawn_by(renderer))
    for side, stacked in depths.items():
        offsets = itertools.accumulate(stacked.values(), initial=0.0)
        for model, offset in zip(stacked, offsets, strict=False):
            yield model, getattr(model, "level", "overlay"), side, offset
    for model in plot.center:
        yield model, getattr(model, "level", "overlay"), "center", 0


def _layers(plot: Any, frame: Frame, depths: dict[str, dict[Any, float]]) -> str:
    drawn = []
    # A legend is an HTML element above the canvas.
    order = sorted(_placed(plot, depths), key=lambda p: (is_a(p[0], "Legend"), _LEVELS.index(p[1])))
    for model, level, side, offset in order:
        if model.visible:
            clipped = level in _CLIPPED_LEVELS or not is_a(model, *_UNCLIPPED)
            room = depths.get(side, {}).get(model, 0)
            drawn.append((clipped, _paint(plot, model, frame, side, offset, room)))
    viewport = {"width": "100%", "height": frame.height}
    parts = [axes.stroked(plot, "outline_", svg.box(0, 0, 1, frame.height))]
    for clipped, run in itertools.groupby((d for d in drawn if d[1]), key=lambda d: d[0]):
        markup = "".join(part for _, part in run)
        parts.append(svg.tag("svg", viewport, markup) if clipped else markup)
    return "".join(parts)


def _paint(plot: Any, model: Any, frame: Frame, side: str, offset: float, room: float) -> str:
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
