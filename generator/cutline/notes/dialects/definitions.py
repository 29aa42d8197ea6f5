"""Definition lists, as Pandoc, MyST and MkDocs write them: a term, and under it `: its meaning`."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes.blocks.display_math import line_text
from cutline.notes.context import Context
from cutline.notes.dialects.lines import ByType, element, end_of_indented, opening, push
from cutline.notes.syntax import BlockRule, Dialect
from cutline.notes.tokens import line_of

_MARKER = re.compile(r"([:~](?: {1,4}|\t))\s*\S.*")
_PARAGRAPH = 3  # tokens


def _definition(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not (match := opening(_MARKER, state, first)):
        return False
    if silent:
        return True
    if not _follows_term(state):
        return False
    indent = state.sCount[first] + len(match[1].expandtabs(4))
    lazy = first + 1  # as in any paragraph, the first lines need no indent
    while lazy < end and not state.isEmpty(lazy) and not _ends_paragraph(state, lazy, end):
        lazy += 1
    stop = end_of_indented(state, lazy, end, state.sCount[first] + 2)
    if stop + 1 < end and line_text(state, stop + 1).startswith(("|", "+-")):
        return False  # the caption of the table below
    rest = state.getLines(first + 1, stop, indent, True)
    push(state, "definition", first, stop, f"{match[0][len(match[1]) :].lstrip()}\n{rest}")
    return True


def _ends_paragraph(state: StateBlock, line: int, end: int) -> bool:
    rules = state.md.block.ruler.getRules("paragraph")
    return state.sCount[line] < state.blkIndent or any(r(state, line, end, True) for r in rules)


def _follows_term(state: StateBlock) -> bool:
    last = state.tokens[-1].type if state.tokens else ""
    return last == "definition" or (
        last == "paragraph_close" and "\n" not in state.tokens[-2].content
    )


def _meaning(token: Token, context: Context) -> list[Token]:
    inside = _tight(context.blocks(token.content, line_of(token)))
    return [Token("meaning", "", 0, children=element("dd", inside))]


def _lists(found: list[Token], context: Context) -> list[Token]:
    made: list[Token] = []
    for token in found:
        if token.type != "meaning":
            made.append(token)
            continue
        entry = []
        if made[-1].type == "paragraph_close":
            entry = element("dt", _tight(made[-_PARAGRAPH:]))
            del made[-_PARAGRAPH:]
        entry += token.children or []
        if made and made[-1].type == "dl_close":
            made[-1:-1] = entry
        else:
            made += element("dl", entry)
    return made


def _tight(inside: list[Token]) -> list[Token]:
    if len(inside) == _PARAGRAPH and inside[0].type == "paragraph_open":
        inside[0].hidden = True
    return inside


DEFINITIONS = Dialect(
    "definitions",
    (BlockRule("definition", ":~", _definition, interrupts=("paragraph",)),),
    translate=ByType({"definition": _meaning}),
)
DEFINITION_LISTS = Dialect("definition lists", translate=_lists)
