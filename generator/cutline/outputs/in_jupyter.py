"""`cutline.show`: a live figure under a notebook's cell."""

import base64
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from cutline.figures.compiled import FOR_PAGE, PAGE_LANGUAGE, Compiled
from cutline.figures.compiler import compile_drawn
from cutline.figures.figure import Figure
from cutline.figures.options import call_draw
from cutline.figures.pictures.sweep import fonts_left_to_the_browser


def show(draw: Callable[..., Any], /, **options: Any) -> None:
    """Display the figure that `draw` describes. An option given as text is read as in a note.

    In a page that cutline executes, it becomes one of the page's own figures.
    """
    from IPython.display import publish_display_data

    page_language = os.environ.get(PAGE_LANGUAGE)
    figure = _compiled(draw, options, page_language or "en")
    if page_language:
        data = {FOR_PAGE: base64.b64encode(pickle.dumps(figure)).decode()}
    else:
        data = {"text/html": _frame(figure), "text/plain": "<cutline figure>"}
    publish_display_data(data)  # type: ignore[no-untyped-call]


def _compiled(draw: Callable[..., Any], options: dict[str, Any], lang: str) -> Compiled:
    texts = {name: str(value) for name, value in options.items() if isinstance(value, str | Path)}
    values = {name: value for name, value in options.items() if name not in texts}
    code = getattr(draw, "__code__", None)
    figure = Figure(lang, file=Path(code.co_filename) if code else None)
    with np.errstate(all="ignore"), fonts_left_to_the_browser():
        drawn = call_draw(draw, figure, texts, Path, values)
        return compile_drawn(figure.parts, drawn, {})


def _frame(figure: Compiled) -> str:
    """In a frame of its own, neither the notebook's styles nor its scripts can reach it."""
    from cutline.jobs.scheduler import open_scheduler
    from cutline.outputs.lone_figure import LoneFigure

    with open_scheduler() as scheduler:
        lone = LoneFigure("figure", {}, "en", 0, scheduler, compiled=figure)
        frame = lone.frame()
    for problem in lone.problems:
        print(problem, file=sys.stderr)
    return frame
