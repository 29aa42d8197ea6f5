"""What the figures that draw samples of several classes have in common."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline import palette
from cutline.text import display_width

# Seven markers against six colours: no two of twenty classes look alike.
MARKERS = ("circle", "triangle", "square", "diamond", "inverted_triangle", "plus", "star")
MOST_DRAWN = 450


def looks(codes: Any, classes: Sequence[str]) -> dict[str, list[str]]:
    """The columns `colour`, `marker` and `name` for samples of these classes."""
    names = shortened(classes, 36)
    return {
        "colour": [palette.SERIES[code % len(palette.SERIES)] for code in codes],
        "marker": [MARKERS[code % len(MARKERS)] for code in codes],
        "name": [names[code] for code in codes],
    }


def drawn_rows(codes: Any) -> Any:
    """A seeded sample of rows, class by class, in which even the rarest class appears."""
    random, share = np.random.default_rng(0), min(1, MOST_DRAWN / len(codes))
    members = [np.flatnonzero(codes == code) for code in range(codes.max() + 1)]
    counts = [max(round(share * len(rows)), min(len(rows), 5)) for rows in members]
    return np.concatenate(
        [random.choice(rows, n, replace=False) for rows, n in zip(members, counts, strict=True)]
    )


def padded(values: Any, share: float = 0.05) -> tuple[float, float]:
    margin = share * np.ptp(values)
    return float(values.min() - margin), float(values.max() + margin)


def shortened(names: Sequence[str], width: int) -> list[str]:
    """Names cut to about `width` Latin letters, and numbered if that makes two alike."""
    cut = [_cut(" ".join(name.split()), width) for name in names]
    return cut if len(set(cut)) == len(cut) else [f"{n} {name}" for n, name in enumerate(cut, 1)]


def _cut(name: str, width: int) -> str:
    ends = np.cumsum([display_width(letter) for letter in name[: width + 1]])
    return name if (ends <= width).all() else name[: int(np.sum(ends < width))] + "…"
