r"""Answers inside a formula: `\class{answer}{…}`, written out or by a macro."""

import re

from cutline.notes.inline.raw_html import text_in
from cutline.notes.kinds import RAW, Kinds
from cutline.notes.model import Block
from cutline.notes.private.answers import is_answer_name
from cutline.notes.private.marks import Cut, cut_of
from cutline.notes.slots import Passage
from cutline.notes.writing.builder import NoteBuilder

_ROW = re.compile(r'<mrow(?: class="([^"]*)")?[^<>]*>|</mrow>')
_COMMAND = re.compile(r"\\(?:class|htmlClass)\s*\{([^{}]*)\}\s*(?=\{)")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_BLANK = "<math><mi>…</mi></math>"


def with_answers_marked(
    builder: NoteBuilder, kinds: Kinds, formula: Passage, tex: str, line: int
) -> Passage:
    """Each answer is a formula of its own, so that it can move to the end of the note."""
    html, pieces, done, depth = formula.html, [], 0, 0
    stretches: list[tuple[int, int]] = []
    for tag in _ROW.finditer(html):
        if depth:
            depth += -1 if tag[0] == "</mrow>" else 1
            if not depth:
                stretches[-1] = (stretches[-1][0], tag.end())
        elif tag[1] and is_answer_name(tag[1].split(), kinds):
            stretches.append((tag.start(), len(html)))
            depth = 1
    if not stretches:
        return formula
    style = ' displaystyle="true"' if 'display="block"' in html else ""
    cuts = _cuts(tex, line, kinds)
    if len(cuts) != len(stretches):  # a macro writes some, so all of the formula's lines go
        cuts = [Cut(line, line + tex.count("\n"))] * len(stretches)
    for (start, end), cut in zip(stretches, cuts, strict=True):
        body = Passage(f"<math{style}>{html[start:end]}</math>", text_in(html[start:end]))
        block = Block("", line, RAW, Passage("", ""), body, is_answer=True, inline=True)
        block.cut, block.stub = cut, _BLANK
        pieces += [html[done:start], f"<mtext>{builder.add(block)}</mtext>"]
        done = end
    html = "".join([*pieces, html[done:]])
    return Passage(html, text_in(html))


def _cuts(tex: str, line: int, kinds: Kinds) -> list[Cut]:
    cuts, end = [], 0
    while command := _COMMAND.search(tex, end):
        end, depth = command.end(), 0
        for sign in _BRACE.finditer(tex, end) if is_answer_name(command[1].split(), kinds) else ():
            depth += {"{": 1, "}": -1}.get(sign[0], 0)
            if not depth:
                end = sign.end()
                first = line + tex.count("\n", 0, command.start())
                cuts.append(cut_of(tex, first, command.start(), end)._replace(stub=r"{\ldots}"))
                break
    return cuts
