"""Gathering a project: its notes read, its figures compiled and its links checked."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from cutline.content.figures import compile_figures, figure_file, figure_problems
from cutline.content.files import Files, is_note
from cutline.content.labels import Resolver
from cutline.content.links import Linker
from cutline.content.page_text import description, sections
from cutline.content.pages import FigureResults, Page, PlacedNote, page_url
from cutline.content.project import SETTINGS_FILE, Project
from cutline.content.reading import NoteFile, read_notes
from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.jobs.cache import Cache
from cutline.jobs.scheduler import Scheduler
from cutline.notes.model import FigureRequest
from cutline.notes.options import Options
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
    read = _read(content, sources, scheduler)
    published = [placed for placed in read if drafts or not placed.note.draft]
    # A draft may be unfinished, but a slip in its front matter may be what made it a draft.
    content.problems += (p for placed in read for p in placed.note.front_matter_problems)
    resolver = Resolver(content.project, Linker(files, read, published), published)
    return _complete(content, published, resolver, [], scheduler)


def gather_notes(project: Project, sources: Sequence[str], scheduler: Scheduler) -> Content:
    """Only these notes are published and checked; those they link to are read for their labels."""
    content = Content(project, Files(project))
    chosen = _read(content, dict.fromkeys(sources), scheduler)
    finder = Linker(content.files, [], [])
    linked = {source for placed in chosen for source in finder.notes_linked_from(placed)}
    others = _read(Content(project, content.files), sorted(linked - {*sources}), scheduler)
    published = [*chosen, *(placed for placed in others if not placed.note.draft)]
    linker = Linker(content.files, [*chosen, *others], published, whole=False)
    resolver = Resolver(project, linker, published)
    borrowed = [figure for placed in chosen for figure in resolver.figures_read_by(placed)]
    return _complete(content, chosen, resolver, borrowed, scheduler)


def _read(content: Content, sources: Iterable[str], scheduler: Scheduler) -> list[PlacedNote]:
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
    options = Options(macros=_sound_macros(content, scheduler), root=project.root)
    notes = read_notes(list(note_files.values()), options, scheduler)
    return [
        PlacedNote(source, note_file.file, page_url(source, content.files), note, key)
        for (source, note_file), (note, key) in zip(note_files.items(), notes, strict=True)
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
    content: Content,
    notes: Sequence[PlacedNote],
    resolver: Resolver,
    borrowed: Sequence[tuple[PlacedNote, FigureRequest]],
    scheduler: Scheduler,
) -> Content:
    """`borrowed` are figures of other notes, of which these show readouts."""
    wanted = [(placed, request) for placed in notes for request in placed.note.figures]
    results = _compile(content, dict.fromkeys([*wanted, *borrowed]), scheduler)
    for placed in notes:
        content.problems += placed.note.problems
        content.pages.append(page := resolver.page(placed, results, content.problems))
        vars(page.note).update(sections=sections(page), description=description(page))
    content.problems += (*content.project.notices, *content.files.problems)
    return content


def _compile(
    content: Content, wanted: Iterable[tuple[PlacedNote, FigureRequest]], scheduler: Scheduler
) -> FigureResults:
    project = content.project
    outcomes: dict[FigureRequest, Compiled | Problem] = {}

    def record(page: PlacedNote, request: FigureRequest, result: Compiled | FigureError) -> None:
        option = result.option if isinstance(result, FigureError) else ""
        line = request.option_lines.get(option, request.line)
        problems = [
            page.problem(line, f"figure {request.name}: {message}", hint, severity)
            for message, hint, severity in figure_problems(result)
        ]
        content.problems += problems
        outcomes[request] = result if isinstance(result, Compiled) else problems[0]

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
    return outcomes
