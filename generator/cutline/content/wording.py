"""The words that a reference shows for a label."""

from cutline.content.numbering import Numbering, with_number
from cutline.notes.model import Block, Equation, FigureRequest, Form, Heading, Label, Note
from cutline.notes.slots import Passage, without_slots
from cutline.notes.writing.markup import escape, inert
from cutline.words import Words


def name_of(
    label: Label, form: Form, note: Note, numbering: Numbering, words: Words, lang: str
) -> Passage | None:
    """`note` and `numbering` are the label's; `words` and `lang` are the referring page's."""
    if isinstance(label, Equation):
        return numbering.tag(label, label.parentheses if form == "name" else form == "equation")
    is_title = isinstance(label, Heading) and label.is_title
    number = numbering.chapter if is_title else numbering.numbers.get(label, "")
    if number and form == "number":
        return _plain(number)
    if isinstance(label, Heading):
        if number:
            return _plain(with_number(words["chapter" if is_title else "section"], number, words))
        return title_of(note) if is_title else _quotable(label.content)
    if isinstance(label, Block) and label.title and not number:
        return _quotable(label.title)
    if isinstance(label, Block | FigureRequest):
        return _plain(numbering.name(label, words, lang))
    return None


def title_of(note: Note) -> Passage:
    return Passage(note.title_html, note.title)


def in_other_note(name: Passage, note: Note, words: Words) -> Passage:
    """Such as: Figure 1 in “Loss functions”."""
    html = escape(words["in_note"]).format(what=name.html, title=note.title_html)
    return Passage(html, words["in_note"].format(what=name.text, title=note.title))


def _plain(text: str) -> Passage:
    return Passage(escape(text), text)


def _quotable(passage: Passage) -> Passage:
    """Its slots belong to its own note, and its links cannot stand in another link."""
    return Passage(without_slots(inert(passage.html)).strip(), without_slots(passage.text).strip())
