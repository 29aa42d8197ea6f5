"""Digests of everything that a cached result can depend on.

This module is sent to kernels as source, so it must run on Python 3.9.
"""

import hashlib
import os
import stat
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from cutline.paths import PACKAGE, is_clutter

#: Among inputs, an environment variable has this before its name.
VARIABLE = "$"
#: After a folder's path, this stands for the names of its `data_files`.
ALL_DATA = "**"

_STATUS = "?"  # starts a digest that `of_status` gave
_CHUNK = 1_000_000
#: Prose, and what builds write.
_NOT_DATA = (".md", ".markdown", ".qmd", ".ipynb", ".html", ".pdf", ".svg", ".log", ".entry")
_MARKS_OF_MACHINERY = (".cutline", "pyvenv.cfg", "conda-meta")
_MOST_DATA_FILES = 5_000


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
    if path.name == ALL_DATA:
        files = data_files(path.parent)
        return "" if files is None else of_bytes(*sorted(map(str, files)))
    with suppress(OSError, ValueError):
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            return of_bytes(*sorted(p.name for p in path.iterdir() if not is_clutter(p.name)))
        if stat.S_ISREG(status.st_mode):
            digest = hashlib.sha256()
            with path.open("rb", buffering=0) as file:
                while chunk := file.read(min(status.st_size + 1, _CHUNK)):
                    digest.update(chunk)
            return digest.hexdigest()[:32]
    return ""


def of_status(path: Path) -> str:
    """What code learns by asking after a path without opening it; "" if nothing is there."""
    with suppress(OSError, ValueError):
        status = path.stat()
        is_file = stat.S_ISREG(status.st_mode)
        return f"{_STATUS}{status.st_size} {status.st_mtime_ns}" if is_file else _STATUS
    return ""


def data_files(folder: Path) -> dict[Path, int] | None:
    """The sizes of the data files in and below a folder; None if there are too many to follow."""
    sizes = {}
    for count, (parent, folders, names) in enumerate(os.walk(folder, followlinks=True)):
        if any(mark in folders or mark in names for mark in _MARKS_OF_MACHINERY):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not is_clutter(name)]
        for name in names:
            if not (is_clutter(name) or name.lower().endswith(_NOT_DATA)):
                with suppress(OSError):
                    sizes[Path(parent, name)] = Path(parent, name).stat().st_size
        if count + len(sizes) > _MOST_DATA_FILES:
            return None
    return sizes


def with_variables(inputs: Mapping[str, str]) -> dict[str, str]:
    """Each variable's digest is taken in the build's own process, where it will be checked."""
    return {
        name: _of_variable(name) if name.startswith(VARIABLE) else digest
        for name, digest in inputs.items()
    }


def files_among(inputs: Iterable[str]) -> set[Path]:
    return {Path(name) for name in inputs if not name.startswith(VARIABLE)}


def _of_variable(name: str) -> str:
    value = os.environ.get(name.removeprefix(VARIABLE))
    return "" if value is None else of_bytes(name, value)


class Digests:
    """Reads each file once, however many results depend on it."""

    def __init__(self) -> None:
        self._of = cache(lambda path: of_path(Path(path)))

    def match(self, recorded: Mapping[str, str]) -> bool:
        return all(self.holds(name, digest) for name, digest in recorded.items())

    def holds(self, name: str, digest: str) -> bool:
        if name.startswith(VARIABLE):
            return _of_variable(name) == digest
        return digest == (of_status(Path(name)) if digest.startswith(_STATUS) else self._of(name))


@cache
def of_environment() -> str:
    """Python, the version of every installed package, and cutline's own code."""
    installed: set[str] = set()
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder) as entries:
            installed.update(e.name for e in entries if e.name.endswith(("dist-info", "egg-info")))
    code = (path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    return of_bytes(sys.version, *sorted(installed), *code)
