"""What slow work needs: a cache of results, worker processes, and somebody to tell of progress."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from cutline.jobs.cache import Cache, default_folder
from cutline.jobs.messages import Steps
from cutline.jobs.nursery import WarmUp
from cutline.jobs.workers import Unfinished, Workers

#: Told what is being made, how many are done and how many there are; or, with none, a remark.
Progress = Callable[[str, int, int], None]


_PROGRESS_EVERY = 0.5


class LoneCall:
    """A call on its way through a process of its own."""

    future: Future[Any]

    def __init__(self, what: str, progress: Progress) -> None:
        self._what, self._progress = what, progress
        #: How far it was when it last said so.
        self.steps: Steps | None = None

    def count(self, steps: Steps) -> None:
        if steps.remark != (self.steps.remark if self.steps else ""):
            self._progress(steps.remark, 0, 0)
        self.steps = steps

    def result(self) -> Any:
        """Shows its steps while it waits. Raises what the call did, or `Workers`' errors."""
        while not wait([self.future], _PROGRESS_EVERY).done:
            if (steps := self.steps) and steps.total:
                self._progress(steps.what or self._what, steps.done, steps.total)
        return self.future.result()


@dataclass(frozen=True)
class Scheduler:
    cache: Cache
    workers: Workers
    progress: Progress
    #: In the preview, the calls that go on between its builds, each under its key in the cache.
    unfinished: dict[str, Unfinished] | None = None

    def soon(self, function: str, *arguments: str) -> Callable[[], Any]:
        """Start on a pure function, unless its result is known. Call what is returned to wait."""
        key = Cache.key(function, *arguments)
        if (known := self.cache.get(key)) is not None:
            return lambda: known
        return partial(self.cache.remember, key, self.workers.submit(function, *arguments).result)

    def start_alone(
        self, what: str, function: str, *arguments: Any, warm_up: WarmUp, timeout: float = math.inf
    ) -> LoneCall:
        """Start on authors' code, which must see no other's. `what` names the steps it counts."""
        call = LoneCall(what, self.progress)
        call.future = self.workers.submit_alone(
            function, *arguments, warm_up=warm_up, timeout=timeout, on_steps=call.count
        )
        return call


@contextmanager
def open_scheduler(cached: bool = True, progress: Progress | None = None) -> Iterator[Scheduler]:
    cache = Cache(default_folder() if cached else None)
    with Workers() as workers:
        yield Scheduler(cache, workers, progress or (lambda *_: None))
    cache.prune()
