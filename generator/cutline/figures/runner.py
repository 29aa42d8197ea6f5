"""Running a figure file, and explaining its failure in the author's terms."""

import random
import traceback
from pathlib import Path

import numpy as np

from cutline.figures.compiled import Compiled, FigureError, Job
from cutline.figures.compiler import compile_drawn
from cutline.figures.controls import StateError
from cutline.figures.figure import Figure
from cutline.figures.isolation import Sandbox, is_authors, isolated
from cutline.figures.options import call_arguments, takes_figure
from cutline.paths import shown
from cutline.problems import ContentError, suggest


def run(job: Job) -> Compiled:
    """Raises `FigureError` and nothing else for whatever the figure's code does."""
    # An unseeded figure is still the same in every build.
    random.seed(0)
    np.random.seed(0)
    try:
        # NaN and infinity have a meaning here, so numpy need not warn of them.
        with isolated(job.file, job.folder) as sandbox, np.errstate(all="ignore"):
            draw = getattr(sandbox.load(), "draw", None)
            if not callable(draw):
                raise FigureError(
                    f"{shown(job.file, job.root)} has no draw function",
                    "define `def draw(fig):` and return a Bokeh plot from it",
                )
            options = call_arguments(draw, job.options, lambda text: _locate(text, job, sandbox))
            figure = Figure(job.lang)
            drawn = draw(figure, **options) if takes_figure(draw) else draw(**options)
        return compile_drawn(figure.parts, drawn, sandbox.inputs)
    except (Exception, SystemExit) as error:
        raise _explain(error, job) from None


def _locate(text: str, job: Job, sandbox: Sandbox) -> Path:
    path = job.folder / Path(text).expanduser()
    if not path.exists():
        beside = sorted(p.name for p in path.parent.glob("[!.]*"))[:30]
        hint = suggest(path.name, beside, "files there") if beside else ""
        raise FigureError(f"there is no file {text}", hint or "in a note, paths start at the note")
    # Libraries written in C or Rust open files unseen.
    for file in [path, *sorted(path.rglob("*"))] if path.is_dir() else [path]:
        sandbox.track(file)
    return path


def _explain(error: BaseException, job: Job) -> FigureError:
    frames = traceback.extract_tb(error.__traceback__)
    at = ""
    if isinstance(error, StateError) and error.__cause__:
        at, error = str(error), error.__cause__
        frames += traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    places = [(name, line) for name, line in places if Path(name).is_absolute()]
    own = [f"{shown(Path(name), job.root)}:{line}" for name, line in places if is_authors(name)]
    in_file = [line for name, line in places if name == str(job.file)]

    hint, option = "", ""
    if isinstance(error, ContentError):  # in the figure's data, which names its own place
        problem = error.problems[0]
        place = shown(Path(problem.file), job.root) + (f":{problem.line}" if problem.line else "")
        return FigureError(f"{place}: {problem.message}", problem.hint)
    if isinstance(error, FigureError):
        message, hint, option = error.message, error.hint, error.option
    elif isinstance(error, SyntaxError):
        message = f"SyntaxError: {error.msg}"
    else:
        message = f"{type(error).__name__}: {error}".removesuffix(": ")
    if at:
        message += f" (with {at})"
    if in_file and is_authors(str(job.file)):
        here = f"{shown(job.file, job.root)}:{in_file[-1]}"
        message = f"{here}: {message}" if own[-1] == here else f"{here}: {own[-1]}: {message}"
    elif isinstance(error, SyntaxError) and own:
        message = f"{own[-1]}: {message}"
    return FigureError(message, hint, option)
