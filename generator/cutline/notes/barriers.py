"""The slots for what a screen reader may fail to convey. Being slots, they pass through the gate."""

from dataclasses import dataclass

from cutline.descriptions import PlotFacts
from cutline.notes.slots import Slot


@dataclass(eq=False)
class Description(Slot):
    """Of a picture whose author gave none, as an attribute holds it."""

    line: int
    plots: tuple[PlotFacts, ...]  # as far as they are known
    word: str  # what is said if none are
