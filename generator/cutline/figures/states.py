"""The states that a group of controls can be in, and calling a function for each."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from cutline.figures.compiled import FigureError
from cutline.figures.controls import MAX_STATES, Control, too_many


class StateError(Exception):
    """Carries the control values at which its cause was raised."""


class States:
    """Every combination of some controls, numbered as the runtime numbers them.

    The last control varies fastest. Where a slider has fewer positions than its most, the spare
    numbers repeat its last position, so a state's number is a plain mixed-radix one.
    """

    def __init__(self, controls: Sequence[Control]) -> None:
        for control in controls:
            if not isinstance(control, Control):
                raise FigureError(
                    f"expected a slider or a choice, not {type(control).__name__}",
                    "write @fig.source(rate), with the brackets, where rate = fig.slider(…)",
                )
        self.arguments = controls
        self.axes = list(dict.fromkeys(a for c in controls for a in (c.by, c) if a))
        self.count = math.prod(axis.size for axis in self.axes)
        if self.count > MAX_STATES:
            raise too_many(f"{self} make {self.count:,} states")
        self.strides = [
            math.prod(axis.size for axis in self.axes[i + 1 :]) for i in range(len(self.axes))
        ]
        self.first = sum(a.start * n for a, n in zip(self.axes, self.strides, strict=True))

    def __str__(self) -> str:
        return " × ".join(f"{a.name} ({a.size:,})" for a in self.axes) or "no controls"

    @property
    def names(self) -> list[str]:
        return [axis.name for axis in self.axes if axis.offered]

    def neighbours(self) -> Iterator[tuple[int, int]]:
        """Pairs of states that are one step of a slider apart."""
        for axis, stride in zip(self.axes, self.strides, strict=True):
            if axis.ordered:
                size = axis.size
                yield from ((i - stride, i) for i in range(self.count) if i // stride % size)

    def visit(self, function: Callable[..., Any], take: Callable[[int, Any], None]) -> None:
        """Hand `take` the number of each state and what `function` returns for it."""
        for number, indices in enumerate(product(*(range(axis.size) for axis in self.axes))):
            at = dict(zip(self.axes, indices, strict=True))
            values = {}
            for axis, index in at.items():
                row = axis.values[at[axis.by] if axis.by else 0]
                values[axis] = row[min(index, len(row) - 1)]
            try:
                take(number, function(*(values[control] for control in self.arguments)))
            except (Exception, SystemExit) as error:
                shown = ", ".join(f"{c.name}={_brief(value)}" for c, value in values.items())
                raise StateError(shown) from error


def _brief(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else repr(value)[:60]
