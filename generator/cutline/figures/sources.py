"""The plot data of one `@fig.source`, gathered over all of its states."""

import math
from collections.abc import Callable
from datetime import date
from typing import Any

import numpy as np
from bokeh.models import ColumnDataSource
from numpy.typing import NDArray

from cutline.figures.compiled import FigureError
from cutline.figures.packing import Packer, to_json
from cutline.figures.pool import OverBudget, Pool, Span, floats
from cutline.figures.states import StateError, States

Data = dict[str, Any]
_NUMERIC = "biufMm"


class Column:
    """Its kind is `numbers`, `ragged`, `image`, `rgba`, or `items` for text and all else."""

    def __init__(self, pool: Pool, bits: int) -> None:
        self.kind = ""
        self._pool, self._bits = pool, bits
        self._block = pool.block(bits)
        self._counts: list[int] = []
        self._spans: list[Span] = []
        self._widths: list[int] = []
        self._items: dict[bytes, int] = {}
        self._item_values: list[Any] = []

    def add(self, name: str, cells: Any) -> Any:
        """Store one state, and return a copy of it for Bokeh."""
        if not len(cells):
            self._counts.append(0)
            return []
        kind, arrays = _classify(cells)
        if self.kind not in ("", kind):
            raise FigureError(f"column '{name}' holds {self.kind} in one state, {kind} in another")
        self.kind = kind
        copy: Any
        if kind == "items":
            copy = plain(cells)
            arrays = [np.array([self._intern(item) for item in copy])]
        elif kind == "rgba":
            copy = [array.copy() for array in arrays]
            arrays = [array.view(np.int32) for array in copy]
        else:
            copy = floats(arrays[0]) if kind == "numbers" else [floats(a) for a in arrays]
        # Codes and pixels would not survive quantising.
        self._block.bits = 32 if kind in ("items", "rgba") else self._bits
        self._counts.append(len(arrays))
        self._widths += [array.shape[1] for array in arrays if array.ndim == 2]
        self._spans += [self._pool.add(array.reshape(-1), self._block) for array in arrays]
        return copy

    def pack(self, packer: Packer) -> dict[str, Any]:
        return {
            "kind": self.kind or "numbers",
            "firsts": packer.add(np.cumsum([0, *self._counts], dtype=np.float64)),
            "starts": packer.add([packer.offset(span) for span in self._spans]),
            "lengths": packer.add([span.length for span in self._spans]),
            **({"widths": packer.add(self._widths)} if self._widths else {}),
            **({"items": self._item_values} if self.kind == "items" else {}),
        }

    def _intern(self, item: Any) -> int:
        key = to_json(item)
        if key not in self._items:
            self._pool.spend(len(key))
            self._items[key] = len(self._items)
            self._item_values.append(item)
        return self._items[key]


class Source:
    """Calls `function` for each state at once, so that it sees its variables as they are now."""

    def __init__(self, function: Callable[..., Any], states: States, pool: Pool, bits: int) -> None:
        self.states = states
        self.model = ColumnDataSource(name=getattr(function, "__name__", None))
        self._columns: dict[str, Column] = {}
        self._extremes: dict[tuple[str, int], tuple[float, Data]] = {}

        def take(number: int, returned: Any) -> None:
            cells = _rectangular(returned)
            if number == 0:
                self._columns = {name: Column(pool, bits) for name in cells}
            require_same_names(cells, self._columns)
            data = {name: self._columns[name].add(name, cells[name]) for name in cells}
            self._keep_if_extreme(data)
            if number == states.first:
                self.model.data = data

        try:
            states.visit(function, take)
        except StateError as error:
            if isinstance(error.__cause__, OverBudget):
                raise OverBudget(str(states)) from None
            raise

    @property
    def samples(self) -> list[Data]:
        """The states in which some column is at its least or greatest, to fit the axes to."""
        return list({id(data): data for _, data in self._extremes.values()}.values())

    def pack(self, packer: Packer) -> dict[str, Any]:
        columns = [[name, column.pack(packer)] for name, column in self._columns.items()]
        return {"controls": self.states.names, "columns": columns}

    def _keep_if_extreme(self, data: Data) -> None:
        for name, cells in data.items():
            kind = self._columns[name].kind
            if kind in ("items", "rgba") or not len(cells):
                continue
            values = cells if kind == "numbers" else np.concatenate(cells, axis=None)
            low = np.fmin.reduce(values, initial=np.inf)
            high = np.fmax.reduce(values, initial=-np.inf)
            # The least positive value is where a logarithmic axis starts.
            positive = low if low > 0 else values[values > 0].min(initial=np.inf)
            for which, score in enumerate((low, -high, positive)):
                if score < self._extremes.get((name, which), (np.inf,))[0]:
                    self._extremes[name, which] = (score, data)


def named(returned: Any) -> Data:
    if not hasattr(returned, "items"):
        raise FigureError(
            f"the function returned {type(returned).__name__}, not a dict",
            'return names and values, such as {"x": x, "y": y}',
        )
    return {str(name): value for name, value in returned.items()}


def require_same_names(now: Data, first: Data) -> None:
    if now.keys() != first.keys():
        raise FigureError(
            f"the function returned {', '.join(now)} here but {', '.join(first)} at first",
            "return the same names in every state; NaN or an empty list stands for nothing",
        )


def plain(value: Any) -> Any:
    """`value` as JSON can hold it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if value is None or isinstance(value, str | int | float):
        return value
    raise FigureError(f"a {type(value).__name__} cannot be plotted", "return numbers or text")


def _rectangular(returned: Any) -> Data:
    """Columns of one length; a single value is repeated to fit."""
    data = named(returned)
    lengths = {
        name: len(value)
        for name, value in data.items()
        if hasattr(value, "__len__")
        and not isinstance(value, str)
        and getattr(value, "shape", None) != ()
    }
    if len(set(lengths.values())) > 1:
        shown = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise FigureError(f"the columns differ in length: {shown}", "give each row every column")
    length = next(iter(lengths.values()), 1)
    return {name: value if name in lengths else [value] * length for name, value in data.items()}


def _classify(cells: Any) -> tuple[str, list[NDArray[Any]]]:
    if (flat := _numbers(cells)) is not None and flat.ndim == 1:
        return "numbers", [flat]
    arrays = [array for cell in cells if (array := _numbers(cell)) is not None]
    shapes = {array.ndim for array in arrays} if len(arrays) == len(cells) else set()
    if shapes == {1}:
        return "ragged", arrays
    if shapes == {2}:
        return "rgba" if arrays[0].dtype == np.uint32 else "image", arrays
    return "items", []


def _numbers(cells: Any) -> NDArray[Any] | None:
    try:
        array = np.asarray(cells)
        if array.dtype.kind == "O" and array.ndim == 1 and len(array):
            if all(isinstance(cell, date) for cell in array):
                return array.astype("datetime64[us]")
            array = np.array([np.nan if cell is None else cell for cell in array])
    except ValueError:  # rows of unequal length
        return None
    return array if array.dtype.kind in _NUMERIC else None
