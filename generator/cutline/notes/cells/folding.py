"""Printed lines as a block that folds when it is long."""

import re
from itertools import groupby

from cutline.notes import limits
from cutline.notes.model import QuotedCode, Word
from cutline.notes.slots import Passage
from cutline.notes.writing.builder import NoteBuilder

#: A longer output shows only its first `_LINES_IN_VIEW`, until the reader asks for the rest.
_FOLDS_PAST = 30
_LINES_IN_VIEW = 15


#: Python indents the code that it quotes, and IPython numbers it, under a line that names it.
_QUOTED = re.compile(r"\s|-+> *\d|Cell In|Input In|<ipython-input|\S+\.py in ")
_LINE_NUMBER = re.compile(r"^\s*(?:-+>)?\s*\d+ ")


def with_quotations(lines: list[Passage], builder: NoteBuilder, cell_line: int) -> list[Passage]:
    """Each frame of a traceback or a warning is a slot, since its code may be an answer's."""
    made: list[Passage] = []
    for is_quoted, group in groupby(lines, lambda line: bool(_QUOTED.match(line.text))):
        if not is_quoted:
            made += group
            continue
        htmls, texts = zip(*((line.html, line.text) for line in group), strict=True)
        code = {one.strip() for text in texts for one in (text, _LINE_NUMBER.sub("", text))}
        shown = Passage("\n".join(htmls), " ".join(texts))
        made.append(builder.passage(QuotedCode(cell_line, frozenset(code - {""}), shown)))
    return made


def folded(lines: list[Passage], builder: NoteBuilder, cell_line: int) -> Passage:
    """Only what is in view can be searched for."""
    if len(lines) > limits.OUTPUT_LINES:
        message = f"of {len(lines):,} printed lines, those in the middle are left out"
        builder.report(cell_line, message, "print less", "notice")
        half = limits.OUTPUT_LINES // 2
        lines = [*lines[:half], Passage("⋮", ""), *lines[-half:]]
    in_view = lines if len(lines) <= _FOLDS_PAST else lines[:_LINES_IN_VIEW]
    html = _block(in_view)
    if rest := lines[len(in_view) :]:
        summary = f"{builder.add(Word('more_lines'))} ({len(rest):,})"
        html += f'<details class="more"><summary>{summary}</summary>{_block(rest)}</details>'
    return Passage(html, " ".join(line.text for line in in_view))


def _block(lines: list[Passage]) -> str:
    return '<pre tabindex="0"><samp>' + "\n".join(line.html for line in lines) + "</samp></pre>"
