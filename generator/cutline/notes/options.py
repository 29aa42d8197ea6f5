"""All that the parsing of a note depends on, beside its own bytes and those that it includes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cutline.notes.cells.model import Run
from cutline.notes.defaults import NoteDefaults
from cutline.notes.frozen.finding import Frozen
from cutline.notes.kinds import BUILT_IN, Kinds


@dataclass(frozen=True)
class Options:
    """Its `repr` is part of each note's key in the cache."""

    macros: Mapping[str, str] = field(default_factory=dict)
    kinds: Kinds = field(default_factory=lambda: BUILT_IN)
    smart_punctuation: bool = False
    tools: tuple[str, ...] = ()  # the other tools that the folder shows it was written for
    other_sites: tuple[str, ...] = ()  # the names by which that tool's references lead to them
    defaults: NoteDefaults = field(default_factory=NoteDefaults)  # what its settings say
    run: Run | None = None  # the outputs of its cells, if this build ran them
    frozen: Frozen | None = None  # those that Quarto has kept
    #: The folder that a note's `file` starts from, and that an include may not leave.
    root: Path | None = field(default=None, repr=False)
