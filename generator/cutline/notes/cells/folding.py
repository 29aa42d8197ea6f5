"""Printed lines as a block that folds when it is long."""

from cutline.notes import limits
from cutline.notes.model import Word
from cutline.notes.slots import Passage
from cutline.notes.writing.builder import NoteBuilder

#: A longer output shows only its first `_LINES_IN_VIEW`, until the reader asks for the rest.
_FOLDS_PAST = 30
_LINES_IN_VIEW = 15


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
