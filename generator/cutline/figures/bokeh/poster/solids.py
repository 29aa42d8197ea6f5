"""Glyphs that are boxes, discs and parts of discs."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.figures.bokeh.poster import svg
from cutline.figures.bokeh.poster.layer import Layer
from cutline.figures.bokeh.specs import Floats, is_a


def corner_radius(model: Any) -> float:
    """SVG rounds all four corners alike, so unequal radii become the least of them."""
    radius = getattr(model, "border_radius", 0)
    if isinstance(radius, int | float):
        return radius
    return float(min(radius)) if isinstance(radius, tuple | list) else 0


def _span(layer: Layer, name: str, size: str, lead: float = 0.5) -> tuple[Floats, Floats]:
    """The two edges of something `size` long, of which the share `lead` lies before `name`."""
    scale, place = (layer.x, layer.across) if name == "x" else (layer.y, layer.down)
    origin, extent = scale.numbers(layer.values(name)), layer.numbers(size)
    return place(origin - extent * lead), place(origin + extent * (1 - lead))


def boxes(layer: Layer) -> str:
    glyph, count, height = layer.model, len(layer.rows), layer.frame.height
    if is_a(glyph, "Quad", "HBar"):
        xs = layer.xs("left"), layer.xs("right")
    elif is_a(glyph, "VStrip"):
        xs = layer.xs("x0"), layer.xs("x1")
    elif is_a(glyph, "HStrip"):
        xs = np.full(count, -0.1), np.full(count, 1.1)
    else:
        xs = _span(layer, "x", "width", 0 if is_a(glyph, "Block") else 0.5)
    if is_a(glyph, "Quad", "VBar"):
        ys = layer.ys("top"), layer.ys("bottom")
    elif is_a(glyph, "HStrip"):
        ys = layer.ys("y0"), layer.ys("y1")
    elif is_a(glyph, "VStrip"):
        ys = np.full(count, -height), np.full(count, 2 * height)
    else:
        ys = _span(layer, "y", "height", 0 if is_a(glyph, "Block") else 0.5)
    radius = corner_radius(glyph)
    return layer.shapes(functools.partial(svg.box, radius=radius), xs[0], ys[0], xs[1], ys[1])


def centred(layer: Layer) -> str:
    """Rectangles and ellipses, which are sized along the axes and then turned on the screen."""
    angles, oval = layer.angles(), is_a(layer.model, "Ellipse")
    fixed_width, fixed_height = layer.in_pixels("width"), layer.in_pixels("height")
    if not (oval or fixed_width or fixed_height or angles.any()):
        return boxes(layer)
    widths = layer.numbers("width") if fixed_width else np.subtract(*_span(layer, "x", "width"))
    heights = layer.numbers("height") if fixed_height else np.subtract(*_span(layer, "y", "height"))
    wide: Callable[[float], str] = svg.num if fixed_width else svg.percent
    radius = corner_radius(layer.model) or None

    def draw(x: float, y: float, width: float, height: float, angle: float) -> str:
        if oval:
            shape = svg.tag("ellipse", {"rx": wide(width / 2), "ry": height / 2})
        else:
            place = {"x": wide(-width / 2), "y": -height / 2, "rx": radius}
            shape = svg.tag("rect", {**place, "width": wide(width), "height": height})
        return svg.at(x, y, shape, -math.degrees(angle))

    return layer.shapes(draw, layer.xs(), layer.ys(), np.abs(widths), np.abs(heights), angles)


def _sector(outer: float, inner: float | None, start: float, sweep: float) -> str:
    """Path data for an arc, or with an `inner` radius for the area that it bounds."""

    def arc(radius: float, start: float, sweep: float, opening: str) -> str:
        # In halves, since one SVG arc cannot be a whole circle.
        first, middle, last = (
            f"{svg.num(radius * math.cos(a))} {svg.num(-radius * math.sin(a))}"
            for a in (start, start + sweep / 2, start + sweep)
        )
        bend = f"A{svg.num(radius)} {svg.num(radius)} 0 0 {int(sweep < 0)} "
        return f"{opening}{first}{bend}{middle}{bend}{last}"

    rim, whole = arc(outer, start, sweep, "M"), abs(sweep) >= math.tau
    if inner is None:
        return rim
    if not inner:
        return rim + ("Z" if whole else "L0 0Z")
    return rim + arc(inner, start + sweep, -sweep, "ZM" if whole else "L") + "Z"


def _sweeps(layer: Layer) -> tuple[Floats, Floats]:
    if "start_angle" not in layer.model.dataspecs():
        return np.zeros(len(layer.rows)), np.full(len(layer.rows), math.tau)
    starts, sign = layer.angles("start_angle"), 1 if layer.model.direction == "anticlock" else -1
    turns = (layer.angles("end_angle") - starts) * sign
    return starts, sign * np.where(turns >= math.tau - 1e-6, math.tau, turns % math.tau)


def discs(layer: Layer) -> str:
    """Circles, wedges, rings and arcs, which stay round at any width."""
    glyph, frame = layer.model, layer.frame
    ring = is_a(glyph, "Annulus", "AnnularWedge")
    name = "outer_radius" if ring else "radius"
    rule = "y" if layer.in_pixels(name) else getattr(glyph, "radius_dimension", "x")
    wide, tall = (np.abs(np.subtract(*_span(layer, d, name, 0))) for d in "xy")
    if layer.in_pixels(name):
        tall = layer.numbers(name)
    with np.errstate(all="ignore"):
        holes = layer.numbers("inner_radius") / layer.numbers(name) if ring else np.zeros(len(tall))

    def draw(x: float, y: float, wide: float, tall: float, hole: float, *turn: float) -> str:
        def outline(radius: float) -> str:
            return _sector(radius, None if is_a(glyph, "Arc") else radius * hole, *turn)

        across = wide * frame.width
        radius = {"x": across, "y": tall, "min": min(across, tall), "max": max(across, tall)}[rule]
        if rule == "y" or not frame.fluid:
            return svg.at(x, y, svg.tag("path", {"d": outline(radius)}))
        unit = max(round(radius), 1)  # Near its likely size, since hatching scales with it.
        # A square view fitted to a viewport is scaled by its shorter side, or sliced by its longer.
        viewport = {
            "x": svg.percent(x),
            "y": y,
            "width": f"{svg.num(wide * 100, 3)}%",
            "height": 0.1 if rule == "x" else tall,
            "viewBox": f"0 0 {unit} {unit}",
            "preserveAspectRatio": f"xMinYMin {'meet' if rule == 'min' else 'slice'}",
            "overflow": "visible",
        }
        return svg.tag("svg", viewport, frame.path(outline(unit)))

    return layer.shapes(draw, layer.xs(), layer.ys(), wide, tall, holes, *_sweeps(layer))


PAINTERS: dict[str, Callable[[Layer], str]] = {
    **dict.fromkeys(("Quad", "VBar", "HBar", "Block", "HStrip", "VStrip"), boxes),
    **dict.fromkeys(("Rect", "Ellipse"), centred),
    **dict.fromkeys(("Circle", "Wedge", "AnnularWedge", "Annulus", "Arc"), discs),
}
