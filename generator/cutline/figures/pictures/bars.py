"""A histogram's bars: matplotlib draws the first of each look, and the rest are its copies."""

import math
from contextlib import ExitStack
from functools import partial
from typing import Any

from matplotlib.patches import Rectangle

from cutline.figures.pictures.looks import Look, Unusual, look_of, override
from cutline.figures.pictures.markup import rectangle

_FEW = 4
_PLACE = frozenset(("_x0", "_y0", "_width", "_height", "_label"))


def draw_alike(axes: Any, undo: ExitStack) -> None:
    bars = [patch for patch in axes.patches if type(patch) is Rectangle]
    if len(bars) <= _FEW or not axes.transData.is_affine:
        return
    rows: dict[Look, _Row] = {}
    for bar in bars:
        sides = (bar.get_x(), bar.get_y(), bar.get_width(), bar.get_height())
        is_plain = all(isinstance(side, float | int) and math.isfinite(side) for side in sides)
        if is_plain and bar.get_data_transform() is axes.transData and _is_solid(bar):
            try:
                row = rows.setdefault(look_of(bar, but=_PLACE), _Row())
            except Unusual:
                continue
            override(bar, "draw", partial(row.draw, bar), undo)


def _is_solid(bar: Any) -> bool:
    is_drawn = bar.get_visible() and bar.get_fill() and bar.get_facecolor()[3]
    return bool(is_drawn and not bar.angle and not bar.get_sketch_params())


class _Row:
    def __init__(self) -> None:
        self._renderer: Any = None
        self._rest = ""  # of the first one's element, after its outline
        self._matrix: tuple[float, ...] = ()

    def draw(self, bar: Any, renderer: Any) -> None:
        if renderer._rasterizing or bar.get_rasterized():
            Rectangle.draw(bar, renderer)
        elif renderer is self._renderer:
            across, up, left, foot = self._matrix
            xs = (across * x + left for x in (bar.get_x(), bar.get_x() + bar.get_width()))
            ys = (up * y + foot for y in (bar.get_y(), bar.get_y() + bar.get_height()))
            renderer.spend(1)
            renderer.markup.written.append(f'<path d="{rectangle(*xs, *ys)}"{self._rest}')
        else:
            written = renderer.markup.written
            before = len(written)
            Rectangle.draw(bar, renderer)
            across, skew, other_skew, up, left, foot = bar.axes.transData.get_affine().to_values()
            if len(written) == before + 1 and not (skew or other_skew):
                self._renderer, self._rest = renderer, written[-1].split('"', 2)[2]
                self._matrix = (across, -up, left, renderer.height - foot)
