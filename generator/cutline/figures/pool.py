"""One store for all the numbers of a figure, in which equal arrays and slices are shared.

It is asked once for each column of each state, so it keeps arrays as the bytes that it looks them
up by, and leaves all that it can to be done for a whole block at once.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutline.figures.compiled import FigureError

MAX_PACKED_BYTES = 20_000_000
# Copies that are kept only to be recognised: of slices, and of the arrays that they were cut from.
_SLICE_BUDGET = 32_000_000
_PARENT_BUDGET = 256_000_000
_FLOAT = np.dtype(np.float64)

Floats = NDArray[np.float64]


@dataclass(eq=False, slots=True)
class Lane:
    """An array of float64. Where it has a mask, `used`, only those parts are written out."""

    data: bytes
    used: NDArray[np.bool_] | None = None


@dataclass(eq=False, slots=True)
class Span:
    lane: Lane
    start: int
    length: int

    @property
    def data(self) -> bytes:
        return self.lane.data[8 * self.start : 8 * (self.start + self.length)]


@dataclass(eq=False)
class _Known:
    """What has been stored at one precision, by its bytes."""

    spans: dict[bytes, Span] = field(default_factory=dict)
    parents: dict[bytes, Lane] = field(default_factory=dict)
    parents_by_address: dict[tuple[int, int, int], Lane] = field(default_factory=dict)


@dataclass(eq=False)
class Block:
    """The lanes that one column brought in, which are alike and so compress well together."""

    bits: int
    known: _Known
    lanes: list[Lane] = field(default_factory=list)


class Pool:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._shared = _Known()
        self._bytes = self._slice_bytes = self._parent_bytes = 0

    def block(self, bits: int) -> Block:
        # A column with a precision of its own shares with no other.
        self.blocks.append(Block(bits, self._shared if bits == 32 else _Known()))
        return self.blocks[-1]

    def add(self, array: NDArray[Any], block: Block) -> Span:
        """Store a one-dimensional array, or find where it already is."""
        data = (array if array.dtype is _FLOAT else floats(array)).tobytes()
        spans = block.known.spans
        if span := spans.get(data):
            return span
        if array.base is not None and (span := self._slice(array, data, block)):
            if self._slice_bytes < _SLICE_BUDGET:
                self._slice_bytes += len(data)
                spans[data] = span
            return span
        if lane := block.known.parents and block.known.parents.get(data):
            span = spans[data] = self._use(Span(lane, 0, len(array)), block)
            return span
        block.lanes.append(lane := Lane(data))
        span = spans[data] = Span(lane, 0, len(array))
        self.spend(span.length * block.bits // 8)
        return span

    def spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MAX_PACKED_BYTES:
            raise OverBudget

    def _use(self, span: Span, block: Block) -> Span:
        if span.lane.used is not None:
            used = span.lane.used[span.start : span.start + span.length]
            self.spend((span.length - int(np.count_nonzero(used))) * block.bits // 8)
            used[:] = True
        return span

    def _slice(self, array: NDArray[Any], data: bytes, block: Block) -> Span | None:
        base = array.base
        if not isinstance(base, np.ndarray) or base.dtype != array.dtype or not base.flags.forc:
            return None
        step, odd = divmod(array.strides[0], array.itemsize)
        if odd or not step or not 0 < len(array) < base.size:
            return None
        origin = base.ctypes.data
        start, phase = divmod((array.ctypes.data - origin) // array.itemsize, abs(step))
        parent = base.ravel("K")[phase :: abs(step)]
        if step < 0:
            parent, start = parent[::-1], len(parent) - 1 - start

        # The address is only a hint: memory is reused and arrays are changed in place.
        lane = block.known.parents_by_address.get((origin, step, phase))
        if lane is None or not lane.data.startswith(data, 8 * start):
            if (lane := self._parent(parent, block)) is None:
                return None
            block.known.parents_by_address[origin, step, phase] = lane
        return self._use(Span(lane, start, len(array)), block)

    def _parent(self, array: NDArray[Any], block: Block) -> Lane | None:
        if self._parent_bytes + array.size * 8 > _PARENT_BUDGET:
            return None
        data = (array if array.dtype is _FLOAT else floats(array)).tobytes()
        if (whole := block.known.spans.get(data)) and len(whole.lane.data) == len(data):
            return whole.lane
        if data not in block.known.parents:
            self._parent_bytes += len(data)
            block.lanes.append(Lane(data, np.zeros(array.size, bool)))
            block.known.parents[data] = block.lanes[-1]
        return block.known.parents[data]


class OverBudget(FigureError):
    def __init__(self, controls: str = "the figure") -> None:
        super().__init__(
            f"the states of {controls} take more than {MAX_PACKED_BYTES // 10**6} MB packed",
            "use fewer positions or points, return slices of one array, or pass bits=8",
        )


def floats(array: NDArray[Any]) -> Floats:
    """Times are in milliseconds."""
    if array.dtype.kind in "Mm":
        zero = np.datetime64(0, "ms") if array.dtype.kind == "M" else np.timedelta64(0, "ms")
        array = (array - zero) / np.timedelta64(1, "ms")
    return array.astype(np.float64)


def drawable(data: bytes) -> Floats:
    """A copy in which NaN stands for all that cannot be drawn."""
    values = np.frombuffer(data)
    return np.where(np.isfinite(values), values, np.nan)
