"""A rendered note, as plain data that can be cached and sent between processes.

A note is rendered without knowing the other notes, its figures' output or where it will be
published. Its HTML leaves a slot for each of those, and `fill` completes it. A slot is marked off
by NUL characters, which never survive from a note's source.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from cutline.problems import Problem

SlotKind = Literal["link", "figure", "reference"]

#: Stands before every id and every anchor that the renderer makes, so that notes can share a page.
ID_PREFIX = "\0#\0"
#: How the message of a problem in the front matter starts.
FRONT_MATTER_FAULT = "bad front matter"
_SLOT = re.compile("\0(link|figure|reference)(\\d+)\0")


class Heading(NamedTuple):
    level: int
    id: str
    html: str  # safe inside a link: no slots, links or ids
    text: str


class Link(NamedTuple):
    """A URL in an `href`, `src`, `srcset` or `poster`. Its slot is the whole URL."""

    url: str  # as it would stand in the page, percent-encoded once and not HTML-escaped
    path: str | None  # decoded; "" within the note; None for a URL with a scheme or host
    fragment: str  # decoded
    line: int
    embedded: bool  # the browser loads it with the page, as it does an image


class Reference(NamedTuple):
    """An empty link, `[](#id)`, `[](#id.readout)` or `[](other.md#id)`. Its slot is the element."""

    path: str  # decoded; "" within the note
    figure: str
    readout: str  # "" for the figure itself
    line: int


class Section(NamedTuple):
    """Plain text for search, from one heading to the next. The opening section has no id."""

    id: str
    heading: str
    text: str


@dataclass(frozen=True)
class FigureRequest:
    """A figure block. Its slot is the whole `<figure>` element."""

    name: str
    id: str
    number: int
    caption: str  # HTML with slots
    caption_text: str
    options: Mapping[str, Any]
    line: int
    option_lines: Mapping[str, int]


@dataclass(frozen=True)
class Note:
    title: str  # plain text
    title_html: str  # safe inside a link
    title_id: str  # the id of the heading that became the title, else ""
    description: str  # from the front matter, else the start of the text
    order: float | None
    draft: bool
    lang: str
    meta: Mapping[str, Any]  # all of the front matter
    body: bytes  # HTML with slots, without the title; as UTF-8, a quarter the memory of a str
    headings: tuple[Heading, ...]
    ids: frozenset[str]  # everything that a link can point at
    links: tuple[Link, ...]
    references: tuple[Reference, ...]
    figures: tuple[FigureRequest, ...]
    sections: tuple[Section, ...]
    math_characters: str  # each character in its formulas, once, sorted; "" with no formula
    problems: tuple[Problem, ...]


def slot(kind: SlotKind, index: int) -> str:
    return f"\0{kind}{index}\0"


def fill(html: str, resolve: Callable[[str, int], str], id_prefix: str = "") -> str:
    """Replace each slot with `resolve(kind, index)`, which returns escaped HTML."""
    return _SLOT.sub(lambda m: resolve(m[1], int(m[2])), html.replace(ID_PREFIX, id_prefix))
