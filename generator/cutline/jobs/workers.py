"""Child processes, for using every core and for code that may hang or crash.

`multiprocessing` can neither stop one task nor say which one killed its worker, and it re-imports
the caller's main module. These workers are plain subprocesses that speak pickle.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any, Self

from cutline.problems import ContentError, Problem

_MOST_WORKERS = 8  # each that draws figures holds a copy of Bokeh
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # sets iterate alike in every build
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_START = "import sys; sys.path[:] = sys.argv[1:]; from cutline.jobs.workers import serve; serve()"


class WorkerDied(ContentError):
    def __init__(self, cause: str) -> None:
        hint = "the machine may be short of memory; try again"
        super().__init__(Problem("cutline", 0, f"a worker process died ({cause})", hint))
        self.cause = cause


class WorkerTimedOut(Exception):
    pass


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


class Workers:
    """Processes start when there is work for them. A function is named as `module:name`."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(core_count())
        self._idle: list[subprocess.Popen[bytes]] = []
        self._all: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for process in self._all:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in list(self._all):
            self._retire(process)

    def submit(self, function: str, *arguments: Any, timeout: float | None = None) -> Future[Any]:
        """`timeout` counts from when the function's module has been imported."""
        return self._threads.submit(self._call, function, arguments, timeout)

    def _call(self, function: str, arguments: tuple[Any, ...], timeout: float | None) -> Any:
        process = self._take()
        assert process.stdin and process.stdout
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(min(timeout or 0, threading.TIMEOUT_MAX), give_up)
        try:
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            pickle.load(process.stdout)
            if timeout:
                timer.start()
            succeeded, result = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            status = self._retire(process)
            raise WorkerTimedOut() if late.is_set() else WorkerDied(_cause(status)) from None
        finally:
            timer.cancel()
        self._idle.append(process)
        if not succeeded:
            raise result
        return result

    def _take(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerDied("the build was stopped")
            while self._idle:
                if (process := self._idle.pop()).poll() is None:
                    return process
            process = subprocess.Popen(
                [sys.executable, "-c", _START, *filter(None, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **_ENVIRONMENT},
                start_new_session=True,  # Ctrl-C is for the parent to handle
            )
            self._all.add(process)
            return process

    def _retire(self, process: subprocess.Popen[bytes]) -> int:
        process.kill()
        with suppress(OSError), process:  # closes its pipes
            pass
        with self._lock:
            self._all.discard(process)
        return process.wait()


def _cause(status: int) -> str:
    if status < 0:
        with suppress(ValueError):
            return f"killed by {signal.Signals(-status).name}"
    return f"exit status {status}"


def serve() -> None:
    """A worker's life: answer calls until the parent goes, however it goes."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a figure prints must not get among the answers
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    waiting: queue.SimpleQueue[tuple[str, tuple[Any, ...]]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                waiting.put(pickle.load(calls))
        finally:
            os._exit(0)

    def answer(value: Any) -> None:
        sys.stdout.flush()
        try:
            answers.write(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
            answers.flush()
        except OSError:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        name, arguments = waiting.get()
        module, _, attribute = name.partition(":")
        function: Callable[..., Any] = getattr(import_module(module), attribute)
        answer("started")
        try:
            answer((True, function(*arguments)))
        except Exception as error:
            answer((False, error))
