"""Finds the question that each answer belongs to, so that it has a name at the end of the note.

It reads the finished HTML. So it finds an answer however that was written, and a list item has
the number that the browser gives it.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from cutline.notes import limits
from cutline.notes.blocks.lettered_lists import MARKS
from cutline.notes.inline.raw_html import text_in
from cutline.notes.kinds import HIDDEN
from cutline.notes.model import Block, Heading
from cutline.notes.private.answers import is_answer_title
from cutline.notes.slots import Passage, Slot

_LANDMARK = re.compile(
    r"\0(?P<key>[^\0]*)\0|<p>(?:<strong>(?P<lead>[^\0<]{1,80}))?"
    r"|<(?P<end>/?)(?P<tag>[ou]l|li)\b(?P<given>[^<>\0]*)"
)
_GIVEN = re.compile(r"""\b(start|value|type)=["']?(\d{1,9}|[aAiI])\b""")
#: How a heading or a bold lead-in names a question: "Exercise 2.1", "Q3", "第 2 题".
_QUESTION_TITLE = re.compile(
    r"(?:exercise|problem|question|task|q|aufgabe|übung|frage|exercice|problème|ejercicio|problema"
    r"|pregunta|[练練习習][习習题題]|[问問][题題]?|演習|第) ?\d+(?:\.\d+)*(?:[a-z]\b| ?[题題問])?",
    re.IGNORECASE,
)
_HINT_TITLE = re.compile(r"\W*(?:hints?|hinweise?|indications?|pistas?|提示|ヒント)\W*\d*", re.I)
#: These ask nothing. Between an exercise and its solution, they are there to help.
_ASIDES = (
    *("theorem", "lemma", "proposition", "corollary", "conjecture"),
    *("definition", "algorithm", "remark"),
)


@dataclass(frozen=True)
class _Name:
    block: Block | None = None
    title: str = ""  # where a heading or a bold lead-in names the question
    marks: tuple[str, ...] = ()  # of the list items, outermost first
    section: str = ""

    def __bool__(self) -> bool:
        return bool(self.block or self.title or self.marks)

    def with_mark(self, mark: str) -> "_Name":
        return replace(self, marks=(*self.marks, mark))


@dataclass
class _Question:
    name: _Name
    inside: "list[_Part]" = field(default_factory=list)


@dataclass
class _Item:
    mark: str
    is_first: bool
    inside: "list[_Part]" = field(default_factory=list)


class _Paragraph:
    pass


#: A `Block` here is an answer.
_Part = _Question | _Item | _Paragraph | Heading | Block


def find_questions(body: list[Passage], slots: Mapping[str, Slot]) -> None:
    """Sets `question` and `item` of each answer in a note's body."""
    if not any(isinstance(slot, Block) and slot.is_answer for slot in slots.values()):
        return
    html = "".join(part.html for part in body)
    names = dict(_Matcher(_Name()).match(_parts(html, slots)))
    sections: dict[tuple[str, ...], set[str]] = {}
    for name in names.values():
        if not (name.block or name.title):
            sections.setdefault(name.marks, set()).add(name.section)
    for answer, name in names.items():
        title, marks = name.title, [f"({mark})" for mark in name.marks]
        if marks and not (name.block or title):
            if len(sections[name.marks]) > 1:  # each section has a list that starts anew
                title = name.section
            if not title and name.marks[0][0].isdigit():
                marks[0] = name.marks[0] + " "
        answer.question, answer.item = name.block, f"{title} {''.join(marks)}".strip()


def _parts(html: str, slots: Mapping[str, Slot]) -> list[_Part]:
    """The questions, list items, paragraphs, headings and answers in a passage."""
    top: list[_Part] = []
    lists: list[_List] = []
    for found in _LANDMARK.finditer(html):
        here = lists[-1].inside if lists else top
        if found["key"] is not None:
            here += _parts_of(slots.get(found["key"]), slots)
        elif not found["tag"]:
            title = _QUESTION_TITLE.match(text_in(found["lead"] or ""))
            here.append(_Question(_Name(title=title[0])) if title else _Paragraph())
        elif found["tag"] == "li":
            if lists and not found["end"]:
                lists[-1].start_item(found["given"])
        elif found["end"]:
            del lists[-1:]
        elif len(lists) < limits.NESTING:
            lists.append(_List(here, found["given"], is_ordered=found["tag"] == "ol"))
    return top


def _parts_of(slot: Slot | None, slots: Mapping[str, Slot]) -> list[_Part]:
    if isinstance(slot, Heading):
        return [slot]
    if slot is None or (isinstance(slot, Block) and (slot.is_for_speaker or slot.kind == HIDDEN)):
        return []
    if isinstance(slot, Block) and slot.is_answer:
        return [slot]
    inside = [part for passage in slot.passages() for part in _parts(passage.html, slots)]
    if isinstance(slot, Block):
        if slot.kind.style != "captioned" and slot.kind.counter and slot.numbered:
            return [_Question(_Name(slot), inside)]
        if title := _QUESTION_TITLE.match(slot.title.text):
            return [_Question(_Name(title=title[0]), inside)]
        if slot.kind.name == "exercise":  # with no number
            return [_Question(_Name(), inside)]
        if slot.kind.style == "plain":
            return inside
    return inside if any(map(_matters, inside)) else []


