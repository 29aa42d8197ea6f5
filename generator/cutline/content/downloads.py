"""The files that are published beside the pages. Each that can hold anything private is read as
a note is, and goes through the same gate."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cutline.content.pages import PlacedNote
from cutline.content.reading import NoteReader
from cutline.content.withheld import Absent, absent_from
from cutline.jobs.cache import Cache
from cutline.notes.model import Answers
from cutline.notes.private import graders
from cutline.notes.private.edition import Edition
from cutline.notes.private.marks import without
from cutline.problems import ContentError, Problem
from cutline.suffixes import format_of
from cutline.text import decode

_SCRIPTS = (".py", ".r", ".jl", ".m", ".sql", ".java", ".c", ".cpp", ".js")
_SCRIPT_BYTES = 5_000_000
#: A cell of a script in jupytext's percent or light format.
_TAGGED = re.compile(
    r"""^\W+ (?:%%|\+).*(?:"(?:solution|answer)s?\b|"(remove.cell)")""", re.MULTILINE
)
#: Students may have the code that a page only hides.
_HARMLESS = ("hidden input", "hidden output")


class Download(NamedTuple):
    """What is published of a file: itself, a student's copy, or nothing, for a cause."""

    content: Path | bytes | None
    cause: str = ""
    withheld: Sequence[Absent] = ()
    doubts: Sequence[Problem] = ()
    is_draft: bool = False


class Downloads:
    def __init__(self, reader: NoteReader, notes: Iterable[PlacedNote]) -> None:
        """`notes` are those that are published."""
        self._reader, self._files = reader, reader.files
        self._edition = replace(reader.edition, drafts=False, for_speaker=False)
        self._known: dict[str, Download] = {}
        self.notes: list[PlacedNote] = []  # the files that were read as notes
        self._from_sheets: set[str] = set()  # names that a note which omits its answers links to
        prefix = self._files.project.file("")
        for placed in notes:
            if placed.note.answers == "omit":
                self._from_sheets.update(
                    posixpath.basename(x.path or "") for x in placed.note.links
                )
            for file in placed.note.private_includes:
                cause = f"{placed.file} includes it, and withholds some of it"
                self._known[file.removeprefix(prefix)] = Download(None, cause)

    def __getitem__(self, source: str) -> Download:
        if source not in self._known:
            try:
                self._known[source] = self._download(source)
            except (ContentError, OSError):
                self._known[source] = Download(None, "it cannot be read")
        return self._known[source]

    def _download(self, source: str) -> Download:
        left_out = self._files.left_out(source)
        if left_out or not (path := self._files.find(source)):
            return Download(None, left_out.cause if left_out else "there is no such file")
        if format_of(source) or source.lower().endswith(".rmd"):
            return self._of_note(source, path)
        if source.lower().endswith(_SCRIPTS) and path.stat().st_size < _SCRIPT_BYTES:
            return self._of_script(source, path)
        return Download(path)

    def _edition_for(self, source: str) -> Edition:
        is_from_sheet = posixpath.basename(source) in self._from_sheets
        return replace(self._edition, usual_answers="omit") if is_from_sheet else self._edition

    def _of_note(self, source: str, path: Path) -> Download:
        edition = self._edition_for(source)
        if not (read := self._reader.read([source], edition).notes) or read[0].note.is_unreadable:
            return Download(None, "it cannot be read, so it may hold anything")
        placed, note = read[0], read[0].note
        self.notes.append(placed)
        if note.draft:
            return Download(None, "it is a draft", is_draft=True)
        if note.may_leak:
            return Download(None, "it has text that may be a private comment")
        withheld = [*absent_from(placed)]
        if format_of(source) == "notebook":
            data, lines = self._students_copy(placed, path)
            is_sheet = edition.answers_in(note) == "omit"
            doubts = [_doubt(placed, line) for line in lines if is_sheet]
            return Download(data, "", withheld, [*note.doubts, *doubts])
        private = [one for one in withheld if one.reason not in (*_HARMLESS, "comment")]
        if private:
            return Download(None, f"it holds what is withheld: {private[0]}")
        cuts = [one.cut for one in note.withheld if one.cut and one.reason == "comment"]
        text = cuts and without(decode(path.read_bytes(), placed.file).text, 1, cuts)
        content = text.encode(errors="replace") if isinstance(text, str) else path
        return Download(content, "", [x for x in withheld if x.reason == "comment"], note.doubts)

    def _students_copy(self, placed: PlacedNote, path: Path) -> tuple[bytes, list[int]]:
        def make() -> tuple[bytes, list[int]]:
            from cutline.notes.notebooks.copies import students_copy

            copy = students_copy(decode(path.read_bytes(), placed.file).text, placed.note)
            return copy.text.encode(errors="replace"), copy.doubts

        return self._reader.scheduler.cache.remember(Cache.key("copy", placed.key), make)

    def _of_script(self, source: str, path: Path) -> Download:
        code = path.read_text("utf-8", "replace")
        tagged = _TAGGED.findall(code)
        if not (tagged or graders.has_marks(code)):
            return Download(path)
        graded = graders.graded(code, "", graders.Role())
        unasked: Answers = "omit" if graded.has_solution else "keep"
        edition = self._edition_for(source)
        is_omitted = (edition.answers or edition.usual_answers or unasked) == "omit"
        if graded.removed or any(tagged):
            return Download(None, "it holds hidden tests or cells")
        return Download(None, "it holds answers") if is_omitted else Download(path)


def _doubt(placed: PlacedNote, line: int) -> Problem:
    message = "this removed cell may be an answer, and the student's copy needs what it defines"
    hint = "tag it `answer` to leave it out of the copy, or `not-answer` to publish it there"
    return placed.problem(line, message, hint)
