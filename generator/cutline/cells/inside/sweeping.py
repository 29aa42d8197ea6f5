"""Moving widgets as a reader would, with each plot displayed as the drawings of a picture."""

from __future__ import annotations

import inspect
import io
import random
import sys
import warnings
from contextlib import ExitStack
from typing import Any

PLOT = "application/vnd.cutline.plot+json"

_undo = ExitStack()


def begin(shell: Any) -> None:
    _undo.callback(random.setstate, random.getstate())
    if numpy := sys.modules.get("numpy"):
        _undo.callback(numpy.random.set_state, numpy.random.get_state())
    # Python gives a warning once, so it would stand in whichever state came first.
    _undo.enter_context(warnings.catch_warnings())
    warnings.simplefilter("ignore")
    shell.display_formatter.format = _Formatter(shell.display_formatter.format)
    _undo.callback(delattr, shell.display_formatter, "format")


def end() -> None:
    _undo.close()


def names(shell: Any, models: list[str]) -> list[str]:
    """The argument that each widget feeds, else the variable that holds it, else ""."""

    def name(widget: Any) -> str:
        tables = [*_argument_tables(widget), shell.user_ns]
        holders = (k for table in tables for k, v in table.items() if v is widget and k[0] != "_")
        return getattr(widget, "_kwarg", "") or next(holders, "")

    return [name(_widget(model)) for model in models]


def move(shell: Any, settings: list[tuple[str, str, Any]], button: str) -> None:
    for model, attribute, value in settings:
        if getattr(_widget(model), attribute) != value:
            _afresh(shell)
            setattr(_widget(model), attribute, value)
    if button:
        _afresh(shell)
        _widget(button).click()


def _afresh(shell: Any) -> None:
    """A state is the same whichever came before it."""
    shell.display_formatter.format.plots_shown = 0
    random.seed(0)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(0)


def _widget(model: str) -> Any:
    read = sys.modules["ipywidgets"].widget_serialization["from_json"]
    return read(f"IPY_MODEL_{model}", None)


def _argument_tables(widget: Any) -> list[dict[str, Any]]:
    """`interactive_output` keeps its dict of arguments only in its observer's closure."""
    observers = widget._trait_notifiers.get("value", {}).get("change", [])
    closures = [inspect.getclosurevars(o).nonlocals for o in observers if inspect.isfunction(o)]
    return [each["controls"] for each in closures if isinstance(each.get("controls"), dict)]


class _Formatter:
    """Stands before IPython's formatters, which matplotlib resets when it first draws."""

    def __init__(self, usual: Any) -> None:
        self._usual = usual
        self._plotters: list[Any] = []  # one for each plot of a state, in the order shown
        self.plots_shown = 0

    def __call__(self, shown: Any, *arguments: Any, **options: Any) -> Any:
        module = sys.modules.get("matplotlib.figure")
        if not (module and isinstance(shown, module.Figure)):
            return self._usual(shown, *arguments, **options)
        if not (shown.axes or shown.texts or shown.images or shown.artists or shown.lines):
            return {}, {}
        if self.plots_shown == len(self._plotters):
            self._plotters.append(_plotter())
        self.plots_shown += 1
        return {PLOT: _drawn(shown, self._plotters[self.plots_shown - 1])}, {}


def _drawn(figure: Any, plotter: Any) -> dict[str, Any]:
    if plotter:
        from cutline.figures.pictures.sweep import fonts_left_to_the_browser

        with fonts_left_to_the_browser():
            return {"views": plotter.views(figure), "too_crowded": plotter.too_crowded}
    text = io.StringIO()
    with sys.modules["matplotlib"].rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(text, format="svg", bbox_inches="tight")
    return {"svg": text.getvalue()}


def _plotter() -> Any:
    """That of `fig.picture`, if this Python and its matplotlib are recent enough to run it."""
    if getattr(sys.modules["matplotlib"], "__version_info__", ()) < (3, 8):
        return None
    try:
        from cutline.figures.pictures.plots import Plotter
    except ImportError:
        return None
    return Plotter()
