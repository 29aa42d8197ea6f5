"""Which columns could hold the classes, and which measurements, when no option says."""

import re
from collections.abc import Collection, Sequence
from itertools import filterfalse, islice

from cutline.tables.cells import is_missing, mostly_numbers
from cutline.tables.labels import Labels, read_labels
from cutline.tables.limits import refusal
from cutline.tables.names import fold, listing, quote
from cutline.tables.table import Column, Table

_SAMPLE = 1000
_IDENTIFIER = re.compile(
    r"(?:.*[ _.-])?id|index|idx|row|no\.|#|unnamed: \d+|\.\.\.1|序号|编号|学号"
)


def measurements(table: Table, taken: Collection[Column | None]) -> list[Column]:
    """The columns of numbers that are not row numbers or identifiers."""
    return [
        column
        for column in table.columns
        if column not in taken and not _identifies(table, column) and is_numeric(column)
    ]


def groupings(table: Table, taken: Collection[Column], most: int) -> dict[Column, Labels]:
    """The columns that sort the rows into at most `most` classes."""
    found = {}
    for column in table.columns:
        if column in taken or _identifies(table, column):
            continue
        # A look at the first rows spares reading a column of measurements in full.
        if len(read_labels(column, _SAMPLE).classes) <= most:
            labels = read_labels(column)
            repeats = len(labels.classes) < labels.counts.sum() or len(table) <= 2
            if repeats and 0 < len(labels.classes) <= most:
                found[column] = labels
    return found


def is_numeric(column: Column) -> bool:
    first = column.cells(_SAMPLE)
    if all(map(is_missing, first)):
        first = list(islice(filterfalse(is_missing, column.cells()), _SAMPLE))
    return mostly_numbers(first)


def only_one(table: Table, candidates: Sequence[Column], option: str, holds: str) -> Column:
    if len(candidates) == 1:
        return candidates[0]
    names = listing(quote(column.name) for column in candidates or table.columns)
    message = f"{'several columns' if candidates else 'no column'} could hold {holds}"
    hint = f"set `{option}` to one of: {names}"
    if len(table.columns) == 1 and table.delimiter:
        hint += "; if that is several columns, set `delimiter`"
    raise refusal(table.file, table.header_row, message, hint)


def _identifies(table: Table, column: Column) -> bool:
    if _IDENTIFIER.fullmatch(fold(column.heading)):
        return True
    if column is not table.columns[0]:
        return False
    cells = [fold(cell) for cell in column.cells(_SAMPLE)]
    counting = any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1))
    return not column.heading or (counting and len(cells) > 2)
