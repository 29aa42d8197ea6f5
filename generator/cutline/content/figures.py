"""Finding figures' files and compiling them, each from the cache or in a worker."""

import os
import posixpath
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from cutline import gallery
from cutline.figures.compiled import Compiled, FigureError, FigureJob
from cutline.figures.warm_up import warm_up_for
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import Digests, of_path, with_variables
from cutline.jobs.messages import Steps
from cutline.jobs.scheduler import LoneCall, Scheduler
from cutline.jobs.workers import WorkerDied, WorkerTimedOut
from cutline.paths import to_disk
from cutline.problems import suggest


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
    digests = Digests()
    for key, job in dict(zip(keys, jobs, strict=True)).items():
        known = scheduler.cache.get(key)
        if known and digests.match(known.inputs):
            results[key] = known
        else:
            stale[key] = job

    warm_up_of = cache(warm_up_for)
    calls = {
        key: scheduler.start_alone(
            f"states of {job.file.name}",
            "cutline.figures.runner:run_alone",
            job,
            timeout,
            warm_up=warm_up_of(job.file),
            timeout=timeout,
        )
        # Those that warm up alike go together, since a spare process is warmed like the last one.
        for key, job in sorted(stale.items(), key=lambda item: warm_up_of(item[1].file))
    }
    for done, (key, call) in enumerate(calls.items(), start=1):
        results[key] = _outcome(call, timeout)
        if isinstance(results[key], Compiled):
            scheduler.cache.put(key, results[key])
        scheduler.progress("figures", done, len(calls))
    return [results[key] for key in keys]


def _outcome(call: LoneCall, timeout: float) -> Compiled | FigureError:
    try:
        compiled: Compiled = call.result()
    except FigureError as error:
        return error
    except WorkerTimedOut:
        return _timed_out(timeout, call.steps)
    except WorkerDied as error:
        return FigureError(
            f"its process died ({error.cause})",
            "look for os._exit, a crashing library or too much data",
        )
    return replace(compiled, inputs=with_variables(compiled.inputs))


def _timed_out(timeout: float, states: Steps | None) -> FigureError:
    message, advice = f"stopped after {timeout:g} seconds", "look for an endless loop"
    if states:
        message += f", with {states.done:,} of {states.total:,} states done"
        if 0 < states.done < states.total:
            advice = "give the controls fewer positions, make a state quicker"
    return FigureError(message, f"{advice}, or raise figure_timeout in site.toml")
