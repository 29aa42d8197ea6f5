"""What a screen reader calls each panel of a figure."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from typing import NamedTuple

from cutline.content.page_text import caption_text, text_of
from cutline.content.pages import Page, ReadoutReferent, Target
from cutline.figures.compiled import Compiled, Panel
from cutline.notes.model import FigureRequest, Reference
from cutline.notes.slots import MARK, marker

Attributes = dict[str, str]


class _Piece(NamedTuple):
    """Of an `alt`. A readout names its figure, if that is in the same document, and itself."""

    text: str
    figure: str = ""
    readout: str = ""

    def __str__(self) -> str:
        """As a line of `data-alt`, which `js/runtime/readouts.js` reads."""
        fields = self if self.figure else self[:1]
        return "\t".join(re.sub(r"[\t\n\r]", " ", field) for field in fields)


def panel_attributes(
    page: Page, request: FigureRequest, figure: Compiled, id_here: Callable[[Target], str]
) -> list[Attributes]:
    """`id_here` gives the id of a figure that is in the same document, else ""."""
    pieces = list(_pieces(page, request, id_here))
    alt = alt_text(page, request)
    # Whatever is inside an image is not read, and text and charts should be.
    is_read = [bool(request.states) or "<div data-chart=" in p.poster for p in figure.panels]
    if not alt:
        name = caption_text(page, request) or page.name(request)
        return [
            {} if read else _by_itself(panel, name)
            for panel, read in zip(figure.panels, is_read, strict=True)
        ]
    first = {"role": "group" if is_read[0] else "img", "aria-label": alt}
    if any(piece.figure for piece in pieces):
        first["data-alt"] = "\n".join(map(str, pieces))
    return [first, *({} if read else {"aria-hidden": "true"} for read in is_read[1:])]


def alt_text(page: Page, request: FigureRequest) -> str:
    """For a still image of the figure; "" if its author gave none."""
    return "".join(piece.text for piece in _pieces(page, request, lambda _: "")).strip()


def _by_itself(panel: Panel, name: str) -> Attributes:
    if panel.kind == "picture" and panel.description:
        return {}  # each state has its own
    return {"role": "img", "aria-label": panel.description or name}


def _pieces(
    page: Page, request: FigureRequest, id_here: Callable[[Target], str]
) -> Iterator[_Piece]:
    for n, part in enumerate(request.alt.html.split(MARK)):
        slot = page.note.slots.get(part) if n % 2 else None
        quoted = page.references[slot] if isinstance(slot, Reference) else None
        if isinstance(quoted, ReadoutReferent) and quoted.readout:
            yield _Piece(quoted.readout.text, id_here(quoted.target), quoted.name)
        elif part:
            yield _Piece(text_of(page, marker(part)) if n % 2 else unescape(part))
