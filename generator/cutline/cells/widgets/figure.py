"""A sweep as figures: within a budget of states and bytes, and with its failures counted."""

import json
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Literal, NamedTuple

from cutline.cells.widgets.controls import WidgetControl
from cutline.cells.widgets.panel import added_bytes, are_too_crowded, panel_of, reuses_axes
from cutline.cells.widgets.states import Place, SweptStates
from cutline.cells.widgets.sweep import Seen, Sweep
from cutline.cells.widgets.thinning import within
from cutline.cells.widgets.view import State, error_in
from cutline.cells.widgets.visits import Visits
from cutline.figures.advice import HEAVY
from cutline.figures.compiled import MAX_STATES, Compiled, FigureError
from cutline.figures.compiler import compile_drawn
from cutline.figures.figure import Figure
from cutline.figures.labels import for_runtime, math_characters
from cutline.figures.pool import MAX_PACKED_BYTES
from cutline.figures.states import States
from cutline.problems import Message

#: The budget where a cell states none: of texts and plots that reuse their axes, and of others.
QUICK_STATES, SLOW_STATES = 2_000, 600
PAGE_BYTES = 2_000_000
_FEWEST_STATES = 3
_SAMPLE = 24  # neighbouring states, by which the size of all is judged

#: For each control of a sweep, the positions that are kept.
Kept = dict[WidgetControl, list[int]]


class Wishes(NamedTuple):
    states: int | Literal["all"] | None  # the cell's own budget
    linked: Mapping[str, Collection[str]]  # the values that the prose names, by control
    lang: str


class Made(NamedTuple):
    """Of one part of a group."""

    figure: Compiled
    states: tuple[State, ...]  # the distinct ones


def figures_of(sweep: Sweep, visits: Visits, wishes: Wishes) -> tuple[dict[int, Made], Kept]:
    """By part. There is none for a part in which nothing changes."""
    states = SweptStates(sweep, visits)
    budget = _budget(sweep, states, wishes)
    kept = _kept(sweep, budget, wishes)
    if len(moving := _moving(sweep, kept)) < len(kept):
        states = SweptStates(sweep, visits)
    seen = states.confirmed(list(product(*moving.values())))
    changing = [
        part
        for part, first in enumerate(seen[0].states)
        if any(each.states[part] != first for each in seen)
    ]
    if changing or any(seen[0].states[sweep.lead]):
        changing = sorted({sweep.lead, *changing})
    notice = _what_was_kept(kept, wishes, budget)
    made = {
        part: _made(moving, seen, part, wishes.lang, notice if part == sweep.lead else "")
        for part in changing
    }
    return made, kept


def waiting_figures(sweep: Sweep, wishes: Wishes) -> dict[int, Made]:
    """For the preview, until the sweep is done: the starting state, under idle controls."""
    kept = {k: k.thinned(min(k.size, 6), wishes.linked.get(k.name, ())) for k in sweep.controls}
    if math.prod(map(len, kept.values())) > QUICK_STATES:
        kept = _kept(sweep, QUICK_STATES, wishes)
    kept = _moving(sweep, kept)
    seen = [sweep.seen({}, sweep.start)] * math.prod(map(len, kept.values()))
    parts = (n for n, state in enumerate(seen[0].states) if state or n == sweep.lead)
    made = {part: _made(kept, seen, part, wishes.lang, "") for part in parts}
    return {n: Made(replace(figure, is_waiting=True), shown) for n, (figure, shown) in made.items()}


def _moving(sweep: Sweep, kept: Kept) -> Kept:
    """A control that keeps only its start leaves the sweep, and is shown as a line of text."""
    sweep.controls = [control for control, positions in kept.items() if len(positions) > 1]
    return {control: kept[control] for control in sweep.controls}


def _kept(sweep: Sweep, budget: int, wishes: Wishes) -> Kept:
    controls = sweep.controls
    sizes = [
        control.size if wishes.states else min(control.size, control.limit) for control in controls
    ]
    thin = [partial(k.thinned, linked=wishes.linked.get(k.name, ())) for k in controls]
    return dict(zip(controls, within(budget, sizes, thin), strict=True))


