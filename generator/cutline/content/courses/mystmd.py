"""The MyST engine, and with it Jupyter Book 2: `myst.yml`."""

from collections.abc import Iterator
from dataclasses import replace

from cutline.content.courses import jupyter_book, macros, unread
from cutline.content.courses.folder import Folder, Value, about_course, as_source, first
from cutline.content.courses.globs import Matcher, shell_globs, with_folders
from cutline.content.courses.model import Course, Entry
from cutline.content.courses.rules import Exclusion, Rules, is_document
from cutline.notes.defaults import NoteDefaults

_OLD_TOC = "_toc.yml"
_INDEXES = ("index.md", "README.md", "readme.md", "main.md")


def read(folder: Folder, name: str) -> Course:
    files = _settings(folder, name)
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
        file=files[0].file.name,
        entries=entries,
        title=first([*projects, *(file["site"] for file in files)], "title").text,
        description=first(projects, "description").text,
        about=about_course(projects),
        hides_authors=bool(_option(files, "hide_authors").truth),
        has_chapters=bool(titles) and (titles["enabled"] or titles).truth is not False,
        bibliography=tuple(bibliography),
        macros=found,
        other_sites=tuple(name for name, _ in first(projects, "references").items()),
    )
    return replace(course, home=next(iter(course.pages), ""))


def rules(folder: Folder, name: str) -> Rules:
    files = _settings(folder, name)
    projects = [file["project"] for file in files]
    toc, is_excluded = first(projects, "toc"), _exclusion(projects)
    has_list = toc or folder.has(_OLD_TOC)
    listed = Course(name, _contents(folder, projects)).pages if has_list else {}
    exclusions = [
        Exclusion(
            lambda source: source not in listed and is_excluded(source),
            first(projects, "exclude").cause("exclude"),
        ),
        Exclusion(lambda source: "/_build/" in f"/{source}", "MyST's _build folder"),
    ]
    if has_list:
        cause = f"not listed under {toc.cause('toc')}" if toc else f"not listed in {_OLD_TOC}"
        exclusions.append(
            Exclusion(lambda s: is_document(s) and s not in listed, cause, reach="pages")
        )
    options = {
        stream: "false"
        for stream in ("stdout", "stderr")
        for key in (f"output_{stream}", f"{stream}_output")
        if first(projects, "settings", key).text.startswith("remove")
    }
    defaults = NoteDefaults(cell_options=options)
    logo = folder.logo(_option(files, "logo").text, _option(files, "logo_dark").text)
    return Rules(exclusions, lambda _: defaults, lambda: unread.of_mystmd(files), logo=logo)


def _option(files: list[Value], key: str) -> Value:
    """An option of the site's theme, which older projects have directly under `site`."""
    return first(files, "site", "options", key) or first(files, "site", key)


def _settings(folder: Folder, source: str, within: tuple[str, ...] = ()) -> list[Value]:
    """A file and all that it extends, each before those that it wins over."""
    found, within = [folder.yaml(source)], (*within, source)
    for other in reversed(folder.further_settings(found[0]["extends"], source)):
        found += _settings(folder, other, within) if other not in within else ()
    return found


def _exclusion(projects: list[Value]) -> Matcher:
    return shell_globs(first(projects, "exclude"), with_folders)


def _contents(folder: Folder, projects: list[Value]) -> tuple[Entry, ...]:
    is_excluded = _exclusion(projects)
    if toc := first(projects, "toc"):
        return tuple(_entries(folder, toc, is_excluded))
    if folder.has(_OLD_TOC):
        return jupyter_book.contents(folder, folder.yaml(_OLD_TOC))
    sources = [*(name for name in _INDEXES if name in folder.documents), *folder.documents]
    return tuple(Entry(source) for source in sources if not is_excluded(source))


def _entries(folder: Folder, items: Value, is_excluded: Matcher) -> Iterator[Entry]:
    """`exclude` holds for a pattern, but not for a file that is named in full."""
    for item in items:
        hidden = bool(item["hidden"].truth)
        if item["pattern"]:
            sources = folder.pages(shell_globs(item["pattern"], lambda text: [as_source(text)]))
            yield from (Entry(s, hidden=hidden) for s in sources if not is_excluded(s))
        else:
            children = tuple(_entries(folder, item["children"], is_excluded))
            yield Entry(folder.page(item["file"]), item["title"].text, children, hidden=hidden)
