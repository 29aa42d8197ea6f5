"""The bibliography files of a build, each read when a note first needs it."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from cutline.content.citations.model import BibFile, Entry, Work
from cutline.jobs.cache import Cache
from cutline.paths import shown
from cutline.problems import Problem

SUFFIXES = (".bib", ".bibtex", ".biblatex")
MOST_BYTES = 50_000_000


class Bibliography:
    """The entries of some files. Of two with one key, the first counts."""

    def __init__(self, files: Mapping[str, BibFile]) -> None:
        self.files = list(files)
        self.entries: dict[str, Entry] = {}
        self._rivals: dict[str, Entry] = {}
        for entry in (entry for file in files.values() for entry in file.entries):
            first = self.entries.setdefault(entry.key, entry)
            if first.file == entry.file and first.fields != entry.fields:
                self._rivals.setdefault(entry.key, entry)

    def find(self, key: str) -> Entry | None:
        """BibTeX ignores the case of a key."""
        return self.entries.get(key) or self._by_small_key.get(key.lower())

    def rivalry(self, entry: Entry) -> list[Problem]:
        """The warning for a second entry of the same key in the same file, if there is one."""
        if not (rival := self._rivals.get(entry.key)):
            return []
        message = f"the key '{entry.key}' is already used on line {entry.line}, and that is cited"
        return [Problem(rival.file, rival.line, message, "give each entry its own key", "warning")]

    def nearest(self, key: str, likeness: float) -> str:
        from difflib import get_close_matches

        close = get_close_matches(key.lower(), self._by_small_key, n=1, cutoff=likeness)
        return self._by_small_key[close[0]].key if close else ""

    @cached_property
    def _by_small_key(self) -> dict[str, Entry]:
        return {key.lower(): entry for key, entry in reversed(self.entries.items())}


class Library:
    def __init__(self, root: Path, macros: Mapping[str, str], cache: Cache) -> None:
        self._root, self._macros, self._cache = root, macros, cache
        self._files: dict[Path, BibFile] = {}
        self._bibliographies: dict[tuple[Path, ...], Bibliography] = {}
        self._works: dict[tuple[str, str], Work] = {}

    @property
    def paths(self) -> set[Path]:
        return {path.resolve() for path in self._files}

    @property
    def problems(self) -> list[Problem]:
        """Of the files that were read and the works that were asked for."""
        found: list[BibFile | Work] = [*self._files.values(), *self._works.values()]
        return [problem for each in found for problem in each.problems]

    def bibliography(self, paths: tuple[Path, ...]) -> Bibliography:
        if paths not in self._bibliographies:
            files = {self._name(path): self._file(path) for path in paths}
            self._bibliographies[paths] = Bibliography(files)
        return self._bibliographies[paths]

    def work(self, entry: Entry) -> Work:
        def make() -> Work:
            from cutline.content.citations.works import make_work

            return make_work(entry, self._macros)

        if (name := (entry.file, entry.key)) not in self._works:
            key = Cache.key("work", repr(entry), repr(self._macros))
            self._works[name] = self._cache.remember(key, make)
        return self._works[name]

    def _name(self, path: Path) -> str:
        return shown(path, self._root)

    def _file(self, path: Path) -> BibFile:
        if path not in self._files:
            self._files[path] = self._read(path, self._name(path))
        return self._files[path]

    def _read(self, path: Path, file: str) -> BibFile:
        def parse() -> BibFile:
            from cutline.content.citations.bibtex import read_bibtex

            return read_bibtex(data, file)

        try:
            if path.stat().st_size > MOST_BYTES:
                message = f"the bibliography is larger than {MOST_BYTES // 10**6} MB"
                return BibFile((), (Problem(file, 0, message, "export only the works you cite"),))
            data = path.read_bytes()
        except OSError as error:
            message = f"cannot be read: {error.strerror}"
            return BibFile((), (Problem(file, 0, message, "check its permissions"),))
        return self._cache.remember(Cache.key("bibliography", data, file), parse)
