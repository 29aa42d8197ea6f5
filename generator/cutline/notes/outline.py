"""A note's title, headings and sections, settled once all of it has been read."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cutline.notes.draft import Draft
from cutline.notes.markup import attribute, inert, slug
from cutline.notes.model import ID_PREFIX, FigureRequest, Heading, Section
from cutline.notes.writer import HEADING, RawHeading
from cutline.words import word

_SLOT = re.compile("\0(figure|reference)?([^\0]*)\0")
_DESCRIPTION = 160


class Outline(NamedTuple):
    body: str  # with placeholders
    title: Heading | None  # the heading that became the title
    headings: tuple[Heading, ...]
    sections: tuple[Section, ...]


def heading_ids(headings: list[RawHeading], draft: Draft) -> list[str]:
    return [
        heading.id
        or draft.derive(
            slug(_SLOT.sub("", draft.text(heading.html, settled=False))) or "section", heading.line
        )
        for heading in headings
    ]


def text_reader(draft: Draft, figures: list[FigureRequest]) -> Callable[[str], str]:
    """A function from HTML to its text, with words in place of figures and references."""
    numbers = {figure.id: figure.number for figure in figures}

    def words(match: re.Match[str]) -> str:
        if match[1] == "figure":
            return _SLOT.sub(words, draft.text(figures[int(match[2])].caption))
        if match[1] != "reference":
            return ""
        path, figure, readout, _ = draft.references[int(match[2])]
        known = figure in numbers and not path and not readout
        return word("figure", draft.lang).format(n=numbers[figure]) if known else "…"

    return lambda html: _SLOT.sub(words, draft.text(html)).strip()


def outline(
    html: str,
    raw: list[RawHeading],
    ids: list[str],
    given_title: str,
    draft: Draft,
    text_of: Callable[[str], str],
) -> Outline:
    """Put the headings into `html`, except for the one that is the title or repeats it."""
    opening, *parts = html.split(HEADING)
    body, headings, title = [opening], [], None
    sections = [Section("", "", text_of(opening))]
    first = next((heading for heading in raw if not heading.nested), None)
    label = word("anchor", draft.lang)
    for source, name, part in zip(raw, ids, parts, strict=True):
        content = source.html
        heading = Heading(source.level, name, inert(draft.html(content)), text_of(content))
        repeats = heading.text.casefold() == given_title.casefold()
        if source is first and heading.text and (repeats or not given_title):
            title = heading
            sections[-1] = sections[-1]._replace(
                text=f"{sections[-1].text} {text_of(part)}".strip()
            )
        else:
            own, tag = ID_PREFIX + attribute(name), f"h{source.level}"
            anchor = f'<a class="anchor" href="#{own}" aria-label="{label}"></a>'
            body.append(f'<{tag} id="{own}">{content}{anchor}</{tag}>\n')
            headings.append(heading)
            sections.append(Section(name, heading.text, text_of(part)))
        body.append(part)
    return Outline("".join(body), title, tuple(headings), tuple(sections))


def describe(page: Outline, text_of: Callable[[str], str]) -> str:
    """The start of the first paragraph that has words, else of any text."""
    paragraphs = (text_of(part.partition("</p>")[0]) for part in page.body.split("<p>", 20)[1:])
    text = next(filter(None, paragraphs), "") or next((s.text for s in page.sections if s.text), "")
    if len(text) <= _DESCRIPTION:
        return text
    return re.sub(r" [A-Za-z0-9]{0,20}$", "", text[:_DESCRIPTION]) + "…"
