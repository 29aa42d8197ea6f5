"""The numbers and words of one `@fig.readouts`, gathered over all of its states."""

import math
from collections.abc import Callable, Mapping
from datetime import date, time, timedelta
from typing import Any

import numpy as np

from cutline.figures.compiled import FigureError
from cutline.figures.formatting import Format, as_float, distinguish, is_number, show
from cutline.figures.labels import Text, as_label, for_runtime, is_plain_text, written
from cutline.figures.packing import Packer
from cutline.figures.pool import OverBudget, Pool
from cutline.figures.states import States
from cutline.figures.values import is_missing, named, require_same_names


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
        states.visit(function, self._take)
        try:
            pool.spend(8 * states.count * len(self.values))
        except OverBudget:
            raise OverBudget(str(states)) from None
        self.texts = {
            name: list(map(as_label, self._shown(name, formats.get(name), undefined)))
            for name in self.values
        }

    def first_value(self, name: str) -> float | str:
        value = self.values[name][self.states.first]
        if _is_huge(value):
            return written(show(value, ".16e", "")).replace("−", "-")
        return value if is_number(value) else written(value)

    def pack(self, packer: Packer) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "controls": self.states.names,
                "texts": for_runtime(self.texts[name]),
                "values": packer.add(list(map(as_float, values)))
                if all(map(is_number, values))
                else None,
            }
            for name, values in self.values.items()
        ]

    def _take(self, number: int, returned: Any) -> None:
        row = named(returned)
        if number == 0:
            self.values = {name: [] for name in row}
        require_same_names(row, self.values)
        for name, value in row.items():
            self.values[name].append(
                float(value) if isinstance(value, float) else _one(name, value)
            )

    def _shown(self, name: str, format: Format | None, undefined: str) -> list[Text]:
        values = self.values[name]
        if format is None:
            return distinguish(values, self.states.neighbours(), undefined)
        try:
            return [show(value, format, undefined) for value in values]
        except (ValueError, LookupError) as error:
            if callable(format):
                raise
            raise FigureError(
                f"the format {format!r} does not suit readout '{name}': {error}",
                'write a spec such as ".2f" or a template such as "{:.2f} bits"; '
                "in a template, TeX's braces are doubled",
            ) from None


def _is_huge(value: Any) -> bool:
    return is_number(value) and math.isinf(as_float(value)) and abs(value) != math.inf


def _one(name: str, value: Any) -> Any:
    """A float, an int, a text, a time, or a number too large for a float."""
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        if value.dtype.kind in "Mm":  # finer ones would come out as integers
            value = value.astype(f"{value.dtype.kind}8[us]") if "ns" in str(value.dtype) else value
        value = None if np.ma.is_masked(value) else value.item()
    if isinstance(value, int):
        return int(value)
    if is_missing(value):
        return math.nan
    if isinstance(value, str | date | time | timedelta) or is_plain_text(value) or _is_huge(value):
        return value
    if is_number(value):
        return float(value)
    raise FigureError(
        f"readout '{name}' is of type {type(value).__name__}, not one number or a text",
        "return arrays from a @fig.source instead",
    )
