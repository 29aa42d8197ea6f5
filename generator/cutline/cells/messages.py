"""From a kernel's messages to the outputs that Jupyter would be left showing."""

from collections.abc import Iterable
from typing import Any

from cutline.notes.cells.model import Output, Printed, read_output

_SHOWN = ("stream", "display_data", "execute_result", "error")


class Displays:
    """A display with an id may be updated later, even by another cell."""

    def __init__(self) -> None:
        self._latest: dict[str, dict[str, Any]] = {}

    def note(self, messages: Iterable[dict[str, Any]]) -> None:
        for message in messages:
            if name := _display_id(message["content"]):
                self._latest[name] = message["content"]

    def outputs(self, messages: Iterable[dict[str, Any]]) -> tuple[Output, ...]:
        """Of one cell, as they stand after all that has been noted."""
        shown: list[Output] = []
        clear_at_next = False
        for message in messages:
            kind, content = message["msg_type"], message["content"]
            if kind == "clear_output":
                clear_at_next = bool(content.get("wait"))
                if not clear_at_next:
                    shown.clear()
            elif kind in _SHOWN:
                if clear_at_next:
                    shown.clear()
                    clear_at_next = False
                _add(shown, read_output(self._latest.get(_display_id(content), content)))
        return tuple(shown)


def outputs_of(messages: list[dict[str, Any]]) -> tuple[Output, ...]:
    displays = Displays()
    displays.note(messages)
    return displays.outputs(messages)


def _display_id(content: dict[str, Any]) -> str:
    return str((content.get("transient") or {}).get("display_id") or "")


def _add(shown: list[Output], output: Output) -> None:
    """Where a stream is cut into messages depends on the clock, so its pieces are joined."""
    last = shown[-1] if shown else None
    if not (isinstance(output, Printed) and isinstance(last, Printed)):
        shown.append(output)
    elif last.stream == output.stream != "traceback":
        shown[-1] = Printed(last.text + output.text, last.stream)
    elif output != last:  # compiled code, such as SciPy's, may report one error several times
        shown.append(output)
