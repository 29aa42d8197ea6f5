"""Where a project's files are, and what its settings say."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from cutline.content.catalogues import read_catalogues
from cutline.content.settings import Settings, as_base_url, localised, read_settings
from cutline.notes.front_matter import Answers
from cutline.paths import from_disk, shown
from cutline.problems import ContentError, Problem
from cutline.words import Words, for_language, is_known_language, primary

SETTINGS_FILE = "site.toml"


@dataclass(frozen=True)
class Overrides:
    """What the command line says, which wins over the settings and over front matter."""

    base_url: str | None = None
    answers: Answers | None = None
    pages: tuple[str, ...] = ()


@dataclass(frozen=True)
class Project:
    root: Path
    content: Path
    settings: Settings = field(default_factory=Settings)
    notices: tuple[Problem, ...] = ()
    #: Single notes with no project around them, which may link to any file.
    loose: bool = False
    overrides: Overrides = field(default_factory=Overrides)
    catalogues: Mapping[str, Words] = field(default_factory=dict)
    _words: dict[str, Words] = field(default_factory=dict, init=False, repr=False, compare=False)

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

    def answers(self, in_front_matter: Answers | None = None) -> Answers:
        return self.overrides.answers or in_front_matter or self.settings.answers

    def file(self, source: str) -> str:
        """A path within the content, as messages name it."""
        return source if self.content == self.root else f"content/{source}"


def project_root(folder: Path) -> Path:
    """A project's `content` folder stands for the project."""
    root = folder.resolve()
    return root.parent if root.name == "content" and (root / SETTINGS_FILE).is_file() else root


def open_project(folder: Path, overrides: Overrides | str | None = None) -> Project:
    root = project_root(folder)
    content = root / "content" if (root / "content").is_dir() else root
    settings, notices = Settings(), list[Problem]()
    if (file := content / SETTINGS_FILE).is_file():
        settings, notices = read_settings(file.read_bytes(), shown(file, root))
    elif (root / SETTINGS_FILE).is_file():
        raise ContentError(
            Problem(SETTINGS_FILE, 1, "this file is not read", "move it to content/")
        )
    catalogues, warnings = read_catalogues(root / "templates", root)
    project = Project(root, content, settings, (*notices, *warnings), catalogues=catalogues)
    return _overridden(project, overrides)


def project_around(
    notes: Sequence[Path], overrides: Overrides | str | None = None
) -> tuple[Project, list[str]]:
    """The project that holds all of `notes`, or a loose one, and their paths within it."""
    files = [note.parent.resolve() / note.name for note in notes]
    common = Path(os.path.commonpath([file.parent for file in files]))
    for folder in (common, *common.parents):
        built = folder / "site" / files[0].relative_to(folder).with_suffix(".html")
        marks = (folder / SETTINGS_FILE, built)
        if folder.name == "content" or any(mark.exists() for mark in marks):
            project = open_project(folder.parent if folder.name == "content" else folder, overrides)
            if common.is_relative_to(project.content):
                break
    else:
        root = _likely_root(common)
        project = _overridden(Project(root, root, loose=True), overrides)
    return project, [from_disk(shown(file, project.content)) for file in files]


def _likely_root(folder: Path) -> Path:
    """Where `cutline build` would be run for notes in `folder`, which decides their URLs."""
    here = Path.cwd().resolve()
    while is_known_language(folder.name) or (
        here in folder.parents and any(folder.parent.glob("*.md"))
    ):
        folder = folder.parent
    return folder


def _overridden(project: Project, overrides: Overrides | str | None) -> Project:
    if not isinstance(overrides, Overrides):
        overrides = Overrides(base_url=overrides)
    settings = replace(project.settings, pages=overrides.pages or project.settings.pages)
    if overrides.base_url is not None:
        settings = replace(settings, base_url=as_base_url(overrides.base_url))
    return replace(project, settings=settings, overrides=overrides)
