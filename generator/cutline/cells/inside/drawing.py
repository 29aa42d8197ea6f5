"""Displaying a widget's plots as the drawings of a picture, in place of an image."""

from __future__ import annotations

import io
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cutline.jobs.hooks import unobserved

PLOT = "application/vnd.cutline.plot+json"
#: Of one cell's plots. More are the frames of an animation, which drawing twice would slow.
_MOST_BESIDE_IMAGES = 30


def beside_images(shell: Any, is_wanted: Callable[[], bool]) -> None:
    """A starting state is what the cell itself displayed, so its plots are drawn as it runs."""
    usual = shell.display_formatter.format
    counts: Counter[int] = Counter()  # by cell

    def format(shown: Any, *arguments: Any, **options: Any) -> Any:
        if is_wanted() and _is_leftover(shown):
            return {}, {}
        data, metadata = usual(shown, *arguments, **options)
        if data and _is_plot(shown):
            metadata = {**metadata, "cutline_plots": _facts(_figure_of(shown))}
        if data and is_wanted() and _is_plot(shown) and _figure_of(shown) is shown:
            counts[shell.execution_count] += 1
            if counts[shell.execution_count] <= _MOST_BESIDE_IMAGES:
                with suppress(Exception), unobserved():  # the image will do
                    data[PLOT] = drawn(shown)
        return data, metadata

    shell.display_formatter.format = format


class Formatter:
    """Stands before IPython's formatters, which matplotlib resets when it first draws."""

    def __init__(self, usual: Any) -> None:
        self._usual = usual
        #: While it is off, a plot is `None`: a later move will probably clear it.
        self.draws = True
        self.is_too_crowded = False
        #: The figures that have been displayed.
        self.figures: list[Any] = []

    def __call__(self, shown: Any, *arguments: Any, **options: Any) -> Any:
        figure = _figure_of(shown)
        if figure is None:
            return ({}, {}) if _is_leftover(shown) else self._usual(shown, *arguments, **options)
        if not _is_plot(shown):
            return {}, {}
        self.figures.append(figure)
        return {PLOT: drawn(figure, self.is_too_crowded) if self.draws else None}, {}


def _is_plot(shown: Any) -> bool:
    figure = _figure_of(shown)
    parts = ("axes", "texts", "images", "artists", "lines")
    return figure is not None and any(getattr(figure, part) for part in parts)


def _figure_of(shown: Any) -> Any:
    """ipympl displays a figure's canvas."""
    module = sys.modules.get("matplotlib.figure")
    if module and isinstance(shown, module.FigureCanvasBase):
        return shown.figure
    return shown if module and isinstance(shown, module.Figure) else None


def _is_leftover(shown: Any) -> bool:
    """As what `plt.plot` and `plt.title` return, whose text says nothing to a reader."""
    module = sys.modules.get("matplotlib.artist")
    first = shown[0] if isinstance(shown, list) and shown else shown
    return module is not None and isinstance(first, module.Artist) and _figure_of(shown) is None


def drawn(figure: Any, is_too_crowded: bool = False) -> dict[str, Any]:
    return {**_markup(figure, is_too_crowded), "facts": _facts(figure)}


def _facts(figure: Any) -> Any:
    """For its description, if this Python is recent enough to run cutline."""
    with suppress(ImportError), unobserved():
        from cutline.figures.matplotlib_facts import facts_of

        return facts_of(figure)
    return ()


def _markup(figure: Any, is_too_crowded: bool) -> dict[str, Any]:
    if plotter := _plotter(is_too_crowded):
        from cutline.figures.pictures.sweep import fonts_left_to_the_browser

        with fonts_left_to_the_browser():
            views = plotter.views(figure)
        reuses = getattr(plotter, "reuses_axes", False)
        return {"views": views, "too_crowded": plotter.too_crowded, "reuses_axes": reuses}
    text, legends = io.StringIO(), [axes.get_legend() for axes in figure.axes]
    with sys.modules["matplotlib"].rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(
            text,
            format="svg",
            bbox_inches="tight",
            # Not annotations: one that strays in one state would shrink the plot in all.
            bbox_extra_artists=[*figure.texts, *figure.legends, *filter(None, legends)],
            metadata={"Date": None},
        )
    return {"svg": text.getvalue()}


def _plotter(is_too_crowded: bool) -> Any:
    """That of `fig.picture`, if this Python and its matplotlib are recent enough to run it."""
    if getattr(sys.modules["matplotlib"], "__version_info__", ()) < (3, 8):
        return None
    try:
        from cutline.figures.pictures.plots import Plotter
    except ImportError:
        return None
    return Plotter(tries_narrow=not is_too_crowded)
