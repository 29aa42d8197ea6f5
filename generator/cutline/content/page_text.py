"""A page as plain text, with its slots filled: for search, descriptions and tables of contents."""

import re
from typing import NamedTuple

from cutline.content.numbering import is_plain_item, with_number
from cutline.content.pages import Page, Referent
from cutline.notes.cells.slots import QuotedCode, State
from cutline.notes.model import (
    AnswerLink,
    Block,
    Citation,
    Equation,
    FigureRequest,
    Footnote,
    GatheredAnswers,
    Heading,
    Reference,
    Section,
    Verbatim,
)
from cutline.notes.slots import MARK, Slot, fill, marker
from cutline.notes.writing.markup import escape, inert, tidy

_DESCRIPTION = 160


class Entry(NamedTuple):
    """A heading in a table of contents."""

    id: str
    html: str  # safe inside a link


def text_of(page: Page, text: str) -> str:
    """The text of one of the page's passages."""
    slots = page.note.slots
    return tidy(fill(text, lambda key: _slot_text(page, slots.get(key)))) if MARK in text else text


def caption_text(page: Page, request: FigureRequest) -> str:
    return text_of(page, request.caption.text)


def answer_name(page: Page, link: AnswerLink) -> str:
    """Away from its place, an answer has to say what it answers."""
    answer, numbers = link.answer, page.numbering.numbers
    # A tip or a proof that is an answer only by its title or class is not named for its kind.
    has_own_name = answer.kind.is_answer or answer in numbers
    name = (has_own_name and page.name(answer)) or page.words["answer"]
    if answer not in numbers:
        name = with_number(name, numbers.get(link, ""), page.words)
    if answer.about:
        question = text_of(page, answer.about.text)
    elif answer.question:
        question = f"{page.name(answer.question)} {answer.item}".strip()
    elif answer.item and not is_plain_item(answer):
        question = text_of(page, answer.item)
    else:
        return name
    return page.words["answer_to"].format(answer=name, question=question)


def sections(page: Page) -> list[Section]:
    splitter = _Splitter(page)
    splitter.add(page.note.text)
    for slot in page.note.slots.values():
        if isinstance(slot, Footnote) and slot not in page.note.speaker_slots:
            splitter.add(" " + slot.body.text)
        elif isinstance(slot, GatheredAnswers):
            splitter.start(slot.id, page.words["answers"])
            for link in slot.links:
                splitter.add(f" {link.answer.title.text} {link.answer.body.text}")
    return splitter.finish()


def description(page: Page) -> str:
    """The front matter's, else the start of the first paragraph that has words, or of any text."""
    text = text_of(page, page.note.summary)
    if page.note.summary_is_given:
        return text
    text = text or next((section.text for section in sections(page) if section.text), "")
    if len(text) <= _DESCRIPTION:
        return text
    return re.sub(r" [A-Za-z0-9]{0,20}$", "", text[:_DESCRIPTION]) + "…"


def contents(page: Page) -> list[tuple[Entry, int]]:
    """The top two levels of heading, each with its depth."""
    slots, gathered = list(page.note.slots.values()), page.note.all(GatheredAnswers)
    in_body = slots[: slots.index(gathered[0])] if gathered else slots
    headings = [slot for slot in in_body if isinstance(slot, Heading) and not slot.is_title]
    headings = [heading for heading in headings if heading not in page.note.speaker_slots]
    top = min((heading.level for heading in headings), default=0)

    def entry(heading: Heading) -> Entry:
        html = fill(inert(heading.content.html), lambda key: escape(text_of(page, marker(key))))
        return Entry(heading.id, page.numbering.section_mark(heading) + html.strip())

    entries = [(entry(h), h.level - top) for h in headings if h.level <= top + 1]
    return [*entries, *((Entry(one.id, escape(page.words["answers"])), 0) for one in gathered)]


def _slot_text(page: Page, slot: Slot | None) -> str:
    if isinstance(slot, Reference):
        referent = page.references[slot]
        return text_of(page, referent.text) if isinstance(referent, Referent) else "…"
    if isinstance(slot, Equation):
        return page.numbering.tag(slot, slot.parentheses).text
    if isinstance(slot, Citation):
        return text_of(page, page.cited.text(slot, page.words))
    if isinstance(slot, Verbatim):
        return slot.text
    if isinstance(slot, QuotedCode):
        return slot.shown.text
    if isinstance(slot, Block | FigureRequest | Heading | State):
        return " ".join(text_of(page, passage.text) for passage in slot.passages())
    return ""


class _Splitter:
    """Cuts text into sections at its headings, also at those inside blocks."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._sections: list[Section] = []
        self._id = self._heading = ""
        self._pieces: list[str] = []

    def add(self, text: str) -> None:
        page = self._page
        first, *rest = text.split(MARK)
        self._pieces.append(first)
        for slot, following in zip(map(page.note.slots.get, rest[::2]), rest[1::2], strict=True):
            if isinstance(slot, Heading):
                if not slot.is_title:
                    number = page.numbering.numbers.get(slot, "")
                    self.start(slot.id, f"{number} {text_of(page, slot.content.text)}".lstrip())
            elif isinstance(slot, Block) and slot.is_for_speaker:
                pass
            elif isinstance(slot, Block):
                texts = " ".join(passage.text for passage in slot.passages())
                self.add(texts if slot.inline else f"{page.name(slot)} {texts}")
            else:
                self._pieces.append(_slot_text(page, slot))
            self._pieces.append(following)

    def finish(self) -> list[Section]:
        text = "".join(self._pieces)
        while "  " in text:  # each piece is tidy already, but for its ends
            text = text.replace("  ", " ")
        self._sections.append(Section(self._id, self._heading, text.strip()))
        self._pieces = []
        return self._sections

    def start(self, section_id: str, heading: str) -> None:
        self.finish()
        self._id, self._heading = section_id, heading
