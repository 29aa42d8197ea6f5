"""Running a figure file."""

import random
import sys
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import numpy as np

from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.figures.compiler import compile_drawn
from cutline.figures.failures import explain
from cutline.figures.figure import Figure
from cutline.figures.options import call_draw, parameters
from cutline.figures.pace import time_limit
from cutline.figures.pictures.sweep import fonts_left_to_the_browser
from cutline.jobs.hooks import report
from cutline.jobs.importing import importing, load_script
from cutline.jobs.mentions import texts_in_options
from cutline.jobs.tracking import Tracker
from cutline.problems import suggest
from cutline.text import truth

#: An option that every figure has, and that `draw` is not given.
_DATA_TABLE = "data-table"


def run_alone(job: FigureJob, seconds: float) -> Compiled:
    """`run`, in a process that is the figure's own."""
    sys.stdout.close = _refuse_to_close  # type: ignore[method-assign]
    with time_limit(seconds):
        return run(job)


def run(job: FigureJob) -> Compiled:
    """Raises `FigureError` and nothing else for whatever the figure's code does."""
    # An unseeded figure is still the same in every build.
    random.seed(0)
    np.random.seed(0)
    tracker = Tracker(job.file, job.folder, job.root)
    try:
        with (
            importing(job.file, job.folder),
            tracker,
            np.errstate(all="ignore"),  # NaN and infinity have a meaning here
            fonts_left_to_the_browser(),
        ):
            tracker.mention(texts_in_options(job.options))
            _read_matplotlibrc()
            draw = getattr(load_script(job.file), "draw", None)
            if not callable(draw):
                raise FigureError(
                    f"{job.file} has no draw function",
                    "define `def draw(fig):` and return a plot from it",
                )
            figure = Figure(job.lang, job.undefined, job.file)
            figure.parts.words |= job.words
            options = {key: value for key, value in job.options.items() if key != _DATA_TABLE}
            drawn = call_draw(draw, figure, options, lambda text: _locate(text, job))
        if _DATA_TABLE in job.options:
            figure.data_table(_is_true(job.options[_DATA_TABLE], _DATA_TABLE))
        compiled = compile_drawn(figure.parts, drawn, tracker.record().inputs)
        return replace(compiled, has_option_alt="alt" in parameters(draw))
    except BaseException as error:  # a worker ignores Ctrl-C, so even that is the figure's doing
        raise explain(error, job) from None


def _is_true(value: object, option: str) -> bool:
    if (said := truth(str(value))) is None:
        raise FigureError(f"option '{option}' is {value!r}", "give true or false", option)
    return said


def _locate(text: str, job: FigureJob) -> Path:
    path = job.folder / Path(text).expanduser()
    if not path.exists():
        beside = sorted(p.name for p in path.parent.glob("[!.]*"))[:30]
        hint = suggest(path.name, beside, "files there") if beside else ""
        raise FigureError(f"there is no file {text}", hint or "in a note, paths start at the note")
    # Libraries written in C or Rust open files unseen.
    for file in [path, *sorted(path.rglob("*"))] if path.is_dir() else [path]:
        report("read", file)
    return path


def _read_matplotlibrc() -> None:
    """matplotlib reads it on import, which the warm-up has done in another folder."""
    if (matplotlib := sys.modules.get("matplotlib")) and Path("matplotlibrc").is_file():
        matplotlib.rc_file("matplotlibrc", use_default_template=False)


def _refuse_to_close() -> NoReturn:
    raise FigureError(
        "it closes the standard output, which belongs to the build",
        "to silence a library, use contextlib.redirect_stdout",
    )
