"""Moving widgets as a reader would, with each plot displayed as the drawings of a picture."""

from __future__ import annotations

import inspect
import io
import sys
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Any

PLOT = "application/vnd.cutline.plot+json"
#: In the metadata of a display, this names the canvas that it takes the place of.
REDRAWS = "cutline-redraws"

#: That of the sweep under way.
mover: WidgetMover | None = None


def begin(*arguments: Any) -> None:
    global mover
    mover = WidgetMover(*arguments)


class WidgetMover:
    """`random_state` and `canvases` come from the modules of those names."""

    def __init__(
        self,
        shell: Any,
        random_state: AbstractContextManager[Callable[[], None]],
        canvases: dict[str, Any],
        guard: Any,
    ) -> None:
        self._shell, self._canvases = shell, canvases
        self._changed: set[Any] = set()
        self._undo = undo = ExitStack()
        self.guard = guard
        undo.enter_context(guard.watching())
        self._rewind_generators = undo.enter_context(random_state)
        # Python gives a warning once, so it would stand in whichever state came first.
        undo.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        self._formatter = _Formatter(shell.display_formatter.format)
        shell.display_formatter.format = self._formatter
        undo.callback(delattr, shell.display_formatter, "format")
        for figure in canvases.values():
            undo.callback(setattr, figure, "stale_callback", figure.stale_callback)
            figure.stale_callback = lambda figure, _: self._changed.add(figure)

    def end(self) -> None:
        self._undo.close()

    def names(self, models: list[str]) -> list[str]:
        return [self._name(_widget(model)) for model in models]

    def manual_buttons(self, models: list[str]) -> list[str]:
        return [model for model in models if _is_manual_button(_widget(model))]

    def move(self, model: str, attribute: str, value: Any) -> None:
        self._act(lambda: setattr(_widget(model), attribute, value))

    def press(self, model: str) -> None:
        self._act(_widget(model).click)

    def _act(self, action: Callable[[], None]) -> None:
        """A state is the same whichever came before it."""
        self._rewind_generators()
        self._formatter.drawn.clear()
        self._changed.clear()
        action()
        for name, figure in self._canvases.items():
            if figure in self._changed:
                data = {} if figure in self._formatter.drawn else self._formatter(figure)[0]
                self._shell.display_pub.publish(data, {REDRAWS: name})

    def _name(self, widget: Any) -> str:
        """The argument that it feeds, else the variable that holds it, else ""."""
        if argument := getattr(widget, "_kwarg", ""):
            return argument
        for table in (*_argument_tables(widget), self._shell.user_ns):
            for name, value in table.items():
                if value is widget and not name.startswith("_"):
                    return name
        return ""


def _widget(model: str) -> Any:
    read = sys.modules["ipywidgets"].widget_serialization["from_json"]
    return read(f"IPY_MODEL_{model}", None)


def _is_manual_button(button: Any) -> bool:
    """Its `interactive` need not be displayed, so it is found through the click handler."""
    handlers = getattr(getattr(button, "_click_handlers", None), "callbacks", ())
    owners = (getattr(handler, "__self__", None) for handler in handlers)
    return any(
        isinstance(owner, sys.modules["ipywidgets"].interactive)
        and getattr(owner, "manual_button", None) is button
        for owner in owners
    )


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
        #: The figures of this state so far.
        self.drawn: list[Any] = []

    def __call__(self, shown: Any, *arguments: Any, **options: Any) -> Any:
        figure = _figure_of(shown)
        if figure is None:
            return ({}, {}) if _is_leftover(shown) else self._usual(shown, *arguments, **options)
        if not (figure.axes or figure.texts or figure.images or figure.artists or figure.lines):
            return {}, {}
        if figure not in self.drawn:
            self.drawn.append(figure)
        place = self.drawn.index(figure)
        if place == len(self._plotters):
            self._plotters.append(_plotter())
        return {PLOT: _drawn(figure, self._plotters[place])}, {}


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
    return module is not None and isinstance(first, module.Artist)


def _drawn(figure: Any, plotter: Any) -> dict[str, Any]:
    if plotter:
        from cutline.figures.pictures.sweep import fonts_left_to_the_browser

        with fonts_left_to_the_browser():
            return {"views": plotter.views(figure), "too_crowded": plotter.too_crowded}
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


def _plotter() -> Any:
    """That of `fig.picture`, if this Python and its matplotlib are recent enough to run it."""
    if getattr(sys.modules["matplotlib"], "__version_info__", ()) < (3, 8):
        return None
    try:
        from cutline.figures.pictures.plots import Plotter
    except ImportError:
        return None
    return Plotter()
