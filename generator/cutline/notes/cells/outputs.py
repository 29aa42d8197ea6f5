"""A cell's outputs as tokens: of each, the best form that a page can show."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from markdown_it.token import Token

from cutline.charts import finding
from cutline.descriptions import METADATA_KEY, PlotFacts, from_json
from cutline.notes import tokens
from cutline.notes.barriers import Description
from cutline.notes.cells import charts, media, stored_widgets
from cutline.notes.cells.folding import folded, with_quotations
from cutline.notes.cells.html import ForeignHtml
from cutline.notes.cells.missing import missing_output
from cutline.notes.cells.model import (
    AnswerEdge,
    Cell,
    Display,
    Live,
    Missing,
    Output,
    PaneEdge,
    Plot,
    Printed,
)
from cutline.notes.cells.running_order import prose_blocks
from cutline.notes.cells.slots import Drawing
from cutline.notes.cells.states import written_states
from cutline.notes.cells.terminal import screen_lines
from cutline.notes.context import Context
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.inline.raw_html import text_in
from cutline.notes.slots import Passage
from cutline.notes.writing.markup import attribute, without_controls
from cutline.problems import Problem

_CONTROL = re.compile(r"interactive\(|Slider\(|Dropdown\(|Select|Button|Checkbox\(|Play\(|Box\(c")
_PROGRESS = re.compile(r"Progress\(|%\||(?:it|B)/s\]|^Output\(\)$")  # the last is rich's
# What `interact` returns, and what pyplot makes of a figure with nothing in it.
_NOISE = re.compile(r"<function (?:__main__|ipywidgets)\.[^\n]*>|<Figure size \S+ with 0 Axes>")
_ONE_FORMULA = re.compile(r"\s*\$\$?(?:\\displaystyle)?((?:[^$\\]|\\.)*+)\$\$?\s*", re.DOTALL)
_SCRIPTED = re.compile(r".*(?:javascript|plotly|vega|bokeh|holoviews).*")
_LOADS_A_LIBRARY = re.compile(r"application/vnd\.\w+_load\.v\d\+json")


class Shown(NamedTuple):
    tokens: list[Token]
    is_printed: bool = False  # then a caption is not about it
    #: If it is a figure, this makes its token anew with an id and a caption.
    live: Callable[[Mapping[str, str]], Token] | None = None


def is_hidden(output: Output, cell: Cell) -> bool:
    """By the cell's options."""
    return not (cell.says("output", True) and cell.says(kind_of(output), True))


def kind_of(output: Output) -> str:
    """As the option that hides it names it."""
    if isinstance(output, Printed):
        return output.stream
    if isinstance(output, Display) and not any(map(media.IMAGES.get, output.data)):
        return "result"
    return "output" if isinstance(output, PaneEdge | AnswerEdge | Missing) else "plots"


