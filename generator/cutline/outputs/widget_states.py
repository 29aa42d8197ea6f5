"""A widget's states, which the page writes like any other passage, as the runtime reads them."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache as once
from html import escape

from cutline import palette
from cutline.content.page_text import caption_text, text_of
from cutline.content.pages import Page
from cutline.figures.compiled import FIRST_STATE, ID_TOKEN, LINE_HEIGHT, STORED_PLOT, Compiled
from cutline.figures.store import Store, Unpacked
from cutline.jobs.cache import Cache
from cutline.notes.cells.slots import Chart, Drawing
from cutline.notes.model import FigureRequest, Note
from cutline.notes.slots import keys_in, marker

_LETTERS_IN_A_LINE = 80
_MOST_LINES = 20
_STORED_PLOT = re.compile(STORED_PLOT.format(r"\w+", r"(\d+)"))


def with_first_state(figure: Compiled, html: str) -> Compiled:
    (panel,) = figure.panels
    poster = panel.poster.replace(FIRST_STATE, html.replace(ID_TOKEN, f"{ID_TOKEN}i0"))
    return replace(figure, panels=(panel._replace(poster=poster),))


def packed(others: Sequence[str], note: Note, cache: Cache) -> str:
    """The states after the first, which is the poster.

    They are stored anew, so nothing is kept of a plot that this edition of the note lacks.
    """

    def pack() -> str:
        stores = {drawing.html: drawing.store for drawing in note.all(Drawing) if drawing.store}
        unpacked, store = once(Unpacked), Store()

        def plot(named: re.Match[str]) -> str:
            return unpacked(stores[named[0]])[int(named[1])] if named[0] in stores else ""

        for state in ("", *others):
            store.append(_STORED_PLOT.sub(plot, state))
        return store.packed()

    return cache.remember(Cache.key("states", "\0".join(others).encode(errors="replace")), pack)


def picture_file(page: Page, request: FigureRequest, figure: Compiled) -> str:
    """A figure as an SVG file. Of a widget that is its plots, and its text without any layout."""
    from cutline.figures.picture_files import titled

    parts, top = [], 0
    for key in keys_in(request.states.html)[:1]:
        for drawing in _drawings(page.note, marker(key)):
            parts.append(f'<g transform="translate(0 {top})">{drawing.for_file}</g>')
            top += drawing.height
        room = min(max((figure.panels[0].height - top) // LINE_HEIGHT, 1), _MOST_LINES)
        text = text_of(page, marker(key))
        if any(isinstance(slot, Chart) for slot in page.note.within(page.note.slots[key])):
            text = f"{page.words['chart_needs_script']} {text}"
        for line in textwrap.wrap(text, _LETTERS_IN_A_LINE, max_lines=room, placeholder=" …"):
            top += LINE_HEIGHT
            style = f'font-size="14" fill="{palette.INK}"'
            parts.append(f'<text y="{top - 7}" {style}>{escape(line)}</text>')
    picture = figure.picture.replace(FIRST_STATE, "".join(parts).replace(ID_TOKEN, "p"))
    return titled(picture, caption_text(page, request) or page.note.title)


def _drawings(note: Note, html: str) -> Iterator[Drawing]:
    for slot in filter(None, map(note.slots.get, keys_in(html))):
        if isinstance(slot, Drawing):
            yield slot
        for passage in slot.passages():
            yield from _drawings(note, passage.html)
