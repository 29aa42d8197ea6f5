"""What Bokeh's tick formatters write for numbers."""

import functools
import itertools
import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from cutline.figures.bokeh.poster.dates import date_labels
from cutline.figures.bokeh.poster.lettering import Words, words
from cutline.figures.bokeh.specs import Unsupported, is_a

_NUMERAL = re.compile(
    r"(?P<open>\(?)(?P<plus>\+?)(?P<money>\$ ?)?0?(?P<commas>,0+)?"
    r"(?:(?P<point>\.|\[\.\])(?P<digits>0*)(?:\[(?P<optional>0+)\])?)?(?P<gap> ?)(?P<unit>[%a]?)\)?"
)
_STOCK_POWERS = (-3, 5)
_PRINTF = re.compile(r"%(\+?)(0?)(-?)(\d*)(?:\.(\d+))?(.?)")


def labels(formatter: Any, ticks: Sequence[float]) -> list[Words]:
    if is_a(formatter, "LogTickFormatter"):
        base = formatter.ticker.base if formatter.ticker else 10
        return log_labels(ticks, base, formatter.min_exponent)
    if is_a(formatter, "BasicTickFormatter") and not is_a(formatter, "MercatorTickFormatter"):
        powers = formatter.power_limit_low, formatter.power_limit_high
        if formatter.precision == "auto" and formatter.use_scientific and powers == _STOCK_POWERS:
            texts = basic(ticks)
        else:
            limits = 10.0 ** powers[0], 10.0 ** powers[1]
            texts = _as_set(
                ticks, formatter.precision, limits if formatter.use_scientific else None
            )
    elif is_a(formatter, "NumeralTickFormatter") and formatter.language == "en":
        texts = [_numeral(tick, formatter.format, formatter.rounding) for tick in ticks]
    elif is_a(formatter, "PrintfTickFormatter"):
        texts = [_printf(tick, formatter.format) for tick in ticks]
    elif is_a(formatter, "DatetimeTickFormatter"):
        texts = date_labels(formatter, ticks)
    else:
        raise Unsupported(type(formatter).__name__)
    return [words(text, parse=False) for text in texts]


def basic(ticks: Sequence[float]) -> list[str]:
    """Labels for an axis with no format of its own. `bokeh-ticks.js` writes the same."""
    return list(_basic(tuple(ticks)))


@functools.lru_cache(maxsize=256)
def _basic(ticks: tuple[float, ...]) -> list[str]:
    largest = max(map(abs, ticks), default=0) or 1
    step = min((abs(b - a) for a, b in itertools.pairwise(ticks) if a != b), default=largest)
    decimals = 2 - math.floor(math.log10(step))
    if 1e-5 <= largest < 1e9:
        texts = [_trim(_fixed(tick, min(max(decimals, 3), 20))) for tick in ticks]
        if largest >= 1e4:  # Smaller numbers may be years.
            texts = [re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}", t, count=1) for t in texts]
    else:
        digits = min(decimals + math.floor(math.log10(largest)), 20)
        full = (_exponential(t, digits) if abs(t) > step / 1e4 else "0" for t in ticks)
        texts = [re.sub(r"\.?0*e\+?", "e", text) for text in full]
    return ["0" if text == "-0" else text.replace("-", "−") for text in texts]


def _as_set(
    ticks: Sequence[float], precision: Any, limits: tuple[float, float] | None
) -> list[str]:
    """What Bokeh writes: plain decimals, unless a tick lies outside `limits`."""
    noise = abs(ticks[1] - ticks[0]) / 1e4 if len(ticks) > 1 else 0
    sizes = [abs(tick) for tick in ticks if abs(tick) > noise]
    scientific = limits is not None and any(not limits[0] < size < limits[1] for size in sizes)
    texts: list[str] = []
    for digits in range(3, 16) if precision in ("auto", None) else [precision]:
        texts = [_exponential(t, digits) if scientific else _trim(_fixed(t, digits)) for t in ticks]
        if all(a != b for a, b in itertools.pairwise(texts)):
            break
    return [text.replace("-", "−") for text in texts]


