"""Settling which works each note cites, and saying so when a key names none."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from cutline.content.citations.cited import CitedWorks
from cutline.content.citations.library import SUFFIXES, Bibliography, Library
from cutline.content.citations.model import Work
from cutline.content.project import SETTINGS_FILE, Project
from cutline.jobs.cache import Cache
from cutline.notes.model import Citation, Cited, Note, WorksCited
from cutline.notes.slots import Passage
from cutline.paths import to_disk
from cutline.problems import Problem, Severity

_MOST_HINTS = 50  # finding the nearest key is slow in a large bibliography


class Citing(Protocol):
    """A note and where it stands."""

    @property
    def source(self) -> str: ...
    @property
    def note(self) -> Note: ...
    def problem(self, line: int, message: str, hint: str, severity: Severity) -> Problem: ...


class Citations:
    """No file is read until a note cites something. `notes` are all that are published."""

    def __init__(
        self,
        project: Project,
        macros: Mapping[str, str],
        cache: Cache,
        notes: Sequence[Citing],
    ) -> None:
        self._project, self._notes = project, notes
        self._library = Library(project.root, macros, cache)
        self._problems: list[Problem] = []
        self._hints = 0
        self._site_files = self._files_of_site()

    @property
    def problems(self) -> list[Problem]:
        """All that `resolve` has met so far."""
        return [*self._problems, *self._library.problems]

    @property
    def inputs(self) -> set[Path]:
        return self._library.paths

    def resolve(self, placed: Citing, own_files: Sequence[str]) -> CitedWorks:
        """`own_files` are those that the note's front matter names; they come before the site's."""
        citations = placed.note.citations
        if not (citations or "nocite" in placed.note.meta):
            return self._of_whole_book(placed.note) if placed.note.all(WorksCited) else CitedWorks()
        paths = (*self._files_of_note(placed, own_files), *self._site_files)
        if not paths:
            self._warn_of_no_bibliography(placed, citations)
            return CitedWorks()
        found = self._find_works(placed, citations, self._library.bibliography(paths))
        return self._listed(found, placed.note, self._project.settings.citations == "numeric")

    def _of_whole_book(self, note: Note) -> CitedWorks:
        """For a page that only asks for the list. It goes by author, as numbers are each note's."""
        found: dict[str, Work | None] = {}
        for other in self._notes:
            citations = other.note.citations
            if other.note.lang == note.lang and (citations or "nocite" in other.note.meta):
                paths = (*self._files_of_note(other, other.note.bibliography), *self._site_files)
                if paths:
                    found |= self._find_works(other, citations, self._library.bibliography(paths))
        return self._listed(found, note, numeric=False)

    def _listed(self, found: Mapping[str, Work | None], note: Note, numeric: bool) -> CitedWorks:
        from cutline.content.citations.listing import list_works  # most sites never need it

        works = {work.key: work for work in found.values() if work}
        listed = list_works([*works.values()], numeric, note.lang, self._project.words, note.labels)
        return CitedWorks(
            numeric=numeric,
            works=tuple(listed.values()),
            by_key={key: listed[work.key] if work else None for key, work in found.items()},
        )

    def _find_works(
        self, placed: Citing, citations: Sequence[Citation], bibliography: Bibliography
    ) -> dict[str, Work | None]:
        """By the key as the note spells it, in the order of their first citation."""
        found: dict[str, Work | None] = {}
        for citation in (*citations, *_only_listed(placed.note, bibliography)):
            if citation.in_text and (key := citation.items[0].key) not in bibliography.entries:
                self._notice_near_miss(placed, citation.line, key, bibliography)
                continue
            for key in (item.key for item in citation.items):
                if entry := bibliography.find(key):
                    found[key] = self._library.work(entry)
                    self._problems += bibliography.rivalry(entry)
                else:
                    found[key] = None
                    message = f"there is no entry '{key}' in {', '.join(bibliography.files)}"
                    hint = self._nearest(key, bibliography) or "add one, or write \\@ for an @"
                    self._problems.append(placed.problem(citation.line, message, hint, "error"))
        return found

    def _nearest(self, key: str, bibliography: Bibliography, likeness: float = 0.5) -> str:
        self._hints += 1
        nearest = bibliography.nearest(key, likeness) if self._hints <= _MOST_HINTS else ""
        return nearest and f"did you mean '{nearest}'?"

    def _notice_near_miss(
        self, placed: Citing, line: int, key: str, bibliography: Bibliography
    ) -> None:
        """`@name` may be a handle or a decorator, but hardly if it is all but a key."""
        if hint := self._nearest(key, bibliography, 0.85):
            message = f"@{key} is no key of the bibliography, so it stays text"
            self._problems.append(placed.problem(line, message, hint, "notice"))

    def _warn_of_no_bibliography(self, placed: Citing, citations: Sequence[Citation]) -> None:
        if first := next((citation for citation in citations if not citation.in_text), None):
            message = f"{first.typed} stays text, because this note has no bibliography"
            hint = 'set bibliography = "refs.bib" in site.toml, or in the front matter'
            self._problems.append(placed.problem(first.line, message, hint, "warning"))

    def _files_of_site(self) -> tuple[Path, ...]:
        project, paths = self._project, []
        for name in project.settings.bibliography:
            path = project.content / to_disk(name.replace("\\", "/"))
            if fault := _fault(path, name):
                line = project.settings.lines.get("bibliography", 1)
                self._problems.append(Problem(project.file(SETTINGS_FILE), line, *fault, "warning"))
            else:
                paths.append(path)
        return tuple(paths)

    def _files_of_note(self, placed: Citing, names: Sequence[str]) -> Iterator[Path]:
        for name in names:
            source = posixpath.join(posixpath.dirname(placed.source), name.replace("\\", "/"))
            path = self._project.content / to_disk(posixpath.normpath(source).lstrip("/"))
            if fault := _fault(path, name):
                self._problems.append(placed.problem(1, *fault, "warning"))
            else:
                yield path


def _only_listed(note: Note, bibliography: Bibliography) -> Iterator[Citation]:
    """Pandoc's `nocite` in the front matter: `@a, @b`, or `@*` for all."""
    given = note.meta.get("nocite") or ""
    text = " ".join(map(str, given)) if isinstance(given, list) else str(given)
    for key in (word.strip("@{}").rstrip(".") for word in re.findall(r"[^\s,;\[\]]+", text)):
        keys = bibliography.entries if key == "*" else [key]
        nothing = Passage("", "")
        yield Citation(tuple(Cited(one, nothing, nothing) for one in keys), False, key, 1)


def _fault(path: Path, name: str) -> tuple[str, str] | None:
    """A message and a hint."""
    if path.suffix.lower() not in SUFFIXES:
        return f"the bibliography {name} is not read", "export it as BibTeX, to a .bib file"
    if not path.is_file():
        return f"there is no bibliography {name}", "the path starts at the file that names it"
    return None
