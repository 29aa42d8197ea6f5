"""The slow parts of a build, each taken from the cache or made in a worker process."""

import os
import posixpath
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from cutline import gallery
from cutline.cache import Cache, default_folder
from cutline.figures.compiled import Compiled, FigureError, Job
from cutline.fingerprint import of_path
from cutline.notes.model import Note
from cutline.paths import to_disk
from cutline.problems import suggest
from cutline.workers import WorkerDied, Workers, WorkerTimedOut, core_count

#: Told what is being made, how many are done and how many there are.
Progress = Callable[[str, int, int], None]

# Starting a worker costs about as much as reading this much Markdown.
_WORTH_WORKERS = 400_000
_BATCH = 25


class Manuscript(NamedTuple):
    data: bytes
    file: str
    lang: str | None


def read_notes(manuscripts: Sequence[Manuscript], macros: Mapping[str, str]) -> list[Note]:
    from cutline.notes.reader import read_note

    return [read_note(data, file, lang=lang, macros=macros) for data, file, lang in manuscripts]


def figure_file(name: str, folder: Path) -> Path:
    """A gallery figure's file, or the author's own."""
    if name.endswith(".py"):
        file = Path(os.path.normpath(folder / to_disk(name)))
        if not of_path(file):
            raise FigureError(
                f"there is no figure file {name}", "in a note, paths start at the note"
            )
        return file
    if name not in (built_in := gallery.files()):
        hint = suggest(name, built_in, "gallery's figures")
        if posixpath.dirname(name) or of_path(folder / to_disk(f"{name}.py")):
            hint = f"a figure of your own is named by its file: {name}.py"
        raise FigureError(f"there is no figure named '{name}'", hint)
    return built_in[name]


@dataclass(frozen=True)
class Workshop:
    cache: Cache
    workers: Workers
    progress: Progress

    def notes(
        self, manuscripts: Sequence[Manuscript], macros: Mapping[str, str]
    ) -> list[tuple[Note, str]]:
        """Each note with its key in the cache."""
        shared = repr(macros)
        keys = [Cache.key("note", m.data, m.file, m.lang or "", shared) for m in manuscripts]
        missing = [i for i, key in enumerate(keys) if self.cache.get(key) is None]
        groups = [missing[i : i + _BATCH] for i in range(0, len(missing), _BATCH)]
        batches = [[manuscripts[i] for i in group] for group in groups]
        results: list[Callable[[], list[Note]]]
        if core_count() > 1 and sum(len(manuscripts[i].data) for i in missing) > _WORTH_WORKERS:
            name = f"{__name__}:read_notes"
            results = [self.workers.submit(name, batch, macros).result for batch in batches]
        else:
            results = [partial(read_notes, batch, macros) for batch in batches]
        done = 0
        for group, result in zip(groups, results, strict=True):
            for i, note in zip(group, result(), strict=True):
                self.cache.put(keys[i], note)
            self.progress("notes", done := done + len(group), len(missing))
        return [(self.cache.get(key), key) for key in keys]

    def figures(self, jobs: Sequence[Job], timeout: float) -> list[Compiled | FigureError]:
        keys = [Cache.key("figure", repr(job)) for job in jobs]
        results: dict[str, Compiled | FigureError] = {}
        pending: dict[str, Future[Compiled]] = {}
        digests: dict[str, str] = {}

        def unchanged(path: str, digest: str) -> bool:
            if path not in digests:
                digests[path] = of_path(Path(path))
            return digests[path] == digest

        for key, job in dict(zip(keys, jobs, strict=True)).items():
            known = self.cache.get(key)
            if known and all(unchanged(*entry) for entry in known.inputs.items()):
                results[key] = known
            else:
                pending[key] = self.workers.submit(
                    "cutline.figures.runner:run", job, timeout=timeout
                )
        for done, (key, future) in enumerate(pending.items(), start=1):
            results[key] = _outcome(future, timeout)
            if isinstance(results[key], Compiled):
                self.cache.put(key, results[key])
            self.progress("figures", done, len(pending))
        return [results[key] for key in keys]

    def soon(self, function: str, *arguments: str) -> Callable[[], Any]:
        """Start on a pure function, unless its result is known. Call what is returned to wait."""
        key = Cache.key(function, *arguments)
        if (known := self.cache.get(key)) is not None:
            return lambda: known
        return partial(self.cache.remember, key, self.workers.submit(function, *arguments).result)


@contextmanager
def open_workshop(cached: bool = True, progress: Progress | None = None) -> Iterator[Workshop]:
    cache = Cache(default_folder() if cached else None)
    with Workers() as workers:
        yield Workshop(cache, workers, progress or (lambda *_: None))
    cache.prune()


def _outcome(future: Future[Compiled], timeout: float) -> Compiled | FigureError:
    try:
        return future.result()
    except FigureError as error:
        return error
    except WorkerTimedOut:
        return FigureError(
            f"stopped after {timeout:g} seconds",
            "look for an endless loop, or raise figure_timeout in site.toml",
        )
    except WorkerDied as error:
        return FigureError(
            f"its process died ({error.cause})",
            "look for os._exit, a crashing library or too much data",
        )
