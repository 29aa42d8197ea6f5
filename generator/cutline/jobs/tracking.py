"""The record of what a figure's or a note's code depends on, and of the files that it writes.

A kernel may have Python 3.9 and no cutline, so this module and those that it imports are sent to
it as source. They use only the standard library.
"""

import os
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cutline.jobs.fingerprints import ALL_DATA, VARIABLE, data_files, of_path, of_status
from cutline.jobs.hooks import (
    Event,
    calling_library,
    install,
    is_authors,
    listeners,
    report,
    unobserved,
)
from cutline.jobs.mentions import files_named, texts_in_source, variables_named

#: Where libraries keep their fonts, settings, caches and temporary files.
_SHARED_PLACES = (
    *("/etc/", "/run/", "/usr/", "/Library/", "/System/", "C:\\Windows\\"),
    *(f"{Path.home()}{os.sep}{start}" for start in (".", "AppData", "Library")),
    *(
        f"{folder}{os.sep}"
        for folder in (tempfile.gettempdir(), Path(tempfile.gettempdir()).resolve())
    ),
)
_FONTS = (".ttf", ".ttc", ".otf", ".afm")
_SCRIPTS = (".py", ".sh", ".bat", ".ps1", ".r", ".jl", ".js", "makefile")
_LARGE = 1_000_000  # bytes


class Record(NamedTuple):
    """Paths with their digests, which `Digests.match` checks."""

    inputs: dict[str, str]
    written: dict[str, str]


class Tracker:
    """Takes a file's digest before the file is read, so a save during the run is not missed."""

    def __init__(self, file: Path, folder: Path, root: Path) -> None:
        """`file` is the figure's or the note's, and its code works in `folder`."""
        self._file, self._folder, self._root = file, folder, root
        self._starts = {folder, *(above for above in file.parents if above.is_relative_to(root))}
        self._module_folders = {file.parent}
        self._texts: set[str] = set()
        self._variables: set[str] = set()
        self._read: dict[str, str] = {}
        self._asked: dict[str, str] = {}
        self._guessed: dict[str, str] = {}  # these may be read unseen
        self._written: set[str] = set()
        self._scratch: set[Path] = set()  # written in a shared place, and so of no interest
        self._started_program = False
        self._digests = cache(lambda name, _status: of_path(Path(name)))

    def __enter__(self) -> None:
        install()
        listeners.append(self._observe)
        sys.meta_path.append(self)

    def __exit__(self, *_: object) -> None:
        listeners.remove(self._observe)
        sys.meta_path.remove(self)

    def mention(self, texts: Iterable[str]) -> None:
        """Texts of the code or its options, which may name files and variables."""
        self._texts.update(texts := set(texts))
        with unobserved():
            self._guess(files_named(texts, self._starts | self._module_folders))

    def record(self) -> Record:
        """Call it after the code has run. `with_variables` fills in the variables' digests."""
        # One module may name a file, and another its folder, so all names are tried together.
        self.mention(self._texts)
        self._written |= self._guessed.keys() & map(str, self._scratch)
        # A named file that has appeared unseen was made by a compiled library or a program.
        made = {name for name, was in self._guessed.items() if not was and name not in self._asked}
        inputs = {**self._asked, **self._guessed, **self._read}
        inputs.update((name, of_path(Path(name))) for name in made - self._read.keys())
        written = {name: of_path(Path(name)) for name in self._written if not Path(name).is_dir()}
        for name in self._written & inputs.keys():
            if name in self._read or name in self._asked:
                inputs[name] = written.get(name, self._read.get(name) or of_status(Path(name)))
            else:
                del inputs[name]
        if self._started_program:
            inputs = {**self._data(), **inputs}
            inputs[str(self._folder / ALL_DATA)] = of_path(self._folder / ALL_DATA) or "too many"
        variables = self._variables.union(*map(variables_named, self._texts))
        return Record({**inputs, **{VARIABLE + name: "" for name in sorted(variables)}}, written)

    def seen(self) -> dict[str, str]:
        """What the code has read so far. Unlike `record`, it is quick enough to ask often."""
        variables = {VARIABLE + name: "" for name in self._variables}
        return {**self._asked, **self._guessed, **self._read, **variables}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """As the last finder it hears of each missing module, which the author may yet write."""
        for folder in path or [str(self._file.parent)]:
            for ending in (".py", "/__init__.py"):
                report("ask", Path(folder, name.rpartition(".")[2] + ending))

    def _observe(self, event: Event, name: str) -> None:
        if event == "variable":
            self._variables.add(name)
        elif event == "program":
            self._guess_for_program()
        elif self._is_shared(name) and not self._matters_in_shared_place(event, name):
            return
        elif event == "write":
            self._written.add(name)
        elif event == "ask":
            self._asked.setdefault(name, of_status(Path(name)))
        elif event == "import":
            self._module_folders.add(Path(name).parent)
            self.mention(texts_in_source(Path(name).read_bytes()))
        elif name not in self._read:
            self._read[name] = self._digest(name)

    def _is_shared(self, name: str) -> bool:
        in_project = name.startswith(f"{self._root}{os.sep}") or name == str(self._root)
        is_hidden = name.startswith(f"{self._root}{os.sep}.")  # the project may be the home folder
        return name.startswith(_SHARED_PLACES) and (is_hidden or not in_project)

    def _matters_in_shared_place(self, event: Event, name: str) -> bool:
        if name in self._guessed or name in self._read or name in self._asked:
            return True
        if event == "write":
            self._scratch.add(Path(name))
        if not self._scratch.isdisjoint((Path(name), *Path(name).parents)):
            return False
        if event in ("ask", "list"):
            return name.endswith("matplotlibrc") or not calling_library()
        return not name.lower().endswith(_FONTS)

    def _digest(self, name: str) -> str:
        """A large file that is named and then read is not hashed twice."""
        path = Path(name)
        return self._digests(name, of_status(path)) if path.is_file() else of_path(path)

    def _guess(self, paths: Iterable[Path]) -> None:
        for name in map(str, set(paths) - {self._file}):
            if name not in self._guessed and is_authors(name):
                self._guessed[name] = self._digest(name)

    def _guess_for_program(self) -> None:
        """Nothing that another program does is seen, so it may read any data in the folder."""
        if self._started_program:
            return
        self._started_program = True
        self._guessed = {**self._data(), **self._guessed}
        texts: set[str] = set()
        for name in self._guessed:
            if name.lower().endswith(_SCRIPTS):
                with suppress(OSError):
                    source = Path(name).read_bytes()
                    texts.update(texts_in_source(source) or source.decode(errors="replace").split())
        self.mention(texts)

    def _data(self) -> dict[str, str]:
        """The folder may hold videos, so a large file is judged by its size and time."""
        return {
            str(path): of_status(path) if size > _LARGE else self._digest(str(path))
            for path, size in (data_files(self._folder) or {}).items()
        }
