"""A copy of the kernel as a cell left it. It only hands out copies of itself."""

from __future__ import annotations

import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from cutline.cells.inside.sweeping import Mover

#: These keep pools of threads, which a fork would wait on for ever.
_THREADED = ("polars", "jax", "tensorflow", "duckdb", "numba.np.ufunc.parallel")


def keep_copy(address: str, *arguments: Any) -> bool:
    """The copy connects to the build at `address`. False if a copy would not work."""
    pools = getattr(sys.modules.get("concurrent.futures.thread"), "_threads_queues", ())
    if any(name in sys.modules for name in _THREADED) or any(t.is_alive() for t in pools):
        return False
    mover = Mover(*arguments)
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as line:
        line.connect(address)
        if child := os.fork():
            os.waitpid(child, 0)
            return True
        try:
            if not os.fork():  # twice, so that the cells find no child that they did not start
                _hand_out(line, mover)
        finally:
            os._exit(0)


def _hand_out(line: socket.socket, mover: Mover) -> None:
    """A message with a descriptor asks for a copy. One without names a copy that is to end."""
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    if not line.recv(1, socket.MSG_PEEK):
        return None
    mover.prepare()
    gc.freeze()  # or each copy's first collection would copy every page that it shares
    while (received := socket.recv_fds(line, 32, 1))[0]:
        message, descriptors = received[:2]
        if not descriptors:
            os.kill(int(message), signal.SIGKILL)
            answer = os.waitstatus_to_exitcode(os.waitpid(int(message), 0)[1])
        elif answer := os.fork():
            os.close(descriptors[0])
        else:
            line.close()
            return _serve(Connection(descriptors[0]), mover)
        line.send(str(answer).encode())
    return None


def _serve(connection: Connection, mover: Mover) -> None:
    os.register_at_fork(after_in_child=connection.close)  # a pool must not hide this one's death
    with suppress(EOFError), mover.at_work():
        while True:
            connection.send_bytes(mover.visit(connection.recv_bytes().decode()).encode())
