"""A note together with its place in the site."""

import posixpath
from dataclasses import dataclass, field
from typing import NamedTuple

from cutline.content.files import NOTE_SUFFIXES, Files
from cutline.figures.compiled import Compiled
from cutline.notes.model import FigureRequest, Note
from cutline.problems import Problem


class Target(NamedTuple):
    """Where a link leads: to a note's page, to another file, or to a generated index."""

    url: str  # from the site's root, not encoded
    source: str  # "" for a generated index
    fragment: str = ""


class Referent(NamedTuple):
    """The figure that an empty link names."""

    page: "Page"
    request: FigureRequest


@dataclass(eq=False)
class Page:
    source: str
    file: str  # as messages name it
    url: str
    note: Note
    key: str = ""  # of the note in the cache: a digest of all that it was made from
    # These run parallel to the note's figures, links and references.
    figures: list[Compiled | Problem | None] = field(default_factory=list)
    targets: list[Target | None] = field(default_factory=list)
    referents: list[Referent | Problem] = field(default_factory=list)

    @property
    def stem(self) -> str:
        return self.url.removesuffix(".html")

    def compiled(self, request: FigureRequest) -> Compiled | None:
        figure = self.figures[self.note.figures.index(request)]
        return figure if isinstance(figure, Compiled) else None

    def embed_url(self, request: FigureRequest, suffix: str = ".html") -> str:
        # Windows allows no colon in a file's name.
        return f"embed/{self.stem}/{request.id.replace(':', '-')}{suffix}"

    @property
    def handout_url(self) -> str:
        return f"handouts/{self.url}"


def page_url(source: str, files: Files) -> str:
    stem = source.rpartition(".")[0]
    folder, name = posixpath.split(stem)
    if name.lower() == "readme":
        index = posixpath.join(folder, "index")
        if not any(files.find(index + suffix) for suffix in NOTE_SUFFIXES):
            stem = index
    return f"{stem}.html"
