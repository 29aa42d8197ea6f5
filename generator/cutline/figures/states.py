"""The states that a group of controls can be in, and calling a function for each."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutline.figures.compiled import MAX_STATES, FigureError
from cutline.figures.controls import Argument, Control, Index, too_many
from cutline.figures.pace import paced


class StateError(Exception):
    """Carries the control values at which its cause was raised."""


class States:
    """Every combination of some controls, numbered as the runtime numbers them.

    The last control varies fastest. Where a slider has fewer positions than its most, the spare
    numbers repeat its last position, so a state's number is a plain mixed-radix one.
    """

    def __init__(self, arguments: Sequence[Argument]) -> None:
        controls = [each.control if isinstance(each, Index) else each for each in arguments]
        for control in controls:
            if not isinstance(control, Control):
                raise FigureError(
                    f"expected a control, not {type(control).__name__}",
                    "write @fig.source(rate), with the brackets, where rate = fig.slider(…)",
                )
        self.arguments = arguments
        self.axes = list(dict.fromkeys(a for c in controls for a in (c.by, c) if a))
        self.count = math.prod(axis.size for axis in self.axes)
        if self.count > MAX_STATES:
            raise too_many(f"{self} make {self.count:,} states")
        self.strides = [
            math.prod(axis.size for axis in self.axes[i + 1 :]) for i in range(len(self.axes))
        ]
        self.first = self.number({axis: axis.start for axis in self.axes})

    def __str__(self) -> str:
        return " × ".join(f"{a.name} ({a.size:,})" for a in self.axes) or "no controls"

    @property
    def names(self) -> list[str]:
        return [axis.name for axis in self.axes if axis.offered]

    def indices(self) -> Iterator[dict[Control, int]]:
        """The position of each control, state by state."""
        for indices in product(*(range(axis.size) for axis in self.axes)):
            yield dict(zip(self.axes, indices, strict=True))

    def number(self, indices: Mapping[Control, int]) -> int:
        """The state at these positions, which may include those of other controls."""
        return sum(indices[a] * stride for a, stride in zip(self.axes, self.strides, strict=True))

    def neighbours(self) -> NDArray[np.intp]:
        """Pairs of states that are one step of a slider apart."""
        pairs = [np.empty((0, 2), np.intp)]
        for axis, stride in zip(self.axes, self.strides, strict=True):
            if axis.ordered:
                after = np.flatnonzero(np.arange(self.count) // stride % axis.size)
                pairs.append(np.column_stack([after - stride, after]))
        return np.concatenate(pairs)

    def visit(self, function: Callable[..., Any], take: Callable[[int, Any], None]) -> None:
        """Hand `take` the number of each state and what `function` returns for it."""
        sizes = {axis.name: axis.size for axis in self.axes}
        for number, arguments in enumerate(paced(self._arguments(), self.count, sizes)):
            try:
                take(number, function(*arguments))
            except (Exception, SystemExit) as error:
                raise StateError(self.describe(number)) from error

    def describe(self, number: int) -> str:
        """The controls' values in a state, as a message names them."""
        at = {a: number // n % a.size for a, n in zip(self.axes, self.strides, strict=True)}
        return ", ".join(f"{axis.name}={_brief(_value(axis, at))}" for axis in self.axes)

    def _arguments(self) -> Iterator[tuple[Any, ...]]:
        if self.axes == list(self.arguments) and not any(axis.by for axis in self.axes):
            return product(*(axis.values[0] for axis in self.axes))
        return (tuple([_value(each, at) for each in self.arguments]) for at in self.indices())


def _value(argument: Argument, indices: Mapping[Control, int]) -> Any:
    control = argument.control if isinstance(argument, Index) else argument
    row = control.values[indices[control.by] if control.by else 0]
    index = min(indices[control], len(row) - 1)
    return row[index] if argument is control else index


def _brief(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else repr(value)[:60]
