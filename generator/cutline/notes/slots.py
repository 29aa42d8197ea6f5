"""Slots: the places in a note's HTML and text that are filled once the whole site is known.

A slot is written as its key between two NUL characters, which never survive from a note's source.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

MARK = "\0"
#: Before an id that is written out, as in raw HTML. It lets several notes share a document.
ID_PREFIX_KEY = "id"
ID_PREFIX = f"{MARK}{ID_PREFIX_KEY}{MARK}"


@dataclass
class Passage:
    """A piece of a note as HTML, and as the plain text that it shows. Both may hold slots."""

    html: str
    text: str

    def __bool__(self) -> bool:
        return bool(self.html)


class Slot:
    """What stands in a slot. Slots are compared by identity, so that they can be keys."""

    @property
    def libraries(self) -> tuple[str, ...]:
        """The scripts that a page needs for it, by their names in `outputs/libraries.py`."""
        return ()

    def passages(self) -> tuple[Passage, ...]:
        """The passages inside it, in reading order."""
        return ()


def marker(key: str) -> str:
    return f"{MARK}{key}{MARK}"


def keys_in(written: str) -> list[str]:
    return written.split(MARK)[1::2]


def fill(written: str, value: Callable[[str], str]) -> str:
    """Replace each slot with `value(key)`."""
    if MARK not in written:
        return written
    parts = written.split(MARK)
    parts[1::2] = map(value, parts[1::2])
    return "".join(parts)


def without_slots(written: str) -> str:
    return "".join(written.split(MARK)[::2])


def joined(passages: Iterable[Passage]) -> Passage:
    """Blocks, one after another."""
    passages = list(passages)
    return Passage("".join(p.html for p in passages), " ".join(p.text for p in passages if p.text))
