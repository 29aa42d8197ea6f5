"""What goes into and comes out of running a note, as plain data that needs no Jupyter."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cutline.figures.compiled import Compiled
from cutline.notes.cells.model import Output
from cutline.problems import Severity


class Code(NamedTuple):
    """A cell, with only what bears on running it: neither its place nor its caption."""

    source: str
    may_fail: bool
    seconds: float
    states: str  # its option of that name, as written


@dataclass(frozen=True)
class NoteJob:
    """Its `repr` is the result's key in the cache."""

    cells: tuple[Code, ...]
    kernel: str  # the name that the note gives, or ""
    file: Path
    root: Path  # where paths in messages start
    lang: str


class Finding(NamedTuple):
    cell: int  # among the job's
    line: int  # in that cell's source, from 0
    message: str
    hint: str = ""
    severity: Severity = "error"


@dataclass
class Executed:
    #: For each cell that was run: those after a failure were not.
    outputs: list[tuple[Output, ...]] = field(default_factory=list)
    digest: str = ""  # of those outputs
    #: By the name of each `Live` output.
    figures: dict[str, Compiled] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    #: Each file and variable that was read or looked for, with its digest.
    inputs: Mapping[str, str] = field(default_factory=dict)
    #: Each file that was written, with its digest after the run.
    written: Mapping[str, str] = field(default_factory=dict)

    @property
    def failed(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)
