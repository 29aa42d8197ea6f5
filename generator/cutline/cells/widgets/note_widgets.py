"""The widgets of one note: what each cell leaves of them, and what the page has instead."""

import base64
import pickle
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from cutline.cells.inside.canvases import CANVAS
from cutline.cells.kernel import KernelMessage
from cutline.cells.messages import outputs_of
from cutline.cells.model import Executed, Finding, NoteJob, Plainly
from cutline.cells.widgets.controls import description
from cutline.cells.widgets.front_end import OBSERVED, FrontEnd, Widget
from cutline.cells.widgets.groups import Group, Groups, pieces
from cutline.cells.widgets.kernel_calls import KernelCalls
from cutline.cells.widgets.still import as_outputs, takes_input
from cutline.cells.widgets.sweeper import Swept
from cutline.cells.widgets.view import State, as_images, is_plot, without_canvases
from cutline.cells.widgets.visitors import KernelCopy
from cutline.figures.compiled import FOR_PAGE, Compiled
from cutline.jobs.fingerprints import of_bytes
from cutline.jobs.nursery import forking_is_safe
from cutline.jobs.tracking import Record
from cutline.notes.cells.model import Display, Live, Output
from cutline.problems import Message


class NoteWidgets:
    """Follows the cells as they run. Nothing is moved in their kernel."""

    def __init__(self, kernel: KernelCalls) -> None:
        self._kernel, self.groups = kernel, Groups(kernel)
        self.front_end = FrontEnd()
        self.after_cells: list[FrontEnd] = []

    def take(self, messages: Sequence[KernelMessage]) -> list[KernelMessage]:
        """Call it as soon as a cell has run. Returns the messages that are the cell's own."""
        own = self.front_end.take(messages)
        self.after_cells.append(self.front_end.copy())
        return own

    def prepare(self, own: list[KernelMessage]) -> None:
        """Then call this, unless the cell failed: it keeps what the sweeps will start from."""
        if not self.front_end.widgets:
            return
        outputs = outputs_of(own)
        views = list(dict.fromkeys(filter(None, map(FrontEnd.model_of, outputs))))
        self._paint_canvases(views)
        self._mark_observed_panes()
        self.after_cells[-1] = self.front_end.copy()
        for group in self.groups.after(len(self.after_cells) - 1, self.after_cells[-1], views):
            if group.is_wired:
                group.left_open = tuple(takewhile(is_plot, reversed(outputs)))[::-1]
                group.files = Record(*self._kernel.ask("setup.so_far()"))
                if forking_is_safe():
                    group.copy = KernelCopy.of(self._kernel, [w.id for w in group.widgets])

    def _mark_observed_panes(self) -> None:
        if boxes := [widget.id for widget in self.front_end.widgets.values() if widget.has_panes]:
            counts = self._kernel.ask(f"watching.count_callbacks({boxes!r})")
            sources = {source.id for (source, _), _ in self.front_end.links()}
            for name in boxes:
                self.front_end.change(name, {OBSERVED: bool(counts.get(name)) or name in sources})

    def _paint_canvases(self, views: Sequence[str]) -> None:
        """ipympl draws only when a browser asks it to."""
        for widget in self.front_end.inside(views):
            if widget.kind == "MPLCanvas":
                png = self._kernel.ask(f"canvases.png({widget.id!r})")
                content = {"data": {"image/png": png}, "metadata": {CANVAS: widget.id}}
                self.front_end.write(widget.id, "clear_output", {})
                self.front_end.write(widget.id, "display_data", content)


