"""What comes of drawing a diagram."""

from typing import NamedTuple


class Drawn(NamedTuple):
    markup: str  # without its `<svg>` element
    view_box: str
    width: float  # in pixels
    height: float
    follows_theme: bool
    words: str  # its own description, else its labels
    left_out: tuple[str, ...]
    labels: str  # all of them, for search


class DiagramFault(NamedTuple):
    message: str
    line: int = 0  # of its source, from 0
    is_syntax: bool = True  # else the diagram may be right, and the library at fault
