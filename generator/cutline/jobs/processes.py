"""A child process as the build sees it: started afresh, or forked from a warm one."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from cutline.jobs.messages import Born, Call, Channel, Fork, Returned

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # sets iterate alike in every build
    "PYTHONUTF8": "1",
    # A pool of threads would not survive a fork, and there is a process for each core already.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "agg",  # no window opens, and `plt.show()` does not wait
}
_START = "import sys; sys.path[:] = sys.argv[1:]; from cutline.jobs.child import serve; serve()"


class Process:
    """It leads a process group, so whatever it starts can be stopped with it."""

    def __init__(self, pid: int, channel: Channel, wait: Callable[[], int | None]) -> None:
        self.channel = channel
        self._pid, self._wait = pid, wait
        self._talking = threading.Lock()
        self._ending = threading.Lock()
        self._ended = False

    def fork(self) -> "Process":
        """Raises `EOFError` or `OSError` if this process is gone."""
        ours, theirs = _socket_pair()
        channel = Channel(ours, ours)
        try:
            try:
                with self._talking:
                    self.channel.send(Fork())
                    self.channel.send_descriptor(theirs)
            finally:
                os.close(theirs)
            born = channel.receive()
        except (EOFError, OSError):
            channel.close()
            raise
        assert isinstance(born, Born)
        return Process(born.pid, channel, partial(self._wait_for_copy, born.pid))

    def clock(self) -> float:
        return clock_of(self._pid)

    def kill(self) -> None:
        with self._ending:
            if not self._ended:  # afterwards its id may be another's
                kill_group(self._pid)

    def end(self) -> int | None:
        """Kill it, and give its exit status if that is known; negative for a signal."""
        with self._ending:
            if self._ended:
                return None
            kill_group(self._pid)
            self._ended = True
        with self._talking:
            self.channel.close()
        return self._wait()

    def _wait_for_copy(self, pid: int) -> int | None:
        """Only its parent can learn how a process ended."""
        with self._talking, suppress(EOFError, OSError):
            if not self._ended:
                self.channel.send(Call("os:waitpid", (pid, 0)))
                if isinstance(answer := self.channel.receive(), Returned):
                    return os.waitstatus_to_exitcode(answer.value[1])
        return None


def start_process(can_fork: bool) -> Process:
    if can_fork:  # only a socket can carry the channel of a copy
        ours, theirs = _socket_pair()
        channel, their_input, their_output = Channel(ours, ours), theirs, theirs
    else:
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        channel = Channel(our_input, our_output)
    try:
        child = subprocess.Popen(
            [sys.executable, "-c", _START, *filter(None, sys.path)],
            stdin=their_input,
            stdout=their_output,
            env={**os.environ, **_ENVIRONMENT},
            # Ctrl-C is for the build to handle. The first says so on Unix, the second on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    finally:
        for descriptor in {their_input, their_output}:
            os.close(descriptor)
    return Process(child.pid, channel, child.wait)


def clock_of(pid: int) -> float:
    """Seconds, less those that a process has waited for a busy processor, where the system says."""
    waited = 0
    with suppress(OSError):
        waited = int(Path(f"/proc/{pid}/schedstat").read_text().split()[1])
    return time.monotonic() - waited / 1e9


def kill_group(pid: int) -> None:
    if sys.platform == "win32":
        with suppress(OSError):  # it has ended already
            os.kill(pid, signal.SIGTERM)  # and its job goes with it: see `windows.py`
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS, for a group of zombies
            os.killpg(pid, signal.SIGKILL)


def _socket_pair() -> tuple[int, int]:
    import socket

    one, other = socket.socketpair()
    return one.detach(), other.detach()
