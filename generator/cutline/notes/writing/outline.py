"""A note's derived ids and its title, settled once all of it has been parsed."""

import re
from typing import NamedTuple

from cutline.notes.inline.punctuation import as_typed
from cutline.notes.inline.raw_html import text_in
from cutline.notes.model import Anchor, Equation, FigureRequest, Heading
from cutline.notes.slots import Passage, fill, without_slots
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.markup import escape, inert, slug, tidy


class Title(NamedTuple):
    text: str
    html: str
    id: str  # of the heading that became the title, else ""
    numbered: bool = True


def derive_ids(builder: NoteBuilder) -> None:
    """Where derived ids collide, headings keep theirs, then figures, then equations."""
    slots = builder.slots.values()
    for heading in slots:
        if isinstance(heading, Heading) and not heading.id:
            # Not from its text, which spells formulas out in ways that may get better.
            html = without_slots(builder.with_citations_typed(heading.content.html, escape))
            name = slug(tidy(text_in(as_typed(html)))) or "section"
            heading.id = builder.derive(name, heading.line)
    for figure in slots:
        if isinstance(figure, FigureRequest) and not figure.id:
            name = _last_part(figure.name).removesuffix(".py").replace(".", "-")
            figure.id = builder.derive(slug(name) or "figure", figure.line)
    for equation in slots:
        if isinstance(equation, Equation) and equation.names:
            name = re.sub(r"[^\w:.\-]+", "-", equation.names[0]) or "equation"
            equation.id = builder.derive(name, equation.line)
    for anchor in slots:
        if isinstance(anchor, Anchor) and anchor.stands_for and not anchor.stands_for.id:
            anchor.stands_for.id = builder.derive(anchor.id, anchor.line)


def settle_title(builder: NoteBuilder, given: Passage) -> Title:
    """The first heading leaves the body if it gives the title or repeats it."""
    title = _title(builder, given, "")
    headings = (slot for slot in builder.slots.values() if isinstance(slot, Heading))
    if first := next((heading for heading in headings if not heading.nested), None):
        own = _title(builder, first.content, first.id)
        if own.text and (not title.text or own.text.casefold() == title.text.casefold()):
            first.is_title = True
            return (title if title.text else own)._replace(id=first.id, numbered=first.numbered)
    if title.text:
        return title
    name = _last_part(builder.file)
    stem = name.rpartition(".")[0] or name
    return Title(stem, escape(stem), "")


def _title(builder: NoteBuilder, content: Passage, heading_id: str) -> Title:
    """Other notes show a title before anything is numbered, so it holds no slots."""
    text = tidy(fill(builder.with_citations_typed(content.text), lambda key: "…"))
    return Title(text, settled_html(builder, content), heading_id)


def settled_html(builder: NoteBuilder, content: Passage) -> str:
    """With no slots and no links."""
    return without_slots(inert(builder.with_citations_typed(content.html, escape))).strip()


def _last_part(path: str) -> str:
    return re.split(r"[\\/]", path)[-1]
