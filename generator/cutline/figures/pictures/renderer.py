"""matplotlib's SVG renderer, with text that the reader's browser sets, and a limit on marks.

The browser has fonts that the build may lack, such as one for Chinese. So a wide character is
measured as the square that it is in any font: a dash of that width holds its place.
"""

# matplotlib has no stubs for its backends.
# mypy: allow-untyped-calls, no-warn-return-any

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

from cutline.figures.pictures.svg import Box

POINTS = 72  # in an inch
_RASTER_DPI = 144
_MOST_MARKS = 1_500
_VERTICES_IN_A_MARK = 5
_PLACEHOLDER = "—"
_WIDE_ASCENT, _WIDE_DESCENT = 0.85, 0.12
_SET_BY_BROWSER = ("DejaVu Sans", "DejaVu Serif")
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_PARSER = MathTextParser("path")

IsMath = bool | Literal["TeX"]


class TooHeavy(Exception):
    """There are too many marks to draw as vectors."""


class Label(NamedTuple):
    box: Box
    size: float
    slanted: bool


class _Run(NamedTuple):
    """A formula's letters on one baseline."""

    text: str
    font: FontProperties
    x: float
    y: float


def render(figure: Figure, any_weight: bool) -> tuple[str, list[Label]]:
    """An SVG document, and where its labels are. The figure's dpi must be `POINTS`."""
    out = StringIO()
    across, down = figure.get_size_inches()
    renderer = _Renderer(across * POINTS, down * POINTS, out, any_weight)
    mixed: Any = MixedModeRenderer(figure, across, down, _RASTER_DPI, renderer)
    try:
        figure.draw(mixed)
        if not renderer.labels:  # they may be outlines, as under `plt.xkcd`
            left, bottom, right, top = figure.get_tightbbox(mixed).extents * POINTS
            box = Box(left, renderer.height - top, right, renderer.height - bottom)
            renderer.labels.append(Label(box, size=0, slanted=False))
    finally:
        figure.set_dpi(POINTS)  # it differs while a raster is being drawn
    renderer.finalize()
    return out.getvalue(), renderer.labels


class _Renderer(RendererSVG):
    def __init__(self, width: float, height: float, out: StringIO, any_weight: bool) -> None:
        super().__init__(width, height, out, image_dpi=_RASTER_DPI, metadata=_NO_METADATA)
        self.labels: list[Label] = []
        self._marks_left = float("inf") if any_weight else _MOST_MARKS

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: IsMath
    ) -> tuple[float, float, float]:
        if ismath == "TeX":
            return super().get_text_width_height_descent(s, prop, ismath)
        return _measure(s, prop.copy(), ismath)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: IsMath = False,
        mtext: Text | None = None,
    ) -> None:
        if not s.strip():
            return
        # From the text's own coordinates, which go up from its baseline, to the picture's.
        placed = Affine2D().rotate_deg(angle).scale(1, -1).translate(x, y)
        if gc.get_clip_rectangle() is None and gc.get_clip_path()[0] is None:
            width, height, descent = self.get_text_width_height_descent(s, prop, ismath)
            corners = [(u, v) for u in (0, width) for v in (-descent, height - descent)]
            xs, ys = placed.transform(corners).T.tolist()
            box = Box(min(xs), min(ys), max(xs), max(ys))
            self.labels.append(Label(box, prop.get_size_in_points(), bool(angle % 90)))
        if ismath is not True:
            super().draw_text(gc, x, y, _spaced(_printable(s)), prop, angle, ismath, mtext)
            return
        runs, outline = _formula(s, prop.copy())
        for run in runs:
            left, baseline = placed.transform((run.x, run.y))
            super().draw_text(gc, left, baseline, _spaced(run.text), run.font, angle)
        if outline is not None:
            unstroked = self.new_gc()
            unstroked.copy_properties(gc)
            unstroked.set_linewidth(0)
            upright = placed + Affine2D().scale(1, -1).translate(0, self.height)
            super().draw_path(unstroked, outline, upright, gc.get_rgb())

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        vertices = vertices_of_line(path, transform) if rgbFace is None else len(path)
        self._spend(max(1, vertices / _VERTICES_IN_A_MARK))
        super().draw_path(gc, path, transform, rgbFace)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        self._spend(len(path))
        super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)

    def draw_path_collection(self, *arguments: Any, **options: Any) -> None:
        _, _, paths, _, offsets, *_ = arguments
        marks = max(len(paths), len(offsets))
        self._spend(marks)
        left = self._marks_left  # matplotlib may draw each of them as a path, which would count
        self._marks_left += marks
        super().draw_path_collection(*arguments, **options)
        self._marks_left = min(left, self._marks_left)

    def draw_quad_mesh(self, *arguments: Any, **options: Any) -> None:
        _, _, columns, rows, *_ = arguments
        if columns * rows > self._marks_left:  # before a path is made of each cell
            raise TooHeavy
        super().draw_quad_mesh(*arguments, **options)

    def draw_gouraud_triangles(self, *arguments: Any) -> None:
        self._spend(_MOST_MARKS)  # each takes several gradients and filters
        super().draw_gouraud_triangles(*arguments)

    def _spend(self, marks: float) -> None:
        self._marks_left -= marks
        if self._marks_left < 0:
            raise TooHeavy


