"""Calls in child processes, for using every core and for code that may hang or crash.

`multiprocessing` can neither stop one task nor say which one killed its worker, and it re-imports
the caller's main module. A function is named as `module:name`, so the build need not import it.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from cutline.jobs.messages import Call, Early, Message, Raised, Returned, Steps
from cutline.jobs.nursery import ForkingNursery, SpareNursery, WarmUp, forking_is_safe
from cutline.jobs.processes import Process, start_process
from cutline.problems import ContentError, Problem

_MOST_WORKERS = 8
_MOST_UNFINISHED = 8  # each holds the memory of a kernel
_SECONDS_TO_TIDY = 2  # for a process that has answered to close its pools and files


class WorkerDied(ContentError):
    def __init__(self, cause: str) -> None:
        hint = "the machine may be short of memory; try again"
        super().__init__(Problem("cutline", 0, f"a worker process died ({cause})", hint))
        self.cause = cause


class WorkerTimedOut(Exception):
    pass


class Unfinished(NamedTuple):
    """What a call gives when it has sent an early result. It goes on, and holds up no other."""

    value: Any
    rest: Future[Any]
    cancel: Callable[[], None]


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


class Workers:
    """Processes start when there is work for them."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(core_count())
        self._finishing = ThreadPoolExecutor(_MOST_UNFINISHED)
        self._room = threading.Semaphore(_MOST_UNFINISHED)
        self._nursery = (
            ForkingNursery(self._keep) if forking_is_safe() else SpareNursery(self._keep, self._end)
        )
        self._idle: list[Process] = []
        self._living: list[Process] = []
        self._unfinished: set[Future[Any]] = set()
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            if not all(future.done() for future in self._unfinished.copy()):
                for process in self._living:
                    process.kill()
        self._threads.shutdown(cancel_futures=True)
        self._finishing.shutdown()
        while self._living:  # a copy before its original, which has to wait for it
            self._end(self._living[-1])

    def submit(self, function: str, *arguments: Any) -> Future[Any]:
        """Call a function that leaves no trace, in a process that serves one call after another."""
        return self._start(self._threads, self._call, Call(function, arguments))

    def submit_alone(
        self,
        function: str,
        *arguments: Any,
        warm_up: WarmUp,
        timeout: float,
        on_steps: Callable[[Steps], None],
    ) -> Future[Any]:
        """Call a function in a process that has run nothing but `warm_up`, and then ends.

        Whatever it starts ends with it. `timeout` counts from when the function is called.
        """
        call = Call(function, arguments, last=True)
        return self._start(self._threads, self._call_alone, call, warm_up, timeout, on_steps)

    def _start(
        self, threads: ThreadPoolExecutor, task: Callable[..., Any], *arguments: Any
    ) -> Future[Any]:
        future = threads.submit(task, *arguments)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def _call(self, call: Call) -> Any:
        with self._lock:
            idle = self._idle.pop() if self._idle else None
        process = idle or self._keep(start_process(can_fork=False))
        try:
            process.channel.send(call)
            answer = process.channel.receive()
        except (EOFError, OSError):
            status = self._end(process)
            if idle:  # it may have been killed while it waited
                return self._call(call)
            raise WorkerDied(cause_of_death(status)) from None
        self._idle.append(process)
        return _value(answer)

    def _call_alone(
        self, call: Call, warm_up: WarmUp, timeout: float, on_steps: Callable[[Steps], None]
    ) -> Any:
        return self._follow(self._begin(call, warm_up), timeout, on_steps)

    def _follow(self, process: Process, timeout: float, on_steps: Callable[[Steps], None]) -> Any:
        try:
            with _killed_after(timeout, process) as limit:
                while isinstance(answer := process.channel.receive(), Steps | Early):
                    if isinstance(answer, Steps):
                        limit.granted = answer.granted
                        on_steps(answer)
                    elif self._room.acquire(blocking=False):
                        rest = self._start(
                            self._finishing, self._follow, process, timeout, on_steps
                        )
                        rest.add_done_callback(lambda _: self._room.release())
                        return Unfinished(answer.value, rest, process.kill)
        except (EOFError, OSError):
            status = self._end(process)
            raise WorkerTimedOut() if limit.passed else WorkerDied(cause_of_death(status)) from None
        with _killed_after(_SECONDS_TO_TIDY, process), suppress(EOFError, OSError):
            process.channel.receive()
        self._end(process)
        return _value(answer)

    def _begin(self, call: Call, warm_up: WarmUp) -> Process:
        """A process that has started on `call`."""
        status = None
        for _ in range(2):  # a spare may have been killed while it waited
            with suppress(EOFError, OSError):
                process = self._nursery.take(warm_up)
                with suppress(EOFError, OSError):
                    process.channel.send(call)
                    process.channel.receive()
                    return process
                status = self._end(process)
        raise WorkerDied(cause_of_death(status))

    def _keep(self, process: Process) -> Process:
        with self._lock:
            self._living.append(process)
            if self._closed:
                raise WorkerDied("the build was stopped")
        return process

    def _end(self, process: Process) -> int | None:
        status = process.end()
        with self._lock:
            self._living.remove(process)
        return status


@dataclass
class _Limit:
    granted: float = 0  # seconds more
    passed: bool = False


@contextmanager
def _killed_after(seconds: float, process: Process) -> Iterator[_Limit]:
    limit, over = _Limit(), threading.Event()
    deadline = process.clock() + seconds

    def watch() -> None:
        while (left := deadline + limit.granted - process.clock()) > 0:
            if over.wait(min(left, threading.TIMEOUT_MAX)):
                return
        limit.passed = True
        process.kill()

    threading.Thread(target=watch).start()
    try:
        yield limit
    finally:
        over.set()


def _value(answer: Message) -> Any:
    if isinstance(answer, Raised):
        raise answer.error
    assert isinstance(answer, Returned)
    return answer.value


def cause_of_death(status: int | None) -> str:
    if status is None:
        return "cause unknown"
    if status < 0:
        with suppress(ValueError):
            return f"killed by {signal.Signals(-status).name}"
    return f"exit status {status}"
