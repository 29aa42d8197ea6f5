"""Reading a project's notes as one edition has them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from cutline.content.block_kinds import block_kinds
from cutline.content.files import Files
from cutline.content.nbgrader import renamed_marks
from cutline.content.pages import PlacedNote
from cutline.content.parsing import NoteFile, read_notes
from cutline.content.sources import page_url
from cutline.jobs.cache import Cache
from cutline.jobs.scheduler import Scheduler
from cutline.notes.cells.model import Run
from cutline.notes.frozen.finding import find_frozen
from cutline.notes.options import Options
from cutline.notes.private.edition import Edition
from cutline.notes.private.gate import published
from cutline.problems import Problem
from cutline.suffixes import format_of


class Read(NamedTuple):
    notes: list[PlacedNote]
    problems: list[Problem]  # of the files that could not be opened


class NoteReader:
    """No note reaches the rest of a build but through here, and so through the gate."""

    def __init__(self, files: Files, edition: Edition, scheduler: Scheduler) -> None:
        self.files, self.edition, self.scheduler = files, edition, scheduler
        project = files.project
        faults = self._macro_faults()
        #: Of the settings. A bad macro is reported once, where it is defined.
        self.problems = [project.macro_problem(*fault) for fault in faults.items()]
        self.macros = {n: body for n, body in project.settings.macros.items() if n not in faults}
        self._common = Options(
            macros=self.macros,
            kinds=block_kinds(project, self.problems),
            smart_punctuation=project.settings.smart_punctuation,
            other_sites=project.course.other_sites if project.course else (),
            root=project.root,
        )
        self._renamed_marks = renamed_marks(project.content)
        self._options: dict[tuple[str, int], Options] = {}

    def read(
        self, sources: Iterable[str], edition: Edition | None = None, runs: Mapping[str, Run] = {}
    ) -> Read:
        """`runs` has what came of running some of them."""
        edition, note_files, problems = edition or self.edition, {}, []
        for source in sources:
            try:
                note_files[source] = self._note_file(source, runs.get(source))
            except OSError as error:
                file, message = self.files.project.file(source), f"cannot be read: {error.strerror}"
                problems.append(Problem(file, 0, message, "check its permissions"))
        parsed = read_notes(list(note_files.values()), self.scheduler)
        notes = []
        for (source, note_file), (note, key) in zip(note_files.items(), parsed, strict=True):
            if (left_out := self.files.left_out(source)) and left_out.is_draft:
                note = replace(note, draft=True)
            note = edition.dated(note)
            key += f"{edition.answers_in(note)} {edition.for_speaker}"
            url = page_url(source, self.files)
            notes.append(PlacedNote(source, note_file.file, url, published(note, edition), key))
        return Read(notes, problems)

    def _note_file(self, source: str, run: Run | None) -> NoteFile:
        project = self.files.project
        tool, defaults = project.dialect_of(source), project.defaults_for(source)
        tool = "quarto" if source.lower().endswith(".rmd") else tool  # which is only a download
        if (key := (tool, id(defaults))) not in self._options:  # shared, so that it is spelt once
            self._options[key] = replace(
                self._common, tools=(tool,) * bool(tool), defaults=defaults
            )
        options = replace(self._options[key], run=run) if run else self._options[key]
        lang = project.language_folder(source).replace("_", "-") or project.settings.language
        data, file = self.files.read(source), project.file(source)
        if format_of(source) == "quarto" and (frozen := find_frozen(project.root, file, data)):
            options = replace(options, frozen=frozen)
        for own, usual in self._renamed_marks.items():
            data = data.replace(own, usual)
        return NoteFile(data, file, lang or None, options)

    def _macro_faults(self) -> Mapping[str, str]:
        def check() -> dict[str, str]:
            from cutline.notes.reader import check_macros

            return dict(check_macros(macros))

        macros = self.files.project.settings.macros
        key = Cache.key("macros", repr(macros))
        return self.scheduler.cache.remember(key, check) if macros else {}
