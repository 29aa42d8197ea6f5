"""Tables that are not written with bars alone: Pandoc's three other kinds, and MyST's lists."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.blocks.display_math import line_text
from cutline.notes.dialects.lines import element, lines_within, opening
from cutline.notes.inline.attributes import attributes_at
from cutline.notes.kinds import TABLE
from cutline.notes.syntax import BlockRule
from cutline.notes.tokens import line_of

_BORDER = re.compile(r"\+(?:[-=:]++\+)++")
_COLUMNS = re.compile(r"-{2,}+(?: ++-{2,}+)++")
_DASHES = re.compile(r"-{2,}+[- ]*+")
_CAPTION = re.compile(r"(?:[Tt]able)?:\s+(.*)", re.DOTALL)
_PARAGRAPH = 3  # tokens


def from_rows(rows: Sequence[Sequence[str]], has_header: bool, line: int) -> Token:
    width = max(map(len, rows))
    cells = [[cell.strip() for cell in row] for row in rows]
    meta = {"rows": cells if has_header else [[""] * width, *cells], "alignments": [None] * width}
    return Token("table", "", 0, map=[line, line + 1], meta=meta)


def from_lists(lists: list[Token], has_header: bool) -> list[Token]:
    """A list of rows, each a list of cells. A cell may hold any blocks."""
    if not lists or lists[0].type != "bullet_list_open":
        return lists
    made: list[Token] = []
    depth = 0
    for token in lists:
        if token.tag not in ("ul", "li"):
            made.append(token)
            continue
        depth += max(token.nesting, 0)
        tag = {1: "table", 2: "tr", 3: "", 4: "th" if has_header else "td"}.get(depth, token.tag)
        if tag:
            made.append(token if tag == token.tag else Token(tag, tag, token.nesting))
        has_header = has_header and not (tag == "tr" and token.nesting < 0)
        depth += min(token.nesting, 0)
    scroller = element("div", made)
    scroller[0].attrs = {"class": "scroll", "tabindex": "0"}
    return scroller


def _push(state: StateBlock, rows: list[list[str]], has_header: bool, first: int, end: int) -> None:
    token = state.push("table", "", 0)
    token.map, token.meta = [first, end], from_rows(rows, has_header, first).meta
    state.line = end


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
        _push(state, rows, has_header, first, last + 1)
    return bool(rows)


def _ruled(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """At the dashes that mark the columns. What stands above them has been read as other blocks."""
    if not (rule := opening(_COLUMNS, state, first)) or state.isEmpty(first + 1):
        return False
    top, kept = first, len(state.tokens)
    if kept >= _PARAGRAPH and state.tokens[-1].type == "paragraph_close":
        top, kept = _above(state.tokens[-2], top, kept, _PARAGRAPH)
    elif kept and state.tokens[-1].type == "code_block":  # a header that is indented far
        top, kept = _above(state.tokens[-1], top, kept, 1)
    header = range(top, first)
    if header and kept and state.tokens[kept - 1].type == "hr":
        top, kept = _above(state.tokens[kept - 1], top, kept, 1)
    rows, stop = _row_lines(state, first + 1, end, is_closed=top < header.start or not header)
    if not rows:
        return False
    starts = [state.sCount[first] + run.start() for run in re.finditer("-+", rule[0])]
    cells = [_cut(state, lines, starts) for lines in ([header] if header else []) + rows]
    del state.tokens[kept:]
    _push(state, cells, bool(header), top, stop)
    return True


def _above(token: Token, top: int, kept: int, size: int) -> tuple[int, int]:
    """The table's first line and the tokens before it, with this block if it touches the table."""
    first, end = token.map or (top, -1)
    return (first, kept - size) if end == top else (top, kept)


def _row_lines(state: StateBlock, first: int, end: int, is_closed: bool) -> tuple[list[range], int]:
    """The lines of each row, and the line after the table. Blank lines part the rows of a table
    that dashes close, if it has any."""
    groups: list[range] = []
    stop = None
    for line in lines_within(state, first, end):
        text = line_text(state, line).rstrip()
        if _DASHES.fullmatch(text):
            stop = line + 1
            break
        if text.startswith((":::", "# ", "## ")) or not (text or is_closed):
            break
        if text and groups and groups[-1].stop == line:
            groups[-1] = range(groups[-1].start, line + 1)
        elif text:
            groups.append(range(line, line + 1))
    if not groups or (is_closed and not stop):
        return [], first
    rows = groups if len(groups) > 1 else [range(line, line + 1) for line in groups[0]]
    return rows, stop or groups[-1].stop


def _cut(state: StateBlock, lines: range, starts: list[int]) -> list[str]:
    texts = [" " * state.sCount[line] + line_text(state, line) for line in lines]
    edges: list[int | None] = [0, *starts[1:], None]
    return [" ".join(text[left:right].strip() for text in texts) for left, right in pairwise(edges)]


def with_captions(found: list[Token]) -> list[Token]:
    """A paragraph that starts with `:` or `Table:` is the caption of the table above or below."""
    made: list[Token] = []
    for token in found:
        made.append(token)
        if token.type == "block_start" and token.meta["start"].kind == TABLE:
            start = token.meta["start"]
            token.meta["start"] = _quarto_caption(start)
        elif len(made) > _PARAGRAPH and token.type in ("table", "paragraph_close"):
            table, text = (token, made[-3]) if token.type == "table" else (made[-4], made[-2])
            caption = _CAPTION.match(text.content) if text.type == "inline" else None
            if table.type == "table" and caption:
                start = _quarto_caption(tokens.titled(TABLE, caption[1]))
                made[-4:] = tokens.block(start, [table], line_of(text))
    return made


def _quarto_caption(start: tokens.BlockStart) -> tokens.BlockStart:
    """Only a table with an id has a number. Options such as `{tbl-colwidths=…}` are dropped."""
    brace = start.title.rfind(" {")
    options = attributes_at(start.title, brace + 1) if brace >= 0 else None
    title = start.title[:brace] if options and options[1] == len(start.title) else start.title
    return replace(start, title=title, numbered=start.numbered and bool(start.id))


RULES = (
    BlockRule("grid table", "+", _grid),
    BlockRule("ruled table", "-", _ruled, interrupts=()),
)
