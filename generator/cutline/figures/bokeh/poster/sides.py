"""What stands on each side of a frame, and how much room it takes."""

import math
from typing import Any

from cutline.figures.bokeh.poster import axes, colorbars, legends, lettering, styles, svg, texts
from cutline.figures.bokeh.poster.tick_rows import TickRow
from cutline.figures.bokeh.specs import is_a

SIDES = {"above": "top", "right": "right", "below": "bottom", "left": "left"}
TOOLBAR = 30


def stack(plot: Any, side: str) -> list[Any]:
    """The visible things on a side, from the frame outwards, less the toolbar."""
    title = [plot.title] if plot.title is not None and plot.title_location == side else []
    return [model for model in [*getattr(plot, side), *title] if model.visible]


def toolbar_depth(plot: Any, side: str) -> float:
    shown = plot.toolbar_location == side and plot.toolbar.visible and not plot.toolbar_inner
    return TOOLBAR if shown else 0


def title_depth(title: Any, text: Any, *, roomy: bool = False) -> float:
    _, height = lettering.size(lettering.words(text), styles.look_of(title), roomy=roomy)
    pad = texts.padding_of(title)
    return height + pad.top + pad.bottom + title.standoff if height else 0


def axis_depth(axis: Any, label: TickRow, scale_depth: float, *, roomy: bool = False) -> float:
    """The room for an axis with this label, if ticks and tick labels take `scale_depth`."""
    return round(label.depth(axes.label_standoff(axis, scale_depth), roomy=roomy) or scale_depth)


def depth(plot: Any, model: Any, side: str, *, roomy: bool = False) -> float:
    if is_a(model, "Axis"):
        scale, _ = axes.scales(plot, model, side)
        if model.fixed_location is not None or not scale.valid:
            return 0
        label = axes.label_tier(model, side, model.axis_label, scale)
        return axis_depth(
            model, label, axes.scale_depth(model, side, scale, roomy=roomy), roomy=roomy
        )
    if is_a(model, "Title"):
        return title_depth(model, model.text, roomy=roomy)
    if is_a(model, "Legend"):
        box = legends.layout(model, roomy=roomy)
        return float((box.height if side in axes.HORIZONTAL else box.width) + 2 * model.margin)
    return colorbars.depth(model, side, roomy=roomy) if is_a(model, "ColorBar") else 0


def total(plot: Any, side: str, depths: dict[Any, float]) -> float:
    """The room for a side's models and the toolbar, which shares a row with a title."""
    title = next((model for model in depths if is_a(model, "Title")), None)
    shared = depths[title] if title is not None and plot.toolbar_sticky else 0
    return sum(depths.values()) + max(toolbar_depth(plot, side) - shared, 0)


def paint_title(title: Any, edge: axes.Edge, room: float) -> str:
    said, look, side = lettering.words(title.text), styles.look_of(title), edge.side
    if not (said.text and lettering.font(look)):
        return ""
    if said.tex:
        edge.frame.warn(lettering.tex_warning(said))
    along, down = (
        lettering.ALIGN[title.align],
        {"top": 0, "middle": 0.5, "bottom": 1}[title.vertical_align],
    )
    from_top = title.standoff / 2 + down * (room - title.standoff)
    out = from_top if side == "below" else room - from_top
    x, dx, y = edge.place(1 - along if side == "right" else along, out)
    shift = title.offset * (1 - 2 * along)
    if side in axes.HORIZONTAL:
        place, angle = (x, dx + shift, y), 0.0
    else:
        sign = 1 if side == "right" else -1
        place, angle = (x, dx, y + sign * shift), sign * math.pi / 2
    markup = texts.boxed(title, said, look, styles.backing(title), place, (along, down), angle)
    return svg.group({"data-annotation": "Title", **lettering.font(look)}, markup)
