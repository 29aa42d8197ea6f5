"""`Figure`, the object that an author's `draw` function describes its figure to."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeVar

from cutline import words
from cutline.figures.bindings import bind
from cutline.figures.catalogue import Catalogue
from cutline.figures.compiled import FigureError, Table
from cutline.figures.controls import Argument, Button, Choice, Control, Slider, Toggle, Values
from cutline.figures.formatting import Format, is_number
from cutline.figures.labels import Text, as_label
from cutline.figures.parts import Described, Drag, Parts, Rescale
from cutline.figures.pictures.panel import Picture
from cutline.figures.pictures.sweep import draw_picture
from cutline.figures.readouts import Readouts
from cutline.figures.sources import Source
from cutline.figures.states import States
from cutline.problems import Message, Problem, suggest

if TYPE_CHECKING:
    from bokeh.models import ColumnDataSource

F = TypeVar("F", bound=Callable[..., Any])

_CONTROLS = "fig.slider, fig.choice (radio buttons), fig.toggle (a checkbox) and fig.button"


class _NoSuchMethod(FigureError, AttributeError):
    pass


class Figure:
    """A figure is drawn once; only its data varies.

    Each decorated function names the controls it depends on, and is called at build time with
    every combination of their values, in that order.
    """

    def __init__(self, lang: str = "en", undefined: str = "", file: Path | None = None) -> None:
        """`undefined` is the word for NaN, and the catalogue of labels lies beside `file`."""
        self.lang = lang
        self.parts = Parts(lang)
        self._catalogue = Catalogue(file, lang)
        self._undefined = undefined or words.for_language(lang)["undefined"]

    if not TYPE_CHECKING:  # or a checker would accept any name

        def __getattr__(self, name: str) -> NoReturn:
            from difflib import get_close_matches

            close = get_close_matches(name, [m for m in dir(Figure) if m[0] != "_"], 1, 0.75)
            hint = f"did you mean fig.{close[0]}?" if close else f"the controls are {_CONTROLS}"
            raise _NoSuchMethod(f"there is no fig.{name}", hint)

    def text(self, source: str | None = None, /, **texts: str) -> str:
        """A label in the note's language.

        `fig.text("Rate")` looks it up in the catalogue. `fig.text(en="Rate", zh="速率")` picks one,
        falling back on English and then on the first.
        """
        if source is not None and not texts:
            return self._catalogue.translate(source, self.parts.messages)
        texts = texts if source is None else {"en": source, **texts}
        for key in (self.lang.replace("-", "_"), words.primary(self.lang), "en"):
            if key in texts:
                return texts[key]
        return next(iter(texts.values()))

    def slider(
        self,
        name: str,
        values: Values,
        *,
        value: Any = None,
        label: Text | None = None,
        format: Format | None = None,
        texts: Values | None = None,
        play: bool = False,
        by: Control | None = None,
        hidden: bool = False,
    ) -> Control:
        """A slider over `values` that starts at the one nearest `value`.

        Positions are shown by `format`, or as `texts`. With `by`, both `values` and `texts` may
        be functions of that control's value. A `hidden` slider is moved by `drag`.
        """
        slider = Slider.over(
            name,
            as_label(label or name),
            values,
            value=value,
            format=format,
            texts=texts,
            play=play,
            by=by,
            hidden=hidden,
            undefined=self._undefined,
        )
        return self.parts.add(slider)

    def choice(
        self,
        name: str,
        options: Iterable[Any] | Mapping[Any, Text],
        *,
        value: Any = None,
        label: Text | None = None,
    ) -> Control:
        """Radio buttons. `options` lists the values, or maps each value to its text."""
        return self.parts.add(Choice.among(name, as_label(label or name), options, value))

    def toggle(self, name: str, value: bool = False, *, label: Text | None = None) -> Control:
        """A checkbox, whose values are False and True."""
        return self.parts.add(Toggle.at(name, as_label(label or name), value))

    def button(
        self, name: str, values: Iterable[Any], *, value: Any = None, label: Text | None = None
    ) -> Control:
        """A button that moves to the next of `values`, and from the last to the first."""
        return self.parts.add(Button.through(name, as_label(label or name), values, value))

    def source(
        self, *controls: Argument, bits: int = 32
    ) -> Callable[[Callable[..., Any]], "ColumnDataSource"]:
        """Turn a function that returns columns into a `ColumnDataSource` that follows `controls`.

        `bits=8` or `16` quantises data that is only drawn; `64` keeps every digit.
        """
        if bits not in (8, 16, 32, 64):
            raise FigureError(f"bits is {bits!r}", "use 8, 16, 32 or 64")
        states = States(controls)

        def register(function: Callable[..., Any]) -> "ColumnDataSource":
            self.parts.sources.append(Source(function, states, self.parts.pool, bits))
            return self.parts.sources[-1].model

        return register

    def picture(self, *controls: Argument) -> Callable[[Callable[..., Any]], Picture]:
        """Turn a function that draws with matplotlib, or returns SVG, into a panel to return."""
        states = States(controls)
        return lambda function: draw_picture(function, states, self.parts)

    def readouts(
        self,
        *controls: Argument,
        labels: Mapping[str, Text] | None = None,
        formats: Mapping[str, Format] | None = None,
        hidden: Collection[str] = (),
    ) -> Callable[[F], F]:
        """Show the values that a function returns. `hidden` ones serve only prose and `--json`."""
        states, parts = States(controls), self.parts

        def register(function: F) -> F:
            group = Readouts(function, states, parts.pool, formats or {}, self._undefined)
            for name in group.values:
                if name in parts.readouts:
                    raise FigureError(f"there are two readouts named '{name}'", "rename one")
                parts.readouts[name] = group
                parts.labels[name] = as_label((labels or {}).get(name, name))
            for argument, given in {"labels": labels, "formats": formats}.items():
                parts.described += [Described(argument, key) for key in given or ()]
            parts.unlisted.update(hidden)
            return function

        return register

    def table(
        self,
        cells: Sequence[Sequence[str | None]],
        *,
        rows: Sequence[Text] = (),
        columns: Sequence[Text] = (),
        title: Text = "",
    ) -> None:
        """Lay out readouts, by name, as a matrix with headings for its `rows` and `columns`."""
        names = tuple(tuple(name or "" for name in row) for row in cells)
        across, down = tuple(map(as_label, columns)), tuple(map(as_label, rows))
        if (down and len(down) != len(names)) or any(
            len(row) != len(across or names[0]) for row in names
        ):
            raise FigureError("the table's cells do not match its rows and columns")
        self.parts.tables.append(Table(as_label(title), across, down, names))
        self.parts.unlisted.update(name for row in names for name in row)

    def bind(self, model: Any, property: str, *controls: Argument) -> Callable[[F], F]:
        """Let a function's result set a property, such as an axis label or a plot's `x_range`."""
        if isinstance(model, list) and len(model) == 1:  # as `plot.xaxis` is
            model = model[0]
        if property not in model.properties():
            raise FigureError(
                f"{type(model).__name__} has no property '{property}'",
                suggest(property, sorted(model.properties()), "properties"),
            )
        states = States(controls)

        def register(function: F) -> F:
            self.parts.bindings += bind(function, states, model, property)
            return function

        return register

    def drag(self, plot: Any, *, x: Control | None = None, y: Control | None = None) -> None:
        """Make a drag on `plot` move sliders whose values are positions on its axes.

        Each call gives the plot a grip, and the nearest one follows the pointer.
        """
        if not (x or y):
            raise FigureError("fig.drag needs a slider", "pass x=, y= or both")
        _require_bokeh_plot(plot, "drag")
        for control in filter(None, (x, y)):
            if not all(is_number(value) for row in control.values for value in row):
                raise FigureError(f"'{control.name}' cannot be dragged: its values are not numbers")
        plot.toolbar.active_drag = None
        self.parts.drags.append(Drag(plot, x, y))

    def rescale(self, plot: Any, axes: Literal["x", "y", "xy"] = "y") -> None:
        """Fit these axes of `plot` to each state, not to all states together."""
        _require_bokeh_plot(plot, "rescale")
        if axes not in ("x", "y", "xy"):
            raise FigureError(f"fig.rescale was given {axes!r}", 'use "x", "y" or "xy"')
        self.parts.rescaled.append(Rescale(plot, axes))

    def compact(self) -> None:
        """On a narrow screen, let plots shrink below their stated sizes and sit side by side."""
        self.parts.compact = True

    def legend(self) -> None:
        """Gather the plots' legends into one key beneath them, where it covers no data."""
        self.parts.shared_legend = True

    def data_table(self, offered: bool) -> None:
        """Whether a reader is offered the plotted numbers, as a table and a CSV file."""
        self.parts.has_data_table = offered

    def notice(self, *messages: str | Problem) -> None:
        """Tell the author something when the figure is built, such as what a table's reader saw."""
        for each in messages:
            text = f"{Path(each.file).name}: {each.message}" if isinstance(each, Problem) else each
            self.parts.messages.append(Message(text, severity="notice"))


def _require_bokeh_plot(plot: object, method: str) -> None:
    if not hasattr(plot, "x_range"):
        raise FigureError(
            f"fig.{method} needs a Bokeh plot, not {type(plot).__name__}",
            "pass what bokeh.plotting.figure() returned",
        )
