"""The numbers of one note's sections, blocks, figures, equations and footnotes, and their names."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cutline.content.settings import localised
from cutline.notes.kinds import FIGURE, Kind
from cutline.notes.model import AnswerLink, Block, Equation, FigureRequest, Heading, Mention, Note
from cutline.notes.slots import Passage, Slot
from cutline.text import letters
from cutline.words import Words

_SECTION_DEPTH = 2  # 2.1 and 2.1.3, as in a table of contents
_PLAIN_ITEM = re.compile(r"[\d–]+(?: \(\S+\))?|\(\S+\)")
_UNNAMED = ("tour", "speaker", "plain", "raw")


@dataclass(frozen=True)
class Numbering:
    chapter: str  # "" where numbers restart with no prefix
    numbers: Mapping[Slot, str]
    #: Ids made of numbers: of footnotes and moved answers, and of the places that lead to them.
    ids: Mapping[Slot, str]

    def name(self, label: Block | FigureRequest, words: Words, lang: str) -> str:
        """Such as "Theorem 2.3" or "Proof"; "" for a block that has no heading."""
        kind = label.kind if isinstance(label, Block) else FIGURE
        if kind.style in _UNNAMED:
            return ""
        return with_number(word_for(kind, words, lang), self.numbers.get(label, ""), words)

    def tag(self, equation: Equation, parentheses: bool) -> Passage:
        number = self.numbers.get(equation, "…")
        shown = Passage(number, number) if equation.tag is None else equation.tag
        return Passage(f"({shown.html})", f"({shown.text})") if parentheses else shown

    def section_mark(self, heading: Heading) -> str:
        """The HTML that stands before a heading's words."""
        number = self.numbers.get(heading)
        return f'<span class="number">{number}</span> ' if number else ""


def word_for(kind: Kind, words: Words, lang: str) -> str:
    """What the settings call a kind, else a catalogue, else its name. It may hold `{n}`."""
    if word := localised(kind.title, lang) or words.get(kind.name):
        return word
    return words["answer"] if kind.is_answer else kind.name.replace("-", " ").capitalize()


def with_number(word: str, number: str, words: Words) -> str:
    if number and "{n}" not in word:
        word = words["numbered"].replace("{name}", word)
    return word.replace("{n}", number).strip()


def number(note: Note, chapter: str) -> Numbering:
    """Everything is counted in the order in which a reader meets it."""
    numbers: dict[Slot, str] = {}
    ids: dict[Slot, str] = {}
    counts: Counter[str] = Counter()
    sections = _Sections()
    prefix = f"{chapter}." if chapter else ""
    for slot in note.slots.values():
        if isinstance(slot, Heading):
            if chapter and (section := sections.count(slot)):
                numbers[slot] = prefix + section
        elif isinstance(slot, Equation) and slot.group and slot.tag is None:
            group = numbers[slot.group]
            numbers[slot] = group + letters(counts[f"in {group}"])
            counts[f"in {group}"] += 1
        elif counter := _counter(slot):
            counts[counter] += 1
            numbers[slot] = f"{prefix}{counts[counter]}"
        elif isinstance(slot, Mention) and slot.footnote not in numbers:
            counts["a footnote"] += 1
            numbers[slot.footnote] = count = str(counts["a footnote"])
            ids[slot.footnote] = note.free_id(f"fn-{count}")
            ids[slot] = note.free_id(f"fnref-{count}")
        elif isinstance(slot, AnswerLink):
            counts["a moved answer"] += 1
            count = str(counts["a moved answer"])
            ids[slot] = note.free_id(f"question-{count}")
            ids[slot.answer] = slot.answer.id or note.free_id(f"answer-{count}")
    numbers.update(_answer_numbers(note, prefix))
    return Numbering(chapter, numbers, ids)


def _answer_numbers(note: Note, prefix: str) -> Iterator[tuple[AnswerLink, str]]:
    """What follows the word "Answer" at the end of a note, so that no two have one name."""
    links = [link for link in note.all(AnswerLink) if not link.answer.about]
    listed = {link.answer.item for link in links if is_plain_item(link.answer)}
    free = (str(n) for n in itertools.count(1) if str(n) not in listed)
    alike: dict[tuple[Block | None, str, str], list[AnswerLink]] = {}
    for link in links:
        answer = link.answer
        if answer.question or answer.item:
            word = answer.kind.name if answer.kind.is_answer else "answer"
            alike.setdefault((answer.question, answer.item, word), []).append(link)
        else:
            yield link, prefix + next(free)
    for group in alike.values():
        for place, link in enumerate(group, 1):
            item = link.answer.item
            if is_plain_item(link.answer):
                own = prefix + item if item[0].isdigit() else item
                yield link, own + (f" #{place}" if len(group) > 1 else "")
            elif len(group) > 1:
                yield link, str(place)


def is_plain_item(answer: Block) -> bool:
    """Whether its question is only an item of a list, such as "3", "3 (a)" or "(b)"."""
    return not answer.question and _PLAIN_ITEM.fullmatch(answer.item) is not None


def _counter(slot: Slot) -> str:
    if isinstance(slot, Block):
        return slot.kind.counter if slot.numbered else ""
    if isinstance(slot, Equation):
        return "an equation" if slot.tag is None else ""
    return FIGURE.counter if isinstance(slot, FigureRequest) else ""


class _Sections:
    """A heading's depth is how many headings above it are open, whatever levels they skip."""

    def __init__(self) -> None:
        self._above: list[Heading] = []
        self._counts = [0] * _SECTION_DEPTH

    def count(self, heading: Heading) -> str:
        """Its number within the chapter; "" if it has none."""
        if heading.is_title or heading.nested:
            return ""
        self._above = [one for one in self._above if one.level < heading.level] + [heading]
        depth = len(self._above)
        if depth > _SECTION_DEPTH or not all(one.numbered for one in self._above):
            return ""
        self._counts[depth - 1] += 1
        self._counts[depth:] = [0] * (_SECTION_DEPTH - depth)
        return ".".join(map(str, self._counts[:depth]))
