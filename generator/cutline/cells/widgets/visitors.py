"""Two kinds of process that can visit a widget's states: forks of the kernel, and a second pass."""

import base64
import json
import re
import socket
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Protocol

from jupyter_client.kernelspec import KernelSpec

from cutline.cells.kernel import KernelError, KernelMessage, TimedOut, open_session
from cutline.cells.model import NoteJob
from cutline.cells.widgets.front_end import FrontEnd
from cutline.cells.widgets.kernel_calls import OWN_SECONDS, KernelCalls
from cutline.jobs.processes import clock_of
from cutline.jobs.workers import cause_of_death
from cutline.problems import Refusal, Severity

_ID = re.compile(r"[0-9a-f]{32}")

#: A widget's id, an attribute and its value; then the same for the widgets that are linked to it.
Move = list[tuple[str, str, Any]]


class Request(NamedTuple):
    moves: Sequence[Move]
    moved: int  # how many of those lead away from the start; the others keep a control there
    buttons: Sequence[str] = ()  # pressed after the moves
    canvases: Sequence[str] = ()  # drawn even if they have not changed
    may_cut_short: bool = False  # by calling the function of `interact` only for the last move
    draws_all: bool = False  # or else only the plots of the last move
    is_too_crowded: bool = False  # for a phone, so that no layout for one need be tried


class Answer(NamedTuple):
    messages: list[KernelMessage]  # one of type "move" comes before those of each move
    canvases: dict[str, dict[str, Any] | None]  # None if the function displayed it
    refused: str  # a file that the code was stopped from changing
    is_spent: bool  # the code may have changed data, so that the next visit would start elsewhere
    is_simple: bool  # each call that `interact` made only replaced what its `Output` held
    took_shortcut: bool
    inputs: dict[str, str]


class Lost(Exception):
    """A state hung, or killed its process. The visitor can go on to another."""

    def __init__(self, cause: str, seconds: float = 0) -> None:
        super().__init__(f"stopped after {seconds:g} seconds" if seconds else cause)
        self.hung = bool(seconds)


class StaysAtStart(Refusal):
    """The widget cannot be shown truly."""

    def __init__(self, reason: str, hint: str, severity: Severity = "notice") -> None:
        super().__init__(reason, hint, severity)


class WouldWrite(StaysAtStart):
    def __init__(self, file: str, request: Request) -> None:
        hint = "save files outside the function, or under `tempfile`'s folder"
        super().__init__(f"moving them would change {file}", hint)
        #: The ids of the controls that were away from their start.
        self.moved = [move[0][0] for move in request.moves[: request.moved]]


class Visitor(Protocol):
    #: Whether each visit starts where the cell left off, whatever the one before it did.
    starts_afresh: bool
    #: What it costs to have one more of its kind.
    seconds_to_start: float

    def visit(self, request: Request, seconds: float) -> Answer: ...

    def close(self) -> None:
        """Its next visit, if any, is in a new process."""


class KernelCopy:
    """The kernel as a cell left it, in a process that waits while the later cells run."""

    def __init__(self, line: socket.socket) -> None:
        self._line, self._talking = line, threading.Lock()

    @classmethod
    def of(cls, kernel: KernelCalls, shown: Sequence[str]) -> "KernelCopy | None":
        with (
            tempfile.TemporaryDirectory(prefix="cutline-") as private,
            socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener,
        ):
            listener.bind(address := f"{private}/copy")
            listener.listen()
            return cls(listener.accept()[0]) if kernel.keep_copy(address, shown) else None

    def ask(self, message: int, descriptors: Sequence[int] = ()) -> int:
        with self._talking, suppress(OSError, ValueError):
            socket.send_fds(self._line, [str(message).encode()], descriptors)
            return int(self._line.recv(32))
        raise StaysAtStart(
            "the copy of the kernel died", "the machine may be short of memory", "warning"
        )

    def close(self) -> None:
        self._line.close()


