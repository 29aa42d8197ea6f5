"""Other tools' spellings, translated into our own blocks, labels and references."""

from collections.abc import Mapping, Sequence
from typing import Any

from cutline.notes.syntax import Dialect


def choose(
    file: str, markdown: str, meta: Mapping[str, Any], tools: Sequence[str]
) -> tuple[Dialect, ...]:
    """The dialects in which a note is read."""
    return ()
