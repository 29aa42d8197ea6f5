"""A `figure` block, as a request that the publisher answers."""

import re
from dataclasses import replace

from cutline.notes.draft import Draft, marked
from cutline.notes.inline import Context
from cutline.notes.markup import slug
from cutline.notes.model import FigureRequest, slot
from cutline.notes.yamlish import as_text, load_entries

_ID = re.compile(r"[\w:\-]+")


def figure_block(
    context: Context, figures: list[FigureRequest], name: str, body: str, line: int
) -> str:
    """Add the block that starts on `line` to `figures` and return its slot, or mark its faults."""
    draft = context.draft
    known = len(draft.problems)
    if len(name) > 1 and name[0] + name[-1] in ('""', "''", "<>"):
        name = name[1:-1]
    if not name:
        draft.report(line, "the figure block has no name", "write ```figure roc, or a .py file")
    entries = load_entries(body, prose=("caption",))
    for fault in entries.faults:
        draft.report(line + 1 + fault.line, f"bad figure block: {fault.message}", fault.hint)
    options = as_text(entries.values)
    lines = {key: line + 1 + entries.lines.get(key, -1) for key in options}
    given, given_line = options.pop("id", None), lines.pop("id", line)
    if isinstance(given, str) and _ID.fullmatch(given):
        draft.claim(given, given_line)
    elif given is not None:
        hint = "use letters, digits and hyphens; a dot would start a readout's name"
        draft.report(given_line, f"'{given}' cannot be a figure's id", hint)
    caption, caption_line = options.pop("caption", None) or "", lines.pop("caption", line)
    if not isinstance(caption, str):
        draft.report(caption_line, "the caption must be text", "put it in single quotes")
        caption = ""
    faults = draft.problems[known:]
    caption_line += bool(re.search(r"^caption:[ \t]*(?:[|>][-+]?)?[ \t]*$", body, re.MULTILINE))
    html = context.inline(caption.strip(), caption_line)
    if faults:
        return marked(faults[0].message, f"figure {name}: {faults[0].message}", "div") + "\n"
    number = len(figures) + 1
    figures.append(FigureRequest(name, given or "", number, html, "", options, line, lines))
    return slot("figure", number - 1) + "\n"


def with_id(figure: FigureRequest, draft: Draft) -> FigureRequest:
    if figure.id:
        return figure
    stem = re.split(r"[\\/]", figure.name)[-1].removesuffix(".py")
    return replace(figure, id=draft.derive(slug(stem.replace(".", "-")) or "figure", figure.line))