def log_labels(ticks: Sequence[float], base: float = 10, least: int = 0) -> list[Words]:
    powers = [math.floor(math.log(tick, base) + 0.5) for tick in ticks if tick > 0]
    if len(powers) < len(ticks) or any(a == b for a, b in itertools.pairwise(powers)):
        return [words(text) for text in basic(ticks)]
    return [
        words(shortest(base**power))
        if abs(power) < least
        else Words(shortest(base), str(power).replace("-", "−"), numeric=True)
        for power in powers
    ]


def shortest(value: float) -> str:
    """A number as JavaScript writes it."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    exact = Decimal(repr(float(value) + 0.0)).normalize()
    return format(exact, "f" if not value or 1e-6 <= abs(value) < 1e21 else "e")


def _fixed(value: float, digits: int) -> str:
    # JavaScript rounds a tie away from zero, where Python rounds it to even.
    context = Context(prec=400, rounding=ROUND_HALF_UP)
    return format(context.quantize(Decimal(value + 0.0), Decimal(1).scaleb(-digits)), "f")


def _exponential(value: float, digits: int) -> str:
    if not value:
        return f"{0:.{digits}f}e+0"
    rounded = Context(prec=digits + 1, rounding=ROUND_HALF_UP).plus(Decimal(value))
    return format(rounded, f".{digits}e")


def _trim(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def _numeral(value: float, pattern: str, rounding: str) -> str:
    found = _NUMERAL.fullmatch(pattern)
    if found is None:
        raise Unsupported(f"the NumeralTickFormatter format {pattern!r}")
    unit = "%" if found["unit"] == "%" else ""
    if unit:
        value *= 100
    elif found["unit"] and abs(value) >= 1000:
        thousands = min(int(math.log10(abs(value)) // 3), 4)
        value, unit = value / 1000**thousands, " kmbt"[thousands]
    needed = len(found["digits"] or "")
    digits = needed + len(found["optional"] or "")
    scaled = value * 10**digits
    if rounding in ("ceil", "roundup"):
        count = math.ceil(scaled)
    else:
        count = math.floor(scaled)
        count += rounding not in ("floor", "rounddown") and scaled - count >= 0.5
    comma = "," if found["commas"] else ""
    whole, _, part = f"{abs(count) / 10**digits:{comma}.{digits}f}".partition(".")
    part = part.rstrip("0").ljust(needed, "0")
    if found["point"] == "[.]" and not part.strip("0"):
        part = ""
    if pattern.startswith(".") and whole == "0":
        whole = ""
    text = f"{found['money'] or ''}{whole}{'.' * bool(part)}{part}{found['gap']}{unit}"
    if count < 0:
        return f"({text})" if found["open"] else f"-{text}"
    return found["plus"] + text if value else text


def _printf(value: float, pattern: str) -> str:
    def fill_in(found: re.Match[str]) -> str:
        plus, zeros, left, width, digits, kind = found.groups()
        if kind == "%":
            return "%"
        if kind in ("d", "i"):
            text = "-" * (value < 0) + str(int(abs(value)))
        elif kind == "f" and digits:
            text = _fixed(value, int(digits))
        elif kind == "e":
            text = _exponential(value, int(digits)) if digits else _trimmed_exponential(value)
        elif kind == "g" and digits:
            text = shortest(float(_exponential(value, max(int(digits) - 1, 0))))
        elif kind in ("f", "g", "s"):
            text = shortest(value)
        else:
            raise Unsupported(f"the PrintfTickFormatter format {pattern!r}")
        text = plus + text if value >= 0 else text
        room = int(width or 0)
        return text.ljust(room) if left else text.zfill(room) if zeros else text.rjust(room)

    return _PRINTF.sub(fill_in, pattern)


def _trimmed_exponential(value: float) -> str:
    return format(Decimal(repr(value)).normalize(), "e")
