"""What Bokeh's `DatetimeTickFormatter` writes."""

import re
from collections.abc import Sequence
from typing import Any

from cutline.figures.bokeh.poster.ticks import moment
from cutline.figures.bokeh.specs import Unsupported

# Each resolution, finest first, with the field that is zero when a tick falls on a coarser unit.
_RESOLUTIONS = {
    "microseconds": "year",
    "milliseconds": "year",
    "seconds": "second",
    "minsec": "minute",
    "minutes": "minute",
    "hourmin": "hour",
    "hours": "hour",
    "days": "year",
    "months": "year",
    "years": "year",
}
_SHORTHAND = {"%T": "%H:%M:%S", "%F": "%Y-%m-%d", "%R": "%H:%M", "%D": "%m/%d/%y"}


def date_labels(formatter: Any, ticks: Sequence[float], resolution: str = "") -> list[str]:
    if not ticks:
        return []
    resolution = resolution or _resolution(ticks)
    texts = [_label(formatter, tick, resolution) for tick in ticks]
    if formatter.hide_repeats:
        texts = ["" if i and text == texts[i - 1] else text for i, text in enumerate(texts)]
    if formatter.context is None:
        return texts
    if isinstance(formatter.context, str):
        contexts = [_strftime(tick, formatter.context) for tick in ticks]
    else:
        contexts = date_labels(formatter.context, ticks, resolution)
    only = {"start": 0, "center": len(ticks) // 2, "end": len(ticks) - 1}
    contexts = [
        c if only.get(formatter.context_which, i) == i else "" for i, c in enumerate(contexts)
    ]
    if not any(contexts):
        return texts
    side = formatter.context_location
    pairs = zip(
        *((contexts, texts) if side in ("above", "left") else (texts, contexts)), strict=True
    )
    return ["\n".join(p) if side in ("above", "below") else " ".join(p).strip() for p in pairs]


def _resolution(ticks: Sequence[float]) -> str:
    if len(ticks) == 1:
        return "years"
    span = abs(ticks[-1] - ticks[0])
    step = 1.1 * span / (len(ticks) - 1)
    minute, hour, day = 60_000, 3_600_000, 86_400_000
    limits = (
        (1, "microseconds"),
        (1000, "milliseconds"),
        (minute, "minsec" if span >= minute else "seconds"),
        (hour, "hourmin" if span >= hour else "minutes"),
        (day, "hours"),
        (30 * day, "days"),
        (365 * day, "months"),
    )
    return next((name for limit, name in limits if step < limit), "years")


def _label(formatter: Any, tick: float, resolution: str) -> str:
    when, names = moment(tick), list(_RESOLUTIONS)
    index = names.index(resolution)
    if formatter.boundary_scaling:
        pairs = {"minsec": (when.minute, when.second), "hourmin": (when.hour, when.minute)}
        coarse, fine = pairs.get(resolution, (0, 0))
        if fine and not coarse:
            index -= 1
        else:
            while getattr(when, _RESOLUTIONS[names[index]]) == 0:
                index += 1
    text, strip = _strftime(tick, getattr(formatter, names[index])), formatter.strip_leading_zeros
    if strip is True or (strip and names[index] in strip):
        return re.sub(r"^0+(?=\d)", "", text)
    return text


def _strftime(tick: float, pattern: str) -> str:
    when = moment(tick)

    def fill_in(found: re.Match[str]) -> str:
        code = found[0]
        if code.endswith("N"):
            return f"{when.microsecond:06}000"[: int(code[1:-1] or 9)]
        if code in ("%e", "%k"):
            return f"{when.day if code == '%e' else when.hour:2}"
        if code not in _SHORTHAND and code[-1] not in "aAbBdfHIjmMpSyY%":
            raise Unsupported(f"the DatetimeTickFormatter format {pattern!r}")
        text = when.strftime(_SHORTHAND.get(code, f"%{code[-1]}"))
        return text.lstrip("0") or "0" if "-" in code else text

    return re.sub(r"%[-\d]?.", fill_in, pattern)
