"""A note with its place in the site, and the page that it is once its slots are resolved."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cutline.charts.model import Poster
from cutline.content.citations.cited import CitedWorks
from cutline.content.numbering import Numbering
from cutline.figures.compiled import Compiled, Readout
from cutline.figures.reaching import Reached
from cutline.notes.cells.slots import Chart
from cutline.notes.model import Block, FigureRequest, Link, Note, Reference, place_of
from cutline.notes.quizzes.model import Marking
from cutline.notes.writing.markup import math_characters
from cutline.problems import Message, Problem, Severity
from cutline.words import Words

#: What came of each figure block.
FigureResults = Mapping[FigureRequest, Compiled | Problem]


class Target(NamedTuple):
    """Where a link leads: to a note's page, to another file, or to a generated index."""

    url: str  # from the site's root, not encoded
    source: str  # "" for a generated index
    fragment: str = ""
    previewed: bool = False  # what stands at the fragment can be shown in the link's place
    positions: Mapping[str, int] | None = None  # to which the link moves the figure's controls
    content: bytes | None = None  # of a file that a note holds itself

    @property
    def is_file(self) -> bool:
        return self.source == self.url


class Referent(NamedTuple):
    """What a reference shows, and where it leads."""

    target: Target | None  # None if its label was omitted with an answer
    html: str
    text: str


class ReadoutReferent(NamedTuple):
    """A reference to a readout of the figure at `target`."""

    target: Target
    name: str
    readout: Readout | None  # None if the figure failed


@dataclass(frozen=True, eq=False)
class PlacedNote:
    source: str  # its path within the content
    file: str  # as messages name it
    url: str
    note: Note
    key: str  # a digest of all that the note was made from

    @property
    def stem(self) -> str:
        return self.url.removesuffix(".html")

    def problem(
        self, line: int, message: str, hint: str = "", severity: Severity = "error"
    ) -> Problem:
        """A problem on a line of the note, which may lie in a file that it includes."""
        return Problem(*place_of(line, self.file, self.note.included), message, hint, severity)

    def locate(self, message: Message, line: int) -> Problem:
        return message.at(*place_of(line, self.file, self.note.included))

    def embed_url(self, request: FigureRequest | Block, suffix: str = ".html") -> str:
        # Windows allows no colon in a file's name.
        return f"embed/{self.stem}/{request.id.replace(':', '-')}{suffix}"

    @property
    def handout_url(self) -> str:
        return f"handouts/{self.url}"


@dataclass(frozen=True, eq=False)
class Page(PlacedNote):
    words: Words
    numbering: Numbering
    links: Mapping[Link, Target]  # without those that are dead or lead to another host
    references: Mapping[Reference, Referent | ReadoutReferent | Problem]
    results: FigureResults
    cited: CitedWorks
    private_links: Collection[Link] = ()  # they lead to what is withheld, and so are only text
    posters: Mapping[Chart, Poster] = field(default_factory=dict)
    goals: Mapping[Marking, Reached] = field(default_factory=dict)

    @property
    def figures(self) -> list[Compiled | Problem]:
        return list(self.results.values())

    def compiled(self, request: FigureRequest) -> Compiled | None:
        result = self.results[request]
        return result if isinstance(result, Compiled) else None

    def name(self, label: Block | FigureRequest) -> str:
        return self.numbering.name(label, self.words, self.note.lang)

    @property
    def chapter(self) -> str:
        """The note's number; "" if it has none."""
        return self.numbering.chapter

    @property
    def math_characters(self) -> str:
        """With those of the formulas that references and citations bring from elsewhere."""
        borrowed = [one.html for one in self.references.values() if isinstance(one, Referent)]
        borrowed += (work.html for work in self.cited.works)
        return self.note.math_characters + math_characters("".join(borrowed))

    @property
    def targets(self) -> list[Target]:
        """Where its links and references lead."""
        referred = (r.target for r in self.references.values() if not isinstance(r, Problem))
        return [*self.links.values(), *filter(None, referred)]

    @property
    def resolved(self) -> str:
        """All that fills the slots from outside the note, but for its words and its figures."""
        # Plain tuples, whose `repr` is several times faster than a named one's.
        references = [
            (one.html, *(one.target or ())) if isinstance(one, Referent) else one
            for one in self.references.values()
        ]
        return repr(
            [
                self.chapter,
                *map(tuple, self.links.values()),
                *references,
                self.cited,
                len(self.private_links),
            ]
        )
