"""A sweep as a figure: within a budget of states and bytes, and with its failures counted."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from cutline.cells.widgets.controls import WidgetControl
from cutline.cells.widgets.panel import panel_of
from cutline.cells.widgets.sweep import Sweep
from cutline.cells.widgets.thinning import shares, thinned, walk
from cutline.cells.widgets.view import State, error_in, is_plot
from cutline.figures.compiled import Compiled
from cutline.figures.compiler import compile_drawn
from cutline.figures.figure import Figure
from cutline.figures.pool import MAX_PACKED_BYTES
from cutline.figures.states import States
from cutline.jobs.child import tally
from cutline.problems import Message

#: The budget where a cell states none. A plot takes ten times as long as a text.
STATES_WITH_PLOTS, STATES_OF_TEXT = 300, 1_000
PAGE_BYTES = 2_000_000
_FEWEST_STATES = 3


def figure_of(sweep: Sweep, states: int | None, lang: str) -> tuple[Compiled, tuple[State, ...]]:
    """Its controls, and its distinct states. `states` is the cell's own budget."""
    budget = _budget(sweep.samples, states)
    counts = shares([control.size for control in sweep.controls], budget)
    kept = {k: thinned(k.size, k.start, n) for k, n in zip(sweep.controls, counts, strict=True)}
    figure = Figure(lang)
    if any(len(kept[control]) < control.size for control in kept):
        figure.notice(_what_was_kept(kept, states, budget))
    moving = {control: positions for control, positions in kept.items() if len(positions) > 1}
    sweep.controls = list(moving)  # the others are then shown at their values
    grid = States([control.add_to(figure, positions) for control, positions in moving.items()])

    shown = _swept(sweep, moving)
    picture, distinct = panel_of(shown, grid.names, grid.first)
    figure.parts.messages += _failures(shown, grid)
    compiled = compile_drawn(figure.parts, picture, {})
    return replace(compiled, controls_first=True), distinct


def _budget(samples: Sequence[State], states: int | None) -> int:
    """From the size of a few states, and never from the time that they took."""
    texts = [text.encode(errors="replace") for text in dict.fromkeys(map(repr, samples))]
    in_memory = MAX_PACKED_BYTES * len(texts) // sum(map(len, texts))
    if states:
        return min(states, max(in_memory, _FEWEST_STATES))
    # What a state adds to those before it, deflated and in base 64.
    together, alone = (len(zlib.compress(b"".join(some))) for some in (texts, texts[:1]))
    added = 4 / 3 * (together - alone) / (len(texts) - 1) if len(texts) > 1 else 1
    has_plots = any(is_plot(output) for state in samples for output in state)
    affordable = max(min(in_memory, int(PAGE_BYTES / max(added, 1))), _FEWEST_STATES)
    return min(STATES_WITH_PLOTS if has_plots else STATES_OF_TEXT, affordable)


def _what_was_kept(kept: dict[WidgetControl, list[int]], states: int | None, budget: int) -> str:
    whole, now = math.prod(control.size for control in kept), math.prod(map(len, kept.values()))
    each = ", ".join(
        f"{len(kept[control]):,} of {control.size:,} for {control.name}" for control in kept
    )
    remedy = f"start the cell with `#| states: {min(whole, 4 * budget)}` to keep more"
    if states and budget < states:
        remedy = f"more would pass the limit of {MAX_PACKED_BYTES // 10**6} MB"
    return f"it keeps {now:,} of its {whole:,} states (positions: {each}); {remedy}"


def _swept(sweep: Sweep, kept: dict[WidgetControl, list[int]]) -> list[State]:
    """In the order in which the runtime numbers them."""
    sizes = [len(positions) for positions in kept.values()]
    tally.total += math.prod(sizes)
    shown = {}
    for indices in walk(sizes):
        shown[indices] = sweep.state({k: kept[k][i] for k, i in zip(kept, indices, strict=True)})
        tally.done += 1
    return [shown[indices] for indices in product(*map(range, sizes))]


def _failures(shown: Sequence[State], grid: States) -> list[Message]:
    errors = {number: error for number, state in enumerate(shown) if (error := error_in(state))}
    if not errors:
        return []
    first = min(errors)
    message = f"{len(errors):,} of its {grid.count:,} states fail, and show their error"
    error = errors[first].partition("\n")[0]
    return [Message(message, f"the first is {error} (with {grid.describe(first)})", "warning")]
