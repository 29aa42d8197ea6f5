"""What a screen reader cannot convey. These are slots, so the gate removes the private ones."""

from dataclasses import dataclass

from cutline.descriptions import PlotFacts
from cutline.notes.slots import Slot


@dataclass(eq=False)
class Description(Slot):
    """Of a picture whose author gave none, as an attribute holds it."""

    line: int
    plots: tuple[PlotFacts, ...]  # as far as they are known
    word: str  # what is said if none are
