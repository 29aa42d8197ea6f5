"""A cell's outputs as tokens: of each, the best form that a page can show."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells import html as markup
from cutline.notes.cells import media
from cutline.notes.cells.folding import folded
from cutline.notes.cells.model import Cell, Display, Live, Output, Printed, read_output
from cutline.notes.cells.running_order import prose_blocks
from cutline.notes.cells.terminal import screen_lines
from cutline.notes.context import Context
from cutline.notes.inline.raw_html import text_in
from cutline.notes.model import Word
from cutline.notes.notebooks.document import table
from cutline.notes.slots import Passage
from cutline.notes.writing.markup import attribute, without_controls
from cutline.problems import Problem

_JSON = "application/json"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_CONTROL = re.compile(r"interactive\(|Slider\(|Dropdown\(|Select|Button|Checkbox\(|Play\(|Box\(c")
# What `interact` returns, and what pyplot makes of a figure with nothing in it.
_NOISE = re.compile(r"<function (?:__main__|ipywidgets)\.[^\n]*>|<Figure size \S+ with 0 Axes>")
_ONE_FORMULA = re.compile(r"\s*\$\$?(?:\\displaystyle)?((?:[^$\\]|\\.)*+)\$\$?\s*", re.DOTALL)
_TEXT_WITH_DOLLARS = re.compile(r"(?<=>)[^<>$]*+\$[^<>]*+")
_SCRIPTED = re.compile(r"javascript|plotly|vega|bokeh|holoviews")


class Shown(NamedTuple):
    tokens: list[Token]
    is_printed: bool = False  # then a caption is not about it
    live: str = ""  # the name of the figure that it is


class OutputWriter:
    """`widgets` is a notebook's saved state of them."""

    def __init__(self, cell: Cell, context: Context, widgets: Mapping[str, Any]) -> None:
        self._cell, self._context, self._builder = cell, context, context.builder
        self._widgets = widgets

    def shown(self, outputs: Sequence[Output]) -> Iterator[Shown]:
        for output in _merged(outputs):
            if isinstance(output, Live):
                yield Shown([tokens.figure(output.name, {}, self._cell.line)], live=output.name)
            elif isinstance(output, Display):
                yield from self._display(output)
            elif output.stream == "stdout" and self._cell.text("output") == "asis":
                yield self._markdown(output.text)
            elif self._cell.says(output.stream, True):
                yield self._printed(output.text, output.stream)

    def _display(self, display: Display) -> Iterator[Shown]:
        data = display.data
        html, plain = without_controls(data.get("text/html", "")), data.get("text/plain", "")
        is_scripted = markup.needs_script_from_elsewhere(html) or any(map(_SCRIPTED.search, data))
        image = next((kind for kind in media.IMAGES if kind in data), "")
        sound = next((kind for kind in media.SOUNDS if kind in data), "")
        if _WIDGET in data:
            yield from self._widget(display, image)
        elif is_scripted and not image and not markup.data_frame(html):
            message = "an output is left out, as it needs a script from another host or Jupyter"
            hint = "store a picture with it, as Plotly's renderer 'png' does, or use matplotlib"
            self._builder.report(self._cell.line, message, hint, "warning")
        elif "text/markdown" in data and not html:
            yield self._markdown(data["text/markdown"])
        elif frame := markup.data_frame(html):
            yield self._boxed(partial(self._data_frame, frame))
        elif html and not is_scripted:
            yield self._boxed(partial(self._html, html))
        # SymPy stores a picture of each formula too.
        elif "text/latex" in data:
            yield self._boxed(partial(self._latex, without_controls(data["text/latex"]), plain))
        elif image:
            yield self._image(display, image)
        elif sound and (file := media.asset(sound, data[sound])):
            player = f'<audio controls src="{self._builder.add(file)}"></audio>'
            yield self._boxed(lambda: Passage(player, ""))
        elif _JSON in data and _says_nothing(plain):
            yield self._printed(json.dumps(data[_JSON], indent=2, ensure_ascii=False), "result")
        elif others := sorted(data.keys() - {"text/plain"}):
            if _says_nothing(plain):
                message, hint = f"an output of type {others[0]} cannot be shown", "store it as PNG"
                self._builder.report(self._cell.line, message, hint, "warning")
            yield self._printed(plain, "result")
        elif not _NOISE.fullmatch(plain):
            yield self._printed(plain, "result")

    def _widget(self, display: Display, image: str) -> Iterator[Shown]:
        """A progress bar has nothing to say once it is done, and leaves no trace."""
        described = display.data.get("text/plain", "")
        if _CONTROL.search(described) and "Progress(" not in described:
            message = "a widget is shown without its controls, as the notebook was not run"
            hint = "give --execute, or set execute = true, to bring it to life"
            self._builder.report(self._cell.line, message, hint, "notice")
        if image:
            yield self._image(display, image)
        else:
            yield from self.shown(self._saved_outputs(table(display.data, _WIDGET).get("model_id")))

    def _saved_outputs(self, widget: object) -> list[Output]:
        found, waiting, seen = list[Output](), [str(widget)], set()
        while waiting:
            if (name := waiting.pop().removeprefix("IPY_MODEL_")) not in seen:
                seen.add(name)
                state = table(self._widgets, name, "state")
                waiting += map(str, reversed(state.get("children") or []))
                found += map(read_output, state.get("outputs") or [])
        return [one for one in found if not (isinstance(one, Display) and _WIDGET in one.data)]

    def _boxed(self, write: Callable[[], Passage], kind: str = "") -> Shown:
        """`write` is called in its turn, when the macros before it are known."""

        def boxed() -> Passage:
            inside = write()
            classes = f"cell-output {kind}".strip()
            return Passage(f'<div class="{classes}">{inside.html}</div>\n', inside.text)

        return Shown([tokens.written(boxed, self._cell.line)])

    def _markdown(self, text: str) -> Shown:
        return Shown(prose_blocks(without_controls(text), self._cell.line, self._context))

    def _image(self, display: Display, kind: str) -> Shown:
        alt = attribute(self._cell.text("fig-alt")) or self._builder.add(Word("plot"))
        file, asked = media.asset(kind, display.data[kind]), table(display.metadata, kind)
        tag = media.image_tag(file, alt, self._builder, asked) if file else ""
        if not tag:
            message, hint = f"a stored {kind} is damaged", "run the cell again and save it"
            self._builder.report(self._cell.line, message, hint, "warning")
        return self._boxed(lambda: Passage(tag, ""), "image")

    def _printed(self, text: str, kind: str) -> Shown:
        if not (lines := screen_lines(text)):
            return Shown([], is_printed=True)
        passage = folded(lines, self._builder, self._cell.line)
        return self._boxed(lambda: passage, kind)._replace(is_printed=True)

    def _data_frame(self, html: str) -> Passage:
        """Only its cells with dollars are read, which keeps a long table quick."""

        def with_math(cell: re.Match[str]) -> str:
            known = len(self._builder.problems)
            passage = self._context.inline(cell[0], self._cell.line, "html")
            return cell[0] if self._take_fault(known) else passage.html

        return Passage(_TEXT_WITH_DOLLARS.sub(with_math, html), text_in(html))

    def _html(self, html: str) -> Passage:
        """As in Jupyter it may hold formulas. Dollars that make no good one are text."""
        known, line = len(self._builder.problems), self._cell.line
        html = markup.with_own_ids(markup.without_icon_font(html))
        html += markup.closing_tags(html)
        passage = self._context.inline(html, line, "html")
        if self._take_fault(known):
            passage = self._context.inline(markup.without_math(html), line, "html")
        return replace(passage, html=media.with_files(passage.html, self._builder))

    def _latex(self, text: str, plain: str) -> Passage:
        known, line = len(self._builder.problems), self._cell.line
        if formula := _ONE_FORMULA.fullmatch(text):
            written = self._context.formulas.write(formula[1], line, True, "div")
            passage = Passage(written.html, written.text)
        else:
            passage = self._context.inline(text, line)
        if not (fault := self._take_fault(known)):
            return passage
        self._builder.report(line, f"an output is shown as text: {fault.message}", "", "warning")
        readable = text if _says_nothing(plain) else plain
        return folded(screen_lines(readable), self._builder, line)

    def _take_fault(self, known: int) -> Problem | None:
        """The first error past the `known` problems, all of which are then withdrawn.

        The author cannot mend what a library wrote, so it must not stop the build.
        """
        problems = self._builder.problems
        if fault := next((p for p in problems[known:] if p.severity == "error"), None):
            del problems[known:]
        return fault


def _says_nothing(plain: str) -> bool:
    """As in `<IPython.core.display.Latex object>`."""
    return not plain or plain.startswith("<")


def _merged(outputs: Sequence[Output]) -> Iterator[Output]:
    """A stream comes in pieces, and one may rewrite the line that another began."""
    for stream, group in groupby(outputs, lambda one: isinstance(one, Printed) and one.stream):
        if stream and stream != "traceback":
            yield Printed("".join(one.text for one in group if isinstance(one, Printed)), stream)
        else:
            yield from group
