"""A widget's states, which the page writes like any other passage, as the runtime reads them."""

import base64
import json
import textwrap
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from cutline import palette
from cutline.content.page_text import caption_text, text_of
from cutline.content.pages import Page
from cutline.figures.compiled import FIRST_STATE, ID_TOKEN, LINE_HEIGHT, Compiled
from cutline.jobs.cache import Cache
from cutline.notes.model import Drawing, FigureRequest, Note
from cutline.notes.slots import keys_in, marker

_LETTERS_IN_A_LINE = 80
_MOST_LINES = 20


def with_first_state(figure: Compiled, html: str) -> Compiled:
    (panel,) = figure.panels
    poster = panel.poster.replace(FIRST_STATE, html.replace(ID_TOKEN, f"{ID_TOKEN}i0"))
    return replace(figure, panels=(panel._replace(poster=poster),))


def packed(others: Sequence[str], cache: Cache) -> str:
    """The states after the first, which is the poster."""
    text = json.dumps(["", *others], ensure_ascii=False, separators=(",", ":"))
    data = text.encode(errors="replace")
    return cache.remember(
        Cache.key("states", data), lambda: base64.b64encode(zlib.compress(data)).decode()
    )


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
