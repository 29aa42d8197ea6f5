"""Writing a handout or a deck of slides to a file: a PDF if its name says so, else HTML."""

from collections.abc import Sequence
from pathlib import Path

from cutline.content.gather import Content
from cutline.content.hazards import lfs_pointers
from cutline.content.numbering import with_number
from cutline.content.project import Overrides
from cutline.jobs.scheduler import Scheduler
from cutline.notes.writing.markup import attribute
from cutline.outputs.build import Report, gather_excerpt, in_order
from cutline.outputs.overwriting import write_output
from cutline.outputs.pdf import Paper, find_browser, is_pdf, print_pdf
from cutline.outputs.single_file import SingleFiles, math_font, offline_problems
from cutline.outputs.slides import deck
from cutline.outputs.theme import Theme
from cutline.words import Words

#: A PDF has a link in the place of a frame or player on another host, so that host is not asked.
_NO_REMOTE_FRAMES = (
    '<meta http-equiv="Content-Security-Policy" '
    'content="frame-src data: blob: file:; media-src data: blob: file:">'
)


def write_handout(
    notes: Sequence[Path],
    file: Path,
    scheduler: Scheduler,
    overrides: Overrides,
    title: str,
    paper: Paper = "a4",
) -> Report:
    """`paper` matters only to a PDF."""
    for_print = is_pdf(file)
    if for_print:
        find_browser(file)  # before any figure is waited for
    content = gather_excerpt(notes, scheduler, overrides)
    theme = Theme(content.project, scheduler.cache)
    single, math = SingleFiles(content, theme, scheduler), math_font(content.pages, scheduler)
    html = single.handout(content.pages, math, title, paper if for_print else "")
    _write(file, html, content, theme, scheduler)
    return _report(content, theme, "handout")


def write_slides(
    note: Path, file: Path, scheduler: Scheduler, overrides: Overrides, paper: Paper | None = None
) -> Report:
    """Only HTML has the speaker's notes. With no `paper`, a PDF's sheets have a screen's shape."""
    for_print = is_pdf(file)
    if for_print:
        find_browser(file)  # before any figure is waited for
    content = gather_excerpt([note], scheduler, overrides, for_speaker=not for_print)
    theme = Theme(content.project, scheduler.cache)
    single, math = SingleFiles(content, theme, scheduler), math_font(content.pages, scheduler)
    html = deck(single, theme, content.pages[0], math, for_print=for_print, paper=paper)
    _write(file, html, content, theme, scheduler)
    return _report(content, theme, "deck")


def _write(file: Path, html: str, content: Content, theme: Theme, scheduler: Scheduler) -> None:
    words = content.pages[0].words
    data = _pdf(html, file, theme, words) if is_pdf(file) else html.encode(errors="replace")
    write_output(file, data, scheduler, content)


def _pdf(html: str, file: Path, theme: Theme, words: Words) -> bytes:
    from cutline.outputs.tagging.document import completed
    from cutline.outputs.tagging.formulas import Formulas

    formulas, figure = Formulas(html), attribute(with_number(words["figure"], "", words))
    script = f'<script data-figure="{figure}">{theme.scripts("tagging")}</script>'
    page = formulas.html.replace("<head>", f"<head>{_NO_REMOTE_FRAMES}", 1) + script
    return completed(print_pdf(page, file), formulas)


def _report(content: Content, theme: Theme, kind: str) -> Report:
    pages = content.pages
    missing = offline_problems(pages, content.project.settings.base_url, kind)
    pointers = lfs_pointers(content.files, content.copies)
    problems = in_order([*content.problems, *theme.problems(), *missing, *pointers])
    figures = sum(len(page.figures) for page in pages)
    return Report(problems, len(pages), figures, 1, content.withheld)
