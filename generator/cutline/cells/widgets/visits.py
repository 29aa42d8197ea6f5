"""Sharing the visits of one sweep among the cores, and saying how far they are."""

import statistics
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from cutline.cells.widgets.visitors import Answer, Lost, Request, StaysAtStart, Visitor, WouldWrite
from cutline.jobs.child import tally

_MOST_HUNG, _MOST_DEAD = 5, 20
_LONG = 60  # seconds, past which a sweep gives its estimate
_SECONDS_TO_JUDGE = 2


class Visits:
    """`place` names the widget for the author, and `seconds` is each state's limit."""

    def __init__(self, visitors: Sequence[Visitor], place: str, seconds: float) -> None:
        self._visitors, self._place, self._seconds = visitors, place, seconds
        self.start_afresh = visitors[0].starts_afresh
        #: Whether each visit needs a new process, even if nothing is seen to have changed.
        self.trust_nothing = False
        #: Whether any visit may have changed the author's data.
        self.changed_data = False
        self.inputs: dict[str, str] = {}
        self._used = {visitors[0]}
        self._lost: dict[str, Lost] = {}
        self._lock = threading.Lock()
        self._times: list[float] = []
        self._estimated: set[bool] = set()  # for a sample, for the whole, or for both
        self.expect(0)

    def expect(self, states: int, done: int = 0, at_most: int = 0) -> None:
        """With `at_most`, they are a sample, whose size will settle how many more there are."""
        self._at_most = at_most if at_most > states else 0
        tally.what = f"{'first states' if self._at_most else 'states'} of {self._place}"
        tally.done, tally.total = done, states
        # Earlier visits warmed the processes up, and may have drawn more than these will.
        self._timed_before = len(self._times)

    def run(
        self, count: int, ask: Callable[[int], Request], take: Callable[[int, Answer | Lost], None]
    ) -> None:
        """Both functions are given the number of each visit, in any order but one at a time."""
        waiting = deque(range(count))

        def work(visitor: Visitor) -> None:
            try:
                while True:
                    with self._lock:
                        if not waiting:
                            return
                        request = ask(number := waiting.popleft())
                    outcome = self._visit(visitor, request)
                    with self._lock:
                        take(number, outcome)
                        self._estimate()
            except BaseException:
                with self._lock:
                    waiting.clear()
                raise

        visitors = self._worth_starting(count)[: max(count, 1)]
        self._used.update(visitors)
        with ThreadPoolExecutor(len(visitors)) as threads:
            list(threads.map(work, visitors))

    def one(self, request: Request) -> Answer | Lost:
        return self._visit(self._visitors[0], request)

    def by_each(self, request: Request) -> list[Answer | Lost]:
        return [self._visit(each, request) for each in self._visitors if each in self._used]

    def renew(self) -> None:
        """The next visits are in new processes."""
        for visitor in self._visitors:
            visitor.close()
        self._used = {self._visitors[0]}

    def _worth_starting(self, count: int) -> list[Visitor]:
        seconds = count * statistics.median(self._times[-100:] or [0])
        return [v for v in self._visitors if v in self._used or 3 * v.seconds_to_start <= seconds]

    def _visit(self, visitor: Visitor, request: Request) -> Answer | Lost:
        if lost := self._lost.get(key := repr(request.moves[: request.moved])):
            return lost
        began = monotonic()
        try:
            answer = visitor.visit(request, self._seconds)
        except Lost as error:
            with self._lock:
                self._lose(key, error)
            return error
        self._times.append(monotonic() - began)
        self.inputs.update(answer.inputs)
        self.changed_data |= answer.is_spent
        if self.trust_nothing:
            visitor.close()
        if answer.refused:
            raise WouldWrite(answer.refused, request)
        return answer

    def _lose(self, key: str, lost: Lost) -> None:
        self._lost[key] = lost
        hung = sum(each.hung for each in self._lost.values())
        if hung > _MOST_HUNG:
            reason = f"more than {_MOST_HUNG} states took over {self._seconds:g} seconds"
            hint = "look for an endless loop, or give each longer with `#| timeout: SECONDS`"
            raise StaysAtStart(f"the sweep stopped early: {reason}", hint, "warning")
        if len(self._lost) - hung > _MOST_DEAD:
            reason = f"more than {_MOST_DEAD} states killed their process"
            hint = "look for a crashing library or too much data"
            raise StaysAtStart(f"the sweep stopped early: {reason}", hint, "warning")

    def _estimate(self) -> None:
        """A sample gives a range, and only if it is itself so slow that the author would wait."""
        recent = self._times[max(self._timed_before, len(self._times) - 100) :]
        most = self._at_most
        is_timed = len(recent) == 100 or (len(recent) >= 3 and sum(recent) > _SECONDS_TO_JUDGE)
        if bool(most) in self._estimated or not is_timed:
            return
        each = statistics.median(recent) / len(self._worth_starting(tally.total))
        if (seconds := each * (tally.total - tally.done)) > _LONG:
            self._estimated.add(bool(most))
            quick = max(int(float(f"{_LONG / 2 / each:.1g}")), 2)
            takes = f"its {tally.total:,} states will take about {seconds / 60:.0f} min"
            if most:
                takes = f"its states will take {seconds / 60:.0f} to {each * most / 60:.0f} min"
            tally.remark = (
                f"{self._place}: {takes}; with `#| states: {quick}` at the top of the cell, "
                "about half a minute"
            )
