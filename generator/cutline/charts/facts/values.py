"""An axis's facts, from the values along it."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from cutline.descriptions import Axis, PlotFacts, ends_of

DATE = re.compile(r"\d{4}-\d\d(?:-\d\d(?:[T ]\d\d:\d\d.*)?)?")
_MIDNIGHT = re.compile(r"[T ]00:00(?::00(?:\.0*)?)?$")


def with_range(axis: Axis, values: Iterable[Any]) -> Axis:
    """Of numbers, or of dates as ISO texts. Any other value leaves the range unknown."""
    known = [value for value in values if value is not None]
    if all(type(value) in (int, float) for value in known):
        drawn = [n for n in known if math.isfinite(n) and (n > 0 or not axis.is_log)]
        return axis._replace(ends=ends_of(min(drawn), max(drawn), axis.is_log)) if drawn else axis
    if all(isinstance(value, str) and DATE.fullmatch(value) for value in known):
        ends = (_MIDNIGHT.sub("", end).replace("T", " ")[:19] for end in (min(known), max(known)))
        return axis._replace(ends=tuple(ends))
    return axis


def names(values: Iterable[Any]) -> tuple[str, ...]:
    """The distinct ones, as JavaScript writes them."""

    def text(value: Any) -> str:
        if isinstance(value, list):
            return " ".join(map(text, value))
        if isinstance(value, bool):
            return str(value).lower()
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    return tuple(dict.fromkeys(text(value) for value in values if value is not None))


def titled(title: str, plots: Sequence[PlotFacts], series: tuple[str, ...] = ()) -> list[PlotFacts]:
    """The plots of one chart, with the title and the legend that they share."""
    if not any(p.title or p.series or any(any(axis[1:]) for axis in p.axes) for p in plots):
        plots = []  # a grid of images
    if len(plots) == 1 and not (title and plots[0].title):
        (only,) = plots
        return [PlotFacts(title or only.title, only.axes, only.series + series)]
    heading = PlotFacts(title, (), series, is_heading=bool(plots))
    return [heading] * bool(title or series) + [*plots]
