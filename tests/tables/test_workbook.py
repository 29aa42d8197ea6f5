import datetime
import io
import zipfile

import pytest
import xlsxwriter

from cutline.tables import binary_scores

ROWS = [["label", 2023], [True, 1.234], [False, "0,5"], [], [True, 1e-9], [False, 2]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(at=(0, 0), **sheets):
    stream = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(stream, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for offset, row in enumerate(rows):
                sheet.write_row(at[0] + offset, at[1], row)
    return stream.getvalue()


def edited(data, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(stream, "w") as target:
        assert old in source.read(SHEET)
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, content.replace(old, new) if name == SHEET else content)
    return stream.getvalue()


def test_a_sheet_gives_its_exact_values_and_row_numbers_whatever_the_file_is_called(table):
    found = binary_scores(table(workbook(at=(2, 1), Notes=[["Read me"]], Data=ROWS)))
    assert found.labels.tolist() == [True, False, True, False]
    assert found.scores["2023"].tolist() == [1.234, 0.5, 1e-9, 2]
    assert found.rows.tolist() == [4, 5, 7, 8]


def test_two_sheets_of_data_need_a_choice_by_name_or_place(table, refused):
    data = workbook(**{"Train": ROWS, "2024": ROWS[:3]})
    assert refused(table, data).hint == "set `sheet` to one of: 'Train', '2024'"
    assert [len(table(data, sheet=sheet)) for sheet in ("train", 2024, "2", 1)] == [4, 2, 2, 4]
    assert "no sheet 'Test'" in refused(table, data, sheet="Test").message


def test_a_score_that_excel_turned_into_a_date_is_refused(table, refused):
    read = table(workbook(Data=[*ROWS, [True, datetime.date(2024, 5, 1)]]))
    assert refused(binary_scores, read).line == 7


@pytest.mark.parametrize(
    "rows",
    [
        b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        b'<row r="1048576">' + b"<c><v>1</v></c>" * 100 + b"</row>",
    ],
    ids=["addressed", "implied"],
)
def test_a_value_in_a_far_corner_is_refused_before_the_sheet_is_loaded(table, refused, rows):
    data = edited(workbook(Data=ROWS), b"</sheetData>", rows + b"</sheetData>")
    assert "limit is 20,000,000" in refused(table, data).message


def test_far_formatting_and_a_false_dimension_do_no_harm(table):
    far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    data = edited(edited(workbook(Data=ROWS), b"</sheetData>", far), b"A1:B6", b"A1:XFD1048576")
    assert len(table(data)) == 4


def test_a_workbook_that_inflates_past_the_limit_is_refused(table, refused, monkeypatch):
    monkeypatch.setattr("cutline.tables.archive.MAX_UNPACKED_BYTES", 100_000)
    assert "bytes unpacked" in refused(table, workbook(Data=[[1, 2]] * 2000)).message
    assert "bytes of text" in refused(table, workbook(Data=[["x" * 30_000, 1]] * 9)).message


def test_damaged_and_old_workbooks_say_what_to_do(table, refused):
    data = workbook(Data=ROWS)
    for content in (data[:2000], edited(data, b"</sheetData>", b"<c"), b"\xd0\xcf\x11\xe0" * 9):
        assert "save it as xlsx or CSV" in refused(table, content).hint


def test_an_empty_workbook_is_called_empty(table, refused):
    assert "empty" in refused(table, workbook(Data=[])).message