def _matters(part: _Part) -> bool:
    """A hint's own paragraphs and steps are no part of the question."""
    if isinstance(part, _Item):
        return any(map(_matters, part.inside))
    return isinstance(part, Block | _Question)


class _List:
    """An open `<ol>` or `<ul>`."""

    def __init__(self, around: list[_Part], attributes: str, is_ordered: bool) -> None:
        given = dict(_GIVEN.findall(attributes))
        self._around = self.inside = around
        self._is_ordered, self._style = is_ordered, given.get("type", "1")
        self._next = int(given["start"]) if given.get("start", "").isdigit() else 1

    def start_item(self, attributes: str) -> None:
        if not self._is_ordered:
            return
        value = dict(_GIVEN.findall(attributes)).get("value", "")
        number = int(value) if value.isdigit() else self._next
        marks = MARKS.get(self._style.lower(), [])
        mark = marks[number - 1] if 0 < number <= len(marks) else str(number)
        item = _Item(mark.upper() if self._style.isupper() else mark, number <= 1)
        self._around.append(item)
        self.inside, self._next = item.inside, number + 1


class _Matcher:
    """Goes through the parts that stand directly in one question, list item or note."""

    def __init__(self, around: _Name) -> None:
        self._around = around
        self._question = around  # the latest
        self._level = 0  # of the heading that named it
        self._is_answered = False
        self._has_moved_on = False  # a paragraph has followed the latest question, item or answer
        self._waiting: list[_Name] = []  # the questions since the last answer
        self._items: list[_Item] = []  # likewise
        self._is_key = False  # under a heading such as "Solutions"

    def match(self, parts: list[_Part]) -> Iterator[tuple[Block, _Name]]:
        in_order = (p for p in parts if not (self._is_key and isinstance(p, _Paragraph)))
        for kind, run in groupby(in_order, lambda part: isinstance(part, Block) and part.kind):
            if kind:
                answers = [part for part in run if isinstance(part, Block)]
                yield from zip(answers, self._names(answers), strict=True)
                self._answered()
                continue
            for part in run:
                if isinstance(part, _Question):
                    yield from self._ask(part)
                elif isinstance(part, _Item):
                    yield from self._item(part)
                elif isinstance(part, Heading):
                    self._heading(part)
                else:
                    self._has_moved_on = True

    @property
    def _is_finished(self) -> bool:
        """Whether a new list or paragraph is no more a part of the latest question."""
        block = self._question.block
        asks_nothing = block is not None and block.kind.name in (*_ASIDES, "example")
        return (self._is_answered or asks_nothing) and not self._level

    def _ask(self, question: _Question) -> list[tuple[Block, _Name]]:
        name = question.name
        kind = name.block.kind.name if name.block else ""
        found = list(_Matcher(name).match(question.inside))
        is_asked = self._question.title or self._question.block
        is_open = is_asked and not self._is_answered and not _is_aside(self._question)
        if (kind in _ASIDES and is_open) or (kind == "remark" and is_asked):
            return found
        self._start(name, 0)
        self._waiting += [] if kind in _ASIDES else [name]
        if found:
            self._answered()
        else:
            self._items = _last_list(question.inside)
        return found

    def _item(self, item: _Item) -> list[tuple[Block, _Name]]:
        if item.is_first:
            self._items = []
            if self._is_finished:
                self._start(self._around, 0)
        self._is_answered = self._has_moved_on = False
        found = list(_Matcher(self._question.with_mark(item.mark)).match(item.inside))
        self._items.append(item)
        if found:
            self._answered()
        return found

    def _heading(self, heading: Heading) -> None:
        text = heading.content.text
        if is_answer_title(text):
            self._is_key = True
        elif title := _QUESTION_TITLE.match(text):
            self._start(_Name(title=title[0]), heading.level)
            self._waiting.append(self._question)
        elif not (0 < self._level < heading.level or _HINT_TITLE.fullmatch(text)):
            self._around = replace(self._around, section=text)
            self._start(self._around, 0)

    def _start(self, question: _Name, level: int) -> None:
        self._question, self._level, self._items = question, level, []
        self._is_answered = self._has_moved_on = self._is_key = False

    def _answered(self) -> None:
        self._is_answered, self._has_moved_on = True, False
        self._waiting, self._items = [], []

    def _names(self, answers: list[Block]) -> list[_Name]:
        """For answers of one kind that follow each other."""
        question, items, count = self._question, self._items, len(answers)
        if self._is_key and count > 1 and len(self._waiting) > 1:
            return self._waiting if count == len(self._waiting) else [self._around] * count
        if len(items) == count:
            return [question.with_mark(item.mark) for item in items]
        if len(items) == 1:
            question = question.with_mark(items[0].mark)
        elif items and not (items[0].is_first and (question or self._has_moved_on)):
            question = question.with_mark(f"{items[0].mark}–{items[-1].mark}")
        elif self._is_finished and self._has_moved_on:
            # A later paragraph may ask something of its own, but that seldom has a "solution".
            question = question if answers[0].kind.name == "solution" else self._around
        return [question] * count


def _is_aside(name: _Name) -> bool:
    return name.block is not None and name.block.kind.name in _ASIDES


def _last_list(parts: list[_Part]) -> list[_Item]:
    """The parts of a question, if it has several."""
    items = [part for part in parts if isinstance(part, _Item)]
    starts = [place for place, item in enumerate(items) if item.is_first]
    return items[starts[-1] :] if starts and len(items) - starts[-1] > 1 else []
