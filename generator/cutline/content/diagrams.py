"""Drawing the diagrams that an edition has, each from the cache or in a process of its own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec

from cutline.content.pages import PlacedNote
from cutline.content.project import Project
from cutline.figures.compiled import ID_TOKEN
from cutline.figures.diagrams.model import DiagramFault, Drawn
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import of_bytes
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import WorkerDied, WorkerTimedOut
from cutline.notes.cells.slots import Diagram
from cutline.notes.model import Verbatim
from cutline.notes.writing.markup import attribute
from cutline.problems import Problem
from cutline.words import Words

_LIBRARIES = {"mermaid": "mermaidx", "dot": "pygraphviz"}
_INSTALL = 'pip install "cutline[diagrams]"'
_QUOTE = "close each bracket, and put a label that holds signs in double quotes"
_MOST_CHARACTERS = 50_000  # as in Mermaid itself
_TEXT_SIZE = 18  # of a page, in pixels. A diagram grows and shrinks with the text round it

_Job = tuple[str, str]  # a language and a source
_Result = Drawn | DiagramFault | None  # None without its library


def with_diagrams(
    notes: Sequence[PlacedNote], project: Project, scheduler: Scheduler
) -> list[PlacedNote]:
    found = {placed: placed.note.all(Diagram) for placed in notes}
    jobs = dict.fromkeys((one.language, one.source) for own in found.values() for one in own)
    results = _results(jobs, project.settings.figure_timeout, scheduler)
    return [
        _filled(placed, results, project.words(placed.note.lang)) if own else placed
        for placed, own in found.items()
    ]


def _results(jobs: Iterable[_Job], seconds: float, scheduler: Scheduler) -> dict[_Job, _Result]:
    results: dict[_Job, _Result] = {}
    calls = {}
    for job in jobs:
        language, source = job
        results[job] = scheduler.cache.get(Cache.key("diagram", *job))
        if len(source) > _MOST_CHARACTERS:
            results[job] = DiagramFault(f"it is longer than {_MOST_CHARACTERS:,} characters")
        elif not results[job] and find_spec(_LIBRARIES[language]):
            function = "cutline.figures.diagrams.drawing:draw"
            calls[job] = scheduler.start_alone("", function, *job, warm_up=(), timeout=seconds)
    for done, (job, call) in enumerate(calls.items(), 1):
        try:
            results[job] = call.result()
            scheduler.cache.put(Cache.key("diagram", *job), results[job])
        except WorkerTimedOut:
            results[job] = DiagramFault(f"it takes over {seconds:g} s", is_syntax=False)
        except WorkerDied as error:
            results[job] = DiagramFault(f"its process died ({error.cause})", is_syntax=False)
        scheduler.progress("diagrams", done, len(calls))
    return results


def _filled(placed: PlacedNote, results: dict[_Job, _Result], words: Words) -> PlacedNote:
    slots, problems, made = dict(placed.note.slots), [*placed.note.problems], []
    for key, slot in placed.note.slots.items():
        if isinstance(slot, Diagram):
            result = results[slot.language, slot.source]
            made.append(_html(slot, result, f"d{of_bytes(placed.file, key)[:8]}", words))
            slots[key] = Verbatim(made[-1], result.labels if isinstance(result, Drawn) else "")
            problems += _problems(placed, slot, result)
    note = replace(placed.note, slots=slots, problems=tuple(problems))
    return replace(placed, note=note, key=of_bytes(placed.key, *made))


def _html(diagram: Diagram, drawn: _Result, prefix: str, words: Words) -> str:
    if not isinstance(drawn, Drawn):
        command = "" if drawn else f" <code>{_INSTALL}</code>"
        why = attribute(words["not_drawn"])
        return f'<div class="missing-output">{why}{command}</div>\n{diagram.as_code}'
    width = round(drawn.width)
    size = f'width="{width}" height="{round(drawn.height)}" viewBox="{drawn.view_box}"'
    name = attribute(diagram.description or drawn.words or words["diagram"])
    classes = "diagram" if drawn.follows_theme else "diagram on-paper"
    return (
        f'<div class="{classes}" tabindex="0" style="--width:{width / _TEXT_SIZE:.2f}em">'
        f'<svg {size} role="img" aria-label="{name}">{drawn.markup.replace(ID_TOKEN, prefix)}</svg>'
        "</div>\n"
    )


def _problems(placed: PlacedNote, diagram: Diagram, result: _Result) -> Iterator[Problem]:
    opening = diagram.line - 1
    if result is None:
        message = "a diagram is shown as its source, as the `diagrams` extra is not installed"
        yield replace(placed.problem(opening, message, _INSTALL, "warning"), count=1)
    elif isinstance(result, Drawn):
        if result.left_out:
            message = "a diagram is drawn without its formulas, HTML or images"
            yield placed.problem(opening, message, "write its labels as plain text", "warning")
    elif result.is_syntax:
        message, hint = f"bad {diagram.language} diagram: {result.message}", _QUOTE
        problem = placed.problem(diagram.line + result.line, message, hint)
        yield replace(problem, excerpt=diagram.source.split("\n")[result.line].strip()[:80])
    else:
        message = f"a diagram is shown as its source: {result.message}"
        hint = "simplify it, or draw it to an SVG file and show that as an image"
        yield placed.problem(opening, message, hint, "warning")
