"""A child process's own side: it answers the build until the build goes, however it goes."""

import atexit
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NoReturn

from cutline.jobs.messages import (
    Born,
    Call,
    Channel,
    Early,
    Fork,
    Prepare,
    Raised,
    Returned,
    Started,
    Steps,
)
from cutline.jobs.processes import kill_group

_REPORT_EVERY = 0.1


@dataclass
class Tally:
    done: int = 0
    total: int = 0
    granted: float = 0
    what: str = ""
    remark: str = ""
    send_early: Callable[[Any], None] = field(default=lambda _: None)


#: A process's last call may count its steps here, and the build is kept told of them.
tally = Tally()


def serve() -> None:
    channel = Channel(os.dup(0), os.dup(1))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a figure prints must not get among the answers
    # By lines, so that nothing is lost to a kill or printed again by a fork.
    sys.stdout = open(1, "w", buffering=1, errors="backslashreplace", closefd=False)  # noqa: SIM115
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        from cutline.jobs.windows import lead_a_job

        lead_a_job()
    with suppress(EOFError, OSError):
        while True:
            match channel.receive():
                case Prepare(function):
                    _prepare(function)
                case Fork():
                    channel = _fork(channel)
                case Call(function, arguments, last=False):
                    channel.send(_outcome(_named(function), arguments))
                case Call(function, arguments, last=True):
                    _answer_last(channel, _named(function), arguments)
                    return
    os._exit(0)


def _named(function: str) -> Callable[..., Any]:
    module, _, name = function.partition(":")
    found: Callable[..., Any] = getattr(import_module(module), name)
    return found


def _outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Returned | Raised:
    try:
        return Returned(function(*arguments))
    except Exception as error:
        return Raised(error)


def _prepare(function: str) -> None:
    gc.disable()  # imports make little garbage, and looking for it slows them
    # A library that is missing or broken fails again where it is needed, and is reported there.
    with suppress(Exception):
        _named(function)()
    gc.freeze()  # or a fork's first collection would copy every page that it shares
    gc.enable()


def _fork(channel: Channel) -> Channel:
    """Returns twice: to each process, the channel that it is to serve from now on."""
    assert sys.platform != "win32"
    descriptor = channel.receive_descriptor()
    if os.fork():
        os.close(descriptor)
        return channel
    os.setsid()
    channel.close()
    own = Channel(descriptor, descriptor)
    own.send(Born(os.getpid()))
    return own


def _answer_last(
    channel: Channel, function: Callable[..., Any], arguments: tuple[Any, ...]
) -> None:
    pid, sending = os.getpid(), threading.Lock()
    # Handlers run last first: those of the call tidy up, and those of the warm process never run.
    atexit.register(_leave)
    if sys.platform != "win32":
        # A pool's process that kept the channel open would hide the death of this one.
        os.register_at_fork(after_in_child=channel.close)
    tally.granted = tally.done = tally.total = 0  # a warm-up may have counted

    def send_early(value: Any) -> None:
        with sending:
            channel.send(Early(value))

    tally.send_early = send_early
    channel.send(Started())
    threading.Thread(target=_end_with_build, args=(channel,), daemon=True).start()
    threading.Thread(target=_report_steps, args=(channel, sending), daemon=True).start()
    outcome = _outcome(function, arguments)
    if os.getpid() == pid:  # and not a fork that the call left running
        sending.acquire()  # for good: nothing follows the outcome
        channel.send(outcome)


def _end_with_build(channel: Channel) -> None:
    with suppress(EOFError, OSError):
        channel.receive()
    kill_group(os.getpid())


def _report_steps(channel: Channel, sending: threading.Lock) -> None:
    reported = Steps(0, 0)
    with suppress(OSError):
        while True:
            time.sleep(_REPORT_EVERY)
            steps = Steps(tally.done, tally.total, tally.granted, tally.what, tally.remark)
            if steps != reported:
                with sending:
                    channel.send(reported := steps)


def _leave() -> NoReturn:
    """Without taking the interpreter apart, which is slower than most figures."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()
    os._exit(0)
