"""Finding figures' files and compiling them, each from the cache or in a worker."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path

from cutline import gallery
from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import of_path
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import WorkerDied, WorkerTimedOut
from cutline.paths import to_disk
from cutline.problems import Severity, suggest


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


def compile_figures(
    jobs: Sequence[FigureJob], timeout: float, scheduler: Scheduler
) -> list[Compiled | FigureError]:
    keys = [Cache.key("figure", repr(job)) for job in jobs]
    results: dict[str, Compiled | FigureError] = {}
    pending: dict[str, Future[Compiled]] = {}
    digests: dict[str, str] = {}

    def unchanged(path: str, digest: str) -> bool:
        if path not in digests:
            digests[path] = of_path(Path(path))
        return digests[path] == digest

    for key, job in dict(zip(keys, jobs, strict=True)).items():
        known = scheduler.cache.get(key)
        if known and all(unchanged(*entry) for entry in known.inputs.items()):
            results[key] = known
        else:
            pending[key] = scheduler.workers.submit(
                "cutline.figures.runner:run", job, timeout=timeout
            )
    for done, (key, future) in enumerate(pending.items(), start=1):
        results[key] = _outcome(future, timeout)
        if isinstance(results[key], Compiled):
            scheduler.cache.put(key, results[key])
        scheduler.progress("figures", done, len(pending))
    return [results[key] for key in keys]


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


def figure_problems(result: Compiled | FigureError) -> Iterator[tuple[str, str, Severity]]:
    """The message, hint and severity of each."""
    if isinstance(result, FigureError):
        yield str(result), result.hint, "error"
        return
    for warning in result.warnings:
        yield (
            warning,
            "it shows only in the live plot, not in print or without JavaScript",
            "warning",
        )
    for notice in result.notices:
        yield notice, "", "notice"
