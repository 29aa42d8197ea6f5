"""Annotations that lie in the frame."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.figures.bokeh.poster import curves, hatches, styles, svg, texts
from cutline.figures.bokeh.poster.layer import Layer
from cutline.figures.bokeh.poster.solids import corner_radius
from cutline.figures.bokeh.specs import Floats, Unsupported, is_a

# Heads one unit long, with the tip at the origin, pointing right.
_HEADS = {
    "OpenHead": [(-1, 0.5), (0, 0), (-1, -0.5)],
    "NormalHead": [(-1, 0.5), (0, 0), (-1, -0.5)],
    "VeeHead": [(-1, 0.5), (0, 0), (-1, -0.5), (-0.5, 0)],
    "TeeHead": [(0, 0.5), (0, -0.5)],
}


def span(layer: Layer) -> str:
    model = layer.model
    if is_a(model.location, "Node"):
        raise Unsupported("a location given as a Node")
    if model.dimension == "width":
        ys = layer.place_y([model.location], model.location_units)
        return layer.shapes(lambda y: svg.line(0, y, 1, y), ys)
    xs, dxs = layer.place_x([model.location], model.location_units)
    height = layer.frame.height
    return layer.shapes(lambda x, dx: svg.moved(dx, 0, svg.line(x, 0, x, height)), xs, dxs)


def box(layer: Layer) -> str:
    model, frame = layer.model, layer.frame
    if model.inverted:
        raise Unsupported("inversion")

    def edge(side: str, whole: float) -> tuple[Floats, Floats]:
        value, units = getattr(model, side), getattr(model, f"{side}_units")
        if is_a(value, "Node") and (value.target, value.symbol) != ("frame", side):
            raise Unsupported("an edge given as a Node")
        if value is None or is_a(value, "Node"):
            return np.array([whole]), np.zeros(1)
        if side in ("left", "right"):
            return layer.place_x([value], units)
        return layer.place_y([value], units), np.zeros(1)

    def draw(x0: float, dx0: float, x1: float, dx1: float, y0: float, y1: float) -> str:
        if not (dx0 or dx1):
            return svg.box(x0, y0, x1, y1, corner_radius(model))
        if x0 == x1:
            return svg.rect(min(dx0, dx1), min(y0, y1), abs(dx1 - dx0), abs(y1 - y0))
        if x1 == 1:  # The frame clips what reaches past its right edge.
            return svg.moved(dx0, 0, svg.box(0, y0, 1, y1))
        raise Unsupported("one side in data units and the other in pixels")

    top, bottom = edge("top", 0)[0], edge("bottom", frame.height)[0]
    return layer.shapes(draw, *edge("left", 0), *edge("right", 1), top, bottom)


def slope(layer: Layer) -> str:
    model = layer.model
    if model.gradient is None or model.y_intercept is None:
        return ""
    y0, y1 = layer.down(np.array([layer.x.start, layer.x.end]) * model.gradient + model.y_intercept)
    if not math.isfinite(y0 + y1):
        return ""
    sides = {"above_": min(y0, y1, 0), "below_": max(y0, y1, layer.frame.height)}
    xs = np.array([0.0, 1, 1, 0])
    outlines = [layer.trace(xs, np.array([y0, y1, y, y]), closed=True) for y in sides.values()]
    fills = layer.paths(outlines, [styles.look_of(model, prefix) for prefix in sides])
    return fills + hatches.shapes(layer.frame, [(styles.look_of(model), svg.line(0, y0, 1, y1))])


def polygon(layer: Layer) -> str:
    model = layer.model
    if model.xs_units != "data":
        raise Unsupported(f"xs in {model.xs_units} units")
    xs, ys = layer.across(model.xs), layer.place_y(model.ys, model.ys_units)
    return layer.paths([layer.trace(xs, ys, closed=True)])


def _limits(layer: Layer) -> list[tuple[Floats, Floats]]:
    """The x and y of the lower and of the upper ends of a band or of whiskers."""

    def point(x: str, y: str) -> tuple[Floats, Floats]:
        xs = layer.data_xs(x, getattr(layer.model, f"{x}_units"))
        return xs, layer.place_y(layer.values(y), getattr(layer.model, f"{y}_units"))

    upright = layer.model.dimension == "height"
    return [point("base", end) if upright else point(end, "base") for end in ("lower", "upper")]


def band(layer: Layer) -> str:
    (x0, y0), (x1, y1) = _limits(layer)
    if layer.model.dimension == "height":
        xs, ys = curves.between(x0, y0, y1)
    else:
        ys, xs = curves.between(y0, x0, x1)
    look = styles.look_of(layer.model)
    inside = {name: value for name, value in look.items() if not name.startswith("line_")}
    edges = {name: value for name, value in look.items() if name.startswith("line_")}
    outlines = [layer.trace(xs, ys, closed=True), layer.trace(x0, y0) + layer.trace(x1, y1)]
    return layer.paths(outlines, [inside, edges])


def _shafts(layer: Layer, ends: list[tuple[Floats, Floats]], start: Any, end: Any) -> str:
    """Lines with heads, which as SVG markers follow the line's direction at any width."""
    defined: dict[str, str] = {}

    def references(head: Any, sign: int) -> list[str | None]:
        if head is None:
            return [None] * len(layer.rows)
        heads = replace(layer, model=head)
        found: list[str | None] = []
        for size, look in zip(heads.numbers("size"), heads.looks(), strict=True):
            points = np.array(_HEADS[type(head).__name__]) * np.nan_to_num(size) * sign
            outline = "M" + " ".join(map(svg.num, points.ravel())) + "Z" * ("fill_color" in look)
            shape = svg.tag("path", {"d": outline, **styles.DEFAULTS, **styles.paints(look)})
            if shape not in defined:
                defined[shape] = layer.frame.notes.new_id()
            found.append(f"url(#{defined[shape]})")
        return found

    firsts, lasts = references(start, -1), references(end, 1)

    def draw(x0: float, y0: float, x1: float, y1: float, row: float) -> str:
        heads = {"marker-start": firsts[int(row)], "marker-end": lasts[int(row)]}
        return svg.line(x0, y0, x1, y1, heads)

    lines = layer.shapes(draw, *ends[0], *ends[1], np.arange(len(layer.rows), dtype=float))
    setting = {"markerUnits": "userSpaceOnUse", "orient": "auto", "overflow": "visible"}
    return "".join(svg.tag("marker", {"id": i, **setting}, s) for s, i in defined.items()) + lines


def whisker(layer: Layer) -> str:
    return _shafts(layer, _limits(layer), layer.model.lower_head, layer.model.upper_head)


def arrow(layer: Layer) -> str:
    model = layer.model
    ends = [
        (layer.data_xs(f"x_{end}", units), layer.place_y(layer.values(f"y_{end}"), units))
        for end, units in (("start", model.start_units), ("end", model.end_units))
    ]
    return _shafts(layer, ends, model.start, model.end)


PAINTERS: dict[str, Callable[[Layer], str]] = {
    "Span": span,
    "BoxAnnotation": box,
    "Slope": slope,
    "PolyAnnotation": polygon,
    "Band": band,
    "Whisker": whisker,
    "Arrow": arrow,
    "Label": texts.labels,
    "LabelSet": texts.labels,
}
