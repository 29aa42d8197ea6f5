"""Printed lines as a block that folds when it is long."""

import re
from itertools import groupby

from cutline.notes import limits
from cutline.notes.cells.slots import QuotedCode
from cutline.notes.model import Word
from cutline.notes.slots import Passage
from cutline.notes.writing.builder import NoteBuilder

#: A longer output shows only its first and last lines, until the reader asks for the rest.
_FOLDS_PAST, _FIRST_LINES, _LAST_LINES = 30, 12, 8
#: The summary of a model, as statsmodels, R and Keras print it, is read as one table.
_SUMMARY = re.compile(r"\s*(?:={40,}\s*$|Coefficients:|Total params:)")
_LONGEST_SUMMARY = 150
_COLUMNS = re.compile(r"  |\t|[|│]|^\s*\[")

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
    if len(lines) > limits.OUTPUT_LINES:
        message = f"of {len(lines):,} printed lines, those in the middle are left out"
        builder.report(cell_line, message, "print less", "notice")
        half = limits.OUTPUT_LINES // 2
        lines = [*lines[:half], Passage("⋮", ""), *lines[-half:]]
    text = " ".join(line.text for line in lines)
    is_summary = len(lines) <= _LONGEST_SUMMARY and any(_SUMMARY.match(one.text) for one in lines)
    if len(lines) <= _FOLDS_PAST or is_summary:
        # A widget's changing number must stay in view, so its lines wrap unless they are a table.
        wraps = builder.in_state and not any(_COLUMNS.search(line.text) for line in lines)
        return Passage(_block(lines, wraps), text)
    middle = lines[_FIRST_LINES:-_LAST_LINES]
    summary = f"{builder.add(Word('more_lines'))} ({len(middle):,})"
    fold = f'<details class="more"><summary>{summary}</summary>{_block(middle)}</details>'
    return Passage(_block(lines[:_FIRST_LINES]) + fold + _block(lines[-_LAST_LINES:]), text)


def _block(lines: list[Passage], wraps: bool = False) -> str:
    start = '<pre class="sentences" tabindex="0">' if wraps else '<pre tabindex="0">'
    return f"{start}<samp>" + "\n".join(line.html for line in lines) + "</samp></pre>"
