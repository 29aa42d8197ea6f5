"""The numbers in a quiz's attributes. `js/quizzes/numbers.js` reads what a student types."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from cutline.notes.quizzes.model import Accepted
from cutline.problems import Refusal

_DECIMAL = r"[-+]?(?:\d{1,40}(?:[.,]\d{1,40})?|[.,]\d{1,40})(?:e[-+]?\d{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?: ?/ ?({_DECIMAL}))? ?(%)?", re.IGNORECASE | re.ASCII)
_THOUSANDS_OR_NOT = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)")
_FRACTION_DIGITS = 3  # so that 0.333 is right for 1/3


class _Number(NamedTuple):
    value: Fraction
    unit: Fraction  # of its last digit
    is_percentage: bool


def accepted(answer: str, within: str | None) -> Accepted:
    """Raises `Refusal`. A tolerance in percent is a share of the answer, unless that is one too."""
    number = _read("answer", answer)
    margin, shown = number.unit / 2, _plain(answer).replace("-", "−")
    if within is not None:
        given = _read("within", within)
        if given.value < 0:
            raise Refusal(f"within={within} is negative", "write how far off an answer may be")
        is_share = given.is_percentage and not number.is_percentage
        margin = given.value * (abs(number.value) if is_share else 1)
        shown += f" ± {within}" if margin else ""
    low, high = float(number.value - margin), float(number.value + margin)
    return Accepted(low, high, shown, number.is_percentage)


def points(written: str) -> Decimal:
    """Raises `Refusal`."""
    if not re.fullmatch(r"\d{1,4}(?:[.,]\d{1,2})?", written := _plain(written), re.ASCII):
        raise Refusal(f"points={written} is no number of points", "write points=2 or points=0.5")
    return Decimal(written.replace(",", "."))


def _plain(written: str) -> str:
    return unicodedata.normalize("NFKC", written).replace("−", "-").replace("⁄", "/").strip(" ")


def _read(key: str, written: str) -> _Number:
    plain = _plain(written)
    if found := _THOUSANDS_OR_NOT.search(plain):
        either = f"{found[0].replace(',', '')} or {found[0].replace(',', '.')}"
        raise Refusal(f"{key}={written} can be read in two ways", f"write {either}")
    with suppress(ZeroDivisionError):
        if match := _NUMBER.fullmatch(plain):
            above, below = (Decimal((part or "1").replace(",", ".")) for part in match.group(1, 2))
            value, last = Fraction(above) / Fraction(below), int(above.as_tuple().exponent)
            if match[2]:
                last = Decimal(float(value)).adjusted() + 1 - _FRACTION_DIGITS
            scale = 100 if match[3] else 1
            return _Number(value / scale, Fraction(10) ** last / scale, bool(match[3]))
    hint = "write it as 0.811, 3/4, 81.1% or 2e-3, with no TeX and no unit"
    raise Refusal(f"{key}={written} cannot be read as a number", hint)
