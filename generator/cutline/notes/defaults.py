"""What the settings of another tool say of a note, before the note says anything itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class NoteDefaults:
    """Its `repr` is part of the note's key in the cache. Every scalar is a plain string."""

    #: Quarto's metadata: its truth values, as "true" or "false", and the options of cells, which
    #: are under `execute`, `knitr` and `code-fold`. `format` has the whole metadata for each
    #: format that the folder names. The first is the format of a note that names none.
    meta: Mapping[str, Any] = field(default_factory=dict)
    profiles: tuple[str, ...] = ()  # those of Quarto's that are active
    #: What holds for every code cell that does not say otherwise, by Quarto's names.
    cell_options: Mapping[str, str] = field(default_factory=dict)
    hides_solutions: bool = False  # sphinx-exercise drops every `{solution}`
