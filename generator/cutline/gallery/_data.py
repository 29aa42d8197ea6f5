"""What the figures that take a table have in common."""

import math
from collections.abc import Callable, Iterable
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from pathlib import Path
from typing import Any

import numpy as np

from cutline import Figure, FigureError, tables
from cutline.problems import Problem


def as_table(data: tables.Table | Path) -> tables.Table:
    """A figure that calls another's `draw` may pass a path."""
    return tables.read_table(data) if isinstance(data, Path) else data


def pass_on(fig: Figure, notices: Iterable[Problem], dropped: int) -> None:
    """Tell the author what the reader of the table noticed, and everyone of dropped rows."""
    if dropped:
        fig.readouts(labels={"dropped": fig.text("Rows dropped")})(lambda: {"dropped": dropped})
    fig.notice(*notices)


def need_data(**options: object) -> None:
    """An option about a table, with no table, would be ignored in silence."""
    for name in (name for name, value in options.items() if value is not None):
        raise FigureError(f"option '{name}' describes a table", "name the file with `data`", name)


def threshold_texts(thresholds: Any, lows: Any, highs: Any) -> list[str]:
    """Each threshold in few digits, yet above its low and at most its high.

    A reader who applies the printed number to the table then gets the counts printed beside it.
    """
    typical = np.median(np.abs(thresholds[np.isfinite(thresholds)])) or 1
    decimals = max(2 - math.floor(math.log10(typical)), 0)
    rows = zip(thresholds.tolist(), lows.tolist(), highs.tolist(), strict=True)
    return [_within(*row, decimals).replace("-", "−") for row in rows]


def texts_by_value(columns: Iterable[tuple[Any, list[str]]]) -> Callable[[float], str]:
    """A format from each column's thresholds and texts. If two share one, the closer text wins."""
    pairs = [pair for values, texts in columns for pair in zip(values, texts, strict=True)]

    def error(pair: tuple[float, str]) -> float:
        number = pair[1].replace(",", "").replace("−", "-")
        return abs(float(number) - pair[0]) if math.isfinite(pair[0]) else 0

    return dict(sorted(pairs, key=error, reverse=True)).__getitem__


def _within(value: float, low: float, high: float, decimals: int) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    exact = Decimal(repr(value))
    plain = not value or (1e-5 <= abs(value) < 1e15 and decimals < 9)
    first = decimals if plain else 2 - exact.adjusted()
    for places in range(first, first + 25):
        for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR):
            rounded = exact.quantize(Decimal(1).scaleb(-places), rounding, Context(prec=400))
            if low < float(rounded) <= high:
                return format(rounded, "z,f" if plain else "e")
    return repr(value)
