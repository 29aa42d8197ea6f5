"""Finding the file or page that a path leads to, and saying so when it leads nowhere."""

import posixpath
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from cutline.content.downloads import Downloads
from cutline.content.files import Files, is_note
from cutline.content.pages import PlacedNote, Target
from cutline.notes.model import Link
from cutline.problems import Refusal, suggest
from cutline.suffixes import FORMATS

_IMAGE_SUFFIXES = (".svg", ".png", ".gif", ".jpg", ".jpeg", ".webp")
_MADE_FROM_PAGES = ("slides", "handouts", "embed")
_INDEX_NAMES = ("index", "README", "readme", "Readme")


class Dead(Refusal):
    """A link or a reference that leads nowhere."""


class Private(Dead):
    """It leads to what is withheld. A draft is expected to be, so a link to one is no fault."""


class Linker:
    """`whole` says that `published` is the entire site, so its generated indexes are known."""

    def __init__(
        self,
        files: Files,
        read: Sequence[PlacedNote],
        published: Sequence[PlacedNote],
        downloads: Downloads | None = None,
        whole: bool = True,
    ) -> None:
        self._files, self._downloads, self._whole = files, downloads, whole
        #: The files that links asked for, and that are withheld.
        self.refused: set[str] = set()
        self._pages = {page.source: page for page in published}
        self._drafts = {page.source for page in read} - self._pages.keys()
        self._by_url = {page.url: page.source for page in published if not is_note(page.source)}
        # An included file that is partly withheld is no download, but its page has the rest.
        prefix = files.project.file("")
        for page in published:
            for file in page.note.private_includes:
                self._pages.setdefault(file.removeprefix(prefix), page)
        self._found: dict[tuple[str, str], Target] = {}
        self._folders = {""}
        indexed = () if files.project.listed else published
        for folder in {posixpath.dirname(page.source) for page in indexed}:
            while folder not in self._folders:
                self._folders.add(folder)
                folder = posixpath.dirname(folder)

    def notes_linked_from(self, page: PlacedNote) -> Iterator[str]:
        paths = [reference.path for reference in page.note.references]
        for link in page.note.links:
            named = self._named(link.path) if link.by_name and link.path else None
            paths += [link.path or "", link.windows_path, f"/{named}" if named else ""]
        sources = (self._source(_joined(page, path)) for path in paths if path)
        return filter(self._is_page, map(self._origin, sources))

    def destination(self, page: PlacedNote, link: Link) -> Target:
        """Raises `Dead`. A backslash is an escape if that finds a file, else a Windows path's."""
        try:
            return self.target(page, link.path or "")
        except Dead:
            if link.by_name and (source := self._named(link.path or "")):
                return self.target(page, f"/{source}")
            stem, _, suffix = (link.path or "").rpartition(".")
            for other in _IMAGE_SUFFIXES if link.embedded and suffix == "*" else ():
                with suppress(Dead):  # Sphinx lets `a.*` stand for an image of any type
                    return self.target(page, stem + other)
            if not link.windows_path:
                raise
            return self.target(page, link.windows_path)

    def target(self, page: PlacedNote, written: str) -> Target:
        """Raises `Dead`."""
        if not written:
            return Target(page.url, page.source)
        asked = (page.source.rpartition("/")[0], written)
        if asked not in self._found:
            self._found[asked] = self._target(page, written)
        return self._found[asked]

    def _named(self, ending: str) -> str | None:
        """The shortest source whose path ends so, in any letter case; a page needs no suffix."""
        ending = f"/{unicodedata.normalize('NFC', ending).casefold()}"
        sources = self._by_name.get(posixpath.basename(ending), ())
        endings = tuple(ending + suffix for suffix in ("", *FORMATS))
        fitting = (source for source in sources if f"/{source.casefold()}".endswith(endings))
        return min(fitting, key=lambda source: (source.count("/"), source), default=None)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for source in self._files.walk():
            name = posixpath.basename(source).casefold()
            by_name.setdefault(name, []).append(source)
            if self._files.is_page(source):
                by_name.setdefault(name.rpartition(".")[0], []).append(source)
        return by_name

    def _source(self, path: str) -> str:
        """The file that a path means: itself, the note behind a page's URL, or a folder's index."""
        if path in self._pages:
            return path
        if path in self._by_url:  # even if another tool has left its own page of that name
            return self._by_url[path]
        found = self._files.find(path) if path else None
        if found and found.is_file():
            return path
        stem = path.removesuffix(".html")
        stems = [stem]
        if found or not path:
            stems = [posixpath.join(path, name) for name in _INDEX_NAMES]
        elif posixpath.basename(stem) == "index":
            stems = [posixpath.join(posixpath.dirname(stem), name) for name in _INDEX_NAMES]
        notes = (stem + suffix for stem in stems for suffix in FORMATS)
        pages = [note for note in notes if self._is_page(note)]
        is_folder = found or posixpath.basename(stem) == "index"  # it has an index all the same
        return next(
            (n for n in pages if n not in self._drafts), path if is_folder else [*pages, path][0]
        )

    def _is_page(self, source: str) -> bool:
        exists = self._files.find(source) and self._files.is_page(source)
        return bool(exists)

    def _target(self, page: PlacedNote, written: str) -> Target:
        source = self._source(_joined(page, written))
        if linked := self._pages.get(source):
            return Target(linked.url, linked.source)
        found = self._files.find(source)
        left_out = self._files.left_out(source) if found and found.is_file() else None
        if source in self._drafts or (left_out and left_out.is_draft):
            raise Private(f"the link to {written} leads to a draft, so it is text", "", "notice")
        if found and found.is_file() and (left_out or not is_note(source)):
            if self._downloads and (download := self._downloads[source]).content is None:
                self.refused.add(source)
                message = f"{written} is withheld, so its link is text: {download.cause}"
                raise Private(message, "", "notice" if download.is_draft else "warning")
            return Target(source, source)
        if not found and (origin := self._origin(source)) != source:
            return self._made_from(origin, source, written)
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

    def _origin(self, url: str) -> str:
        """The note whose slides, handout or embedded figure would have this URL, else the URL."""
        folder, _, rest = url.partition("/")
        if folder == "embed":
            rest = posixpath.dirname(rest) + ".html"
        if folder not in _MADE_FROM_PAGES or not rest.endswith(".html") or self._files.find(url):
            return url
        source = self._source(rest)
        return source if source in self._pages or self._is_page(source) else url

    def _made_from(self, origin: str, url: str, written: str) -> Target:
        if not (page := self._pages.get(origin)):
            raise Private(f"the link to {written} leads to a draft, so it is text", "", "notice")
        folder = url.partition("/")[0]
        if folder == "embed":
            urls = [page.embed_url(one, s) for one in page.note.figures for s in (".html", ".svg")]
            if url not in urls:
                raise Dead(f"{origin} has no figure at {written}", suggest(url, urls, "figures"))
        elif not getattr(self._files.project.settings, folder):
            raise Dead(f"the build does not write {written}", f"set {folder} = true in site.toml")
        return Target(url, "")


def _joined(page: PlacedNote, written: str) -> str:
    """A leading slash means the content's root."""
    path = unicodedata.normalize("NFC", written).replace("\\", "/")
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(page.source), path)).lstrip("/")
    return "" if joined == "." else joined
