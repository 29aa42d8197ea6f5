"""Where a project's files are, and what its settings say."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from time import time

from cutline.content.catalogues import read_catalogues
from cutline.content.courses import Dialect, course_file, dialect_of_folder, read_course
from cutline.content.courses.model import Course
from cutline.content.courses.tools import OtherTools
from cutline.content.patterns import spellings
from cutline.content.settings import (
    LISTED,
    Settings,
    as_base_url,
    localised,
    read_settings,
    zone_named,
)
from cutline.notes.defaults import NoteDefaults
from cutline.notes.model import Answers
from cutline.notes.private.edition import Edition, timestamp
from cutline.paths import from_disk, shown
from cutline.problems import ContentError, Problem
from cutline.suffixes import format_of
from cutline.text import is_language_code
from cutline.words import Words, for_language, is_known_language, primary

SETTINGS_FILE = "site.toml"


@dataclass(frozen=True)
class Overrides:
    """What the command line says, which wins over the settings and over front matter."""

    base_url: str | None = None
    answers: Answers | None = None
    pages: tuple[str, ...] = ()
    execute: bool = False
    date: datetime | None = None


@dataclass(frozen=True)
class Project:
    root: Path
    content: Path
    settings: Settings = field(default_factory=Settings)
    notices: tuple[Problem, ...] = ()
    #: Single notes with no project around them, which may link to any file.
    loose: bool = False
    #: Its site is for an LMS, which keeps the readers' progress.
    is_packaged: bool = False
    overrides: Overrides = field(default_factory=Overrides)
    catalogues: Mapping[str, Words] = field(default_factory=dict)
    _words: dict[str, Words] = field(default_factory=dict, init=False, repr=False, compare=False)
    #: What another tool's configuration says, if there is one and `pages` are asked for.
    course: Course | None = None

    @property
    def listed(self) -> Course | None:
        """The course, if its list decides the pages and their order."""
        return self.course if LISTED in self.settings.pages else None

    @cached_property
    def other_tools(self) -> OtherTools:
        """What they keep private holds whether or not `pages` are asked for."""
        return OtherTools(self.content, self.root, only_hiding=not self.settings.pages)

    def defaults_for(self, source: str) -> NoteDefaults:
        """Notes with equal defaults get the same object. Raises `ContentError` for bad settings."""
        return self.other_tools.defaults_for(source)

    @cached_property
    def page_patterns(self) -> Mapping[str, tuple[str, ...]]:
        return self.read_patterns(pattern for pattern in self.settings.pages if pattern != LISTED)

    def read_patterns(self, patterns: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """Each pattern, with all that it may mean."""
        content = "" if self.content == self.root else self.content.name
        return {pattern: spellings(pattern, content) for pattern in patterns}

    def dialect_of(self, source: str) -> Dialect:
        """What a file's name or its folder shows it to be written in."""
        return "quarto" if format_of(source) == "quarto" else self._dialect

    @cached_property
    def _dialect(self) -> Dialect:
        return dialect_of_folder(self.content)

    @property
    def default_out(self) -> Path:
        return self.root / "site"

    @property
    def templates(self) -> Path | None:
        return None if self.loose else self.root / "templates"

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The language folders, the main one first."""
        chosen = self.settings.languages
        if chosen is None:
            named = [p for p in self.content.iterdir() if is_known_language(p.name)]
            chosen = tuple(sorted(path.name for path in named if path.is_dir()))
            if len(chosen) == 1 and primary(chosen[0]) not in ("en", "zh"):
                chosen = ()  # `it` or `ar` alone is more likely a subject
        return tuple(sorted(dict.fromkeys(chosen), key=lambda lang: lang != self.settings.language))

    def language_folder(self, source: str) -> str:
        first, slash, _ = source.partition("/")
        return first if slash and first in self.languages else ""

    def title(self, lang: str) -> str:
        return localised(self.settings.title, lang) or from_disk(self.root.name)

    def words(self, lang: str) -> Words:
        if lang not in self._words:
            self._words[lang] = for_language(lang, self.catalogues)
        return self._words[lang]

    def edition(self, drafts: bool = False, for_speaker: bool = False) -> Edition:
        zone, date = zone_named(self.settings.timezone), self.overrides.date
        moment = timestamp(date, zone) if date else time()
        answers = (self.overrides.answers, self.settings.answers)
        return Edition(*answers, drafts, for_speaker, moment, zone)

    def macro_problem(self, name: str, fault: str) -> Problem:
        """At the macro's definition. Other tools mind a bad one only where it is used."""
        message = f"macro '{name}': {fault}"
        if (
            self.course
            and name in self.course.macros
            and f"macros.{name}" not in self.settings.lines
        ):
            hint = f"it is left out; mend it, or define it again under [macros] in {SETTINGS_FILE}"
            return Problem(*self.course.macros[name].place, message, hint, "warning")
        line = self.settings.lines.get(f"macros.{name}", 1)
        return Problem(self.file(SETTINGS_FILE), line, message, "mend its TeX, in single quotes")

    def file(self, source: str) -> str:
        """A path within the content, as messages name it."""
        return source if self.content == self.root else f"content/{source}"


