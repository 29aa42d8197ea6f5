"""The files that a configuration names. Only further settings may lie outside its folder."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cutline.content.courses.model import DOCUMENT_SUFFIXES, Place
from cutline.content.patterns import natural_order
from cutline.notes.front_matter.yaml_entries import load_entries
from cutline.paths import from_disk, is_clutter, to_disk
from cutline.problems import ContentError, Problem, suggest
from cutline.text import decode, truth


@dataclass(frozen=True)
class TextFile:
    name: str  # as messages name it
    text: str
    merged: tuple["TextFile", ...] = ()  # the files whose settings were merged into its own

    def place(self, wording: str) -> Place:
        """Where `wording` first stands."""
        for file in (self, *self.merged):
            if found := re.search(rf"(?<![\w-]){re.escape(wording)}(?![\w-])", file.text):
                return Place(file.name, file.text.count("\n", 0, found.start()) + 1)
        return Place(self.name, 1)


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

    def texts(self) -> list[str]:
        """Every text in it, at any depth."""
        if isinstance(self.data, dict):
            return [text for _, value in self.items() for text in value.texts()]
        if isinstance(self.data, list):
            return [text for item in self for text in item.texts()]
        return [self.text] if self.text else []

    def cause(self, key: str) -> str:
        """A setting with its file, as the reason why something is left out."""
        return f"{key} in {self.file.place(key).file}"


def first(values: Sequence[Value], *keys: str) -> Value:
    """What the first of several files or sections has under `keys`."""
    for value in values:
        for key in keys:
            value = value[key]
        if value:
            return value
    return Value(None, values[0].file)


def about_course(sections: Sequence[Value]) -> dict[str, object]:
    return {key: first(sections, key).data for key in ("subtitle", "author", "authors", "date")}


class Folder:
    """Gathers the problems of what it is asked for. A source is a path within it."""

    def __init__(self, path: Path, root: Path) -> None:
        self.path, self._root = path, root
        self.problems: list[Problem] = []
        self.list_problems: list[Problem] = []
        self.inputs: set[Path] = set()  # the files that were read

    def has(self, source: str) -> bool:
        path = self.path / to_disk(source)
        try:
            inside = any(map(path.resolve().is_relative_to, (self._root, self.path)))
            return inside and not source.startswith("../") and path.is_file()
        except (OSError, ValueError, RuntimeError):  # a name too long, or a link in a loop
            return False

    def settings_file(self, *sources: str) -> str:
        """The first that exists, wherever it leads, since it may keep something private."""
        paths = {source: self.path / to_disk(source) for source in sources}
        return next((s for s in sources if os.path.isfile(paths[s])), "")  # noqa: PTH113

    def subfolder(self, written: str) -> str:
        """The start of the sources in it; "" if there is no such folder below this one."""
        source = as_source(written)
        is_below = source.partition("/")[0] not in (".", "..")
        return f"{source}/" if is_below and os.path.isdir(self.path / to_disk(source)) else ""  # noqa: PTH112

    def mentions(self, source: str, word: bytes) -> bool:
        return self.has(source) and word in (self.path / to_disk(source)).read_bytes()

    def read(self, source: str) -> TextFile:
        path = Path(os.path.normpath(self.path / to_disk(source)))
        name = from_disk(Path(os.path.relpath(path, self._root)).as_posix())
        self.inputs.add(path)
        try:
            decoded = decode(path.read_bytes(), name)
        except OSError as error:
            message = f"cannot be read: {error.strerror}"
            raise ContentError(Problem(name, 0, message, "check its permissions")) from None
        self.problems += decoded.notices
        return TextFile(name, decoded.text)

    def yaml(self, source: str) -> Value:
        """With no `source`, empty settings."""
        file = self.read(source) if source else TextFile("", "")
        entries = load_entries(file.text, last_wins=True)
        if faults := entries.problems(file.name):
            raise ContentError(*faults)
        return Value(entries.values, file)

    def further_settings(self, named: Value, beside: str) -> list[str]:
        """The files that the settings in `beside` build on, with a warning for each missing one."""
        found = []
        for name in named:
            path = posixpath.join(posixpath.dirname(beside), from_disk(name.text).lstrip("/"))
            if self.settings_file(path):
                found.append(posixpath.normpath(path))
            elif name.text:
                message = f"there is no file {name.text}, so what it keeps private is not known"
                hint = "copy it in; nothing is read from the web"
                self.problems.append(Problem(*name.place, message, hint, "warning"))
        return found

    def files(self, named: Value) -> list[str]:
        """The sources that a value names, with a warning for each that is not there."""
        found = []
        for name in named:
            if self.has(source := as_source(name.text)):
                found.append(source)
            elif name.text:
                message = f"there is no file {name.text} in this folder"
                hint = "copy it in; nothing is read from outside the folder or from the web"
                self.problems.append(Problem(*name.place, message, hint, "warning"))
        return found

    def logo(self, *named: str) -> list[Path]:
        """Those of these images that are here. One on the web is not fetched, and is no fault."""
        sources = dict.fromkeys(filter(self.has, map(as_source, named)))
        paths = [self.path / to_disk(source) for source in sources]
        self.inputs.update(paths)
        return paths

    def page(self, named: Value) -> str:
        """The source of a listed page, whose suffix may be left out; "" if it is not there."""
        if not named.text:
            return ""
        stem = as_source(named.text)
        if source := next((stem + s for s in ("", *DOCUMENT_SUFFIXES) if self.has(stem + s)), ""):
            return source
        hint = suggest(stem, self.documents[:200], "files")
        message = f"{named.text} is listed, but there is no such file in this folder"
        self.list_problems.append(Problem(*named.place, message, hint))
        return ""

    def pages(self, matches: Callable[[str], bool]) -> list[str]:
        return [*filter(matches, self.documents)]

    @cached_property
    def documents(self) -> list[str]:
        return [source for source in self.walk() if source.endswith(DOCUMENT_SUFFIXES)]

    def walk(self, folder: str = "") -> list[str]:
        """The files, but for those that these tools pass over: hidden, or named with `_`."""
        found = []
        path = self.path / to_disk(folder)
        for entry in path.iterdir() if path.is_dir() else ():
            source = posixpath.join(folder, from_disk(entry.name))
            if is_clutter(entry.name) or entry.name.startswith("_"):
                continue
            if entry.is_file():
                found.append(source)
            elif not entry.is_symlink() and not (entry / "pyvenv.cfg").exists():
                found += self.walk(source)
        return sorted(found, key=natural_order)


def as_source(written: str) -> str:
    return posixpath.normpath(from_disk(written).replace("\\", "/")).lstrip("/")
