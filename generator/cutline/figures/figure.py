"""`Figure`, the object that an author's `draw` function describes its figure to."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from bokeh.models import ColumnDataSource

from cutline import words
from cutline.figures.compiled import FigureError, Table
from cutline.figures.controls import Choice, Control, Slider, Values
from cutline.figures.formatting import Format, is_number
from cutline.figures.parts import Binding, Drag, Parts
from cutline.figures.readouts import Readouts
from cutline.figures.sources import Source
from cutline.figures.states import States
from cutline.problems import suggest

F = TypeVar("F", bound=Callable[..., Any])


class Figure:
    """A figure is drawn once; only its data varies.

    Each decorated function names the controls it depends on, and is called at build time with
    every combination of their values, in that order.
    """

    def __init__(self, lang: str = "en") -> None:
        self.lang = lang
        self.parts = Parts()
        self._undefined = words.for_language(lang)["undefined"]

    def text(self, **texts: str) -> str:
        """The text in the note's language, else in English, else the first one given."""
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
        label: str | None = None,
        format: Format | None = None,
        texts: Values | None = None,
        play: bool = False,
        by: Control | None = None,
    ) -> Control:
        """A slider over `values` that starts at the one nearest `value`.

        Positions are shown by `format`, or as `texts`. With `by`, both `values` and `texts` may
        be functions of that control's value.
        """
        slider = Slider.over(
            name, label or name, values, value, format, texts, play, by, self._undefined
        )
        return self._add(slider)

    def choice(
        self,
        name: str,
        options: Iterable[Any] | Mapping[Any, str],
        *,
        value: Any = None,
        label: str | None = None,
    ) -> Control:
        """Radio buttons. `options` lists the values, or maps each value to its text."""
        return self._add(Choice.among(name, label or name, options, value))

    def source(
        self, *controls: Control, bits: int = 32
    ) -> Callable[[Callable[..., Any]], ColumnDataSource]:
        """Turn a function that returns columns into a `ColumnDataSource` that follows `controls`.

        `bits=8` or `16` quantises data that is only drawn; `64` keeps every digit.
        """
        if bits not in (8, 16, 32, 64):
            raise FigureError(f"bits is {bits!r}", "use 8, 16, 32 or 64")
        states = States(controls)

        def register(function: Callable[..., Any]) -> ColumnDataSource:
            self.parts.sources.append(Source(function, states, self.parts.pool, bits))
            return self.parts.sources[-1].model

        return register

    def readouts(
        self,
        *controls: Control,
        labels: Mapping[str, str] | None = None,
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
                parts.labels[name] = str((labels or {}).get(name, name))
            parts.unlisted.update(hidden)
            return function

        return register

    def table(
        self,
        cells: Sequence[Sequence[str | None]],
        *,
        rows: Sequence[str] = (),
        columns: Sequence[str] = (),
        title: str = "",
    ) -> None:
        """Lay out readouts, by name, as a matrix with headings for its `rows` and `columns`."""
        names = tuple(tuple(name or "" for name in row) for row in cells)
        if (rows and len(rows) != len(names)) or any(
            len(row) != len(columns or names[0]) for row in names
        ):
            raise FigureError("the table's cells do not match its rows and columns")
        self.parts.tables.append(
            Table(title, tuple(map(str, columns)), tuple(map(str, rows)), names)
        )
        self.parts.unlisted.update(name for row in names for name in row)

    def bind(self, model: Any, property: str, *controls: Control) -> Callable[[F], F]:
        """Let a function's result set a property, such as a range's end or an axis label."""
        if isinstance(model, list) and len(model) == 1:  # as `plot.xaxis` is
            model = model[0]
        if property not in model.properties():
            raise FigureError(
                f"{type(model).__name__} has no property '{property}'",
                suggest(property, sorted(model.properties()), "properties"),
            )
        states = States(controls)

        def register(function: F) -> F:
            values: list[Any] = []

            def take(number: int, value: Any) -> None:
                values.append(
                    value.tolist() if isinstance(value, np.ndarray | np.generic) else value
                )
                setattr(model, property, values[-1])  # Bokeh checks it

            states.visit(function, take)
            setattr(model, property, values[states.first])
            self.parts.bindings.append(Binding(model, property, states, values))
            return function

        return register

    def drag(self, plot: Any, *, x: Control | None = None, y: Control | None = None) -> None:
        """Make a drag on `plot` move sliders whose values are positions on its axes."""
        if not (x or y):
            raise FigureError("fig.drag needs a slider", "pass x=, y= or both")
        for control in filter(None, (x, y)):
            if not all(is_number(value) for row in control.values for value in row):
                raise FigureError(f"'{control.name}' cannot be dragged: its values are not numbers")
        plot.toolbar.active_drag = None
        self.parts.drags.append(Drag(plot, x, y))

    def legend(self) -> None:
        """Gather the plots' legends into one key beneath them, where it covers no data."""
        self.parts.shared_legend = True

    def notice(self, message: str) -> None:
        """Tell the author something when the figure is built."""
        self.parts.notices.append(message)

    def _add(self, control: Control) -> Control:
        if control.name in self.parts.controls:
            raise FigureError(f"there are two controls named '{control.name}'", "rename one")
        if control.offered:
            self.parts.controls[control.name] = control
        return control
