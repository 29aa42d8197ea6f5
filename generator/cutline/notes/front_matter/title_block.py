"""The subtitle, authors and date, as people, Pandoc, Quarto, MyST and blog engines write them."""

import datetime
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

#: What other tools work out as they build. Here the same input always gives the same page.
_COMPUTED_DATE = re.compile(r"(?i)^(?:today|now|last[- ]modified|git .*)$|\\today|\{[{%]|<%")
_INLINE_CODE = re.compile(r"`(?:r |\{\w+\})")
_ISO_DAY = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)(?:[T ]\d\d?:\d\d.*)?")
#: Pandoc's authors give an affiliation as a footnote, or as a mark that points to one.
_FOOTNOTE = re.compile(r"\^\[(?:[^][]|\[[^][]*\])*\]|\[\^[^][]*\]|\^[\d,*†‡ ]+\^|<sup>.*?</sup>")
_COMMENT = re.compile(r"(?s)<!--.*?(?:-->|$)")
_LINE_BREAK = re.compile(r"(?i)\\\n|<br ?/?>")
#: It would reach into the rest of the page, and so is shown as text.
_UNCLOSED_TAG = re.compile(r"<(?=(?!img)(\w+)(?:\s[^<>$]*)?>(?!.*</\1))")
_NAME_PARTS = (
    "given",
    "dropping-particle",
    "dropping_particle",
    "non-dropping-particle",
    "non_dropping_particle",
    "family",
    "suffix",
)


class TitleBlock(NamedTuple):
    """What stands under a title. Its texts are HTML."""

    subtitle: str = ""
    authors: tuple[str, ...] = ()
    date: datetime.date | str = ""  # a day is worded later, in the note's language

    @property
    def html(self) -> str:
        return "".join([self.subtitle, *self.authors, str(self.date)])


def read_title_block(meta: Mapping[str, Any], to_html: Callable[[str, str], str]) -> TitleBlock:
    """`to_html` is given Markdown and its key. A value of an unknown shape is not shown."""

    def shown(text: str, key: str) -> str:
        if not text or _INLINE_CODE.search(text):
            return ""
        return to_html(_UNCLOSED_TAG.sub("&lt;", text), key)

    key = "authors" if meta.get("authors") else "author"
    people = meta[key] if isinstance(meta.get(key), list) else [meta.get(key)]
    names = (shown(_FOOTNOTE.sub("", _name(person)).strip(), key) for person in people)
    written = meta.get("date")
    date = _text(written.get("created") if isinstance(written, dict) else written)
    return TitleBlock(
        shown(_text(meta.get("subtitle")), "subtitle"),
        tuple(filter(None, names)),
        _day(date) or ("" if _COMPUTED_DATE.search(date) else shown(date, "date")),
    )


def _text(value: object) -> str:
    is_text = isinstance(value, str | int | float) and not isinstance(value, bool)
    text = _COMMENT.sub("", str(value)) if is_text else ""
    return " ".join(_LINE_BREAK.sub(", ", text.strip()).split())


def _name(person: object) -> str:
    if not isinstance(person, dict):
        return _text(person)
    if whole := person.get("name") or person.get("literal"):
        return _name(whole)
    return " ".join(filter(None, (_text(person.get(part)) for part in _NAME_PARTS)))


def _day(text: str) -> datetime.date | None:
    """Only in ISO's order, since 03/04/2026 is another day in each country."""
    found = _ISO_DAY.fullmatch(text)
    try:
        return datetime.date(*map(int, found.groups())) if found else None
    except ValueError:
        return None
