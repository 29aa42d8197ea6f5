"""Handouts: one note or several as one offline file."""

from collections.abc import Sequence
from pathlib import Path

from cutline.jobs.scheduler import Scheduler
from cutline.outputs.build import gather_excerpt, in_order
from cutline.outputs.single_file import SingleFiles, math_font, offline_problems
from cutline.outputs.theme import Theme
from cutline.outputs.writing import write_file
from cutline.problems import Problem


def write_handout(
    notes: Sequence[Path], file: Path, scheduler: Scheduler, base_url: str | None, title: str
) -> list[Problem]:
    content = gather_excerpt(notes, scheduler, base_url)
    math = math_font(content.pages, scheduler)
    single = SingleFiles(content, Theme(content.project, scheduler.cache), scheduler)
    write_file(
        file, single.handout(content.pages, math and math[1], title).encode(errors="replace")
    )
    missing = offline_problems(content.pages, content.project.settings.base_url)
    return in_order([*content.problems, *missing])
