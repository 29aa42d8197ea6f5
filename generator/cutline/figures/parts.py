"""What a `Figure` has been told, for the compiler to read."""

from typing import Any, Literal, NamedTuple

from cutline.figures.compiled import FigureError, Table
from cutline.figures.controls import Control
from cutline.figures.pool import Pool
from cutline.figures.readouts import Readouts
from cutline.figures.sources import Source
from cutline.figures.states import States
from cutline.problems import Message
from cutline.words import for_language


class Binding(NamedTuple):
    model: Any
    property: str
    states: States
    values: list[Any]


class Drag(NamedTuple):
    plot: Any
    x: Control | None
    y: Control | None


class Described(NamedTuple):
    """A key of `labels=` or `formats=`."""

    argument: str
    key: str


class Rescale(NamedTuple):
    plot: Any
    axes: Literal["x", "y", "xy"]


class Parts:
    def __init__(self, lang: str = "en") -> None:
        self.lang = lang
        self.words = dict(for_language(lang))
        self.pool = Pool()
        self.controls: dict[str, Control] = {}
        self.sources: list[Source] = []
        self.readouts: dict[str, Readouts] = {}  # by the name of each readout
        self.labels: dict[str, str] = {}
        self.described: list[Described] = []
        self.unlisted: set[str] = set()
        self.tables: list[Table] = []
        self.bindings: list[Binding] = []
        self.drags: list[Drag] = []
        self.rescaled: list[Rescale] = []
        self.messages: list[Message] = []  # the compiler drops those that are repeated
        self.math_characters: set[str] = set()  # of TeX within the panels
        self.has_data_table = True
        self.compact = False
        self.shared_legend = False

    def add(self, control: Control) -> Control:
        if control.name in self.controls:
            raise FigureError(f"there are two controls named '{control.name}'", "rename one")
        if control.offered:
            self.controls[control.name] = control
        return control
