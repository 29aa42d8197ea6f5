"""What another tool keeps off its site, in our own terms."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from cutline.content.courses.model import DOCUMENT_SUFFIXES, Place
from cutline.notes.defaults import NoteDefaults

#: How a file would be published: as a page, as what a page shows or links to, or by `include`.
Use = Literal["page", "link", "include"]


class LeftOut(NamedTuple):
    is_draft: bool  # `serve --drafts` shows it
    cause: str  # such as "exclude_patterns in _config.yml"


class Unread(NamedTuple):
    """A setting that we do not read, and that may change more than the look."""

    place: Place
    name: str


def is_document(source: str) -> bool:
    return source.lower().endswith(DOCUMENT_SUFFIXES)


@dataclass(frozen=True)
class Exclusion:
    """Its sources are paths from the tool's own folder."""

    matches: Callable[[str], bool]
    cause: str | Callable[[str], str]
    is_draft: bool = False
    #: What it holds for even if a page links to it: every file, only documents, or only the text
    #: of pages, since a notebook that is merely in no list is often offered as a download.
    reach: Literal["files", "documents", "pages"] = "documents"

    def left_out(self, source: str, use: Use) -> LeftOut | None:
        is_download = not is_document(source) or (
            self.reach == "pages" and source.lower().endswith(".ipynb")
        )
        if (use == "link" and is_download and self.reach != "files") or not self.matches(source):
            return None
        cause = self.cause if isinstance(self.cause, str) else self.cause(source)
        return LeftOut(self.is_draft, cause)


@dataclass(frozen=True)
class Rules:
    exclusions: Sequence[Exclusion]  # the first that matches is the reason
    defaults: Callable[[str], NoteDefaults] | None = None  # for a source
    unread: Callable[[], Iterable[Unread]] = tuple
    #: With a slash at its end, if the tool publishes nothing outside it.
    pages_folder: str = ""
    logo: Sequence[Path] = ()  # one image, or the light and the dark theme's
