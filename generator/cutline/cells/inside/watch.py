"""Sets a kernel up for a build, and notes the files that its cells read and write."""

from __future__ import annotations

import os
import random
import site
import sys
import sysconfig
import traceback
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Any

_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect"})
_LOOKING_FOR_MODULES = ("importlib", "_frozen_importlib", "pkg_resources", "pkgutil", "zipimport")
_PACKAGE_FOLDERS = [
    entry for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")
]
_INSTALLED = tuple(
    folder + os.sep
    for folder in (
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib")),
        *_PACKAGE_FOLDERS,
        site.getusersitepackages(),
    )
)

#: Each file's size and time when it was first read.
_read: dict[str, list[int]] = {}
_written: set[str] = set()
_modules: set[str] = set()


def start(shell: Any, package: str) -> None:
    """`package` is the folder of the cutline that is building."""
    shell.run_line_magic("colors", "nocolor")
    shell.config.InlineBackend.figure_formats = {"retina"}
    random.seed(0)
    with suppress(ImportError):
        import numpy

        numpy.random.seed(0)
    if sys.version_info >= (3, 11):  # noqa: UP036
        sys.meta_path.insert(0, _Cutline(package))
    _import_from_source((*_INSTALLED, package + os.sep))
    sys.addaudithook(_observe)


def files() -> dict[str, list[str]]:
    return {
        "read": list(_read),
        "written": list(_written),
        "changed": [p for p in list(_read) if p not in _written and _status(p) != _read[p]],
        "modules": list(_modules),
        "packages": _PACKAGE_FOLDERS,
    }


def failed_line(shell: Any) -> int:
    """Where in its own text the last cell raised, from 1."""
    steps = traceback.walk_tb(getattr(sys, "last_traceback", None))
    lines_by_file: dict[str, int] = {}  # the deepest in each, from the outermost file in
    for frame, line in steps:
        if frame.f_globals is shell.user_ns:
            lines_by_file[frame.f_code.co_filename] = line
    is_cell_magic = shell.history_manager.input_hist_raw[-1].lstrip().startswith("%%")
    for file, line in lines_by_file.items():
        if file.startswith("<timed ") and is_cell_magic:
            return line + 1  # under `%%time`
    if lines_by_file:
        return next(iter(lines_by_file.values()))
    return getattr(getattr(sys, "last_value", None), "lineno", None) or 1


class _Cutline:
    """Lends the kernel the cutline that is building, for `cutline.show` and to draw plots."""

    def __init__(self, package: str) -> None:
        self._package = package

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != "cutline":
            return None
        return spec_from_file_location(name, Path(self._package, "__init__.py"))


def _import_from_source(installed: tuple[str, ...]) -> None:
    """Bytecode is matched by size and time, so it can hide an edit; it would also litter."""
    usual = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        if self.path.startswith(installed):
            return usual(self, fullname)
        _modules.add(self.path)
        return self.source_to_code(self.get_data(self.path), self.path)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


def _observe(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS:
        return
    with suppress(OSError, TypeError, ValueError):  # a descriptor, or no path at all
        given = "." if arguments[0] is None else arguments[0]
        path = os.path.abspath(os.fsdecode(given))  # noqa: PTH100
        if (path + os.sep).startswith(_INSTALLED):
            return
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_CREAT):
            _written.add(path)
        elif event == "sqlite3.connect":
            _read.update({path: [], f"{path}-wal": []})
            _written.update((path, f"{path}-wal"))  # it may be, unseen
        elif path not in _read and path not in _written:
            caller = sys._getframe(1).f_globals.get("__name__", "")
            if event == "open" or not caller.startswith(_LOOKING_FOR_MODULES):
                _read[path] = _status(path)


def _status(path: str) -> list[int]:
    """A folder has none, since its time changes with every temporary file in it."""
    with suppress(OSError):
        if Path(path).is_file():
            status = Path(path).stat()
            return [status.st_size, status.st_mtime_ns]
    return []
