"""A note's title with its chapter's number, and the lines that stand under it."""

import datetime
from html import unescape
from typing import NamedTuple

from markupsafe import Markup, escape

from cutline.content.navigation import UNTITLED, Node
from cutline.content.pages import Page
from cutline.content.project import Project
from cutline.notes.front_matter.title_block import read_title_block
from cutline.words import for_language, primary


class Byline(NamedTuple):
    subtitle: Markup
    authors: Markup
    date: Markup
    day: str = ""  # the date for programs, if it is a day


def numbered_title(page: Page) -> Markup:
    number = f'<span class="number">{page.chapter}</span> ' if page.chapter else ""
    return Markup(number + page.note.title_html)


def title_of(node: Node) -> Markup:
    return numbered_title(node.page) if node.page and node.page.chapter else node.title_html


def byline(page: Page, project: Project) -> Byline:
    """A listed course's home page takes what it does not say itself from the course."""
    subtitle, authors, date = page.note.title_block
    course = project.course
    if course and page.source == course.home:
        whole = read_title_block(course.about, lambda text, _: escape(unescape(text)))
        if page.note.title in (course.title, UNTITLED):
            subtitle = subtitle or whole.subtitle
        authors, date = authors or whole.authors, date or whole.date
    if course and course.hides_authors:
        authors = ()
    comma = page.words["cite_semicolon" if any("," in name for name in authors) else "cite_comma"]
    names = escape(comma).join(map(Markup, authors))
    if isinstance(date, str):
        return Byline(Markup(subtitle), names, Markup(date))
    return Byline(Markup(subtitle), names, escape(_worded(date, page)), date.isoformat())


def _worded(day: datetime.date, page: Page) -> str:
    """ISO's form serves a language whose months have no names here."""
    months = page.words["months"].split()
    is_borrowed = page.words["months"] == for_language("en")["months"]
    if len(months) != 12 or (is_borrowed and primary(page.note.lang) != "en"):
        return day.isoformat()
    return page.words["date"].format(day=day.day, month=months[day.month - 1], year=day.year)
