"""What goes into and comes out of running a note, as plain data that needs no Jupyter."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cutline.figures.compiled import Compiled
from cutline.notes.cells.model import Output
from cutline.problems import Message


class Code(NamedTuple):
    """A cell, with only what bears on running it: neither its place nor its caption."""

    source: str
    may_fail: bool
    seconds: float
    states: str  # its option of that name, as written


class Linked(NamedTuple):
    """A value that a link in the prose gives to a control."""

    cell: int  # that may display the control
    control: str
    value: str


@dataclass(frozen=True)
class NoteJob:
    """Its `repr` is the result's key in the cache."""

    cells: tuple[Code, ...]
    kernel: str  # the name that the note gives, or ""
    file: Path
    root: Path  # where paths in messages start
    lang: str
    #: They matter only to a control that is thinned; see `Executed.keeps`.
    links: frozenset[Linked] = field(default=frozenset(), repr=False)
    places: tuple[str, ...] = field(default=(), repr=False)  # of the cells, as messages name them
    cache: Path | None = field(default=None, repr=False)  # the folder that keeps each sweep
    #: Whether a first result is wanted before the widgets are swept.
    is_preview: bool = field(default=False, repr=False)


class Finding(NamedTuple):
    cell: int  # among the job's
    line: int  # in that cell's source, from 0
    message: Message


class Plainly(NamedTuple):
    """A cell's outputs for an edition that withholds one of the `others` that share its widgets."""

    others: frozenset[int]
    outputs: tuple[Output, ...]


@dataclass
class Executed:
    #: For each cell that was run: those after a failure were not.
    outputs: list[tuple[Output, ...]] = field(default_factory=list)
    plainly: dict[int, Plainly] = field(default_factory=dict)  # by cell
    digest: str = ""  # of those outputs
    #: By the name of each `Live` output.
    figures: dict[str, Compiled] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    #: Each file and variable that was read or looked for, with its digest.
    inputs: Mapping[str, str] = field(default_factory=dict)
    #: Each file that was written, with its digest after the run.
    written: Mapping[str, str] = field(default_factory=dict)
    #: Whether no other note ran at the same time, so that those digests are its own.
    ran_alone: bool = False
    #: The names of the controls that were thinned, and the job's links.
    thinned: frozenset[str] = frozenset()
    links: frozenset[Linked] = frozenset()

    def keeps(self, links: frozenset[Linked]) -> bool:
        """Whether its controls have the positions that they would have with these links."""
        return not any(link.control in self.thinned for link in links ^ self.links)

    @property
    def failed(self) -> bool:
        return any(finding.message.severity == "error" for finding in self.findings)