class Fork:
    starts_afresh, seconds_to_start = True, 0.0

    def __init__(self, copy: KernelCopy) -> None:
        self._copy, self._pid = copy, 0

    def visit(self, request: Request, seconds: float) -> Answer:
        if not self._pid:
            ours, theirs = socket.socketpair()
            self._connection = Connection(ours.detach())
            with theirs:
                self._pid = self._copy.ask(0, [theirs.fileno()])
        deadline = clock_of(self._pid) + seconds
        try:
            self._connection.send_bytes(json.dumps(request._asdict()).encode())
            while not self._connection.poll(0.1):
                if clock_of(self._pid) > deadline:
                    self.close()
                    raise Lost("", seconds)
            answer = Answer(**json.loads(self._connection.recv_bytes()))
        except (EOFError, OSError):
            raise Lost(f"its process died ({cause_of_death(self._end())})") from None
        if answer.is_spent:
            self.close()
        return answer

    def close(self) -> None:
        if self._pid:
            self._end()

    def _end(self) -> int:
        pid, self._pid = self._pid, 0
        with self._connection:
            return self._copy.ask(pid)


class SecondPass:
    """Another kernel, which runs the note's cells again and sweeps where the first could not."""

    starts_afresh = False

    def __init__(self, kernel: KernelSpec, job: NoteJob, seconds_to_start: float) -> None:
        self._spec, self._job, self.seconds_to_start = kernel, job, seconds_to_start
        self._open = ExitStack()
        self._kernel: KernelCalls | None = None
        self._is_spent = self._has_begun = self.has_run = False

    def aim(
        self, cell: int, first: FrontEnd, shown: Sequence[str], agrees: Callable[[FrontEnd], bool]
    ) -> None:
        """At widgets as `cell` left them in the `first` pass. Call it in the order of the cells."""
        if self._is_spent:
            self.close()
        self._cell, self._first, self._shown, self._agrees = cell, first, shown, agrees
        self._has_begun = False

    def visit(self, request: Request, seconds: float) -> Answer:
        if not self._has_begun:
            self._begin()
        assert self._kernel
        text = _renamed(json.dumps(request._asdict()), self._theirs)
        try:
            reply = self._kernel.ask(f"sweeping.mover.visit({text!r})", seconds)
        except KernelError as error:
            self.close()
            cause = error.message.text.replace("the kernel", "its process")
            raise Lost(cause, seconds if isinstance(error, TimedOut) else 0) from None
        answer = Answer(**json.loads(_renamed(reply, self._ours)))
        self._is_spent |= answer.is_spent
        return answer

    def finish(self) -> None:
        """Runs the rest of the note, so that its files are as its last cell leaves them."""
        if self._is_spent:
            self.close()
        with suppress(KernelError):
            self._run_until(len(self._job.cells))

    def close(self) -> None:
        self._open.close()
        self._kernel, self._is_spent, self._has_begun = None, False, False

    def _begin(self) -> None:
        hint = "where the kernel cannot be forked, the cells must give the same results twice"
        try:
            kernel = self._run_until(self._cell + 1)
        except KernelError as error:
            self.close()
            raise StaysAtStart(
                f"the note failed in a second pass: {error.message.text}", hint
            ) from None
        made, first = self._front_end.made, self._first.made
        self._theirs = dict(zip(first, made, strict=False))
        self._ours = dict(zip(made, first, strict=False))
        again = FrontEnd()
        again.take(json.loads(_renamed(json.dumps(self._messages), self._ours)))
        if len(made) != len(first) or not self._agrees(again):
            raise StaysAtStart("they start differently when the note is run again", hint)
        kernel.begin_sweep([self._theirs[name] for name in self._shown])
        self._has_begun = True

    def _run_until(self, end: int) -> KernelCalls:
        job, self.has_run = self._job, True
        if self._kernel:
            self._kernel.ask("sweeping.end()")
        else:
            opening = open_session(self._spec, job.file.parent, job.root, OWN_SECONDS)
            self._kernel = KernelCalls(self._open.enter_context(opening), job)
            self._front_end, self._done = FrontEnd(), 0
            self._messages: list[KernelMessage] = []
        for cell in job.cells[self._done : end]:
            self._kernel.session.seconds = cell.seconds
            reply = self._kernel.session.run(cell.source, as_cell=True)
            if reply.error and not cell.may_fail:
                raise KernelError(f"{reply.error['ename']}: {reply.error['evalue']}", "")
            self._front_end.take(reply.messages)
            self._messages += map(_as_data, reply.messages)
            self._done += 1
        return self._kernel


def _as_data(message: KernelMessage) -> KernelMessage:
    buffers = [base64.b64encode(buffer).decode() for buffer in message.get("buffers") or ()]
    return {"msg_type": message["msg_type"], "content": message["content"], "buffers": buffers}


def _renamed(text: str, names: dict[str, str]) -> str:
    """Each kernel gives its widgets ids of its own, but makes them in the same order."""
    return _ID.sub(lambda match: names.get(match[0], match[0]), text)
