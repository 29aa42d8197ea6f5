"""What is in a matplotlib figure that has been drawn. matplotlib is not imported here."""

import math
import sys
from functools import lru_cache
from typing import Any

from cutline.descriptions import Axis, Direction, PlotFacts, ends_of
from cutline.figures.labels import as_label

_DIRECTIONS: dict[str, tuple[Direction, ...]] = {
    "3d": ("horizontal", "depth", "vertical"),
    "polar": ("angle", "radius"),
}


def facts_of(figure: Any) -> tuple[PlotFacts, ...]:
    """None, rather than an error, if an author's formatter or a library's axes cannot be read."""
    try:
        return _facts_of(figure)
    except Exception:
        return ()


def _facts_of(figure: Any) -> tuple[PlotFacts, ...]:
    """Twin axes are one plot, and a colour bar is an axis of the plot that it stands for."""
    shown = [axes for axes in figure.axes if axes.get_visible()]
    bars = {axes: bar for axes in shown if (bar := getattr(axes, "_colorbar", None))}
    places: dict[object, list[Any]] = {}
    for axes in shown:
        if axes not in bars and (axes.has_data() or _titles(axes)):
            places.setdefault(axes.get_position(original=True).bounds, []).append(axes)
    plots = []
    for twins in places.values():
        own = [bar for bar in bars.values() if getattr(bar.mappable, "axes", None) in twins]
        plots.append(_plot(twins, [*bars.values()] if len(places) == 1 else own))
    title, series = _shown(getattr(figure, "_suptitle", None)), _entries(figure.legends)
    if len(plots) == 1:
        title = ": ".join(filter(None, [title, plots[0].title]))
        return (plots[0]._replace(title=title, series=plots[0].series + series),)
    heading = [PlotFacts(title, series=series, is_heading=True)] if title or series else []
    return (*heading, *plots)


def _plot(twins: list[Any], bars: list[Any]) -> PlotFacts:
    axes = [axis for one in twins for axis in _axes_of(one)]
    axes += [_axis("colour", getattr(b.ax, "xaxis" if _lies(b) else "yaxis")) for b in bars]
    return PlotFacts(
        title=", ".join(title for one in twins for title in _titles(one)),
        axes=tuple(dict.fromkeys(axes)),
        series=_entries([one.get_legend() for one in twins]) + _slices(twins[0]),
    )


def _lies(bar: Any) -> bool:
    return bool(bar.orientation == "horizontal")


def _titles(axes: Any) -> list[str]:
    titles = (getattr(axes, name, None) for name in ("_left_title", "title", "_right_title"))
    return list(filter(None, map(_shown, titles)))


def _axes_of(axes: Any) -> list[Axis]:
    if not getattr(axes, "_axis3don", axes.axison):
        return []
    directions = _DIRECTIONS.get(axes.name, ("horizontal", "vertical"))
    own = [getattr(axes, f"{letter}axis") for letter in "xyz"[: len(directions)]]
    return [_axis(d, axis) for d, axis in zip(directions, own, strict=True) if axis.get_visible()]


def _axis(direction: Direction, axis: Any) -> Axis:
    """It has a range only if its ticks show its own numbers."""
    named = Axis(direction, _shown(axis.label))
    low, high = map(float, axis.get_view_interval())
    formatter, locator = axis.get_major_formatter(), axis.get_major_locator()
    kind, placed = type(formatter).__name__, type(locator).__name__
    if placed == "NullLocator" or (placed == "FixedLocator" and not len(locator.locs)):
        return named
    if kind == "ScalarFormatter" or kind.startswith("LogFormatter"):
        is_log = axis.get_scale() == "log"
        return named._replace(ends=ends_of(low, high, is_log), is_log=is_log)
    if type(formatter).__module__ == "matplotlib.dates":
        return named._replace(ends=_dates(low, high, getattr(formatter, "_tz", None)))
    if kind == "StrCategoryFormatter" or (placed == "FixedLocator" and direction != "angle"):
        ticks = [at for at in locator() if min(low, high) <= at <= max(low, high)]
        return named._replace(categories=tuple(map(_plain, formatter.format_ticks(ticks))))
    if kind == "PercentFormatter":
        ends = ends_of(*map(formatter.convert_to_pct, (low, high)))
        return named._replace(ends=tuple(f"{end}%" for end in ends))
    return named


def _dates(low: float, high: float, zone: Any) -> tuple[str, ...]:
    if not math.isfinite(high - low):
        return ()
    pattern = "%Y-%m-%d" if abs(high - low) > 3 else "%Y-%m-%d %H:%M"
    to_date = sys.modules["matplotlib.dates"].num2date
    return tuple(to_date(end, zone).strftime(pattern) for end in (low, high))


def _entries(legends: list[Any]) -> tuple[str, ...]:
    """A label that no legend shows is not in the plot."""
    shown = (legend for legend in legends if legend and legend.get_visible())
    return tuple(_shown(text) for legend in shown for text in legend.get_texts())


def _slices(axes: Any) -> tuple[str, ...]:
    """The names round a pie."""
    if not axes.patches or type(axes.patches[0]).__name__ != "Wedge":
        return ()
    written = set(map(_shown, axes.texts))
    return tuple(name for one in axes.patches if (name := _plain(str(one.get_label()))) in written)


def _shown(text: Any) -> str:
    return _plain(text.get_text()) if text is not None and text.get_visible() else ""


@lru_cache(maxsize=512)
def _plain(text: str) -> str:
    try:
        return "".join(as_label(text.replace("\\mathdefault", "")))
    except ImportError:  # a kernel's own Python may lack the TeX converter
        return text
