"""Handouts: one note or several as one offline file."""

from collections.abc import Sequence
from pathlib import Path

from cutline.content.hazards import lfs_pointers
from cutline.content.project import Overrides
from cutline.jobs.scheduler import Scheduler
from cutline.outputs.build import gather_excerpt, in_order
from cutline.outputs.pdf import Paper, find_browser, is_pdf, write_pdf
from cutline.outputs.single_file import SingleFiles, math_font, offline_problems
from cutline.outputs.theme import Theme
from cutline.outputs.writing import write_file
from cutline.problems import Problem


def write_handout(
    notes: Sequence[Path],
    file: Path,
    scheduler: Scheduler,
    overrides: Overrides,
    title: str,
    paper: Paper = "a4",
) -> list[Problem]:
    """As a PDF on `paper` if the file's name says so, else as HTML."""
    if is_pdf(file):
        find_browser(file)  # before any figure is waited for
    content = gather_excerpt(notes, scheduler, overrides)
    math = math_font(content.pages, scheduler)
    theme = Theme(content.project, scheduler.cache)
    single = SingleFiles(content, theme, scheduler)
    if is_pdf(file):
        write_pdf(single.handout(content.pages, math, title, paper), file)
    else:
        write_file(file, single.handout(content.pages, math, title).encode(errors="replace"))
    missing = offline_problems(content.pages, content.project.settings.base_url)
    embedded = {
        t.source for page in content.pages for link, t in page.links.items() if link.embedded
    }
    pointers = lfs_pointers(content.files, embedded)
    return in_order([*content.problems, *theme.problems(), *missing, *pointers])
