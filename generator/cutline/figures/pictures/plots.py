"""From a matplotlib figure to drawings. It is left as it was, since it may be used again."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from cutline.figures.pictures import cells, grounds, margins, rasters, reshaping, stacking
from cutline.figures.pictures.layout import LEGIBLE, PHONE, Views
from cutline.figures.pictures.looks import Unusual, override
from cutline.figures.pictures.markup import AS_DRAWN, OUTLINED
from cutline.figures.pictures.renderer import (
    POINTS,
    Label,
    Renderer,
    TooHeavy,
    forget_if_settings_changed,
    render,
)
from cutline.figures.pictures.reuse import reuse_parts
from cutline.figures.pictures.svg import Box, Drawing
from cutline.figures.store import parts_of

_PIXELS_IN_A_POINT = 4 / 3
_MARGIN = 3  # points, round what sticks out of the figure
_NARROW_TEXT = 12  # pixels on a phone, with some to spare for what sticks out
_SETTINGS: dict[Any, Any] = {"svg.fonttype": "none"}


class Plotter:
    """Draws a figure as its author laid it out, and again for a phone.

    The result depends on that figure alone, and never on those drawn before it.
    """

    def __init__(self, reuse: bool = True, tries_narrow: bool = True) -> None:
        """The layout for a phone may take most of the time, and one crowded state voids all."""
        self._reuse, self._tries_narrow = reuse, tries_narrow
        #: Whether the last figure's labels ran into each other at a phone's width.
        self.too_crowded = False
        #: Whether all its axes were put together from parts that are drawn once.
        self.reuses_axes = False

    def views(self, figure: Figure) -> Views:
        try:
            return self._views(figure, self._reuse)
        except Unusual:
            return self._views(figure, reuse=False)

    def _views(self, figure: Figure, reuse: bool) -> Views:
        self.too_crowded = False
        with ExitStack() as undo:
            undo.enter_context(_settings())
            forget_if_settings_changed()
            # A layout is to measure text as it is drawn, and needs no pixels for that.
            measurer = Renderer(0, 0, follows=True)
            reshaping.enclose_axes(figure, undo)
            undo.callback(figure.set_dpi, figure.dpi)
            figure.set_dpi(POINTS)
            override(figure, "_get_renderer", lambda: measurer, undo)
            for name, find in ((OUTLINED, grounds.among_pale_areas), (AS_DRAWN, grounds.as_drawn)):
                for artist in find(figure):
                    undo.callback(artist.set_gid, artist.get_gid())
                    artist.set_gid(name)
            cells.draw_unsampled(figure, undo)
            reusing = undo.enter_context(ExitStack())
            self.reuses_axes = reuse and reuse_parts(figure, reusing)
            wide, labels = _draw(figure, undo)
            if not wide.text_size or wide.text_size * PHONE / wide.box.width >= LEGIBLE:
                return Views(wide)
            if not self._tries_narrow:
                self.too_crowded = True
                return Views(wide)
            width = PHONE * wide.text_size / _NARROW_TEXT
            is_ours = not reshaping.lays_itself_out(figure)
            overhangs = margins.overhangs(figure) if is_ours else None
            if is_ours:
                reshaping.keep_places(figure, undo)
            reshaping.make_narrow(figure, width, undo)
            if stacking.label_each_row(figure, undo):
                reusing.close()  # what it knew of the ticks no longer holds
                overhangs = None
                self.reuses_axes = reuse and reuse_parts(figure, reusing)
            return Views(wide, self._narrow(figure, overhangs, _collisions(labels), undo))

    def _narrow(
        self, figure: Figure, overhangs: margins.Overhangs | None, allowed: int, undo: ExitStack
    ) -> Drawing:
        """`allowed` is how many labels collide as the author laid them out."""
        with warnings.catch_warnings(action="ignore"):  # where no layout fits, nothing changes
            if not reshaping.lays_itself_out(figure):
                margins.tighten(figure, overhangs)
            elif any(hasattr(axes, "_colorbar") for axes in figure.axes):
                margins.lay_out(figure)
            drawing, labels = _draw(figure, undo)
            collisions = _collisions(labels)
            if overhangs and collisions > allowed:  # the ticks are not those of the wide plot
                margins.tighten(figure, None)
                drawing, labels = _draw(figure, undo)
                collisions = _collisions(labels)
        self.too_crowded = collisions > allowed + 1 or any(map(_is_under_legend, figure.axes))
        return drawing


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
    follows = not grounds.has_own_paper(figure)
    try:
        markup, labels = render(figure, follows, any_weight=False)
    except TooHeavy:
        for artist in rasters.heavy_artists(figure):
            undo.callback(artist.set_rasterized, artist.get_rasterized())
            artist.set_rasterized(True)
        markup, labels = render(figure, follows, any_weight=True)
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
        if near.left <= box.left and near.top <= box.top
        if box.right <= near.right and box.bottom <= near.bottom
    )
    # To a hundredth, so that no last digit of a sum makes two equal states differ.
    return Box(*(round(float(n), 2) for n in Box.around([Box(0, 0, width, height), *padded])))


def _is_under_legend(axes: Any) -> bool:
    """Whether it is a small subplot that has become narrower than its own legend."""
    legend, width = axes.get_legend(), axes.bbox.width
    is_small = legend and legend.get_visible() and width < axes.figure.bbox.width / 4
    return bool(is_small and width < legend.get_frame().get_window_extent().width)


def _collisions(labels: list[Label]) -> int:
    """How many pairs overlap. The box of a slanted label says little, so those are passed over."""
    boxes = np.array([label.box for label in labels[:1000] if not label.slanted]).reshape(-1, 4)
    starts, ends = boxes[:, None, :2], boxes[None, :, 2:]
    reaches = (starts < ends).all(axis=2)
    return int(np.triu(reaches & reaches.T, k=1).sum())
