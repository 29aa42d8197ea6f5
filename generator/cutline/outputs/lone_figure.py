"""One figure with no project and no note: as a page, a picture or its readouts."""

import json
import math
from collections.abc import Iterable, Mapping
from pathlib import Path

from cutline.content.citations.resolver import Citations
from cutline.content.figures import compile_figures, figure_file
from cutline.content.files import Files
from cutline.content.gather import Content
from cutline.content.labels import Resolver
from cutline.content.links import Linker
from cutline.content.page_text import caption_text
from cutline.content.pages import Page, PlacedNote
from cutline.content.project import Project
from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.figures.picture_files import titled, to_png
from cutline.jobs.scheduler import Scheduler
from cutline.outputs import snippets
from cutline.outputs.overwriting import write_output
from cutline.outputs.single_file import SingleFiles
from cutline.outputs.theme import Theme
from cutline.paths import from_disk
from cutline.problems import CallError, ContentError, Problem, has_errors

_NOTES_KEYS = ("id", "caption", "alt")


def parse_options(pairs: Iterable[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = from_disk(pair).partition("=")
        if not (key and equals):
            raise CallError(f"'{pair}' is not KEY=VALUE; put a value with spaces in quotes")
        if key in options:
            raise CallError(f"{key} is given twice; for several values, write {key}=a,b")
        options[key] = value
    return options


class LoneFigure:
    def __init__(
        self,
        name: str,
        options: Mapping[str, str],
        lang: str,
        timeout: float,
        scheduler: Scheduler,
        compiled: Compiled | None = None,
    ) -> None:
        """`compiled` is the figure, if it has no file."""
        self._name, self._options, self._lang, self._scheduler = name, options, lang, scheduler
        here = Path.cwd().resolve()
        self._files = Files(Project(here, here, loose=True))
        result = compiled or self._compile(here, timeout)
        self.problems = [Problem(name, 0, m.text, m.hint, m.severity) for m in result.messages]
        self._figure = result

    def _compile(self, here: Path, timeout: float) -> Compiled:
        name, options, lang, scheduler = self._name, self._options, self._lang, self._scheduler
        try:
            file = figure_file(name, here)
        except FigureError as error:
            raise CallError(f"{error.message}; {error.hint}") from None
        own = {key: value for key, value in options.items() if key not in _NOTES_KEYS}
        (result,) = compile_figures([FigureJob(file, own, here, here, lang)], timeout, scheduler)
        if isinstance(result, FigureError):
            if result.option:
                raise CallError(f"{result.message}; {result.hint}")
            raise ContentError(Problem(result.place or name, 0, result.message, result.hint))
        return result

    def frame(self) -> str:
        """An iframe that holds its whole page."""
        theme = Theme(self._files.project, self._scheduler.cache)
        return snippets.iframe(theme, self._figure, self._name, page=self._html())

    def readouts(self) -> str:
        values = {name: _jsonable(r.value) for name, r in self._figure.readouts.items()}
        return json.dumps(values, indent=2)

    def write(self, file: Path) -> None:
        data = self.file(file.suffix.lower())
        write_output(file, data, self._scheduler, figures=[self._figure])

    def file(self, suffix: str) -> bytes:
        if suffix == ".svg":
            title = Path(self._name).stem
            if "caption" in self._options:
                page = self._page()
                title = caption_text(page, page.note.figures[0]) or title
            return titled(self._figure.picture, title).encode()
        return self._png() if suffix == ".png" else self._html().encode(errors="replace")

    def _png(self) -> bytes:
        try:
            return to_png(self._figure.picture)
        except ImportError:
            hint = "install it with `pip install resvg-py`, or write an .svg"
            raise ContentError(Problem(self._name, 0, "a PNG needs resvg-py", hint)) from None
        except ValueError as error:
            raise ContentError(Problem(self._name, 0, str(error))) from None

    def _html(self) -> str:
        project, cache = self._files.project, self._scheduler.cache
        single = SingleFiles(Content(project, self._files), Theme(project, cache), self._scheduler)
        page = self._page()
        return single.figure(page, page.note.figures[0])

    def _page(self) -> Page:
        from cutline.notes.reader import note_of_figure

        project = self._files.project
        keys = {key: value for key, value in self._options.items() if key in _NOTES_KEYS}
        note = note_of_figure(self._name, keys, Path(self._name).stem, self._lang)
        placed = PlacedNote("figure.md", self._name, "figure.html", note, key="")
        linker = Linker(self._files, [placed], [placed], whole=False)
        citations = Citations(project, {}, self._scheduler.cache, [])
        problems = list(note.problems)
        results = dict.fromkeys(note.figures, self._figure)
        page = Resolver(project, linker, citations, [placed]).page(placed, results, problems)
        if has_errors(problems):
            raise ContentError(*problems)
        self.problems += problems
        return page


def _jsonable(value: float | str) -> float | str | None:
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value
