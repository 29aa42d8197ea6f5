"""Finding the row that names the columns, below any title and above the data."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cutline.tables.cells import Row, is_missing, is_number, mostly_numbers
from cutline.tables.limits import refusal
from cutline.tables.names import fold, listing

_YEAR = re.compile(r"(?:19|20)\d\d")
_UNIT = re.compile(r"-|\(\D.*\)|\[\D.*\]")
_COLUMNS_JUDGED = 100


class _Likeness(NamedTuple):
    """How many of a row's cells are like the data in their column, and how many unlike."""

    like: int
    unlike: int


def column_of(rows: Sequence[Sequence[str]], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row)]


def is_units(cells: Sequence[str]) -> bool:
    """Whether a row holds nothing but units, such as (cm) or [s], and dashes for none."""
    return all(_UNIT.fullmatch(fold(cell)) for cell in cells if cell.strip())


def find_header(file: str, sample: list[Row]) -> int:
    """The header's index in `sample`, the first rows of the file that are not empty.

    Each row is compared with those below it. Whatever lies between the header and the data is
    kept, so that a damaged first row is reported like any other.
    """
    rows = [[fold(cell) for cell in cells[:_COLUMNS_JUDGED]] for _, cells in sample]
    tail = rows[len(rows) // 2 :]
    columns = [column_of(tail, index) for index in range(max(map(len, tail)))]
    numeric = [mostly_numbers(column) for column in columns]
    if not any(numeric):
        return max(range(len(rows)), key=lambda index: _filled(rows[index]))

    above: dict[int, _Likeness] = {}
    for index, row in enumerate(rows):
        found = _compare(row, rows[index + 1 :], numeric)
        if found.like > found.unlike and len(row) >= min(map(len, tail)) and _filled(row) > 1:
            break
        above[index] = found
    named = [
        index
        for index, (like, unlike) in above.items()
        if unlike and not like and not rows[index][0].endswith(":") and not is_units(rows[index])
    ]
    most = max((_filled(rows[index]) for index in named), default=0)
    if not named or most < min(2, len(columns)):
        line = sample[min(len(above), len(sample) - 1)].number
        hint = (
            "set `header` to the number of the row that names the columns, "
            "or to none to call them 1, 2, …"
        )
        raise refusal(file, line, "the data starts here with no row of column names above", hint)

    fullest = [index for index in named if _filled(rows[index]) == most]
    # An empty row sets a title or export details apart from the table.
    lines = [sample[index].number for index in fullest]
    rivals = [n for i, n in zip(fullest, lines, strict=True) if lines[-1] - n == fullest[-1] - i]
    if len(rivals) > 1:
        message = f"rows {listing(map(str, rivals))} could each be the row of column names"
        hint = "set `header` to the number of the right row, and delete any row of units below it"
        raise refusal(file, rivals[0], message, hint)
    return fullest[-1]


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _compare(row: list[str], below: list[list[str]], numeric: list[bool]) -> _Likeness:
    others = [other for other in below if other != row]  # joined files repeat their header
    like = unlike = 0
    for index, (cell, is_numeric) in enumerate(zip(row, numeric, strict=False)):
        if is_missing(cell):
            continue
        column = column_of(others, index)
        if not is_numeric:
            if cell in column:
                like += 1
            elif len(set(column)) < len(column):  # a column of classes, and this is none of them
                unlike += 1
        elif _YEAR.fullmatch(cell) and not any(re.fullmatch(r"\d{3,}", c) for c in column):
            unlike += 1
        elif is_number(cell):
            like += 1
        else:
            unlike += 1
    return _Likeness(like, unlike)
