"""Which files become pages, at which URLs, and what an author should know about the others."""

import posixpath
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from cutline.content.courses import course_file
from cutline.content.files import Files, LeftOut, can_be_page, is_note, is_partial
from cutline.content.patterns import matches
from cutline.content.project import SETTINGS_FILE, Project
from cutline.problems import Problem
from cutline.suffixes import FORMATS

#: A repository has these beside its content.
_PAPERWORK = ("readme", "license", "licence", "changelog", "contributing", "code_of_conduct")
_OTHER_DOCUMENTS = (".rmd", ".rst")


def page_sources(files: Files) -> list[str]:
    """Drafts and included files are among them, as only reading tells those apart."""
    return [source for source in files.walk() if files.is_page(source)]


def left_out_sources(files: Files) -> dict[str, LeftOut]:
    """The files that would be pages, were they not left out. Drafts among them are read too."""
    sources = filter(files.would_be_page, files.walk())
    return {source: left_out for source in sources if (left_out := files.left_out(source))}


def page_url(source: str, files: Files) -> str:
    stem = source.rpartition(".")[0]
    folder, name = posixpath.split(stem)
    index = posixpath.join(folder, "index")
    if course := files.project.listed:
        if source == course.home and not any(f"index{s}" in course.pages for s in FORMATS):
            stem = "index"
    elif name.lower() == "readme":
        indexes = (index + suffix for suffix in FORMATS)
        if not any(files.find(other) and files.is_page(other) for other in indexes):
            stem = index
    return f"{stem}.html"


def only_included(project: Project, included: Collection[str]) -> set[str]:
    """Of the files that pages include, those that are no pages: all but the listed ones."""
    return {*included} - (project.listed.pages.keys() if project.listed else set())


def folder_problems(files: Files) -> Iterator[Problem]:
    """Files that may be left out, or published, against the author's wish."""
    project, sources = files.project, [*files.walk()]
    if not any(map(files.is_page, sources)):
        message, hint = "there are no Markdown files here", "write one, or start with `cutline new`"
        if left_out := left_out_sources(files):
            causes = "; ".join(dict.fromkeys(one.cause for one in left_out.values()))
            message = f"there are no pages: {some_files([*left_out])} left out ({causes})"
            hint = "write a page that is not, or change the other tool's settings"
        elif project.listed:
            message, hint = f"{project.listed.file} lists no pages", "name some files in it"
        if not project.listed and _unasked(files, sources):
            hint = "make pages of the other files with --pages"
        yield Problem(project.file("") or ".", 0, message, hint)
    yield from _listed_problems(files) if project.listed else _unlisted_problems(files, sources)
    yield from _pattern_problems(files, sources)
    yield from _notes_beside_content(project)
    yield from project.other_tools.problems()


def _listed_problems(files: Files) -> Iterator[Problem]:
    course = files.project.listed
    assert course
    yield from course.list_problems
    missing = [s for s in course.pages if not files.find(s) and not files.is_excluded(s)]
    if missing:
        message = f"{some_files(missing)} listed, but hidden, skipped or spelt in other capitals"
        hint = "an output folder such as site/ holds no pages"
        yield Problem(course.file, 0, message, hint, "warning")
    if others := [s for s in course.pages if files.find(s) and not can_be_page(s)]:
        yield _cannot_be_pages(course.file, 0, others)


def _unlisted_problems(files: Files, sources: Sequence[str]) -> Iterator[Problem]:
    project = files.project
    listing = course_file(project.content)
    if unasked := _unasked(files, sources):
        suffixes = sorted({posixpath.splitext(source)[1] for source in unasked})
        flags = "--pages listed" if listing else " ".join(f'--pages "*{s}"' for s in suffixes)
        message = f"{some_files(unasked)} not made into pages"
        hint = f"only Markdown is, unless you ask: give {flags}, or set `pages` in {SETTINGS_FILE}"
        yield Problem(project.file("") or ".", 0, message, hint, "notice")
    elif listing and not project.settings.pages:
        message = "its order, parts, macros and bibliography are not used"
        yield Problem(project.file(listing), 0, message, "give --pages listed", "notice")


def _unasked(files: Files, sources: Sequence[str]) -> list[str]:
    course = files.project.course
    return [
        source
        for source in sources
        if can_be_page(source) and not (is_note(source) or is_partial(source))
        if not files.would_be_page(source) and not (course and course.wrote(source))
        if not files.project.other_tools.left_out(source, "page")
    ]


def _pattern_problems(files: Files, sources: Sequence[str]) -> Iterator[Problem]:
    project, settings = files.project, files.project.settings

    def place(key: str) -> tuple[str, int]:
        if key == "pages" and project.overrides.pages:
            return "--pages", 0
        return project.file(SETTINGS_FILE), settings.lines.get(key, 1)

    hint = "a pattern is a whole path from the content folder, in its letter case"
    for pattern in files.idle_exclusions():
        message = f"exclude: '{pattern}' matches nothing, so it keeps nothing private"
        yield Problem(*place("exclude"), message, f"{hint}; **/ stands for any folders", "warning")
    for pattern in settings.include:
        if not any(matches(source, (pattern,)) for source in sources):
            message = f"include: '{pattern}' matches no file"
            yield Problem(*place("include"), message, f"{hint}, with no ./ before it", "notice")
    if refused := {source: one.cause for source, one in files.included().items() if one}:
        causes = "; ".join(dict.fromkeys(refused.values()))
        message = f"include: {some_files([*refused])} left out ({causes})"
        yield Problem(*place("include"), message, "narrow the pattern to end this notice", "notice")
    for pattern, spelt in project.page_patterns.items():
        found = [source for source in sources if matches(source, spelt)]
        if others := [source for source in found if source.lower().endswith(_OTHER_DOCUMENTS)]:
            yield _cannot_be_pages(*place("pages"), others)
        elif not any(map(files.would_be_page, found)):
            message = f"'{pattern}' matches no file that can be a page"
            yield Problem(*place("pages"), message, hint, "warning")


def _cannot_be_pages(file: str, line: int, sources: Sequence[str]) -> Problem:
    message = f"{some_files(sources)} left out: only Markdown, .qmd and .ipynb files can be pages"
    hint = "rename R Markdown to .qmd, and convert reStructuredText with rst-to-myst"
    return Problem(file, line, message, hint, "warning")


def _notes_beside_content(project: Project) -> Iterator[Problem]:
    """With its settings in it, a content folder is surely meant as one."""
    if project.content == project.root or (project.content / SETTINGS_FILE).is_file():
        return
    whole = replace(
        project, content=project.root, settings=replace(project.settings, exclude=("content",))
    )
    notes = [
        source
        for source in Files(whole).walk()
        if is_note(source) and posixpath.basename(source).split(".")[0].lower() not in _PAPERWORK
    ]
    if notes:
        message = f"only the notes in this folder are published, so {some_files(notes)} not"
        hint = f"move them into it, or rename it; a {SETTINGS_FILE} in it ends this notice"
        yield Problem("content", 0, message, hint, "notice")


def some_files(sources: Sequence[str]) -> str:
    """The subject of a sentence, with its verb."""
    if len(sources) == 1:
        return f"{sources[0]} is"
    more = ", …" if len(sources) > 3 else ""
    return f"{len(sources):,} files ({', '.join(sources[:3])}{more}) are"
