"""The three rules of widgets, against a plain kernel that nbclient drives."""

import html
import re

import nbformat
from nbclient import NotebookClient

from cutline.cells.model import Code, NoteJob
from cutline.content.note_runs import results_of
from cutline.jobs.nursery import forking_is_safe
from cutline.jobs.scheduler import open_scheduler
from cutline.notes.cells.model import Display, Live, Printed
from support import Packed
from widget_notebooks import CASES

VIEW = "application/vnd.jupyter.widget-view+json"
#: While a reader moves something, each call of `f` finds the generators as its first call did.
REWINDER = """
import builtins
class Rewinder:
    def __init__(self):
        self.first, self.is_moving = None, False
        import sys; sys.settrace(self)
    def __call__(self, frame, event, _):
        if frame.f_code.co_name != "f": return
        import copy, random, numpy as np
        if not self.first:
            own = copy.deepcopy(frame.f_globals.get("rng"))
            self.first = random.getstate(), np.random.get_state(), own
        elif self.is_moving:
            random.setstate(self.first[0]); np.random.set_state(self.first[1])
            frame.f_globals["rng"] = copy.deepcopy(self.first[2])
builtins.Rewinder = Rewinder
"""
#: Their later cell changes what the widget shows, so a reader starts after it.
STARTS_LATER = ("a later cell moves it", "outputs in two cells")


class Jupyter:
    def __init__(self, client):
        self._client = client

    def run(self, source):
        self._client.nb.cells = [cell := nbformat.v4.new_code_cell(source)]
        return self._client.execute_cell(cell, 0).outputs

    def start(self, cells):
        first = self.run("import sys; sys.settrace(None)\n" + cells[0] + "\nrewinder = Rewinder()")
        return [first, *map(self.run, cells[1:])]

    def text(self, outputs):
        """Of outputs as they stand now, with all that their widgets show but the controls."""
        return words(map(self._output, outputs))

    def _output(self, output):
        if output["output_type"] == "error":
            return f"{output['ename']}: {output['evalue']}"
        if VIEW in (data := output.get("data", {})):
            return self._widget(data[VIEW]["model_id"])
        return output.get("text") or data.get("text/plain", "")

    def _widget(self, model):
        state = self._client.widget_state[model]
        if state["_model_name"] == "OutputModel":
            # nbclient does not hear of what the kernel appends.
            captured = self._client.comm_objects[model].outputs
            appended = [each for each in state["outputs"] if each not in captured]
            return self.text([*captured, *appended])
        children = (name.removeprefix("IPY_MODEL_") for name in state.get("children", ()))
        own = state["value"] if state["_model_name"] == "LabelModel" else ""
        return words([own, *map(self._widget, children)])


def words(texts):
    return " ".join(" ".join(texts).split())


def in_jupyter(folder):
    """For each case, each cell's text after Run All, and the widgets' cells after each move."""
    where = {"metadata": {"path": folder}}
    client = NotebookClient(nbformat.v4.new_notebook(), resources=where, timeout=20)
    found = {}
    with client.setup_kernel():
        client.reset_execution_trackers()
        (jupyter := Jupyter(client)).run(REWINDER)
        for name, case in CASES.items():
            outputs = jupyter.start(case.cells)
            with_widgets = [n for n, own in enumerate(outputs) if VIEW in repr(own)]
            found[name] = list(map(jupyter.text, outputs)), (moved := [])
            for move in case.moves if case.alive != "never" else ():
                until = None if name in STARTS_LATER else with_widgets[-1] + 1
                outputs = jupyter.start(case.cells[:until])
                steps = (f"{control}.value = {value}" for control, value in move.items())
                jupyter.run("\n".join(["rewinder.is_moving = True", *steps]))
                moved.append({n: jupyter.text(outputs[n]) for n in with_widgets})
    return found


def in_cutline(folder):
    """All the cases are one note, so that they share its kernel."""
    sources = [cell for case in CASES.values() for cell in case.cells]
    codes = tuple(Code(source, False, 60, "") for source in sources)
    job = NoteJob(codes, "", folder / "a.ipynb", folder, "en", places=("",) * len(codes))
    with open_scheduler(cached=False) as scheduler:
        (result,) = results_of([job], scheduler)
    assert not result.failed, result.findings
    return result


def text(outputs, figures, move):
    def of(output):
        if isinstance(output, Live):
            return text(output.states[state_number(figures[output.name], move)], figures, move)
        if isinstance(output, Printed):
            return output.text
        assert isinstance(output, Display)
        line = html.unescape(output.data.get("text/markdown", ""))
        return output.data.get("text/plain") or line

    return words(map(of, outputs))


def state_number(figure, move):
    number = 0
    for control in figure.controls:
        (values,), position = control.values, control.index
        if (value := move.get(control.name)) is not None:
            position = values.index(",".join(map(str, value)) if type(value) is tuple else value)
        number = number * len(values) + position
    return Packed(figure.states).header["pictures"][0]["order"][number]


def test_outputs_and_states_are_those_of_a_plain_kernel(tmp_path_factory, monkeypatch):
    assert len(CASES) >= 25
    # nbclient echoes each output to the kernel, and ipykernel 7 can then miss the next cell.
    monkeypatch.setattr("nbclient.output_widget.OutputWidget.sync_state", lambda _: None)
    reference = tmp_path_factory.mktemp("jupyter")
    expected = in_jupyter(reference)
    for has_fork in (True, False) if forking_is_safe() else (False,):
        monkeypatch.setenv("CUTLINE_NO_FORK", "" if has_fork else "1")
        result, first = in_cutline(folder := tmp_path_factory.mktemp("cutline")), 0
        for name, case in CASES.items():
            cells = range(first, first := first + len(case.cells))
            outputs, (run_all, moved) = [result.outputs[n] for n in cells], expected[name]
            shown = [text(own, result.figures, {}) for own in outputs]
            is_alive = any(isinstance(output, Live) for own in outputs for output in own)
            must_be = case.alive == "always" or (has_fork and case.alive == "with fork")
            assert is_alive == must_be, (name, has_fork, result.findings)
            if not is_alive and case.moves:
                said = [found.message.text for found in result.findings if found.cell in cells]
                assert "stay at their start, since" in said[0], name
                shown = [re.sub(r"^k: 2 (m: 1 )?", "", each) for each in shown]
            assert shown == run_all, (name, has_fork)
            for move, texts in zip(case.moves, moved if is_alive else (), strict=is_alive):
                now = {n: text(outputs[n], result.figures, move) for n in texts}
                assert now == texts, (name, has_fork, move)
        assert (folder / "k.txt").read_text() == "2" and (folder / "n.txt").read_text() == "7"
