"""Digests of everything that a cached result can depend on. Content counts; times never do."""

import hashlib
import os
import stat
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from cutline.paths import PACKAGE, is_clutter

_READ_WHOLE = 1_000_000  # for small files, streaming costs more than it saves


def of_bytes(*parts: bytes | str) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()[:32]


def of_content(data: bytes) -> str:
    """What `of_path` gives for a file that holds `data`."""
    return hashlib.sha256(data).hexdigest()[:32]


def of_path(path: Path) -> str:
    """A file's content or a folder's listing; "" if there is neither."""
    with suppress(OSError, ValueError):
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            return of_bytes(*sorted(p.name for p in path.iterdir() if not is_clutter(p.name)))
        if stat.S_ISREG(status.st_mode):
            with path.open("rb", buffering=0) as file:
                if status.st_size < _READ_WHOLE:
                    return of_content(file.read())
                return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    return ""


class Digests:
    """Reads each file once, however many results depend on it."""

    def __init__(self) -> None:
        self._of = cache(lambda path: of_path(Path(path)))

    def match(self, recorded: Mapping[str, str]) -> bool:
        return all(self._of(path) == digest for path, digest in recorded.items())


@cache
def of_environment() -> str:
    """Python, the version of every installed package, and cutline's own code."""
    installed: set[str] = set()
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder) as entries:
            installed.update(e.name for e in entries if e.name.endswith(("dist-info", "egg-info")))
    code = (path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    return of_bytes(sys.version, *sorted(installed), *code)
