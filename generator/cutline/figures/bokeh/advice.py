"""What an author should be told about axes on which little or nothing can be seen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from cutline.figures.bokeh import ranges, specs
from cutline.figures.bokeh.poster import formats
from cutline.figures.bokeh.specs import Unsupported, is_a
from cutline.problems import Message

_LEAST_SHARE = 0.2
#: Where a bar or an area starts, which is 0 unless the author says otherwise.
_BASES = {
    "y": {"VBar": "bottom", "Quad": "bottom", "VArea": "y1"},
    "x": {"HBar": "left", "Quad": "left", "HArea": "x1"},
}


def dwarfed_first_states(
    held: Sequence[Any], plots: Sequence[Any], samples: ranges.Samples
) -> Iterator[Message]:
    """A notice for each of the `held` ranges that other states stretch far past the first."""
    for found in held:
        marks = list(ranges.marks_on(found, plots))
        # Lone points have no shape to be flattened, wherever they move.
        if all(specs.length(mark.renderer.data_source.data) < 2 for mark in marks):
            continue
        log = ranges.has_log_use(found, plots)
        first = ranges.placeable((part for m in marks for part in ranges.reach(m, [{}])), log)
        ends = specs.numbers([found.start, found.end])
        measure: Any = np.log if log else np.asarray
        share = np.ptp(measure(first)) / np.ptp(measure(ends)) if first.size else 1
        if share < _LEAST_SHARE and _is_outgrown(first, marks, samples, log):
            axis = marks[0].dimension
            start, end = formats.basic([float(f"{each:.3g}") for each in ends])
            filled = f"{share:.0%}" if share >= 0.01 else "under 1%"
            yield Message(
                f"the first state fills {filled} of the {axis} axis, which runs from "
                f"{start} to {end} to hold every state; call "
                f'fig.rescale(plot, "{axis}") to fit it to each state, or set {axis}_range',
                severity="notice",
            )


def _is_outgrown(
    first: specs.Floats, marks: list[ranges.Mark], samples: ranges.Samples, log: bool
) -> bool:
    """Padding, or an end that the author gave, may also leave an axis nearly empty."""
    parts = (part for m in marks for part in ranges.reach(m, ranges.every_state(m, samples)))
    return bool(np.ptp(ranges.placeable(parts, log)) > 2 * np.ptp(first))


def bars_from_zero(plots: Sequence[Any]) -> Iterator[Message]:
    """A warning for each glyph that starts where a log axis has no place."""
    for plot in plots:
        for renderer in (r for r in plot.renderers if is_a(r, "GlyphRenderer")):
            kind = type(renderer.glyph).__name__
            for axis, bases in _BASES.items():
                name = bases.get(kind)
                if name and ranges.is_log(plot, axis, getattr(renderer, f"{axis}_range_name")):
                    with suppress(Unsupported, TypeError, ValueError):
                        starts = specs.evaluate(renderer.glyph, name, renderer.data_source.data)
                        if len(starts) and (specs.numbers(starts) <= 0).all():
                            yield Message(
                                f"{kind.lower()} draws nothing, because its `{name}` is "
                                f"{starts[0]:g} and the {axis} axis is logarithmic",
                                f"pass a positive `{name}`, such as the start of {axis}_range",
                                "warning",
                            )
