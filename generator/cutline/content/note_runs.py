"""The result of each note's cells: from the cache, from a run under way, or from a new one."""

from collections.abc import Callable, Container, Mapping
from importlib.util import find_spec
from typing import Any

from cutline.cells.model import Executed, Finding, NoteJob
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import Digests, with_variables
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import Unfinished, WorkerDied
from cutline.problems import Message

_INSTALL = "pip install ipykernel ipywidgets matplotlib, which are cutline's `notebooks` extra"


def results_of(jobs: list[NoteJob], scheduler: Scheduler) -> list[Executed]:
    keyed = {_key(job): job for job in jobs}
    unfinished = {} if scheduler.unfinished is None else scheduler.unfinished
    found = {key: result for key in keyed if (result := scheduler.cache.get(key))}
    for key, call in list(unfinished.items()):
        if call.rest.done():
            found[key] = _taken(
                key, unfinished.pop(key).rest.result, scheduler, call.value.ran_alone
            )
        else:
            found[key] = call.value
    fitting = {k: r for k, r in found.items() if k in keyed and r.keeps(keyed[k].links)}
    known = _still_valid(fitting, unfinished)
    for key in unfinished.keys() - known.keys():
        unfinished.pop(key).cancel()
    known |= _run_side_by_side({k: job for k, job in keyed.items() if k not in known}, scheduler)
    return [known[_key(job)] for job in jobs]


def run_alone(job: NoteJob, scheduler: Scheduler) -> Executed:
    """Again, and with no other note at work."""
    if scheduler.unfinished and (call := scheduler.unfinished.pop(_key(job), None)):
        call.cancel()
    return _run_side_by_side({_key(job): job}, scheduler)[_key(job)]


def _key(job: NoteJob) -> str:
    return Cache.key("cells", repr(job))


def _still_valid(cached: dict[str, Executed], under_way: Container[str]) -> dict[str, Executed]:
    """Those whose inputs are unchanged, and whose written files are as a run left them.

    Where several notes write one file, any of them may have been the last. Otherwise they would
    make each other run again in every build. One that is `under_way` may be writing now.
    """
    digests = Digests()
    written = (item for result in cached.values() for item in result.written.items())
    intact = {path for path, digest in written if digests.holds(path, digest)}
    return {
        key: result
        for key, result in cached.items()
        if (result.written.keys() <= intact or key in under_way)
        and digests.match({p: d for p, d in result.inputs.items() if p not in result.written})
    }


def _run_side_by_side(jobs: Mapping[str, NoteJob], scheduler: Scheduler) -> dict[str, Executed]:
    """Each job and its result is under its key in the cache."""
    if jobs and not find_spec("jupyter_client"):
        missing = Finding(0, 0, Message("running cells needs Jupyter", _INSTALL))
        return {key: Executed(findings=[missing]) for key in jobs}
    calls = {
        key: scheduler.start_alone(
            f"cells of {job.file.name}",
            "cutline.cells.runner:run",
            job,
            warm_up=("cutline.cells.runner:warm_up",),
        )
        for key, job in jobs.items()
    }
    results: dict[str, Executed] = {}
    for key, call in calls.items():
        results[key] = _taken(key, call.result, scheduler, ran_alone=len(calls) == 1)
        scheduler.progress("executed notes", len(results), len(calls))
    return results


def _taken(key: str, wait: Callable[[], Any], scheduler: Scheduler, ran_alone: bool) -> Executed:
    try:
        outcome = wait()
    except WorkerDied as error:
        message = f"the process that runs its cells died ({error.cause})"
        return Executed(findings=[Finding(0, 0, Message(message))])
    result: Executed = outcome.value if isinstance(outcome, Unfinished) else outcome
    result.inputs, result.ran_alone = with_variables(result.inputs), ran_alone
    if isinstance(outcome, Unfinished) and scheduler.unfinished is not None:
        scheduler.unfinished[key] = outcome
    elif not result.failed:  # the cause may be a network or a package, which are not inputs
        scheduler.cache.put(key, result)
    return result
