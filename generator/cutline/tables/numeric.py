"""A column as numbers."""

import math
from collections.abc import Iterable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from cutline.problems import ContentError
from cutline.tables.cells import is_missing, plain, readings
from cutline.tables.limits import refusal
from cutline.tables.names import fold, quote
from cutline.tables.table import SEPARATOR, Column, Table


def read_numbers(table: Table, column: Column, option: str) -> NDArray[np.float64]:
    """A value for each row: NaN where it is missing or the row is short."""
    cells = column.cells()
    for index in np.flatnonzero(table.short).tolist():
        cells[index] = ""
    text = SEPARATOR.join(cells)
    mark = table.decimal or _infer_mark(table, cells, text)

    # Python's float is many times faster than `readings`, and agrees with it on these texts.
    other = {".": ",", ",": ".", None: ".,"}[mark]
    quick = text.replace(",", ".") if mark == "," else text
    percent = "%" in text
    values = np.full(len(cells), np.nan)
    if not any(char in text for char in other + "_"):
        quick_cells = quick.replace("%", "e-2").split(SEPARATOR)
        values = np.fromiter(map(_float_or_nan, quick_cells), np.float64, len(cells))

    known: dict[str, float] = {}
    for index in np.flatnonzero(np.isnan(values)).tolist():
        if (cell := cells[index]) not in known:
            known[cell] = _read_cell(table, column, option, index, cell, mark)
        values[index] = known[cell]
    if not table.decimal:
        _refuse_mixed_marks(table, column, cells, known)
    if percent or "％" in text:
        _refuse_mixed_percentages(table, column, cells, values)
    return values


def _float_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan


def _marks_shown(cells: Iterable[str], enough: int | None = 200) -> set[str]:
    """The decimal marks of cells, such as 0,5, that can be read in one way only."""
    marked = (cell for cell in cells if "." in cell or "," in cell or not cell.isascii())
    decisive = (found for found in map(readings, marked) if len(found) == 1)
    return {mark for found in islice(decisive, enough) for mark in found}


def _infer_mark(table: Table, cells: list[str], text: str) -> str | None:
    """The mark by which to read 1,234 and 1.234, or None if the file does not show it."""
    if "," not in text and "." not in text and text.isascii():
        return "."
    if table.delimiter is None:  # a workbook's real numbers say nothing of those typed as text
        return "." if "," not in text and _marks_shown(cells) else None
    if table.delimiter == "," and "," not in text:
        return "."
    shown = _marks_shown(cells)
    shown = shown or _marks_shown(cell for other in table.columns for cell in other.cells(100))
    if not shown and table.delimiter != ";" and "," not in text:
        return "."
    return shown.pop() if len(shown) == 1 else None


def _read_cell(
    table: Table, column: Column, option: str, index: int, cell: str, mark: str | None
) -> float:
    found = readings(cell)
    if len(set(found.values())) == 1:
        return next(iter(found.values()))
    if found and mark:
        return found[mark]
    if found:
        raise _ambiguous(table, column, index, cell)
    if is_missing(cell) or fold(cell) in ("-nan", "+nan"):
        return math.nan
    hint = f"correct or empty the cell, or set `{option}` to a column of numbers"
    if fold(cell) == fold(column.heading):
        hint = "the column names are repeated here; delete this row"
    elif index == 0:
        hint += "; delete the row if it holds units, or set `header` if it holds the names"
    message = f"{quote(cell)} in column {quote(column.name)} is not a number"
    raise refusal(table.file, table.rows[index], message, hint)


def _ambiguous(table: Table, column: Column, index: int, cell: str) -> ContentError:
    low, high = sorted(readings(cell).values(), key=abs)
    message = f"{quote(cell)} in column {quote(column.name)} could be {low:g} or {high:g}"
    return refusal(table.file, table.rows[index], message, "set `decimal` to point or comma")


def _refuse_mixed_marks(
    table: Table, column: Column, cells: list[str], distinct: Iterable[str]
) -> None:
    """The mark is inferred from the first cells, and later ones may contradict it."""
    found = {cell: readings(cell) for cell in distinct}
    unclear = next((cell for cell in found if len(set(found[cell].values())) == 2), None)
    if unclear and len({mark for each in found.values() if len(each) == 1 for mark in each}) == 2:
        raise _ambiguous(table, column, cells.index(unclear), unclear)


def _refuse_mixed_percentages(
    table: Table, column: Column, cells: list[str], values: NDArray[np.float64]
) -> None:
    for index in np.flatnonzero(np.isfinite(values) & (np.abs(values) > 1)).tolist():
        if "%" not in plain(cells[index]):
            message = (
                f"{quote(cells[index])} in column {quote(column.name)} has no % sign, "
                "but other cells do"
            )
            hint = "write all of the column as percentages, or none of it"
            raise refusal(table.file, table.rows[index], message, hint)
