"""What slow work needs: a cache of results, worker processes, and somebody to tell of progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from cutline.jobs.cache import Cache, default_folder
from cutline.jobs.workers import Workers

#: Told what is being made, how many are done and how many there are.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Scheduler:
    cache: Cache
    workers: Workers
    progress: Progress

    def soon(self, function: str, *arguments: str) -> Callable[[], Any]:
        """Start on a pure function, unless its result is known. Call what is returned to wait."""
        key = Cache.key(function, *arguments)
        if (known := self.cache.get(key)) is not None:
            return lambda: known
        return partial(self.cache.remember, key, self.workers.submit(function, *arguments).result)


@contextmanager
def open_scheduler(cached: bool = True, progress: Progress | None = None) -> Iterator[Scheduler]:
    cache = Cache(default_folder() if cached else None)
    with Workers() as workers:
        yield Scheduler(cache, workers, progress or (lambda *_: None))
    cache.prune()
