"""The slots that a code cell, its outputs and its diagrams leave in a note."""

from dataclasses import dataclass, field
from typing import Literal

from cutline.charts.model import Spec
from cutline.notes.slots import Passage, Slot


@dataclass(eq=False)
class CellSource(Slot):
    """Shows nothing. Where an edition reaches it, a student's copy has this code in its cell."""

    line: int
    source: str  # with its options
    is_removed: bool = False  # the page shows nothing of the cell
    is_settled: bool = False  # its author has said that it is no answer


@dataclass(eq=False)
class CellOutputs(Slot):
    """Likewise for a cell's outputs, but for the kinds that it hides."""

    line: int
    hidden: tuple[str, ...]


@dataclass(eq=False)
class QuotedCode(Slot):
    """A frame of a traceback, or the line that a warning quotes."""

    line: int
    lines: frozenset[str]  # of code, stripped
    shown: Passage


@dataclass(eq=False)
class Drawing(Slot):
    """A plot in a widget's state."""

    html: str = field(repr=False)
    #: In the starting state, the plot as SVG for a file of its own, and its height.
    for_file: str = field(default="", repr=False)
    height: int = 0
    #: In any other state, `html` only names a text of this store, which all of them share.
    store: str = field(default="", repr=False)


@dataclass(eq=False)
class Diagram(Slot):
    """It is drawn after the gate, and its slot then holds the picture."""

    language: Literal["mermaid", "dot"]
    source: str
    line: int  # of the source's first line
    description: str
    as_code: str = field(repr=False)  # the HTML that stands for it if it is not drawn


@dataclass(eq=False)
class Chart(Slot):
    """An output that Plotly, Vega or BokehJS draws."""

    spec: Spec
    line: int
    label: Passage  # its description, as an attribute holds it
    still: Passage  # the URL of a picture that was stored with it
    files: Passage  # a link to each of its data files

    @property
    def libraries(self) -> tuple[str, ...]:
        return self.spec.libraries

    def passages(self) -> tuple[Passage, ...]:
        return (self.label, self.still, self.files)


@dataclass(eq=False)
class State(Slot):
    """What a widget displays at some positions of its controls."""

    body: Passage
    is_first: bool

    def passages(self) -> tuple[Passage, ...]:
        return (self.body,)
