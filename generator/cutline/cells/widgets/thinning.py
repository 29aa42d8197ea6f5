"""Choosing which positions to keep, where a widget has more states than its budget."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

_ROUND_STRIDES = (10, 15, 20, 25, 30, 40, 50, 60, 80)


def shares(sizes: Sequence[int], budget: int) -> list[int]:
    """How many positions each control keeps. The one with fewest gains first, then the earlier."""
    kept = [1] * len(sizes)
    while growing := [
        i
        for i, size in enumerate(sizes)
        if kept[i] < size and math.prod(kept) // kept[i] * (kept[i] + 1) <= budget
    ]:
        kept[min(growing, key=kept.__getitem__)] += 1
    return kept


def thinned(size: int, start: int, most: int) -> list[int]:
    """At most `most` of `size` positions: `start`, then the ends, then even steps from `start`."""
    ends = sorted({0, size - 1} - {start}, key=lambda end: (-abs(end - start), end))
    if most <= 1 + len(ends):
        return sorted([start, *ends][:most])
    for stride in _strides():
        steps = range(start % stride, size, stride)
        if len(steps) <= most and len(kept := {*steps, *ends}) <= most:
            return sorted(kept)
    raise AssertionError("a stride past the size keeps only the start and the ends")


def walk(sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Every combination, each one step from the last, since every change reruns the function."""
    path: list[tuple[int, ...]] = [()]
    for size in sizes:
        there, back = range(size), range(size - 1, -1, -1)
        path = [(*head, i) for n, head in enumerate(path) for i in (back if n % 2 else there)]
    return path


def _strides() -> Iterator[int]:
    yield from (1, 2, 3, 4, 5, 6, 8)
    yield from (stride * 10**power for power in count() for stride in _ROUND_STRIDES)
