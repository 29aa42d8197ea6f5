"""Colour bars."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.figures.bokeh.poster import (
    axes,
    formats,
    images,
    legends,
    lettering,
    styles,
    svg,
    tick_rows,
)
from cutline.figures.bokeh.poster.frame import Frame, Scale
from cutline.figures.bokeh.poster.ticks import plain_ticks
from cutline.figures.bokeh.specs import Unsupported, is_a

_THICKNESS = 25


def _upright(bar: Any, side: str) -> bool:
    if bar.orientation != "auto":
        return bool(bar.orientation == "vertical")
    if side != "center":
        return side not in axes.HORIZONTAL
    return bar.location not in ("top", "top_center", "bottom", "bottom_center")


def _tick_row(bar: Any, side: str, warn: tick_rows.Warn) -> tick_rows.TickRow:
    mapper, look = bar.color_mapper, styles.look_of(bar, "major_label_")
    if _upright(bar, side):
        side = "left" if side == "left" else "right"
    else:
        side = "above" if side == "above" else "below"
    if is_a(mapper, "CategoricalColorMapper"):
        names = [lettering.Words(str(factor)) for factor in mapper.factors]
        return tick_rows.TickRow(
            side, [(i + 0.5) / len(names) for i in range(len(names))], names, look
        )
    if not is_a(mapper, "LinearColorMapper", "LogColorMapper"):
        raise Unsupported(type(mapper).__name__)
    if bar.display_low is not None or bar.display_high is not None:
        raise Unsupported("display_low or display_high")
    ends = (math.nan if end is None else end for end in (mapper.low, mapper.high))
    scale = Scale(next(ends), next(ends), is_a(mapper, "LogColorMapper"))
    if not scale.valid:
        raise Unsupported("an empty or undefined range")
    ticker = bar.ticker
    if ticker == "auto" and scale.log:
        from bokeh.models import LogTicker

        ticker = LogTicker()
    if ticker == "auto":
        values = plain_ticks(scale.low, scale.high)
    else:
        values, _ = tick_rows.tick_values(ticker, scale, scale.low, scale.high, warn)
    if bar.formatter != "auto":
        labels = tick_rows.tick_labels(bar.formatter, values, warn)
    elif is_a(ticker, "LogTicker"):
        labels = formats.log_labels(values)
    else:
        labels = [lettering.words(text) for text in formats.basic(values)]
    labels = tick_rows.overridden(labels, values, bar.major_label_overrides)
    return tick_rows.TickRow(side, scale.share(values).tolist(), labels, look)


def _depths(bar: Any, side: str, *, roomy: bool = False) -> tuple[float, float, float]:
    """Across the bar: the room for its title, its colours and its tick labels."""
    _, title = lettering.size(
        lettering.words(bar.title), styles.look_of(bar, "title_"), roomy=roomy
    )
    thickness = bar.width if _upright(bar, side) else bar.height
    try:
        labels = _tick_row(bar, side, axes.quiet).depth(bar.label_standoff, roomy=roomy)
    except Unsupported:
        labels = 50
    return (
        title + bar.title_standoff if title else 0,
        _THICKNESS if thickness == "auto" else thickness,
        round(bar.major_tick_out + labels),
    )


def depth(bar: Any, side: str, *, roomy: bool = False) -> float:
    return float(sum(_depths(bar, side, roomy=roomy)) + 2 * bar.padding)


def paint_colorbar(bar: Any, frame: Frame, side: str, offset: float) -> str:
    try:
        tick_row = _tick_row(bar, side, frame.warn)
        colours = list(bar.color_mapper.palette)
        if is_a(bar.color_mapper, "CategoricalColorMapper"):
            colours = colours[: len(tick_row.labels)]
        pixels = images.swatch_pixels(colours)
    except Unsupported as error:
        frame.warn(f"The poster leaves out ColorBar, because of {error}")
        return ""
    upright, pad = _upright(bar, side), bar.padding
    title, thickness, labels = _depths(bar, side)
    room, length = (frame.height, bar.height) if upright else (frame.width, bar.width)
    spans_frame = length == "auto" and side != "center"
    if spans_frame:
        length = room - 2 * pad
    elif length == "auto":
        length = min(max(len(colours) * _THICKNESS, 0.3 * room), 0.8 * room) - 2 * pad
    outer = depth(bar, side), length + 2 * pad
    size = outer if upright else outer[::-1]
    x, dx, y = legends.position(bar, size, bar.margin * (side == "center"), frame, side, offset)
    lead = pad + title + (labels if tick_row.side in ("left", "above") else 0)
    width, height = (thickness, length) if upright else (length, thickness)
    inner = replace(frame, width=width, height=height)
    strip = pixels[::-1, np.newaxis] if upright else pixels[np.newaxis]
    content = _strip(bar, tick_row, inner, strip)
    if spans_frame and not upright and frame.fluid:
        # SVG has no percentage less some pixels, so the padding is right only at the likely width.
        inset = pad / frame.width
        viewport = {"x": svg.percent(inset), "y": y + lead, "width": svg.percent(1 - 2 * inset)}
        markup = svg.tag("svg", {**viewport, "overflow": "visible"}, content)
    else:
        corner = {"x": lead, "y": pad} if upright else {"x": pad, "y": lead}
        markup = svg.rect(0, 0, size[0], size[1], styles.backing(bar))
        markup += svg.tag("svg", {**corner, "width": width, "overflow": "visible"}, content)
        markup = svg.at(x, 0, svg.moved(dx, y, markup))
    return svg.group({"data-annotation": "ColorBar"}, markup)


def _strip(bar: Any, tick_row: tick_rows.TickRow, frame: Frame, pixels: images.Pixels) -> str:
    """The colours as a small frame of their own, with ticks on one side and the title."""
    edge = axes.side_edge(frame, tick_row.side, 0)
    opacity = bar.scale_alpha if bar.scale_alpha < 1 else None
    length = frame.width if tick_row.horizontal else frame.height
    title_side, said = "above" if tick_row.horizontal else "left", lettering.words(bar.title)
    out = bar.title_standoff / 2 + (
        tick_row.depth(bar.label_standoff) if tick_row.side == title_side else 0
    )
    if said.tex:
        frame.warn(lettering.tex_warning(said))
    look, place = styles.look_of(bar, "title_"), axes.side_edge(frame, title_side, 0).place(0, out)
    title = lettering.write(said, look, place, (0, 1), 0 if tick_row.horizontal else -math.pi / 2)
    shown = tick_row.spaced(bar.major_label_policy, length)
    return (
        images.embedded(pixels, {"width": "100%", "height": frame.height, "opacity": opacity})
        + axes.stroked(bar, "bar_", svg.box(0, 0, 1, frame.height))
        + axes.stroked(
            bar, "major_tick_", edge.ticks(tick_row.shares, bar.major_tick_in, bar.major_tick_out)
        )
        + edge.labels(shown, bar.major_tick_out + bar.label_standoff, "tick-labels")
        + svg.group(lettering.font(look), title)
    )
