"""The files that a configuration names, none of which may lie outside its folder."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cutline.content.courses.model import Place
from cutline.content.patterns import glob_matches, natural_order
from cutline.notes.front_matter.yaml_entries import load_entries
from cutline.paths import from_disk, is_clutter, shown, to_disk
from cutline.problems import ContentError, Problem, suggest
from cutline.text import decode, truth

#: What the tools make pages of, in the order in which they look for a name with no suffix.
DOCUMENT_SUFFIXES = (".md", ".qmd", ".ipynb", ".Rmd", ".rmd", ".rst", ".markdown")


@dataclass(frozen=True)
class TextFile:
    name: str  # as messages name it
    text: str

    def place(self, wording: str) -> Place:
        """Where `wording` first stands."""
        found = re.search(rf"(?<!\w){re.escape(wording)}(?!\w)", self.text)
        return Place(self.name, self.text.count("\n", 0, found.start() if found else 0) + 1)


@dataclass(frozen=True)
class Value:
    """A value in a YAML file. One that is absent or of another shape reads as empty."""

    data: object
    file: TextFile

    def __getitem__(self, key: str) -> "Value":
        return Value(self.data.get(key) if isinstance(self.data, dict) else None, self.file)

    def __iter__(self) -> Iterator["Value"]:
        """The items of a list. A single value may stand for a list of one."""
        items = self.data if isinstance(self.data, list) else [self.data]
        return (Value(item, self.file) for item in items if item is not None)

    def __bool__(self) -> bool:
        return bool(self.data)

    def items(self) -> list[tuple[str, "Value"]]:
        return [(key, self[key]) for key in self.data] if isinstance(self.data, dict) else []

    @property
    def text(self) -> str:
        return str(self.data).strip() if isinstance(self.data, str) else ""

    @property
    def truth(self) -> bool | None:
        return truth(self.text)

    @property
    def place(self) -> Place:
        return self.file.place(self.text)


def first(values: Sequence[Value], *keys: str) -> Value:
    """What the first of several files or sections has under `keys`."""
    for value in values:
        for key in keys:
            value = value[key]
        if value:
            return value
    return Value(None, values[0].file)


class Folder:
    """Gathers the problems of what it is asked for. A source is a path within it."""

    def __init__(self, path: Path, root: Path) -> None:
        self._path, self._root = path, root
        self.problems: list[Problem] = []
        self.list_problems: list[Problem] = []

    def has(self, source: str) -> bool:
        path = self._path / to_disk(source)
        try:
            inside = not source.startswith("../") and path.resolve().is_relative_to(self._root)
            return inside and path.is_file()
        except (OSError, ValueError, RuntimeError):  # a name too long, or a link in a loop
            return False

    def mentions(self, source: str, word: bytes) -> bool:
        return self.has(source) and word in (self._path / to_disk(source)).read_bytes()

    def read(self, source: str) -> TextFile:
        path = self._path / to_disk(source)
        name = from_disk(shown(path, self._root))
        decoded = decode(path.read_bytes(), name)
        self.problems += decoded.notices
        return TextFile(name, decoded.text)

    def yaml(self, source: str) -> Value:
        file = self.read(source)
        entries = load_entries(file.text, last_wins=True)
        if faults := entries.faults:
            raise ContentError(*(Problem(file.name, f.line + 1, f.message, f.hint) for f in faults))
        return Value(entries.values, file)

    def files(self, named: Value) -> list[str]:
        """The sources that a value names, with a warning for each that is not there."""
        found = []
        for name in named:
            if self.has(source := _source(name.text)):
                found.append(source)
            elif name.text:
                message = f"there is no file {name.text} in this folder"
                hint = "copy it in; nothing is read from outside the folder or from the web"
                self.problems.append(Problem(*name.place, message, hint, "warning"))
        return found

    def page(self, named: Value) -> str:
        """The source of a listed page, whose suffix may be left out; "" if it is not there."""
        if not named.text:
            return ""
        stem = _source(named.text)
        if source := next((stem + s for s in ("", *DOCUMENT_SUFFIXES) if self.has(stem + s)), ""):
            return source
        hint = suggest(stem, self.documents[:200], "files")
        message = f"{named.text} is listed, but there is no such file in this folder"
        self.list_problems.append(Problem(*named.place, message, hint))
        return ""

    def pages(self, pattern: str) -> list[str]:
        """The documents that a pattern matches, with or without their suffix, or a folder holds."""
        pattern = _source(pattern)
        return [
            source
            for source in self.documents
            if glob_matches(source, pattern, f"{pattern}/**")
            or glob_matches(posixpath.splitext(source)[0], pattern)
        ]

    @cached_property
    def documents(self) -> list[str]:
        return [source for source in self.walk() if source.endswith(DOCUMENT_SUFFIXES)]

    def walk(self, folder: str = "") -> list[str]:
        """The files, but for those that these tools pass over: hidden, or named with `_`."""
        found = []
        path = self._path / to_disk(folder)
        for entry in path.iterdir() if path.is_dir() else ():
            source = posixpath.join(folder, from_disk(entry.name))
            if is_clutter(entry.name) or entry.name.startswith("_"):
                continue
            if entry.is_file():
                found.append(source)
            elif not entry.is_symlink() and not (entry / "pyvenv.cfg").exists():
                found += self.walk(source)
        return sorted(found, key=natural_order)


def _source(written: str) -> str:
    return posixpath.normpath(from_disk(written).replace("\\", "/")).lstrip("/")
