"""What a notebook's page would hold: each widget's state, and what each `Output` has captured."""

import base64
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cutline.cells.kernel import Message
from cutline.cells.messages import outputs_of
from cutline.notes.notebooks.model import Display, Output

_VIEW = "application/vnd.jupyter.widget-view+json"
_REFERENCE = "IPY_MODEL_"
_WRITES = ("stream", "display_data", "update_display_data", "execute_result", "error")


@dataclass(eq=False)
class Area:
    """A place that outputs go to."""

    messages: list[Message] = field(default_factory=list)
    clears_at_next: bool = False

    @property
    def outputs(self) -> tuple[Output, ...]:
        return outputs_of(self.messages)

    def take(self, kind: str, content: Mapping[str, Any]) -> None:
        if kind == "clear_output" and content.get("wait"):
            self.clears_at_next = True
            return
        is_known = kind == "update_display_data" and any(
            message["content"].get("transient") == content["transient"] for message in self.messages
        )
        if kind == "clear_output" or (self.clears_at_next and not is_known):
            self.messages, self.clears_at_next = [], False
        if kind == "update_display_data" and not is_known:
            kind = "display_data"
        # The error's own line is enough: a traceback in each of many states is long.
        self.messages.append(
            {
                "msg_type": kind,
                "content": {**content, "traceback": []} if kind == "error" else content,
            }
        )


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
        view = output.data.get(_VIEW) if isinstance(output, Display) else None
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
            for child in filter(None, map(self.named, widget.state.get("children") or ())):
                yield from within(child)
            for output in widget.area.outputs:
                yield from within(inner) if (inner := self.viewed(output)) else [output]

        return [item for root in roots for item in within(root)]

    def inside(self, roots: Iterable[Widget]) -> list[Widget]:
        return [item for item in self.contents(roots) if isinstance(item, Widget)]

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


def is_write(message: Message) -> bool:
    return message["msg_type"] in _WRITES or message["msg_type"] == "clear_output"
