"""One store for all the numbers of a figure, in which equal arrays and slices are shared."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutline.figures.compiled import FigureError

MAX_PACKED_BYTES = 20_000_000
# Copies of the arrays that slices were cut from. Past this, a slice is stored on its own.
_PARENT_BUDGET = 256_000_000

Floats = NDArray[np.float64]


@dataclass(eq=False)
class Lane:
    """An array of which only the `used` parts are written out."""

    values: Floats
    used: NDArray[np.bool_]


@dataclass(eq=False)
class Block:
    """The lanes that one column brought in, which are alike and so compress well together."""

    bits: int
    lanes: list[Lane] = field(default_factory=list)


class Span(NamedTuple):
    lane: Lane
    start: int
    length: int


class Pool:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._spans: dict[object, Span] = {}
        self._lanes: dict[object, Lane] = {}
        self._parents: dict[object, Lane] = {}
        self._parent_bytes = 0
        self._bytes = 0

    def block(self, bits: int) -> Block:
        self.blocks.append(Block(bits))
        return self.blocks[-1]

    def add(self, array: NDArray[Any], block: Block) -> Span:
        """Store a one-dimensional array, or find where it already is."""
        values = floats(array)
        key = _key(values, block)
        if (span := self._spans.get(key)) is None:
            span = self._slice(array, values, block) or Span(
                self._lane(values, block), 0, len(values)
            )
            self._spans[key] = span
            used = span.lane.used[span.start : span.start + span.length]
            self.spend((span.length - int(np.count_nonzero(used))) * block.bits // 8)
            used[:] = True
        return span

    def spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MAX_PACKED_BYTES:
            raise OverBudget

    def _lane(self, values: Floats, block: Block) -> Lane:
        key = _key(values, block)
        if key not in self._lanes:
            self._lanes[key] = Lane(values, np.zeros(len(values), bool))
            block.lanes.append(self._lanes[key])
        return self._lanes[key]

    def _slice(self, array: NDArray[Any], values: Floats, block: Block) -> Span | None:
        base = array.base
        if not isinstance(base, np.ndarray) or base.dtype != array.dtype or not base.flags.forc:
            return None
        step, odd = divmod(array.strides[0], array.itemsize)
        if odd or not step or not len(array):
            return None
        start, phase = divmod((array.ctypes.data - base.ctypes.data) // array.itemsize, abs(step))
        parent = base.ravel("K")[phase :: abs(step)]
        if step < 0:
            parent, start = parent[::-1], len(parent) - 1 - start

        # The address is only a hint: memory is reused and arrays are changed in place.
        address = (base.ctypes.data, step, phase, _family(block))
        lane = self._parents.get(address)
        if lane is None or lane.values[start : start + len(values)].tobytes() != values.tobytes():
            if self._parent_bytes + parent.size * 8 > _PARENT_BUDGET:
                return None
            known = len(self._lanes)
            lane = self._parents[address] = self._lane(floats(parent), block)
            self._parent_bytes += lane.values.nbytes * (len(self._lanes) - known)
        return Span(lane, start, len(values))


class OverBudget(FigureError):
    def __init__(self, controls: str = "the figure") -> None:
        super().__init__(
            f"the states of {controls} take more than {MAX_PACKED_BYTES // 10**6} MB packed",
            "use fewer positions or points, return slices of one array, or pass bits=8",
        )


def floats(array: NDArray[Any]) -> Floats:
    """A copy in which NaN stands for all that cannot be drawn; times are in milliseconds."""
    if array.dtype.kind in "Mm":
        zero = np.datetime64(0, "ms") if array.dtype.kind == "M" else np.timedelta64(0, "ms")
        array = (array - zero) / np.timedelta64(1, "ms")
    values = np.array(array, dtype=np.float64)
    values[~np.isfinite(values)] = np.nan
    return values


def _family(block: Block) -> Block | None:
    # A column with a precision of its own shares with no other.
    return None if block.bits == 32 else block


def _key(values: Floats, block: Block) -> object:
    return hashlib.sha256(values.tobytes()).digest(), _family(block)
