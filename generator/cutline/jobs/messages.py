"""What the build and its child processes say to each other, and the channel that carries it."""

import os
import pickle
from typing import Any, NamedTuple

_LENGTH_BYTES = 8


class Prepare(NamedTuple):
    """Call a function that makes later work quicker. There is no answer."""

    function: str


class Fork(NamedTuple):
    """Make a copy, which answers `Born` on the socket that follows this message."""


class Born(NamedTuple):
    pid: int


class Call(NamedTuple):
    """Answered by `Returned` or `Raised`.

    The last call of a process is answered first by `Started`, now and then by `Steps`, and
    perhaps by `Early`.
    """

    function: str
    arguments: tuple[Any, ...]
    last: bool = False


class Started(NamedTuple):
    """The imports are done, and the time limit begins."""


class Steps(NamedTuple):
    """How far a call has got with the part of its work that it can count."""

    done: int
    total: int
    granted: float = 0  # seconds that are added to its time limit
    what: str = ""  # the steps are, if not what the call was started for
    remark: str = ""  # for the author, who is told of each once


class Early(NamedTuple):
    """A result that will do until the call returns a better one."""

    value: Any


class Returned(NamedTuple):
    value: Any


class Raised(NamedTuple):
    error: Exception


Message = Prepare | Fork | Born | Call | Started | Steps | Early | Returned | Raised


class Channel:
    """Has no buffer, so that a fork inherits no half-read message and no held lock."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._open = {incoming, outgoing}

    def send(self, message: Message) -> None:
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        left = memoryview(len(data).to_bytes(_LENGTH_BYTES) + data)
        while left:
            left = left[os.write(self._outgoing, left) :]

    def receive(self) -> Message:
        """Raises `EOFError` or `OSError` once the other end is gone."""
        message: Message = pickle.loads(self._read(int.from_bytes(self._read(_LENGTH_BYTES))))
        return message

    def send_descriptor(self, descriptor: int) -> None:
        import socket

        with socket.socket(fileno=os.dup(self._outgoing)) as line:
            socket.send_fds(line, [b"."], [descriptor])

    def receive_descriptor(self) -> int:
        import socket

        with socket.socket(fileno=os.dup(self._incoming)) as line:
            _, descriptors, _, _ = socket.recv_fds(line, 1, 1)
        if not descriptors:
            raise EOFError
        os.set_inheritable(descriptors[0], False)
        return descriptors[0]

    def close(self) -> None:
        while self._open:
            os.close(self._open.pop())

    def _read(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not (part := os.read(self._incoming, min(size - len(data), 1 << 20))):
                raise EOFError
            data += part
        return data
