"""Reading the files that a note includes, and recording them for the cache and for messages."""

import os
import posixpath
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cutline.jobs.fingerprints import of_content, of_path
from cutline.notes import limits
from cutline.notes.model import Included, place_of
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.markup import without_controls
from cutline.paths import is_clutter, to_disk
from cutline.problems import ContentError, Refusal
from cutline.text import decode


class IncludedText(NamedTuple):
    text: str
    first_line: int  # the line to parse it at, so that its problems name its own file


class Includes:
    def __init__(self, builder: NoteBuilder, root: Path | None, last_line: int) -> None:
        self._builder, self._root = builder, root
        self._last_line, self._next_line = last_line, last_line + 1
        self._size = self._peeks = 0

    def file_at(self, line: int) -> str:
        """The file, from the project's root, in which a line stands."""
        return place_of(line, self._builder.file, self._builder.included)[0]

    def last_own_line(self, lines: Iterable[int], least: int) -> int:
        """The last of these that is the note's own and no included file's, or `least`."""
        return max([least, *(line for line in lines if line <= self._last_line)])

    def read(self, file: str, line: int) -> IncludedText | None:
        """`file`, a path from the project's root, as `line` includes it. A fault is reported."""
        file = posixpath.normpath(file.replace("\\", "/"))
        try:
            return self._read(file, line)
        except Refusal as refused:
            cause = refused.message
            self._builder.report(line, f"{file} cannot be included: {cause.text}", cause.hint)
        except ContentError as error:
            self._builder.problems += error.problems
        return None

    def peek(self, file: str) -> str | None:
        """The text that `read` would give, with nothing recorded or reported."""
        size, self._peeks = self._size, self._peeks + 1
        try:
            if self._root is None or self._peeks > limits.INCLUDES:
                return None
            data = self._bytes(self._root / to_disk(file), self._root)
            return without_controls(decode(data, file).text)
        except (Refusal, ContentError):
            return None
        finally:
            self._size = size

    def _read(self, file: str, line: int) -> IncludedText:
        if self._root is None or file.startswith(("../", "/")) or ":" in file:
            raise Refusal("it is outside the project", "copy it in")
        if file in self._files_around(line):
            raise Refusal("it would include itself", "remove this line")
        if len(self._builder.included) >= limits.INCLUDES:
            raise Refusal(f"the note has {limits.INCLUDES} includes already", "split the note")
        path = self._root / to_disk(file)
        try:
            data = self._bytes(path, self._root)
        except Refusal:
            self._record(file, of_path(path), line, 1)  # the note is read again when it changes
            raise
        first_line = self._record(file, of_content(data), line, len(data.splitlines()) + 1)
        decoded = decode(data, file)
        self._builder.problems += decoded.notices
        return IncludedText(without_controls(decoded.text), first_line)

    def _bytes(self, path: Path, root: Path) -> bytes:
        real, root = Path(os.path.realpath(path)), root.resolve()
        if not real.is_relative_to(root):
            raise Refusal("it is outside the project", "copy it in")
        if any(map(is_clutter, real.relative_to(root).parts)):
            raise Refusal("it is hidden", "copy it in among the notes")
        try:
            if not real.is_file():
                raise Refusal("there is no such file", "check its path")
            self._size += real.stat().st_size
            if self._size > limits.NOTE_BYTES:
                cause = f"the note would be larger than {limits.NOTE_BYTES // 10**6} MB"
                raise Refusal(cause, "split the note")
            return real.read_bytes()
        except OSError as error:
            raise Refusal(str(error.strerror), "check its path and permissions") from None

    def _record(self, file: str, digest: str, line: int, lines: int) -> int:
        included = Included(file, digest, self._next_line, line)
        self._builder.included += (included,)
        self._next_line += lines
        return included.first_line

    def _files_around(self, line: int) -> list[str]:
        """The file of a line, the file that included that one, and so on up to the note."""
        files = [self._builder.file]
        for included in reversed(self._builder.included):
            if line >= included.first_line:
                files.append(included.file)
                line = included.at
        return files
