"""Running notes' Python cells, each note from the cache or in a kernel of its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from cutline.cells.model import Code, Executed, Linked, NoteJob
from cutline.content.note_runs import results_of, run_alone
from cutline.content.pages import PlacedNote
from cutline.content.project import Project
from cutline.figures.compiled import Compiled
from cutline.figures.goals import named_values, read_goal
from cutline.jobs.fingerprints import files_among
from cutline.jobs.scheduler import Scheduler
from cutline.notes.cells.model import Cell, Display, Run
from cutline.notes.cells.slots import CellOutputs, CellSource
from cutline.notes.model import Note
from cutline.notes.quizzes.model import Marking
from cutline.paths import to_disk
from cutline.problems import Problem, Refusal
from cutline.suffixes import format_of
from cutline.text import truth


class _Setting(NamedTuple):
    """A link that sets a figure's controls."""

    source: str  # of the note that has it
    path: str
    figure: str
    query: str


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
        # What a private cell did to a widget must not show in the cell that displays the widget.
        slots = (*placed.note.omitted, *placed.note.speaker_slots)
        private = {slot.line for slot in slots if isinstance(slot, CellSource | CellOutputs)}
        plain = {
            chosen[cell]: own
            for cell, (others, own) in result.plainly.items()
            if any(cells[chosen[other]].line in private for other in others)
        }
        self.runs[placed.source] = Run(
            f"{result.digest} of cells {[*outputs]}, {[*plain]} plainly",
            tuple(map((outputs | plain).get, range(len(cells)))),
        )
        for name, figure in result.figures.items():
            self.figures[placed.source, name] = figure
        for found in result.findings:
            line = cells[chosen[found.cell]].source_line + found.line
            self.problems.append(placed.locate(found.message, line))
        self.inputs.update(files_among(result.inputs))


def execute_notes(project: Project, notes: Sequence[PlacedNote], scheduler: Scheduler) -> Execution:
    execution, jobs, settings = Execution(), {}, list(_settings(notes))
    for placed in notes:
        if truth(str(placed.note.meta.get("execute"))) is False:
            continue
        if cells := [cell for cell in placed.note.cells if cell.is_runnable]:
            jobs[placed] = _job(project, placed, cells, settings, scheduler)
        else:
            execution.problems += _other_language(placed)
    results = dict(zip(jobs, results_of([*jobs.values()], scheduler), strict=True))
    execution.problems += _overwritten(jobs, results, scheduler)
    for placed, result in results.items():
        execution.add(placed, result)
    return execution


def _other_language(placed: PlacedNote) -> Iterator[Problem]:
    """In Markdown, each cell that is not run says so itself."""
    cells = placed.note.cells
    if format_of(placed.source) == "notebook" and cells and cells[0].language != "python":
        message = "only Python is run, so this notebook keeps its stored outputs"
        yield placed.problem(cells[0].line, message, "", "notice")


def _job(
    project: Project,
    placed: PlacedNote,
    cells: list[Cell],
    settings: Sequence[_Setting],
    scheduler: Scheduler,
) -> NoteJob:
    codes = tuple(
        Code(cell.source, cell.says("error", False), _seconds(cell, project), cell.text("states"))
        for cell in cells
    )
    file = project.content / to_disk(placed.source)
    return NoteJob(
        codes,
        _kernel_name(placed.note),
        file,
        project.root,
        placed.note.lang,
        links=frozenset(_linked(placed, cells, settings)),
        places=tuple(placed.problem(cell.line, "").place for cell in cells),
        cache=scheduler.cache.folder,
        is_preview=scheduler.unfinished is not None,
    )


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


def _linked(
    placed: PlacedNote, cells: list[Cell], settings: Sequence[_Setting]
) -> Iterator[Linked]:
    """A figure with no label is numbered only by the run, so any such cell may be the one."""
    labels = [cell.text("label") or cell.text("fig-name") for cell in cells]
    for source, path, figure, query in settings:
        is_elsewhere = Path(path).stem != Path(placed.source).stem if path else False
        is_numbered = figure.startswith("widget-") and (path or source == placed.source)
        for number, label in enumerate([] if is_elsewhere else labels):
            if label == figure or (is_numbered and not label.startswith("fig-")):
                for pair in query.split("&"):
                    name, _, value = map(unquote, pair.partition("="))
                    yield Linked(number, name, value)


def _settings(notes: Iterable[PlacedNote]) -> Iterator[_Setting]:
    for placed in notes:
        for link in placed.note.links:
            if "?" in link.fragment and link.path is not None:
                figure, query = link.fragment.partition("?")[0], link.url.partition("#")[2]
                yield _Setting(placed.source, link.path, figure, query.partition("?")[2])
        for marking in placed.note.all(Marking):
            with suppress(Refusal):  # which is reported once the figures are there
                goal = read_goal(marking.goal)
                yield from (_Setting(placed.source, "", goal.figure, q) for q in named_values(goal))


def _overwritten(
    jobs: Mapping[PlacedNote, NoteJob], results: dict[PlacedNote, Executed], scheduler: Scheduler
) -> Iterator[Problem]:
    """A site has one file of each name, so notes that show one must not save it differently."""
    writers = defaultdict(list)
    for placed, result in results.items():
        for name in (name for name, digest in result.written.items() if digest):
            writers[name].append(placed)
    for name, notes in writers.items():
        showing = [
            p for p in notes if len(notes) > 1 and _shows(p, jobs[p], results[p], Path(name))
        ]
        for placed in notes if showing else ():
            if not results[placed].ran_alone:
                results[placed] = run_alone(jobs[placed], scheduler)
        for placed in showing:
            own = results[placed].written.get(name)
            if other := next((p for p in notes if results[p].written.get(name) != own), None):
                file = Path(name).name
                cells = placed.note.cells
                line = next((c for c in cells if file in c.source), cells[0]).line
                message = (
                    f"it shows {file}, but the cells of {other.file} write another {file} over it"
                )
                yield placed.problem(line, message, "give each note's file a name of its own")


def _shows(placed: PlacedNote, job: NoteJob, result: Executed, file: Path) -> bool:
    linked = (job.file.parent / link.path for link in placed.note.links if link.path)
    displayed = (o.data for outputs in result.outputs for o in outputs if isinstance(o, Display))
    texts = (data.get(kind, "") for data in displayed for kind in ("text/markdown", "text/html"))
    return file.resolve() in map(Path.resolve, linked) or any(file.name in text for text in texts)
