"""What a notebook's page would hold: each widget's state, and what each `Output` has captured."""

import base64
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cutline.cells.kernel import KernelMessage
from cutline.cells.messages import outputs_of
from cutline.notes.cells.model import AnswerEdge, Display, Output, PaneEdge
from cutline.notes.cells.stored_widgets import VIEW, edges, is_hidden, shown_children

#: Set in the state of a tab or fold when code or a link follows which of its panes is open.
OBSERVED = "_cutline_observed"
_REFERENCE = "IPY_MODEL_"
_WRITES = ("stream", "display_data", "update_display_data", "execute_result", "error")


@dataclass(frozen=True, eq=False)
class Area:
    """A place that outputs go to."""

    messages: tuple[KernelMessage, ...] = ()
    clears_at_next: bool = False

    @cached_property
    def outputs(self) -> tuple[Output, ...]:
        return outputs_of(list(self.messages))

    def after(self, kind: str, content: Mapping[str, Any]) -> "Area":
        if kind == "clear_output":
            return Area(self.messages, True) if content.get("wait") else Area()
        if kind == "error":  # its own line is enough: a traceback in each of many states is long
            content = {**content, "traceback": []}
        if kind == "update_display_data" and any(
            message["content"].get("transient") == content["transient"] for message in self.messages
        ):
            return replace(self, messages=(*self.messages, {"msg_type": kind, "content": content}))
        message = {"msg_type": kind.removeprefix("update_"), "content": content}
        return Area((message,) if self.clears_at_next else (*self.messages, message))


@dataclass(frozen=True, eq=False)
class Widget:
    """At one moment. A change makes a new one, so a front end is quick to copy."""

    id: str
    state: Mapping[str, Any] = field(default_factory=dict)
    area: Area = Area()

    @property
    def kind(self) -> str:
        return str(self.state.get("_model_name", "")).removesuffix("Model")

    @property
    def has_panes(self) -> bool:
        return self.kind in ("Tab", "Accordion")

    @property
    def titles(self) -> dict[int, str]:
        """Of its panes, by place. Answers are left out, since an edition may not have them."""
        places = range(len(self.state["children"]) if self.has_panes else 0)
        starts = {place: edges(self.state, place)[0][0] for place in places}
        return {place: edge.title for place, edge in starts.items() if isinstance(edge, PaneEdge)}


class FrontEnd:
    def __init__(self) -> None:
        self.widgets: dict[str, Widget] = {}
        #: The id of every widget, closed ones too, in the order in which they were made.
        self.made: tuple[str, ...] = ()
        self._capturing: list[str] = []

    def copy(self) -> "FrontEnd":
        other = FrontEnd()
        other.widgets, other.made = dict(self.widgets), self.made
        return other

    def take(self, messages: Iterable[KernelMessage]) -> list[KernelMessage]:
        """Follows the messages of one request, and returns those that no widget captured."""
        left = []
        for message in messages:
            kind, content = message["msg_type"], message["content"]
            if kind in ("comm_open", "comm_msg"):
                self._update(kind, content, message.get("buffers") or [])
            elif kind == "comm_close":
                self.widgets.pop(content["comm_id"], None)
            elif self._capturing and is_write(message):
                self.write(self._capturing[-1], kind, content)
            else:
                left.append(message)
        self._capturing.clear()
        return left

    def write(self, name: str, kind: str, content: Mapping[str, Any]) -> None:
        if widget := self.widgets.get(name):
            self.widgets[name] = replace(widget, area=widget.area.after(kind, content))

    def change(self, name: str, changed: Mapping[str, Any]) -> None:
        widget = self.widgets[name]
        self.widgets[name] = replace(widget, state={**widget.state, **changed})

    def named(self, reference: object) -> Widget | None:
        return self.widgets.get(str(reference).removeprefix(_REFERENCE))

    @staticmethod
    def model_of(output: Output) -> str:
        """The id of the widget that an output shows, or ""."""
        view = output.data.get(VIEW) if isinstance(output, Display) else None
        return str(view.get("model_id")) if view else ""

    def links(self) -> Iterator[list[tuple[Widget, str]]]:
        """The source and target of each `jslink`, with their attributes."""
        for link in list(self.widgets.values()):
            if link.kind in ("Link", "DirectionalLink"):
                ends = (link.state["source"], link.state["target"])
                found = [(widget, key) for name, key in ends if (widget := self.named(name))]
                if len(found) == 2:
                    yield found

    def contents(
        self, roots: Iterable[str], hidden: bool = False, controls: Container[str] = ()
    ) -> list[Widget | Output]:
        """In reading order: each widget, once, and what the `Output`s among them hold.

        A tab or fold among `controls` shows only its open pane, and its answers.
        """
        seen: set[str] = set()

        def within(name: object) -> Iterator[Widget | Output]:
            if not (widget := self.named(name)) or widget.id in seen:
                return
            layout = self.named(widget.state.get("layout"))
            if not hidden and layout and is_hidden(layout.state):
                return
            seen.add(widget.id)
            yield widget
            children = widget.state.get("children") or ()
            switched = widget.titles if widget.id in controls else {}
            for place in range(len(children)) if hidden else shown_children(widget.state):
                if place not in switched:
                    start, end = edges(widget.state, place)
                    yield from (*start, *within(children[place]), *end)
                elif place == widget.state["selected_index"]:
                    yield from within(children[place])
            for output in widget.area.outputs:
                yield from within(inner) if (inner := self.model_of(output)) else [output]

        return [item for root in roots for item in within(root)]

    def inside(self, roots: Iterable[str], hidden: bool = True) -> list[Widget]:
        return [item for item in self.contents(roots, hidden) if isinstance(item, Widget)]

    def in_answers(self, roots: Iterable[str]) -> set[str]:
        """Those that stand in a tab or fold whose title makes it an answer."""
        found, depth = set(), 0
        for item in self.contents(roots, hidden=True):
            if isinstance(item, AnswerEdge):
                depth += 1 if item.title else -1
            elif depth and isinstance(item, Widget):
                found.add(item.id)
        return found

    def _update(self, kind: str, content: Mapping[str, Any], buffers: list[Any]) -> None:
        data, name = content.get("data") or {}, content["comm_id"]
        if kind == "comm_open" and content.get("target_name") == "jupyter.widget":
            self.widgets[name] = Widget(name)
            self.made += (name,)
        elif name not in self.widgets or data.get("method") != "update":
            return
        changed = dict(data.get("state") or {})
        for path, buffer in zip(data.get("buffer_paths") or (), buffers, strict=False):
            if len(path) == 1:
                is_encoded = isinstance(buffer, str)
                changed[path[0]] = buffer if is_encoded else base64.b64encode(buffer).decode()
        if "OutputModel" in (
            self.widgets[name].state.get("_model_name"),
            changed.get("_model_name"),
        ):
            self._update_output(name, changed)
        self.change(name, changed)

    def _update_output(self, name: str, changed: Mapping[str, Any]) -> None:
        if "msg_id" in changed:
            self._capturing = [other for other in self._capturing if other != name]
            self._capturing += [name] if changed["msg_id"] else []
        if "outputs" in changed:
            # The kernel never hears of what was cleared, so only what it has added is news.
            known = list(self.widgets[name].state.get("outputs") or ())
            now = list(changed["outputs"])
            if now[: len(known)] != known or not now:
                self.write(name, "clear_output", {})
                known = []
            for stored in now[len(known) :]:
                self.write(name, stored.get("output_type", ""), stored)


def is_write(message: KernelMessage) -> bool:
    return message["msg_type"] in _WRITES or message["msg_type"] == "clear_output"
