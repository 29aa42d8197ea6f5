"""What the saved state of a notebook's widgets has to show."""

from collections.abc import Iterator, Mapping
from typing import Any

from cutline.notes import limits
from cutline.notes.cells.model import AnswerEdge, Display, Output, read_output
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.private.answers import is_answer_title

VIEW = "application/vnd.jupyter.widget-view+json"


def answer_title(state: Mapping[str, Any], child: int) -> str:
    """The title of a tab or of an accordion's fold, if it is an answer's. Else ""."""
    titles = state.get("titles") or ()
    title = titles[child] if child < len(titles) else table(state, "_titles").get(str(child))
    return title if isinstance(title, str) and is_answer_title(title) else ""


def outputs_in(model: str, widgets: Mapping[str, Any]) -> Iterator[Output]:
    seen: set[str] = set()

    def within(name: str, depth: int) -> Iterator[Output]:
        if name in seen or depth > limits.NESTING:
            return
        seen.add(name)
        state = table(widgets, name, "state")
        for output in map(read_output, state.get("outputs") or []):
            if not (isinstance(output, Display) and VIEW in output.data):
                yield output
        for place, child in enumerate(state.get("children") or []):
            inside = [*within(str(child).removeprefix("IPY_MODEL_"), depth + 1)]
            title = answer_title(state, place)
            yield from [AnswerEdge(title), *inside, AnswerEdge()] if title and inside else inside

    return within(model, 0)
