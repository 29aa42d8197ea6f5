"""`Figure`, the object that an author's `draw` function describes its figure to."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Sized
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
from bokeh.models import ColumnDataSource

from cutline import words
from cutline.figures.compiled import FigureError, Table
from cutline.figures.controls import MAX_STATES, Control, States, too_many
from cutline.figures.formatting import Format, is_number, positions, show
from cutline.figures.pool import Pool
from cutline.figures.readouts import Readouts
from cutline.figures.sources import Source
from cutline.problems import suggest

F = TypeVar("F", bound=Callable[..., Any])
Values = Iterable[Any] | Callable[[Any], Iterable[Any]]


class Binding(NamedTuple):
    model: Any
    property: str
    states: States
    values: list[Any]


class Drag(NamedTuple):
    plot: Any
    x: Control | None
    y: Control | None


class Parts:
    """What a `Figure` has been told, for the compiler to read."""

    def __init__(self) -> None:
        self.pool = Pool()
        self.controls: dict[str, Control] = {}
        self.sources: list[Source] = []
        self.readouts: dict[str, Readouts] = {}  # by the name of each readout
        self.labels: dict[str, str] = {}
        self.unlisted: set[str] = set()
        self.tables: list[Table] = []
        self.bindings: list[Binding] = []
        self.drags: list[Drag] = []
        self.notices: list[str] = []
        self.shared_legend = False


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
        if by and by.by:
            raise FigureError(f"slider '{name}' depends on '{by.name}', which itself depends")
        rows, shown = [], []
        for parent in by.values[0] if by else [None]:
            row = _listed(name, values(parent) if callable(values) else values)
            if texts is not None:
                given = _listed(name, texts(parent) if callable(texts) else texts)
                if len(given) != len(row):
                    raise FigureError(f"'{name}' has {len(row)} values but {len(given)} texts")
                shown.append(tuple(map(str, given)))
            elif format is not None:
                shown.append(tuple(show(v, format, self._undefined) for v in row))
            else:
                shown.append(tuple(positions(row, self._undefined)))
            rows.append(row)
        start = _nearest(name, rows[by.start if by else 0], value)
        return self._add(
            Control(name, label or name, "slider", tuple(rows), tuple(shown), start, play, by)
        )

    def choice(
        self,
        name: str,
        options: Iterable[Any] | Mapping[Any, str],
        *,
        value: Any = None,
        label: str | None = None,
    ) -> Control:
        """Radio buttons. `options` lists the values, or maps each value to its text."""
        values = _listed(name, options)
        texts = tuple(options.values() if isinstance(options, Mapping) else map(str, values))
        if not all(isinstance(text, str) for text in texts):
            hint = "map each value to its text, or pass list(options)"
            raise FigureError(f"choice '{name}' was given a dict that does not hold texts", hint)
        start = _nearest(name, values, value)
        return self._add(Control(name, label or name, "choice", (values,), (texts,), start))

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


def _listed(name: str, values: Iterable[Any]) -> tuple[Any, ...]:
    row = tuple(islice(values, MAX_STATES + 1))
    if len(row) > MAX_STATES:
        count = f"{len(values):,}" if isinstance(values, Sized) else "too many"
        raise too_many(f"{name} has {count} positions")
    if not row:
        raise FigureError(f"'{name}' has no values", "give it at least one")
    return row


def _nearest(name: str, values: Sequence[Any], wanted: Any) -> int:
    if wanted is None:
        return 0
    if wanted in values:
        return values.index(wanted)
    if is_number(wanted) and all(map(is_number, values)):
        return int(np.nanargmin(np.abs(np.array(values, dtype=float) - wanted)))
    raise FigureError(
        f"'{name}' has no value {wanted!r}", suggest(str(wanted), map(str, values), "values")
    )
