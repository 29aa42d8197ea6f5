"""Working with the lines of a note's source, in block rules and before them."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes.blocks.display_math import line_text
from cutline.notes.context import Context
from cutline.notes.front_matter.reading import FrontMatter, later_front_matter

#: Code between fences. Group 1 is the opening line; one that is never closed runs to the end.
FENCED = (
    r"^([ \t>]*+(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+).*+)"
    r"(?:\n.*+)*?(?:\n[ \t>]*+(?P=fence)[`~]*+[ \t]*$|\Z)"
)
CODE_SPAN = r"(?<!`)(?P<ticks>`++)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)"

#: What stands in place of one token.
Translation = Callable[[Token, Context], list[Token]]


def without_fenced_code(markdown: str) -> str:
    """Only the opening line of each fence is left."""
    return re.sub(FENCED, r"\1", markdown, flags=re.MULTILINE)


def without_later_front_matter(
    front: FrontMatter, markdown: str, file: str, line: int
) -> tuple[FrontMatter, str]:
    """For Pandoc a block of YAML is metadata wherever it stands. Its lines are left empty."""

    def take(match: re.Match[str]) -> str:
        nonlocal front
        first = line + markdown.count("\n", 0, match.start())
        if not (split := match["yaml"] and later_front_matter(match[0], file, first)):
            return match[0]
        front = front.merged(split.front)
        return "\n" * match[0].count("\n")

    pattern = rf"{FENCED}|(?P<yaml>(?<![^\n]\n)^---\n(?:.*\S.*\n){{1,200}}?(?:---|\.\.\.)$)"
    rest = re.sub(pattern, take, markdown, flags=re.MULTILINE) if "---\n" in markdown else markdown
    return front, rest


def opening(pattern: re.Pattern[str], state: StateBlock, line: int) -> re.Match[str] | None:
    """The match of a whole line that is not indented as code."""
    match = pattern.fullmatch(line_text(state, line).rstrip())
    return match if match and not state.is_code_block(line) else None


def lines_within(state: StateBlock, first: int, end: int) -> Iterator[int]:
    """The lines from `first` on that belong to the list item or quote being read."""
    for line in range(first, end):
        if state.sCount[line] < state.blkIndent and not state.isEmpty(line):
            return
        yield line


def end_of_indented(state: StateBlock, first: int, end: int, indent: int) -> int:
    """The line after the last of those, from `first` on, that are indented this far."""
    stop = first
    for line in range(first, end):
        if not state.isEmpty(line):
            if state.sCount[line] < indent:
                break
            stop = line + 1
    return stop


def push(state: StateBlock, kind: str, first: int, end: int, body: str = "", **meta: Any) -> None:
    token = state.push(kind, "", 0)
    token.content, token.map, token.meta = body, [first, end], meta
    state.line = end


def element(tag: str, inside: list[Token]) -> list[Token]:
    return [Token(f"{tag}_open", tag, 1), *inside, Token(f"{tag}_close", tag, -1)]


class ByType:
    """A dialect's `translate`, from what it makes of each type of token.

    Several are joined into one pass, so that nested texts, and with them code cells, are read in
    the order in which they stand. The first translation that changes a token has it.
    """

    def __init__(self, *tables: Mapping[str, Translation]) -> None:
        self.tables = tables
        self._types = {name for table in tables for name in table}

    def __call__(self, found: list[Token], context: Context) -> list[Token]:
        made: list[Token] = []
        for token in found:
            made += self._translated(token, context) if token.type in self._types else [token]
        return made

    def _translated(self, token: Token, context: Context) -> list[Token]:
        for table in self.tables:
            made = table[token.type](token, context) if token.type in table else [token]
            if len(made) != 1 or made[0] is not token:
                if made and made[-1].type == "block_end" and token.map:
                    made[-1].map = [token.map[1] - 1, token.map[1]]  # the line that closes it
                return made
        return [token]
