"""What a notebook's page would hold: each widget's state, and what each `Output` has captured."""

import base64
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cutline.cells.inside.canvases import CANVAS
from cutline.cells.kernel import Message
from cutline.cells.messages import outputs_of
from cutline.notes.cells.model import AnswerEdge, Display, Output
from cutline.notes.cells.stored_widgets import VIEW, answer_title

_REFERENCE = "IPY_MODEL_"
_WRITES = ("stream", "display_data", "update_display_data", "execute_result", "error")


@dataclass(eq=False)
class Area:
    """A place that outputs go to."""

    messages: list[Message] = field(default_factory=list)
    _clears_at_next: bool = False
    _was_cleared: bool = False  # in this state
    _was_written: bool = False

    @property
    def outputs(self) -> tuple[Output, ...]:
        return outputs_of(self.messages)

    def begin_state(self) -> None:
        """A function that never clears its output would otherwise show the whole walk."""
        self._clears_at_next, self._was_cleared, self._was_written = True, False, False

    def end_state(self) -> None:
        """Where a state displays nothing, Jupyter would go on showing whichever came before."""
        if self._was_cleared and not self._was_written:
            self.messages = []

    def drop_canvases(self, names: Container[str]) -> None:
        self.messages = without_canvases(self.messages, names)

    def take(self, kind: str, content: Mapping[str, Any]) -> None:
        if kind == "clear_output" and content.get("wait"):
            self._clears_at_next = self._was_cleared = True
            return
        self._was_written = True
        is_known = kind == "update_display_data" and any(
            message["content"].get("transient") == content["transient"] for message in self.messages
        )
        if kind == "clear_output" or (self._clears_at_next and not is_known):
            self.messages, self._clears_at_next = [], False
        if kind == "update_display_data" and not is_known:
            kind = "display_data"
        if kind == "error":  # its own line is enough: a traceback in each of many states is long
            content = {**content, "traceback": []}
        self.messages.append({"msg_type": kind, "content": content})


@dataclass(eq=False)
class Widget:
    id: str
    state: dict[str, Any] = field(default_factory=dict)
    area: Area = field(default_factory=Area)
    #: Whether the page has shown it as plain outputs, which nothing can add to later.
    is_settled: bool = False

    @property
    def kind(self) -> str:
        return str(self.state.get("_model_name", "")).removesuffix("Model")


class FrontEnd:
    def __init__(self) -> None:
        self.widgets: dict[str, Widget] = {}
        #: Counts whatever an `Output` captured.
        self.writes = 0
        self._capturing: list[Widget] = []

    def take(self, messages: Iterable[Message]) -> list[Message]:
        """Follows the messages of one request, and returns those that no widget captured."""
        left = []
        for message in messages:
            kind, content = message["msg_type"], message["content"]
            if kind in ("comm_open", "comm_msg"):
                self._update(kind, content, message.get("buffers") or [])
            elif kind == "comm_close":
                self.widgets.pop(content["comm_id"], None)
            elif self._capturing and is_write(message):
                self._capturing[-1].area.take(kind, content)
                self.writes += 1
                if self._capturing[-1].is_settled and kind in _WRITES:
                    left.append(message)
            else:
                left.append(message)
        self._capturing.clear()
        return left

    def named(self, reference: object) -> Widget | None:
        return self.widgets.get(str(reference).removeprefix(_REFERENCE))

    @staticmethod
    def model_of(output: Output) -> str:
        """The id of the widget that an output shows, or ""."""
        view = output.data.get(VIEW) if isinstance(output, Display) else None
        return str(view.get("model_id")) if view else ""

    def viewed(self, output: Output) -> Widget | None:
        return self.named(self.model_of(output))

    def contents(self, roots: Iterable[Widget]) -> list[Widget | Output]:
        """In reading order: each widget, once, and what the `Output`s among them hold."""
        seen: set[Widget] = set()

        def within(widget: Widget) -> Iterator[Widget | Output]:
            if widget in seen:
                return
            seen.add(widget)
            yield widget
            for place, child in enumerate(map(self.named, widget.state.get("children") or ())):
                inside, title = within(child) if child else (), answer_title(widget.state, place)
                yield from (AnswerEdge(title), *inside, AnswerEdge()) if title else inside
            for output in widget.area.outputs:
                yield from within(inner) if (inner := self.viewed(output)) else [output]

        return [item for root in roots for item in within(root)]

    def inside(self, roots: Iterable[Widget]) -> list[Widget]:
        return [item for item in self.contents(roots) if isinstance(item, Widget)]

    def in_answers(self, roots: Iterable[Widget]) -> set[Widget]:
        """Those that stand in a tab or fold whose title makes it an answer."""
        found, depth = set(), 0
        for item in self.contents(roots):
            if isinstance(item, AnswerEdge):
                depth += 1 if item.title else -1
            elif depth and isinstance(item, Widget):
                found.add(item)
        return found

    def _update(self, kind: str, content: Mapping[str, Any], buffers: list[Any]) -> None:
        data, name = content.get("data") or {}, content["comm_id"]
        if kind == "comm_open" and content.get("target_name") == "jupyter.widget":
            self.widgets[name] = Widget(name)
        elif name not in self.widgets or data.get("method") != "update":
            return
        widget, changed = self.widgets[name], dict(data.get("state") or {})
        for path, buffer in zip(data.get("buffer_paths") or (), buffers, strict=False):
            if len(path) == 1:
                changed[path[0]] = base64.b64encode(buffer).decode()
        if widget.kind == "Output":
            self._update_output(widget, changed)
        widget.state |= changed

    def _update_output(self, widget: Widget, changed: Mapping[str, Any]) -> None:
        if "msg_id" in changed:
            self._capturing = [other for other in self._capturing if other is not widget]
            self._capturing += [widget] if changed["msg_id"] else []
        if "outputs" in changed:
            # The kernel never hears of what was cleared, so only what it has added is news.
            known, now = list(widget.state.get("outputs") or ()), list(changed["outputs"])
            if now[: len(known)] != known or not now:
                widget.area.take("clear_output", {})
                known = []
            for stored in now[len(known) :]:
                widget.area.take(stored.get("output_type", ""), stored)
            self.writes += 1


def without_canvases(messages: Iterable[Message], names: Container[str]) -> list[Message]:
    """Less the still pictures of these plots, which are changed in place."""
    return [m for m in messages if m["content"].get("metadata", {}).get(CANVAS) not in names]


def is_write(message: Message) -> bool:
    return message["msg_type"] in _WRITES or message["msg_type"] == "clear_output"
