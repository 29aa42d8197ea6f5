"""What comes of each figure block of the pages."""

import posixpath
from collections.abc import Iterable

from cutline.content.execution import Execution
from cutline.content.figures import compile_figures, figure_file
from cutline.content.pages import FigureResults, PlacedNote
from cutline.content.project import Project
from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.jobs.scheduler import Scheduler
from cutline.notes.model import FigureRequest
from cutline.paths import to_disk
from cutline.problems import Problem

_Wanted = tuple[PlacedNote, FigureRequest]


def figures_of(
    wanted: Iterable[_Wanted], project: Project, execution: Execution, scheduler: Scheduler
) -> tuple[FigureResults, list[Problem]]:
    made: dict[_Wanted, Compiled | FigureError] = {}
    jobs: dict[_Wanted, FigureJob] = {}
    for placed, request in wanted:
        try:
            if by_cell := execution.figures.get((placed.source, request.name)):
                made[placed, request] = by_cell
            else:
                jobs[placed, request] = _job(placed, request, project)
        except FigureError as error:
            made[placed, request] = error
    compiled = compile_figures([*jobs.values()], project.settings.figure_timeout, scheduler)
    made.update(zip(jobs, compiled, strict=True))
    results: dict[FigureRequest, Compiled | Problem] = {}
    problems: list[Problem] = []
    for (placed, request), result in made.items():
        if request.alt and isinstance(result, Compiled) and result.has_option_alt:
            message = "`alt` is the figure's description, and cannot be given to draw"
            result = FigureError(message, "rename the option")
        option = result.option if isinstance(result, FigureError) else ""
        line = request.option_lines.get(option, request.line)
        problems += (
            placed.problem(line, f"figure {request.name}: {one.text}", one.hint, one.severity)
            for one in result.messages
        )
        results[request] = result if isinstance(result, Compiled) else problems[-1]
    return results, problems


def _job(placed: PlacedNote, request: FigureRequest, project: Project) -> FigureJob:
    folder, lang = project.content / to_disk(posixpath.dirname(placed.source)), placed.note.lang
    file, words = figure_file(request.name, folder), project.words(lang)
    for_plots = {key: word for key, word in words.items() if key.startswith("plot_")}
    options = dict(request.options)
    return FigureJob(file, options, folder, project.root, lang, words["undefined"], for_plots)
