"""The list of all that an edition leaves out, for its author to see before she publishes."""

from collections.abc import Iterator
from typing import NamedTuple

from cutline.content.pages import PlacedNote
from cutline.notes.model import place_of
from cutline.notes.private.marks import Reason
from cutline.problems import place


class Absent(NamedTuple):
    file: str
    line: int  # 0 for the whole file
    reason: Reason
    cause: str = ""

    def __str__(self) -> str:
        cause = f" ({self.cause})" if self.cause else ""
        return f"{place(self.file, self.line)}: {self.reason}{cause}"


def absent_from(placed: PlacedNote) -> Iterator[Absent]:
    """All the states of a widget have one place, and so count once."""
    for reason, line in dict.fromkeys((one.reason, one.line) for one in placed.note.withheld):
        yield Absent(*place_of(line, placed.file, placed.note.included), reason)
