"""Matching paths within the content against patterns, and sorting them."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import product

_MOST_DOUBLE_STARS = 4


def matches(source: str, patterns: tuple[str, ...]) -> bool:
    """As the patterns are spelt, with `*` crossing folders."""
    return any(fnmatchcase(source, pattern.strip("/")) for pattern in patterns)


@lru_cache(maxsize=256)
def spellings(pattern: str, content: str = "") -> tuple[str, ...]:
    """All that the author may have meant by a pattern, for `matches`.

    It may start with `./` or with the name of the `content` folder and have Windows' slashes, and
    its `**/` may stand for no folder at all. cmd.exe leaves single quotes round it.
    """
    plain = posixpath.normpath(pattern.strip().strip("'").replace("\\", "/")).strip("/")
    found = [pattern]
    for path in (plain, plain.removeprefix(f"{content}/")):
        *before, last = path.split("**/", _MOST_DOUBLE_STARS)
        for stars in product(("", "*/"), repeat=len(before)):
            found.append("".join(map(str.__add__, before, stars)) + last)
    return tuple(dict.fromkeys(found))


def natural_order(name: str) -> list[str | int]:
    """A key that sorts numbers as numbers, in any letter case."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)]
