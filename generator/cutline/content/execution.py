"""Running notes' Python cells, each note from the cache or in a kernel of its own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from cutline.cells.model import Code, Executed, Finding, NoteJob
from cutline.content.pages import PlacedNote
from cutline.content.project import Project
from cutline.figures.compiled import Compiled
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import Digests
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import WorkerDied
from cutline.notes.model import Note
from cutline.notes.notebooks.model import Cell, Run
from cutline.paths import to_disk
from cutline.problems import Problem
from cutline.text import truth

_INSTALL = "pip install ipykernel ipywidgets matplotlib, which are cutline's `notebooks` extra"


@dataclass
class Execution:
    """What came of running the notes, each under its source."""

    runs: dict[str, Run] = field(default_factory=dict)
    figures: dict[tuple[str, str], Compiled] = field(default_factory=dict)  # and by name
    problems: list[Problem] = field(default_factory=list)
    inputs: set[Path] = field(default_factory=set)


def execute_notes(project: Project, notes: Iterable[PlacedNote], scheduler: Scheduler) -> Execution:
    chosen = {placed: cells for placed in notes if (cells := _to_run(placed.note))}
    jobs = [_job(project, placed, cells) for placed, cells in chosen.items()]
    execution = Execution()
    for (placed, cells), result in zip(chosen.items(), _results(jobs, scheduler), strict=True):
        outputs = dict(zip(map(id, cells), result.outputs, strict=False))
        # Even after a failure there is a run, so that no stored output passes for a fresh one.
        execution.runs[placed.source] = Run(
            result.digest + repr([id(cell) in outputs for cell in placed.note.cells]),
            tuple(outputs.get(id(cell)) for cell in placed.note.cells),
        )
        execution.figures |= {(placed.source, name): f for name, f in result.figures.items()}
        execution.problems += (
            placed.problem(cells[f.cell].source_line + f.line, f.message, f.hint, f.severity)
            for f in result.findings
        )
        execution.inputs.update(map(Path, result.inputs))
    return execution


def _to_run(note: Note) -> list[Cell]:
    if truth(str(note.meta.get("execute"))) is False:
        return []
    python = (cell for cell in note.cells if cell.language == "python")
    return [cell for cell in python if cell.says("enabled", True) and cell.says("eval", True)]


def _job(project: Project, placed: PlacedNote, cells: list[Cell]) -> NoteJob:
    codes = tuple(
        Code(cell.source, cell.says("error", False), _seconds(cell, project), cell.text("states"))
        for cell in cells
    )
    file = project.content / to_disk(placed.source)
    return NoteJob(codes, _kernel_name(placed.note), file, project.root, placed.note.lang)


def _seconds(cell: Cell, project: Project) -> float:
    with suppress(ValueError):
        seconds = float(cell.text("timeout"))
        return seconds if seconds > 0 else float("inf")  # Jupyter Book's -1
    return project.settings.figure_timeout


def _kernel_name(note: Note) -> str:
    """`kernelspec: {name: …}`, which Quarto puts under `jupyter`, or Quarto's `jupyter: NAME`."""
    value = note.meta.get("jupyter") or note.meta
    for key in ("kernelspec", "name"):
        if isinstance(value, dict):
            value = value.get(key)
    return value if isinstance(value, str) else ""


def _results(jobs: list[NoteJob], scheduler: Scheduler) -> Iterator[Executed]:
    keys, digests = [Cache.key("cells", repr(job)) for job in jobs], Digests()
    known: dict[str, Executed] = {}
    for key in keys:
        if (result := scheduler.cache.get(key)) and digests.match(result.inputs):
            known[key] = result
    stale = {key: job for key, job in zip(keys, jobs, strict=True) if key not in known}
    if stale and not find_spec("jupyter_client"):
        hint = _INSTALL
        missing = Executed(findings=[Finding(0, 0, "running cells needs Jupyter", hint)])
        known |= dict.fromkeys(stale, missing)
        stale = {}

    calls = {
        key: scheduler.start_alone(
            f"cells of {job.file.name}",
            "cutline.cells.runner:run",
            job,
            warm_up=("cutline.cells.runner:warm_up",),
        )
        for key, job in stale.items()
    }
    for done, (key, call) in enumerate(calls.items(), start=1):
        try:
            known[key] = call.result()
        except WorkerDied as error:
            message = f"the process that runs its cells died ({error.cause})"
            known[key] = Executed(findings=[Finding(0, 0, message)])
        if not known[key].failed:  # the cause may be a network or a package, which are not inputs
            scheduler.cache.put(key, known[key])
        scheduler.progress("executed notes", done, len(calls))
    return (known[key] for key in keys)
