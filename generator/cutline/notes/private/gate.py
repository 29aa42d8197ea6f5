"""Which of a note's slots a reader meets, and in what order. This is where answers move or go.

Whatever can be reached only through an answer is one of that answer's slots, so leaving the answer
out takes its links, figures, headings, footnotes and citations with it.
"""

from dataclasses import replace

from cutline.notes.model import (
    AnswerLink,
    Answers,
    Block,
    Comment,
    Footnote,
    GatheredAnswers,
    Label,
    Mention,
    Note,
    Verbatim,
)
from cutline.notes.slots import ID_PREFIX_KEY, Slot, keys_in


def as_published(note: Note, answers: Answers, for_speaker: bool = False) -> Note:
    """A parsed note, which has everything where it was written, as it is to be published."""
    if answers == "omit" and note.problems_if_omitted:
        note = replace(note, problems=note.problems + note.problems_if_omitted)
    if answers == "keep" and not note.speaker_slots:
        return note
    if not any(_may_be_withheld(slot) for slot in note.slots.values()):
        return note
    arrangement = arranged(note, answers, for_speaker)
    shown = set(arrangement.slots.values())
    return replace(arrangement, omitted=tuple(s for s in note.slots.values() if s not in shown))


def arranged(note: Note, answers: Answers = "keep", for_speaker: bool = True) -> Note:
    """`note` with only the slots that a reader meets, in that order."""
    walk = _Walk(note, answers, for_speaker)
    walk.visit(note.body)
    walk.visit_footnotes()
    walk.visit_gathered_answers()
    walk.visit(note.summary)
    public = set(walk.slots.values()) if walk.speaker_notes else None
    walk.visit_speaker_notes()
    shown = walk.slots.values()
    characters = [slot.math_characters for slot in shown if isinstance(slot, Block | Footnote)]
    return replace(
        note,
        slots=walk.slots,
        speaker_slots=tuple(slot for slot in shown if slot not in public) if public else (),
        labels={slot.id: slot for slot in shown if isinstance(slot, Label) and slot.id},
        math_characters="".join(sorted(set(note.own_math_characters).union(*characters))),
    )


def _may_be_withheld(slot: Slot) -> bool:
    return isinstance(slot, Comment) or (isinstance(slot, Block) and slot.may_be_withheld)


class _Walk:
    def __init__(self, note: Note, answers: Answers, for_speaker: bool) -> None:
        self._note, self._answers, self._for_speaker = note, answers, for_speaker
        self.speaker_notes: list[tuple[str, Block]] = []
        self.slots: dict[str, Slot] = {}
        self._mentioned: set[Footnote] = set()
        self._footnotes: list[Footnote] = []  # mentioned, and not yet visited
        self._moved: list[AnswerLink] = []

    def visit(self, html: str) -> None:
        for key in keys_in(html):
            if key == ID_PREFIX_KEY or key in self.slots:
                continue
            slot = self._note.slots[key]
            is_answer = isinstance(slot, Block) and slot.is_answer
            if self._answers == "omit" and (is_answer or isinstance(slot, Comment)):
                self._add(Verbatim(""), key)
            elif isinstance(slot, Block) and slot.is_for_speaker:
                self._add(Verbatim(""), key)
                self.speaker_notes.append((key, slot))
            elif isinstance(slot, Block) and is_answer and self._answers == "last":
                self._moved.append(AnswerLink(slot))
                self._add(self._moved[-1], key)
            else:
                self._add(slot, key)

    def visit_speaker_notes(self) -> None:
        """They come last, so that slides have the numbers of the page, which lacks them."""
        if self._answers == "last":
            self._answers = "keep"
        for key, block in self.speaker_notes if self._for_speaker else ():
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

    def _add(self, slot: Slot, key: str = "") -> None:
        """What follows the body stands in no passage, so any new key will do for it."""
        self.slots.pop(key, None)  # a speaker's note leaves the place that was kept for it
        self.slots[key or f"end {len(self.slots)}"] = slot
        if isinstance(slot, Mention) and slot.footnote not in self._mentioned:
            self._mentioned.add(slot.footnote)
            self._footnotes.append(slot.footnote)
        for passage in slot.passages():
            self.visit(passage.html)
