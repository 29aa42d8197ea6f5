"""What another tool's configuration says of a course, in our own terms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from cutline.problems import Problem

#: What the tools make pages of, in the order in which they look for a name with no suffix.
DOCUMENT_SUFFIXES = (".md", ".qmd", ".ipynb", ".Rmd", ".rmd", ".rst", ".markdown")
#: How a page counts where chapters are numbered.
Role = Literal["chapter", "appendix", "unnumbered"]


class Place(NamedTuple):
    file: str  # as messages name it
    line: int


@dataclass(frozen=True)
class Entry:
    """A page, or with no `source` a part, which is only a title over its children."""

    source: str = ""
    title: str = ""
    children: tuple["Entry", ...] = ()
    role: Role = "chapter"
    hidden: bool = False  # published, but in no menu

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Macro(NamedTuple):
    body: str  # as `[macros]` would give it
    place: Place


@dataclass(frozen=True)
class Course:
    file: str  # the one that lists the pages, as messages name it
    entries: tuple[Entry, ...]
    #: The source of the page that the course opens with; "" if there is none.
    home: str = ""
    output: str = ""  # the folder that its own tool writes
    title: str = ""
    description: str = ""
    #: Its `subtitle`, `author` or `authors`, and `date`, as front matter would have them.
    about: Mapping[str, Any] = field(default_factory=dict)
    hides_authors: bool = False
    language: str = ""
    has_chapters: bool = False  # whether its own tool numbers them
    bibliography: tuple[str, ...] = ()
    macros: Mapping[str, Macro] = field(default_factory=dict)
    #: The names by which references lead to other sites.
    other_sites: tuple[str, ...] = ()
    #: Faults of the list, which matter only where the whole list is built.
    list_problems: tuple[Problem, ...] = ()
    problems: tuple[Problem, ...] = ()

    def wrote(self, source: str) -> bool:
        return source.startswith(f"{self.output}/")

    @cached_property
    def pages(self) -> Mapping[str, Entry]:
        """By source, in reading order. A page that is listed twice keeps its first place."""
        found: dict[str, Entry] = {}
        for entry in Entry(children=self.entries).walk():
            if entry.source:
                found.setdefault(entry.source, entry)
        return found
