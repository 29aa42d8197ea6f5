"""What one cell says: a number, in any common notation, or that its value is missing."""

import re
from typing import NamedTuple


class Row(NamedTuple):
    number: int  # in its file
    cells: list[str]


# "None" and "-" can name a class, so a label is missing only in the spellings that programs write.
NO_LABEL = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "<NA>", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
)
_NO_NUMBER = frozenset(word.lower() for word in NO_LABEL) | {"none", ".", "-", "--", "–", "—"}
_INFINITE = re.compile(r"[+-]?(?:inf|infinity|∞)", re.IGNORECASE)

# Full-width forms are mapped one by one: Unicode's own folding would make 102 of 10².
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= str.maketrans("−–’\xa0\u202f\u2009\u200b\u200e\ufeff", "--'      ")


def _notation(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?P<gap>[{grouping} '])\d{{3}}(?:(?P=gap)\d{{3}})*"
    return re.compile(
        rf"(?P<sign>[+-]?)(?=[{mark}]?\d)(?P<whole>{whole})?(?:[{mark}](?P<fraction>\d*))?"
        r"(?:[eE](?P<power>[+-]?\d{1,4}))?(?P<percent> ?%)?"
    )


_NOTATIONS = {".": _notation(".", ","), ",": _notation(",", ".")}


def plain(cell: str) -> str:
    return (cell if cell.isascii() else cell.translate(_PLAIN)).strip()


def is_missing(cell: str) -> bool:
    return plain(cell).lower() in _NO_NUMBER


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that can read it; `1,234` has two."""
    text = plain(cell)
    if _INFINITE.fullmatch(text):
        return dict.fromkeys(_NOTATIONS, float("inf"))
    if text.startswith("(") and text.endswith(")"):  # as accountants write a negative
        text = "-" + text[1:-1]
    found = {}
    for mark, notation in _NOTATIONS.items():
        if match := notation.fullmatch(text):
            sign, whole, gap, fraction, power, percent = match.groups("")
            # Moving the exponent, unlike dividing by 100, makes 7% exactly the float 0.07.
            exponent = int(power or 0) - (2 if percent else 0)
            found[mark] = float(f"{sign}0{whole.replace(gap, '')}.{fraction}e{exponent}")
    return found


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def mostly_numbers(cells: list[str]) -> bool:
    """One stray word does not make a column text: it is an error to report, not to hide."""
    filled = [is_number(cell) for cell in cells if not is_missing(cell)]
    return bool(filled) and sum(filled) >= len(filled) / 2
