"""What a reader records of something private: why it is, and where it stands in the source."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

#: Each is a noun, which a build's last line counts.
Reason = Literal[
    "draft",
    "excluded file",
    "private download",
    "answer",
    "quiz key",  # with its goal and feedback
    "revealing input",  # code that writes an answer
    "revealing output",  # what follows a grader's solution, or quotes an answer's code
    "speaker's note",
    "hidden test",
    "mark scheme",
    "grader's setting",
    "comment",
    "hidden block",
    "hidden cell",
    "hidden input",
    "hidden output",
]


#: What a student's copy has for a quiz's `[x]`, which is the first in its line.
EMPTY_BOX = "[ ]"
_WORDS = 200  # characters by which a cut finds its place in a line


class Cut(NamedTuple):
    """Lines of a note, from `first` to `last`, and what a student's copy has in their place.

    Inline text is parsed without its indent, so it knows no columns. It gives the rest of its
    first line from where it `opens`, and its last line up to where it `closes`.
    """

    first: int
    last: int
    opens: str = ""
    closes: str = ""
    stub: str = ""


class Withheld(NamedTuple):
    reason: Reason
    line: int
    cut: Cut | None = None  # None for a cell's code or outputs, which have slots of their own


def cut_of(text: str, first: int, start: int, end: int) -> Cut:
    """For `text[start:end]`, which starts on the line `first`."""
    opens = text[start : start + _WORDS].partition("\n")[0].rstrip()
    closes = text[max(end - _WORDS, 0) : end].rpartition("\n")[2].lstrip()
    return Cut(first, first + text.count("\n", start, end), opens, closes)


def without(source: str, line: int, cuts: Iterable[Cut]) -> str:
    """`source`, which starts on `line`, less whatever part of `cuts` lies in it."""
    lines = [f"{text}\n" for text in source.split("\n")]
    stretches = sorted(
        (stretch for cut in cuts for stretch in _stretches(cut, lines, line)),
        key=lambda stretch: (stretch[0], -stretch[1]),
    )
    kept, position, whole = [], 0, "".join(lines)
    for start, end, stub in stretches:
        if start >= position:
            kept += [whole[position:start], stub]
        position = max(position, end)
    return "".join([*kept, whole[position:]]).removesuffix("\n")


def _stretches(cut: Cut, lines: list[str], line: int) -> Iterator[tuple[int, int, str]]:
    """By offset. Where the words of a cut are not found, its whole line goes."""
    first, last = cut.first - line, cut.last - line
    if last < 0 or first >= len(lines):
        return
    offsets = [0, *accumulate(map(len, lines))]
    starts, ends = [offsets[max(first, 0)]], [offsets[min(last + 1, len(lines))]]
    if first >= 0 and (found := _places(cut.opens, lines[first])):
        starts = [offsets[first] + at for at in found]
    if last < len(lines) and (found := _places(cut.closes, lines[last])):
        ends = [offsets[last] + at + len(cut.closes) for at in found]
    if first == last and len(starts) == len(ends) > 1:  # a table's row has the same cell twice
        same = [(start, end, cut.stub) for start, end in zip(starts, ends, strict=True)]
        yield from same[:1] if cut.stub == EMPTY_BOX else ((*one[:2], "") for one in same)
        return
    stub = cut.stub + "\n" * (not cut.opens) if cut.stub and first >= 0 else ""
    yield (starts[0], ends[-1], stub) if first == last else (starts[-1], ends[0], stub)


def _places(words: str, line: str) -> list[int]:
    return (
        [found.start() for found in re.finditer(f"(?={re.escape(words)})", line)] if words else []
    )
