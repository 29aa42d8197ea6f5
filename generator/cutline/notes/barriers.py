"""What a screen reader cannot convey. These are slots, so the gate removes the private ones."""

import re
from dataclasses import dataclass

from cutline.descriptions import PlotFacts
from cutline.notes.slots import Slot

_FILLED_IN = re.compile(r"(?i)|alt text|image(-\d+)?|img|(\S.{0,80}\.)?(png|jpe?g|gif|svg|webp)")


@dataclass(eq=False)
class Description(Slot):
    """Of a picture whose author gave none, as an attribute holds it."""

    line: int
    plots: tuple[PlotFacts, ...]  # as far as they are known
    word: str  # what is said if none are


@dataclass(eq=False)
class BareImage(Slot):
    """Marks an image with no description. Like the two below, it shows nothing."""

    line: int


@dataclass(eq=False)
class BareTable(Slot):
    """Marks a table with no header."""

    line: int


@dataclass(eq=False)
class RawHeading(Slot):
    """Marks a heading that is written in HTML."""

    line: int
    level: int


def says_nothing(alt: str) -> bool:
    """As with what an editor fills in when an image is pasted."""
    return bool(_FILLED_IN.fullmatch(alt.strip()))
