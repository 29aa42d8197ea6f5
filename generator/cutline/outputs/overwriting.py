"""Writing the file that `-o` names, unless that would destroy something that the notes use."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cutline.content.files import Files, can_be_page
from cutline.content.gather import Content
from cutline.content.links import Dead, Linker
from cutline.content.pages import PlacedNote
from cutline.content.parsing import NoteFile, read_notes
from cutline.content.project import Overrides, Project, project_around
from cutline.figures.compiled import Compiled
from cutline.jobs.mentions import files_named, texts_in_options
from cutline.jobs.scheduler import Scheduler
from cutline.notes.options import Options
from cutline.outputs.stamps import is_stamped, stamped
from cutline.outputs.writing import explained_if_open, write_file
from cutline.paths import from_disk, shown, to_disk
from cutline.problems import ContentError, Problem


def write_output(
    file: Path,
    data: bytes,
    scheduler: Scheduler,
    content: Content | None = None,
    figures: Iterable[Compiled] = (),
) -> None:
    """`data` was made from `content`, or from `figures` with no note. Raises `ContentError`."""
    suffix = file.suffix.lower()
    with explained_if_open(file):
        is_foreign = file.is_file() and not is_stamped(file.read_bytes(), suffix)
    if is_foreign:
        for path, use in _uses(file, content, figures, scheduler):
            if _is_same(path, file):
                message = f"not replaced: {use}, and it is not as cutline wrote it"
                hint = "give -o another name, or move this file away"
                raise ContentError(Problem(str(file), 0, message, hint))
    write_file(file, stamped(data, suffix))


def _uses(
    file: Path, content: Content | None, figures: Iterable[Compiled], scheduler: Scheduler
) -> Iterator[tuple[Path, str]]:
    """Each file that is in use, with a clause that says by what."""
    for figure in figures:
        yield from ((Path(path), "the figure reads it") for path in figure.inputs)
    if content:
        yield from _named_in_notes(content.files, [p.source for p in content.pages], scheduler)
        yield from ((path, "a note reads it") for path in content.inputs)
        for page in content.pages:
            compiled = (one for one in page.figures if isinstance(one, Compiled))
            paths = (Path(path) for one in compiled for path in one.inputs)
            yield from ((path, f"a figure of {page.file} reads it") for path in paths)
    yield from _named_in_notes(*_notes_around(file), scheduler)


def _notes_around(file: Path) -> tuple[Files, list[str]]:
    """The notes of the project that holds `file`, drafts too. With no project, those near it."""
    project, _ = project_around([file], Overrides())
    if not project.loose:
        files = Files(project)
        return files, list(filter(can_be_page, files.walk()))
    # No project marks the bounds, and this may be a home folder, so the search stays shallow.
    folder, here = file.parent.resolve(), Path.cwd().resolve()
    root = here if folder.is_relative_to(here) else project.root
    paths = {*root.glob("*"), *root.glob("*/*"), *folder.glob("*"), *folder.parent.glob("*")}
    inside = (path for path in paths if path.is_relative_to(root) and can_be_page(path.name))
    sources = sorted(from_disk(shown(path, root)) for path in inside)
    return Files(Project(root, root, loose=True)), sources


def _named_in_notes(
    files: Files, sources: Iterable[str], scheduler: Scheduler
) -> Iterator[tuple[Path, str]]:
    """The notes are read whole, since a link in an omitted answer still needs its file."""
    project, linker = files.project, Linker(files, [], [])
    note_files = {}
    for source in sources:
        tool = project.dialect_of(source)
        options = Options(tools=(tool,) if tool else (), root=project.root)
        with suppress(OSError):
            note_files[source] = NoteFile(files.read(source), project.file(source), None, options)
    notes = read_notes(list(note_files.values()), scheduler)
    for source, (note, key) in zip(note_files, notes, strict=True):
        placed = PlacedNote(source, project.file(source), "", note, key)
        for link in note.links:
            with suppress(Dead):
                path = project.content / to_disk(linker.destination(placed, link).source)
                verb = "shows" if link.embedded else "links to"
                yield path, f"{placed.problem(link.line, '').place} {verb} it"
        for included in note.included:
            yield project.root / to_disk(included.file), f"{placed.file} includes it"
        folder = (project.content / to_disk(source)).parent
        for request in note.figures:
            for path in files_named(texts_in_options(request.options), [folder]):
                yield path, f"a figure of {placed.file} reads it"


def _is_same(one: Path, other: Path) -> bool:
    """Also through a link, or in other letter case where the disk ignores that."""
    return os.path.isfile(one) and one.samefile(other)  # noqa: PTH113 (it never raises)
