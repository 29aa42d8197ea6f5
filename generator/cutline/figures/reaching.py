"""Finding the states of a compiled figure that meet a goal."""

import base64
import json
import math
import zlib
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import Any, NamedTuple

from cutline.figures.compiled import MAX_STATES, Compiled, ControlView
from cutline.figures.goals import Goal, Value, miss, named_sides
from cutline.problems import Refusal, suggest

_Positions = Mapping[str, int]
#: By a packed block's type, the codes of its words and of its numbers.
_CODES = {"f8": ("Q", "d"), "f4": ("I", "f"), "i4": ("I", "i")}


class Reached(NamedTuple):
    figure: str
    #: The controls that matter, each with its most positions. States are numbered over these.
    sizes: Mapping[str, int]
    meets: str  # a bit for each state, the lowest first, in base64
    example: _Positions  # the one nearest the start
    is_met_at_start: bool


class _Column(NamedTuple):
    controls: Sequence[str]
    values: Sequence[Value]
    at: Callable[[_Positions], Value]


def reach(figure: Compiled, goal: Goal) -> Reached:
    """Raises `Refusal`, also if no state meets the goal."""
    controls = {control.name: control for control in figure.controls}
    columns = _columns(figure, goal, controls)
    _check_kinds(goal, columns)
    used = {name for column in columns.values() for name in column.controls}
    axes = [control for control in figure.controls if control.name in used]
    sizes = {axis.name: max(axis.counts) for axis in axes}
    if (count := math.prod(sizes.values())) > MAX_STATES:
        message = f"the goal ranges over {count:,} states, and the limit is {MAX_STATES:,}"
        raise Refusal(message, "name readouts that depend on fewer controls")
    spans = {name: _span(column.values) for name, column in columns.items()}
    bits, best = bytearray(-(-count // 8)), None
    for number, at in _states(axes):
        off = miss(goal.condition, {name: one.at(at) for name, one in columns.items()}, spans)
        steps = (abs(at[axis.name] - axis.index) / sizes[axis.name] for axis in axes)
        moved = sum(len(axes) + step for step in steps if step)  # by the fewest controls first
        bits[number // 8] |= (not off) << number % 8
        if best is None or (off, moved) < best[:2]:
            best = (off, moved, at)
    assert best
    off, moved, at = best
    if off:
        named = {**{axis.name: _of_control(axis) for axis in axes}, **columns}
        nearest = ", ".join(f"{name}={_brief(column.at(at))}" for name, column in named.items())
        raise Refusal(f"no state of '{goal.figure}' meets the goal", f"the nearest has {nearest}")
    return Reached(goal.figure, sizes, base64.b64encode(bits).decode(), at, not moved)


def _states(axes: Sequence[ControlView]) -> Iterator[tuple[int, _Positions]]:
    """Those that a reader can reach: a slider may have fewer positions than its most."""
    names, counts = [axis.name for axis in axes], [axis.counts for axis in axes]
    ragged = [(axis, own) for axis, own in zip(axes, counts, strict=True) if axis.by]
    for number, positions in enumerate(product(*(range(max(own)) for own in counts))):
        at = dict(zip(names, positions, strict=True))
        if all(at[axis.name] < own[at[axis.by]] for axis, own in ragged):
            yield number, at


def _columns(
    figure: Compiled, goal: Goal, controls: Mapping[str, ControlView]
) -> dict[str, _Column]:
    known = [*figure.readouts, *controls]
    for name in goal.names:
        if name not in known:
            message = f"'{goal.figure}' has no readout or control '{name}'"
            raise Refusal(message, suggest(name, known, "names"))
    text, _, data = zlib.decompress(base64.b64decode(figure.states)).partition(b"\n")
    header = json.loads(text)
    packed = {readout["name"]: readout for readout in header["readouts"]}
    return {
        name: _of_readout(packed[name], header["blocks"], data, controls)
        if name in packed
        else _of_control(controls[name])
        for name in goal.names
    }


def _of_control(control: ControlView) -> _Column:
    def at(positions: _Positions) -> Value:
        return control.values[positions[control.by] if control.by else 0][positions[control.name]]

    values = [value for row in control.values for value in row]
    return _Column([*filter(None, (control.by, control.name))], values, at)


def _of_readout(
    packed: Mapping[str, Any],
    blocks: Sequence[Mapping[str, Any]],
    data: bytes,
    controls: Mapping[str, ControlView],
) -> _Column:
    values: Sequence[Value] = [t if isinstance(t, str) else t["text"] for t in packed["texts"]]
    if packed["values"] is not None:
        values = _numbers(packed["values"], blocks, data)
    sizes = {name: max(controls[name].counts) for name in packed["controls"]}

    def at(positions: _Positions) -> Value:
        number = 0
        for name, size in sizes.items():
            number = number * size + positions[name]
        return values[number]

    return _Column([*sizes], values, at)


def _numbers(offset: int, blocks: Sequence[Mapping[str, Any]], data: bytes) -> list[float]:
    """The block at `offset`, as `packing.py` wrote it. A build from the cache loads no numpy."""
    for block in blocks:
        count, width = block["count"], int(block["type"][1])
        if not offset and count:
            break
        offset, data = offset - count, data[count * width :]
    joined = bytearray(count * width)
    for plane in range(width):
        joined[plane::width] = data[plane * count : (plane + 1) * count]
    as_word, as_number = _CODES[block["type"]]
    words = array(as_word, joined)
    for _ in range(block["order"]):
        words = array(as_word, (total % 256**width for total in accumulate(words)))
    return [float(number) for number in array(as_number, words.tobytes())]


def _check_kinds(goal: Goal, columns: Mapping[str, _Column]) -> None:
    """A text is never less or more than anything, and so such a goal is a slip."""
    for side, other, comparison in named_sides(goal.condition):
        values = dict.fromkeys(columns[side.text].values)
        texts = [value for value in values if isinstance(value, str)]
        name = f"{goal.figure}.{side.text}"
        if len(texts) == len(values) and (comparison.is_of_order or isinstance(other, float)):
            raise Refusal(f"{name} is text, not a number", f"write {name} == '{texts[0]}'")
        if isinstance(other, str) and other not in texts:
            hint = suggest(other, texts, "values") if texts else "it is a number"
            raise Refusal(f"{name} is never '{other}'", hint)


def _span(values: Sequence[Value]) -> float:
    finite = [value for value in values if isinstance(value, float) and math.isfinite(value)]
    return (max(finite) - min(finite) if finite else 0) or 1.0


def _brief(value: Value) -> str:
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
