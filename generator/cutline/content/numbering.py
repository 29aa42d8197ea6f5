"""The numbers of one note's figures, equations, blocks and footnotes, and their names."""

from collections.abc import Mapping
from dataclasses import dataclass

from cutline.content.settings import localised
from cutline.notes.kinds import FIGURE
from cutline.notes.model import Block, Equation, FigureRequest, Mention, Note
from cutline.notes.slots import Passage, Slot
from cutline.words import Words


@dataclass(frozen=True)
class Numbering:
    numbers: Mapping[Slot, str]
    #: The ids that are made of numbers: of each footnote, and of its first mention.
    ids: Mapping[Slot, str]

    def name(self, label: Block | FigureRequest, words: Words, lang: str) -> str:
        """Such as "Figure 2" or "Proof"."""
        kind = label.kind if isinstance(label, Block) else FIGURE
        word = localised(kind.title, lang) or words.get(kind.name, "")
        return word.replace("{n}", self.numbers.get(label, "")).strip()

    def tag(self, equation: Equation, parentheses: bool) -> Passage:
        number = self.numbers.get(equation, "")
        shown = equation.tag or Passage(number, number)
        return Passage(f"({shown.html})", f"({shown.text})") if parentheses else shown


def number(note: Note) -> Numbering:
    numbers: dict[Slot, str] = {}
    ids: dict[Slot, str] = {}
    counts: dict[str, int] = {}
    for slot in note.slots.values():
        if counter := _counter(slot):
            counts[counter] = counts.get(counter, 0) + 1
            numbers[slot] = str(counts[counter])
        elif isinstance(slot, Mention) and slot.footnote not in numbers:
            counts["footnote"] = count = counts.get("footnote", 0) + 1
            numbers[slot.footnote] = str(count)
            ids[slot.footnote] = _free_id(f"fn-{count}", note)
            ids[slot] = _free_id(f"fnref-{count}", note)
    return Numbering(numbers, ids)


def _counter(slot: Slot) -> str:
    if isinstance(slot, Block):
        return slot.kind.counter if slot.numbered else ""
    if isinstance(slot, Equation):
        return "" if slot.tag is not None else "equation"
    return FIGURE.counter if isinstance(slot, FigureRequest) else ""


def _free_id(name: str, note: Note) -> str:
    free, suffix = name, 0
    while free in note.labels:
        suffix += 1
        free = f"{name}-{suffix}"
    return free
