"""The sweeps of one note: each from the cache, from forks of the kernel, or from a second pass."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from jupyter_client.kernelspec import KernelSpec

from cutline.cells.model import NoteJob
from cutline.cells.widgets.front_end import FrontEnd
from cutline.cells.widgets.groups import Group
from cutline.cells.widgets.still import as_outputs
from cutline.cells.widgets.sweep import Sweep
from cutline.cells.widgets.view import as_state, gist, without_canvases
from cutline.cells.widgets.visitors import Fork, SecondPass, StaysAtStart, Visitor
from cutline.cells.widgets.visits import Visits
from cutline.figures.compiled import MAX_STATES, FigureError
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import Digests, with_variables
from cutline.jobs.workers import core_count
from cutline.problems import Message

if TYPE_CHECKING:  # a note with no widgets need not load numpy
    from cutline.cells.widgets.figure import Made, Wishes


@dataclass
class Swept:
    """It outlasts the kernel, so it names widgets and canvases by their order and not by id."""

    figures: dict[int, Made] = field(default_factory=dict)  # by part
    alive: frozenset[int] = frozenset()  # the widgets that became controls, or serve one
    canvases: frozenset[int] = frozenset()  # those that the figures show
    takes_left_open: bool = False
    #: For each control that was thinned, the values that the prose named.
    thinned: Mapping[str, frozenset[str]] = field(default_factory=dict)
    refusal: Message | None = None
    inputs: Mapping[str, str] = field(default_factory=dict)


class Sweeper:
    """Make it once the cells have run, in `seconds`. `written` are their files, with digests."""

    def __init__(
        self, job: NoteJob, kernel: KernelSpec, written: Mapping[str, str], seconds: float
    ) -> None:
        self._job, self._written, self._cache = job, written, Cache(job.cache)
        # Two kernels must not write one file at once.
        count = 1 if written else core_count()
        self._passes = [SecondPass(kernel, job, seconds) for _ in range(count)]

    def known(self, group: Group) -> Swept | None:
        swept: Swept | None = self._cache.get(self._key(group))
        if not swept or not Digests().match(swept.inputs):
            return None
        linked = self._linked(group)
        return swept if all(linked[name] == was for name, was in swept.thinned.items()) else None

    def waiting(self, group: Group) -> Swept:
        from cutline.cells.widgets.figure import waiting_figures

        sweep = Sweep(group, self._job)
        try:
            return _named(sweep, waiting_figures(sweep, self._wishes(group)))
        except FigureError:  # the sweep will say so
            return Swept()

    def swept(self, group: Group) -> Swept:
        """Call it in the order of the groups' last cells."""
        swept = None
        if group.copy:
            swept = self._by(group, [Fork(group.copy) for _ in range(core_count())])
            was, now = group.files.written, self._written
            if any(name in now and now[name] != was.get(name) for name in swept.inputs):
                swept = None  # it has read a file that a later cell changed
        if not swept:
            shown, agrees = [w.id for w in group.widgets], partial(_starts_alike, group)
            for each in self._passes:
                each.aim(max(group.cells), group.front_end, shown, agrees)
            swept = self._by(group, self._passes)
        if not swept.refusal or swept.refusal.severity == "notice":
            self._cache.put(self._key(group), swept)
        return swept

    def finish(self) -> bool:
        """Whether a second pass has written the note's files again."""
        if has_written := bool(self._written and self._passes[0].has_run):
            self._passes[0].finish()
        for each in self._passes:
            each.close()
        return has_written

    def _by(self, group: Group, visitors: Sequence[Visitor]) -> Swept:
        from cutline.cells.widgets.figure import figures_of

        job, sweep = self._job, Sweep(group, self._job)
        place = job.places[group.parts[sweep.lead].cell]
        visits = Visits(visitors, place, max(job.cells[cell].seconds for cell in group.cells))
        try:
            wishes, swept = self._wishes(group), Swept()
            sweep.explore(visits)
            if sweep.controls:
                figures, kept = figures_of(sweep, visits, wishes)
                swept = _named(sweep, figures)
                names = (k.name for k, positions in kept.items() if len(positions) < k.size)
                swept.thinned = {name: frozenset(wishes.linked[name]) for name in names}
        except StaysAtStart as stop:
            text = f"its widgets stay at their start, since {stop.message.text}"
            swept = Swept(refusal=replace(stop.message, text=text))
        except FigureError as error:
            swept = Swept(refusal=Message(error.message, error.hint))
        if visits.start_afresh:
            visits.renew()
        swept.inputs = with_variables(visits.inputs)
        return swept

    def _key(self, group: Group) -> str:
        """All that came before the sweep. What the cells read is known by its digests."""
        job, made = self._job, group.front_end.made
        before = (job.cells[: max(group.cells) + 1], job.kernel, job.file, job.root, job.lang)
        parts = [(part.cell, [*map(made.index, part.roots)]) for part in group.parts]
        files = sorted(with_variables(group.files.inputs).items())
        start = _start_of(group, group.front_end)
        return Cache.key("sweep", repr((before, parts, files, bool(group.copy))), start)

    def _linked(self, group: Group) -> dict[str, set[str]]:
        linked: dict[str, set[str]] = defaultdict(set)
        for link in self._job.links:
            if any(link.cell == part.cell for part in group.parts):
                linked[link.control].add(link.value)
        return linked

    def _wishes(self, group: Group) -> Wishes:
        from cutline.cells.widgets.figure import Wishes

        options = (self._job.cells[part.cell].states for part in group.parts)
        return Wishes(_budget(next(filter(None, options), "")), self._linked(group), self._job.lang)


def _budget(written: str) -> int | Literal["all"] | None:
    digits = written.replace(",", "").replace("_", "")
    if digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= MAX_STATES:
        return int(digits)
    if written.lower() not in ("", "all"):
        hint = f"give `all`, or a whole number from 1 to {MAX_STATES:,}"
        raise FigureError(f"states is '{written}'", hint)
    return "all" if written else None


def _named(sweep: Sweep, figures: dict[int, Made]) -> Swept:
    if not (figures and sweep.controls):
        return Swept()
    alive = sweep.merged | {control.id for control in sweep.controls}
    made, canvases = sweep.group.front_end.made, sweep.group.wiring.canvases
    return Swept(
        figures,
        frozenset(n for n, name in enumerate(made) if name in alive),
        frozenset(n for n, name in enumerate(canvases) if name in sweep.canvases),
        sweep.takes_left_open,
    )


def _start_of(group: Group, front_end: FrontEnd) -> str:
    outputs = as_outputs(front_end.contents(group.roots), ())
    return gist([as_state(without_canvases(outputs, group.wiring.canvases))])


def _starts_alike(group: Group, again: FrontEnd) -> bool:
    return _start_of(group, again) == _start_of(group, group.front_end)
