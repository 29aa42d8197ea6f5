"""From the values that a link in the prose names, such as `prior=0.2`, to controls' positions."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from heapq import nsmallest
from typing import NamedTuple
from urllib.parse import unquote, urlencode

from cutline.figures.compiled import Compiled, ControlView, FigureError
from cutline.problems import suggest
from cutline.text import truth

_FEWEST_DIGITS = 3  # of a rounded value: 0.333 stands for 1/3, but 0.3 does not
_MOST_LISTED = 12


class _Near(NamedTuple):
    gap: float
    position: int
    value: float


def positions_for(figure: Compiled, query: str) -> dict[str, int]:
    """A slider that depends on another control brings that one's position with it."""
    wanted = _pairs(query)
    controls = {control.name: control for control in figure.controls}
    for name in wanted:
        if name not in controls:
            message = f"the figure has no control '{name}'"
            raise FigureError(message, suggest(name, controls, "controls"))
    positions: dict[str, int] = {}
    for control in figure.controls:  # each comes after the one that it depends on
        if control.name in wanted:
            row = positions.setdefault(control.by, controls[control.by].index) if control.by else 0
            positions[control.name] = _position(control, row, wanted[control.name])
    return positions


def share_query(figure_id: str, positions: Mapping[str, int]) -> str:
    """What makes a page open with the figure at these positions."""
    return urlencode({f"{figure_id}.{name}": index for name, index in positions.items()})


def _pairs(query: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in query.split("&"):
        # A plus is itself, as in 1e+3 or C++.
        name, equals, value = map(unquote, pair.partition("="))
        if not (name and equals and value):
            message = f"'{unquote(pair)}' does not set a control"
            raise FigureError(message, "write NAME=VALUE, with & between several")
        if name in pairs:
            raise FigureError(f"the link sets '{name}' twice", "keep one of them")
        pairs[name] = value
    return pairs


def _position(control: ControlView, row: int, wanted: str) -> int:
    """By its value if one is that, else by the text that the reader sees, else by rounding."""
    values, texts = control.values[row], control.rows[row]
    nearest = _two_nearest(values, wanted)
    # A grid of floats misses a round number, zero too, by an error of its neighbours' size.
    if nearest and nearest[0].gap <= 1e-12 * max(abs(each.value) for each in nearest):
        return nearest[0].position
    for spellings in (list(map(str, values)), texts, [text.replace("−", "-") for text in texts]):
        if wanted in spellings:
            return spellings.index(wanted)
    if set(values) <= {"false", "true"} and (said := str(truth(wanted)).lower()) in values:
        return values.index(said)
    if nearest and nearest[0].gap <= _rounding(wanted):
        return nearest[0].position
    message = f"the control '{control.name}' has no value '{wanted}'"
    raise FigureError(message, _hint(values, wanted, nearest))


def _two_nearest(values: Sequence[float | str], wanted: str) -> list[_Near]:
    try:
        number = float(wanted)
    except ValueError:
        return []
    near = (_Near(abs(v - number), i, v) for i, v in enumerate(values) if isinstance(v, float))
    return nsmallest(2, (each for each in near if math.isfinite(each.gap)))


def _rounding(number: str) -> float:
    """How far from a value its rounded form may be."""
    _, digits, exponent = Decimal(number).as_tuple()
    is_rounded = len(digits) >= _FEWEST_DIGITS and int(exponent) < 0
    return 0.5 * 10.0 ** int(exponent) if is_rounded else 0


def _hint(values: Sequence[float | str], wanted: str, nearest: Sequence[_Near]) -> str:
    if len(nearest) == 2:
        return "the nearest are {:.10g} and {:.10g}".format(*sorted(n.value for n in nearest))
    known = [f"{value:.10g}" if isinstance(value, float) else value for value in values]
    if len(known) > _MOST_LISTED and isinstance(values[0], float):
        return f"its values are numbers from {known[0]} to {known[-1]}"
    return suggest(wanted, known, "values")
