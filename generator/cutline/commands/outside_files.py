"""Noticing a save to a file that the site reads from outside its project."""

import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class _Stamp(NamedTuple):
    changed_ns: int
    size: int


_NO_FILE = _Stamp(0, -1)


class OutsideFiles:
    """They are polled. A watch begins too late for a file that a build has just found, and it
    would take in the whole folder, which may be the author's home.
    """

    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}

    def add(self, paths: Iterable[Path], build_began_ns: int) -> None:
        """A file saved since the build began may have been read before that, so it is changed."""
        for path in paths:
            if path not in self._stamps:
                stamp = _stamp(path)
                self._stamps[path] = stamp if stamp.changed_ns < build_began_ns else _NO_FILE

    def poll(self) -> bool:
        """Whether any has changed since the last poll."""
        before, self._stamps = self._stamps, {path: _stamp(path) for path in self._stamps}
        return before != self._stamps


def _stamp(path: Path) -> _Stamp:
    with suppress(OSError, ValueError):
        status = path.stat()
        if stat.S_ISREG(status.st_mode):
            # A copy can keep an old time of modification.
            return _Stamp(max(status.st_mtime_ns, status.st_ctime_ns), status.st_size)
    return _NO_FILE
