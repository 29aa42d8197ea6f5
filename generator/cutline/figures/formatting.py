"""Numbers as the reader sees them."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutline.figures.labels import PlainText, Text, is_plain_text, written
from cutline.text import display_width

Format = str | Callable[[Any], Text]

_FLOAT_NOISE = 1e-15
_DIGITS = 3
#: Values that differ by more than this factor keep their digits, not their decimals.
_WIDEST_SPAN = 1000
#: Decimals that may be added for the sake of a few close neighbours, as at a curve's flat top.
_SPARE_DECIMALS = 1
_A_FEW = 0.1


def is_number(value: object) -> bool:
    if type(value) in (float, int):
        return True
    return isinstance(value, Real | Decimal) and not isinstance(value, bool | np.timedelta64)


def as_float(number: Any) -> float:
    """Infinite if it is too large for a float."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def show(value: Any, format: Format, undefined: str) -> Text:
    """`format` is a spec such as `.1%`, a template such as `{:.2f} bits`, or a function."""
    numeric = is_number(value)
    if numeric and value != value:
        return undefined
    if callable(format):
        return text if is_plain_text(text := format(value)) else str(text)
    if not numeric:
        if "{" not in format:
            return value if is_plain_text(value) else str(value)
        text = format.format(written(value) if is_plain_text(value) else value)
        return PlainText(text) if is_plain_text(value) else text
    if value in (math.inf, -math.inf):
        return "∞" if value > 0 else "−∞"
    template = format if "{" in format else f"{{:{format}}}"
    if math.isinf(as_float(value)):  # only a Decimal can hold it, and that has no format `d`
        value, template = _as_decimal(value), template.replace("d}", ".0f}")
    elif "d}" in template and value == int(value):
        value = int(value)
    elif isinstance(value, Fraction) and "{}" not in template and "{:}" not in template:
        value = float(value)
    text = template.format(value)
    if value <= 0 and text == template.format(-0.0 if isinstance(value, float) else 0):
        text = template.format(abs(value * 0))  # no minus zero
    return f"−{text[1:]}" if text.startswith("-") else text


def distinguish(
    values: Sequence[Any], neighbours: ArrayLike, undefined: str, alike: float = _A_FEW
) -> list[Text]:
    """Three digits for a typical value, or more to tell apart `neighbours`, pairs of indices.

    A share of the pairs, `alike`, may read the same where all values would else grow long.
    """
    numbers = np.array([as_float(value) if is_number(value) else np.nan for value in values])
    finite = numbers[np.isfinite(numbers)]
    pairs = np.asarray(neighbours, dtype=np.intp).reshape(-1, 2)
    pairs = pairs[np.isfinite(numbers[pairs]).all(axis=1)]
    if np.all(finite == np.rint(finite)) and np.all(np.abs(finite) < 1e15):
        specs = [",d"] * len(values)
    elif (decimals := _common_decimals(finite)) is not None:
        specs = [f",.{_telling_decimals(numbers, pairs, decimals, alike)}f"] * len(values)
    else:
        specs = _significant_specs(numbers, pairs)
    for huge in np.flatnonzero(np.isinf(numbers)):
        specs[huge] = f".{_DIGITS - 1}e"
    return [show(value, spec, undefined) for value, spec in zip(values, specs, strict=True)]


def positions(values: Sequence[Any], undefined: str) -> list[Text]:
    """A control's values: with as few decimals as are exact, as on an even grid."""
    if all(is_number(value) and abs(value) < 1e15 for value in values):
        for decimals in range(4):
            if all(math.isclose(v, round(v, decimals), abs_tol=1e-15) for v in values):
                texts = [show(value, f",.{decimals}f", undefined) for value in values]
                if len(set(texts)) == len(set(values)):
                    return texts
    steps = np.arange(1, len(values))
    return distinguish(values, np.column_stack([steps - 1, steps]), undefined, alike=0)


def widest(texts: Iterable[str]) -> int:
    return max(len(text) if text.isascii() else display_width(text) for text in set(texts))


def _as_decimal(number: Any) -> Decimal:
    if isinstance(number, Fraction):
        return Decimal(number.numerator) / number.denominator
    return Decimal(number)


def _common_decimals(finite: NDArray[np.float64]) -> int | None:
    """None if the values span too many powers of ten. A few may be small, on their way to zero."""
    sizes = np.unique(np.abs(finite))
    sizes = sizes[sizes > 1000 * _FLOAT_NOISE * sizes[-1]]
    small, typical = sizes[int(_A_FEW * len(sizes))], sizes[(len(sizes) - 1) // 2]
    if sizes[-1] >= min(_WIDEST_SPAN * small, 1e15) or typical < 1e-4:
        return None
    return max(_DIGITS - 1 - _exponent(typical, _DIGITS), 1 - _exponent(small, 2), 0)


def _telling_decimals(
    numbers: NDArray[np.float64], pairs: NDArray[np.intp], least: int, alike: float
) -> int:
    ends = numbers[pairs]
    gaps = np.abs(ends[:, 0] - ends[:, 1])
    differ = gaps > _FLOAT_NOISE * np.abs(ends).max(initial=0)
    ends, gaps = ends[differ], gaps[differ]

    def reading_alike(decimals: int) -> int:
        close = ends[gaps <= 1.001 * 10.0**-decimals].tolist()
        return sum(round(a, decimals) == round(b, decimals) for a, b in close)

    decimals = least
    while reading_alike(decimals) > alike * len(gaps):
        decimals += 1
    spare = range(decimals, decimals + _SPARE_DECIMALS + 1)
    return next((each for each in spare if not reading_alike(each)), decimals)


def _significant_specs(numbers: NDArray[np.float64], pairs: NDArray[np.intp]) -> list[str]:
    values: list[float] = numbers.tolist()
    digits = [_DIGITS] * len(values)

    def spec(i: int) -> str:
        exponent = _exponent(values[i], digits[i]) if math.isfinite(values[i]) else 0
        if -5 < exponent < 15:
            return f",.{max(digits[i] - 1 - exponent, 0)}f"
        return f".{digits[i] - 1}e"

    specs = [spec(i) for i in range(len(values))]
    texts = list(map(format, values, specs))
    differing = [
        (a, b)
        for a, b in pairs.tolist()
        if not math.isclose(values[a], values[b], rel_tol=_FLOAT_NOISE)
    ]
    read = [float(text.replace(",", "")) for text in texts]
    while alike := {i for a, b in differing if read[a] == read[b] for i in (a, b)}:
        for i in alike:
            digits[i] += 1
            specs[i] = spec(i)
            read[i] = float(format(values[i], specs[i].replace(",", "")))
    return specs


def _exponent(value: float, digits: int) -> int:
    return int(f"{value:.{digits - 1}e}".partition("e")[2])
