"""The block rule for sub-questions: lines that start `(a)`, `(b)`, … or `(i)`, `(ii)`, …"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

from markdown_it.rules_block import StateBlock

_ROMAN = [
    tens + units
    for tens in ("", "x", "xx")
    for units in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
][1:]
#: By the value of HTML's `type`.
MARKS = {"a": list(ascii_lowercase), "i": _ROMAN}


class _Place(NamedTuple):
    style: str
    position: int


@dataclass(frozen=True)
class _Lists:
    """The lists of one way to write a mark."""

    item: re.Pattern[str]
    item_or_heading: re.Pattern[str]

    def read(self, state: StateBlock, first: int, end: int, silent: bool) -> bool:
        """Anything may stand between two items. The list then ends, and goes on at the next."""
        if not (place := self._place(state, first)):
            return False
        if silent:
            return True
        opener = state.push("ordered_list_open", "ol", 1)
        opener.attrs = {"type": place.style, "class": "lettered"}
        if place.position:
            opener.attrs["start"] = place.position + 1
        line = first
        while True:
            self._read_item(state, line, end)
            line, place = state.line, _Place(place.style, place.position + 1)
            if line >= end or state.sCount[line] < state.blkIndent:
                break
            if self._place(state, line) != place:
                break
        state.push("ordered_list_close", "ol", -1)
        return True

    def _place(self, state: StateBlock, line: int) -> _Place | None:
        """Of the item on a line. An `(a)` is one only if a `(b)` starts a later line."""
        start = state.bMarks[line] + state.tShift[line]
        match = self.item.match(state.src, start, state.eMarks[line])
        if not match or state.is_code_block(line):
            return None
        places: dict[int, _Place] = state.env.setdefault("lettered", {})
        marks = MARKS.get(match["mark"])
        is_new = start not in places
        if is_new and marks and f". ({marks[1]}) " not in state.src[start : state.eMarks[line]]:
            starts = self._sequence(state.src, start, marks)
            if len(starts) > 1:
                places |= {at: _Place(marks[0], position) for position, at in enumerate(starts)}
        return places.get(start)

    def _sequence(self, source: str, start: int, marks: list[str]) -> list[int]:
        """Where each item starts, up to the next heading or the next list of the same style."""
        starts = [start]
        for match in self.item_or_heading.finditer(source, start + 1):
            if len(starts) == len(marks) or match["mark"] in (None, marks[0]):
                break
            if match["mark"] == marks[len(starts)]:
                starts.append(match.start("item"))
        return starts

    def _read_item(self, state: StateBlock, line: int, end: int) -> None:
        """Lines that are indented by two or more belong to the item."""
        match = self.item.match(state.src, state.bMarks[line] + state.tShift[line])
        assert match
        indents = state.blkIndent, state.listIndent
        marks = state.bMarks[line], state.tShift[line], state.sCount[line]
        state.push("list_item_open", "li", 1).info = match["mark"]
        state.listIndent, state.blkIndent = state.blkIndent, state.sCount[line] + 2
        state.bMarks[line], state.tShift[line], state.sCount[line] = match.end(), 0, state.blkIndent
        state.md.block.tokenize(state, line, end)
        state.blkIndent, state.listIndent = indents
        state.bMarks[line], state.tShift[line], state.sCount[line] = marks
        state.push("list_item_close", "li", -1)


def lettered_lists(before: str, after: str) -> Callable[[StateBlock, int, int, bool], bool]:
    """The rule for items whose letter stands between these two patterns."""
    item = rf"{before}(?P<mark>[a-z]|[ivx]{{2,6}}){after}[ \t]+(?=\S)"
    item_or_heading = rf"(?m)^[ \t>]*+(?:(?P<item>{item})|#{{1,6}} )"
    return _Lists(re.compile(item), re.compile(item_or_heading)).read
