"""A `figure` block, as a request for the figure that it names."""

import re
from collections.abc import Mapping
from typing import Any

from cutline.notes.context import Context
from cutline.notes.front_matter.yaml_entries import as_text, load_entries
from cutline.notes.model import FigureRequest
from cutline.notes.slots import Passage
from cutline.notes.writing.builder import marked
from cutline.notes.writing.markup import escape, tidy
from cutline.problems import Problem

_ID = re.compile(r"[\w:\-]+")
_PROSE = ("caption", "alt")
_TEXT_BELOW_KEY = re.compile(r"^(caption|alt):[ \t]*(?:[|>][-+]?)?[ \t]*$", re.MULTILINE)


def figure_block(context: Context, name: str, body: str, line: int) -> FigureRequest | Passage:
    """The request of the block that starts on `line`, or the mark of its first fault."""
    builder = context.builder
    known = len(builder.problems)
    if len(name) > 1 and name[0] + name[-1] in ('""', "''", "<>"):
        name = name[1:-1]
    if not name:
        builder.report(line, "the figure block has no name", "write ```figure roc, or a .py file")
    entries = load_entries(body, prose=_PROSE)
    for fault in entries.faults:
        message = f"bad figure block: {fault.message.text}"
        builder.report(line + 1 + fault.line, message, fault.message.hint)
    faults = builder.problems[known:]
    options = as_text(entries.values)
    lines = {key: line + 1 + entries.lines.get(key, -1) for key in options}
    for key in set(_TEXT_BELOW_KEY.findall(body)):
        if isinstance(options.get(key), str):
            lines[key] += 1
    request = figure_request(context, name, options, lines, line)
    return _mark(name, faults[0]) if faults else request


def figure_request(
    context: Context, name: str, options: Mapping[str, Any], lines: Mapping[str, int], line: int
) -> FigureRequest | Passage:
    """`options` has the note's own `id`, `caption` and `alt` too."""
    builder = context.builder
    known = len(builder.problems)
    options, lines = dict(options), dict(lines)
    given, given_line = options.pop("id", None), lines.pop("id", line)
    if isinstance(given, str) and _ID.fullmatch(given):
        builder.claim(given, given_line)
    elif given is not None:
        hint = "use letters, digits and hyphens; a dot would start a readout's name"
        builder.report(given_line, f"'{given}' cannot be a figure's id", hint)
    texts = []
    for key in _PROSE:
        text, at = options.pop(key, None) or "", lines.pop(key, line)
        if not isinstance(text, str):
            builder.report(at, f"the {key} must be text", "put it in single quotes")
            text = ""
        texts.append((text.strip(), at))
    faults = builder.problems[known:]
    caption = context.inline(*texts[0])
    context.formulas.keeps_readouts = True  # only the text of an `alt` is used
    alt = context.inline(*texts[1])
    context.formulas.keeps_readouts = False
    if faults:
        return _mark(name, faults[0])
    request = FigureRequest(given or "", line, name, caption, options, lines, chosen=bool(given))
    request.alt = Passage(escape(tidy(alt.text)), "")
    return request


def _mark(name: str, fault: Problem) -> Passage:
    return marked(fault.message, f"figure {name}: {fault.message}", "div")
