"""The values at which a slider's thumb can stand, and how each is written."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from cutline.cells.widgets.front_end import Widget

_STEPS_IF_UNSTATED = 100
_FORMAT = re.compile(r"\+?,?(?:\.\d{1,2})?[fe%]|\+?,?\.\d{1,2}g|\+?,d")
_DEFAULT_FORMATS = (".2f", ".3g")


class Steps:
    """From the least value to the greatest. A starting value between two steps is one more."""

    def __init__(self, widget: Widget, others: Sequence[Widget]) -> None:
        """`others` are the same widget in other states, where its range may be wider."""
        self._state = state = widget.state
        self._is_log, self._is_whole = "Log" in widget.kind, "Float" not in widget.kind
        self._options: Sequence[str] = state.get("_options_labels", ())
        ranges = [_range(each) for each in (widget, *others)]
        self._low, self._high = min(low for low, _ in ranges), max(high for _, high in ranges)
        step = abs(Decimal(str(state.get("step") or (1 if self._is_whole else 0))))
        self._step = step or (self._high - self._low) / _STEPS_IF_UNSTATED or Decimal(1)
        self._count = math.ceil(round((self._high - self._low) / self._step, 6)) + 1
        self._exact: dict[int, float] = {}  # the starting values, by step
        self._between: list[int] = []  # the steps of those that add one
        firsts = state.get("index", state.get("value"))
        for first in sorted(set(firsts)) if isinstance(firsts, list | tuple) else [firsts]:
            slack = 1e-9 * (abs(first) if self._is_log else float(self._step))
            at = min(bisect_left(range(self._count), first - slack, key=self._at), self._count - 1)
            self._exact[at + len(self._between)] = first
            if abs(self._at(at) - first) > slack:
                self._between.append(at + len(self._between))
        self.size = self._count + len(self._between)

    def value(self, step: int) -> float:
        if step in self._exact:
            return self._exact[step]
        return self._at(step - sum(other < step for other in self._between))

    def nearest(self, value: float) -> int:
        above = min(bisect_left(range(self.size), value, key=self.value), self.size - 1)
        return min(max(above - 1, 0), above, key=lambda step: abs(self.value(step) - value))

    def named(self, text: str) -> list[int]:
        """By a link in the prose."""
        if self._options:
            return [n for n, option in enumerate(self._options) if option == text][:1]
        with suppress(ValueError):
            number = float(text.replace("−", "-").replace(",", "").removesuffix("%"))
            return [self.nearest(number / 100 if text.endswith("%") else number)]
        return []

    def is_within(self, step: int, widget: Widget) -> bool:
        low, high = sorted(map(self._scaled, _range(widget)))
        value = self.value(step)
        return low <= value <= high or any(math.isclose(value, end) for end in (low, high))

    def texts(self, steps: Sequence[int]) -> list[str]:
        """In the author's format, or else as briefly as tells them apart."""
        if self._options:
            return [self._options[step] for step in steps]
        values, spec = list(map(self.value, steps)), str(self._state.get("readout_format"))
        if _FORMAT.fullmatch(spec) and spec not in _DEFAULT_FORMATS:
            texts = [format(value, spec) for value in values]
        else:
            texts = _in_one_style(values) if self._is_log else _briefly(values)
        return [re.sub("^-", "−", text) for text in texts]

    def _at(self, step: int) -> float:
        return self._scaled(min(self._low + step * self._step, self._high))

    def _scaled(self, place: Decimal) -> float:
        if self._is_log:
            return float(self._state["base"] ** float(place))
        return int(place) if self._is_whole else float(place)


def _range(widget: Widget) -> tuple[Decimal, Decimal]:
    if "_options_labels" in widget.state:
        return Decimal(0), Decimal(len(widget.state["_options_labels"]) - 1)
    return Decimal(str(widget.state["min"])), Decimal(str(widget.state["max"]))


def _briefly(values: Sequence[float]) -> list[str]:
    """With no separator of thousands, as in Jupyter: the number may be a year."""
    from cutline.figures.formatting import positions

    return [str(text).replace(",", "") for text in positions(values, "")]


def _in_one_style(values: Sequence[float]) -> list[str]:
    is_plain = all(1e-4 <= value <= 1e6 for value in values)
    for digits in range(3, 17):
        rounded = [Decimal(f"{value:.{digits}g}").normalize() for value in values]
        if len(set(rounded)) == len(set(values)):
            break
    return [format(value, "f" if is_plain else "e").replace("+", "") for value in rounded]
