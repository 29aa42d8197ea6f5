"""Keeping what code displays, in place of sending it. A fork has no sockets to send it on."""

from __future__ import annotations

import base64
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_MOST_PRINTED = 50_000_000  # characters
_KEPT = ("comm_", "stream", "display_data", "update_display_data", "clear_output", "error")


class Recorder:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.messages: list[dict[str, Any]] = []
        self._printed = 0

    @contextmanager
    def recording(self) -> Iterator[None]:
        session = self._shell.kernel.session
        usual, self.messages, self._printed = session.send, [], 0

        def send(stream: Any, kind: Any, content: Any = None, *more: Any, **options: Any) -> None:
            name = kind if isinstance(kind, str) else kind["msg_type"]
            if not name.startswith(_KEPT):
                usual(stream, kind, content, *more, **options)
            else:
                self.add(name, content or kind["content"], options.get("buffers") or ())

        with ExitStack() as undo:
            undo.enter_context(replaced(session, "send", send))
            undo.enter_context(replaced(self._shell, "showtraceback", self.show_error))
            for name in ("stdout", "stderr"):
                if hasattr(getattr(sys, name), "pub_thread"):  # or the author has redirected it
                    undo.enter_context(replaced(sys, name, _Stream(name, self)))
            yield

    def add(self, kind: str, content: dict[str, Any], buffers: Any = ()) -> None:
        self._printed += len(content.get("text", "")) + 100
        if self._printed > _MOST_PRINTED and kind == "stream":
            raise OverflowError("it gave too much output")
        encoded = [base64.b64encode(buffer).decode() for buffer in buffers]
        self.messages.append({"msg_type": kind, "content": content, "buffers": encoded})

    def show_error(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """A state shows no traceback, and writing one takes longer than most states."""
        kind, error, _traceback = exc_tuple or sys.exc_info()
        self.add("error", {"ename": getattr(kind, "__name__", ""), "evalue": str(error)})


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, recorder: Recorder) -> None:
        self.name, self._recorder = name, recorder

    def write(self, text: str) -> int:
        if text:
            self._recorder.add("stream", {"name": self.name, "text": "" + text})
        return len(text)


@contextmanager
def replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    usual = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, usual)
