"""Folders that were written for another tool: which tool, and what its configuration says."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from cutline.content.courses.model import Course

#: Whose spellings a note may use; "" for plain Markdown.
Dialect = Literal["quarto", "myst", "mkdocs", "obsidian", "mdbook", ""]

#: The files that list a course's pages, in order of preference.
_LISTS = ("_quarto.yml", "_quarto.yaml", "myst.yml", "_toc.yml")
_MARKS: dict[str, Dialect] = {
    "_quarto.yml": "quarto",
    "_quarto.yaml": "quarto",
    "myst.yml": "myst",
    "_toc.yml": "myst",
    "mkdocs.yml": "mkdocs",
    "mkdocs.yaml": "mkdocs",
    "book.toml": "mdbook",
    ".obsidian": "obsidian",
}


def course_file(folder: Path) -> str:
    """The name of the file in `folder` that lists a course's pages, or ""."""
    return next((name for name in _LISTS if (folder / name).is_file()), "")


def read_course(folder: Path, root: Path) -> Course | None:
    """Raises `ContentError` for a configuration that is not YAML. Messages start at `root`."""
    if not (name := course_file(folder)):
        return None
    from cutline.content.courses import jupyter_book, mystmd, quarto
    from cutline.content.courses.folder import Folder

    read = {"myst.yml": mystmd.read, "_toc.yml": jupyter_book.read}.get(name, quarto.read)
    files = Folder(folder, root)
    course = read(files, name)
    return replace(course, problems=(*files.problems,), list_problems=(*files.list_problems,))


def dialect_of_folder(folder: Path) -> Dialect:
    """By the nearest mark: notes may stand below it, as in `docs/` or in part of a vault."""
    for place in (folder, *folder.parents):
        for mark, dialect in _MARKS.items():
            if (place / mark).exists():
                return dialect
        if (place / ".git").exists():
            break
    return ""