def project_root(folder: Path) -> Path:
    """A project's `content` folder stands for the project."""
    root = folder.resolve()
    return root.parent if root.name == "content" and (root / SETTINGS_FILE).is_file() else root


def open_project(folder: Path, overrides: Overrides | None = None) -> Project:
    overrides = overrides or Overrides()
    root = project_root(folder)
    content = root / "content" if _has_content_folder(root, overrides) else root
    settings, notices = Settings(), list[Problem]()
    if (file := content / SETTINGS_FILE).is_file():
        settings, notices = read_settings(file.read_bytes(), shown(file, root))
    elif (root / SETTINGS_FILE).is_file():
        raise ContentError(
            Problem(SETTINGS_FILE, 1, "this file is not read", "move it to content/")
        )
    catalogues, warnings = read_catalogues(root / "templates", root)
    project = Project(root, content, settings, (*notices, *warnings), catalogues=catalogues)
    return _completed(project, overrides)


def _has_content_folder(root: Path, overrides: Overrides) -> bool:
    """Another tool's course may have a folder of that name among its own."""
    content = root / "content"
    if course_file(root) and (overrides.pages or (root / SETTINGS_FILE).is_file()):
        return (content / SETTINGS_FILE).is_file()
    return content.is_dir()


def project_around(notes: Sequence[Path], overrides: Overrides) -> tuple[Project, list[str]]:
    """The project that holds all of `notes`, or a loose one, and their paths within it."""
    files = [note.parent.resolve() / note.name for note in notes]
    project = _project_of(files, overrides)
    return project, [from_disk(shown(file, project.content)) for file in files]


def _project_of(files: Sequence[Path], overrides: Overrides) -> Project:
    common = Path(os.path.commonpath([file.parent for file in files]))
    for folder in (common, *common.parents):
        has_settings = (folder / SETTINGS_FILE).exists()
        if not has_settings and course_file(folder):
            return _course_around(folder, overrides)
        built = folder / "site" / files[0].relative_to(folder).with_suffix(".html")
        is_content = folder.name == "content" and (has_settings or not course_file(folder.parent))
        if is_content or has_settings or built.exists():
            project = open_project(folder.parent if is_content else folder, overrides)
            if common.is_relative_to(project.content):
                return project
    root = _likely_root(common)
    return _completed(Project(root, root, loose=True), overrides)


def _course_around(folder: Path, overrides: Overrides) -> Project:
    """Notes taken out of a course keep its macros, bibliography and numbers, unasked."""
    overrides = replace(overrides, pages=overrides.pages or (LISTED,))
    if (folder / "site").is_dir():
        return open_project(folder, overrides)
    return _completed(Project(folder, folder, loose=True), overrides)


def _likely_root(folder: Path) -> Path:
    """Where `cutline build` would be run for notes in `folder`, which decides their URLs."""
    here = Path.cwd().resolve()
    while is_known_language(folder.name) or (
        here in folder.parents and any(folder.parent.glob("*.md"))
    ):
        folder = folder.parent
    return folder


def _completed(project: Project, overrides: Overrides) -> Project:
    """With what the command line says, and then what another tool's configuration does."""
    settings = replace(
        project.settings,
        pages=overrides.pages or project.settings.pages,
        execute=overrides.execute or project.settings.execute,
    )
    if overrides.base_url is not None:
        settings = replace(settings, base_url=as_base_url(overrides.base_url))
    project = replace(project, settings=settings, overrides=overrides)
    if course := read_course(project.content, project.root) if settings.pages else None:
        notices = (*project.notices, *course.problems)
        return replace(project, course=course, settings=_merged(settings, course), notices=notices)
    if LISTED in settings.pages:
        message = "there is no _quarto.yml, _toc.yml or myst.yml here to list the pages"
        hint = 'build the folder that has one, or choose pages by a pattern such as "*.qmd"'
        raise ContentError(Problem(project.file("") or ".", 0, message, hint))
    return project


def _merged(own: Settings, course: Course) -> Settings:
    """What `site.toml` says wins."""
    is_listed = LISTED in own.pages
    has_chapters = is_listed and course.has_chapters and "numbering" not in own.lines
    macros = {name: macro.body for name, macro in course.macros.items()}
    return replace(
        own,
        title=own.title or course.title,
        description=own.description or course.description,
        language=own.language or (course.language if is_language_code(course.language) else ""),
        languages=() if is_listed else own.languages,
        numbering="chapter" if has_chapters else own.numbering,
        bibliography=tuple(dict.fromkeys((*own.bibliography, *course.bibliography))),
        macros={**macros, **own.macros},
        smart_punctuation=own.smart_punctuation or "smart_punctuation" not in own.lines,
    )
