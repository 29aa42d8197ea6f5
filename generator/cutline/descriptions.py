"""What is in a plot, whichever library drew it, and those facts as sentences."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, get_args

from cutline.words import Words

Direction = Literal["horizontal", "vertical", "depth", "colour", "angle", "radius"]

#: Where the metadata of a cell's output has the facts of its plots.
METADATA_KEY = "cutline_plots"
#: A listener cannot skim, so longer lists and texts are cut short.
_MOST_PLOTS, _MOST_NAMES, _LONGEST_TEXT = 6, 8, 200
_STOPS = ".?!…。？！"


class Axis(NamedTuple):
    direction: Direction
    name: str = ""
    ends: tuple[str, ...] = ()  # two, or none; `ends_of` makes them of numbers
    categories: tuple[str, ...] = ()
    is_log: bool = False


class PlotFacts(NamedTuple):
    """All are plain texts. What is not known is left empty."""

    title: str = ""
    axes: tuple[Axis, ...] = ()
    series: tuple[str, ...] = ()
    is_heading: bool = False  # of the plots after it: the title and series that they share


def ends_of(low: float, high: float, is_log: bool = False) -> tuple[str, ...]:
    """To three digits of the distance between them, or on a logarithmic axis of each."""
    low, high = float(low), float(high)
    if not (math.isfinite(high - low) and low != high):
        return ()

    def text(end: float) -> str:
        size = min(abs(end), abs(high - low)) if is_log and end else abs(high - low)
        rounded = round(end, 2 - math.floor(math.log10(size))) or 0
        return f"{rounded:.15g}".replace("-", "−")

    return text(low), text(high)


def from_json(stored: Any) -> tuple[PlotFacts, ...]:
    """Facts that were sent as lists. A notebook may store anything in their place."""

    def texts(values: Iterable[object]) -> tuple[str, ...]:
        return tuple(map(str, values))

    try:
        return tuple(
            PlotFacts(
                str(title),
                tuple(
                    Axis(direction, str(name), texts(ends), texts(categories), bool(is_log))
                    for direction, name, ends, categories, is_log in axes
                    if direction in get_args(Direction) and len(ends) in (0, 2)
                ),
                texts(series),
                bool(is_heading),
            )
            for title, axes, series, is_heading in stored
        )
    except (TypeError, ValueError):
        return ()


def names_something(plots: Iterable[PlotFacts]) -> bool:
    """Bare ranges do not tell a listener what a plot is about."""
    return any(
        plot.title or plot.series or any(axis.name or axis.categories for axis in plot.axes)
        for plot in plots
    )


def describe(plots: Sequence[PlotFacts], words: Words) -> str:
    """The plots of one picture, as plain text; "" if there are none."""
    sentences, headings = [], sum(plot.is_heading for plot in plots)
    count = len(plots) - headings
    for n, plot in enumerate(plots[: _MOST_PLOTS + headings], start=1 - headings):
        name = words["plot_nth" if count > 1 and n > 0 else "plot_only"].format(n=n, count=count)
        sentences.append(_part(name, [plot.title], words))
        for axis in plot.axes:
            if facts := _facts_of(axis, words):
                sentences.append(_part(words[f"plot_{axis.direction}"], facts, words))
        if series := _some(plot.series, words):
            sentences.append(_part(words["plot_series"], series, words))
    if count > _MOST_PLOTS:
        sentences.append(words["plot_others"].format(n=count - _MOST_PLOTS))
    said = "".join(
        f"{text} " if text[-1:] in _STOPS else words["plot_sentence"].format(text=text)
        for text in sentences
    )
    return re.sub("[\0-\x1f]", " ", said).strip()


def _facts_of(axis: Axis, words: Words) -> list[str]:
    facts = [axis.name.strip(), words["plot_log"] * axis.is_log, *_some(axis.categories, words)]
    if axis.ends:
        facts.append(words["plot_range"].format(low=axis.ends[0], high=axis.ends[1]))
    return list(filter(None, facts))


def _some(names: Iterable[str], words: Words) -> list[str]:
    distinct = list(dict.fromkeys(filter(None, map(str.strip, names))))
    rest = len(distinct) - _MOST_NAMES
    return distinct[:_MOST_NAMES] + [words["plot_more"].format(n=rest)] * (rest > 0)


def _part(name: str, facts: Iterable[str], words: Words) -> str:
    lines = (" ".join(fact.split()) for fact in facts)
    texts = [line[:_LONGEST_TEXT] + "…" * (len(line) > _LONGEST_TEXT) for line in lines if line]
    listed = words["plot_comma"].join(texts)
    return words["plot_part"].format(name=name, facts=listed) if listed else name
