"""The kinds of control. Each also has a macro in `controls.html` and an adapter in the runtime."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np

from cutline.figures.compiled import MAX_STATES, ControlView, FigureError
from cutline.figures.formatting import Format, as_float, is_number, positions, show, widest
from cutline.figures.labels import Text, as_label, is_plain_text, written
from cutline.problems import suggest

_LONGEST_LINKED = 200  # a value may be a whole array

#: A slider's values or texts, or a function from the value of its `by` to them.
Values = Iterable[Any] | Callable[[Any], Iterable[Any]]


@dataclass(frozen=True, eq=False)
class Control:
    """`values` and `texts` have a row for each position of `by`, or one row without it."""

    #: The name of its macro and of its adapter.
    kind: ClassVar[str]
    #: Whether its positions are steps along a scale, which readouts must then tell apart.
    ordered: ClassVar[bool] = False
    #: Whether it is small enough to share a line.
    inline: ClassVar[bool] = False

    name: str
    label: str
    values: tuple[tuple[Any, ...], ...]
    texts: tuple[tuple[str, ...], ...]
    start: int
    play: bool = False
    by: "Control | None" = None
    hidden: bool = False

    @cached_property
    def size(self) -> int:
        return max(map(len, self.values))

    @property
    def index(self) -> "Index":
        """Stands for the control where a function wants its position, from 0, not its value."""
        return Index(self)

    @property
    def offered(self) -> bool:
        """Whether it stands in the page."""
        return True

    def view(self) -> ControlView:
        return ControlView(
            name=self.name,
            label=self.label,
            kind=self.kind,
            index=self.start,
            values=tuple(tuple(map(_as_linked, row)) for row in self.values),
            rows=self.texts,
            texts=self.texts[self.by.start if self.by else 0],
            width=max(map(widest, self.texts)),
            play=self.play,
            hidden=self.hidden,
            inline=self.inline,
            by=self.by.name if self.by and self.by.offered else "",
        )


@dataclass(frozen=True)
class Index:
    control: Control


#: What a decorated function can be called with.
Argument = Control | Index


class Slider(Control):
    kind = "slider"
    ordered = True

    @classmethod
    def over(
        cls,
        name: str,
        label: str,
        values: Values,
        *,
        value: Any,
        format: Format | None,
        texts: Values | None,
        play: bool,
        by: Control | None,
        hidden: bool,
        undefined: str,
    ) -> Self:
        if play and hidden:
            raise FigureError(f"slider '{name}' is hidden, so it can have no play button")
        rows = _rows(name, values, by)
        shown: list[Iterable[object]]
        if texts is not None:
            shown = list(given := _rows(name, texts, by))
            for row, own in zip(rows, given, strict=True):
                if len(own) != len(row):
                    raise FigureError(f"'{name}' has {len(row)} values but {len(own)} texts")
        elif format is not None:
            shown = [[show(each, format, undefined) for each in row] for row in rows]
        else:
            shown = [positions(row, undefined) for row in rows]
        labels = tuple(tuple(map(as_label, row)) for row in shown)
        start = _nearest(name, rows[by.start if by else 0], value)
        return cls(name, label, rows, labels, start, play, by, hidden)


class Choice(Control):
    kind = "choice"

    @classmethod
    def among(
        cls, name: str, label: str, options: Iterable[Any] | Mapping[Any, Text], value: Any
    ) -> Self:
        values = texts = _listed(name, options)
        if isinstance(options, Mapping):
            texts = tuple(options.values())
            if not all(isinstance(text, str) or is_plain_text(text) for text in texts):
                message = f"choice '{name}' was given a dict that does not hold texts"
                raise FigureError(message, "map each value to its text, or pass list(options)")
        start = _nearest(name, values, value)
        return cls(name, label, (values,), (tuple(map(as_label, texts)),), start)

    @property
    def offered(self) -> bool:
        """A choice of one is left out of the page, so a figure needs no special case for it."""
        return self.size > 1


class Question(Choice):
    """A choice whose first value has no button: it stands for none having been pressed."""

    kind = "question"


@dataclass(frozen=True, eq=False)
class Range(Control):
    """Two thumbs on one track. A position is a pair of steps: (0, 0), (0, 1), (1, 1), (0, 2)…"""

    kind = "range"
    steps: tuple[str, ...] = ()

    @classmethod
    def along(
        cls, name: str, label: str, values: Sequence[str], texts: Sequence[str], start: int
    ) -> Self:
        pairs = [(low, high) for high in range(len(values)) for low in range(high + 1)]
        own = tuple(f"{values[low]},{values[high]}" for low, high in pairs)
        shown = tuple(f"{texts[low]} – {texts[high]}" for low, high in pairs)
        return cls(name, label, (own,), (shown,), start, steps=tuple(map(str, texts)))

    def view(self) -> ControlView:
        return replace(super().view(), steps=self.steps)


class Toggle(Control):
    kind = "toggle"
    inline = True

    @classmethod
    def at(cls, name: str, label: str, value: bool) -> Self:
        values = (False, True)
        return cls(name, label, (values,), (("", ""),), _nearest(name, values, value))


class Button(Control):
    kind = "button"
    inline = True

    @classmethod
    def through(cls, name: str, label: str, values: Iterable[Any], value: Any = None) -> Self:
        row = _listed(name, values)
        texts = tuple(f"{i} / {len(row)}" for i in range(1, len(row) + 1))
        return cls(name, label, (row,), (texts,), _nearest(name, row, value))


def too_many(cause: str) -> FigureError:
    return FigureError(
        f"{cause}; the limit is {MAX_STATES:,}",
        "use fewer positions, or split the data into sources that depend on fewer controls",
    )


def _rows(name: str, values: Values, by: Control | None) -> tuple[tuple[Any, ...], ...]:
    if by is not None and not isinstance(by, Control):
        raise FigureError(f"by= of slider '{name}' is not a control", "pass the control itself")
    if by and by.by:
        raise FigureError(f"slider '{name}' depends on '{by.name}', which itself depends")
    source = values if callable(values) else _listed(name, values)
    rows = []
    for parent in by.values[0] if by else [None]:
        rows.append(row := _listed(name, source(parent)) if callable(source) else source)
        if by and (count := by.size * len(row)) > MAX_STATES:
            raise too_many(f"{by.name} ({by.size:,}) × {name} ({len(row):,}) make {count:,} states")
    return tuple(rows)


def _listed(name: str, values: Iterable[Any]) -> tuple[Any, ...]:
    if not isinstance(values, Iterable):
        message = f"the values of '{name}' are {values!r:.40}, not a sequence"
        raise FigureError(message, "list them, as in range(1, 11) or np.linspace(0, 1, 21)")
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
        return int(np.nanargmin(np.abs(np.array(values, dtype=float) - float(wanted))))
    texts = [written(value) for value in values]
    if any(map(is_plain_text, (wanted, *values))) and written(wanted) in texts:
        return texts.index(written(wanted))
    raise FigureError(f"'{name}' has no value {wanted!r}", suggest(str(wanted), texts, "values"))


def _as_linked(value: Any) -> float | str:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if is_number(value):
        return as_float(value)
    # An object's own text may hold its address, which differs in every build.
    text = getattr(value, "__name__", None) or written(value)
    return "" if " at 0x" in text else str(text)[:_LONGEST_LINKED]
