"""Choosing which positions to keep, where a widget has more states than its budget."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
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


def thinned(size: int, start: int, most: int, needed: Collection[int] = ()) -> list[int]:
    """`start` and the `needed`; then, up to `most` of `size`, the ends and even steps from it."""
    fixed = {start, *needed}
    ends = sorted({0, size - 1} - fixed, key=lambda end: (-abs(end - start), end))
    if most <= len(fixed) + len(ends):
        return sorted([*fixed, *ends[: max(most - len(fixed), 0)]])
    for stride in _strides():
        steps = range(start % stride, size, stride)
        if len(steps) <= most and len(kept := {*steps, *ends, *fixed}) <= most:
            return sorted(kept)
    raise AssertionError("a stride past the size keeps only the start and the ends")


def within(
    budget: int, sizes: Sequence[int], thin: Sequence[Callable[[int], list[int]]]
) -> list[list[int]]:
    """The positions of each control. Even steps rarely use up a share, so the rest is passed on."""
    kept = [each(share) for each, share in zip(thin, shares(sizes, budget), strict=True)]
    for i in sorted(range(len(kept)), key=lambda i: len(kept[i])):
        others = math.prod(map(len, kept)) // len(kept[i])
        kept[i] = max(kept[i], thin[i](min(budget // others, sizes[i])), key=len)
    return kept


def _strides() -> Iterator[int]:
    yield from (1, 2, 3, 4, 5, 6, 8)
    yield from (stride * 10**power for power in count() for stride in _ROUND_STRIDES)
