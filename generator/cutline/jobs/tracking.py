"""The record of the files that authors' code reads."""

import os
import site
import sys
import sysconfig
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from cutline.jobs.fingerprints import of_path
from cutline.paths import PACKAGE

_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect"})


def _installed_folders() -> tuple[str, ...]:
    folders = [
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        site.getusersitepackages(),
        *(entry for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")),
        str(PACKAGE),
        "/proc",
        "/sys",
    ]
    return tuple(folder + os.sep for folder in folders)


# Worked out before any hook is in place, since `sysconfig` imports and opens files on first use.
_INSTALLED = _installed_folders()


def is_authors(path: str) -> bool:
    """Installed code is covered by the cache's fingerprint of the environment."""
    return not (path + os.sep).startswith(_INSTALLED)


class Inputs:
    """Each file's digest is taken before the file is read, so a later change is always seen."""

    def __init__(self) -> None:
        self.digests: dict[str, str] = {}
        self._guessed: set[str] = set()
        self._written: set[str] = set()

    def add(self, path: Path) -> None:
        name = str(path.absolute())
        self._guessed.discard(name)
        if name not in self.digests and is_authors(name):
            with unobserved():
                self.digests[name] = of_path(path)

    def guess(self, paths: Iterable[Path]) -> None:
        """Files that may be read unseen. One that the code is seen to write is not an input."""
        with unobserved():
            for path in paths:
                if (name := str(path)) not in self.digests and name not in self._written:
                    self.add(path)
                    self._guessed.add(name)

    def note_written(self, path: Path) -> None:
        name = os.path.normpath(path.absolute())  # with no `..`, as the guesses are
        self._written.add(name)
        if name in self._guessed:
            self._guessed.remove(name)
            self.digests.pop(name, None)


_recording: list[Inputs] = []
# By thread, since a figure's other threads go on reading while one takes a digest.
_unobserved_threads: list[int] = []


@contextmanager
def recording() -> Iterator[Inputs]:
    """Note every file that Python opens and every folder that it lists."""
    _install_hook()
    _recording.append(Inputs())
    try:
        yield _recording[-1]
    finally:
        _recording.pop()


@contextmanager
def unobserved() -> Iterator[None]:
    _unobserved_threads.append(threading.get_ident())
    try:
        yield
    finally:
        _unobserved_threads.remove(threading.get_ident())


@cache
def _install_hook() -> None:
    """An audit hook cannot be removed, so there is one for the life of the process."""
    sys.addaudithook(_observe)


def _observe(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or not _recording or threading.get_ident() in _unobserved_threads:
        return
    if not isinstance(name := arguments[0], str | bytes | os.PathLike):  # a descriptor
        return
    inputs, path = _recording[-1], Path(os.fsdecode(name))
    if event == "sqlite3.connect":
        inputs.add(path)
        inputs.add(Path(f"{path}-wal"))  # where the latest changes may still be
    elif event == "open" and arguments[2] & (os.O_WRONLY | os.O_CREAT):
        inputs.note_written(path)
    else:
        inputs.add(path)