class OutputWriter:
    """`widgets` is a notebook's saved state of them."""

    def __init__(self, cell: Cell, context: Context, widgets: Mapping[str, Any]) -> None:
        self._cell, self._context, self._builder = cell, context, context.builder
        self._widgets = widgets
        self._pictures = 0

    def shown(self, outputs: Sequence[Output]) -> Iterator[Shown]:
        line = self._cell.line
        for output in _merged(outputs):
            if isinstance(output, Display):
                yield from self._display(output)
            elif isinstance(output, Live):
                yield self._live(output)
            elif isinstance(output, Plot):
                yield self._plot(output)
            elif isinstance(output, Missing):
                said = (output.why, output.message, output.hint)
                yield Shown([missing_output(self._context, line, *said)])
            elif isinstance(output, AnswerEdge | PaneEdge):
                yield Shown([stored_widgets.edge_token(output, line)])
            elif output.stream == "stdout" and self._cell.text("output") == "asis":
                yield self._as_markdown(output.text)
            else:
                yield self._printed(output.text, output.stream)

    def _display(self, display: Display) -> list[Shown]:
        for pattern, render in _RENDERERS:
            for kind in filter(pattern.fullmatch, display.data):
                if (shown := render(self, display, kind)) is not None:
                    return shown
        return []

    def _plot(self, plot: Plot) -> Shown:
        drawing = self._builder.add(Drawing(plot.html, plot.for_file, plot.height, plot.store))
        label = self._description("", "plot", plot.facts)
        html = f'<div class="drawing" role="img" aria-label="{label}">{drawing}</div>'
        return Shown([tokens.written(lambda: Passage(html, drawing), self._cell.line)])

    def _live(self, live: Live) -> Shown:
        place = self._pictures

        def tokens_of(state: Sequence[Output]) -> list[Token]:
            self._pictures = place
            kept = [output for output in state if not is_hidden(output, self._cell)]
            return self._context.paired([t for shown in self.shown(kept) for t in shown.tokens])

        states = (
            partial(written_states, live.states, tokens_of, self._context) if live.states else None
        )
        # Where a widget has plots, they take the description, and its text is read beside them.
        has_plots = any(kind_of(output) == "plots" for state in live.states for output in state)
        alt = {} if has_plots else {"alt": self._cell.text("fig-alt")}

        def figure(given: Mapping[str, str]) -> Token:
            return tokens.figure(live.name, {**alt, **given}, self._cell.line, states)

        return Shown([figure({})], live=figure)

    def _widget(self, display: Display, kind: str) -> list[Shown] | None:
        """A progress bar has nothing to say once it is done, and leaves no trace."""
        described = display.data.get("text/plain", "")
        is_progress = bool(_PROGRESS.search(described))
        if _CONTROL.search(described) and not is_progress:
            message = "a widget is shown without its controls, as the notebook was not run"
            hint = "give --execute, or set execute = true, to bring it to life"
            self._builder.report(self._cell.line, message, hint, "notice")
        if any(map(media.IMAGES.get, display.data)):
            return self._display(replace(display, data=_only(display, *media.IMAGES)))
        model = table(display.data, kind).get("model_id")
        saved = [*self.shown([*stored_widgets.outputs_in(str(model), self._widgets)])]
        if saved or is_progress:
            return saved
        message = "a widget is left out, as the notebook stores nothing that it showed"
        hint = "give --execute, or set execute = true"
        if described.startswith("FigureWidget("):  # running it would not help
            hint = "display go.Figure(widget) in its place"
        return self._missing("needs_jupyter", message, hint)

    def _html(self, display: Display, kind: str) -> list[Shown] | None:
        if not (text := without_controls(display.data[kind])):
            return None
        html = ForeignHtml(text)
        if frame := html.data_frame():
            write = partial(html.written_frame, frame, self._with_math)
            return [self._boxed(lambda: Passage(written := write(), text_in(written)))]
        found, had_more = html.take_charts()
        if html.needs_script_from_elsewhere() and not found:
            return self._without_script(display)
        if any(map(_SCRIPTED.fullmatch, display.data)) and not found:
            return None
        rest = self._boxed(partial(self._written_html, html), "light" * html.sets_colours())
        is_empty = (found or had_more) and not html.shows_something()
        return [rest] * (not is_empty) + self._charts(found, display)

    def _chart(self, display: Display, kind: str) -> list[Shown] | None:
        return self._charts([finding.in_json(kind, display.data[kind])], display)

    def _charts(self, found: list[finding.Found], display: Display) -> list[Shown]:
        shown, label = [], partial(self._description, "", "chart")
        for one in found:
            if not (token := charts.chart(one, display, label, self._cell.line, self._context)):
                return self._without_script(display)
            shown.append(Shown([token]))
        return shown

    def _scripted(self, display: Display, kind: str) -> list[Shown] | None:
        script = str(display.data.get("application/javascript", display.data[kind]))
        if found := finding.in_script(script):
            return self._charts(found, display)
        if any(map(_LOADS_A_LIBRARY.fullmatch, display.data)) or finding.is_loader(script):
            return []
        return self._without_script(display)

    def _without_script(self, display: Display) -> list[Shown]:
        if pictures := _only(display, *media.IMAGES):
            return self._display(replace(display, data=pictures))
        message = "an output is left out, as it needs a script from another host or Jupyter"
        hint = "store a picture with it, or use a plain figure of Plotly, Altair or Bokeh"
        return self._missing("needs_jupyter", message, hint)

    def _missing(self, why: str, message: str, hint: str) -> list[Shown]:
        return [Shown([missing_output(self._context, self._cell.line, why, message, hint)])]

    def _damaged(self, what: str) -> list[Shown]:
        hint = "run the cell again and save it"
        return self._missing("damaged_output", f"a stored {what} is damaged", hint)

    def _description(self, given: object, word: str, plots: Sequence[PlotFacts] = ()) -> str:
        """Of the next picture, as an attribute holds it. `fig-alt` may list one for each."""
        said = self._cell.options.get("fig-alt")
        if isinstance(said, list):
            said = said[self._pictures] if self._pictures < len(said) else ""
        self._pictures += 1
        if text := str(said or given or "").strip():
            return attribute(text)
        return self._builder.add(Description(self._cell.line, tuple(plots), word))

    def _markdown(self, display: Display, kind: str) -> list[Shown] | None:
        return [self._as_markdown(display.data[kind])]

    def _latex(self, display: Display, kind: str) -> list[Shown] | None:
        text, plain = without_controls(display.data[kind]), display.data.get("text/plain", "")
        return [self._boxed(partial(self._written_latex, text, plain))]

    def _image(self, display: Display, kind: str) -> list[Shown] | None:
        file, asked = media.asset(kind, display.data[kind]), table(display.metadata, kind)
        plots = from_json(display.metadata.get(METADATA_KEY))
        alt = self._description(asked.get("alt"), "plot", plots)
        if not (tag := file and media.image_tag(file, alt, self._builder, asked)):
            return self._damaged(kind)
        return [self._boxed(lambda: Passage(tag, ""), "image")]

    def _sound(self, display: Display, kind: str) -> list[Shown] | None:
        if not (file := media.asset(kind, display.data[kind])):
            return self._damaged(kind)
        player = f'<audio controls src="{self._builder.add(file)}"></audio>'
        return [self._boxed(lambda: Passage(player, ""))]

    def _json(self, display: Display, kind: str) -> list[Shown] | None:
        if not _says_nothing(display.data.get("text/plain", "")):
            return None
        return [
            self._printed(json.dumps(display.data[kind], indent=2, ensure_ascii=False), "result")
        ]

    def _plain(self, display: Display, kind: str) -> list[Shown] | None:
        plain, others = display.data.get("text/plain", ""), display.data.keys() - {"text/plain"}
        if others and _says_nothing(plain):
            message, hint = f"an output of type {min(others)} cannot be shown", "store it as PNG"
            return self._missing("unshown_output", message, hint)
        return [self._printed(plain, "result")] if others or not _NOISE.fullmatch(plain) else []

    def _boxed(self, write: Callable[[], Passage], kind: str = "") -> Shown:
        """`write` is called in its turn, when the macros before it are known."""

        def boxed() -> Passage:
            inside = write()
            classes = f"cell-output {kind}".strip()
            return Passage(f'<div class="{classes}">{inside.html}</div>\n', inside.text)

        return Shown([tokens.written(boxed, self._cell.line)])

    def _as_markdown(self, text: str) -> Shown:
        return Shown(prose_blocks(without_controls(text), self._cell.line, self._context))

    def _printed(self, text: str, kind: str) -> Shown:
        if not (lines := screen_lines(text)):
            return Shown([], is_printed=True)
        if kind in ("stderr", "traceback"):
            lines = with_quotations(lines, self._builder, self._cell.line)
        passage = folded(lines, self._builder, self._cell.line)
        return self._boxed(lambda: passage, kind)._replace(is_printed=True)

    def _with_math(self, html: str) -> str:
        known = len(self._builder.problems)
        passage = self._context.inline(html, self._cell.line, "html")
        return html if self._take_fault(known) else passage.html

    def _written_html(self, html: ForeignHtml) -> Passage:
        """As in Jupyter it may hold formulas. Dollars that make no good one are text."""

        def slot_for(url: str) -> str:
            return self._builder.add(file) if (file := media.from_data_url(url)) else ""

        known, line = len(self._builder.problems), self._cell.line
        html.drop_icon_font()
        html.prefix_ids()
        html.move_data_urls(slot_for)
        passage = self._context.inline(html.html, line, "html")
        if self._take_fault(known):
            html.escape_dollars()
            passage = self._context.inline(html.html, line, "html")
        return passage

    def _written_latex(self, text: str, plain: str) -> Passage:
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


def _exactly(kind: str) -> re.Pattern[str]:
    return re.compile(re.escape(kind))


#: By media type, the best first. One that returns None leaves the output to the next.
_RENDERERS: tuple[
    tuple[re.Pattern[str], Callable[[OutputWriter, Display, str], list[Shown] | None]], ...
] = (
    (_exactly(stored_widgets.VIEW), OutputWriter._widget),
    (finding.AS_JSON, OutputWriter._chart),
    (_exactly("text/html"), OutputWriter._html),
    (_SCRIPTED, OutputWriter._scripted),
    (_exactly("text/markdown"), OutputWriter._markdown),
    (_exactly("text/latex"), OutputWriter._latex),  # SymPy stores a picture of each formula too
    *((_exactly(kind), OutputWriter._image) for kind in media.IMAGES),
    *((_exactly(kind), OutputWriter._sound) for kind in media.SOUNDS),
    (_exactly("application/json"), OutputWriter._json),
    (re.compile(".*"), OutputWriter._plain),
)


def _only(display: Display, *kinds: str) -> dict[str, Any]:
    return {kind: data for kind, data in display.data.items() if kind in kinds}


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
