"""The layout that puts all of a figure's plots on one phone screen.

Panels take cells of a grid with two columns. Arrangements are tried, the most faithful to the
plots' own sizes first, until one leaves every frame large enough and every label legible.
"""

import bisect
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cutline.figures.bokeh import aspect, tightening
from cutline.figures.bokeh.poster import cells, layouts
from cutline.figures.bokeh.poster.borders import (
    Alternatives,
    align,
    border_height,
    border_width,
    pin_frames,
)
from cutline.figures.bokeh.readings import Readings
from cutline.figures.bokeh.style import StatedSizes, panel_width
from cutline.figures.bokeh.tightening import FrameSize
from cutline.figures.compiled import Narrow

#: The column of a phone 375 px wide. `panels.css` has the gap too.
WIDTH, GAP = 343, 4
LEAST_FRAME = 110
#: More would fit a phone's screen, but not the part of it that the browser's bars leave.
_COMFORTABLE_HEIGHT = 480
#: A frame beside another is at most this many times as tall as it is wide.
_SLIMMEST = 1.3
_MOST_PASSES = 4


class Arrangement(NamedTuple):
    """Rows of one or two panels, and perhaps one `tall` panel to the left of them all."""

    rows: list[list[Any]]
    tall: Any = None

    @property
    def pairs(self) -> list[list[Any]]:
        if self.tall:
            return [[self.tall, *row] for row in self.rows]
        return [row for row in self.rows if len(row) == 2]


@dataclass
class Layout:
    cells: dict[Any, Narrow] = field(default_factory=dict)
    #: Of each root: that of its cell, or less if it is rigid.
    widths: dict[Any, int] = field(default_factory=dict)
    #: The values of bound labels, wrapped.
    alternatives: Alternatives = field(default_factory=dict)
    height: float = 0
    legible: bool = True


