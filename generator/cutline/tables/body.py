"""Gathering the rows below the header into columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from cutline.tables.cells import Row, is_missing, is_number
from cutline.tables.limits import MAX_CELLS, refusal, within
from cutline.tables.names import fold, plural, quote
from cutline.tables.table import SEPARATOR

_TOTALS = {"total", "totals", "grand total", "sum", "subtotal", "mean", "summe", "gesamt"}
_TOTALS |= {"合计", "总计", "总和", "小计", "平均值", "合計", "總計"}
_MOST_TOTALS = 3


@dataclass(frozen=True)
class Body:
    """`short` and `totals` hold row numbers; a row of totals is not among `rows`."""

    packed: list[str]
    rows: list[int]
    short: list[int]
    totals: list[int]


def gather(file: str, rows: Iterator[Row], numeric: list[bool], delimiter: str | None) -> Body:
    """`numeric` tells, for each column of the header, whether its first cells are numbers."""
    width = len(numeric)
    pieces: list[list[str]] = [[] for _ in range(width)]
    body = Body([], [], [], [])
    # The last rows are held back until it is known whether they are totals.
    held: list[Row] = []
    while True:
        fresh = list(islice(rows, max(10, 4000 // width)))
        batch = held + fresh
        if fresh:
            batch, held = batch[:-_MOST_TOTALS], batch[-_MOST_TOTALS:]
        within(file, (len(body.rows) + len(batch)) * width, MAX_CELLS, "cells")
        while not fresh and batch and _is_totals(batch, pieces):
            body.totals.insert(0, batch.pop().number)
        for number, cells in batch:
            if len(cells) > width:
                _trim(file, number, cells, width, delimiter)
            elif len(cells) < width:
                if not _omits_only_remarks(cells, numeric):
                    body.short.append(number)
                cells.extend([""] * (width - len(cells)))
        if batch:
            numbers, grid = zip(*batch, strict=True)
            body.rows.extend(numbers)
            for piece, column in zip(pieces, zip(*grid, strict=True), strict=True):
                piece.append(SEPARATOR.join(column))
        if not fresh:
            body.packed.extend(SEPARATOR.join(piece) for piece in pieces)
            return body


def _trim(file: str, number: int, cells: list[str], width: int, delimiter: str | None) -> None:
    if extra := [cell for cell in cells[width:] if cell.strip()]:
        message = (
            f"this row has {plural(len(cells), 'cell')} but the header has {width}; "
            f"{quote(extra[0])} is in no column"
        )
        hint = "put quotes round a cell that holds the delimiter, or set `delimiter` or `header`"
        if delimiter == "," and extra[0].strip().isdigit():
            hint = f"if that is a decimal comma, the number needs quotes; otherwise {hint}"
        raise refusal(file, number, message, hint)
    del cells[width:]


def _omits_only_remarks(cells: list[str], numeric: list[bool]) -> bool:
    """A row may stop before trailing text columns. Otherwise its cells may have shifted."""
    return not any(numeric[len(cells) :]) and all(
        is_number(cell) or is_missing(cell)
        for cell, is_numeric in zip(cells, numeric, strict=False)
        if is_numeric
    )


def _is_totals(batch: list[Row], pieces: list[list[str]]) -> bool:
    """Whether the last row starts with "Total" or the like, where that is not a class."""
    index, cell = next((at, cell) for at, cell in enumerate(batch[-1].cells) if cell.strip())
    if (word := fold(cell).rstrip(": ")) not in _TOTALS or index >= len(pieces):
        return False
    earlier = set(SEPARATOR.join(pieces[index]).split(SEPARATOR))
    earlier.update(cells[index] for _, cells in batch[:-1] if index < len(cells))
    return word not in {other.strip().casefold() for other in earlier}
