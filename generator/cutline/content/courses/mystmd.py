"""The MyST engine, and with it Jupyter Book 2: `myst.yml`."""

from collections.abc import Iterator
from dataclasses import replace

from cutline.content.courses import jupyter_book, macros
from cutline.content.courses.folder import Folder, Value, first
from cutline.content.courses.model import Course, Entry

_OLD_TOC = "_toc.yml"
_INDEXES = ("index.md", "README.md", "readme.md", "main.md")


def read(folder: Folder, name: str) -> Course:
    main = folder.yaml(name)
    files = [main, *map(folder.yaml, reversed(folder.files(main["extends"])))]
    projects = [file["project"] for file in files]
    numbering = first(projects, "numbering")
    titles = numbering["titles"] or numbering["title"]
    found: macros.Macros = {}
    for project in reversed(projects):
        found |= macros.from_table(project["math"])
    # With none named, every bibliography in the folder is used.
    named = first(projects, "bibliography")
    bibliography = folder.files(named) if named else [s for s in folder.walk() if s[-4:] == ".bib"]
    entries = _contents(folder, projects)
    course = Course(
        file=main.file.name,
        entries=entries,
        title=first([*projects, *(file["site"] for file in files)], "title").text,
        description=first(projects, "description").text,
        has_chapters=bool(titles) and (titles["enabled"] or titles).truth is not False,
        bibliography=tuple(bibliography),
        macros=found,
        other_sites=tuple(name for name, _ in first(projects, "references").items()),
    )
    return replace(course, home=next(iter(course.pages), ""))


def _contents(folder: Folder, projects: list[Value]) -> tuple[Entry, ...]:
    if toc := first(projects, "toc"):
        return tuple(_entries(folder, toc))
    if folder.has(_OLD_TOC):
        return jupyter_book.read(folder, _OLD_TOC).entries
    excluded = {s for item in first(projects, "exclude") for s in folder.pages(item.text)}
    sources = [*(name for name in _INDEXES if name in folder.documents), *folder.documents]
    return tuple(Entry(source) for source in sources if source not in excluded)


def _entries(folder: Folder, items: Value) -> Iterator[Entry]:
    for item in items:
        hidden = bool(item["hidden"].truth)
        if pattern := item["pattern"].text:
            yield from (Entry(source, hidden=hidden) for source in folder.pages(pattern))
        else:
            children = tuple(_entries(folder, item["children"]))
            yield Entry(folder.page(item["file"]), item["title"].text, children, hidden=hidden)
