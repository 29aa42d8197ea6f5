"""matplotlib's SVG renderer, with text that the reader's browser sets, and a limit on marks.

The browser has fonts that the build may lack, such as one for Chinese. So a wide character is
measured as the square that it is in any font: a dash of that width holds its place.
"""

# matplotlib has no stubs for its backends.
# mypy: allow-untyped-calls, no-warn-return-any

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator
from copy import copy
from functools import lru_cache
from io import StringIO
from typing import Any, Literal, NamedTuple, TypeVar

import matplotlib
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.mathtext import MathTextParser
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, IdentityTransform, Transform

from cutline.figures.pictures import images
from cutline.figures.pictures.markup import AS_DRAWN, Markup, tenths
from cutline.figures.pictures.svg import Box

POINTS = 72  # in an inch
RASTER_DPI = 144
_MOST_MARKS = 1_500
_VERTICES_IN_A_MARK = 5
_PLACEHOLDER = "—"
_WIDE_ASCENT, _WIDE_DESCENT = 0.85, 0.12
_SET_BY_BROWSER = ("DejaVu Sans", "DejaVu Serif")
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_PARSER = MathTextParser("path")

_UPSIDE_DOWN = Affine2D().scale(1, -1)
_FAR = 72  # times the figure's size: a marker beyond that is left out
_MOST_REMEMBERED = 5_000
_INK = (
    '<filter id="{}" color-interpolation-filters="sRGB">'
    '<feFlood flood-color="#000000" style="flood-color:var(--ink);"/>'
    '<feComposite in2="SourceAlpha" operator="in"/></filter>'
)

T = TypeVar("T")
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


class Stamp(NamedTuple):
    """A text as it is drawn at the origin."""

    markup: dict[bool, str]  # by whether it follows the page
    labels: list[Label]
    extents: tuple[float, ...]  # as matplotlib lays it out, with y upward


_memory: dict[Any, Any] = {}


def remembered(key: Any, make: Callable[[], T]) -> T:
    """What `make` gave for this key, under the same settings of matplotlib."""
    try:
        found: T = _memory[key]
    except KeyError:
        found = _memory[key] = make()
    return found


def forget_if_settings_changed() -> None:
    """Fonts and the defaults of ticks come from them. Call it before each figure."""
    settings = (repr(list(dict.values(matplotlib.rcParams))), len(fontManager.ttflist))
    if settings not in _memory or len(_memory) > _MOST_REMEMBERED:
        _memory.clear()
        _measure.cache_clear()
        _formula.cache_clear()
        _memory[settings] = True


def render(figure: Figure, follows: bool, any_weight: bool) -> tuple[str, list[Label]]:
    """Its markup, and where its labels are. The figure's dpi must be `POINTS`."""
    across, down = figure.get_size_inches()
    renderer = Renderer(across * POINTS, down * POINTS, follows, any_weight)
    mixed: Any = _WithRasters(figure, across, down, RASTER_DPI, renderer)
    try:
        figure.draw(mixed)
        if not renderer.labels:  # they may be outlines, as under `plt.xkcd`
            left, bottom, right, top = figure.get_tightbbox(mixed).extents * POINTS
            box = Box(left, renderer.height - top, right, renderer.height - bottom)
            renderer.labels.append(Label(box, size=0, slanted=False))
    finally:
        figure.set_dpi(POINTS)  # it differs while a raster is being drawn
    renderer.finalize()
    ink = "fill:var(--ink);" if follows else "color:#000;"
    content = "".join(renderer.markup.written)
    return f'<g stroke-linejoin="round" fill="#000" style="{ink}">{content}</g>', renderer.labels


def stamp_of(label: Text, words: str) -> Stamp:
    text, markup = copy(label), {}
    text.set(text=words, position=(0, 0), transform=IdentityTransform())
    for follows in (False, True):
        text.draw(renderer := Renderer(0, 0, follows))
        markup[follows] = "".join(renderer.markup.written)
    extents = tuple(map(float, text.get_window_extent(renderer).extents))
    return Stamp(markup, renderer.labels, extents)


class _WithRasters(MixedModeRenderer):
    """Marks whose greys are data never share a raster with those whose black is ink."""

    _as_drawn = False  # of the raster being made
    _groups: tuple[str | None, ...] = ()  # the ids of those that are open
    _renderer: Any
    _vector_renderer: Any

    def open_group(self, s: str, gid: str | None = None) -> None:
        self._groups += (gid,)
        is_raster = self._renderer is not self._vector_renderer
        if is_raster and self._as_drawn != (AS_DRAWN in self._groups):
            self.stop_rasterizing()
            self.start_rasterizing()
            self._as_drawn = not self._as_drawn
        self._renderer.open_group(s, gid)

    def close_group(self, s: str) -> None:
        self._groups = self._groups[:-1]
        self._renderer.close_group(s)

    def stop_rasterizing(self) -> None:
        markup = self._vector_renderer.markup
        markup.start("g", id=AS_DRAWN if self._as_drawn else "")
        self._vector_renderer.is_of_marks = True
        super().stop_rasterizing()
        self._vector_renderer.is_of_marks = False
        markup.end()


