"""What the saved state of a notebook's widgets has to show."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from markdown_it.token import Token

from cutline.notes import limits, tokens
from cutline.notes.cells.model import AnswerEdge, Display, Output, PaneEdge, read_output
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.private.answers import is_answer_title

VIEW = "application/vnd.jupyter.widget-view+json"


def edges(state: Mapping[str, Any], child: int) -> tuple[list[Output], list[Output]]:
    """What stands before and after a child of a box, if that is a tab or a fold."""
    titles = state.get("titles") or ()
    title = titles[child] if child < len(titles) else table(state, "_titles").get(str(child))
    if isinstance(title, str) and is_answer_title(title):
        return [AnswerEdge(title)], [AnswerEdge()]
    if (kind := state.get("_model_name")) not in ("TabModel", "AccordionModel"):
        return [], []
    is_tab = kind == "TabModel"
    is_open = state.get("selected_index", 0 if is_tab else None) == child
    title = str(title or "").strip() or str(child + 1)
    return [PaneEdge(title, is_open, is_tab, is_first=not child)], [PaneEdge()]


def edge_token(edge: AnswerEdge | PaneEdge, line: int) -> Token:
    if not edge.title:
        return tokens.block_end(line)
    # Not with backslashes, since `\(` and `\[` would start a formula.
    title = re.sub(r"[^\w\s$]", lambda mark: f"&#{ord(mark[0])};", edge.title)
    if isinstance(edge, AnswerEdge):
        return tokens.block_start(tokens.BlockStart("solution", title), line)
    start = tokens.BlockStart("details", title, classes=("pane",), folded=not edge.is_open)
    if edge.is_tab:
        classes = ("selected",) * edge.is_open + ("first",) * edge.is_first
        start = tokens.BlockStart("tab", title, classes=classes)
    return tokens.block_start(start, line)


def shown_children(state: Mapping[str, Any]) -> list[int]:
    """A stack shows only the one that is selected."""
    places = range(len(state.get("children") or ()))
    is_stack = state.get("_model_name") == "StackModel"
    return [place for place in places if not is_stack or place == state.get("selected_index")]


def is_hidden(layout: Mapping[str, Any]) -> bool:
    return layout.get("display") == "none" or layout.get("visibility") == "hidden"


def outputs_in(model: str, widgets: Mapping[str, Any]) -> Iterator[Output]:
    seen: set[str] = set()

    def state_of(reference: object) -> Mapping[str, Any]:
        name = str(reference).removeprefix("IPY_MODEL_")
        return {
            "_model_name": table(widgets, name).get("model_name"),
            **table(widgets, name, "state"),
        }

    def within(reference: str, depth: int) -> Iterator[Output]:
        state = state_of(reference)
        if reference in seen or depth > limits.NESTING or is_hidden(state_of(state.get("layout"))):
            return
        seen.add(reference)
        for output in map(read_output, state.get("outputs") or []):
            if isinstance(output, Display) and VIEW in output.data:
                inner = table(output.data, VIEW).get("model_id")
                yield from within(f"IPY_MODEL_{inner}", depth + 1)
            else:
                yield output
        for place in shown_children(state):
            if inside := [*within(str(state["children"][place]), depth + 1)]:
                start, end = edges(state, place)
                yield from (*start, *inside, *end)

    return within(f"IPY_MODEL_{model}", 0)
