"""Counting a figure's states, and refusing early one that cannot finish in its time."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import NamedTuple, TypeVar

from cutline.figures.compiled import FigureError
from cutline.jobs.child import tally
from cutline.jobs.processes import clock_of

T = TypeVar("T")

_HOPELESS = 3  # times the limit
_TRIAL = 1 / 30  # of the limit: how long the pace is watched before each verdict
_FEWEST_STATES = 3  # in a trial


class _Limit(NamedTuple):
    seconds: float
    began: float


_limit: ContextVar[_Limit | None] = ContextVar("limit", default=None)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    token = _limit.set(_Limit(seconds, _clock()))
    try:
        yield
    finally:
        _limit.reset(token)


def has_own_process() -> bool:
    """Whether the figure runs in a process that was started for it, and not in a kernel."""
    return _limit.get() is not None


def paced(states: Iterable[T], total: int, positions: Mapping[str, int]) -> Iterator[T]:
    """Yields the `total` states of one function. `positions` counts those of each control."""
    limit = _limit.get() or _Limit(float("inf"), 0)
    before, tally.total = tally.done, tally.done + total
    trial = limit.seconds * _TRIAL
    since, done_then, late_before = _clock(), 0, False
    verdict_due = monotonic() + trial  # by a clock that is quick enough to read in every state
    for done, state in enumerate(states, start=1):
        yield state
        tally.done = before + done
        if monotonic() > verdict_due and done - done_then >= _FEWEST_STATES:
            now = _clock()
            estimate = now - limit.began + (total - done) * (now - since) / (done - done_then)
            late = estimate > _HOPELESS * limit.seconds
            if late and late_before:  # one trial may be slow from an import or a compilation
                raise _hopeless(estimate, limit.seconds, done, total, positions)
            since, done_then, late_before = now, done, late
            verdict_due = monotonic() + trial


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Extends the time limit by what this takes, as far as a figure may run without being refused.

    It is for cutline's own work on a state, which cannot be an endless loop of the author's.
    """
    began = _clock()
    yield
    if limit := _limit.get():
        tally.granted = min(tally.granted + _clock() - began, (_HOPELESS - 1) * limit.seconds)


def _clock() -> float:
    return clock_of(os.getpid())


def _hopeless(
    estimate: float, limit: float, done: int, total: int, positions: Mapping[str, int]
) -> FigureError:
    widest = sorted((name for name in positions if positions[name] > 1), key=positions.__getitem__)
    controls = ", ".join(f"{name} has {positions[name]:,}" for name in reversed(widest))
    return FigureError(
        f"its {total:,} states would take about {_duration(estimate)}, and the limit is "
        f"{limit:g} seconds; it was stopped after {done:,} of them",
        f"about {_rounded(total * limit / estimate):,} states would fit: give the controls fewer "
        f"positions ({controls}), or raise figure_timeout in site.toml",
    )


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{_rounded(seconds / length):,} {unit}"
    return f"{_rounded(seconds)} seconds"


def _rounded(number: float) -> int:
    """An estimate deserves two digits."""
    return max(1, round(float(f"{number:.2g}")))
