"""From a matplotlib figure to drawings. It is left as it was, since it may be used again."""

import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine

from cutline.figures.pictures import grounds, rasters, reshaping
from cutline.figures.pictures.layout import LEGIBLE, PHONE, Views
from cutline.figures.pictures.renderer import POINTS, Label, TooHeavy, render
from cutline.figures.pictures.shortening import shorten
from cutline.figures.pictures.svg import AS_DRAWN, PLOT_FONTS, Box, Drawing, Writer, parse_svg
from cutline.figures.store import parts_of

_PIXELS_IN_A_POINT = 4 / 3
_MARGIN = 3  # points, round what sticks out of the figure
_NARROW_TEXT = 12  # pixels on a phone, with some to spare for what sticks out
_SPARE = 1.04
_SETTINGS: dict[Any, Any] = {"svg.fonttype": "none", "svg.image_inline": True}
_DEFAULT_FONTS = re.compile(r"'DejaVu Sans',(?: '[^']*',)* sans-serif")


class _Fit(NamedTuple):
    margins: dict[str, float]
    width: float  # of the drawing that they were worked out for


class Plotter:
    """Draws the states of one picture, each as its author laid it out and again for a phone."""

    def __init__(self) -> None:
        self._fits: dict[tuple[float, ...], _Fit] = {}
        self._text_size = 0.0
        #: Whether some state's labels ran into each other at a phone's width.
        self.too_crowded = False
        #: Whether the last figure's axes were put together from parts that are drawn once.
        self.reuses_axes = False

    def views(self, figure: Figure) -> Views:
        with ExitStack() as undo:
            undo.enter_context(_settings())
            reshaping.enclose_axes(figure, undo)
            for artist in grounds.as_drawn(figure):
                undo.callback(artist.set_gid, artist.get_gid())
                artist.set_gid(AS_DRAWN)
            undo.callback(figure.set_dpi, figure.dpi)
            figure.set_dpi(POINTS)
            wide, labels = _draw(figure, undo)
            size = self._text_size = self._text_size or wide.text_size
            if self.too_crowded or not size or size * PHONE / wide.box.width >= LEGIBLE:
                return Views(wide)
            reshaping.make_narrow(figure, PHONE * size / _NARROW_TEXT, undo)
            narrow, narrow_labels = self._draw_narrow(figure, undo)
        self.too_crowded = _collisions(narrow_labels) > _collisions(labels) + 1
        return Views(wide, narrow)

    def _draw_narrow(self, figure: Figure, undo: ExitStack) -> tuple[Drawing, list[Label]]:
        """Margins are slow to work out, so they are kept until a state's labels outgrow them."""
        if reshaping.lays_itself_out(figure):
            return _draw(figure, undo)
        reshaping.keep_places(figure, undo)
        shape = (*figure.get_size_inches(), len(figure.axes))
        if fit := self._fits.get(shape):
            figure.subplots_adjust(**fit.margins)
            drawing, labels = _draw(figure, undo)
            if drawing.box.width <= fit.width * _SPARE:
                return drawing, labels
        with warnings.catch_warnings(action="ignore"):  # where it cannot, nothing changes
            TightLayoutEngine(pad=0.5).execute(figure)
        drawing, labels = _draw(figure, undo)
        self._fits[shape] = _Fit(reshaping.margins_of(figure), drawing.box.width)
        return drawing, labels


@contextmanager
def _settings() -> Iterator[None]:
    """`rc_context` would copy and check every setting."""
    before = {name: matplotlib.rcParams[name] for name in _SETTINGS}
    matplotlib.rcParams.update(_SETTINGS)
    try:
        yield
    finally:
        matplotlib.rcParams.update(before)


def _draw(figure: Figure, undo: ExitStack) -> tuple[Drawing, list[Label]]:
    try:
        text, labels = render(figure, any_weight=False)
    except TooHeavy:
        for artist in rasters.heavy_artists(figure):
            undo.callback(artist.set_rasterized, artist.get_rasterized())
            artist.set_rasterized(True)
        text, labels = render(figure, any_weight=True)
    root = parse_svg(text)
    for styled in root.iterfind(".//*[@style]"):
        styled.set("style", _DEFAULT_FONTS.sub(PLOT_FONTS, styled.attrib["style"]))
    rasters.compact_images(root)
    shorten(root)
    markup = Writer(root).markup(follows=not grounds.has_own_paper(figure))
    sizes = sorted(label.size for label in labels)
    text_size = sizes[len(sizes) // 4] if sizes else 0  # a few may be small on purpose
    box = _extent(figure, labels)
    return Drawing(tuple(parts_of(markup)), box, _PIXELS_IN_A_POINT, text_size), labels


def _extent(figure: Figure, labels: list[Label]) -> Box:
    """The figure, and the labels and legends that stick out of it."""
    width, height = figure.get_size_inches() * POINTS
    boxes = [label.box for label in labels]
    for legend in (*figure.legends, *(axes.get_legend() for axes in figure.axes)):
        if legend and legend.get_visible():
            left, bottom, right, top = legend.get_frame().get_window_extent().extents
            boxes.append(Box(left, height - top, right, height - bottom))
    # A label far away is a mistake, and the picture should not shrink to a dot for it.
    near = Box(-width, -height, 2 * width, 2 * height)
    padded = (
        Box(box.left - _MARGIN, box.top - _MARGIN, box.right + _MARGIN, box.bottom + _MARGIN)
        for box in boxes
        if Box.around([near, box]) == near
    )
    return Box.around([Box(0, 0, width, height), *padded])


def _collisions(labels: list[Label]) -> int:
    """How many pairs overlap. The box of a slanted label says little, so those are passed over."""
    boxes = np.array([label.box for label in labels[:1000] if not label.slanted]).reshape(-1, 4)
    starts, ends = boxes[:, None, :2], boxes[None, :, 2:]
    reaches = (starts < ends).all(axis=2)
    return int(np.triu(reaches & reaches.T, k=1).sum())
