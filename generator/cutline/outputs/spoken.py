"""What a screen reader calls each panel of a figure."""

import json
from collections.abc import Callable, Iterator
from html import unescape

from cutline.content.page_text import caption_text, text_of
from cutline.content.pages import Page, ReadoutReferent, Target
from cutline.figures.compiled import Compiled, Panel
from cutline.notes.model import FigureRequest, Reference
from cutline.notes.slots import MARK, marker

Attributes = dict[str, str]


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
    if any(piece.get("figure") for piece in pieces):
        first["data-alt"] = json.dumps(pieces, ensure_ascii=False, separators=(",", ":"))
    return [first, *({} if read else {"aria-hidden": "true"} for read in is_read[1:])]


def alt_text(page: Page, request: FigureRequest) -> str:
    """For a still image of the figure; "" if its author gave none."""
    return "".join(piece["text"] for piece in _pieces(page, request, lambda _: "")).strip()


def _by_itself(panel: Panel, name: str) -> Attributes:
    if panel.kind == "picture" and panel.description:
        return {}  # each state has its own
    return {"role": "img", "aria-label": panel.description or name}


def _pieces(
    page: Page, request: FigureRequest, id_here: Callable[[Target], str]
) -> Iterator[Attributes]:
    """The `alt`, as `js/runtime/readouts.js` reads it. A readout names its figure and itself."""
    for n, part in enumerate(request.alt.html.split(MARK)):
        slot = page.note.slots.get(part) if n % 2 else None
        quoted = page.references[slot] if isinstance(slot, Reference) else None
        if isinstance(quoted, ReadoutReferent) and quoted.readout:
            figure_id = id_here(quoted.target)
            yield {"text": quoted.readout.text, "figure": figure_id, "readout": quoted.name}
        elif part:
            yield {"text": text_of(page, marker(part)) if n % 2 else unescape(part)}