def _budget(sweep: Sweep, states: SweptStates, wishes: Wishes) -> int:
    """From the size of a few states, and never from the time that they took."""
    if wishes.states == "all":
        if (whole := math.prod(control.size for control in sweep.controls)) > MAX_STATES:
            message = f"it has {whole:,} states, and the limit is {MAX_STATES:,}"
            raise FigureError(message, "give `states` a number, or the sliders larger steps")
        return whole
    budget = wishes.states or QUICK_STATES
    kept = _kept(sweep, budget, wishes)
    sample = states.at(_neighbours(kept), math.prod(map(len, kept.values())))
    parts = list(zip(*(seen.states for seen in sample), strict=True))
    sweep.is_too_crowded = are_too_crowded([state for part in parts for state in part])
    if not (wishes.states or all(map(reuses_axes, parts))):
        budget = SLOW_STATES
    room = 0.9 * MAX_PACKED_BYTES if wishes.states else PAGE_BYTES
    each = max(sum(map(added_bytes, parts)), 1)
    # A slider with only its start and one end hides half its range, which is worth a larger page.
    with_both_ends = math.prod(min(control.size, _FEWEST_STATES) for control in sweep.controls)
    fewest = with_both_ends if with_both_ends * each <= HEAVY else _FEWEST_STATES
    return min(budget, max(int(room / each), fewest))


def _neighbours(kept: Kept) -> list[Place]:
    """A run round the middle of every control, since a state at one end is often nearly empty."""
    middle, count = 0, 1
    for size in map(len, kept.values()):
        middle, count = middle * size + size // 2, count * size
    first = max(min(middle - _SAMPLE // 2, count - _SAMPLE), 0)
    return list(islice(product(*kept.values()), first, first + _SAMPLE))


def _what_was_kept(kept: Kept, wishes: Wishes, budget: int) -> str:
    whole, now = math.prod(control.size for control in kept), math.prod(map(len, kept.values()))
    if now == whole:
        return ""
    each = ", ".join(f"{len(kept[k]):,} of {k.size:,} for {k.name}" for k in kept)
    more = "all" if whole <= 10 * budget else min(4 * budget, MAX_STATES)
    remedy = f"start the cell with `#| states: {more}` to keep more"
    if isinstance(wishes.states, int) and budget < wishes.states:
        remedy = f"more would pass the limit of {MAX_PACKED_BYTES // 10**6} MB"
    return f"it keeps {now:,} of its {whole:,} states (positions: {each}); {remedy}"


def _made(kept: Kept, seen: Sequence[Seen], part: int, lang: str, notice: str) -> Made:
    figure = Figure(lang)
    figure.notice(*filter(None, [notice]))
    grid = States([control.add_to(figure, positions) for control, positions in kept.items()])
    shown = [each.states[part] for each in seen]
    picture, distinct = panel_of(shown, grid.names, grid.first)
    figure.parts.messages += _failures(shown, grid)
    compiled = compile_drawn(figure.parts, picture, {})
    looks, labels = _looks(kept, seen, grid)
    characters = compiled.math_characters | math_characters(labels)
    return Made(
        replace(compiled, controls_first=True, looks=looks, math_characters=characters), distinct
    )


def _looks(kept: Kept, seen: Sequence[Seen], grid: States) -> tuple[str, list[str]]:
    """How the controls change from state to state, as `looks.js` reads it; and their labels."""
    changing, labels = [], []
    for n, (control, positions) in enumerate(kept.items()):
        known: dict[object, int] = {}
        looks: list[dict[str, object]] = []
        order = []
        for widget in (each.controls[n] for each in seen):
            key = widget and tuple(map(widget.state.get, ("description", "min", "max")))
            if key not in known:
                known[key] = len(looks)
                labels.append(label := control.label_in(widget or control.widget))
                steps = widget and control.allowed(widget, positions)
                looks.append({"label": for_runtime([label])[0], "steps": steps, "hidden": not key})
            order.append(known[key])
        if len(looks) > 1 and control.name in grid.names:
            changing.append({"name": control.name, "looks": looks, "order": order})
    packed = json.dumps({"controls": grid.names, "changing": changing}, separators=(",", ":"))
    return packed if changing else "", labels


def _failures(shown: Sequence[State], grid: States) -> Iterator[Message]:
    if errors := {n: error for n, state in enumerate(shown) if (error := error_in(state))}:
        first = min(errors)
        message = f"{len(errors):,} of its {grid.count:,} states fail, and show their error"
        error = errors[first].partition("\n")[0]
        yield Message(message, f"the first is {error} (with {grid.describe(first)})", "warning")
