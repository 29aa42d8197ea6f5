"""How far each kind of glyph reaches along an axis, in the units of its data."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.specs import Data, Floats, is_a

_COORDINATES = {
    "x": ("x", "x0", "x1", "x2", "xs", "left", "right", "cx", "cx0", "cx1"),
    "y": ("y", "y0", "y1", "y2", "ys", "bottom", "top", "cy", "cy0", "cy1"),
}


def edges(glyph: Any, dimension: str, data: Data) -> Iterator[Any]:
    """Columns of coordinates that bound the glyph's rows; a list if each row has many."""
    if is_a(glyph, "HexTile"):
        yield list(hexagons(glyph, data)["xy".index(dimension)])
    for name in _COORDINATES[dimension]:
        if name not in glyph.dataspecs():
            continue
        values = specs.evaluate(glyph, name, data)
        if name in ("xs", "ys"):
            yield list(values)
            continue
        values = specs.numbers(values)
        jitter = specs.transform_of(glyph, name)
        if is_a(jitter, "Jitter"):
            centres = specs.numbers(specs.untransformed(glyph, name, data)) + jitter.mean
            spread = jitter.width * (0.5 if jitter.distribution == "uniform" else 3)
            yield from (centres - spread, centres + spread)
        before, after = _body(glyph, dimension, data) if name == dimension else (0, 0)
        yield from (values - before, values + after)


def _body(glyph: Any, dimension: str, data: Data) -> tuple[Any, Any]:
    """How far a glyph reaches on either side of its x or y, in data units."""

    def size(name: str) -> Any:
        if name not in glyph.dataspecs() or getattr(glyph, f"{name}_units", "data") != "data":
            return 0.0
        return specs.numbers(specs.evaluate(glyph, name, data))

    along, across = ("width", "height") if dimension == "x" else ("height", "width")
    if is_a(glyph, "ImageBase"):
        extent, lead = size("dw" if dimension == "x" else "dh"), specs.image_lead(glyph, dimension)
        return extent * lead, extent * (1 - lead)
    if is_a(glyph, "Block"):
        return 0.0, size(along)
    half = size(along) / 2 + size("radius") + size("outer_radius")
    if is_a(glyph, "Rect", "Ellipse"):
        angle = radians(glyph, "angle", data)
        a, b = half * np.cos(angle), size(across) / 2 * np.sin(angle)
        half = np.hypot(a, b) if is_a(glyph, "Ellipse") else np.abs(a) + np.abs(b)
    return half, half


def radians(model: Any, name: str, data: Data) -> Floats:
    unit = {"rad": 1, "deg": math.pi / 180, "grad": math.pi / 200, "turn": math.tau}
    return specs.numbers(specs.evaluate(model, name, data)) * unit[getattr(model, f"{name}_units")]


def hexagons(glyph: Any, data: Data) -> tuple[Floats, Floats]:
    """The x and y of a `HexTile`'s corners, six to a row."""
    q, r, scale = (
        specs.numbers(specs.evaluate(glyph, n, data))[:, None] for n in ("q", "r", "scale")
    )
    turns = np.arange(6) * math.pi / 3
    if glyph.orientation == "pointytop":
        x, y = math.sqrt(3) * (q + r / 2) + scale * np.sin(turns), scale * np.cos(turns) - 1.5 * r
        return glyph.size * x / glyph.aspect_scale, glyph.size * y
    x, y = 1.5 * q + scale * np.cos(turns), scale * np.sin(turns) - math.sqrt(3) * (r + q / 2)
    return glyph.size * x, glyph.size * y * glyph.aspect_scale