@dataclass(frozen=True)
class Planner:
    roots: Sequence[Any]
    #: The roots that may shrink and sit side by side.
    flexible: Sequence[Any]
    #: The plots that a finger drags on, which need width the most.
    dragged: Sequence[Any]
    #: The height that the controls leave.
    room: int
    stated: StatedSizes
    ratios: aspect.Ratios
    alternatives: Alternatives
    readings: Readings

    def lay_out(self) -> Layout:
        """The plots are left changed to suit the layout, for the caller to take back."""
        stacked = Arrangement([[root] for root in self.roots])
        heights: dict[float, Arrangement] = {}
        for arrangement in sorted([stacked, *self._side_by_side()], key=self._loss):
            layout = self._settle(arrangement)
            if layout.legible and layout.height <= self.room:
                return layout
            if layout.legible or arrangement is stacked:
                heights.setdefault(layout.height, arrangement)
        return self._settle(heights[min(heights)])

    def _side_by_side(self) -> Iterator[Arrangement]:
        roots = list(self.roots)
        if len(roots) == 3 and all(root in self.flexible for root in roots):
            yield Arrangement([[roots[1]], [roots[2]]], tall=roots[0])
        for alone in [None, *roots]:
            rows: list[list[Any]] = []
            for root in roots:
                pair = [*rows[-1], root] if rows else []
                if len(pair) == 2 and alone not in pair and all(r in self.flexible for r in pair):
                    rows[-1] = pair
                else:
                    rows.append([root])
            if len(rows) < len(roots):
                yield Arrangement(rows)

    def _loss(self, arrangement: Arrangement) -> tuple[float, int]:
        """How far its cells would shrink the panels, whose sizes count as the author's wish."""
        height = min(self.room, _COMFORTABLE_HEIGHT)
        halves = [root for pair in arrangement.pairs for root in pair]
        scales = []
        for root in self.roots:
            across = (WIDTH / 2 if root in halves else WIDTH) / panel_width(root, self.stated)
            own = height if root is arrangement.tall else height / len(arrangement.rows)
            scales.append(min(across, own / max(layouts.outer_height(root), 1), 1))
        return -round(math.prod(scales), 6), sum(root in self.dragged for root in halves)

    def _settle(self, arrangement: Arrangement) -> Layout:
        """A wrapped label shrinks its frame, which may wrap another, so this goes round."""
        plots = [plot for root in self.roots for plot in cells.plots_in(root)]
        shrinking = [plot for root in self.flexible for plot in cells.plots_in(root)]
        least: dict[Any, FrameSize] = {}
        for _ in range(_MOST_PASSES):
            self.readings.take_back()
            alternatives = dict(self.alternatives)
            for plot in shrinking:
                tightening.tighten(plot, least.get(plot), alternatives)
            pin_frames(plots, alternatives, self.roots)
            layout = self._size(arrangement)
            frames = self._frames(layout)
            # Labels are wrapped for the least that a frame has been, so that this settles.
            smallest = {
                p: FrameSize(*map(min, size, least.get(p, size))) for p, size in frames.items()
            }
            if smallest == least:
                break
            least = smallest
        layout.alternatives = alternatives
        layout.legible = all(
            min(frames[plot].width, frames[plot].height) >= LEAST_FRAME
            and frames[plot].width + border_width(plot) >= (plot.min_width or 0)
            and tightening.is_legible(plot, frames[plot])
            for plot in shrinking
            if plot in frames
        )
        for plot in (plot for plot in shrinking if plot in frames):
            tightening.place_title(plot, frames[plot], alternatives)
        return layout

    def _frames(self, layout: Layout) -> dict[Any, FrameSize]:
        return {
            plot: FrameSize(width - border_width(plot), plot.height - border_height(plot))
            for root in self.roots
            for plot, width in layouts.plot_widths(root, layout.widths[root]).items()
        }

    def _size(self, arrangement: Arrangement) -> Layout:
        """Give the panels their widths, and their plots the greatest heights that fit."""
        for row in arrangement.rows:
            if len(row) == 2 and all(cells.plots_in(root) == [root] for root in row):
                align(row, ("top", "bottom"))
        layout, cell_widths = self._cells(arrangement)
        plots = [plot for root in self.roots for plot in cells.plots_in(root)]
        full = {plot: plot.height - border_height(plot) for plot in plots}
        least = {plot: self._least_height(plot) for plot in plots}
        most = _greatest_heights(arrangement, cell_widths)

        def scale(root: Any, percent: int) -> float:
            for plot in cells.plots_in(root):
                frame = full[plot]
                if root in self.flexible:
                    wanted = min(frame * percent / 100, most.get(root, math.inf))
                    frame = math.ceil(max(wanted, least[plot]))
                plot.height = frame + border_height(plot)
            width, rigid = cell_widths[root], aspect.is_rigid(root, self.ratios)
            layout.widths[root] = aspect.fit(root, width, self.ratios) if rigid else width
            return layouts.outer_height(root)

        def scale_rows(percent: int) -> float:
            rows = [max([scale(root, percent) for root in row]) for row in arrangement.rows]
            return sum(rows) + GAP * (len(rows) - 1)

        room: float = min(self.room, _COMFORTABLE_HEIGHT)
        layout.height = scale_rows(bisect.bisect(range(1, 101), room, key=scale_rows))
        if tall := arrangement.tall:
            percent = bisect.bisect(range(1, 151), layout.height, key=lambda p: scale(tall, p))
            layout.height = max(layout.height, scale(tall, percent))
        return layout

    def _cells(self, arrangement: Arrangement) -> tuple[Layout, dict[Any, int]]:
        """Each root's place in the grid, and the width of that place."""
        left = _left_width(arrangement.pairs)
        widths = dict.fromkeys(self.roots, WIDTH)
        layout = Layout(cells=dict.fromkeys(self.roots, Narrow(2, 1, left / (WIDTH - GAP))))
        for pair in arrangement.pairs:
            for root, width in zip(pair, (left, WIDTH - GAP - left), strict=True):
                rows = len(arrangement.rows) if root is arrangement.tall else 1
                widths[root] = width
                layout.cells[root] = layout.cells[root]._replace(columns=1, rows=rows)
        return layout, widths

    def _least_height(self, plot: Any) -> float:
        """A tall frame that keeps its shape must be taller still, to be wide enough."""
        least = LEAST_FRAME / min(self.ratios.get(plot, 1), 1)
        stated = (plot.min_height or 0) - border_height(plot)
        return max(least, stated, tightening.least_height(plot))


def _greatest_heights(arrangement: Arrangement, widths: dict[Any, int]) -> dict[Any, float]:
    """For the frames of each root that has half a row. A row has one limit, to stay level."""
    greatest: dict[Any, float] = {}
    for pair in arrangement.pairs:
        halves = [root for root in pair if root is not arrangement.tall]
        frames = [
            width - border_width(plot)
            for root in halves
            for plot, width in layouts.plot_widths(root, widths[root]).items()
        ]
        greatest |= dict.fromkeys(halves, _SLIMMEST * min(frames, default=math.inf))
    return greatest


def _left_width(pairs: list[list[Any]]) -> int:
    """The width of the left column at which the frames of both columns are equally wide."""
    left, right = (
        max((border_width(plot) for pair in pairs for plot in cells.plots_in(pair[i])), default=0)
        for i in (0, 1)
    )
    return int(WIDTH - GAP + left - right) // 2
