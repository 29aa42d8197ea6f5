"""A bibliography as plain data that can be cached."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cutline.problems import Problem


class Entry(NamedTuple):
    """As the file has it. Its kind and the names of its fields are in small letters."""

    key: str
    kind: str
    fields: Mapping[str, str]  # TeX
    file: str
    line: int
    #: What is worth saying only if the entry is cited.
    problems: tuple[Problem, ...] = ()


class BibFile(NamedTuple):
    entries: tuple[Entry, ...]
    problems: tuple[Problem, ...]


class Name(NamedTuple):
    """As HTML. An organisation, or a Chinese or Japanese name, is all `family`."""

    family: str
    given: str = ""
    suffix: str = ""


class People(NamedTuple):
    names: tuple[Name, ...]
    and_others: bool = False


@dataclass(frozen=True)
class Work:
    """What a reader is shown of an entry. All but `key`, `kind` and the URLs is HTML."""

    key: str
    kind: str
    authors: People
    editors: People
    year: str
    state: str  # such as biblatex's `inpress`, or the entry's own words
    title: str
    container: str  # the journal, or the book that it is part of
    series: str
    volume: str
    chapter: str
    number: str
    pages: str
    edition: str
    genre: str  # the entry's own word for its kind of thesis or report
    publisher: str
    place: str
    note: str
    url: str
    problems: tuple[Problem, ...]
