"""Sets a kernel up for a build, and answers the build's questions about it."""

from __future__ import annotations

import sys
import traceback
from contextlib import ExitStack
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any

from cutline.jobs.fingerprints import of_path
from cutline.jobs.hooks import PACKAGE_FOLDERS, unobserved
from cutline.jobs.tracking import Record, Tracker
from cutline.paths import PACKAGE

_tracking = ExitStack()
_tracker: Tracker


def start(shell: Any, note: str, root: str) -> None:
    global _tracker
    shell.run_line_magic("colors", "nocolor")
    shell.config.InlineBackend.figure_formats = {"retina"}
    if sys.version_info >= (3, 11):  # noqa: UP036
        sys.meta_path.insert(0, _Cutline())
    _tracker = Tracker(Path(note), Path(note).parent, Path(root))
    _tracking.enter_context(_tracker)


def mention(texts: list[str]) -> None:
    """Those of the next cell that may name files and variables."""
    _tracker.mention(texts)


def finish() -> Record:
    _tracking.close()
    return so_far()


def so_far() -> Record:
    with unobserved():
        record = _tracker.record()
        # A package folder's listing has the version of everything in it.
        record.inputs.update((folder, of_path(Path(folder))) for folder in PACKAGE_FOLDERS)
    return record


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

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != "cutline":
            return None
        return spec_from_file_location(name, PACKAGE / "__init__.py")
