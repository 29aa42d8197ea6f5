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
from cutline.jobs.fingerprints import Digests, files_among, with_variables
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import WorkerDied
from cutline.notes.cells.model import Cell, Run
from cutline.notes.model import Note
from cutline.paths import to_disk
from cutline.problems import Problem
from cutline.suffixes import format_of
from cutline.text import truth

_INSTALL = "pip install ipykernel ipywidgets matplotlib, which are cutline's `notebooks` extra"


@dataclass
class Execution:
    """What came of running the notes, each under its source."""

    runs: dict[str, Run] = field(default_factory=dict)
    figures: dict[tuple[str, str], Compiled] = field(default_factory=dict)  # and by name
    problems: list[Problem] = field(default_factory=list)
    inputs: set[Path] = field(default_factory=set)

    def add(self, placed: PlacedNote, result: Executed) -> None:
        """Even after a failure there is a run, so that no stored output passes for a fresh one."""
        cells = placed.note.cells
        chosen = [number for number, cell in enumerate(cells) if cell.is_runnable]
        outputs = dict(zip(chosen, result.outputs, strict=False))
        self.runs[placed.source] = Run(
            f"{result.digest} of cells {[*outputs]}", tuple(map(outputs.get, range(len(cells))))
        )
        for name, figure in result.figures.items():
            self.figures[placed.source, name] = figure
        for found in result.findings:
            line = cells[chosen[found.cell]].source_line + found.line
            self.problems.append(placed.problem(line, found.message, found.hint, found.severity))
        self.inputs.update(files_among(result.inputs))


def execute_notes(project: Project, notes: Iterable[PlacedNote], scheduler: Scheduler) -> Execution:
    execution, jobs = Execution(), {}
    for placed in notes:
        if truth(str(placed.note.meta.get("execute"))) is False:
            continue
        if cells := [cell for cell in placed.note.cells if cell.is_runnable]:
            jobs[placed] = _job(project, placed, cells)
        else:
            execution.problems += _other_language(placed)
    for placed, result in zip(jobs, _results([*jobs.values()], scheduler), strict=True):
        execution.add(placed, result)
    return execution


def _other_language(placed: PlacedNote) -> Iterator[Problem]:
    """In Markdown, each cell that is not run says so itself."""
    cells = placed.note.cells
    if format_of(placed.source) == "notebook" and cells and cells[0].language != "python":
        message = "only Python is run, so this notebook keeps its stored outputs"
        yield placed.problem(cells[0].line, message, "", "notice")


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


def _results(jobs: list[NoteJob], scheduler: Scheduler) -> list[Executed]:
    keys = [Cache.key("cells", repr(job)) for job in jobs]
    known = _still_valid({key: result for key in keys if (result := scheduler.cache.get(key))})
    stale = {key: job for key, job in zip(keys, jobs, strict=True) if key not in known}
    known |= _run_side_by_side(stale, scheduler)
    return [known[key] for key in keys]


def _still_valid(cached: dict[str, Executed]) -> dict[str, Executed]:
    """Those whose inputs are unchanged, and whose written files are as a run left them.

    Where several notes write one file, any of them may have been the last. Otherwise they would
    make each other run again in every build.
    """
    digests = Digests()
    written = (item for result in cached.values() for item in result.written.items())
    intact = {path for path, digest in written if digests.holds(path, digest)}
    return {
        key: result
        for key, result in cached.items()
        if result.written.keys() <= intact
        and digests.match({p: d for p, d in result.inputs.items() if p not in result.written})
    }


def _run_side_by_side(jobs: dict[str, NoteJob], scheduler: Scheduler) -> dict[str, Executed]:
    """Each job and its result is under its key in the cache."""
    if jobs and not find_spec("jupyter_client"):
        missing = Finding(0, 0, "running cells needs Jupyter", _INSTALL)
        return {key: Executed(findings=[missing]) for key in jobs}
    calls = {
        key: scheduler.start_alone(
            f"cells of {job.file.name}",
            "cutline.cells.runner:run",
            job,
            warm_up=("cutline.cells.runner:warm_up",),
        )
        for key, job in jobs.items()
    }
    results: dict[str, Executed] = {}
    for key, call in calls.items():
        try:
            result = call.result()
        except WorkerDied as error:
            message = f"the process that runs its cells died ({error.cause})"
            result = Executed(findings=[Finding(0, 0, message)])
        if not result.failed:  # the cause may be a network or a package, which are not inputs
            result.inputs = with_variables(result.inputs)
            scheduler.cache.put(key, result)
        results[key] = result
        scheduler.progress("executed notes", len(results), len(calls))
    return results
