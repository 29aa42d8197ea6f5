"""The files of a project's content: which there are, and which must be left alone."""

import os
import posixpath
from collections.abc import Iterator
from functools import cached_property
from io import FileIO
from pathlib import Path

from cutline.content.courses.rules import LeftOut as LeftOut
from cutline.content.courses.rules import Use
from cutline.content.patterns import matches
from cutline.content.project import Project
from cutline.paths import from_disk, is_clutter, to_disk
from cutline.problems import Problem
from cutline.suffixes import format_of

#: In an output folder, where a build keeps its records.
RECORDS = ".cutline"


def is_note(source: str) -> bool:
    return format_of(source) == "markdown"


def can_be_page(source: str) -> bool:
    """One that is not Markdown has to be asked for."""
    return format_of(source) is not None


def is_partial(path: str) -> bool:
    """Quarto keeps what is only there to be included under names that start with `_`."""
    return "/_" in f"/{path}"


class Files:
    """Looks at a folder only when asked about it. A source is a path within the content."""

    def __init__(self, project: Project, out: Path | None = None) -> None:
        self.project = project
        self.problems: list[Problem] = []
        self.out = out or project.default_out
        self._outputs = {project.default_out, out}
        self._listings: dict[str, dict[str, os.DirEntry[str]]] = {}
        self._exclusions = project.read_patterns(project.settings.exclude)
        self._used: set[str] = set()  # the exclusions that have matched
        self._unseen: set[str] = set()  # what has been passed over

    def walk(self, folder: str = "") -> Iterator[str]:
        for name, entry in self._listing(folder).items():
            source = posixpath.join(folder, name)
            yield from self.walk(source) if entry.is_dir() else [source]

    def is_page(self, source: str) -> bool:
        """It may yet be missing, a draft, or included by another."""
        if not self.would_be_page(source):
            return False
        left_out = self._left_out(source, "page")
        return not left_out or left_out.is_draft

    def left_out(self, source: str) -> LeftOut | None:
        """Why a file may be neither a page nor a download. A note may still include its text.

        Raises `ContentError` if the settings that would say so cannot be read.
        """
        return self._left_out(source, "page" if self.would_be_page(source) else "link")

    def included(self) -> dict[str, LeftOut | None]:
        """The files that `include` matches, each with the reason why it is not copied, if any.

        This is stricter than `left_out`, as the other tools copy a file that a page links to.
        """
        patterns = self.project.settings.include
        sources = (s for s in self.walk() if matches(s, patterns)) if patterns else ()
        return {s: self._left_out(s, "include") for s in sources if not is_note(s)}

    def would_be_page(self, source: str) -> bool:
        """By its name and `pages` alone."""
        project = self.project
        if not can_be_page(source):
            return False
        if project.listed and source in project.listed.pages:
            return True
        if is_note(source) and not project.listed:
            return True
        if project.course and project.course.wrote(source):
            return False
        return any(
            matches(source, spelt) and (is_partial(pattern) or not is_partial(source))
            for pattern, spelt in project.page_patterns.items()
        )

    def is_excluded(self, source: str) -> bool:
        return bool(source) and (
            self._excludes(source) or self.is_excluded(posixpath.dirname(source))
        )

    def idle_exclusions(self) -> list[str]:
        """After a walk, the patterns of `exclude` that matched nothing."""
        return [
            pattern
            for pattern, spelt in self._exclusions.items()
            if pattern not in self._used and not any(map(self._starts_unseen, spelt))
        ]

    def find(self, source: str) -> Path | None:
        """The file or folder with exactly this spelling, as a web server would need it."""
        if self.project.loose:
            path = self.project.content / to_disk(source)
            return path if os.path.exists(path) else None  # noqa: PTH110 (it never raises)
        entry = self._entry(source)
        return Path(entry.path) if entry else None

    def read(self, source: str) -> bytes:
        entry = None if self.project.loose else self._entry(source)
        with FileIO(entry.path if entry else self.project.content / to_disk(source)) as file:
            return file.readall()

    def respell(self, source: str) -> str | None:
        """The source that differs from this one only in letter case."""
        found = ""
        for part in source.split("/"):
            names = [n for n in self._listing(found) if n.casefold() == part.casefold()]
            if not names:
                return None
            found = posixpath.join(found, part if part in names else names[0])
        return found

    def forget_listings(self) -> None:
        self._listings.clear()

    def _left_out(self, source: str, use: Use) -> LeftOut | None:
        if "/_drafts/" in f"/{source}".lower():
            return LeftOut(True, "a _drafts folder")
        tools = self.project.other_tools
        if use == "page" and is_partial(source) and self._has_qmd and not tools.govern(source):
            return LeftOut(False, "a name that starts with _, among Quarto's files")
        return tools.left_out(source, use)

    @cached_property
    def _has_qmd(self) -> bool:
        """Whether `pages` takes .qmd files but for partials. `_key.md` is then as private."""
        patterns = self.project.page_patterns
        return any(p.endswith(".qmd") for p in patterns) and not any(map(is_partial, patterns))

    def _excludes(self, source: str) -> bool:
        found = [pattern for pattern, spelt in self._exclusions.items() if matches(source, spelt)]
        self._used.update(found)
        return bool(found)

    def _starts_unseen(self, pattern: str) -> bool:
        """Whether it leads into a folder that is left out anyway, and so is never looked at."""
        return any(pattern.lstrip("/").startswith(f"{source}/") for source in self._unseen)

    def _entry(self, source: str) -> os.DirEntry[str] | None:
        folder, _, name = source.rpartition("/")
        return self._listing(folder).get(name)

    def _listing(self, folder: str) -> dict[str, os.DirEntry[str]]:
        if folder not in self._listings:
            path = self.find(folder) if folder else self.project.content
            self._listings[folder] = (
                dict(self._scan(folder, path)) if path and path.is_dir() else {}
            )
        return self._listings[folder]

    def _scan(self, folder: str, path: Path) -> Iterator[tuple[str, os.DirEntry[str]]]:
        try:
            with os.scandir(path) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except OSError as error:
            file, hint = self.project.file(folder), "check its permissions"
            self.problems.append(Problem(file, 0, f"cannot be read: {error.strerror}", hint))
            return
        for entry in entries:
            name = from_disk(entry.name)
            source = posixpath.join(folder, name)
            if self._excludes(source) or is_clutter(name):
                self._unseen.add(source)
            elif fault := self._fault(entry, name):
                self.problems.append(Problem(self.project.file(source), 0, *fault, "warning"))
            elif entry.is_file() or (entry.is_dir() and not self._is_machinery(Path(entry.path))):
                yield name, entry
            else:
                self._unseen.add(source)

    def _fault(self, entry: os.DirEntry[str], name: str) -> tuple[str, str] | None:
        if "\ufffd" in name:
            return "skipped: its name is not UTF-8", "rename it"
        if not entry.is_symlink():
            return None
        link = Path(entry.path)
        try:
            target = link.resolve(strict=True)
        except (OSError, RuntimeError):
            return "skipped: this link leads nowhere, or in a loop", "mend or remove the link"
        if any(parent.resolve() == target for parent in link.parents):
            return "skipped: this link makes a loop", "remove the link"
        if not target.is_relative_to(self.project.root):
            return "skipped: this link leaves the project", "copy the files in to publish them"
        if any(map(is_clutter, target.relative_to(self.project.root).parts)):
            return "skipped: this link leads to hidden files", "copy the files in to publish them"
        return None

    def _is_machinery(self, folder: Path) -> bool:
        return (
            folder.resolve() in self._outputs
            or folder == self.project.templates
            or any(os.path.lexists(folder / mark) for mark in (RECORDS, "pyvenv.cfg", "conda-meta"))
        )
