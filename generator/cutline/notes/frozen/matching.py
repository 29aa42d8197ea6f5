"""Which stretch of frozen Markdown came of which cell, and which words of which inline code.

An engine copies the prose between cells, so that is found first. What lies between two pieces of
prose is then shared among the cells there. Where that could be done in two ways nothing is given
to either cell, since one of them may be private.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import NamedTuple

from cutline.notes.frozen.parts import Part, code_lines, fence_end, part_at

INLINE_CODE = re.compile(r"(?<!`)`(?:\{(?:r|python|julia)\}|r)[ #]+([^`]+)`")

_CELL = re.compile(r"[ \t>]*(`{3,})\s*\{([A-Za-z]\w*)(?:[ ,].*)?\}\s*")
_OPTION = re.compile(r"(?:#|//|%%|--) ?\|")
_NOT_INCLUDED = re.compile(r"\binclude *(?:= *F(?:ALSE)?|: *(?i:false))\b")
#: Such a cell's output stands in no div.
_WRITES_MARKDOWN = re.compile(r"\basis\b|\bchild *[=:]")
_TAG_BELOW = re.compile(r"\n</?div\b")
_BLANK_LINES = re.compile(r"(?:[ \t]*\n)*")
_LANGUAGES = ("r", "python", "julia")
_LONGEST_VALUE = 20_000
_MOST_IN_A_ROW = 300


class Line(NamedTuple):
    file: str
    number: int
    text: str


@dataclass(eq=False)
class SourceCell:
    lines: Sequence[Line]  # with its fences
    language: str
    count: int  # among the cells of its language, from 1
    is_loose: bool = False  # what it gives may stand in no div

    def __post_init__(self) -> None:
        inside = Part("fence", "", [line.text for line in self.lines]).inside
        texts = [text.strip() for text in inside if text.strip()]
        self.code = [text for text in texts if not _OPTION.match(text)]
        self.options = "\n".join([self.lines[0].text, *filter(_OPTION.match, texts)])
        self.is_included = not _NOT_INCLUDED.search(self.options)
        self.is_loose |= self.language not in _LANGUAGES
        self.is_loose |= bool(_WRITES_MARKDOWN.search(self.options))


@dataclass
class Matched:
    #: A cell that is not here could not be matched.
    cells: dict[SourceCell, list[Part]] = field(default_factory=dict)
    #: Each piece of prose that has inline code, with the values in their order.
    values: list[tuple[list[Line], list[str]]] = field(default_factory=list)


def match(source: Sequence[Line], frozen: Sequence[str], all_are_loose: bool) -> Matched:
    """It goes as far as the two agree."""
    matched, at, row = Matched(), 0, list[SourceCell]()
    text = _Text(frozen)
    for piece in (*_pieces(source, all_are_loose), []):
        if isinstance(piece, SourceCell):
            row.append(piece)
            continue
        if not (found := _up_to(piece, text, at, row)):
            break
        parts, values, at = found
        if (shares := _shared(row, parts)) is None:
            break
        matched.cells |= shares
        matched.values += [(piece, values)] if values else []
        row = []
    return matched


def _pieces(source: Sequence[Line], all_are_loose: bool) -> Iterator[SourceCell | list[Line]]:
    """As for the engines, a cell is one wherever it stands, even in a comment."""
    texts, counts = [line.text for line in source], dict[str, int]()
    start = at = 0
    while at <= len(source):
        head = _CELL.fullmatch(texts[at]) if at < len(source) else None
        last = head and fence_end(texts, at, head[1])
        if (last or at == len(source)) and any(text.strip(" \t>") for text in texts[start:at]):
            yield list(source[start:at])
        if head and last:
            language = head[2].lower()
            counts[language] = counts.get(language, 0) + 1
            yield SourceCell(source[at : last + 1], language, counts[language], all_are_loose)
            start, at = last + 1, last
        at += 1


class _Text:
    def __init__(self, lines: Sequence[str]) -> None:
        self.lines, self.whole = lines, "\n".join(lines) + "\n"
        self.starts = [0, *(found.end() for found in re.finditer("\n", self.whole))]


def _up_to(
    prose: list[Line], text: _Text, at: int, row: list[SourceCell]
) -> tuple[list[Part], list[str], int] | None:
    """The parts above `prose`, the values in it, and the line after it. No prose means the end."""
    words = INLINE_CODE.split("\n".join(line.text for line in prose).strip())[::2]
    parts: list[Part] = []
    while at < len(text.lines):
        part = part_at(text.lines, at)
        is_cell = part.kind == "div" and "cell" in part.classes and ".cell" not in words[0]
        if part.lines[0].strip(" \t>"):
            if prose and not is_cell and (found := _values(words, text.whole, text.starts[at])):
                values, end = found
                # A value at the very start must not take in what a cell above it wrote.
                if words[0] or "\n" not in values[0] or not any(c.is_loose for c in row):
                    return parts, values, at + text.whole.count("\n", text.starts[at], end)
            if not row:
                return None
            if part.kind == "div" and not is_cell and words[0]:
                below = _BLANK_LINES.match(text.whole, text.starts[at + 1])
                if below and _values(words, text.whole, below.end()):
                    part = Part("line", "", part.lines[:1])  # a cell opens it, round the prose
        parts.append(part)
        at += len(part.lines)
    return None if prose else (parts, [], at)


def _values(words: list[str], whole: str, at: int) -> tuple[list[str], int] | None:
    """What stands between `words`, if they start at `at`, and the end of their last line."""
    values = []
    for index, piece in enumerate(words):
        pattern = r"[ \t]*\n\s*?".join(map(re.escape, re.split(r"[ \t]*\n\s*(?=\S)", piece)))
        if index == len(words) - 1:
            pattern += r"[ \t]*\n"
        if not index:
            found = re.compile(r"[ \t]*" + pattern).match(whole, at)
        else:
            start = tag.end() if not piece and (tag := _TAG_BELOW.match(whole, at)) else at
            found = re.compile(pattern).search(whole, start, at + _LONGEST_VALUE + 2 * len(piece))
        if not found:
            return None
        values += [whole[at : found.start()]] if index else []
        at = found.end()
    return values, at


def _shared(cells: list[SourceCell], parts: list[Part]) -> dict[SourceCell, list[Part]] | None:
    """None if these cells cannot have made these parts."""
    items = _items(parts)
    if len(cells) + len(items) > _MOST_IN_A_ROW:
        return None

    @cache
    def best(cell: int, item: int) -> tuple[int, list[set[tuple[int, int]]]] | None:
        """The least cost from here on, and the items that each cell may take at that cost."""
        if cell == len(cells):
            return (0, []) if item == len(items) else None
        ways = []
        for end in range(item, len(items) + 1 if cells[cell].is_loose else item + 2):
            cost = _cost(cells[cell], items[item:end]) if end <= len(items) else None
            if cost is not None and (rest := best(cell + 1, end)):
                ways.append((cost + rest[0], [{(item, end) if end > item else (0, 0)}, *rest[1]]))
        if not ways:
            return None
        least = min(cost for cost, _ in ways)
        tied = (shares for cost, shares in ways if cost == least)
        return least, [set().union(*options) for options in zip(*tied, strict=True)]

    if not (found := best(0, 0)):
        return None
    certain = (pair for pair in zip(cells, found[1], strict=True) if len(pair[1]) == 1)
    return {
        cell: [part for item in items[slice(*min(options))] for part in item]
        for cell, options in certain
    }


def _items(parts: list[Part]) -> list[list[Part]]:
    """Each cell's div, each piece of code outside one, and each stretch of anything else."""

    def own(part: Part) -> int:
        return id(part) if part.is_code or "cell" in part.classes else 0

    groups = (list(group) for _, group in groupby(parts, own))
    return [group for group in groups if any(part.lines[0].strip(" \t>") for part in group)]


