"""Running a figure file, and explaining its failure in the author's terms."""

import random
import traceback
from dataclasses import replace
from pathlib import Path

import numpy as np

from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.figures.compiler import compile_drawn
from cutline.figures.controls import StateError
from cutline.figures.figure import Figure
from cutline.figures.options import call_arguments, takes_figure
from cutline.jobs.tracking import Tracker, is_authors, isolated
from cutline.paths import shown
from cutline.problems import ContentError, suggest


def run(job: FigureJob) -> Compiled:
    """Raises `FigureError` and nothing else for whatever the figure's code does."""
    # An unseeded figure is still the same in every build.
    random.seed(0)
    np.random.seed(0)
    try:
        # NaN and infinity have a meaning here, so numpy need not warn of them.
        with isolated(job.file, job.folder) as tracker, np.errstate(all="ignore"):
            draw = getattr(tracker.load(), "draw", None)
            if not callable(draw):
                raise FigureError(
                    f"{shown(job.file, job.root)} has no draw function",
                    "define `def draw(fig):` and return a Bokeh plot from it",
                )
            options = call_arguments(draw, job.options, lambda text: _locate(text, job, tracker))
            figure = Figure(job.lang)
            drawn = draw(figure, **options) if takes_figure(draw) else draw(**options)
        return compile_drawn(figure.parts, drawn, tracker.inputs)
    except (Exception, SystemExit) as error:
        raise _explain(error, job) from None


def _locate(text: str, job: FigureJob, tracker: Tracker) -> Path:
    path = job.folder / Path(text).expanduser()
    if not path.exists():
        beside = sorted(p.name for p in path.parent.glob("[!.]*"))[:30]
        hint = suggest(path.name, beside, "files there") if beside else ""
        raise FigureError(f"there is no file {text}", hint or "in a note, paths start at the note")
    # Libraries written in C or Rust open files unseen.
    for file in [path, *sorted(path.rglob("*"))] if path.is_dir() else [path]:
        tracker.track(file)
    return path


def _explain(error: BaseException, job: FigureJob) -> FigureError:
    frames = traceback.extract_tb(error.__traceback__)
    at = ""
    if isinstance(error, StateError) and error.__cause__:
        at, error = str(error), error.__cause__
        frames += traceback.extract_tb(error.__traceback__)
    at = f" (with {at})" if at else ""

    if isinstance(error, ContentError):  # in the figure's data, which names its own place
        problem = error.problems[0]
        place = replace(problem, file=shown(Path(problem.file), job.root)).place
        return FigureError(problem.message + at, problem.hint, place=place)

    lines = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    own = [(Path(name), n) for name, n in lines if Path(name).is_absolute() and is_authors(name)]
    # The last line in the figure's file, then the last in any module that it called.
    ends = [*[line for line in own if line[0] == job.file][-1:], *own[-1:]]
    place = ": ".join(f"{shown(file, job.root)}:{n}" for file, n in dict.fromkeys(ends))
    if isinstance(error, FigureError):
        return FigureError(error.message + at, error.hint, error.option, place)
    cause = error.msg if isinstance(error, SyntaxError) else error
    return FigureError(f"{type(error).__name__}: {cause}".removesuffix(": ") + at, place=place)
