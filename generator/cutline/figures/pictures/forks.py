"""Drawing a picture's states in a copy of this process for each core.

The result must be that of calling the function for one state after another. So a copy stops at the
first call that fails, writes a file, starts a program or changes anything that the function can
reach, and this process goes on from that state alone.
"""

import os
import pickle
import random
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Generic, NoReturn, TypeVar

import numpy as np

from cutline.figures.pace import has_own_process, off_the_clock
from cutline.figures.pictures.checksum import Checksum
from cutline.figures.states import States
from cutline.jobs import hooks
from cutline.jobs.nursery import forking_is_safe
from cutline.jobs.workers import core_count

T = TypeVar("T")

_FEWEST_STATES = 8
_OWN_THREADS = 3  # of a figure's process; a library's pool of threads would not survive a fork
_MOST_BYTES = 5_000_000  # more would take as long to read as a state takes to draw
#: These keep nothing out of sight that a plot depends on, beyond generators and settings.
_KNOWN_LIBRARIES = sys.stdlib_module_names | {
    *("cutline", "matplotlib", "mpl_toolkits", "numpy", "pandas", "scipy", "seaborn"),
    *("sklearn", "statsmodels", "sympy"),
}


class Forks(Generic[T]):
    """Call it for each state in turn, in place of `function`. `read` takes what that returns."""

    def __init__(
        self, function: Callable[..., Any], read: Callable[[Any], T], states: States
    ) -> None:
        self._function, self._read, self._states = function, read, states
        self._number = 0
        self._copies: list[tuple[int, BinaryIO]] = []

    def __call__(self, *arguments: Any) -> T:
        number, self._number = self._number, self._number + 1
        if number == 1:  # the first state has done the imports and filled the caches
            self._start()
        if self._copies:
            try:
                with off_the_clock():
                    result: T
                    result, events = pickle.load(self._copies[number % len(self._copies)][1])
            except (EOFError, pickle.UnpicklingError):
                self.close()
            else:
                for event in events:
                    hooks.report(*event)
                return result
        return self._read(self._function(*arguments))

    def close(self) -> None:
        while self._copies:
            pid, pipe = self._copies.pop()
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
            pipe.close()

    def _snapshot(self) -> int | None:
        """Of all that the function can change. None if any of that cannot be read."""
        values = [axis.values for axis in self._states.axes]
        settings = repr(list(dict.values(sys.modules["matplotlib"].rcParams)))
        reached = (self._function, values, random.getstate(), np.random.get_state(), settings)
        checksum = Checksum(reached, _MOST_BYTES)
        is_known = checksum.libraries <= _KNOWN_LIBRARIES and not checksum.met_opaque
        return checksum.value if checksum.is_complete and is_known else None

    def _start(self) -> None:
        cores = core_count()
        is_worth_it = self._states.count >= _FEWEST_STATES and "matplotlib.artist" in sys.modules
        if not (is_worth_it and cores > 1 and has_own_process() and forking_is_safe()):
            return
        if _threads() > _OWN_THREADS or (before := self._snapshot()) is None:
            return
        seeded = random.getstate()
        try:
            for share in range(cores):
                reading, writing = os.pipe()
                with warnings.catch_warnings(action="ignore"):  # of threads, which hold no lock
                    pid = os.fork()
                if not pid:
                    random.setstate(seeded)  # a fork seeds it anew
                    self._draw_share(share, cores, before, os.fdopen(writing, "wb"))
                os.close(writing)
                self._copies.append((pid, os.fdopen(reading, "rb")))
        except OSError:  # no memory for another
            self.close()

    def _draw_share(self, share: int, cores: int, before: int, pipe: BinaryIO) -> NoReturn:
        events: list[tuple[hooks.Event, str]] = []
        numbers = iter(range(self._states.count))

        def hear(event: hooks.Event, name: str) -> None:
            if event in ("write", "program"):
                os._exit(0)  # before it happens
            events.append((event, name))

        def draw(*arguments: Any) -> None:
            if (number := next(numbers)) and number % cores == share:
                result = self._read(self._function(*arguments))
                if self._snapshot() != before:
                    os._exit(0)
                pickle.dump((result, events), pipe)
                pipe.flush()
                events.clear()

        try:
            hooks.listeners.append(hear)
            self._states.visit(draw, lambda *_: None)
        finally:
            os._exit(0)


def _threads() -> int:
    """Arrow, which pandas loads, has one that only hands memory back."""
    with suppress(OSError):
        names = (task.joinpath("comm").read_text() for task in Path("/proc/self/task").iterdir())
        return sum(not name.startswith("jemalloc") for name in names)
    return threading.active_count()
