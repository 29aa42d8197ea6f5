"""Text inside the frame: the glyph, and the `Label` and `LabelSet` annotations."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.poster import formats, lettering, styles, svg
from cutline.figures.bokeh.poster.layer import Layer
from cutline.figures.bokeh.poster.lettering import Words
from cutline.figures.bokeh.poster.solids import corner_radius
from cutline.figures.bokeh.poster.styles import Look
from cutline.figures.bokeh.specs import Floats, is_a

_BASELINES = {"top": 0.0, "bottom": 1.0}


@dataclass(frozen=True)
class Padding:
    left: float = 0
    right: float = 0
    top: float = 0
    bottom: float = 0


def padding_of(model: Any) -> Padding:
    given = getattr(model, "padding", 0)
    if isinstance(given, int | float):
        return Padding(given, given, given, given)
    if isinstance(given, tuple | list):
        return (
            Padding(*given) if len(given) == 4 else Padding(given[0], given[0], given[1], given[1])
        )
    named: Any = given if isinstance(given, dict) else vars(given)
    sides = {"left": "x", "right": "x", "top": "y", "bottom": "y"}
    return Padding(*(named.get(side, named.get(pair, 0)) for side, pair in sides.items()))


def boxed(
    model: Any,
    said: Words,
    look: Look,
    box: svg.Attributes,
    place: tuple[float, float, float],
    anchor: tuple[float, float],
    angle: float,
) -> str:
    """Text with the model's padding, on a background of the style `box` if that is not empty."""
    pad, align = padding_of(model), lettering.ALIGN[look["text_align"]]
    inset_x = pad.left - anchor[0] * (pad.left + pad.right)
    inset_y = pad.top - anchor[1] * (pad.top + pad.bottom)
    x, dx, y = place
    if not (box or angle):
        return lettering.write(said, look, (x, dx + inset_x, y + inset_y), anchor, align=align)
    markup = lettering.write(said, look, (0, inset_x, inset_y), anchor, align=align)
    if box:
        width, height = lettering.size(said, look)
        width, height = width + pad.left + pad.right, height + pad.top + pad.bottom
        style = {"fill": "none", "fill-opacity": 1, **box, "rx": corner_radius(model) or None}
        markup = svg.rect(-anchor[0] * width, -anchor[1] * height, width, height, style) + markup
    return svg.moved(dx, 0, svg.at(x, y, markup, math.degrees(angle)))


def _said(value: Any) -> Words:
    is_number = isinstance(value, float | np.floating)
    return lettering.words(formats.shortest(value) if is_number else value, parse=False)


def _set(
    layer: Layer, texts: list[Words], xs: Floats, dxs: Floats, ys: Floats, angles: Floats
) -> str:
    model, count = layer.model, len(texts)
    anchors = layer.values("anchor") if hasattr(model, "anchor") else ["auto"] * count
    outlines = layer.values("outline_shape") if hasattr(model, "outline_shape") else ["box"] * count
    looks, fills, borders = layer.looks(), layer.looks("background_"), layer.looks("border_")
    items = []
    for i in np.flatnonzero(np.isfinite(xs + dxs + ys + angles)):
        said, look, font = texts[i], looks[i], lettering.font(looks[i])
        if not (said.text and font):
            continue
        if said.tex:
            layer.frame.warn(lettering.tex_warning(said))
        box = {} if outlines[i] == "none" else styles.fill(fills[i]) | styles.stroke(borders[i])
        if box and outlines[i] not in ("box", "rectangle"):
            layer.frame.warn(f"The poster has a box in place of the text outline {outlines[i]!r}")
        anchor = _anchor(model, anchors[i], said, look)
        place = xs[i], dxs[i], ys[i]
        items.append((font, boxed(model, said, look, box, place, anchor, -angles[i])))
    return svg.grouped(items)


def _anchor(model: Any, anchor: Any, said: Words, look: Look) -> tuple[float, float]:
    if anchor != "auto":
        return specs.anchor_shares(anchor)
    baseline = look["text_baseline"]
    down = _BASELINES.get(baseline, 0.5)
    if is_a(model, "LabelSet") and baseline not in ("top", "middle", "bottom"):
        down = 0.5 if "\n" in said.text else 1 if said.numeric else 0.8
    return lettering.ALIGN[look["text_align"]], down


def text(layer: Layer) -> str:
    texts = [_said(value) for value in layer.values("text")]
    ys = layer.ys() + layer.numbers("y_offset")
    return _set(layer, texts, layer.xs(), layer.numbers("x_offset"), ys, layer.angles())


def labels(layer: Layer) -> str:
    model, angles = layer.model, layer.angles()
    if is_a(model, "Label"):
        texts = [lettering.words(model.text)]
        angles = angles if model.direction == "anticlock" else -angles
        if is_a(model.x, "Node") or is_a(model.y, "Node"):
            raise specs.Unsupported("a position given as a Node")
    else:
        texts = [_said(value) for value in layer.values("text")]
    xs, dxs = layer.place_x(layer.values("x"), model.x_units)
    ys = layer.place_y(layer.values("y"), model.y_units) - layer.numbers("y_offset")
    return _set(layer, texts, xs, dxs + layer.numbers("x_offset"), ys, angles)
