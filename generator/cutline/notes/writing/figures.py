"""A `figure` block, as a request for the figure that it names."""

import re
from collections.abc import Mapping
from typing import Any

from cutline.notes.context import Context
from cutline.notes.front_matter.yaml_entries import as_text, load_entries
from cutline.notes.model import FigureRequest
from cutline.notes.slots import Passage
from cutline.notes.writing.builder import marked
from cutline.problems import Problem

_ID = re.compile(r"[\w:\-]+")
_CAPTION_BELOW_KEY = re.compile(r"^caption:[ \t]*(?:[|>][-+]?)?[ \t]*$", re.MULTILINE)


def figure_block(context: Context, name: str, body: str, line: int) -> FigureRequest | Passage:
    """The request of the block that starts on `line`, or the mark of its first fault."""
    builder = context.builder
    known = len(builder.problems)
    if len(name) > 1 and name[0] + name[-1] in ('""', "''", "<>"):
        name = name[1:-1]
    if not name:
        builder.report(line, "the figure block has no name", "write ```figure roc, or a .py file")
    entries = load_entries(body, prose=("caption",))
    for fault in entries.faults:
        message = f"bad figure block: {fault.message.text}"
        builder.report(line + 1 + fault.line, message, fault.message.hint)
    faults = builder.problems[known:]
    options = as_text(entries.values)
    lines = {key: line + 1 + entries.lines.get(key, -1) for key in options}
    if isinstance(options.get("caption"), str) and _CAPTION_BELOW_KEY.search(body):
        lines["caption"] += 1
    request = figure_request(context, name, options, lines, line)
    return _mark(name, faults[0]) if faults else request


def figure_request(
    context: Context, name: str, options: Mapping[str, Any], lines: Mapping[str, int], line: int
) -> FigureRequest | Passage:
    """`options` has the note's own `id` and `caption` too."""
    builder = context.builder
    known = len(builder.problems)
    options, lines = dict(options), dict(lines)
    given, given_line = options.pop("id", None), lines.pop("id", line)
    if isinstance(given, str) and _ID.fullmatch(given):
        builder.claim(given, given_line)
    elif given is not None:
        hint = "use letters, digits and hyphens; a dot would start a readout's name"
        builder.report(given_line, f"'{given}' cannot be a figure's id", hint)
    caption, caption_line = options.pop("caption", None) or "", lines.pop("caption", line)
    if not isinstance(caption, str):
        builder.report(caption_line, "the caption must be text", "put it in single quotes")
        caption = ""
    faults = builder.problems[known:]
    passage = context.inline(caption.strip(), caption_line)
    if faults:
        return _mark(name, faults[0])
    return FigureRequest(given or "", line, name, passage, options, lines, chosen=bool(given))


def _mark(name: str, fault: Problem) -> Passage:
    return marked(fault.message, f"figure {name}: {fault.message}", "div")
