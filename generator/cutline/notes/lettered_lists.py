"""The block rule for sub-questions: lines that start `(a)`, `(b)`, … or `(i)`, `(ii)`, …"""

import re
from string import ascii_lowercase

from markdown_it.rules_block import StateBlock

_ROMAN = [
    tens + units
    for tens in ("", "x", "xx")
    for units in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
][1:]
#: By the value of HTML's `type`.
_MARKS = {"a": list(ascii_lowercase), "i": _ROMAN}

_ITEM = re.compile(r"\(([a-z]{1,6})\)[ \t]+(?=\S)")
_ITEM_OR_HEADING = re.compile(r"^[ \t>]*+(?:(\(([a-z]{1,6})\))[ \t]|#{1,6} )", re.MULTILINE)


def lettered_list(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Anything may stand between two items. The list then ends, and goes on at the next."""
    if not (found := _item_at(state, first)):
        return False
    if silent:
        return True
    style, index = found
    opener = state.push("ordered_list_open", "ol", 1)
    opener.attrs = {"type": style, "class": "lettered", **({"start": index + 1} if index else {})}
    line = first
    while True:
        _item(state, line, end)
        line, index = state.line, index + 1
        if line >= end or state.sCount[line] < state.blkIndent:
            break
        if _item_at(state, line) != (style, index):
            break
    state.push("ordered_list_close", "ol", -1)
    return True


def _item_at(state: StateBlock, line: int) -> tuple[str, int] | None:
    """The style and index of the item on a line. An `(a)` is one only if a `(b)` follows."""
    start = state.bMarks[line] + state.tShift[line]
    match = _ITEM.match(state.src, start, state.eMarks[line])
    if not match or state.is_code_block(line):
        return None
    items: dict[int, tuple[str, int]] = state.env.setdefault("lettered", {})
    if start not in items and match[1] in _MARKS:
        starts = _sequence(state.src, start, _MARKS[match[1]])
        if len(starts) > 1:
            items |= {at: (match[1], index) for index, at in enumerate(starts)}
    return items.get(start)


def _sequence(source: str, start: int, marks: list[str]) -> list[int]:
    """Where each item starts, up to the next heading or the next list of the same style."""
    starts = [start]
    for match in _ITEM_OR_HEADING.finditer(source, start + 1):
        if len(starts) == len(marks) or not match[1] or match[2] == marks[0]:
            break
        if match[2] == marks[len(starts)]:
            starts.append(match.start(1))
    return starts


def _item(state: StateBlock, line: int, end: int) -> None:
    """Lines that are indented by two or more belong to the item."""
    start = state.bMarks[line] + state.tShift[line]
    match = _ITEM.match(state.src, start)
    assert match
    indents = state.blkIndent, state.listIndent
    marks = state.bMarks[line], state.tShift[line], state.sCount[line]
    state.push("list_item_open", "li", 1).info = match[1]
    state.listIndent, state.blkIndent = state.blkIndent, state.sCount[line] + 2
    state.bMarks[line], state.tShift[line], state.sCount[line] = match.end(), 0, state.blkIndent
    state.md.block.tokenize(state, line, end)
    state.blkIndent, state.listIndent = indents
    state.bMarks[line], state.tShift[line], state.sCount[line] = marks
    state.push("list_item_close", "li", -1)
