"""Stops the Python code of a sweep from changing the author's files. It is no sandbox."""

from __future__ import annotations

import gc
import io
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from cutline.jobs.hooks import is_authors, unobserved

#: For each audit event, the places among its arguments of a changed path and of its `dir_fd`.
_CHANGES: dict[str, list[tuple[int, int | None]]] = {
    **{f"os.{name}": [(0, -1)] for name in ("remove", "rmdir", "mkdir", "chmod", "chown", "utime")},
    **{f"os.{name}": [(0, None)] for name in ("truncate", "setxattr", "removexattr", "chflags")},
    "os.rename": [(0, 2), (1, 3)],
    "os.link": [(0, 2), (1, 3)],
    "os.symlink": [(1, 2)],
    "shutil.rmtree": [(0, None)],
    "shutil.copyfile": [(1, None)],
    "_winapi.CopyFile2": [(1, None)],
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_FILES = (io.FileIO, io.BufferedWriter, io.BufferedRandom, io.TextIOWrapper)
#: SQLite's actions that change nothing: pragma, read, select, transaction, function, recursive.
_SQL_READS = (19, 20, 21, 22, 31, 33)

_active: list[FileGuard] = []


class FileGuard:
    """Libraries may still write their caches, and anybody may write temporary files."""

    def __init__(self, root: str) -> None:
        self._root, self._home = Path(root).resolve(), Path.home().resolve()
        self._temporary = Path(tempfile.gettempdir()).resolve()
        self._refused = ""
        self._stand_ins: list[tuple[Any, tuple[int, int]]] = []
        # A fork that flushed a buffer would write its content a second time.
        self._files = [file for file in _instances(_FILES) if self._holds(file)]
        self._flush()
        raw = (file for file in self._files if isinstance(file, io.FileIO) and not file.closed)
        self._places = {file: file.tell() for file in raw}
        sqlite = sys.modules.get("sqlite3")
        self._databases = _instances((sqlite.Connection,)) if sqlite else []

    def refused(self) -> str:
        """The first file that the code has tried to change, or ""."""
        self._flush()
        changed = (str(file.name) for file, was in self._stand_ins if _status(file) != was)
        return self._refused or next(changed, "")

    @contextmanager
    def watching(self) -> Iterator[None]:
        _install()
        with ExitStack() as undo:
            with unobserved():
                for file in self._places:
                    self._replace(file, undo)
                self._watch_databases(undo)
            _active.append(self)
            undo.callback(_active.remove, self)
            undo.callback(self._flush)
            yield

    def check(self, path: Any, folder: int | None = None) -> None:
        if isinstance(path, int):
            return
        name = os.fsdecode(path)
        with unobserved():
            if folder is not None and folder >= 0:
                name = str(Path(f"/proc/self/fd/{folder}", name))
            is_protected = self._protects(name)
        if is_protected:
            self._refused = self._refused or name
            raise PermissionError(f"cutline changes no file while it moves widgets: {name}")

    def _protects(self, name: str) -> bool:
        """Both a link and what it leads to count."""
        path = Path(name).absolute()
        return name != os.devnull and any(
            map(self._is_protected, {path.resolve(), path.parent.resolve() / path.name})
        )

    def _is_protected(self, path: Path) -> bool:
        if not is_authors(str(path)) or "__pycache__" in path.parts:
            return False
        caches = tuple(f"{self._home}{os.sep}{start}" for start in (".", "AppData", "Library"))
        if path.is_relative_to(self._root) and not self._home.is_relative_to(self._root):
            return True
        in_temporary = path.is_relative_to(self._temporary)
        if path.is_relative_to(self._root) and self._root.is_relative_to(self._temporary):
            in_temporary = False
        return not (in_temporary or str(path).startswith(caches))

    def _holds(self, file: Any) -> bool:
        with suppress(ValueError, OSError, AttributeError), unobserved():
            is_file = file.fileno() > 2 and stat.S_ISREG(os.fstat(file.fileno()).st_mode)
            return is_file and isinstance(file.name, (str, Path)) and self._protects(str(file.name))
        return False

    def _flush(self) -> None:
        for file in self._files:
            with suppress(ValueError, OSError):
                if file.writable():
                    file.flush()

    def _replace(self, file: io.FileIO, undo: ExitStack) -> None:
        """Writing to a file that is open already raises no audit event, so it goes to a copy.

        A file that is only read is opened again, since forks would share their place in it.
        """
        with suppress(OSError), ExitStack() as opened:
            name = Path(str(file.name))
            if file.writable():
                other: Any = opened.enter_context(tempfile.TemporaryFile(buffering=0))
            else:
                other = opened.enter_context(name.open("rb", buffering=0))
            if file.writable() and file.readable():
                with suppress(OSError), name.open("rb") as original:
                    shutil.copyfileobj(original, other)
            other.seek(self._places[file])
            undo.callback(os.close, kept := os.dup(file.fileno()))
            undo.callback(os.dup2, kept, file.fileno())
            os.dup2(other.fileno(), file.fileno())
            if file.writable():
                self._stand_ins.append((file, _status(file)))

    def _watch_databases(self, undo: ExitStack) -> None:
        for database in self._databases:
            with suppress(Exception):  # it is closed, or belongs to another thread
                self._watch_database(database)
                undo.callback(_allow_all, database)
        with suppress(ImportError):
            import sqlite3

            usual = sqlite3.connect

            def connect(name: Any, *arguments: Any, **options: Any) -> Any:
                if name not in ("", ":memory:") and not (options.get("uri") or Path(name).exists()):
                    self.check(name)
                self._watch_database(database := usual(name, *arguments, **options))
                return database

            for module in (sqlite3, sqlite3.dbapi2):
                undo.callback(setattr, module, "connect", usual)
                vars(module)["connect"] = connect

    def _watch_database(self, database: Any) -> None:
        file = database.execute("pragma database_list").fetchone()[2]

        def authorize(action: int, _one: Any, _other: Any, schema: str, _trigger: Any) -> int:
            if action in _SQL_READS or schema == "temp" or self not in _active:
                return 0
            self._refused = self._refused or file
            return 1

        if file and self._protects(file):
            database.set_authorizer(authorize)


def _allow_all(database: Any) -> None:
    with suppress(Exception):
        database.set_authorizer(lambda *_: 0)


def _instances(kinds: tuple[type, ...]) -> list[Any]:
    return [thing for thing in gc.get_objects() if type(thing) in kinds]


def _status(file: io.FileIO) -> tuple[int, int]:
    if file.closed:
        return -1, -1
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns


@cache
def _install() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if not _active:
        return
    if event == "open" and arguments[2] & _WRITING:
        _active[-1].check(arguments[0])
    elif event in _CHANGES and not (event == "os.mkdir" and os.path.isdir(arguments[0])):  # noqa: PTH112
        for path, folder in _CHANGES[event]:
            _active[-1].check(arguments[path], None if folder is None else arguments[folder])