def _cost(cell: SourceCell, items: list[list[Part]]) -> int | None:
    """How unlikely it is that a cell gave just these. None if it cannot have."""
    if not items:
        return int(cell.is_included and not cell.is_loose)
    first, *others = (item[0] for item in items)
    is_div = "cell" in first.classes
    if not cell.is_included or not (is_div or first.is_code or cell.is_loose):
        return None
    if "tags=" in first.head and is_div and "tags" not in cell.options:
        return None
    if not (cell.is_loose or _may_be_of(cell, first)):
        return None
    count = re.search(r"execution_count=(\d+)", first.head)
    is_other = bool(count and int(count[1]) != cell.count and not code_lines([first]))
    is_late = not first.is_code and any(part.is_code for part in others)
    foreign = sum(not _may_be_of(cell, part) for part in (first, *others))
    divs = sum("cell" in part.classes for part in others)
    return is_other + (is_div and cell.is_loose) + 2 * (foreign + divs + is_late)


def _may_be_of(cell: SourceCell, part: Part) -> bool:
    """By the code that it shows. knitr's cells can take theirs from elsewhere."""
    code = code_lines([part])
    borrows = not cell.code or any(line.startswith("<<") for line in cell.code)
    return (
        borrows
        or not code
        or code[0] in cell.options
        or not {code[0], code[-1]}.isdisjoint(cell.code)
    )
