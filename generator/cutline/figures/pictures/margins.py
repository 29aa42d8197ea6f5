"""Tight margins for a plot on a phone.

Its labels have the same size there, so they need about the room that they took in the wide plot.
That is known already, and measuring them again would take longer than drawing them.
"""

import math
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.transforms import Bbox

from cutline.figures.pictures.looks import override
from cutline.figures.pictures.reuse import is_plain

#: In points. Room is given in steps and never none, so that the axes hold still in most states.
_STEP = 4

#: How far each axes' labels reach beyond its left, bottom, right and top.
Overhangs = dict[Any, tuple[float, ...]]


def overhangs(figure: Figure) -> Overhangs | None:
    """Of a figure that has just been drawn. None if they cannot be told from that."""
    if not all(map(is_plain, figure.axes)):
        return None
    return {axes: _overhang(axes) for axes in figure.axes if axes.get_visible()}


def tighten(figure: Figure, known: Overhangs | None) -> None:
    with ExitStack() as undo:
        for axes, overhang in (known or {}).items():
            override(axes, "get_tightbbox", partial(_with_overhang, axes, overhang), undo)
        TightLayoutEngine(pad=0.3 if known else 0.5).execute(figure)
    if known and any(axes.title._get_wrapped_text() != axes.get_title() for axes in known):
        tighten(figure, None)  # a title now takes more lines


def lay_out(figure: Figure) -> None:
    """Drawing does this too, but a colour bar takes two rounds to find its new place."""
    if engine := figure.get_layout_engine():
        with suppress(ValueError):  # as in drawing
            engine.execute(figure)


def _overhang(axes: Any) -> tuple[float, ...]:
    legend = axes.get_legend()
    others = [
        artist.get_frame() if artist is legend else artist
        for artist in (*axes.texts, *axes.tables, *axes.artists, *axes.child_axes, legend)
        if artist and artist.get_visible() and artist.get_in_layout()
    ]
    with ExitStack() as undo:
        override(axes, "_update_title_position", lambda _: None, undo)
        whole = axes.get_tightbbox(bbox_extra_artists=others, for_layout_only=True)
    reach = (whole.extents - axes.bbox.extents) * (-1, -1, 1, 1)
    return tuple(_STEP * max(1, math.ceil(round(each, 1) / _STEP)) for each in reach)


def _with_overhang(axes: Any, overhang: tuple[float, ...], renderer: Any, **_: Any) -> Bbox:
    locator = axes.get_axes_locator()
    axes.apply_aspect(locator(axes, renderer) if locator else None)
    left, bottom, right, top = overhang
    return Bbox(axes.bbox.get_points() + [[-left, -bottom], [right, top]])  # noqa: RUF005
