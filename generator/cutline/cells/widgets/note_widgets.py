"""The widgets of one note, cell by cell: which become figures, and which stand still."""

import base64
import pickle
from collections.abc import Iterable, Iterator, Sequence

from cutline.cells.inside.canvases import CANVAS
from cutline.cells.kernel import KernelError, Message, Session
from cutline.cells.messages import outputs_of
from cutline.cells.model import Executed, Finding, NoteJob
from cutline.cells.widgets.controls import control_for, description
from cutline.cells.widgets.front_end import Area, FrontEnd, Widget, without_canvases
from cutline.cells.widgets.kernel_calls import KernelCalls
from cutline.cells.widgets.still import as_outputs, shows_something, takes_input
from cutline.cells.widgets.sweep import Sweep
from cutline.cells.widgets.view import State, View
from cutline.figures.compiled import FOR_PAGE, MAX_STATES, Compiled, FigureError
from cutline.notes.cells.model import AnswerEdge, Display, Live, Output
from cutline.notes.cells.stored_widgets import answer_title


class NoteWidgets:
    """Adds its figures and findings to `result`."""

    def __init__(self, session: Session, job: NoteJob, result: Executed) -> None:
        self._job, self._result = job, result
        self._kernel = KernelCalls(session, job.lang, str(job.root))
        self._front_end = FrontEnd()
        self._stand_ins: dict[tuple[int, str], list[Output]] = {}  # by cell and widget
        self._idle_controls: list[Widget] = []  # a later cell may display what they move
        self._redrawn: set[str] = set()  # the canvases that this cell's figures show

    def take(self, number: int, messages: Sequence[Message]) -> list[Message]:
        """Call it as soon as a cell has run. Returns the messages that are the cell's own."""
        own = self._front_end.take(messages)
        views = list(dict.fromkeys(filter(None, map(self._front_end.viewed, outputs_of(own)))))
        self._paint_canvases(views)
        self._redrawn.clear()
        for roots in self._groups(views):
            for root in roots:
                self._stand_ins[number, root.id] = []
            title, inside = self._as_answer(roots)
            try:
                live = None if self._result.failed else self._bring_to_life(number, inside)
            except (KernelError, FigureError) as error:
                message = f"while its widgets were moved: {error.message}"
                self._result.findings.append(Finding(number, 0, message, error.hint))
                live = None
            if live:
                self._stand_ins[number, roots[0].id] = (
                    [AnswerEdge(title), live, AnswerEdge()] if title else [live]
                )
            else:
                self._settle(number, roots)
        return without_canvases(own, self._redrawn)

    def placed(self, number: int, outputs: Iterable[Output]) -> tuple[Output, ...]:
        """A cell's outputs with figures, or plain outputs, in place of its widgets."""
        return tuple(each for output in outputs for each in self._in_place_of(number, output))

    def _in_place_of(self, number: int, output: Output) -> list[Output]:
        if isinstance(output, Display) and FOR_PAGE in output.data:
            # Only a kernel that this build started gets here, never a stored output.
            return [self._add("figure", pickle.loads(base64.b64decode(output.data[FOR_PAGE])))]
        if model := self._front_end.model_of(output):
            return self._stand_ins.pop((number, model), [])
        return [output]

    def _paint_canvases(self, views: Sequence[Widget]) -> None:
        """ipympl draws only when a browser asks it to."""
        for widget in self._front_end.inside(views):
            if widget.kind == "MPLCanvas":
                png = self._kernel.png(widget.id)
                widget.area = Area()
                content = {"data": {"image/png": png}, "metadata": {CANVAS: widget.id}}
                widget.area.take("display_data", content)

    def _groups(self, views: Sequence[Widget]) -> Iterator[list[Widget]]:
        """A view with both controls and an output is a figure. The rest make one together."""
        rest = []
        for view in views:
            inside = self._front_end.inside([view])
            if any(map(control_for, inside)) and any(widget.kind == "Output" for widget in inside):
                yield [view]
            else:
                rest.append(view)
        if rest:
            yield rest

    def _as_answer(self, roots: list[Widget]) -> tuple[str, list[Widget]]:
        """The title and content of an accordion that is one answer, and so a figure as a whole."""
        children = [self._front_end.named(one) for one in roots[0].state.get("children") or ()]
        title = answer_title(roots[0].state, 0) if len(roots) == len(children) == 1 else ""
        return (title, [children[0]]) if title and children[0] else ("", roots)

    def _bring_to_life(self, number: int, roots: list[Widget]) -> Live | None:
        inside = self._front_end.inside(roots)
        has_controls = any(map(control_for, inside))
        if not has_controls and not (self._idle_controls and any(map(shows_something, inside))):
            return None
        from cutline.cells.widgets.figure import figure_of  # numpy is not needed until here

        roots = roots if has_controls else [*self._idle_controls, *roots]
        view = View(self._kernel, self._front_end, roots)
        with self._kernel.sweeping():
            sweep = Sweep(view)
            sweep.explore()
            live = {control.widget for control in sweep.controls} | sweep.merged
            job, states = self._job, self._states_option(number)
            figure = figure_of(sweep, states, job.lang) if sweep.controls else None
            sweep.go_to_start()
        if file := self._kernel.refused:
            message = f"its widgets stay at their start, since moving them would change {file}"
            self._result.findings.append(Finding(number, 0, message, "", "notice"))
            return None
        if not figure:
            self._idle_controls = roots if has_controls else self._idle_controls
            return None
        self._idle_controls = []
        self._redrawn.update(view.canvases)
        self._note_still(number, [widget for widget in view.widgets if widget not in live])
        return self._add("widget", *figure)

    def _settle(self, number: int, roots: Sequence[Widget]) -> None:
        for root in roots:
            root.area.drop_canvases(self._redrawn)
            contents = self._front_end.contents([root])
            inside = [item for item in contents if isinstance(item, Widget)]
            if any("Progress" in widget.kind for widget in inside):  # it is done, as tqdm's is
                contents = [item for item in contents if not isinstance(item, Widget)]
            self._stand_ins[number, root.id] = list(as_outputs(contents, ()))
            for widget in inside:
                widget.is_settled = True
        self._note_still(number, self._front_end.inside(roots))

    def _note_still(self, number: int, widgets: Iterable[Widget]) -> None:
        names = [
            f"{widget.kind} '{description(widget)}'" if description(widget) else widget.kind
            for widget in widgets
            if takes_input(widget)
        ]
        if names:
            stay = "stays at its value" if len(names) == 1 else "stay at their values"
            hint = (
                "sliders, lists and checkboxes come alive if they change what their cell displays, "
                "and no other widget sets them"
            )
            message = f"{', '.join(names)} {stay}"
            self._result.findings.append(Finding(number, 0, message, hint, "notice"))

    def _states_option(self, number: int) -> int | None:
        written = self._job.cells[number].states
        digits = written.replace(",", "").replace("_", "")
        if digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= MAX_STATES:
            return int(digits)
        if written:
            hint = f"give a whole number from 1 to {MAX_STATES:,}"
            self._result.findings.append(Finding(number, 0, f"states is '{written}'", hint))
        return None

    def _add(self, kind: str, figure: Compiled, states: tuple[State, ...] = ()) -> Live:
        figures = self._result.figures
        count = sum(name.startswith(kind) for name in figures)
        figures[name := f"{kind}-{count + 1}"] = figure
        return Live(name, states)
