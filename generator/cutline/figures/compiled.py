"""What goes into and comes out of the engine, as plain data that needs neither Bokeh nor numpy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class FigureError(Exception):
    """A figure cannot be built. `option` and `place` name the option and the line at fault."""

    def __init__(self, message: str, hint: str = "", option: str = "", place: str = "") -> None:
        super().__init__(message, hint, option, place)
        self.message, self.hint, self.option, self.place = message, hint, option, place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True)
class FigureJob:
    file: Path
    options: Mapping[str, Any]  # as written: strings, and lists and mappings of them
    folder: Path  # where paths in the options start
    root: Path  # where paths in messages start
    lang: str


@dataclass(frozen=True)
class ControlView:
    name: str
    label: str
    kind: str
    index: int
    texts: tuple[str, ...]  # one for each position, as the page opens
    width: int  # of the longest text in any state, in `ch`
    play: bool
    by: str  # the control that decides the positions, or ""
    counts: tuple[int, ...]  # how many positions there are at each of its positions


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


class Panel(NamedTuple):
    kind: str  # names the part of the runtime that moves it
    poster: str  # its first state, as HTML
    width: int  # the least it likes, and its share of a row
    height: int
    grows: bool


@dataclass(frozen=True)
class Compiled:
    controls: tuple[ControlView, ...]
    readouts: Mapping[str, Readout]
    tables: tuple[Table, ...]
    panels: tuple[Panel, ...]
    key: tuple[tuple[str, str], ...]  # label and SVG swatch
    picture: str  # the posters as one SVG document
    states: str  # the packed states, deflated, in base64
    document: str  # Bokeh's JSON, likewise; "" if no panel is Bokeh's
    bundles: tuple[str, ...]  # the parts of BokehJS that it needs, in loading order
    warnings: tuple[str, ...]
    notices: tuple[str, ...]
    #: Each file that was read or looked for, with its digest.
    inputs: Mapping[str, str] = field(compare=False)
