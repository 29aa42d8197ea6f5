"""How large a table may be, and how it is refused."""

from cutline.problems import ContentError, Problem

MAX_FILE_BYTES = 200_000_000
MAX_ROWS = 10_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 100_000_000
# A workbook is a zip archive, and a sheet is held in memory as a full rectangle.
MAX_UNPACKED_BYTES = 500_000_000
MAX_SHEET_CELLS = 20_000_000


def refusal(file: str, row: int, message: str, hint: str = "") -> ContentError:
    return ContentError(Problem(file, int(row), message, hint))


def within(file: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        message = f"the table is too large: {amount:,} {unit}, and the limit is {limit:,}"
        raise refusal(file, 0, message, "save only the rows and columns that the figure needs")