class Renderer(RendererSVG):
    def __init__(self, width: float, height: float, follows: bool, any_weight: bool = True) -> None:
        super().__init__(width, height, StringIO(), image_dpi=RASTER_DPI, metadata=_NO_METADATA)
        self.markup = Markup(follows)
        self.writer: Any = self.markup
        self.labels: list[Label] = []
        self._marks_left = float("inf") if any_weight else _MOST_MARKS
        self.is_of_marks = False  # whether the image to come is a raster of them
        self._has_ink = False
        self._flip = np.array([[1, 0, 0], [0, -1, height], [0, 0, 1]])
        self._names = itertools.count()

    def put(self, stamp: Stamp, x: float, y: float) -> None:
        y = self.height - y
        if markup := stamp.markup[self.markup.follows]:
            self.markup.written.append(
                f'<g transform="translate({tenths(x)} {tenths(y)})">{markup}</g>'
            )
        for (left, top, right, bottom), size, slanted in stamp.labels:
            self.labels.append(Label(Box(x + left, y + top, x + right, y + bottom), size, slanted))

    def _make_flip_transform(self, transform: Transform) -> Transform:
        if not transform.is_affine:
            return transform + Affine2D().scale(1, -1).translate(0, self.height)
        return Affine2D(self._flip @ transform.get_matrix())

    def _make_id(self, type: str, content: object) -> str:
        return f"{type}{next(self._names)}"

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        """With `transform`, each pixel is a cell of data, and is shown as a sharp rectangle."""
        if not im.size:
            return
        rows, columns = im.shape[:2]
        values = {"width": str(columns), "height": str(rows)}
        if exact := transform is not None:
            transform = Affine2D().scale(1 / columns, 1 / rows) + transform
            values["style"] = "image-rendering:pixelated"
            values["opacity"] = f"{gc.get_alpha():g}" if gc.get_alpha() < 1 else ""
        else:
            transform = Affine2D().scale(POINTS / RASTER_DPI)
        placed = transform + Affine2D().translate(x, y).scale(1, -1).translate(0, self.height)
        values["transform"] = f"matrix({' '.join(f'{n:.6g}' for n in placed.frozen().to_values())})"
        colour, ink = im, None
        if self.markup.follows and not exact:
            colour, ink = images.without_ink(im, wherever=self.is_of_marks)
        self.markup.start("g", self._get_clip_attrs(gc))
        if colour is not None:
            self.markup.element("image", "", values | {"xlink:href": images.address(colour, exact)})
        if ink is not None:
            if not self._has_ink:
                self.markup.written.append(_INK.format(self.markup.id("ink")))
            self._has_ink = True
            values |= {"xlink:href": images.address(ink, exact), "filter": "url(#ink)"}
            self.markup.element("image", "", values)
        self.markup.end()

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
        self.spend(max(1, vertices / _VERTICES_IN_A_MARK))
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
        self.spend(len(path))
        # matplotlib would work out the style again for each, and repeat it there.
        private: Any = self
        shape = private._convert_path(marker_path, marker_trans + _UPSIDE_DOWN, simplify=False)
        places = trans.transform(path.vertices)
        near = places[(np.abs(places) < _FAR * max(self.width, self.height)).all(axis=1)].tolist()
        if not (shape and near):
            return
        markup, name = self.markup, self._make_id("m", None)
        markup.start("defs")
        markup.element("path", id=name, d=shape, style=private._get_style(gc, rgbFace))
        markup.end()
        markup.start("g", private._get_clip_attrs(gc))
        use, top = f'<use href="#{markup.id(name)}"', self.height
        markup.written += [f'{use} x="{tenths(x)}" y="{tenths(top - y)}"/>' for x, y in near]
        markup.end()

    def draw_path_collection(self, *arguments: Any, **options: Any) -> None:
        _, _, paths, _, offsets, *_ = arguments
        marks = max(len(paths), len(offsets))
        self.spend(marks)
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
        self.spend(_MOST_MARKS)  # each takes several gradients and filters
        super().draw_gouraud_triangles(*arguments)

    def spend(self, marks: float) -> None:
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
