"""Where Bokeh's tickers put their ticks."""

import bisect
import datetime as dt
import math
from typing import Any

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.specs import Unsupported, is_a

#: Major and minor ticks.
Ticks = tuple[list[float], list[float]]

_DAY = 86_400_000
_MOST = 2000
_EPOCH = dt.datetime(1970, 1, 1)


def ticks(ticker: Any, low: float, high: float, wanted: int | None = None) -> Ticks:
    if not is_a(ticker, "ContinuousTicker") or is_a(ticker, "MercatorTicker"):
        raise Unsupported(type(ticker).__name__)
    wanted = ticker.desired_num_ticks if wanted is None else wanted
    if is_a(ticker, "FixedTicker"):
        found = specs.numbers(ticker.ticks).tolist(), specs.numbers(ticker.minor_ticks).tolist()
    elif not (wanted and low < high):
        return [], []
    elif is_a(ticker, "CompositeTicker"):
        return ticks(_best_of(ticker.tickers, high - low, wanted), low, high, wanted)
    elif is_a(ticker, "DaysTicker", "MonthsTicker", "YearsTicker"):
        found = _calendar(ticker, low, high, wanted), []
    elif (
        is_a(ticker, "LogTicker")
        and low > 0
        and _decades(ticker, high) - _decades(ticker, low) >= 2
    ):
        found = _powers(ticker, low, high)
    elif is_a(ticker, "AdaptiveTicker"):
        found = _evenly(_adaptive(ticker, high - low, wanted), low, high, ticker.num_minor_ticks)
    else:
        found = _evenly(ticker.interval, low, high, ticker.num_minor_ticks)
    major, minor = ([tick for tick in kind if low <= tick <= high] for kind in found)
    return major, minor


def plain_ticks(low: float, high: float, wanted: int = 6) -> list[float]:
    """What a `BasicTicker` gives."""
    if low == high:
        return []
    major, _ = _evenly(_round_step(high - low, wanted, [1, 2, 5], 10, 1), low, high, 0)
    return [tick for tick in major if low <= tick <= high]


def _round_step(
    span: float, wanted: int, mantissas: list[float], base: float, unit: float
) -> float:
    magnitude = float(base) ** math.floor(math.log(span / wanted / unit) / math.log(base)) * unit
    candidates = [mantissas[-1] / base, *mantissas, mantissas[0] * base]
    return float(min(candidates, key=lambda m: abs(wanted - span / (m * magnitude))) * magnitude)


def _adaptive(ticker: Any, span: float, wanted: int) -> float:
    least, most = _interval_limits(ticker)
    step = _round_step(span, wanted, list(ticker.mantissas), ticker.base, least or 1)
    return min(max(step, least), most)


def _evenly(step: float, low: float, high: float, parts: int) -> Ticks:
    if not step > 0 or (high - low) / step > _MOST:
        raise Unsupported(f"a ticker with over {_MOST} ticks")
    major = [k * step for k in range(math.floor(low / step), math.ceil(high / step) + 1)]
    return major, [tick + i * step / parts for tick in major for i in range(parts)]


def _decades(ticker: Any, value: float) -> float:
    return math.log(value) / math.log(ticker.base)


def _powers(ticker: Any, low: float, high: float) -> Ticks:
    base, parts = float(ticker.base), ticker.num_minor_ticks
    lowest, highest = _decades(ticker, low), _decades(ticker, high)
    first, last = math.ceil(lowest - abs(lowest) * 1e-6), math.floor(highest + abs(highest) * 1e-6)
    stride = max(math.ceil((last - first) / 9), 1)
    major = [base**k for k in range(first - 1, last + 1) if low <= base**k <= high][::stride]
    starts = [tick / base**stride for tick in major[:1]] + major
    return major, [t * base**stride * (i + 1) / parts for t in starts for i in range(parts)]


def _interval_limits(ticker: Any) -> tuple[float, float]:
    if is_a(ticker, "AdaptiveTicker"):
        return ticker.min_interval, ticker.max_interval or math.inf
    if is_a(ticker, "DaysTicker"):
        step = (ticker.days[1] - ticker.days[0] if len(ticker.days) > 1 else 31) * _DAY
    elif is_a(ticker, "MonthsTicker"):
        step = (ticker.months[1] - ticker.months[0] if len(ticker.months) > 1 else 12) * 30 * _DAY
    elif is_a(ticker, "YearsTicker"):
        step = 365 * _DAY
    else:
        step = getattr(ticker, "interval", 0)
    return step, step


def _best_of(tickers: list[Any], span: float, wanted: int) -> Any:
    least, most = zip(*map(_interval_limits, tickers), strict=True)
    finer, coarser = (bisect.bisect_left(steps, span / wanted) for steps in (least, most))
    options = [
        (abs(wanted - span / steps[index]) if steps[index] else math.inf, index)
        for steps, index in ((least, finer - 1), (most, coarser))
        if 0 <= index < len(tickers)
    ]
    return tickers[min(options, key=lambda option: option[0])[1] if options else 0]


def moment(milliseconds: float) -> dt.datetime:
    try:
        return _EPOCH + dt.timedelta(milliseconds=milliseconds)
    except OverflowError:
        raise Unsupported("a date outside the years 1 to 9999") from None


def _calendar(ticker: Any, low: float, high: float, wanted: int) -> list[float]:
    first, last = moment(low).year, moment(high).year
    years = range(first, last + 1)
    if is_a(ticker, "YearsTicker"):
        dates = [dt.datetime(int(year), 1, 1) for year in plain_ticks(first, last, wanted)]
    elif is_a(ticker, "MonthsTicker"):
        dates = [dt.datetime(year, month + 1, 1) for year in years for month in ticker.months]
    else:
        # A day too near the next month's first tick is left out.
        margin = dt.timedelta(milliseconds=_interval_limits(ticker)[0] / 2)
        months = [dt.datetime(year, month, 1) for year in years for month in range(1, 13)]
        days = [(month, month + dt.timedelta(day - 1)) for month in months for day in ticker.days]
        dates = [day for month, day in days if (day + margin).month == month.month]
    return [(date - _EPOCH) / dt.timedelta(milliseconds=1) for date in dates]