def vertices_of_line(path: Path, transform: Transform) -> int:
    """As many as are written: matplotlib leaves out those that make no visible bend."""
    if len(path) > _MOST_MARKS and path.should_simplify:
        return len(path.cleaned(transform, remove_nans=True, simplify=True))
    return len(path)


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _printable(text: str) -> str:
    """XML cannot hold control characters."""
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs", "Cn"))


def _spaced(text: str) -> str:
    """A browser would drop spaces at the ends, and all but one of several."""
    return re.sub(r"^ | (?= |$)", "\N{NO-BREAK SPACE}", text)


def _with_placeholders(text: str) -> str:
    return "".join(_PLACEHOLDER if _is_wide(c) else c for c in text)


# matplotlib's own cache lasts for one drawing, and most labels are the same in every state.
@lru_cache(maxsize=4096)
def _measure(text: str, font: FontProperties, ismath: bool) -> tuple[float, float, float]:
    plain = _with_placeholders(_printable(text))
    width, height, descent = text_to_path.get_text_width_height_descent(plain, font, ismath)
    if any(map(_is_wide, text)):
        size = font.get_size_in_points()
        ascent = max(height - descent, _WIDE_ASCENT * size)
        descent = max(descent, _WIDE_DESCENT * size)
        height = ascent + descent
    return width, height, descent


@lru_cache(maxsize=1024)
def _formula(text: str, font: FontProperties) -> tuple[list[_Run], Path | None]:
    """Its letters as text, and as an outline what only matplotlib's fonts have: roots, accents."""
    plain = _with_placeholders(_printable(text))
    held = (c for c in text if c == _PLACEHOLDER or _is_wide(c))
    large = font.copy()
    large.set_size(text_to_path.FONT_SCALE)
    shrink = font.get_size_in_points() / text_to_path.FONT_SCALE
    glyphs = _PARSER.parse(plain, text_to_path.DPI, large).glyphs
    places, shapes, rules = text_to_path.get_glyphs_mathtext(font, plain)

    letters, outlines = [], [Path(np.array(points), codes) for points, codes in rules]
    for (face, size, code, *_), (shape, x, y, scale) in zip(glyphs, places, strict=True):
        character = chr(code)
        ordinary = unicodedata.category(character)[0] in "LNPZ" or character in "+−=<>×"
        if character == _PLACEHOLDER or (ordinary and face.family_name in _SET_BY_BROWSER):
            own = font.copy()
            own.set_size(size * shrink)
            own.set_style("italic" if "blique" in face.style_name else "normal")
            own.set_weight("bold" if "Bold" in face.style_name else "normal")
            if character == _PLACEHOLDER:
                character = next(held, character)
                own.set_style("normal")
            letters.append(_Run(character, own, x * shrink, y * shrink))
        elif len(shapes[shape][0]):
            points, codes = shapes[shape]
            outlines.append(Path(np.array(points) * scale + (x, y), codes))
    outline = Path.make_compound_path(*outlines).transformed(Affine2D().scale(shrink))
    return list(_joined(letters)), outline if outlines else None


def _joined(letters: list[_Run]) -> Iterator[_Run]:
    run = None
    for letter in letters:
        if run and (run.font, run.y) == (letter.font, letter.y):
            # With a letter after it, since a space at the end would not be measured.
            ahead = _measure(run.text + "|", run.font, False)[0] - _measure("|", run.font, False)[0]
            if abs(run.x + ahead - letter.x) < 0.14 * run.font.get_size_in_points():
                run = run._replace(text=run.text + letter.text)
                continue
        if run:
            yield run
        run = letter
    if run:
        yield run
