"""What authors' functions return, from numpy, pandas or plain Python, as a browser can hold it."""

import math
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cutline.figures.compiled import FigureError
from cutline.figures.formatting import as_float, is_number
from cutline.figures.labels import is_plain_text, written
from cutline.figures.pool import floats

Data = dict[str, Any]
#: `items` is text and all else; `blank` has only missing values, and so suits any other kind.
Kind = Literal["numbers", "ragged", "image", "rgba", "items", "blank"]

# By name, so that pandas need not be installed.
_MISSING = {"NoneType", "MaskedConstant", "NAType", "NaTType"}
_MILLISECOND = timedelta(milliseconds=1)


def named(returned: Any) -> Data:
    if not hasattr(returned, "items") and hasattr(returned, "to_dict"):  # as polars' tables are
        returned = returned.to_dict()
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


def is_missing(value: object) -> bool:
    return type(value).__name__ in _MISSING


def plain(value: Any) -> Any:
    """`value` as JSON can hold it: None where it is missing, and times in milliseconds."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return value
    if is_missing(value):
        return None
    if is_number(value) and not isinstance(value, np.integer):
        return number if math.isfinite(number := as_float(value)) else None
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, date | time | timedelta):
        return _milliseconds(value)
    if hasattr(value, "__array__"):
        array = _unmasked(value)
        return plain((floats(array) if array.dtype.kind in "Mm" else array).tolist())
    if type(value).__name__ == "Period":
        return plain(value.start_time)
    if type(value).__name__ == "Interval" or is_plain_text(value):  # the bins of `pandas.cut`
        return written(value)
    raise FigureError(
        f"a {type(value).__name__} cannot be plotted", "return numbers, dates or text"
    )


def classify(cells: Any) -> tuple[Kind, list[Any]]:
    """A column's kind, with its arrays or else its items. It has at least one cell."""
    if hasattr(cells, "__array__"):
        cells = _unmasked(cells)
    elif not isinstance(cells, list | tuple | range):
        raise FigureError(f"a {type(cells).__name__} cannot be plotted", "return a list or array")
    if (flat := _numbers(cells)) is not None and flat.ndim == 1:
        return "numbers", [flat]
    if _is_sequence(cells[0]):
        arrays = [array for cell in cells if (array := _row(cell)) is not None]
        shapes = {array.ndim for array in arrays} if len(arrays) == len(cells) else set()
        if shapes == {1}:
            return "ragged", arrays
        if shapes == {2}:
            return "rgba" if arrays[0].dtype == np.uint32 else "image", arrays
    items = plain(cells)
    if all(item is None for item in items):
        return "blank", items
    flat = _with_gaps(items)
    return ("items", items) if flat is None else ("numbers", [flat])


def _is_sequence(cell: object) -> bool:
    return isinstance(cell, list | tuple | range) or bool(getattr(cell, "shape", ()))


def _row(cell: Any) -> NDArray[Any] | None:
    if not _is_sequence(cell):
        return None
    if hasattr(cell, "__array__"):
        cell = _unmasked(cell)
    elif len(cell) and _is_sequence(cell[0]):  # an image as a list of rows, each maybe masked
        rows = [_row(row) for row in cell]
        return None if any(row is None for row in rows) else _numbers(rows)
    return _with_gaps(plain(cell)) if (array := _numbers(cell)) is None else array


def _numbers(cells: Any) -> NDArray[Any] | None:
    """Where numpy itself reads them as numbers or times."""
    if isinstance(cells, list | tuple) and cells:
        kinds = set(map(type, cells))
        if str in kinds or type(np.ma.masked) in kinds:
            return None
    try:
        array = np.asarray(cells)
    except ValueError:  # rows of unequal length
        return None
    return array if array.dtype.kind in "biufMm" else None


def _with_gaps(items: list[Any]) -> NDArray[Any] | None:
    if not all(item is None or isinstance(item, int | float) for item in items):
        return None
    return np.array([math.nan if item is None else as_float(item) for item in items])


def _unmasked(cells: Any) -> NDArray[Any]:
    """`np.asarray` alone would show what lies under a mask."""
    if type(cells) is np.ndarray or not np.ma.is_masked(cells):
        return np.asarray(cells)
    array, mask = np.asarray(cells), np.ma.getmaskarray(cells)
    if array.dtype == np.uint32 and array.ndim > 1:
        return np.where(mask, np.uint32(0), array)  # a clear pixel
    if array.dtype.kind in "biufMm":
        return np.where(mask, np.nan, floats(array))
    return np.where(mask, np.array(None), array)


def _milliseconds(value: date | time | timedelta) -> float:
    if isinstance(value, timedelta):
        return value / _MILLISECOND
    if isinstance(value, time):
        value = datetime.combine(date(1970, 1, 1), value)
    elif not isinstance(value, datetime):
        value = datetime.combine(value, time())
    aware = value if value.tzinfo else value.replace(tzinfo=UTC)
    return (aware - datetime(1970, 1, 1, tzinfo=UTC)) / _MILLISECOND
