"""A kernel that is set up for a note, and the calls to the modules of `cells/inside`."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from cutline.cells.kernel import SHELL, Session
from cutline.cells.model import NoteJob
from cutline.figures.compiled import PAGE_LANGUAGE

OWN_SECONDS = 60  # for cutline's code in the kernel
#: The modules that track a kernel's files, each after those that it imports.
TRACKER = ("paths", "jobs.fingerprints", "jobs.mentions", "jobs.hooks", "jobs.tracking")
_AT_START = ("setup", "canvases", "random_state", "drawing", "reach", "watching")
_FOR_SWEEPS = ("file_guard", "recording", "sweeping", "forking")


class Wiring(NamedTuple):
    """What only the kernel knows of some widgets, which are named by their ids."""

    names: dict[str, str]  # what the code calls each, or ""
    callbacks: dict[str, int]  # how many each has
    reached: list[str]  # the widgets that those can read or change
    manual: list[str]  # the buttons that `interact_manual` made
    canvases: list[str]  # the names of all plots that can be changed in place


class KernelCalls:
    """Make it before the first cell runs."""

    def __init__(self, session: Session, job: NoteJob) -> None:
        self.session, self._place = session, f"{SHELL}, {str(job.file)!r}, {str(job.root)!r}"
        for module in (*TRACKER, "figures.pictures.checksum"):
            session.load(module)
        self._modules = {name: session.load(f"cells.inside.{name}") for name in _AT_START}
        session.evaluate(f"__import__('os').environ.update({PAGE_LANGUAGE}={job.lang!r})")
        self.ask("random_state.start()")
        self.ask(f"canvases.start({SHELL})")
        self.ask(f"watching.start({SHELL})")
        self.ask(f"setup.start({self._place})")

    def ask(self, call: str, seconds: float = math.inf) -> Any:
        """As `module.function(…)`. It may look at data of any size, so time is rarely limited."""
        module, _, rest = call.partition(".")
        found = self._modules.get(module) or self._for_sweeps[module]
        self.session.seconds = seconds
        return self.session.evaluate(f"{found}.{rest}")

    @cached_property
    def _for_sweeps(self) -> dict[str, str]:
        self.session.seconds = OWN_SECONDS
        return {name: self.session.load(f"cells.inside.{name}") for name in _FOR_SWEEPS}

    def wiring(self, widgets: Sequence[str]) -> Wiring:
        return Wiring(**self.ask(f"watching.describe({list(widgets)!r})"))

    def keep_copy(self, address: str, shown: Sequence[str]) -> bool:
        return bool(self.ask(f"forking.keep_copy({address!r}, {self._place}, {list(shown)!r})"))

    def begin_sweep(self, shown: Sequence[str]) -> None:
        self.ask(f"sweeping.begin({self._place}, {list(shown)!r})")
