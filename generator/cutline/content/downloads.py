"""Notebooks that are copied as they are, although answers are to be omitted."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from cutline.content.block_kinds import block_kinds
from cutline.content.files import Files
from cutline.notes.kinds import names_an_answer
from cutline.notes.notebooks.document import read_notebook
from cutline.problems import ContentError, Problem
from cutline.text import decode


def answers_in_downloads(files: Files, copied: Iterable[str]) -> Iterator[Problem]:
    """Only a page can have its answers taken out, and a page that has some is not copied."""
    project = files.project
    if project.answers(None) != "omit":
        return
    for source in copied:
        if not source.lower().endswith(".ipynb") or files.is_page(source):
            continue
        file, kinds = project.file(source), block_kinds(project, [])
        with suppress(ContentError, OSError):  # a download need not be a sound notebook
            cells = read_notebook(decode(files.read(source), file).text, file).cells
            if answer := next((cell for cell in cells if names_an_answer(cell.tags, kinds)), None):
                message = "this answer is published, as the notebook is a download and no page"
                hint = "make it a page with --pages '*.ipynb', or link to a copy without answers"
                yield Problem(file, answer.line, message, hint, "warning")
