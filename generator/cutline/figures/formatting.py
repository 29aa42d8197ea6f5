"""Numbers as the reader sees them."""

import math
from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from typing import Any

from cutline.text import display_width

Format = str | Callable[[Any], str]

_FLOAT_NOISE = 1e-15


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def show(value: Any, format: Format, undefined: str) -> str:
    """`format` is a spec such as `.1%`, a template such as `{:.2f} bits`, or a function."""
    if is_number(value) and math.isnan(value):
        return undefined
    if callable(format):
        return str(format(value))
    if not is_number(value):
        return format.format(value) if "{" in format else str(value)
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    template = format if "{" in format else f"{{:{format}}}"
    if "d}" in template and value == int(value):
        value = int(value)
    text = template.format(value)
    if text == template.format(-0.0 if isinstance(value, float) else 0):  # no minus zero
        text = template.format(abs(value * 0))
    return f"−{text[1:]}" if text.startswith("-") else text


def distinguish(
    values: Sequence[Any], neighbours: Iterable[tuple[int, int]], undefined: str
) -> list[str]:
    """Three significant digits, or as many more as tell each value from its `neighbours`."""
    finite = {i for i, value in enumerate(values) if is_number(value) and math.isfinite(value)}
    if all(values[i] == int(values[i]) and abs(values[i]) < 1e15 for i in finite):
        return [show(value, ",d", undefined) for value in values]

    digits = [3] * len(values)

    def rounded(i: int) -> float:
        return float(format(values[i], _significant(values[i], digits[i])).replace(",", ""))

    pairs = [
        (a, b)
        for a, b in neighbours
        if a in finite and b in finite
        if not math.isclose(values[a], values[b], rel_tol=_FLOAT_NOISE)
    ]
    while alike := {i for a, b in pairs if rounded(a) == rounded(b) for i in (a, b)}:
        for i in alike:
            digits[i] += 1
    return [
        show(value, _significant(value, digits[i]) if i in finite else "", undefined)
        for i, value in enumerate(values)
    ]


def positions(values: Sequence[Any], undefined: str) -> list[str]:
    """A control's values: with equal decimals if a few are exact, as on an even grid."""
    if all(is_number(value) and abs(value) < 1e15 for value in values):
        for decimals in range(4):
            if all(math.isclose(v, round(v, decimals), abs_tol=1e-15) for v in values):
                texts = [show(value, f",.{decimals}f", undefined) for value in values]
                if len(set(texts)) == len(set(values)):
                    return texts
    return distinguish(values, ((i - 1, i) for i in range(1, len(values))), undefined)


def widest(texts: Iterable[str]) -> int:
    return max(map(display_width, set(texts)))


def _significant(value: float, digits: int) -> str:
    exponent = int(f"{value:.{digits - 1}e}".partition("e")[2])
    return f",.{max(digits - 1 - exponent, 0)}f" if -5 < exponent < 15 else f".{digits - 1}e"
