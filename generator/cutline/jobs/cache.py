"""A disposable store of results, each under a digest of all that it was made from.

Entries are written whole and checked when read, so a damaged, foreign or read-only cache only
makes a build slower.
"""

import os
import pickle
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any, TypeVar

from cutline.jobs.fingerprints import of_bytes, of_environment

T = TypeVar("T")

_DAY = 86_400
_KEPT_DAYS = 30


def default_folder() -> Path:
    if chosen := os.environ.get("CUTLINE_CACHE_DIR"):
        return Path(chosen).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("cutline", appauthor=False)


class Cache:
    """With no folder, it remembers only for the life of the process."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._memory: dict[str, Any] = {}
        self._older: dict[str, Any] = {}

    @staticmethod
    def key(*parts: bytes | str) -> str:
        return of_bytes(of_environment(), *parts)

    def get(self, key: str) -> Any:
        if key not in self._memory:
            if (value := self._older.pop(key, None) or self._read(key)) is None:
                return None
            self._memory[key] = value
        return self._memory[key]

    def put(self, key: str, value: Any) -> None:
        self._memory[key] = value
        if self.folder is None:
            return
        data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        draft = self.folder / f"{key}.{os.getpid()}-{threading.get_ident()}.entry"
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            draft.write_bytes(_checksum(key, data) + data)
            draft.replace(self.folder / f"{key}.entry")
        except OSError:
            with suppress(OSError):
                draft.unlink()

    def remember(self, key: str, make: Callable[[], T]) -> T:
        value: T | None = self.get(key)
        if value is None:
            self.put(key, value := make())
        return value

    def begin_build(self) -> None:
        """Forget what the last build did not use, so that a long preview does not grow."""
        self._older, self._memory = self._memory, {}

    def prune(self) -> None:
        """At most once a day, delete the entries that have not been used for a month."""
        if self.folder is None:
            return
        stamp, now = self.folder / "pruned", time.time()
        with suppress(OSError):
            if not stamp.exists() or stamp.stat().st_mtime < now - _DAY:
                stamp.touch()
                for entry in self.folder.glob("*.entry"):
                    if entry.stat().st_mtime < now - _KEPT_DAYS * _DAY:
                        entry.unlink()

    def _read(self, key: str) -> Any:
        if self.folder is None:
            return None
        path = f"{self.folder}/{key}.entry"
        with suppress(Exception), FileIO(path) as file:
            stored = file.readall()
            data = memoryview(stored)[4:]
            if stored[:4] == _checksum(key, data):
                if os.fstat(file.fileno()).st_mtime < time.time() - _DAY:
                    with suppress(OSError):
                        os.utime(path)  # marks it as in use, for `prune`
                return pickle.loads(data)
        return None


def _checksum(key: str, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(4)
