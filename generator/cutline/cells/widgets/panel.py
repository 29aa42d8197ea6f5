"""From what a widget displayed in each state to one panel, of plots and text together."""

import base64
import mimetypes
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Any

from cutline import palette
from cutline.cells.inside.sweeping import PLOT
from cutline.cells.widgets.view import State, is_plot
from cutline.figures.pictures.layout import Views, picture_of
from cutline.figures.pictures.panel import Picture
from cutline.figures.pictures.svg import ID_TOKEN, Box, Drawing, read_svg
from cutline.notes.cells.model import Cell, Display, Output
from cutline.notes.cells.outputs import OutputWriter
from cutline.notes.context import Context
from cutline.notes.model import Asset, Heading, Link, Verbatim, Word
from cutline.notes.options import Options
from cutline.notes.slots import Passage, fill, joined, without_slots
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.writer import Writer
from cutline.words import for_language

_COLUMN = 768
_LINE = 24  # pixels
_LETTER = 9
_MOST_LINES_IN_A_FILE = 20


class PanelWriter:
    """Whatever is not a plot is written as it would be under any cell."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._written: dict[str, Passage] = {}
        self.math_characters: set[str] = set()
        self.warnings: dict[str, str] = {}

    def picture(self, states: Sequence[State], controls: Sequence[str], first: int) -> Picture:
        plots = _Plots(states)
        markup = ["".join(self._parts(state, plots.markup(n))) for n, state in enumerate(states)]
        shown = plots.pictures_in(first)
        text = self._text([output for output in states[first] if not is_plot(output)])
        lines = text.html.count("\n") + text.html.count("<tr")
        has_text = not all(is_plot(output) for state in states for output in state)
        width = _COLUMN if has_text else max((p.width for p in plots.pictures), default=_COLUMN)
        height = sum(picture.height for picture in shown) + _LINE * lines or _LINE
        return Picture(
            states=markup,
            controls=controls,
            first=first,
            width=width,
            height=height,
            least_width=width,
            height_beside=height,
            narrow_below=max((picture.narrow_below for picture in plots.pictures), default=0),
            draw=lambda room, _: _for_file(shown, without_slots(text.text), room, height),
            warnings=self.warnings | {m: h for p in plots.pictures for m, h in p.warnings.items()},
        )

    def _parts(self, state: State, plots: Iterator[str]) -> Iterator[str]:
        for are_plots, outputs in groupby(state, is_plot):
            if are_plots:
                yield from (next(plots) for _ in outputs)
            else:
                yield f'<div class="displayed">{self._text(list(outputs)).html}</div>'

    def _text(self, outputs: Sequence[Output]) -> Passage:
        if (key := repr(outputs)) not in self._written:
            context = Context(NoteBuilder(""), Options(), {}, self._lang, (), 1)
            shown = OutputWriter(Cell("python", "", 1, 1, {}), context, {}).shown(outputs)
            passage = joined(Writer(context).write([t for each in shown for t in each.tokens]))
            self._written[key] = Passage(self._filled(passage.html, context.builder), passage.text)
            self.math_characters.update(context.formulas.take_characters())
            self.warnings |= {problem.message: problem.hint for problem in context.builder.problems}
        return self._written[key]

    def _filled(self, html: str, builder: NoteBuilder) -> str:
        """A state stands alone: it holds its own images, and has no anchors or numbers."""

        def filling(key: str) -> str:
            slot = builder.slots.get(key)
            if isinstance(slot, Asset):
                kind = mimetypes.guess_type(slot.name)[0] or ""
                return f"data:{kind};base64,{base64.b64encode(slot.data).decode()}"
            if isinstance(slot, Word):
                return escape(for_language(self._lang)[slot.key])
            if isinstance(slot, Link):
                return escape(slot.url)
            if isinstance(slot, Verbatim):
                return slot.html
            inside = self._filled(joined(slot.passages()).html, builder) if slot else ""
            return f"<p><b>{inside}</b></p>" if isinstance(slot, Heading) else inside

        return fill(html, filling)


class _Plots:
    """The first plots of all states share one frame, the second plots another, and so on."""

    def __init__(self, states: Sequence[State]) -> None:
        self._drawn = [
            [o.data[PLOT] for o in state if isinstance(o, Display) and is_plot(o)]
            for state in states
        ]
        self._views: list[dict[int, Views]] = []  # for each place, by state
        for place in range(max(map(len, self._drawn))):
            drawn = {n: plots[place] for n, plots in enumerate(self._drawn) if place < len(plots)}
            crowded = any(plot.get("too_crowded") for plot in drawn.values())
            self._views.append({n: _views(plot, crowded) for n, plot in drawn.items()})
        self.pictures = [picture_of(list(views.values()), (), 0) for views in self._views]
        self._markup = [
            dict(zip(views, picture.states, strict=True))
            for views, picture in zip(self._views, self.pictures, strict=True)
        ]

    def markup(self, state: int) -> Iterator[str]:
        for place, markup in enumerate(self._markup[: len(self._drawn[state])]):
            yield markup[state].replace(ID_TOKEN, f"{ID_TOKEN}p{place}")

    def pictures_in(self, state: int) -> list[Picture]:
        return [picture_of([views[state]], (), 0) for views in self._views if state in views]


def _views(plot: Mapping[str, Any], crowded: bool) -> Views:
    """From the JSON that `inside/sweeping.py` displays."""
    if "svg" in plot:
        return Views(read_svg(plot["svg"]))
    wide, narrow = plot["views"]
    return Views(_drawing(*wide), _drawing(*narrow) if narrow and not crowded else None)


def _drawing(markup: str, box: list[float], scale: float, size: float, out: list[str]) -> Drawing:
    return Drawing(markup, Box(*box), scale, size, tuple(out))


def _for_file(plots: Sequence[Picture], text: str, width: int, height: int) -> str:
    """The plots, and below them the text without its layout."""
    parts, top = [], 0
    for place, plot in enumerate(plots):
        drawn = plot.draw(width, plot.height).replace(ID_TOKEN, f"{ID_TOKEN}p{place}")
        parts.append(f'<g transform="translate(0 {top})">{drawn}</g>')
        top += plot.height
    room = min(max((height - top) // _LINE, 1), _MOST_LINES_IN_A_FILE)
    for line in textwrap.wrap(text, width // _LETTER, max_lines=room, placeholder=" …"):
        top += _LINE
        parts.append(
            f'<text y="{top - 7}" font-size="14" fill="{palette.INK}">{escape(line)}</text>'
        )
    return f'<svg width="{width}" height="{height}">{"".join(parts)}</svg>'
