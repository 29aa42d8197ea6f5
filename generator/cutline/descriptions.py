"""What is in a plot, whichever library drew it, and those facts as sentences."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cutline.words import Words

Direction = Literal["horizontal", "vertical", "depth", "colour", "angle", "radius"]

#: A listener cannot skim, so longer lists and texts are cut short.
_MOST_PLOTS, _MOST_NAMES, _LONGEST_TEXT = 6, 8, 200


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


def names_something(plots: Iterable[PlotFacts]) -> bool:
    """Bare ranges do not tell a listener what a plot is about."""
    return any(
        plot.title or plot.series or any(axis.name or axis.categories for axis in plot.axes)
        for plot in plots
    )


def describe(plots: Sequence[PlotFacts], words: Words) -> str:
    """The plots of one picture, as plain text; "" if there are none."""
    sentences = []
    for n, plot in enumerate(plots[:_MOST_PLOTS], start=1):
        name = words["plot_nth" if len(plots) > 1 else "plot_only"].format(n=n, count=len(plots))
        sentences.append(_part(name, [plot.title], words))
        for axis in plot.axes:
            if facts := _facts_of(axis, words):
                sentences.append(_part(words[f"plot_{axis.direction}"], facts, words))
        if series := _some(plot.series, words):
            sentences.append(_part(words["plot_series"], series, words))
    if len(plots) > _MOST_PLOTS:
        sentences.append(words["plot_others"].format(n=len(plots) - _MOST_PLOTS))
    return "".join(
        f"{text} "
        if text.endswith(tuple(".?!。？！…"))
        else words["plot_sentence"].format(text=text)
        for text in sentences
    ).strip()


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
