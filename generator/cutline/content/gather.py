"""Gathering a project: its notes read and run, its figures compiled and its links checked."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cutline.content.charts import with_posters
from cutline.content.citations.resolver import Citations
from cutline.content.copies import asked_for
from cutline.content.diagrams import with_diagrams
from cutline.content.downloads import Downloads
from cutline.content.execution import Execution, execute_notes
from cutline.content.files import Files
from cutline.content.labels import Resolver, looks_in_other_notes
from cutline.content.links import Linker
from cutline.content.page_figures import figures_of
from cutline.content.pages import Page, PlacedNote
from cutline.content.project import Project
from cutline.content.quizzes import with_goals
from cutline.content.reading import NoteReader
from cutline.content.releases import Release, releases_to_come
from cutline.content.sources import (
    folder_problems,
    left_out_sources,
    only_included,
    page_sources,
)
from cutline.content.withheld import Absent, absent_from
from cutline.jobs.scheduler import Scheduler
from cutline.notes.private.edition import Edition
from cutline.paths import from_disk, is_clutter, to_disk
from cutline.problems import ContentError, Problem, tallied


@dataclass
class Content:
    """One edition of a project, or of some of its notes. Nothing in it is private."""

    project: Project
    files: Files
    edition: Edition = field(default_factory=Edition)
    pages: list[Page] = field(default_factory=list)
    #: By source, the files that are published with the pages: each itself, or a student's copy.
    copies: dict[str, Path | bytes] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    #: One of the errors is about what may be private, so not even --keep-going may write it.
    may_leak: bool = False
    withheld: list[Absent] = field(default_factory=list)
    releases: list[Release] = field(default_factory=list)  # those still to come, in order
    #: The bibliographies and included files that were read, and what cells read.
    inputs: set[Path] = field(default_factory=set)


def gather_site(files: Files, scheduler: Scheduler, edition: Edition | None = None) -> Content:
    project = files.project
    reader = NoteReader(files, edition or project.edition(), scheduler)
    read, problems = reader.read(page_sources(files))
    read = _without_included(project, read)
    drafts = dict.fromkeys(p for p in read if p.note.draft and not reader.edition.drafts)
    notes, execution = _executed(reader, [placed for placed in read if placed not in drafts])
    notes = with_diagrams(notes, project, scheduler)
    downloads = Downloads(reader, notes)
    linker = Linker(files, [*notes, *drafts], notes, downloads)
    content = _resolved(reader, notes, notes, linker, execution)
    asked = asked_for(content.pages, [*drafts], linker, files)
    _add_copies(content, downloads, asked.sources)
    # A draft may be unfinished, but a slip in its front matter may be what made it a draft.
    unpublished = (placed for placed in (*drafts, *downloads.notes) if placed.note.draft)
    problems += (problem for one in unpublished for problem in one.note.front_matter_problems)
    content.problems += (*problems, *folder_problems(files), *files.problems)
    content.releases = sorted({*releases_to_come([*read, *downloads.notes], reader.edition)})
    absent = {one.file: one for one in (*asked.refused, *_absent_pages(reader, drafts))}
    others = (one for one in content.withheld if one.line or one.file not in absent)
    content.withheld = [*absent.values(), *others]  # a draft that is asked for too counts once
    return content


def gather_notes(
    project: Project, sources: Sequence[str], scheduler: Scheduler, edition: Edition
) -> Content:
    """Only these notes are published and checked. Others are read for their labels and numbers."""
    files = Files(project)
    reader = NoteReader(files, edition, scheduler)
    chosen, problems = reader.read(dict.fromkeys(sources))
    if early := [one for one in releases_to_come(chosen, edition) if not one.is_of_answers]:
        hint = "to prepare it now, give --date with that time or a later one"
        raise ContentError(
            *(Problem(one.file, 0, f"it is not available until {one.time}", hint) for one in early)
        )
    chosen, execution = _executed(reader, chosen)
    chosen = with_diagrams(chosen, project, scheduler)
    beside = reader.read(
        sorted(_needed_beside(chosen, files) - {*sources}), project.edition()
    ).notes
    others = [p for p in _without_included(project, [*chosen, *beside]) if p not in chosen]
    notes = [*chosen, *(placed for placed in others if not placed.note.draft)]
    downloads = Downloads(reader, notes)
    linker = Linker(files, [*chosen, *others], notes, downloads, whole=False)
    content = _resolved(reader, chosen, notes, linker, execution)
    links = (item for page in content.pages for item in page.links.items())
    _add_copies(content, downloads, {t.source for link, t in links if link.embedded and t.is_file})
    content.problems += (*problems, *files.problems)
    return content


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


def _executed(reader: NoteReader, notes: list[PlacedNote]) -> tuple[list[PlacedNote], Execution]:
    """The notes, each that has cells read again with what came of running them."""
    project = reader.files.project
    if not project.settings.execute:
        return notes, Execution()
    execution = execute_notes(project, notes, reader.scheduler)
    reader.files.forget_listings()  # the cells may have written files that the notes link to
    cells = {placed.source: placed.note.cells for placed in notes}
    runs = {source: run.with_values_apart(cells[source]) for source, run in execution.runs.items()}
    again = {placed.source: placed for placed in reader.read(runs, runs=runs).notes}
    return [again.get(placed.source, placed) for placed in notes], execution


def _resolved(
    reader: NoteReader,
    notes: Sequence[PlacedNote],
    known: Sequence[PlacedNote],
    linker: Linker,
    execution: Execution,
) -> Content:
    """Make pages of `notes`, which may refer to any of `known`."""
    project, scheduler = reader.files.project, reader.scheduler
    citations = Citations(project, reader.macros, scheduler.cache, known)
    resolver = Resolver(project, linker, citations, known)
    wanted = [(placed, request) for placed in notes for request in placed.note.figures]
    if len(notes) < len(known):
        wanted += (figure for placed in notes for figure in resolver.figures_used_by(placed))
    results, problems = figures_of(dict.fromkeys(wanted), project, execution, scheduler)
    pages = [resolver.page(placed, results, problems) for placed in notes]
    pages = with_goals(
        with_posters(pages, scheduler, problems, reader.files), scheduler.cache, problems
    )
    problems += tallied(problem for placed in notes for problem in placed.note.problems)
    problems += (*reader.problems, *execution.problems, *citations.problems, *project.notices)
    doubts = [doubt for placed in notes for doubt in placed.note.doubts]
    included = (project.root / to_disk(one.file) for p in notes for one in p.note.included)
    return Content(
        project,
        reader.files,
        reader.edition,
        pages,
        problems=problems + doubts,
        may_leak=bool(doubts) or any(placed.note.may_leak for placed in notes),
        withheld=[absent for placed in notes for absent in absent_from(placed)],
        inputs={*citations.inputs, *execution.inputs, *included, *project.other_tools.inputs},
    )


def _add_copies(content: Content, downloads: Downloads, sources: Iterable[str]) -> None:
    for source in sorted(sources):
        download = downloads[source]
        if download.content is None:
            file = content.project.file(source)
            content.withheld.append(Absent(file, 0, "private download", download.cause))
        else:
            content.copies[source] = download.content
            content.withheld += download.withheld
            content.may_leak |= bool(download.doubts)
            content.problems += download.doubts


def _absent_pages(reader: NoteReader, drafts: Iterable[PlacedNote]) -> Iterator[Absent]:
    files, left_out = reader.files, left_out_sources(reader.files)
    for placed in drafts:
        cause = left_out[placed.source].cause if placed.source in left_out else "its front matter"
        if release := next(releases_to_come([placed], reader.edition), None):
            cause = f"until {release.time}"
        yield Absent(placed.file, 0, "draft", cause)
    for source, (is_draft, cause) in left_out.items():
        if not is_draft:
            yield Absent(files.project.file(source), 0, "excluded file", cause)
