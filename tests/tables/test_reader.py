import pytest

from cutline.tables import binary_scores, read_table

CLEAN = "label,score\nyes,0.9\nno,0.25\nyes,0.5\nno,0.07\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "decimal commas": SEMICOLONS,
    "quoted decimal commas": 'label,score\nyes,"0,9"\nno,"0,25"\nyes,"0,5"\nno,"0,07"',
    "excel's sep line": "sep=;\n" + SEMICOLONS,
    "title": "Results\n" + CLEAN,
    "padded title": "Results,\n,\n" + CLEAN,
    "titles with commas": "Results, final\nBerlin, May\n" + SEMICOLONS,
    "export details": "Exported by,Ann\nRows,4\n\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\nno", "\n\n , \nno") + ",\n,\n",
    "pandas index": ",label,score\n0,yes,0.9\n1,no,0.25\n2,yes,0.5\n3,no,0.07\n",
    "r write.table": '"label" "score"\n"1" "yes" 0.9\n"2" "no" 0.25\n"3" "yes" 0.5\n"4" "no" 0.07',
    "numpy": "# label score\n1.0e+00 9e-01\n0.0e+00 2.5e-01\n1.0e+00 5e-01\n0.0e+00 7e-02\n",
    "spaces and case": ' Label , "SCORE" \n YES , 0.9\nNo,0.25 \nyes\xa0,.5\nno,"0.07" \n',
    "percentages": "label,score\nyes,90%\nno,25 %\nyes,５０％\nno,7%\n",
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "remarks": 'label,score,note\nyes,0.9,"a,\nb"\nno,0.25\nyes,0.5,5" disk\nno,0.07\n',
    "semicolons in cells": "label,score,tags\nyes,0.9,1;2;3\nno,0.25,4;5;6\nyes,.5,7;8;9\nno,.07,",
    "totals": CLEAN + "Total,1.72\n",
    "units": CLEAN.replace("score\n", "score\n-,(p)\n"),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(table, content):
    for options in ({"label": "label", "score": "score"}, {}):
        found = binary_scores(table(content), **options)
        assert found.labels.tolist() == [True, False, True, False]
        assert [s.tolist() for s in found.scores.values()] == [[0.9, 0.25, 0.5, 0.07]]


def test_a_file_from_chinese_excel_is_read_with_a_notice(table):
    read = table("标签,得分\r\n阳性,0.9\r\n阴性,0.2\r\n阳性,0.7\r\n".encode("gbk"))
    found = binary_scores(read, positive="阳性")
    assert (found.labels.tolist(), found.scores["得分"].tolist()) == ([1, 0, 1], [0.9, 0.2, 0.7])
    assert read.guessed_encoding == "gb18030"
    assert [notice.severity for notice in found.notices] == ["notice"]


def test_rows_keep_their_line_numbers(table):
    read = table('Title\n\na,b\n"x\ny",1\n\nz,2\n')
    assert (read.header_row, read.rows.tolist()) == (3, [4, 7])


@pytest.mark.parametrize(("name", "line"), [("totals", 6), ("units", 2)])
def test_a_row_that_is_left_out_gets_a_notice(table, name, line):
    assert [notice.line for notice in table(SAVED[name]).notices] == [line]


def test_a_class_called_total_is_data(table):
    assert len(table("kind,x\ntotal,1\npartial,2\ntotal,3\n")) == 3


def test_years_can_name_columns(table):
    assert table("label,2022,2023\n1,0.5,0.6\n0,0.1,0.2\n").names == ["label", "2022", "2023"]


@pytest.mark.parametrize(
    ("content", "line", "cause", "option"),
    [
        ("1,0.9\n0,0.2\n1,0.4\n", 1, "no row of column names", "`header`"),
        ("a,b\nlabel,score\n1,0.9\n0,0.2\n", 1, "rows 1, 2", "`header`"),
        ("label,score\n1,0.9\n0,0,2\n1,0.3\n", 3, "3 cells", "decimal comma"),
        ("id,label,score\n1,1,0,9\n2,0,0,2\n", 2, "4 cells", "decimal comma"),
        ('label,score\n1,0.9\n0,"0.2\n1,0.3\n', 3, "quote", "close the quote"),
        ('y,s,note\n1,0.9,"\n0,0.2,x\n1,0.3,"\n', 2, "rows up to 4", "close the quote"),
        ("é,b\né,1\n".encode("utf-8-sig") + b"\xff,2\n", 3, "0xFF", "`encoding`"),
        ("label,score\n", 1, "no rows of data", "`header`"),
        ("\n \n", 0, "empty", ""),
    ],
)
def test_a_file_that_cannot_be_read_safely_is_refused(table, refused, content, line, cause, option):
    problem = refused(table, content)
    assert problem.line == line
    assert cause in problem.message
    assert option in problem.hint


@pytest.mark.parametrize("header", [0, "0", False, "none", "No"])
def test_columns_are_numbered_when_there_is_no_header(table, header):
    read = table("1,0.9\n0,0.2\n", header=header)
    assert (read.names, len(read)) == (["1", "2"], 2)


def test_options_settle_what_cannot_be_guessed(table):
    data = "a:b\nłoś:x\n1:2\n".encode("cp1250")
    read = table(data, encoding="cp1250", delimiter=":", header="2")
    assert (read.names, read.notices) == (["łoś", "x"], ())
    assert table("0,1\n1,0.5\n", header=True).names == ["0", "1"]


@pytest.mark.parametrize(
    "option",
    [
        {"encoding": "klingon"},
        {"encoding": "hex"},
        {"delimiter": "ab"},
        {"decimal": 1},
        {"header": -1},
        {"header": 99},
        {"sheet": "a"},
    ],
)
def test_a_bad_option_is_named(table, refused, option):
    assert f"`{next(iter(option))}`" in refused(table, CLEAN, **option).hint


def test_columns_are_found_in_any_case_but_an_exact_name_wins(table, refused):
    read = table("Größe,p,P,x,x\n1,2,3,4,5\n")
    assert [read.column(name).position for name in (" GRÖSSE", "P", "column 5")] == [1, 3, 5]
    assert "'column 4', 'column 5'" in refused(read.column, "x").hint
    assert "set `score` to one of: 'Größe', 'p'" in refused(read.column, "q", "score").hint


def test_a_missing_file_and_a_folder_are_problems(tmp_path, refused):
    assert refused(read_table, tmp_path / "no.csv").file == str(tmp_path / "no.csv")
    assert "folder" in refused(read_table, tmp_path).message


def test_a_file_past_a_limit_is_refused(tmp_path, table, refused):
    with (tmp_path / "big.csv").open("wb") as stream:
        stream.truncate(200_000_001)
    assert "limit is 200,000,000" in refused(read_table, tmp_path / "big.csv").message
    assert "limit is 10,000,000" in refused(table, "\n" * 10_000_001).message
    assert "limit is 16,384" in refused(table, "a," * 20_000 + "\n1,2\n").message


def test_a_file_of_many_blocks_loses_no_row(table):
    count = 120_000
    text = "y,s\n" + "".join(f"{n % 2},{n}.25\n" for n in range(count))
    found = binary_scores(table(text))
    assert found.scores["s"].tolist() == [n + 0.25 for n in range(count)]
    assert found.rows[-1] == count + 1
