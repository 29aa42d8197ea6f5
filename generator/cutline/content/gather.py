"""Gathering a project: its notes read, its figures compiled and its links checked."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from cutline.content.figures import compile_figures, figure_file, figure_problems
from cutline.content.files import Files, is_note
from cutline.content.links import Linker
from cutline.content.pages import Page, page_url
from cutline.content.project import SETTINGS_FILE, Project
from cutline.content.reading import NoteFile, read_notes
from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.jobs.cache import Cache
from cutline.jobs.scheduler import Scheduler
from cutline.notes.model import FRONT_MATTER_FAULT, FigureRequest
from cutline.paths import to_disk
from cutline.problems import Problem


@dataclass
class Content:
    project: Project
    files: Files
    pages: list[Page] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def gather_site(files: Files, scheduler: Scheduler, drafts: bool = False) -> Content:
    content = Content(files.project, files)
    sources = [source for source in files.walk() if is_note(source)]
    if not sources:
        place, hint = files.project.file("") or ".", "write one, or start with `cutline new`"
        content.problems.append(Problem(place, 0, "there are no Markdown files here", hint))
    pages = _read(content, sources, scheduler)
    content.pages = [page for page in pages if drafts or not page.note.draft]
    # A draft may be unfinished, but a slip in its front matter may be what made it a draft.
    content.problems += (
        problem
        for page in pages
        for problem in page.note.problems
        if problem.message.startswith(FRONT_MATTER_FAULT)
    )
    return _complete(content, Linker(files, pages, content.pages), [], scheduler)


def gather_notes(project: Project, sources: Sequence[str], scheduler: Scheduler) -> Content:
    """Only these notes are published and checked; those they link to are read for their ids."""
    content = Content(project, Files(project))
    content.pages = _read(content, dict.fromkeys(sources), scheduler)
    finder = Linker(content.files, [], [])
    linked = {source for page in content.pages for source in finder.notes_linked_from(page)}
    others = _read(Content(project, content.files), sorted(linked - {*sources}), scheduler)
    published = [*content.pages, *(page for page in others if not page.note.draft)]
    linker = Linker(content.files, [*content.pages, *others], published, whole=False)
    return _complete(content, linker, others, scheduler)


def _read(content: Content, sources: Iterable[str], scheduler: Scheduler) -> list[Page]:
    project = content.project
    note_files = {}
    for source in sources:
        file = project.file(source)
        lang = project.language_folder(source).replace("_", "-") or project.settings.language
        try:
            note_files[source] = NoteFile(content.files.read(source), file, lang or None)
        except OSError as error:
            message = f"cannot be read: {error.strerror}"
            content.problems.append(Problem(file, 0, message, "check its permissions"))
    notes = read_notes(list(note_files.values()), _sound_macros(content, scheduler), scheduler)
    return [
        Page(source, note_file.file, page_url(source, content.files), *read)
        for (source, note_file), read in zip(note_files.items(), notes, strict=True)
    ]


def _sound_macros(content: Content, scheduler: Scheduler) -> Mapping[str, str]:
    """A bad macro is reported once, where it is defined."""
    settings = content.project.settings

    def check() -> dict[str, str]:
        from cutline.notes.reader import check_macros

        return dict(check_macros(settings.macros))

    if not settings.macros:
        return {}
    faults = scheduler.cache.remember(Cache.key("macros", repr(settings.macros)), check)
    for name, message in faults.items():
        file, line = content.project.file(SETTINGS_FILE), settings.macro_lines.get(name, 1)
        hint = "mend its TeX, in single quotes"
        content.problems.append(Problem(file, line, f"macro '{name}': {message}", hint))
    return {name: body for name, body in settings.macros.items() if name not in faults}


def _complete(
    content: Content, linker: Linker, others: list[Page], scheduler: Scheduler
) -> Content:
    for page in content.pages:
        content.problems += page.note.problems
        content.problems += linker.resolve(page)
    for page in (*content.pages, *others):
        page.figures = [None] * len(page.note.figures)
    wanted = [(page, request) for page in content.pages for request in page.note.figures]
    wanted += [
        referent
        for page in content.pages
        for reference, referent in zip(page.note.references, page.referents, strict=True)
        if reference.readout and not isinstance(referent, Problem) and referent.page in others
    ]
    _compile(content, wanted, scheduler)
    for page in content.pages:
        content.problems += linker.check_readouts(page)
    content.problems += (*content.project.notices, *content.files.problems)
    return content


def _compile(
    content: Content, wanted: Sequence[tuple[Page, FigureRequest]], scheduler: Scheduler
) -> None:
    project = content.project

    def record(page: Page, request: FigureRequest, result: Compiled | FigureError) -> None:
        option = result.option if isinstance(result, FigureError) else ""
        line = request.option_lines.get(option, request.line)
        problems = [
            Problem(page.file, line, f"figure {request.name}: {message}", hint, severity)
            for message, hint, severity in figure_problems(result)
        ]
        content.problems += problems
        index = page.note.figures.index(request)
        page.figures[index] = result if isinstance(result, Compiled) else problems[0]

    jobs, owners = [], []
    for page, request in wanted:
        folder = project.content / to_disk(posixpath.dirname(page.source))
        try:
            file = figure_file(request.name, folder)
        except FigureError as error:
            record(page, request, error)
        else:
            jobs.append(
                FigureJob(file, dict(request.options), folder, project.root, page.note.lang)
            )
            owners.append((page, request))
    results = compile_figures(jobs, project.settings.figure_timeout, scheduler)
    for owner, result in zip(owners, results, strict=True):
        record(*owner, result)
