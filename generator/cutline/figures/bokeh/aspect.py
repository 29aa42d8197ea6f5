"""Frames that keep their shape, so that a circle is round at every width.

A poster cannot change its ranges as the page's width changes. So the ranges are fixed here, and the
frame takes their shape.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.poster import cells, layouts
from cutline.figures.bokeh.poster.borders import border_height, border_width
from cutline.figures.bokeh.poster.frame import Scale, scale_of
from cutline.figures.bokeh.rescaling import bind_ends, numbers_within
from cutline.figures.bokeh.specs import is_a
from cutline.figures.bokeh.style import StatedSize, StatedSizes
from cutline.figures.parts import Binding
from cutline.figures.states import States

#: The width of a frame over its height, for each plot that keeps its shape.
Ratios = Mapping[Any, float]

#: Past these ratios a range is widened: an automatic one, and one that the author gave.
_LONGEST_AUTOMATIC, _LONGEST_GIVEN = 2, 8
_USUAL_BORDERS = 55
_ENDS = ("start", "end")


def lock(
    plots: Sequence[Any], automatic: Collection[Any], bindings: list[Binding], stated: StatedSizes
) -> Ratios:
    """Widen ranges where `match_aspect` asks for it, in `bindings` too, and give the ratios."""
    ratios = {
        plot: plot.frame_width / plot.frame_height
        for plot in plots
        if plot.frame_width and plot.frame_height
    }
    matched = [plot for plot in plots if plot.match_aspect and _has_fixed_ranges(plot)]
    for plot in matched:
        wanted = ratios.get(plot) or _ratio_of_size(stated.get(plot.id))
        if any(b.model in (plot.x_range, plot.y_range) and b.property in _ENDS for b in bindings):
            _match_each_state(plot, wanted or _within(_ratio(plot), _LONGEST_AUTOMATIC), bindings)
            continue
        _widen(plot, wanted or _within(_ratio(plot), _LONGEST_AUTOMATIC), automatic)
        _widen(plot, _within(_ratio(plot), _LONGEST_GIVEN), (plot.x_range, plot.y_range))
    for plot in matched:  # only now, since plots may share a range
        ratios[plot] = _ratio(plot)
        plot.match_aspect = False
        if plot.frame_width:
            fitting = round(plot.frame_width / ratios[plot])
            plot.frame_height = min(fitting, plot.frame_height or fitting)
    for plot in plots:
        plot.frame_width = None
    return ratios


def is_rigid(root: Any, ratios: Ratios) -> bool:
    """Whether it holds a frame that keeps its shape, and so has one width and height."""
    return any(plot in ratios for plot in cells.plots_in(root))


def fit(root: Any, room: int, ratios: Ratios) -> int:
    """The most of `room` that a rigid root can take with no plot growing taller than it is.

    The plots that keep their shape are given their heights at that width.
    """

    def heights(width: int) -> dict[Any, int]:
        return {
            plot: round(max(own - border_width(plot), 1) / ratios[plot]) + border_height(plot)
            for plot, own in layouts.plot_widths(root, width).items()
            if plot in ratios
        }

    least, most = 1, room
    while least < most:
        width = (least + most + 1) // 2
        if all(height <= plot.height for plot, height in heights(width).items()):
            least = width
        else:
            most = width - 1
    for plot, height in heights(least).items():
        plot.height = height
    return least


def _has_fixed_ranges(plot: Any) -> bool:
    """Bokeh itself matches ranges that only the browser can work out."""
    return all(
        scale_of(plot, dimension).valid
        and (
            is_a(found, "FactorRange") or np.isfinite(specs.numbers([found.start, found.end])).all()
        )
        for dimension, found in (("x", plot.x_range), ("y", plot.y_range))
    )


def _ratio_of_size(size: StatedSize | None) -> float | None:
    if not (size and size.width and size.height):
        return None
    return max(size.width - _USUAL_BORDERS, 1) / max(size.height - _USUAL_BORDERS, 1)


def _within(ratio: float, longest: float) -> float:
    return min(max(ratio, 1 / longest), longest)


def _span(scale: Scale) -> float:
    return math.log10(scale.high / scale.low) if scale.log else scale.high - scale.low


def _ratio(plot: Any) -> float:
    """The shape of frame in which the plot's ranges have matching scales."""
    return float(plot.aspect_scale * _span(scale_of(plot, "x")) / _span(scale_of(plot, "y")))


def _widened(scale: Scale, factor: float) -> tuple[float, float]:
    extra = (max(factor, 1) - 1) / 2
    if scale.log:
        step = (scale.end / scale.start) ** extra
        return scale.start / step, scale.end * step
    step = (scale.end - scale.start) * extra
    return scale.start - step, scale.end + step


def _widen(plot: Any, ratio: float, movable: Collection[Any]) -> None:
    factor = ratio / _ratio(plot)
    dimension, found = ("x", plot.x_range) if factor > 1 else ("y", plot.y_range)
    if found in movable and not is_a(found, "FactorRange") and not math.isclose(factor, 1):
        found.start, found.end = _widened(scale_of(plot, dimension), max(factor, 1 / factor))


def _match_each_state(plot: Any, ratio: float, bindings: list[Binding]) -> None:
    """The frame cannot change shape between states, so each state's ranges are widened to it."""
    both = (plot.x_range, plot.y_range)
    if any(is_a(found, "FactorRange") for found in both):
        return
    own = [b for b in bindings if b.model in both and b.property in _ENDS]
    states = States([axis for binding in own for axis in binding.states.axes])
    bound = {
        (b.model, b.property): specs.numbers(b.values)[numbers_within(states, b.states)].tolist()
        for b in own
    }

    def scales(dimension: str, found: Any) -> list[Scale]:
        first = scale_of(plot, dimension)
        starts, ends = (bound.get((found, e), [getattr(first, e)] * states.count) for e in _ENDS)
        each = (Scale(start, end, first.log) for start, end in zip(starts, ends, strict=True))
        return [scale if scale.valid else first for scale in each]

    xs, ys = scales("x", plot.x_range), scales("y", plot.y_range)
    factors = [
        ratio * _span(y) / (plot.aspect_scale * _span(x)) for x, y in zip(xs, ys, strict=True)
    ]
    bindings[:] = [
        *(b for b in bindings if not (b.model in both and b.property in _ENDS)),
        *bind_ends(plot.x_range, states, map(_widened, xs, factors)),
        *bind_ends(plot.y_range, states, map(_widened, ys, (1 / f for f in factors))),
    ]
