"""The block structure of a note: markdown-it's parser, with the rules that we add or replace."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, heading
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from cutline.notes import limits
from cutline.notes.display_blocks import closing_line, display_block, line_text
from cutline.notes.table_blocks import table

_FOLD = re.compile(r":{3,}\s*(?:\{?\.?([A-Za-z][\w-]*)\}?\s*(.*))?")
_DETAILS = re.compile(r"</?(?:details|summary)[\s>]", re.IGNORECASE)
_UNDERLINE = re.compile(r"(=+|-+)[ \t]*")
_CODE_OR_ESCAPE = re.compile(r"`+[^`]*`+|\\[$\\]")
_ENDS_QUOTED_BLOCK = re.compile(r">[> ]{0,3}(?:#{1,6} |(?:```|\$\$.+\$\$) *$)")
_BLOCK_STARTS = frozenset("#>*+-_=`~<$\\:[|0123456789")


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """URLs stay as they were written until `links` encodes them, raw HTML's included."""
        return url


@cache
def _parser() -> MarkdownIt:
    # Past its own limit markdown-it drops text silently, so ours has to come first.
    parser = _Parser("commonmark", {"maxNesting": 2 * limits.NESTING})
    rules = parser.block.ruler
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    rules.before("table", "too_deep", _too_deep)
    rules.before("table", "common", _common)
    rules.before("table", "math", display_block, {"alt": interrupts})
    rules.before("table", "fold", _fold, {"alt": interrupts})
    rules.at("blockquote", _blockquote, {"alt": interrupts})
    rules.at("table", table, {"alt": ["paragraph", "reference"]})
    rules.before("reference", "footnote", footnote_def, {"alt": ["paragraph", "reference"]})
    rules.before("html_block", "details", _details, {"alt": interrupts})
    rules.at("paragraph", _paragraph)
    rules.enable("table")
    rules.disable("lheading")
    return parser


def parse_blocks(text: str) -> tuple[list[Token], dict[str, Any]]:
    """Block tokens, with their inline content unparsed, and the link definitions."""
    parser = _parser()
    tokens: list[Token] = []
    env: dict[str, Any] = {}
    parser.block.parse(text, parser, env, tokens)
    return tokens, env.get("references", {})


def _push(state: StateBlock, kind: str, first: int, end: int) -> Token:
    token = state.push(kind, "", 0)
    token.content = state.getLines(first, end, state.blkIndent, False).strip(" \t\n")
    token.map = [first, end]
    state.line = end
    return token


def _too_deep(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if state.level <= limits.NESTING:
        return False
    line = first + 1
    while line < end and (state.isEmpty(line) or state.sCount[line] >= state.blkIndent):
        line += 1
    _push(state, "too_deep", first, line)
    return True


def _common(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Paragraphs and headings are most blocks, and need not wait for every other rule."""
    text = line_text(state, first)
    if "|" in text or state.sCount[first] - state.blkIndent > 3:
        return False
    if text[0] == "#":
        return heading(state, first, end, silent)
    return text[0] not in _BLOCK_STARTS and _paragraph(state, first, end, silent)


def _blockquote(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """markdown-it reads on past every unquoted line, in case it continues a paragraph, and does
    so again for the next quote. One after a heading, a fence or a formula cannot continue any."""
    if not silent and line_text(state, first).startswith(">"):
        terminators = state.md.block.ruler.getRules("blockquote")
        previous = ""
        for line in range(first, end):
            text = line_text(state, line)
            if not text or (text[0] != ">" and _ENDS_QUOTED_BLOCK.match(previous)):
                end = line
                break
            if text[0] != ">" and any(rule(state, line, end, True) for rule in terminators):
                break
            previous = text
    return blockquote(state, first, end, silent)


def _fold(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A `:::` line. The writer pairs them, so code and formulas between them are safe."""
    if not state.src.startswith(":::", state.bMarks[first] + state.tShift[first]):
        return False
    match = _FOLD.fullmatch(line_text(state, first).rstrip())
    if not match or state.is_code_block(first):
        return False
    if not silent:
        token = _push(state, "fold_start" if match[1] else "fold_end", first, first + 1)
        token.info, token.meta = match[1] or "", {"title": match[2] or ""}
    return True


def _details(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Unlike other raw HTML, `<details>` needs no blank line before the Markdown inside it."""
    start = state.bMarks[first] + state.tShift[first]
    if not _DETAILS.match(state.src, start) or state.is_code_block(first):
        return False
    if not silent:
        line, in_summary = first, False
        while line < end and not state.isEmpty(line):
            text = line_text(state, line).lower()
            if line > first and not (in_summary or state.is_code_block(line)):
                break
            in_summary = (in_summary or "<summary" in text) and "</summary" not in text
            line += 1
        _push(state, "details", first, line)
    return True


def _paragraph(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A paragraph or an underlined heading. A formula that opens in it runs on to its closer."""
    terminators = state.md.block.ruler.getRules("paragraph")
    parent, state.parentType = state.parentType, "paragraph"
    line, underline = first, None
    text = line_text(state, line)
    while True:
        if "$$" in text or text.endswith(r"\["):
            line = _past_formula(state, line, text)
        line += 1
        if line >= state.lineMax or not (text := line_text(state, line)):
            break
        indent = state.sCount[line] - state.blkIndent
        if indent > 3 or state.sCount[line] < 0 or not (text[0] in _BLOCK_STARTS or "|" in text):
            continue
        if indent >= 0 and line < end and (underline := _UNDERLINE.fullmatch(text)):
            break
        if any(rule(state, line, state.lineMax, True) for rule in terminators):
            break
    kind, tag = (
        ("heading", "h1" if "=" in underline[0] else "h2") if underline else ("paragraph", "p")
    )
    state.push(f"{kind}_open", tag, 1)
    _push(state, "inline", first, line)
    state.push(f"{kind}_close", tag, -1)
    state.line += bool(underline)
    state.parentType = parent
    return True


def _past_formula(state: StateBlock, line: int, text: str) -> int:
    """The line on which the formulas that open in `text` have all closed."""
    text = _CODE_OR_ESCAPE.sub("", text)
    opener = "$$" if text.count("$$") % 2 else r"\[" if text.endswith(r"\[") else None
    while opener and (last := closing_line(state, line, state.lineMax, opener)):
        line = last
        dollars = _CODE_OR_ESCAPE.sub("", line_text(state, line)).count("$$")
        opener = "$$" if dollars % 2 != (opener == "$$") else None
    return line
