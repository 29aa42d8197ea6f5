"""Finding figures' files and compiling them, each from the cache or in a worker."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from functools import cache
from pathlib import Path

from cutline import gallery
from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.figures.warm_up import warm_up_for
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import of_path
from cutline.jobs.messages import Steps
from cutline.jobs.nursery import WarmUp
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import WorkerDied, WorkerTimedOut
from cutline.paths import to_disk
from cutline.problems import Severity, suggest

_PROGRESS_EVERY = 0.5


def figure_file(name: str, folder: Path) -> Path:
    """A gallery figure's file, or the author's own."""
    if name.lower().endswith(".py"):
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
    stale: dict[str, FigureJob] = {}
    digest_of = cache(lambda path: of_path(Path(path)))
    for key, job in dict(zip(keys, jobs, strict=True)).items():
        known = scheduler.cache.get(key)
        if known and all(digest_of(path) == digest for path, digest in known.inputs.items()):
            results[key] = known
        else:
            stale[key] = job

    warm_up_of = cache(warm_up_for)
    # Those that warm up alike go together, since a spare process is warmed like the last one.
    in_order = sorted(stale, key=lambda key: warm_up_of(stale[key].file))
    runs = {k: _Run(stale[k], warm_up_of(stale[k].file), timeout, scheduler) for k in in_order}
    for done, (key, run) in enumerate(runs.items(), start=1):
        results[key] = run.outcome()
        if isinstance(results[key], Compiled):
            scheduler.cache.put(key, results[key])
        scheduler.progress("figures", done, len(runs))
    return [results[key] for key in keys]


class _Run:
    """A figure on its way through a process of its own."""

    def __init__(
        self, job: FigureJob, warm_up: WarmUp, timeout: float, scheduler: Scheduler
    ) -> None:
        self._name, self._timeout, self._progress = job.file.name, timeout, scheduler.progress
        self._states: Steps | None = None
        self._future: Future[Compiled] = scheduler.workers.submit_alone(
            "cutline.figures.runner:run_alone",
            job,
            timeout,
            warm_up=warm_up,
            timeout=timeout,
            on_steps=self._count,
        )

    def _count(self, states: Steps) -> None:
        self._states = states

    def outcome(self) -> Compiled | FigureError:
        while not wait([self._future], _PROGRESS_EVERY).done:
            if states := self._states:
                self._progress(f"states of {self._name}", states.done, states.total)
        try:
            return self._future.result()
        except FigureError as error:
            return error
        except WorkerTimedOut:
            return self._timed_out()
        except WorkerDied as error:
            return FigureError(
                f"its process died ({error.cause})",
                "look for os._exit, a crashing library or too much data",
            )

    def _timed_out(self) -> FigureError:
        message, advice = f"stopped after {self._timeout:g} seconds", "look for an endless loop"
        if states := self._states:
            message += f", with {states.done:,} of {states.total:,} states done"
            if 0 < states.done < states.total:
                advice = "give the controls fewer positions, make a state quicker"
        return FigureError(message, f"{advice}, or raise figure_timeout in site.toml")


def figure_problems(result: Compiled | FigureError) -> Iterator[tuple[str, str, Severity]]:
    """The message, hint and severity of each."""
    if isinstance(result, FigureError):
        yield str(result), result.hint, "error"
        return
    for warning, hint in result.warnings.items():
        yield warning, hint, "warning"
    for notice in result.notices:
        yield notice, "", "notice"
