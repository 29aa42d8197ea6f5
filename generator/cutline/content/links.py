"""Finding where each link leads, and saying so when it leads nowhere."""

import posixpath
import unicodedata
from collections.abc import Iterator, Sequence

from cutline.content.files import NOTE_SUFFIXES, Files, is_note
from cutline.content.pages import Page, Referent, Target
from cutline.notes.model import Link, Reference
from cutline.problems import Problem, suggest

_INDEX_NAMES = ("index", "README", "readme", "Readme")


class Dead(Exception):
    """A link that leads nowhere: the message and the hint."""


class Linker:
    """`whole` says that `published` is the entire site, so its generated indexes are known."""

    def __init__(
        self, files: Files, read: Sequence[Page], published: Sequence[Page], whole: bool = True
    ) -> None:
        self._files, self._whole = files, whole
        self._pages = {page.source: page for page in published}
        self._drafts = {page.source for page in read} - self._pages.keys()
        self._folders = {""}
        for folder in {posixpath.dirname(source) for source in self._pages}:
            while folder not in self._folders:
                self._folders.add(folder)
                folder = posixpath.dirname(folder)

    def notes_linked_from(self, page: Page) -> Iterator[str]:
        links: tuple[Link | Reference, ...] = (*page.note.links, *page.note.references)
        for link in links:
            source = self._source(_joined(page, link.path)) if link.path else ""
            if is_note(source) and self._files.find(source):
                yield source

    def resolve(self, page: Page) -> Iterator[Problem]:
        """Fill in the page's targets and referents."""
        for link in page.note.links:
            target = None
            try:
                if link.path is not None:
                    target = self._target(page, link.path)._replace(fragment=link.fragment)
                    target = self._anchored(target)
            except Dead as dead:
                yield Problem(page.file, link.line, dead.args[0], dead.args[1], "warning")
            page.targets.append(target)
        for reference in page.note.references:
            try:
                page.referents.append(self._referent(page, reference))
            except Dead as dead:
                page.referents.append(problem := Problem(page.file, reference.line, *dead.args))
                yield problem

    def check_readouts(self, page: Page) -> Iterator[Problem]:
        for i, reference in enumerate(page.note.references):
            referent = page.referents[i]
            if reference.readout and isinstance(referent, Referent):
                figure = referent.page.compiled(referent.request)
                if figure and reference.readout not in figure.readouts:
                    page.referents[i] = problem = Problem(
                        page.file,
                        reference.line,
                        f"figure '{reference.figure}' has no readout '{reference.readout}'",
                        suggest(reference.readout, figure.readouts, "readouts"),
                    )
                    yield problem

    def _source(self, path: str) -> str:
        """The file that a path means: itself, the note behind a page's URL, or a folder's index."""
        if path in self._pages:
            return path
        found = self._files.find(path) if path else None
        if found and found.is_file():
            return path
        stem = path.removesuffix(".html")
        stems = [stem]
        if found or not path:
            stems = [posixpath.join(path, name) for name in _INDEX_NAMES]
        elif posixpath.basename(stem) == "index":
            stems = [posixpath.join(posixpath.dirname(stem), name) for name in _INDEX_NAMES]
        notes = (stem + suffix for stem in stems for suffix in NOTE_SUFFIXES)
        return next((n for n in notes if self._files.find(n) and n not in self._drafts), path)

    def _target(self, page: Page, written: str) -> Target:
        source = self._source(_joined(page, written)) if written else page.source
        if linked := self._pages.get(source):
            return Target(linked.url, source)
        if source in self._drafts:
            raise Dead(f"the link to {written} leads to a draft", "publish it, or drop the link")
        found = self._files.find(source)
        if found and found.is_file() and not is_note(source):
            return Target(source, source)
        folder = posixpath.dirname(source) if source.endswith("index.html") else source
        if folder in self._folders or (not self._whole and self._files.find(folder)):
            return Target(posixpath.join(folder, "index.html"), "")
        if source.startswith("../"):
            hint = "move the file in among the notes, or link to it by a full URL"
            raise Dead(f"{written} is outside the content, so it is not published", hint)
        if found:
            raise Dead(f"{written} has no page to link to", "link to a note or a file")
        if other := self._files.respell(source):
            hint = f"the file is {other}; GitHub Pages tells capitals from small letters"
            raise Dead(f"there is no file {written}", hint)
        hint = "paths start at the note; hidden and excluded files are not published"
        raise Dead(f"there is no file {written}", hint)

    def _anchored(self, target: Target) -> Target:
        page = self._pages.get(target.source)
        if not page or target.fragment in page.note.ids or target.fragment in ("", "top"):
            return target
        # Typora and others let a link spell a heading with its capitals and spaces.
        if (slug := target.fragment.lower().replace(" ", "-")) in page.note.ids:
            return target._replace(fragment=slug)
        ids = [heading.id for heading in page.note.headings[:40]]
        hint = suggest(target.fragment, ids + [f.id for f in page.note.figures], "anchors")
        raise Dead(f"{page.source} has no anchor #{target.fragment}", hint)

    def _referent(self, page: Page, reference: Reference) -> Referent:
        owner = self._pages.get(self._target(page, reference.path).source)
        requests = {request.id: request for request in owner.note.figures} if owner else {}
        if not owner or reference.figure not in requests:
            raise Dead(
                f"an empty link refers to a figure, and there is none with id '{reference.figure}'",
                suggest(reference.figure, requests, "figures in that note"),
            )
        return Referent(owner, requests[reference.figure])


def _joined(page: Page, written: str) -> str:
    """A leading slash means the content's root."""
    path = unicodedata.normalize("NFC", written).replace("\\", "/")
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(page.source), path)).lstrip("/")
    return "" if joined == "." else joined
