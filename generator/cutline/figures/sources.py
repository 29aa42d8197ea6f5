"""The plot data of one `@fig.source`, gathered over all of its states."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np

from cutline.figures.compiled import FigureError
from cutline.figures.packing import Packer, to_json
from cutline.figures.pool import Floats, OverBudget, Pool, Span, drawable
from cutline.figures.states import StateError, States
from cutline.figures.values import Data, Kind, classify, named, require_same_names

_FLOATS = frozenset([float, np.float64])
_BATCH = 32_768  # numbers searched at once: few enough to stay in the processor's cache


class Column:
    """A state is one span of the pool, or one for each row if the rows are arrays or images."""

    def __init__(self, name: str, pool: Pool, bits: int) -> None:
        self.kind: Kind | None = None
        self._name, self._pool = name, pool
        self._block = pool.block(bits)
        self._spans: list[Span] = []
        self._firsts = [0]  # of each state's spans, and of the next state's
        self._widths: list[int] = []
        self._codes: dict[str | bytes, int] = {}
        self._items: list[Any] = []

    def add(self, cells: Any) -> None:
        """Store one state."""
        if type(cells) is list and _FLOATS.issuperset(map(type, cells)) and cells:
            cells = np.array(cells, dtype=np.float64)
        is_usual = type(cells) is np.ndarray and cells.ndim == 1 and cells.dtype.kind in "fiu"
        if is_usual and self.kind == "numbers":
            self._spans.append(self._pool.add(cells, self._block))
        elif len(cells):
            self._add_any(cells)
        self._firsts.append(len(self._spans))

    def state(self, number: int) -> Any:
        """As Bokeh takes it."""
        rows = range(self._firsts[number], self._firsts[number + 1])
        arrays = [drawable(self._spans[row].data) for row in rows]
        if not arrays or self.kind == "ragged":
            return arrays
        if self.kind == "items":
            return [self._items[int(code)] for code in arrays[0]]
        if self.kind in ("image", "rgba"):
            if self.kind == "rgba":
                arrays = [array.astype(np.int32).view(np.uint32) for array in arrays]
            widths = self._widths[rows.start : rows.stop]
            return [a.reshape(-1, w or 1) for a, w in zip(arrays, widths, strict=True)]
        return arrays[0]

    def extreme_states(self) -> list[int]:
        """Those with its least value, its greatest, and its least positive, for a log axis."""
        if self.kind in ("items", "rgba"):
            return []
        best: dict[str, tuple[float, int]] = {}
        for rows in self._batches():
            values = np.frombuffer(b"".join([self._spans[row].data for row in rows]))
            for which, value in _extremes(values).items():
                score = -value if which == "greatest" else value
                if score < best.get(which, (np.inf,))[0]:
                    ends = list(accumulate(self._spans[row].length for row in rows))
                    best[which] = (score, rows[bisect_right(ends, (values == value).argmax())])
        return [bisect_right(self._firsts, row) - 1 for _, row in best.values()]

    def pack(self, packer: Packer) -> dict[str, Any]:
        return {
            "kind": "numbers" if self.kind in (None, "blank") else self.kind,
            "firsts": packer.add(self._firsts),
            "starts": packer.add([packer.offset(span) for span in self._spans]),
            "lengths": packer.add([span.length for span in self._spans]),
            **({"widths": packer.add(self._widths)} if self._widths else {}),
            **({"items": self._items} if self.kind == "items" else {}),
        }

    def _add_any(self, cells: Any) -> None:
        try:
            kind, parts = classify(cells)
        except FigureError as error:
            raise FigureError(f"in column '{self._name}', {error.message}", error.hint) from None
        if kind != self.kind:
            self._become(kind)
        if self.kind == "items":
            parts = [np.array([self._code(item) for item in parts], dtype=np.float64)]
        elif kind == "blank":
            parts = [np.full(len(parts), np.nan)]
        for array in parts:
            if array.ndim == 2:
                self._widths.append(array.shape[1])
                array = (array.view(np.int32) if kind == "rgba" else array).reshape(-1)
            self._spans.append(self._pool.add(array, self._block))

    def _become(self, kind: Kind) -> None:
        flat = ("numbers", "items")
        if kind == "blank" and self.kind in flat:
            return
        if self.kind and not (self.kind == "blank" and kind in flat):
            message = f"column '{self._name}' holds {self.kind} in one state, {kind} in another"
            raise FigureError(message)
        self.kind = kind
        if kind in ("items", "rgba"):  # codes and pixels would not survive quantising
            self._block = self._pool.block(32)
        if kind == "items":
            blanks = (np.full(span.length, self._code(None)) for span in self._spans)
            self._spans = [self._pool.add(codes, self._block) for codes in blanks]

    def _code(self, item: Any) -> int:
        key = item if isinstance(item, str) else to_json(item)
        if key not in self._codes:
            self._pool.spend(len(to_json(item)))
            self._codes[key] = len(self._items)
            self._items.append(item)
        return self._codes[key]

    def _batches(self) -> Iterator[list[int]]:
        """The first place of each span that is not empty."""
        seen: set[Span] = set()
        batch, size = [], 0
        for row, span in enumerate(self._spans):
            if span.length and span not in seen:
                seen.add(span)
                batch.append(row)
                if (size := size + span.length) > _BATCH:
                    yield batch
                    batch, size = [], 0
        if batch:
            yield batch


class Source:
    """Calls `function` for each state at once, so that it sees its variables as they are now."""

    def __init__(self, function: Callable[..., Any], states: States, pool: Pool, bits: int) -> None:
        from bokeh.models import ColumnDataSource  # a figure of pictures need not load Bokeh

        self.states = states
        self._pool, self._bits = pool, bits
        self._columns: dict[str, Column] = {}
        try:
            states.visit(function, self._take)
        except StateError as error:
            if isinstance(error.__cause__, OverBudget):
                raise OverBudget(str(states)) from None
            raise
        name = getattr(function, "__name__", None)
        self.model = ColumnDataSource(self.state(states.first), name=name)

    def state(self, number: int) -> Data:
        return {name: column.state(number) for name, column in self._columns.items()}

    @cached_property
    def samples(self) -> list[Data]:
        """The states in which some column is at its least or greatest, to fit the axes to."""
        numbers = {n for column in self._columns.values() for n in column.extreme_states()}
        return [self.state(number) for number in sorted(numbers)]

    def pack(self, packer: Packer) -> dict[str, Any]:
        columns = [[name, column.pack(packer)] for name, column in self._columns.items()]
        return {"controls": self.states.names, "columns": columns}

    def _take(self, number: int, data: Any) -> None:
        if number == 0 or type(data) is not dict or data.keys() != self._columns.keys():
            data = named(data)
            if number == 0:
                self._columns = {name: Column(name, self._pool, self._bits) for name in data}
            require_same_names(data, self._columns)
        for name, cells in _rectangular(data).items():
            self._columns[name].add(cells)


def _extremes(values: Floats) -> dict[str, float]:
    low, high = values.min(), values.max()
    if not np.isfinite([low, high]).all():
        values = values[np.isfinite(values)]
        low, high = values.min(initial=np.inf), values.max(initial=-np.inf)
    positive = low if low > 0 else values[values > 0].min(initial=np.inf)
    return {"least": low, "greatest": high, "positive": positive}


def _rectangular(data: Data) -> Data:
    """Columns of one length; a single value is repeated to fit."""
    lengths = {name: len(value) for name, value in data.items() if _is_column(value)}
    if len(distinct := set(lengths.values())) > 1:
        shown = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise FigureError(f"the columns differ in length: {shown}", "give each row every column")
    if len(lengths) == len(data):
        return data
    length = distinct.pop() if distinct else 1
    return {name: value if name in lengths else [value] * length for name, value in data.items()}


def _is_column(value: Any) -> bool:
    if type(value) is np.ndarray:
        return value.ndim > 0
    is_sized = hasattr(value, "__len__") and not isinstance(value, str)
    return is_sized and getattr(value, "shape", None) != ()
