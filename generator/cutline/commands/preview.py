"""The site as `cutline serve` holds it: planned on each change, rendered as it is asked for."""

import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from cutline.commands.outside_files import OutsideFiles
from cutline.commands.renames import Renames
from cutline.content.files import RECORDS
from cutline.content.project import Overrides, Project, open_project, project_root
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import Unfinished
from cutline.outputs.build import Report, plan
from cutline.outputs.site import Maker
from cutline.outputs.site_pages import ASSETS, SLIDES
from cutline.outputs.theme import Theme
from cutline.outputs.writing import made
from cutline.paths import is_clutter
from cutline.problems import ContentError, Problem


class Preview:
    """Nothing is written to disk, so a preview never disturbs the built site."""

    def __init__(
        self, folder: Path, scheduler: Scheduler, drafts: bool, overrides: Overrides | None = None
    ) -> None:
        self._overrides = overrides
        self._root, self._drafts = project_root(folder), drafts
        self._sweeping: dict[str, Unfinished] = {}
        self._announced: set[Future[Any]] = set()
        self._scheduler = replace(scheduler, unfinished=self._sweeping)
        # The built-in theme, which still works when the project's own is what is broken.
        self._theme = Theme(Project(self._root, self._root, loose=True), scheduler.cache)
        self._files: dict[str, Maker] = {}
        self._problems: list[Problem] = []
        self._inputs: set[Path] = set()
        self._outside = OutsideFiles()
        self._renames = Renames()
        self._published_at = "/"
        self._changed = threading.Condition()
        self.version = ""

    def rebuild(self) -> Report:
        files, began = self._files, time.time_ns()
        try:
            project = open_project(self._root, self._overrides)
            edition = project.edition(drafts=self._drafts, for_speaker=True)
            site, report = plan(project, self._scheduler, edition=edition)
            # A page that is still open may yet ask for a script that the site no longer needs.
            scripts = {path: maker for path, maker in files.items() if path.startswith(ASSETS)}
            files = scripts | site.files
            self._inputs |= site.inputs
            self._outside.add((p for p in self._inputs if not p.is_relative_to(self._root)), began)
            self._renames.update(site.pages)
            self._published_at = unquote(urlsplit(project.settings.base_url).path) or "/"
        except ContentError as error:
            report = Report(list(error.problems), 0, 0)
        except OSError as error:  # as when a folder is being moved
            report = Report([Problem(str(error.filename), 0, str(error.strerror))], 0, 0)
        with self._changed:
            self._files, self._problems = files, report.problems
            self.version = secrets.token_hex(8)
            self._changed.notify_all()
        return report

    def wait_for_change(self, version: str, timeout: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self.version != version, timeout)

    def has(self, path: str) -> bool:
        return path in self._files

    def moved(self, path: str) -> str | None:
        """Where to find what is not at `path`: a folder's index, or a renamed note.

        The 404 page links to the site at its base URL, and the preview has it at the root.
        """
        if self.has(path):
            return None
        if self.has(f"{path}/index.html"):
            return f"{path}/"
        folder = SLIDES if path.startswith(SLIDES) else ""
        candidates = (
            self._renames.new_url(path),
            folder + self._renames.new_url(path.removeprefix(folder)),
            f"/{path}".removeprefix(self._published_at),
        )
        return next(filter(self.has, candidates), None)

    def content(self, path: str) -> bytes:
        """A page comes with the problems, and the script that reloads it."""
        with self._changed:
            maker, problems, version = self._files.get(path, bytes), self._problems, self.version
        try:
            data = made(maker)
        except ContentError as error:
            data, problems = b"", [*error.problems, *problems]
        if not path.endswith(".html"):
            return data
        addition = self._theme.render(
            "preview.html",
            problems=[problem for problem in problems if problem.severity != "notice"],
            version=version,
            theme=self._theme,
        )
        return (data or b"<!doctype html><meta charset=utf-8>") + addition.encode(errors="replace")

    def follow(self, on_rebuild: Callable[[Report], None]) -> None:
        """Builds as soon as the watch is in place, so that no save is missed, and after each."""
        from watchfiles import watch

        for changes in watch(
            self._root,
            watch_filter=lambda _, path: self._matters(Path(path)),
            debounce=300,
            step=15,
            rust_timeout=100,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if self._outside.poll() | self._has_swept() or changes or not self.version:
                on_rebuild(self.rebuild())

    def _has_swept(self) -> bool:
        """Whether the widgets of some note have become ready since this was last asked."""
        done = {call.rest for call in self._sweeping.values() if call.rest.done()}
        is_news, self._announced = not done <= self._announced, done
        return is_news

    def _matters(self, path: Path) -> bool:
        if path in self._inputs:
            return True
        if not path.is_relative_to(self._root):
            return False
        parts = path.relative_to(self._root).parts
        built = parts[:1] == ("site",) or any((p / RECORDS).exists() for p in path.parents)
        return bool(parts) and not built and not any(map(is_clutter, parts))
