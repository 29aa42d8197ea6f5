"""What goes into and comes out of the engine, as plain data that needs neither Bokeh nor numpy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cutline.problems import Message

MAX_STATES = 200_000
#: In a kernel that a build has started, this variable of the environment has the note's language,
#: and `cutline.show` displays its `Compiled` figure, pickled, as this media type.
PAGE_LANGUAGE, FOR_PAGE = "CUTLINE_PAGE_LANGUAGE", "application/vnd.cutline.figure"


#: Ids in a panel's markup start with this, and the page makes it differ between figures.
ID_TOKEN = "__cutline__"
#: In a widget's poster and picture, this stands for the starting state, which the page writes.
FIRST_STATE = "<cutline-state/>"
#: In its other states this stands for a plot, by the digest of a store and a number in it.
STORED_PLOT = "<cutline-plot {} {}/>"
LINE_HEIGHT = 24  # of a widget's text, in pixels


class FigureError(Exception):
    """A figure cannot be built. `option` and `place` name the option and the line at fault."""

    def __init__(self, message: str, hint: str = "", option: str = "", place: str = "") -> None:
        super().__init__(message, hint, option, place)
        self.message, self.hint, self.option, self.place = message, hint, option, place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message

    @property
    def messages(self) -> tuple[Message, ...]:
        """As a `Compiled` has them, so that either result is reported alike."""
        return (Message(str(self), self.hint),)


@dataclass(frozen=True)
class FigureJob:
    file: Path
    options: Mapping[str, Any]  # as written: strings, and lists and mappings of them
    folder: Path  # where paths in the options start
    root: Path  # where paths in messages start
    lang: str
    undefined: str = ""  # the project's word for NaN, if it has its own
    words: Mapping[str, str] = field(default_factory=dict)  # its words for describing a plot


@dataclass(frozen=True)
class ControlView:
    """`values` and `rows` have a row for each position of `by`, or one row without it."""

    name: str
    label: str
    kind: str
    index: int
    values: tuple[tuple[float | str, ...], ...]  # as a link in the prose names them
    rows: tuple[tuple[str, ...], ...]  # the text of each position
    texts: tuple[str, ...]  # the row that the page opens with
    width: int  # of the longest text in any state, in `ch`
    play: bool
    hidden: bool
    inline: bool  # whether it shares a line with its like
    by: str  # the control that decides the positions, or ""
    steps: tuple[str, ...] = ()  # for a range, the text of each place that a thumb can stand at

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.rows))


class Readout(NamedTuple):
    """A readout as the page opens."""

    label: str
    value: float | str
    text: str
    width: int  # of its longest text in any state, in `ch`
    listed: bool  # false if it is hidden or stands in a table


class Table(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]  # names of readouts; "" for a blank


class Narrow(NamedTuple):
    """A panel's cell in the two-column grid of a narrow screen, and its share of the width."""

    columns: int
    rows: int
    share: float


class Panel(NamedTuple):
    kind: str  # names the part of the runtime that moves it
    poster: str  # its first state, as HTML
    width: int  # the least it likes, and its share of a row
    height: int
    grows: bool
    narrow: Narrow | None = None
    #: From what is in its plots. A picture's states also hold their own.
    description: str = ""
    is_named: bool = False  # that has a title, or the name of an axis or a series


@dataclass(frozen=True)
class Compiled:
    """Any label or text in it may be a `TexLabel`."""

    controls: tuple[ControlView, ...]
    readouts: Mapping[str, Readout]
    tables: tuple[Table, ...]
    panels: tuple[Panel, ...]
    key: tuple[tuple[str, str], ...]  # label and SVG swatch
    picture: str  # the posters as one SVG document
    states: str  # the packed states, deflated, in base64
    document: str  # Bokeh's JSON, likewise; "" if no panel is Bokeh's
    bundles: tuple[str, ...]  # the parts of BokehJS that it needs, in loading order
    math_characters: frozenset[str]  # of the TeX in its labels
    messages: tuple[Message, ...]  # warnings and notices
    #: Each file that was read or looked for, with its digest.
    inputs: Mapping[str, str] = field(compare=False)
    #: Where a panel's height varies, the controls stand above it and so keep their place.
    controls_first: bool = False
    #: As JSON, how a widget's controls change their ranges and labels from state to state.
    looks: str = ""
    #: The figures of a page that have the same word here move together, by the first's controls.
    group: str = ""
    has_option_alt: bool = False  # which a figure block cannot give, as there it is a description
    is_waiting: bool = False  # in the preview, for all its states but the first
    has_data_table: bool = False  # of the numbers that its plots show
