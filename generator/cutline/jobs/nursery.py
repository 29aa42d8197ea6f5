"""Two ways to have a warm process that has done no work yet.

A warm-up is a sequence of functions, each named `module:name`. A process has been through the
warm-up that was asked for and nothing else, whatever was asked for before.
"""

import os
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from cutline.jobs.messages import Prepare
from cutline.jobs.processes import Process, start_process

WarmUp = tuple[str, ...]
#: Told of each process that is kept for later, so that it can be ended with the rest.
Keep = Callable[[Process], Process]


def forking_is_safe() -> bool:
    """Windows has no fork, and macOS's system libraries may crash after one."""
    return sys.platform == "linux" and not os.environ.get("CUTLINE_NO_FORK")


class ForkingNursery:
    """Keeps a process for each warm-up and hands out its copies.

    That process is itself a copy of the one whose warm-up is a step shorter.
    """

    def __init__(self, keep: Keep) -> None:
        self._keep = keep
        self._warm: dict[WarmUp, Process] = {}
        self._locks: dict[WarmUp, threading.Lock] = defaultdict(threading.Lock)

    def take(self, warm_up: WarmUp) -> Process:
        if not warm_up:
            return self._keep(start_process(can_fork=True))
        with self._locks[warm_up]:
            if warm_up in self._warm:
                with suppress(EOFError, OSError):  # it was killed while it waited
                    return self._keep(self._warm[warm_up].fork())
            self._warm[warm_up] = warm = self.take(warm_up[:-1])
            warm.channel.send(Prepare(warm_up[-1]))
            return self._keep(warm.fork())


class SpareNursery:
    """Starts a process for each call, and always has one more warming up for the next."""

    def __init__(self, keep: Keep, end: Callable[[Process], object]) -> None:
        self._keep, self._end = keep, end
        self._spare: dict[WarmUp, Process] = {}
        self._lock = threading.Lock()

    def take(self, warm_up: WarmUp) -> Process:
        with self._lock:
            process = self._spare.pop(warm_up, None) or self._start(warm_up)
            for unwanted in self._spare.values():
                self._end(unwanted)
            self._spare = {warm_up: self._start(warm_up)}
        return process

    def _start(self, warm_up: WarmUp) -> Process:
        process = self._keep(start_process(can_fork=False))
        for function in warm_up:
            process.channel.send(Prepare(function))
        return process
