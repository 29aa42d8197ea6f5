"""Matching what an option says to what a file says, and quoting either in a message."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from cutline.text import TRUTH_WORDS

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_WHOLE = re.compile(r"[+-]?\d{1,15}(?:[.,]0+)?|[+-]?\d(?:\.\d+)?e[+-]\d\d", re.ASCII)


def tidy(text: str) -> str:
    """Without stray or invisible spaces, and with accents composed."""
    return unicodedata.normalize("NFC", " ".join(text.translate(_INVISIBLE).split()))


def fold(text: str) -> str:
    """A key that all spellings of a name share: `Yes ` and `YES`, or `1`, `+1` and `1.0`."""
    key = unicodedata.normalize("NFKC", tidy(text)).casefold().replace("−", "-")
    # Leading zeros mark a code, such as 007, and not a number.
    if _WHOLE.fullmatch(key) and not re.match(r"0\d", key):
        number = float(key.replace(",", "."))
        return str(int(number)) if number.is_integer() else key
    return key


def matches(option: object, names: Sequence[str]) -> list[int]:
    """The indices of the names that an option's value stands for; an exact match wins."""
    if exact := [index for index, name in enumerate(names) if name == option]:
        return exact
    # YAML may have made a boolean of any of the words for one.
    wanted = TRUTH_WORDS[option] if isinstance(option, bool) else (fold(str(option)),)
    found = [index for index, name in enumerate(names) if fold(name) in wanted]
    if not found and isinstance(option, int):  # YAML reads 01 as 1
        return [index for index, name in enumerate(names) if name.lstrip("0") == str(option)]
    return found


def quote(value: object) -> str:
    text = "".join(char if char.isprintable() else " " for char in str(value)[:61])
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'"


def listing(items: Iterable[str], limit: int = 40) -> str:
    shown = list(items)
    more = f" and {len(shown) - limit:,} more" if len(shown) > limit else ""
    return ", ".join(shown[:limit]) + more


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
