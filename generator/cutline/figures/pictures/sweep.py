"""Calling an author's function for each state, and taking whatever kind of picture it gives.

matplotlib is never imported here: if the author's code has not, it made no plot.
"""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.charts.model import Spec
from cutline.descriptions import PlotFacts, describe, names_something
from cutline.figures.compiled import FigureError
from cutline.figures.matplotlib_facts import facts_of
from cutline.figures.pace import off_the_clock
from cutline.figures.panels import PanelGroup
from cutline.figures.parts import Parts
from cutline.figures.pictures.charts import ChartStates, kind_of_chart, spec_of
from cutline.figures.pictures.forks import Forks
from cutline.figures.pictures.layout import Views, picture_of
from cutline.figures.pictures.panel import Picture, picture_panels
from cutline.figures.pictures.svg import read_svg
from cutline.figures.pool import MAX_PACKED_BYTES, OverBudget
from cutline.figures.states import States
from cutline.figures.store import Store
from cutline.problems import Message

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Plot

    from cutline.figures.pictures.plots import Plotter

_WHAT_TO_RETURN = (
    "return a matplotlib figure or axes, a chart, or SVG text, or leave one plot in pyplot"
)

#: A state, whether it is too crowded for a phone, and what is in it.
_Read = tuple[Views, bool, tuple[PlotFacts, ...]]


def draw_picture(function: Callable[..., Any], states: States, parts: Parts) -> Picture:
    sweep = _Sweep(states, parts)
    _close_plots()  # or the first state would be drawn onto an earlier plot
    with closing(Forks(function, sweep.read, states)) as forks:
        states.visit(forks, sweep.take)
    return sweep.picture()


def is_picture(drawn: object) -> bool:
    """Whether `draw` may return it as a panel."""
    is_svg = isinstance(drawn, str) and "<svg" in drawn
    return (
        is_svg
        or isinstance(drawn, Picture)
        or bool(kind_of_chart(drawn) or _plot_of(drawn) or _svg_method(drawn))
    )


def compile_pictures(parts: Parts, drawn: list[Any], alone: bool) -> PanelGroup:
    """Whatever was not made by `fig.picture` is still."""

    def picture(item: Any) -> Picture:
        if isinstance(item, Picture):
            return item
        sweep = _Sweep(States(()), parts)
        with fonts_left_to_the_browser():
            sweep.take(0, sweep.read(item))
        return sweep.picture()

    return picture_panels(list(map(picture, drawn)), alone)


def each_plot_once(drawn: list[Any]) -> list[Any]:
    """`return figure, axes` names one picture twice."""
    plots = [_plot_of(item) for item in drawn]
    return [item for n, item in enumerate(drawn) if not plots[n] or plots[n] not in plots[:n]]


@contextmanager
def fonts_left_to_the_browser() -> Iterator[None]:
    """matplotlib warns of each font and glyph that this machine lacks, and of having no window."""
    loggers = [logging.getLogger(f"matplotlib.{name}") for name in ("font_manager", "mathtext")]
    for logger in loggers:
        logger.setLevel(logging.ERROR)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        yield


class _Sweep:
    def __init__(self, states: States, parts: Parts) -> None:
        self._states, self._parts = states, parts
        self._views: list[Views] = []
        self._facts: list[tuple[PlotFacts, ...]] = []
        self._scales = Store()  # only to weigh the states, whose frame is not known yet
        self._spent = 0
        self._too_crowded = False
        self._charts = ChartStates(states, parts.words)

    @cached_property
    def _plotter(self) -> "Plotter":
        from cutline.figures.pictures.plots import Plotter

        return Plotter()

    def read(self, returned: Any) -> _Read | Spec:
        with off_the_clock():
            state = spec_of(returned) or self._read(returned)
            _close_plots()
        return state

    def take(self, _: int, state: _Read | Spec) -> None:
        if self._views if isinstance(state, Spec) else self._charts.taken:
            message = "the picture's function returned a chart in some states, and not in others"
            raise FigureError(message, "return an empty chart where there is nothing to show")
        if isinstance(state, Spec):
            self._charts.take(state)
            return
        views, too_crowded, facts = state
        self._facts.append(facts)
        self._too_crowded |= too_crowded
        self._scales.add("".join(drawing.markup for drawing in views if drawing))
        if len(self._views) + 1 == self._states.count:
            self._scales.packed()
        self._spend()
        self._views.append(views.shared())

    def picture(self) -> Picture:
        if self._charts.taken:
            picture = self._charts.picture()
            self._spend(len(picture.state(picture.first)))
            return picture
        views = self._views
        if self._too_crowded:
            views = [Views(each.wide) for each in views]
            text = (
                "a picture's labels collide at the width of a phone, so there it scrolls sideways; "
                "a list of smaller pictures would wrap"
            )
            self._parts.messages.append(Message(text, severity="notice"))
        words = self._parts.words
        said = [describe(one, words) or words["plot_only"] for one in self._facts]
        picture = picture_of(views, self._states.names, self._states.first, said * any(self._facts))
        return replace(picture, is_named=names_something(self._facts[self._states.first]))

    def _read(self, returned: Any) -> _Read:
        if isinstance(returned, str):
            return Views(read_svg(returned)), False, ()
        plot = _plot_of(returned)
        if plot is None and (method := _svg_method(returned)) and (text := method()):
            # IPython lets it return metadata too.
            return Views(read_svg(text[0] if isinstance(text, tuple) else text)), False, ()
        plot = plot or self._from_pyplot(returned)
        return self._plotter.views(plot), self._plotter.too_crowded, facts_of(plot)

    def _from_pyplot(self, returned: Any) -> "Plot":
        # What `plt.hist` or `plt.title` returns, as a lambda must, is as good as nothing.
        plots = _open_plots()
        plots = [plot for plot in plots if plot.axes or plot.texts] or plots
        if len(plots) > 1:
            message = f"the picture's function left {len(plots)} plots in pyplot"
            raise FigureError(message, "return one of them, and make a picture for each other")
        if not plots:
            what = "nothing" if returned is None else type(returned).__name__
            message = f"the picture's function returned {what} and left no plot in pyplot"
            raise FigureError(message, _WHAT_TO_RETURN)
        return plots[0]

    def _spend(self, besides: int = 0) -> None:
        size, self._spent = self._scales.weight - self._spent, self._scales.weight
        try:
            self._parts.pool.spend(size + besides)
        except OverBudget:
            raise FigureError(
                f"the pictures of {self._states} take more than {MAX_PACKED_BYTES // 10**6} MB "
                f"after {len(self._views):,} of {self._states.count:,} states",
                "use fewer positions or fewer marks, or draw it with Bokeh",
            ) from None


def _plot_of(drawn: object) -> "Plot | None":
    """The figure of an axes, an array of axes, or one of seaborn's grids."""
    module = sys.modules.get("matplotlib.figure")
    if isinstance(drawn, np.ndarray) and drawn.dtype == object and drawn.size:
        drawn = drawn.flat[0]
    elif isinstance(drawn, tuple) and drawn:
        drawn = drawn[0]
    for _ in range(4):  # an axes may be in a subfigure
        if module and isinstance(drawn, module.Figure):
            plot: Plot = drawn
            return plot
        drawn = getattr(drawn, "figure", None)
    return None


def _svg_method(drawn: object) -> Callable[[], Any] | None:
    return getattr(drawn, "_repr_svg_", None)


def _open_plots() -> list["Plot"]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []


def _close_plots() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
