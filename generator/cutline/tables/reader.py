"""From a file to a Table."""

import os
import stat
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path

import numpy as np

from cutline.problems import Problem
from cutline.tables import options
from cutline.tables.body import gather
from cutline.tables.cells import Row, mostly_numbers
from cutline.tables.delimited import split_text
from cutline.tables.header import column_of, find_header, is_units
from cutline.tables.limits import MAX_COLUMNS, MAX_FILE_BYTES, refusal, within
from cutline.tables.names import tidy
from cutline.tables.table import SEPARATOR, Column, Table
from cutline.tables.workbook import is_workbook, sheet_rows
from cutline.text import decode

_SAMPLE_ROWS = 100


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: object = None,
    encoding: object = None,
    delimiter: object = None,
    decimal: object = None,
    header: object = None,
) -> Table:
    """Read a CSV, TSV or xlsx file. An option left as None is worked out from the file.

    Raises `ContentError`, whose hint names the option that settles an ambiguity.
    """
    file = str(path)
    codec = options.encoding_option(file, encoding)
    separator = options.delimiter_option(file, delimiter)
    mark = options.decimal_option(file, decimal)
    header_row = options.header_option(file, header)

    data, guessed, notices = _read_bytes(file), None, list[Problem]()
    if is_workbook(data):
        rows, separator = sheet_rows(file, data, sheet), None
    elif sheet is not None:
        raise refusal(file, 0, "this is a text file, which has no sheets", "leave `sheet` out")
    else:
        hint = "set `encoding`, or save the file as CSV in UTF-8"
        decoded = decode(data, file, encoding=codec, hint=hint)
        rows, separator = split_text(file, decoded.text, separator)
        guessed, notices = decoded.guessed, [*decoded.notices]

    rows = (row for row in rows if "".join(row.cells).strip())
    (line, names), sample = _split_header(file, rows, header_row, separator)
    within(file, len(names), MAX_COLUMNS, "columns")
    if line and sample and is_units(sample[0].cells):
        units = sample.pop(0)
        notices.append(Problem(file, units.number, "left out this row of units", "", "notice"))
    grid = [cells for _, cells in sample]
    numeric = [mostly_numbers(column_of(grid, index)) for index in range(len(names))]
    body = gather(file, chain(sample, rows), numeric, separator)
    if not body.rows:
        hint = "if that row is data, set `header` to none"
        raise refusal(file, line, "there are no rows of data below the column names", hint)
    notices += [Problem(file, n, "left out this row of totals", "", "notice") for n in body.totals]

    columns = [
        Column(tidy(name), position, packed)
        for position, (name, packed) in enumerate(zip(names, body.packed, strict=True), 1)
        if name.strip() or packed.strip(SEPARATOR + " ")
    ]
    numbers = np.array(body.rows, dtype=np.int64)
    return Table(
        file=file,
        columns=tuple(columns),
        header_row=line,
        rows=numbers,
        short=np.isin(numbers, body.short),
        delimiter=separator,
        decimal=mark,
        guessed_encoding=guessed,
        notices=tuple(notices),
    )


def _read_bytes(file: str) -> bytes:
    hint = "set `data` to a CSV, TSV or xlsx file"
    try:
        status = Path(file).stat()
        if stat.S_ISDIR(status.st_mode):
            raise refusal(file, 0, "this is a folder, not a table", hint)
        within(file, status.st_size, MAX_FILE_BYTES, "bytes")
        with Path(file).open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)  # a pipe does not tell its size
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise refusal(file, 0, f"cannot read the file: {reason}", hint) from None
    within(file, len(data), MAX_FILE_BYTES, "bytes or more")
    return data


def _split_header(
    file: str, rows: Iterator[Row], header: options.Header, delimiter: str | None
) -> tuple[Row, list[Row]]:
    """The header, and the rows below it that have been taken from `rows`."""
    first = header if isinstance(header, int) else 0
    sample = list(islice(dropwhile(lambda row: row.number < first, rows), _SAMPLE_ROWS))
    if first and (not sample or sample[0].number != first):
        hint = "set `header` to the number of the row that names the columns"
        raise refusal(file, first, f"row {first} is empty, or past the end of the file", hint)
    if not sample:
        raise refusal(file, 0, "the file is empty")
    if header == "none":
        return Row(0, [str(n + 1) for n in range(len(sample[0].cells))]), sample

    at = find_header(file, sample) if header is None else 0
    (line, names), below = sample[at], sample[at + 1 :]
    if _has_row_names(len(names), [cells for _, cells in below], delimiter):
        names = ["", *names]
    elif names[0].startswith("# ") and delimiter:  # numpy writes its header as a comment
        names = [names[0][2:], *names[1:]]
    elif names[0] == "#" and delimiter == " " and below and len(below[0].cells) < len(names):
        names = names[1:]
    return Row(line, names), below


def _has_row_names(width: int, rows: list[list[str]], delimiter: str | None) -> bool:
    """R's write.table starts each row with a name of its own, which the header leaves out."""
    if len(rows) < 2 or any(len(row) != width + 1 for row in rows):
        return False
    # A decimal comma with no quotes also adds a cell to each row: one of digits alone.
    split_number = delimiter == "," and any(
        all(row[at].strip().lstrip("-").isdigit() and row[at + 1].isdigit() for row in rows)
        for at in range(1, width)
    )
    distinct = len({row[0] for row in rows}) == len(rows)
    return distinct and any(row[-1].strip() for row in rows) and not split_number
