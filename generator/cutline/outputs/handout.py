"""Handouts: one note or several as one offline file."""

from collections.abc import Sequence
from pathlib import Path

from cutline.content.hazards import lfs_pointers
from cutline.content.project import Overrides
from cutline.jobs.scheduler import Scheduler
from cutline.outputs.build import gather_excerpt, in_order
from cutline.outputs.single_file import SingleFiles, math_font, offline_problems
from cutline.outputs.theme import Theme
from cutline.outputs.writing import write_file
from cutline.problems import Problem


def write_handout(
    notes: Sequence[Path], file: Path, scheduler: Scheduler, overrides: Overrides, title: str
) -> list[Problem]:
    content = gather_excerpt(notes, scheduler, overrides)
    math = math_font(content.pages, scheduler)
    theme = Theme(content.project, scheduler.cache)
    html = SingleFiles(content, theme, scheduler).handout(content.pages, math, title)
    write_file(file, html.encode(errors="replace"))
    missing = offline_problems(content.pages, content.project.settings.base_url)
    embedded = {
        t.source for page in content.pages for link, t in page.links.items() if link.embedded
    }
    pointers = lfs_pointers(content.files, embedded)
    return in_order([*content.problems, *theme.problems(), *missing, *pointers])
