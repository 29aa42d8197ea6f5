"""Tables that are not written with bars alone: Pandoc's grid, simple and multiline tables."""

import re
from collections.abc import Sequence
from itertools import pairwise

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes.dialects.lines import lines_within, opening
from cutline.notes.display_blocks import line_text
from cutline.notes.syntax import BlockRule

_BORDER = re.compile(r"\+(?:[-=:]++\+)++")


def table(rows: Sequence[Sequence[str]], has_header: bool, line: int) -> Token:
    width = max(map(len, rows))
    cells = [[cell.strip() for cell in row] for row in rows]
    meta = {"rows": cells if has_header else [[""] * width, *cells], "alignments": [None] * width}
    return Token("table", "", 0, map=[line, line + 1], meta=meta)


def _grid(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not (top := opening(_BORDER, state, first)):
        return False
    rows: list[list[str]] = []
    row = [""] * (top[0].count("+") - 1)
    edges = [at for at, sign in enumerate(top[0]) if sign == "+"]
    has_header, last = False, first
    for line in lines_within(state, first + 1, end):
        text = line_text(state, line).rstrip()
        if _BORDER.fullmatch(text):
            has_header = has_header or (not rows and "=" in text)
            rows.append(row)
            row, last = [""] * len(row), line
        elif text.startswith("|"):
            parts = text.strip("|").split("|")
            if len(parts) != len(row):  # a bar inside a cell, or cells that are joined
                parts = [text[left + 1 : right] for left, right in pairwise(edges)]
            row = [f"{cell} {part.strip()}" for cell, part in zip(row, parts, strict=True)]
        else:
            break
    if rows and not silent:
        token = state.push("table", "", 0)
        token.map, token.meta = [first, last + 1], table(rows, has_header, first).meta
        state.line = last + 1
    return bool(rows)


GRID_TABLE = BlockRule("grid table", "+", _grid)
