"""Frozen Markdown, cut into its fences, its divs and its other lines."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent
from typing import Literal, NamedTuple

_FENCE = re.compile(r"[ \t>]*(`{3,})\s*([^`]*)")
_DIV = re.compile(r"[ \t>]*:{3,}\s*(.*?)\s*")
_CLASS = re.compile(r"(?<![^\s{])\.([\w-]+)")


class Part(NamedTuple):
    kind: Literal["fence", "div", "line"]
    head: str  # what follows the opening signs
    lines: Sequence[str]  # with those that open and close it

    @property
    def classes(self) -> list[str]:
        return _CLASS.findall(self.head)

    @property
    def inside(self) -> list[str]:
        """Without the indent, or the signs of a quotation, that its first line has."""
        margin = len(self.lines[0]) - len(self.lines[0].lstrip(" \t>"))
        signs = " \t>" if ">" in self.lines[0][:margin] else " \t"
        return [line[:margin].lstrip(signs) + line[margin:] for line in self.lines[1:-1]]

    @property
    def text(self) -> str:
        return dedent("\n".join(self.lines))

    @property
    def is_code(self) -> bool:
        """Whether it is a cell's code, or a cell that the engine left alone."""
        is_cell = "cell-code" in self.classes or re.match(r"\{[A-Za-z]", self.head)
        return self.kind == "fence" and bool(is_cell)


def part_at(lines: Sequence[str], first: int) -> Part:
    """What is never closed is a line like any other."""
    if fence := _FENCE.fullmatch(lines[first]):
        if last := fence_end(lines, first, fence[1]):
            return Part("fence", fence[2].strip(), lines[first : last + 1])
    elif (div := _DIV.fullmatch(lines[first])) and div[1]:
        depth, at = 0, first
        while at < len(lines):
            if fence := _FENCE.fullmatch(lines[at]):
                at = fence_end(lines, at, fence[1]) or at
            elif inner := _DIV.fullmatch(lines[at]):
                depth += 1 if inner[1] else -1
                if not depth:
                    return Part("div", div[1], lines[first : at + 1])
            at += 1
    return Part("line", "", lines[first : first + 1])


def parts_of(lines: Sequence[str]) -> Iterator[Part]:
    at = 0
    while at < len(lines):
        yield (part := part_at(lines, at))
        at += len(part.lines)


def fence_end(lines: Sequence[str], first: int, ticks: str) -> int | None:
    for at in range(first + 1, len(lines)):
        if (bare := lines[at].strip(" \t>")).startswith(ticks) and not bare.strip("`"):
            return at
    return None


def code_lines(parts: Sequence[Part]) -> list[str]:
    """The code that these show, without its blank lines and indents."""
    found: list[str] = []
    for part in parts:
        if part.is_code:
            found += filter(None, map(str.strip, part.inside))
        elif part.kind == "div" and "cell" in part.classes:
            found += code_lines([*parts_of(part.inside)])
    return found
