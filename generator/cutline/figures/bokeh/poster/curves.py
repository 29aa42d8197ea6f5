"""Glyphs that are lines and polygons."""

import math
from collections.abc import Callable

import numpy as np

from cutline.figures.bokeh import extents
from cutline.figures.bokeh.poster import paths, svg
from cutline.figures.bokeh.poster.layer import Layer
from cutline.figures.bokeh.specs import Floats, is_a

#: Longer than the diagonal of any frame.
_ENDLESS = 5000


def line(layer: Layer) -> str:
    xs, ys = layer.xs(), layer.ys()
    gaps = np.flatnonzero(np.diff(layer.rows) > 1) + 1
    xs, ys = np.insert(xs, gaps, np.nan), np.insert(ys, gaps, np.nan)
    return layer.paths([layer.trace(xs, ys, closed=is_a(layer.model, "Patch"))])


def step(layer: Layer) -> str:
    glyph, along, level = layer.model, layer.x.numbers(layer.values("x")), layer.ys()
    before, after = layer.across([along[0] - glyph.pad_before, along[-1] + glyph.pad_after])
    # No step leads to or from an undefined point.
    shares = layer.across(along)
    shares, level = shares + 0 * level, level + 0 * shares
    xs, ys = paths.stairs(shares, level, glyph.mode)
    xs = np.where(np.isnan(xs), np.repeat(shares, 2), xs) if glyph.mode == "center" else xs
    return layer.paths([layer.trace(np.r_[before, xs, after], np.r_[level[0], ys, level[-1]])])


def multi_line(layer: Layer) -> str:
    closed = is_a(layer.model, "Patches")
    pairs = zip(layer.values("xs"), layer.values("ys"), strict=True)
    return layer.paths(
        [layer.trace(layer.across(x), layer.down(y), closed=closed) for x, y in pairs]
    )


def multi_polygons(layer: Layer) -> str:
    outlines = [
        "".join(
            layer.trace(layer.across(x), layer.down(y), closed=True)
            for polygon in zip(xs, ys, strict=False)
            for x, y in zip(*polygon, strict=False)
        )
        for xs, ys in zip(layer.values("xs"), layer.values("ys"), strict=True)
    ]
    return svg.group({"fill-rule": "evenodd", "clip-rule": "evenodd"}, layer.paths(outlines))


def hex_tile(layer: Layer) -> str:
    xs, ys = (corners[layer.rows] for corners in extents.hexagons(layer.model, layer.data))
    pairs = zip(xs, ys, strict=True)
    return layer.paths([layer.trace(layer.across(x), layer.down(y), closed=True) for x, y in pairs])


def between(along: Floats, first: Floats, second: Floats, mode: str = "") -> tuple[Floats, Floats]:
    """The outline of the area between two curves. As on a canvas, it skips undefined points."""
    out, back = (
        paths.stairs(along, level, mode) if mode else (along, level) for level in (first, second)
    )
    along, level = np.r_[out[0], back[0][::-1]], np.r_[out[1], back[1][::-1]]
    finite = np.isfinite(along + level)
    return along[finite], level[finite]


def area(layer: Layer) -> str:
    mode = getattr(layer.model, "step_mode", "")
    if is_a(layer.model, "VArea", "VAreaStep"):
        xs, ys = between(layer.xs(), layer.ys("y1"), layer.ys("y2"), mode)
    else:
        ys, xs = between(layer.ys(), layer.xs("x1"), layer.xs("x2"), mode)
    return layer.paths([layer.trace(xs, ys, closed=True)])


def _through(layer: Layer, command: str, *points: tuple[str, str]) -> str:
    """A path for each row, from its first point through the others."""

    def draw(*numbers: float) -> str:
        written = [svg.num(number, 1) for number in numbers]
        return f"M{written[0]} {written[1]}{command}{' '.join(written[2:])}"

    scale = layer.frame.path_width
    columns = [c for x, y in points for c in (layer.xs(x) * scale, layer.ys(y))]
    drawn = list(layer.each(draw, *columns))
    return layer.paths([outline for _, outline in drawn], [look for look, _ in drawn])


def segment(layer: Layer) -> str:
    return _through(layer, " ", ("x0", "y0"), ("x1", "y1"))


def quadratic(layer: Layer) -> str:
    return _through(layer, "Q", ("x0", "y0"), ("cx", "cy"), ("x1", "y1"))


def bezier(layer: Layer) -> str:
    return _through(layer, "C", ("x0", "y0"), ("cx0", "cy0"), ("cx1", "cy1"), ("x1", "y1"))


def ray(layer: Layer) -> str:
    pixels, lengths = layer.in_pixels("length"), layer.numbers("length")
    if not pixels:
        lengths = np.abs(layer.across(layer.x.numbers(layer.values("x")) + lengths) - layer.xs())

    def draw(x: float, y: float, angle: float, length: float) -> str:
        end = _ENDLESS if not length else length if pixels else svg.percent(length)
        return svg.at(x, y, svg.tag("line", {"x2": end}), -math.degrees(angle))

    return layer.shapes(draw, layer.xs(), layer.ys(), layer.angles(), np.nan_to_num(lengths))


def hspan(layer: Layer) -> str:
    return layer.shapes(lambda y: svg.line(0, y, 1, y), layer.ys())


def vspan(layer: Layer) -> str:
    return layer.shapes(lambda x: svg.line(x, 0, x, layer.frame.height), layer.xs())


PAINTERS: dict[str, Callable[[Layer], str]] = {
    "Line": line,
    "Patch": line,
    "Step": step,
    "MultiLine": multi_line,
    "Patches": multi_line,
    "MultiPolygons": multi_polygons,
    "HexTile": hex_tile,
    "VArea": area,
    "HArea": area,
    "VAreaStep": area,
    "HAreaStep": area,
    "Segment": segment,
    "Quadratic": quadratic,
    "Bezier": bezier,
    "Ray": ray,
    "HSpan": hspan,
    "VSpan": vspan,
}
