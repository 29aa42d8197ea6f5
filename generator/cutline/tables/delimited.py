"""Rows of a text file: finding the delimiter and minding the quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from cutline.tables.cells import Row, is_number
from cutline.tables.limits import MAX_COLUMNS, MAX_ROWS, refusal, within

# On equal evidence the earlier wins: commas turn up inside cells far more often than tabs do.
_DELIMITERS = ("\t", ";", ",", "|", "，", "；")
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
_BLOCK = 1 << 20


def split_text(file: str, text: str, delimiter: str | None) -> tuple[Iterator[Row], str]:
    """The rows, each numbered by the line it starts on, and the delimiter that was used."""
    within(file, text.count("\n"), MAX_ROWS, "lines")
    if stated := _EXCEL_HINT.match(text):
        delimiter, text = delimiter or stated[1], text[stated.end() - 1 :]
    if text.startswith("```"):  # copied from a chat or a README
        text = re.sub(r"(?m)^```\w*$", "", text)
    delimiter = delimiter or _find_delimiter(text.lstrip()[:_BLOCK])
    if '" ' in text and delimiter != " ":
        text = re.sub(rf'" +(?={re.escape(delimiter)}|\n|\Z)', '"', text)
    return _rows(file, text, delimiter), delimiter


def _find_delimiter(start: str) -> str:
    lines = list(islice(filter(str.strip, start.split("\n")), 100))
    samples = {mark: _regular_rows(lines, mark) for mark in _DELIMITERS}
    most = max(map(len, samples.values()))
    if most < len(lines) / 2 < len(_regular_rows(lines, " ")) and most < 2:
        return " "

    def evidence(mark: str) -> tuple[bool, int]:
        numbers = [sum(map(is_number, row[:50])) for row in samples[mark]]
        return numbers[0] == 0 and any(numbers), sum(numbers)  # names first, numbers below

    likely = [mark for mark, rows in samples.items() if rows and len(rows) >= most / 2]
    return max(likely, key=evidence, default=",")


def _regular_rows(lines: list[str], mark: str) -> list[list[str]]:
    """The rows of the commonest width above 1, when `mark` separates the cells."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # reported once the file is read in earnest
        rows.extend(csv.reader(lines, delimiter=mark, skipinitialspace=True))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    usual = max(widths, key=widths.__getitem__, default=None)
    return [row for row in rows if len(row) == usual]


def _lines(file: str, text: str, delimiter: str) -> Iterator[str]:
    """A block at a time, since a list of all the lines takes many times the text's memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        lines = text[start:end].removesuffix("\n").split("\n")
        if len(longest := max(lines, key=len)) > _BLOCK:
            within(file, longest.count(delimiter) + 1, MAX_COLUMNS, "columns")
        yield from [line + "\n" for line in lines]
        start = end


def _rows(file: str, text: str, delimiter: str) -> Iterator[Row]:
    lines = _lines(file, text, delimiter)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    hint = 'close the quote; inside a quoted cell, write " as ""'
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_rows(cells, delimiter):
                message = f"a quote opens here and takes in the rows up to {reader.line_num}"
                raise refusal(file, line, message, hint)
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        message = "a quote on this row is not closed, or text follows its closing quote"
        if "field limit" in str(error):
            message = f"a cell is over {csv.field_size_limit():,} characters, or a quote is open"
        raise refusal(file, line, message, f"{hint}; or set `delimiter`") from None


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Two stray quotes make valid CSV, in which the rows between them are one cell."""
    lines = [line.split(delimiter) for line in delimiter.join(cells).split("\n") if line]
    return len(lines) > 1 and all(
        len(line) == len(cells) > 1 and any(map(is_number, line)) for line in lines
    )
