"""The reading order of a note's slots, and the labels and characters that follow from them."""

from dataclasses import replace

from cutline.notes.model import Block, Footnote, Label, Mention, Note
from cutline.notes.slots import Slot, keys_in


def arranged(note: Note) -> Note:
    """`note` with only the slots that a reader meets, in that order."""
    walk = _Walk(note)
    walk.visit(note.body)
    walk.visit_footnotes()
    walk.visit(note.summary)
    shown = walk.slots.values()
    characters = [slot.math_characters for slot in shown if isinstance(slot, Block | Footnote)]
    return replace(
        note,
        slots=walk.slots,
        labels={slot.id: slot for slot in shown if isinstance(slot, Label) and slot.id},
        math_characters="".join(sorted(set(note.own_math_characters).union(*characters))),
    )


class _Walk:
    def __init__(self, note: Note) -> None:
        self._note = note
        self.slots: dict[str, Slot] = {}
        self._mentioned: set[Footnote] = set()
        self._waiting: list[Footnote] = []

    def visit(self, html: str) -> None:
        for key in keys_in(html):
            self._add(key, self._note.slots[key])

    def visit_footnotes(self) -> None:
        for footnote in self._waiting:  # which grows when one footnote mentions another
            self._add(f"footnote {len(self.slots)}", footnote)
        self._waiting = []

    def _add(self, key: str, slot: Slot) -> None:
        self.slots[key] = slot
        if isinstance(slot, Mention) and slot.footnote not in self._mentioned:
            self._mentioned.add(slot.footnote)
            self._waiting.append(slot.footnote)
        for passage in slot.passages():
            self.visit(passage.html)
