"""Gathering a project: its notes read, its figures compiled and its links checked."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from cutline.content.block_kinds import block_kinds
from cutline.content.citations.resolver import Citations
from cutline.content.execution import Execution, execute_notes
from cutline.content.figures import compile_figures, figure_file, figure_problems
from cutline.content.files import Files
from cutline.content.labels import Resolver, looks_in_other_notes
from cutline.content.links import Dead, Linker
from cutline.content.pages import FigureResults, Page, PlacedNote
from cutline.content.project import Project
from cutline.content.reading import NoteFile, read_notes
from cutline.content.sources import folder_problems, only_included, page_sources, page_url
from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.jobs.cache import Cache
from cutline.jobs.scheduler import Scheduler
from cutline.notes.model import FigureRequest, Link
from cutline.notes.options import Options
from cutline.notes.private.gate import as_published
from cutline.paths import from_disk, is_clutter, to_disk
from cutline.problems import Problem, tallied


@dataclass
class Content:
    project: Project
    files: Files
    pages: list[Page] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    #: The bibliographies and included files that were read, and what cells read.
    inputs: set[Path] = field(default_factory=set)
    execution: Execution = field(default_factory=Execution)

    @property
    def withheld(self) -> set[str]:
        """Sources that hold omitted answers, and files that only those answers link to."""
        linker, prefix = Linker(self.files, [], self.pages), self.project.file("")
        found = set()
        for page in self.pages:
            if page.note.omitted:
                found.add(page.source)
                found.update(one.file.removeprefix(prefix) for one in page.note.included)
            for link in page.note.omitted:
                if isinstance(link, Link):
                    with suppress(Dead):
                        found.add(linker.destination(page, link).source)
        shown = (target for page in self.pages for target in page.targets)
        return found - {target.source for target in shown if target.source == target.url}


def gather_site(
    files: Files, scheduler: Scheduler, drafts: bool = False, for_speaker: bool = False
) -> Content:
    """`drafts` and the speaker's notes are for the author's preview."""
    content = Content(files.project, files)
    sources = page_sources(files)
    content.problems += folder_problems(files)
    read = _without_included(files.project, _read(content, sources, scheduler, for_speaker))
    read = _executed(content, read, scheduler, drafts, for_speaker)
    published = [placed for placed in read if drafts or not placed.note.draft]
    # A draft may be unfinished, but a slip in its front matter may be what made it a draft.
    content.problems += (p for placed in read for p in placed.note.front_matter_problems)
    return _complete(content, published, published, Linker(files, read, published), scheduler)


def gather_notes(
    project: Project, sources: Sequence[str], scheduler: Scheduler, for_speaker: bool = False
) -> Content:
    """Only these notes are published and checked. Others are read for their labels and numbers."""
    content = Content(project, Files(project))
    chosen = _read(content, dict.fromkeys(sources), scheduler, for_speaker)
    chosen = _executed(content, chosen, scheduler, drafts=True, for_speaker=for_speaker)
    needed = sorted(_needed_beside(chosen, content.files) - {*sources})
    read = [*chosen, *_read(Content(project, content.files), needed, scheduler)]
    others = [placed for placed in _without_included(project, read) if placed not in chosen]
    published = [*chosen, *(placed for placed in others if not placed.note.draft)]
    linker = Linker(content.files, [*chosen, *others], published, whole=False)
    return _complete(content, chosen, published, linker, scheduler)


def _needed_beside(chosen: Sequence[PlacedNote], files: Files) -> set[str]:
    project, finder = files.project, Linker(files, [], [])
    needed = {source for placed in chosen for source in finder.notes_linked_from(placed)}
    if project.settings.numbering != "chapter" and not any(map(looks_in_other_notes, chosen)):
        return needed
    if not project.loose:
        return needed | {*page_sources(files)}
    # With no project to mark its bounds, the folder above may be anything, even a home folder.
    for folder in {posixpath.dirname(placed.source) for placed in chosen}:
        paths = (project.content / to_disk(folder)).glob("*")
        beside = (
            posixpath.join(folder, from_disk(p.name)) for p in paths if not is_clutter(p.name)
        )
        needed.update(filter(files.is_page, beside))
    return needed


def _without_included(project: Project, read: list[PlacedNote]) -> list[PlacedNote]:
    included = {one.file for placed in read for one in placed.note.included}
    parts = only_included(project, [placed.source for placed in read if placed.file in included])
    return [placed for placed in read if placed.source not in parts]


def _executed(
    content: Content,
    notes: list[PlacedNote],
    scheduler: Scheduler,
    drafts: bool,
    for_speaker: bool,
) -> list[PlacedNote]:
    """The notes, each that has cells read again with what came of running them."""
    if not content.project.settings.execute:
        return notes
    wanted = (placed for placed in notes if drafts or not placed.note.draft)
    content.execution = execute_notes(content.project, wanted, scheduler)
    content.problems += content.execution.problems
    content.files.forget_listings()  # the cells may have written files that the notes link to
    quiet = replace(content, problems=[])  # the first reading has reported the same
    again = {p.source: p for p in _read(quiet, content.execution.runs, scheduler, for_speaker)}
    return [again.get(placed.source, placed) for placed in notes]


def _read(
    content: Content, sources: Iterable[str], scheduler: Scheduler, for_speaker: bool = False
) -> list[PlacedNote]:
    """Each note with its answers kept, moved or omitted."""
    project = content.project
    common = Options(
        macros=_sound_macros(content, scheduler),
        kinds=block_kinds(project, content.problems),
        smart_punctuation=project.settings.smart_punctuation,
        other_sites=project.course.other_sites if project.course else (),
        root=project.root,
    )
    shared: dict[tuple[str, int], Options] = {}
    note_files = {}
    for source in sources:
        file, tool = project.file(source), project.dialect_of(source)
        lang = project.language_folder(source).replace("_", "-") or project.settings.language
        defaults = project.defaults_for(source)
        if (kind := (tool, id(defaults))) not in shared:
            tools = (tool,) if tool else ()
            shared[kind] = replace(common, tools=tools, cell_options=defaults.cell_options)
        try:
            data = content.files.read(source)
        except OSError as error:
            message = f"cannot be read: {error.strerror}"
            content.problems.append(Problem(file, 0, message, "check its permissions"))
        else:
            run = content.execution.runs.get(source)
            options = replace(shared[kind], run=run) if run else shared[kind]
            note_files[source] = NoteFile(data, file, lang or None, options)
    notes = read_notes(list(note_files.values()), scheduler)
    placed = []
    for (source, note_file), (note, key) in zip(note_files.items(), notes, strict=True):
        url, answers = page_url(source, content.files), project.answers(note.answers)
        edition = f"{answers} for the speaker" if for_speaker else answers
        placed.append(
            PlacedNote(
                source, note_file.file, url, as_published(note, answers, for_speaker), key + edition
            )
        )
    return placed


def _sound_macros(content: Content, scheduler: Scheduler) -> Mapping[str, str]:
    """A bad macro is reported once, where it is defined."""
    settings = content.project.settings

    def check() -> dict[str, str]:
        from cutline.notes.reader import check_macros

        return dict(check_macros(settings.macros))

    if not settings.macros:
        return {}
    faults = scheduler.cache.remember(Cache.key("macros", repr(settings.macros)), check)
    content.problems += (content.project.macro_problem(*fault) for fault in faults.items())
    return {name: body for name, body in settings.macros.items() if name not in faults}


def _complete(
    content: Content,
    notes: Sequence[PlacedNote],
    published: Sequence[PlacedNote],
    linker: Linker,
    scheduler: Scheduler,
) -> Content:
    """Make pages of `notes`, which may refer to any of `published`."""
    project = content.project
    citations = Citations(project, _sound_macros(content, scheduler), scheduler.cache, published)
    resolver = Resolver(project, linker, citations, published)
    wanted = [(placed, request) for placed in notes for request in placed.note.figures]
    if len(notes) < len(published):
        wanted += (figure for placed in notes for figure in resolver.figures_used_by(placed))
    results = _compile(content, dict.fromkeys(wanted), scheduler)
    content.pages = [resolver.page(placed, results, content.problems) for placed in notes]
    content.problems += tallied(problem for placed in notes for problem in placed.note.problems)
    content.problems += (*citations.problems, *project.notices, *content.files.problems)
    included = (one.file for placed in notes for one in placed.note.included)
    content.inputs = citations.inputs | {project.root / to_disk(file) for file in included}
    content.inputs |= content.execution.inputs | project.other_tools.inputs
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
        if made_by_cell := content.execution.figures.get((page.source, request.name)):
            record(page, request, made_by_cell)
            continue
        folder = project.content / to_disk(posixpath.dirname(page.source))
        try:
            file = figure_file(request.name, folder)
        except FigureError as error:
            record(page, request, error)
        else:
            lang = page.note.lang
            jobs.append(
                FigureJob(
                    file,
                    dict(request.options),
                    folder,
                    project.root,
                    lang,
                    undefined=project.words(lang)["undefined"],
                )
            )
            owners.append((page, request))
    results = compile_figures(jobs, project.settings.figure_timeout, scheduler)
    for owner, result in zip(owners, results, strict=True):
        record(*owner, result)
    return outcomes
