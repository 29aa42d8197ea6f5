"""The one pass that takes out of a note what an edition must not have.

Whatever can be reached only through a private block is one of that block's slots, so leaving the
block out takes its links, figures, headings, footnotes, citations and widgets' states with it.
The same walk puts the slots in reading order, and moves the answers that are to come last.
"""

from dataclasses import replace

from cutline.notes.cells.slots import CellSource, QuotedCode, State
from cutline.notes.kinds import FEEDBACK, HIDDEN, REVEALING_INPUT, REVEALING_OUTPUT, Kind
from cutline.notes.model import (
    AnswerLink,
    Answers,
    Block,
    Footnote,
    GatheredAnswers,
    Label,
    Mention,
    Note,
    Verbatim,
)
from cutline.notes.private.edition import Edition
from cutline.notes.private.marks import Reason, Withheld
from cutline.notes.quizzes.model import ONLY_KEY, Marking
from cutline.notes.slots import ID_PREFIX_KEY, Slot, keys_in
from cutline.notes.writing.markup import math_characters

_REVEALING: dict[Kind, Reason] = {
    FEEDBACK: "quiz key",  # where it belongs to no choice
    REVEALING_INPUT: "revealing input",
    REVEALING_OUTPUT: "revealing output",
}


def published(note: Note, edition: Edition) -> Note:
    """A parsed note, which has everything where it was written, as `edition` has it."""
    answers = edition.answers_in(note)
    if note.doubts and answers != "omit":
        note = replace(note, doubts=())
    if not note.has_private_blocks or (answers == "keep" and not note.speaker_slots):
        return note
    return _walked(note, answers, edition.for_speaker)


def in_reading_order(note: Note) -> Note:
    """A note as its parser leaves it, with all that any edition can have."""
    whole = _walked(note, "keep", for_speaker=True)
    blocks = whole.all(Block)
    hidden = (s for s in whole.omitted if not isinstance(s, Label))
    return replace(
        whole,
        has_private_blocks=any(block.may_be_withheld for block in blocks),
        has_quizzes=any(block.response for block in blocks),
        omitted=tuple(hidden),
    )


def _walked(note: Note, answers: Answers, for_speaker: bool) -> Note:
    walk = _Walk(note, answers, for_speaker)
    walk.visit(note.body)
    walk.visit_footnotes()
    walk.visit_gathered_answers()
    walk.visit(note.summary)
    public = set(walk.slots.values()) if walk.speaker_notes else None
    walk.visit_speaker_notes()
    shown = walk.slots.values()
    omitted = []
    if walk.withheld:
        reached = set(shown)
        omitted = [slot for slot in note.slots.values() if slot not in reached]
        walk.drop_quotations(omitted)
    return replace(
        note,
        slots=walk.slots,
        speaker_slots=tuple(slot for slot in shown if slot not in public) if public else (),
        labels={slot.id: slot for slot in shown if isinstance(slot, Label) and slot.id},
        math_characters=math_characters(
            "".join([note.title_html, note.title_block.html, *walk.html])
        ),
        omitted=(*note.omitted, *omitted),
        withheld=(*note.withheld, *walk.withheld),
    )


class _Walk:
    def __init__(self, note: Note, answers: Answers, for_speaker: bool) -> None:
        self._note, self._answers, self._for_speaker = note, answers, for_speaker
        self.speaker_notes: list[tuple[str, Block]] = []
        self.slots: dict[str, Slot] = {}
        self.withheld: list[Withheld] = []
        self.html: list[str] = []  # of every passage that was reached
        self._mentioned: set[Footnote] = set()
        self._footnotes: list[Footnote] = []  # mentioned, and not yet visited
        self._moved: list[AnswerLink] = []

    def visit(self, html: str) -> None:
        self.html.append(html)
        for key in keys_in(html):
            if key == ID_PREFIX_KEY or key in self.slots:
                continue
            slot = self._note.slots[key]
            if isinstance(slot, Marking) and self._answers == "omit" and not slot.is_public:
                self.withheld += (Withheld("quiz key", slot.line, cut) for cut in slot.cuts)
                self._add(Verbatim(""), key)
            elif not isinstance(slot, Block):
                self._add(slot, key)
            elif reason := self._reason_against(slot):
                if ONLY_KEY not in slot.classes:
                    self.withheld.append(Withheld(reason, slot.line, slot.cut))
                self._add(Verbatim(slot.stub), key)
            elif slot.is_for_speaker:
                self._add(Verbatim(""), key)
                self.speaker_notes.append((key, slot))
            elif slot.is_answer and self._answers == "last":
                self._moved.append(AnswerLink(slot))
                self._add(self._moved[-1], key)
            else:
                self._add(slot, key)

    def _reason_against(self, block: Block) -> Reason | None:
        if block.kind == HIDDEN:
            return "hidden block"
        if block.is_for_speaker and not self._for_speaker:
            return "speaker's note"
        if self._answers != "omit":
            return None
        if block.is_answer:
            return "answer"
        return next((why for kind, why in _REVEALING.items() if kind == block.kind), None)

    def visit_speaker_notes(self) -> None:
        """They come last, so that slides have the numbers of the page, which lacks them."""
        if self._answers == "last":
            self._answers = "keep"
        for key, block in self.speaker_notes:
            self._add(block, key)
        self.visit_footnotes()

    def visit_footnotes(self) -> None:
        for footnote in self._footnotes:  # which grows when one footnote mentions another
            self._add(footnote)
        self._footnotes = []

    def visit_gathered_answers(self) -> None:
        if not self._moved:
            return
        self._answers = "keep"  # an answer inside another stays there
        self._add(GatheredAnswers(self._note.free_id("answers"), 0, tuple(self._moved)))
        for link in self._moved:
            self._add(link.answer)
        self.visit_footnotes()

    def drop_quotations(self, omitted: list[Slot]) -> None:
        """A traceback or a warning quotes the code that it passed through."""
        cells = (slot for slot in omitted if isinstance(slot, CellSource))
        lines = {line.strip() for cell in cells for line in cell.source.split("\n")}
        quoting = set()
        for key, slot in self.slots.items():
            if isinstance(slot, QuotedCode) and not lines.isdisjoint(slot.lines):
                self.slots[key] = Verbatim("")
                quoting.add(slot.line)
        self.withheld += (Withheld("revealing output", line) for line in sorted(quoting))

    def _add(self, slot: Slot, key: str = "") -> None:
        """What follows the body stands in no passage, so any new key will do for it."""
        self.slots.pop(key, None)  # a speaker's note leaves the place that was kept for it
        self.slots[key or f"end {len(self.slots)}"] = slot
        if isinstance(slot, Mention) and slot.footnote not in self._mentioned:
            self._mentioned.add(slot.footnote)
            self._footnotes.append(slot.footnote)
        answers = self._answers
        if isinstance(slot, State) and not slot.is_first and answers == "last":
            self._answers = "keep"  # the end of a note cannot follow a slider
        for passage in slot.passages():
            self.visit(passage.html)
        self._answers = answers
