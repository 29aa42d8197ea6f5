"""The dates on which a note, and its answers, are released."""

import re
from datetime import datetime
from difflib import get_close_matches

from cutline.problems import Refusal

KEYS = ("available_from", "answers_from")
HINT = "write it as 2027-03-01, 2027-03-01 09:00 or 2027-03-01T09:00+01:00"

_MOMENT = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)(?:(?:T| +)(\d\d?)(:\d\d(?::[\d.]+)?) ?(Z|[-+].+)?)?")
_LOOKS_DATED = re.compile(r"\d[-/.年]\d+[-/.月]\d|\b20\d\d\b|\d:\d\d")
_MEANT = (
    (re.compile(r"(?:show|release|reveal)?(?:answer|solution|sol|key)s?(?P<when>[a-z]*)"), KEYS[1]),
    (re.compile(r"(?:avai?l[a-z]*?bl[ey]|availability|visible|unlock)(?P<when>[a-z]*)"), KEYS[0]),
    (re.compile(r"(?:released?|open|publish(?:ed)?|show)(?P<when>from|after)"), KEYS[0]),
)
_WHEN = re.compile(r"(?:available|released?)?(?:from|after|since|on|at|date|time|start)?")


def read_moment(written: str) -> datetime:
    """With no zone, unless it names one. Raises `Refusal`."""
    if match := _MOMENT.fullmatch(written.strip().upper().replace("\xa0", " ")):
        year, month, day, hour, rest, zone = match.groups("")
        time = f"T{hour:0>2}{rest}{zone}" if hour else ""
        try:
            if "1971" <= year <= "2999":  # Windows has no timestamps for the others
                return datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}{time}")
        except ValueError:
            pass
    raise Refusal(f"'{written}' cannot be read as a date", HINT)


def key_meant_by(key: str, value: object) -> str:
    """Which of the two `key` is a near miss of, if any. Ignoring one would publish too early."""
    bare = re.sub(r"[\W_]", "", key.lower())
    if len(bare) < len("answer") or key in KEYS:
        return ""
    if _LOOKS_DATED.search(str(value)):
        for pattern, meant in _MEANT:
            if (match := pattern.fullmatch(bare)) and _WHEN.fullmatch(match["when"]):
                return meant
    if len(bare) < len("answerfro") or bare[0] not in "an":
        return ""
    ours = {key.replace("_", ""): key for key in KEYS}
    return next((ours[close] for close in get_close_matches(bare, ours, 1, 0.85)), "")
