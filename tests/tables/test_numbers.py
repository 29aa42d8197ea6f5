import pytest

from cutline.tables import select


@pytest.fixture
def numbers(table):
    def read(*cells, other="1", **options):
        rows = "".join(f"{cell};{other}\n" for cell in cells)
        found = table("x;other\n" + rows, header=1, **options)
        return select(found, {found.column("x"): "x"}).numbers["x"].tolist()

    return read


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\xa0234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("1.234.567", 1234567),
        ("0,125", 0.125),
        ("−2", -2),
        ("(0.5)", -0.5),
        ("1,5E-03", 0.0015),
        ("12,5%", 0.125),
        ("１２．５", 12.5),
    ],
)
def test_a_number_with_one_reading_needs_no_option(numbers, cell, value):
    assert numbers(cell) == [value]


@pytest.mark.parametrize("cell", ["1_000", "10²", "<0.01", "1,2,3", "2024-01-02", "0x10", "1 2"])
def test_text_that_resembles_a_number_is_refused(numbers, refused, cell):
    problem = refused(numbers, "0.5", cell)
    assert (problem.line, problem.message) == (3, f"'{cell}' in column 'x' is not a number")


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)]
)
def test_three_digits_after_a_mark_need_evidence_or_an_option(numbers, refused, cell, point, comma):
    problem = refused(numbers, "7", cell)
    assert (problem.line, problem.hint) == (3, "set `decimal` to point or comma")
    assert numbers(cell, decimal=".") == numbers(cell, other="0.5") == [point]
    assert numbers(cell, decimal="comma") == numbers(cell, "0,5")[:1] == [comma]


def test_marks_that_disagree_leave_a_number_ambiguous_however_late(numbers, refused):
    assert "`decimal`" in refused(numbers, *["0.5"] * 300, "0,5", "1,234").hint
    assert "`decimal`" in refused(numbers, *["0,5"] * 300, "0.5", "1.234").hint


def test_a_percentage_that_lost_its_sign_is_refused(numbers, refused):
    assert refused(numbers, "85%", "90").line == 3
    assert numbers("85%", "0.9") == [0.85, 0.9]
