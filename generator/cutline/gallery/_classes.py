"""What the figures that draw samples of several classes have in common."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline import Figure, PlainText, palette
from cutline.text import display_width

# Seven markers against six colours: no two of twenty classes look alike.
MARKERS = ("circle", "triangle", "square", "diamond", "inverted_triangle", "plus", "star")
MOST_DRAWN = 450
#: A class under a fifth of the largest is rare. So many rows of such classes are drawn besides.
MOST_RARE = 600
#: In Latin letters: a line of an axis label on a phone.
LINE = 36


def looks(codes: Any, classes: Sequence[str]) -> dict[str, list[str]]:
    """The columns `colour`, `marker` and `name` for samples of these classes."""
    return {
        "colour": [palette.SERIES[code % len(palette.SERIES)] for code in codes],
        "marker": [MARKERS[code % len(MARKERS)] for code in codes],
        "name": [classes[code] for code in codes],
    }


def drawn_rows(codes: Any) -> Any:
    """A seeded sample of rows. Rare classes are whole, and come last so that they lie on top."""
    sizes, random = np.bincount(codes), np.random.default_rng(0)
    rare = sizes < sizes.max() / 5
    shares = np.where(rare, MOST_RARE / max(sizes[rare].sum(), 1), MOST_DRAWN / sizes[~rare].sum())
    counts = np.minimum(sizes, np.maximum(shares * sizes, 5).round().astype(int))
    order = np.argsort(np.where(rare, -sizes, -len(codes)), kind="stable")
    return np.concatenate(
        [random.choice(np.flatnonzero(codes == k), counts[k], replace=False) for k in order]
    )


def padded(values: Any, share: float = 0.05) -> tuple[float, float]:
    margin = share * np.ptp(values)
    return float(np.min(values) - margin), float(np.max(values) + margin)


def bulk(values: Any, codes: Any) -> tuple[float, float]:
    """The ends of the values, less any far tail that would press the rest into a corner."""
    fences = []
    for code in np.unique(codes):
        own = values[codes == code]
        least, lower, upper, most = np.percentile(own, [1, 25, 75, 99])
        reach = 3 * (upper - lower)  # Tukey's "far out"
        ends = (lower - reach, upper + reach) if reach else (least, most)
        fences += np.clip(ends, own.min(), own.max()).tolist()
    kept = fences if 0 < np.ptp(fences) < np.ptp(values) / 2 else values
    return float(np.min(kept)), float(np.max(kept))


def axis_label(
    fig: Figure, name: str, values: Any, ends: tuple[float, float], brief: bool = False
) -> PlainText:
    """A column's name, with the number of its rows that the axis leaves out."""
    outside = int(np.sum((values < ends[0]) | (values > ends[1])))
    note = [fig.text("(rows beyond this axis: {:,})").format(outside)] if outside else []
    if brief:  # in one line, for a name that stands whole elsewhere
        room = max(LINE - sum(map(display_width, note)), LINE // 2)
        return PlainText(" ".join([wrapped(name, room, 1), *note]))
    return PlainText("\n".join([wrapped(name, LINE, 4), *note]))


def name_upright(axis: Any, name: str) -> None:
    """Of a vertical axis. A Chinese word is written downwards, and so need not lie on its side."""
    axis.axis_label = name
    if display_width(name) == 2 * len(name):
        axis.update(axis_label="\n".join(name), axis_label_orientation="horizontal")


def wrapped(name: str, width: int, most: int) -> str:
    """In lines of about `width` Latin letters. Past `most` lines, it loses its middle."""
    lines = [""]
    for word in re.findall(rf"[A-Za-z0-9]{{1,{width - 1}}}[ _]?|.", " ".join(name.split())):
        if display_width((lines[-1] + word).rstrip()) > width:
            lines.append("")
        lines[-1] += word
    if len(lines) > most:
        lines[most - 1 :] = [_elided("".join(lines[most - 1 :]), width)]
    return "\n".join(line.strip() for line in lines)


def shortened(names: Sequence[str], width: int, lines: int = 1) -> list[str]:
    """Names in little room, and numbered if that makes two alike."""
    cut = [wrapped(name, width, lines) for name in names]
    return cut if len(set(cut)) == len(cut) else [f"{n} {name}" for n, name in enumerate(cut, 1)]


def _elided(text: str, width: int) -> str:
    """Names that start alike mostly end differently, so both ends are kept."""
    widths = np.array([display_width(letter) for letter in text])
    head, tail = (int(np.sum(each.cumsum() <= width // 2)) for each in (widths, widths[::-1]))
    return f"{text[:head]}…{text[len(text) - tail :]}"
