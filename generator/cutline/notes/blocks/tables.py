"""The block rule for GitHub's tables, with the bars inside a formula or code left alone."""

import re

from markdown_it.rules_block import StateBlock

from cutline.notes.blocks.display_math import line_text
from cutline.notes.inline.delimiters import delimited, single_dollar
from cutline.notes.kinds import TABLE
from cutline.notes.tokens import titled

_RULE = re.compile(r":?-+:?")
_CAPTION = re.compile(r":[ \t]+\S")
_SIGN = re.compile(r"\||\$\$?|\\.|`+")
_ALIGNMENTS = {(True, True): "center", (False, True): "right", (True, False): "left"}


def table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if first + 1 >= end or state.sCount[first + 1] < state.blkIndent:
        return False
    rule = line_text(state, first + 1).rstrip()
    if not rule.startswith(("|", "-", ":")) or rule.startswith("- "):
        return False
    rules = [cell.strip() for cell in rule.removeprefix("|").removesuffix("|").split("|")]
    header = line_text(state, first)
    if "|" not in header or not all(map(_RULE.fullmatch, rules)) or rule == "-":
        return False
    if state.is_code_block(first) or state.is_code_block(first + 1):
        return False
    rows = [_cells(header, len(rules))]
    if len(rows[0]) != len(rules):
        return False
    if silent:
        return True
    terminators = state.md.block.ruler.getRules("blockquote")
    parent, state.parentType = state.parentType, "table"
    line = first + 2
    while line < end and state.sCount[line] >= state.blkIndent and not state.is_code_block(line):
        text = line_text(state, line)
        if _CAPTION.match(text) and not text.rstrip().endswith("|") and len(_cells(text, 1)) == 1:
            break
        if not text or (text[0] != "|" and any(t(state, line, end, True) for t in terminators)):
            break
        rows.append(_cells(text, len(rules)))
        line += 1
    caption = _caption_lines(state, line, end)
    if caption:
        words = "\n".join(line_text(state, at) for at in caption)
        start = state.push("block_start", "", 0)
        start.map, start.meta = [caption[0], caption.stop], {"start": titled(TABLE, words[1:])}
    token = state.push("table", "", 0)
    token.map = [first, line]
    token.meta = {
        "rows": rows,
        "alignments": [_ALIGNMENTS.get((cell[0] == ":", cell[-1] == ":")) for cell in rules],
    }
    if caption:
        state.push("block_end", "", 0)
    state.parentType, state.line = parent, caption.stop if caption else line
    return True


def _caption_lines(state: StateBlock, after: int, end: int) -> range:
    """The paragraph under a table, if it starts with a colon."""
    first = state.skipEmptyLines(after)
    if first >= end or state.sCount[first] < state.blkIndent or state.is_code_block(first):
        return range(0)
    if not _CAPTION.match(line_text(state, first)):
        return range(0)
    terminators = state.md.block.ruler.getRules("paragraph")
    line = first + 1
    while line < end and not state.isEmpty(line):
        if any(rule(state, line, end, True) for rule in terminators):
            break
        line += 1
    return range(first, line)


def _cells(row: str, expected: int) -> list[str]:
    row = row.strip()
    cells = _split(row, spans=True)
    if len(cells) < expected and len(simple := _split(row, spans=False)) == expected:
        return simple  # the dollars of two cells only looked like a formula
    return cells


def _split(row: str, spans: bool) -> list[str]:
    cells = [""]
    missing: set[str] = set()
    done = position = 0
    while match := _SIGN.search(row, position):
        sign, at, position = match[0], match.start(), match.end()
        if sign in ("|", r"\|"):
            cells[-1] += row[done:at]
            done = position
            if sign == "|":
                cells.append("")
            else:
                cells[-1] += "|"
        elif spans and sign[0] == "`":
            if sign not in missing and (stop := row.find(sign, position)) >= 0:
                cells[-1] += row[done:stop].replace(r"\|", "|")
                done, position = stop, stop + len(sign)
            else:
                missing.add(sign)
        elif spans and sign in ("$", "$$", r"\("):
            span = single_dollar(row, at) if sign == "$" else delimited(row, at, sign, missing)
            position = span.end if span else position
    cells[-1] += row[done:]
    return [cell.strip() for cell in cells[row.startswith("|") : None if cells[-1] else -1]]
