"""Shapes under their fill, hatching and outline."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cutline.figures.bokeh.poster import paths, styles, svg
from cutline.figures.bokeh.poster.frame import Frame
from cutline.figures.bokeh.poster.styles import Look

_LETTERS = {
    " ": "blank",
    ".": "dot",
    "o": "ring",
    "-": "horizontal_line",
    "|": "vertical_line",
    "+": "cross",
    '"': "horizontal_dash",
    ":": "vertical_dash",
    "@": "spiral",
    "/": "right_diagonal_line",
    "\\": "left_diagonal_line",
    "x": "diagonal_cross",
    ",": "right_diagonal_dash",
    "`": "left_diagonal_dash",
    "v": "horizontal_wave",
    ">": "vertical_wave",
    "*": "criss_cross",
}
# The strokes of each pattern on a tile four units wide.
_STROKES = {
    "horizontal_line": "M0 2H4",
    "vertical_line": "M2 0V4",
    "cross": "M0 2H4M2 0V4",
    "horizontal_dash": "M0 2H2",
    "vertical_dash": "M2 0V2",
    "right_diagonal_line": "M-1 4 1 0M1 4 3 0M3 4 5 0",
    "left_diagonal_line": "M-1 0 1 4M1 0 3 4M3 0 5 4",
    "diagonal_cross": "M0 0 4 4M0 4 4 0",
    "right_diagonal_dash": "M1 3 3 1",
    "left_diagonal_dash": "M1 1 3 3",
    "horizontal_wave": "M0 1 2 3 4 1",
    "vertical_wave": "M1 0 3 2 1 4",
    "criss_cross": "M0 0 4 4M0 4 4 0M0 2H4M2 0V4",
    "ring": "M1 2A1 1 0 0 0 3 2A1 1 0 0 0 1 2",
}


class Hatch(NamedTuple):
    pattern: str
    colour: str
    alpha: float
    scale: float
    weight: float


def hatching(look: Look) -> Hatch | None:
    """None if there is nothing to see."""
    pattern = look.get("hatch_pattern")
    pattern, colour = _LETTERS.get(str(pattern), pattern), styles.colour(look.get("hatch_color"))
    if (
        pattern in (None, "", "blank")
        or not colour
        or not look["hatch_alpha"] * look["hatch_scale"]
    ):
        return None
    return Hatch(
        str(pattern), colour, look["hatch_alpha"], look["hatch_scale"], look["hatch_weight"]
    )


def tile(pattern: str, colour: str, alpha: float, scale: float, weight: float) -> str:
    """One repeat of a pattern; empty for one that Bokeh does not define."""
    unit = scale / 4
    if pattern == "dot":
        centre = {"cx": 2 * unit, "cy": 2 * unit, "r": unit}
        return svg.tag("circle", centre | styles.ink("fill", colour, alpha))
    style = {**styles.ink("stroke", colour, alpha), "fill": "none", "stroke-linecap": "square"}
    if pattern == "spiral":
        turns = np.arange(0, 7 * math.pi, 0.3)
        xs, ys = (scale * (0.5 + turns / 30 * wave(turns)) for wave in (np.cos, np.sin))
        return svg.tag("path", {"d": paths.trace(xs, ys), "stroke-width": weight, **style})
    if pattern not in _STROKES:
        return ""
    sized = {"transform": f"scale({svg.num(unit)})", "stroke-width": weight / unit}
    return svg.tag("path", {"d": _STROKES[pattern], **sized, **style})


def shapes(frame: Frame, items: Sequence[tuple[Look, str]], *, stretch: bool = False) -> str:
    """Elements, each in its look. With `stretch` they are paths from `Frame.path`."""
    wrap: Callable[[str], str] = frame.stretched if stretch else str
    parts = []
    for hatch, grouped in itertools.groupby(items, key=lambda item: hatching(item[0])):
        run = [(look, markup) for look, markup in grouped if markup]
        if hatch is None:
            parts.append(wrap(_styled(run, styles.paints)))
        elif run:
            parts.append(wrap(_styled(run, styles.fill)))
            parts.append(_hatched(frame, hatch, "".join(markup for _, markup in run), stretch))
            parts.append(wrap(_styled(run, styles.stroke)))
    return "".join(parts)


def _styled(items: Sequence[tuple[Look, str]], style_of: Callable[[Look], svg.Attributes]) -> str:
    styled = []
    for _, same in itertools.groupby(items, key=lambda item: id(item[0])):
        run = list(same)
        if style := style_of(run[0][0]):
            styled.append((style, "".join(markup for _, markup in run)))
    return svg.grouped(styled)


def _hatched(frame: Frame, hatch: Hatch, outlines: str, stretch: bool) -> str:
    repeat = tile(*hatch)
    if not repeat:
        frame.warn(f"The poster leaves out the hatch pattern {hatch.pattern!r}")
        return ""
    name = frame.notes.new_id()
    # Tiles stay sharp only on whole pixels, so the frame's half-pixel shift moves inside them.
    grid = {
        "x": -frame.left - 0.5,
        "y": -frame.top - 0.5,
        "width": hatch.scale,
        "height": hatch.scale,
    }
    setting = {"id": name, "patternUnits": "userSpaceOnUse", **grid}
    pattern, fill = svg.tag("pattern", setting, svg.moved(0.5, 0.5, repeat)), f"url(#{name})"
    if not (frame.fluid and stretch):
        return pattern + svg.group({"fill": fill}, outlines)
    # A fill would stretch with its path, so the pattern covers the frame and is clipped to shape.
    cut, cover = frame.notes.new_id(), {"width": "100%", "height": frame.height, "fill": fill}
    shrink = f"scale({1 / frame.path_width:.6g} {1 / frame.height:.6g})"
    outlines = outlines.replace("<path ", f'<path transform="{shrink}" ')
    clip = svg.tag("clipPath", {"id": cut, "clipPathUnits": "objectBoundingBox"}, outlines)
    return pattern + clip + svg.tag("rect", {**cover, "clip-path": f"url(#{cut})"})
