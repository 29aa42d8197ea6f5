"""The kinds of control. Each also has a macro in `controls.html` and an adapter in the runtime."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np

from cutline.figures.compiled import ControlView, FigureError
from cutline.figures.formatting import Format, is_number, positions, show, widest
from cutline.problems import suggest

MAX_STATES = 200_000

#: A slider's values or texts, or a function from the value of its `by` to them.
Values = Iterable[Any] | Callable[[Any], Iterable[Any]]


@dataclass(frozen=True, eq=False)
class Control:
    """`values` and `texts` have a row for each position of `by`, or one row without it."""

    #: The name of its macro and of its adapter.
    kind: ClassVar[str]
    #: Whether its positions are steps along a scale, which readouts must then tell apart.
    ordered: ClassVar[bool] = False

    name: str
    label: str
    values: tuple[tuple[Any, ...], ...]
    texts: tuple[tuple[str, ...], ...]
    start: int
    play: bool = False
    by: "Control | None" = None

    @property
    def size(self) -> int:
        return max(map(len, self.values))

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
            texts=self.texts[self.by.start if self.by else 0],
            width=max(map(widest, self.texts)),
            play=self.play,
            by=self.by.name if self.by and self.by.offered else "",
            counts=tuple(map(len, self.values)),
        )


class Slider(Control):
    kind = "slider"
    ordered = True

    @classmethod
    def over(
        cls,
        name: str,
        label: str,
        values: Values,
        value: Any,
        format: Format | None,
        texts: Values | None,
        play: bool,
        by: Control | None,
        undefined: str,
    ) -> Self:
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
                shown.append(tuple(show(v, format, undefined) for v in row))
            else:
                shown.append(tuple(positions(row, undefined)))
            rows.append(row)
        start = _nearest(name, rows[by.start if by else 0], value)
        return cls(name, label, tuple(rows), tuple(shown), start, play, by)


class Choice(Control):
    kind = "choice"

    @classmethod
    def among(
        cls, name: str, label: str, options: Iterable[Any] | Mapping[Any, str], value: Any
    ) -> Self:
        values = _listed(name, options)
        texts = tuple(options.values() if isinstance(options, Mapping) else map(str, values))
        if not all(isinstance(text, str) for text in texts):
            hint = "map each value to its text, or pass list(options)"
            raise FigureError(f"choice '{name}' was given a dict that does not hold texts", hint)
        return cls(name, label, (values,), (texts,), _nearest(name, values, value))

    @property
    def offered(self) -> bool:
        """A choice of one is left out of the page, so a figure needs no special case for it."""
        return self.size > 1


def too_many(cause: str) -> FigureError:
    return FigureError(
        f"{cause}; the limit is {MAX_STATES:,}",
        "use fewer positions, or split the data into sources that depend on fewer controls",
    )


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
