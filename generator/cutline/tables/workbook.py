"""Rows of an xlsx sheet, as text, so that a workbook and a CSV file are read by the same rules."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING
from zipfile import ZipFile

from cutline.problems import ContentError
from cutline.tables.archive import check_size
from cutline.tables.cells import Row, is_number
from cutline.tables.limits import refusal
from cutline.tables.names import listing, matches, quote

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_RESAVE = "open it in a spreadsheet and save it as xlsx or CSV"


def is_workbook(data: bytes) -> bool:
    """By content: exports are often named .xls or .csv whatever they hold."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def sheet_rows(file: str, data: bytes, sheet: object) -> Iterator[Row]:
    from python_calamine import CalamineWorkbook

    if data.startswith(_OLD_OFFICE):
        raise refusal(file, 0, "this is an old .xls workbook, or one with a password", _RESAVE)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise refusal(file, 0, "this is a zip archive, but not an xlsx workbook", _RESAVE)
            check_size(file, archive)
        chosen = _choose(file, CalamineWorkbook.from_filelike(io.BytesIO(data)), sheet)
        grid = chosen.to_python(skip_empty_area=False)
    except (ContentError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the Rust loader is not an Exception
        raise refusal(file, 0, f"the workbook is damaged: {quote(error)}", _RESAVE) from None
    return (Row(number, list(map(_text, row))) for number, row in enumerate(grid, 1))


def _choose(file: str, book: "CalamineWorkbook", sheet: object) -> "CalamineSheet":
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    names = [entry.name for entry in sheets]
    hint = f"set `sheet` to one of: {listing(map(quote, names))}"
    if sheet is not None:
        found = matches(sheet, names) or matches(sheet, [str(n + 1) for n in range(len(names))])
        if not found:
            raise refusal(file, 0, f"there is no sheet {quote(sheet)}", hint)
        return book.get_sheet_by_name(names[found[0]])

    visible = [entry.name for entry in sheets if entry.visible == SheetVisibleEnum.Visible]
    if len(visible) == 1:
        return book.get_sheet_by_name(visible[0])
    tables = (each for each in map(book.get_sheet_by_name, visible) if _holds_table(each))
    if (first := next(tables, None)) is None:
        raise refusal(file, 0, "no visible sheet holds a table of numbers", hint)
    if next(tables, None) is not None:
        raise refusal(file, 0, "several sheets hold a table", hint)
    return first


def _holds_table(sheet: "CalamineSheet") -> bool:
    """A cover or a sheet of remarks has no two rows with numbers in them."""
    if sheet.start is None or sheet.width < 2:
        return False
    rows = sheet.to_python(nrows=100)
    return sum(any(is_number(_text(value)) for value in row) for row in rows) >= 2


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value).replace("\0", "\ufffd")
    text = repr(value).removesuffix(".0")
    # As text, 1.234 could be a thousand and more; 1.2340 cannot.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
