"""Scatter markers."""

import functools
import math
from collections.abc import Iterable

import numpy as np

from cutline.figures.bokeh.poster import hatches, styles, svg
from cutline.figures.bokeh.poster.layer import Layer
from cutline.figures.bokeh.specs import Unsupported

Points = list[tuple[float, float]]


def _ring(radii: Iterable[float], start: float = -90) -> Points:
    """Points at equal angles round the origin."""
    sizes = list(radii)
    angles = [math.radians(start + 360 * i / len(sizes)) for i in range(len(sizes))]
    return [(r * math.cos(a), r * math.sin(a)) for r, a in zip(sizes, angles, strict=True)]


_APEX, _ARM = 2 / math.sqrt(3), 3 / 8
_PLUS_QUARTER = [(_ARM, -1), (_ARM, -_ARM), (1, -_ARM)]
# For a marker of radius 1. A pin's corners alternate with the control points of its sides.
_BODIES: dict[str, Points] = {
    "square": _ring([math.sqrt(2)] * 4, 45),
    "diamond": _ring([1, 2 / 3] * 2),
    "hex": _ring([1] * 6, 0),
    "star": _ring([1, (3 - math.sqrt(5)) / 2] * 5),
    "triangle": _ring([_APEX] * 3),
    "inverted_triangle": _ring([_APEX] * 3, 90),
    "square_pin": _ring([math.sqrt(2), _ARM] * 4, 45),
    "triangle_pin": _ring([_APEX, _APEX * _ARM / 2] * 3),
    "plus": [
        (x * cos - y * sin, x * sin + y * cos)
        for cos, sin in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in _PLUS_QUARTER
    ],
}
# The tips of strokes from the centre.
_SPOKES: dict[str, Points] = {
    "cross": _ring([1] * 4),
    "x": _ring([1] * 4, 45),
    "y": _ring([1] * 3, 90),
    "asterisk": _ring([1] * 8),
    "dash": _ring([1] * 2, 0),
    "square_x": _BODIES["square"],
    "diamond_cross": _BODIES["diamond"],
}


@functools.lru_cache(maxsize=256)
def _outline(marker: str, radius: float) -> str:
    def written(points: Points) -> list[str]:
        return [f"{svg.num(x * radius)} {svg.num(y * radius)}" for x, y in points]

    body, _, inside = (marker, "", marker) if marker in _BODIES | _SPOKES else marker.partition("_")
    if marker in ("square_x", "diamond_cross"):
        body = marker.partition("_")[0]
    corners, r = written(_BODIES.get(body, [])), svg.num(radius)
    outline = ""
    if body == "circle":
        outline = f"M{r} 0A{r} {r} 0 0 0 -{r} 0A{r} {r} 0 0 0 {r} 0Z"
    elif body.endswith("_pin"):
        outline = f"M{corners[0]}Q{' '.join([*corners[1:], corners[0]])}Z"
    elif corners:
        outline = f"M{' '.join(corners)}Z"
    elif body != "dot" and body not in _SPOKES:
        raise Unsupported(f"the marker {marker!r}")
    tips = written(_SPOKES.get(inside, []))
    half = len(tips) // 2
    if len(tips) % 2:
        return outline + "".join(f"M0 0 {tip}" for tip in tips)
    return outline + "".join(f"M{a} {b}" for a, b in zip(tips[:half], tips[half:], strict=True))


def marker(name: str, radius: float, look: styles.Look) -> str:
    """A marker about the origin, to be placed under `styles.paints(look)`."""
    outline = _outline(name, radius)
    markup = svg.tag("path", {"d": outline}) if outline else ""
    if name.endswith("dot") and (ink := styles.ink("fill", look["line_color"], look["line_alpha"])):
        markup += svg.tag("circle", {"r": radius / 4, "fill-opacity": 1, **ink, "stroke": "none"})
    return markup


def scatter(layer: Layer) -> str:
    xs, ys, radii, angles = layer.xs(), layer.ys(), layer.numbers("size") / 2, layer.angles()
    near = (np.abs(xs - 0.5) < 0.5 + radii / 50) & (np.abs(ys) < layer.frame.height + 2 * radii)
    shown = near & (radii > 0) & np.isfinite(angles + radii)
    names, looks = layer.values("marker"), layer.looks()
    items = []
    for i in np.flatnonzero(shown):
        if names[i] == "circle":
            markup = svg.tag("circle", {"cx": svg.percent(xs[i]), "cy": ys[i], "r": radii[i]})
        elif names[i] is not None:
            shape = marker(str(names[i]), float(radii[i]), looks[i])
            markup = svg.at(xs[i], ys[i], shape, -math.degrees(angles[i]))
        else:
            continue
        items.append((looks[i], markup))
    return hatches.shapes(layer.frame, items)
