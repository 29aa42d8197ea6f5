"""What each kind of panel gives the compiler."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cutline.figures.compiled import Panel
from cutline.figures.packing import Packer
from cutline.problems import Message


@dataclass(frozen=True)
class DrawnPanel:
    """A panel, and a way to draw its first state at some width, as SVG for a file of its own."""

    panel: Panel
    draw: Callable[[int], str]


@dataclass(frozen=True)
class PanelGroup:
    """All of a figure's panels of one kind, in the order that `draw` returned them."""

    panels: list[DrawnPanel]
    #: Adds their states to the packer, and returns what their part of the runtime reads.
    pack: Callable[[Packer], dict[str, Any]]
    messages: tuple[Message, ...] = ()
    key: tuple[tuple[str, str], ...] = ()
    document: str = ""
    bundles: tuple[str, ...] = ()
    has_data_table: bool = False