class Placer:
    """Puts figures, or plain outputs, in the place of the widgets among the cells' outputs."""

    def __init__(self, widgets: NoteWidgets, job: NoteJob, result: Executed) -> None:
        self._widgets, self._job, self._result = widgets, job, result

    def place(self, outputs: Sequence[Sequence[Output]], swept: Mapping[Group, Swept]) -> None:
        """Adds the outputs, their figures and the findings to the result."""
        groups = self._widgets.groups.all
        self._swept = {group: swept.get(group, Swept()) for group in groups}
        self._owners = {
            (part.cell, root): (group, number)
            for group in groups
            for number, part in enumerate(group.parts)
            for root in part.roots
        }
        for cell, own in enumerate(outputs):
            self._result.outputs.append(tuple(self._placed(cell, own)))
            involved = [group for group in groups if any(p.cell == cell for p in group.parts)]
            if others := {other for group in involved for other in group.cells} - {cell}:
                plain = tuple(self._as_left(cell, own))
                self._result.plainly[cell] = Plainly(frozenset(others), plain)
        for group in groups:
            self._report(group, self._swept[group])
        self._report_panes(outputs)

    def _placed(self, cell: int, outputs: Sequence[Output]) -> Iterator[Output]:
        redrawn: set[str] = set()
        for group, swept in self._swept.items():
            if cell in group.cells:
                redrawn.update(group.wiring.canvases[n] for n in swept.canvases)
            if swept.takes_left_open and cell == max(group.cells):
                outputs = [output for output in outputs if output not in group.left_open]
        seen: set[str] = set()
        for output in as_images(without_canvases(outputs, redrawn)):
            if isinstance(output, Display) and FOR_PAGE in output.data:
                # Only a kernel that this build started gets here, never a stored output.
                yield self._add("figure", pickle.loads(base64.b64decode(output.data[FOR_PAGE])))
            elif not (view := FrontEnd.model_of(output)):
                yield output
            elif view not in seen and view in self._widgets.front_end.widgets:
                seen.add(view)
                for piece in pieces(self._widgets.after_cells[cell], view):
                    if isinstance(piece, str):
                        yield from self._in_place_of(cell, piece, redrawn)
                    else:
                        yield piece

    def _in_place_of(self, cell: int, root: str, redrawn: set[str]) -> list[Output]:
        if (cell, root) not in self._owners:  # its cell failed
            return _still(self._widgets.front_end, root, ())
        group, part = self._owners[cell, root]
        swept = self._swept[group]
        if part not in swept.figures:
            alive = {group.front_end.made[n] for n in swept.alive}
            return without_canvases(_still(group.front_end, root, alive), redrawn)
        if root != group.parts[part].roots[0]:
            return []
        figure, states = swept.figures[part]
        if len(swept.figures) > 1:
            name = self._job.file.relative_to(self._job.root).as_posix()
            number = self._widgets.groups.all.index(group)
            figure = replace(figure, group=of_bytes(name, str(number))[:8])
        return [self._add("widget", figure, states)]

    def _as_left(self, cell: int, outputs: Sequence[Output]) -> Iterator[Output]:
        """With nothing that another cell has done to its widgets since."""
        figures = (o for o in self._result.outputs[cell] if isinstance(o, Live) and not o.states)
        for output in as_images(outputs):
            if isinstance(output, Display) and FOR_PAGE in output.data:
                yield next(figures)
            elif view := FrontEnd.model_of(output):
                yield from _still(self._widgets.after_cells[cell], view, ())
            else:
                yield output

    def _report(self, group: Group, swept: Swept) -> None:
        cell = group.parts[min(swept.figures, default=0)].cell
        if swept.refusal:
            self._result.findings.append(Finding(cell, 0, swept.refusal))
            return
        alive = {group.front_end.made[n] for n in swept.alive}
        names = [
            f"{widget.kind} '{description(widget)}'" if description(widget) else widget.kind
            for widget in group.front_end.inside(group.roots, hidden=False)
            if takes_input(widget) and widget.id not in alive
        ]
        if names:
            stay = "stays at its value" if len(names) == 1 else "stay at their values"
            hint = (
                "sliders, lists and checkboxes come alive if they change what is displayed, "
                "write no file, and are set by no other widget"
            )
            message = f"{', '.join(names)} {stay}"
            self._result.findings.append(Finding(cell, 0, Message(message, hint, "notice")))

    def _report_panes(self, outputs: Sequence[Sequence[Output]]) -> None:
        """Of tabs and folds that open in the page alone, with nothing following them."""
        front_end = self._widgets.front_end
        alive = {g.front_end.made[n] for g, swept in self._swept.items() for n in swept.alive}
        for cell, own in enumerate(outputs):
            views = [*filter(None, map(FrontEnd.model_of, own))]
            split = [p for v in views for p in pieces(self._widgets.after_cells[cell], v)]
            whole = {w.id for w in front_end.inside(p for p in split if isinstance(p, str))}
            for box in (w for w in front_end.inside(views, hidden=False) if w.has_panes):
                inside = {widget.id for widget in front_end.inside([box.id])}
                has_answers = len(box.titles) < len(box.state["children"])
                if box.state.get(OBSERVED) and (has_answers or box.id not in alive):
                    what = "opens an answer in" if box.id in alive else "opens a part of"
                    text = f"no observer is run when a reader {what} its {box.kind}"
                    hint = "fill each part in the cell that displays it"
                elif box.id in whole - alive and inside & alive and len(box.titles) > 1:
                    text = f"the controls in its {box.kind} are shown whichever part is open"
                    hint = "they follow it unless another widget sets it, or it opens at an answer"
                else:
                    continue
                self._result.findings.append(Finding(cell, 0, Message(text, hint, "notice")))

    def _add(self, kind: str, figure: Compiled, states: tuple[State, ...] = ()) -> Live:
        figures = self._result.figures
        count = sum(name.startswith(kind) for name in figures)
        figures[name := f"{kind}-{count + 1}"] = figure
        return Live(name, states)


def _still(front_end: FrontEnd, root: str, silent: Container[str]) -> list[Output]:
    contents: Iterable[Widget | Output] = front_end.contents([root], controls=silent)
    if any("Progress" in widget.kind for widget in front_end.inside([root])):  # it is done
        contents = [item for item in contents if not isinstance(item, Widget)]
    return list(as_images(as_outputs(contents, silent)))
