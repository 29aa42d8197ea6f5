"""The numbers and words of one `@fig.readouts`, gathered over all of its states."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from cutline.figures.compiled import FigureError
from cutline.figures.formatting import Format, distinguish, is_number, show
from cutline.figures.packing import Packer
from cutline.figures.pool import OverBudget, Pool
from cutline.figures.sources import named, require_same_names
from cutline.figures.states import States


class Readouts:
    def __init__(
        self,
        function: Callable[..., Any],
        states: States,
        pool: Pool,
        formats: Mapping[str, Format],
        undefined: str,
    ) -> None:
        self.states = states
        self.values: dict[str, list[Any]] = {}

        def take(number: int, returned: Any) -> None:
            row = named(returned)
            if number == 0:
                self.values = {name: [] for name in row}
            require_same_names(row, self.values)
            for name, value in row.items():
                self.values[name].append(_scalar(name, value))

        states.visit(function, take)
        try:
            pool.spend(8 * states.count * len(self.values))
        except OverBudget:
            raise OverBudget(str(states)) from None
        self.texts = {
            name: [show(value, formats[name], undefined) for value in values]
            if name in formats
            else distinguish(values, states.neighbours(), undefined)
            for name, values in self.values.items()
        }

    def pack(self, packer: Packer) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "controls": self.states.names,
                "texts": self.texts[name],
                "values": packer.add(values) if all(map(is_number, values)) else None,
            }
            for name, values in self.values.items()
        ]


def _scalar(name: str, value: Any) -> float | str:
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        value = value.item()
    if value is None:
        return math.nan
    if isinstance(value, int):
        return int(value)
    if isinstance(value, str):
        return value
    if is_number(value):
        return float(value)
    raise FigureError(
        f"readout '{name}' is of type {type(value).__name__}, not one number or a text",
        "return arrays from a @fig.source instead",
    )
