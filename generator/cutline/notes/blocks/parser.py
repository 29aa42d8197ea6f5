"""The block structure of a note: markdown-it's parser, with the rules that we add or replace."""

import re
from bisect import bisect_left
from dataclasses import replace
from functools import cache
from typing import Any, cast

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, heading, html_block
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from cutline.notes import limits
from cutline.notes.blocks.display_math import closing_line, display_block, line_text
from cutline.notes.blocks.lettered_lists import lettered_lists
from cutline.notes.blocks.tables import table
from cutline.notes.inline.attributes import attributes_at
from cutline.notes.syntax import BlockRule
from cutline.notes.tokens import BlockStart, titled

_FOLD = re.compile(r":{3,}\s*(?:\{?\.?([A-Za-z][\w-]*)\}?\s*(.*))?")
_FOLD_OR_DIV = re.compile(r":{3,}\s*(?:[{.A-Za-z].*)?|`{3,}\{[A-Za-z].*\}")
_KEEPS_ITS_TEXT = re.compile(r"(?i)<(?:(pre|code|script|style|textarea)\b(?!.*</\1)|!--(?!.*-->))")
_BRACKETED = re.compile(r"\[[^\[\]]*\]")
_DESTINATION = re.compile(r"\]:\s*(<[^<>]*>|\S+)")
_DETAILS = re.compile(r"</?(?:details|summary)[\s>]", re.IGNORECASE)
_REMARK = re.compile(r"""\[(?://|comment)\]: *(?:#|<>) +[("'].*""")
_UNDERLINE = re.compile(r"(=+|-+)[ \t]*")
_CODE_OR_ESCAPE = re.compile(r"`+[^`]*`+|\\[$\\]")
_ENDS_QUOTED_BLOCK = re.compile(r">[> ]{0,3}(?:#{1,6} |(?:```|\$\$.+\$\$) *$)")
_COMMONMARK_STARTS = "#>*+-_=`~<[0123456789"


class _Parser(MarkdownIt):
    #: A line that starts with any other character, and has no `|`, is a paragraph's.
    starts: frozenset[str]

    def normalizeLink(self, url: str) -> str:
        """URLs stay as they were written until `links` encodes them, raw HTML's included."""
        return url


@cache
def _parser(added: tuple[BlockRule, ...]) -> MarkdownIt:
    # Past its own limit markdown-it drops text silently, so ours has to come first.
    parser = _Parser("commonmark", {"maxNesting": 2 * limits.NESTING})
    ruler = parser.block.ruler
    ruler.before("table", "too deep", _too_deep)
    ruler.before("table", "common", _common)
    for rule in (*added, *_RULES):
        ruler.before("table", rule.name, rule.read, {"alt": list(rule.interrupts)})
    for rule in _REPLACEMENTS:
        ruler.at(rule.name, rule.read, {"alt": list(rule.interrupts)})
    ruler.enable("table")
    ruler.disable("lheading")
    rules = (*added, *_RULES, *_REPLACEMENTS)
    parser.starts = frozenset(_COMMONMARK_STARTS).union(*(rule.starts for rule in rules))
    return parser


def parse_blocks(
    text: str,
    first_line: int,
    definitions: dict[str, Any],
    added: tuple[BlockRule, ...],
) -> list[Token]:
    """Block tokens, with their inline content unparsed. Link definitions go into `definitions`."""
    parser = _parser(added)
    tokens: list[Token] = []
    found: dict[str, Any] = {}
    comments_end = text.rfind("-->")
    parser.block.parse(text, parser, {"references": found, "comments_end": comments_end}, tokens)
    lines = text.split("\n") if found else []
    for name, definition in found.items():
        typed = _DESTINATION.search("\n".join(lines[slice(*definition["map"])]))
        definitions.setdefault(name, {**definition, "typed": typed[1] if typed else ""})
    for token in tokens:
        if token.map:
            token.map = [token.map[0] + first_line, token.map[1] + first_line]
    return tokens


def _starts(state: StateBlock) -> frozenset[str]:
    return cast(_Parser, state.md).starts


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
    return text[0] not in _starts(state) and _paragraph(state, first, end, silent)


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


def _html_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """CommonMark ends raw HTML only at a blank line. As in Pandoc, `:::` or a cell ends it too."""
    if not silent and line_text(state, first).startswith("<"):
        for line in range(first, end):
            text = line_text(state, line).rstrip()
            if not text or _KEEPS_ITS_TEXT.search(text):
                break
            if _FOLD_OR_DIV.fullmatch(text):
                end = line
                break
    return html_block(state, first, end, silent)


def _fold(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A `:::` line. The writer pairs them, so code and formulas between them are safe."""
    if not state.src.startswith(":::", state.bMarks[first] + state.tShift[first]):
        return False
    match = _FOLD.fullmatch(line_text(state, first).rstrip())
    if not match or state.is_code_block(first):
        return False
    if not silent:
        token = _push(state, "block_start" if match[1] else "block_end", first, first + 1)
        if match[1]:
            token.meta = {"start": _block_start(match[0].lstrip(": \t"), match[1], match[2])}
    return True


def _block_start(whole: str, kind: str, rest: str) -> BlockStart:
    """`kind Title {#id}`, `kind[Title]` or `{.kind #id} Title`."""
    if (found := attributes_at(whole, 0)) and found[0].classes:
        given, title = found[0], whole[found[1] :]
        title = title if title.strip() else given.values.get("title", "")
        kind, *classes = given.classes
        return BlockStart(kind, title, given.id, tuple(classes), given.numbered, given=given)
    start = titled(kind, rest)
    return replace(start, title=start.title[1:-1]) if _BRACKETED.fullmatch(start.title) else start


def _details(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Unlike other raw HTML, `<details>` needs no blank line before the Markdown inside it."""
    start = state.bMarks[first] + state.tShift[first]
    if not _DETAILS.match(state.src, start) or state.is_code_block(first):
        return False
    if not silent:
        line, in_summary = first, False
        top = _summary_below(state, first, end)
        while line < end and (line < top or not state.isEmpty(line)):
            text = line_text(state, line).lower()
            if line > top and not (in_summary or state.is_code_block(line)):
                break
            in_summary = (in_summary or "<summary" in text) and "</summary" not in text
            line += 1
        _push(state, "details", first, line)
    return True


def _summary_below(state: StateBlock, first: int, end: int) -> int:
    """The line of the summary that follows, which may make an answer of it; else `first`."""
    below = state.skipEmptyLines(first + 1)
    if below >= end or state.sCount[below] < state.blkIndent:
        return first
    return below if line_text(state, below).lower().startswith("<summary") else first


def _paragraph(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A paragraph or an underlined heading. A formula that opens in it runs on to its closer."""
    terminators = state.md.block.ruler.getRules("paragraph")
    starts = _starts(state)
    parent, state.parentType = state.parentType, "paragraph"
    line, underline = first, None
    text = line_text(state, line)
    while True:
        if "$$" in text or text.endswith(r"\["):
            line = _past_formula(state, line, text)
        elif "<!--" in text:
            line = _past_comment(state, line)
        line += 1
        if line >= state.lineMax or not (text := line_text(state, line)):
            break
        indent = state.sCount[line] - state.blkIndent
        if indent > 3 or state.sCount[line] < 0 or not (text[0] in starts or "|" in text):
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


def _past_comment(state: StateBlock, line: int) -> int:
    """The line on which the comments that open in this one have closed."""
    while state.eMarks[line] < state.env["comments_end"]:
        text = _CODE_OR_ESCAPE.sub("", line_text(state, line))
        if text.rfind("<!--") <= text.rfind("-->"):
            break
        last = bisect_left(state.eMarks, state.src.find("-->", state.eMarks[line]))
        if last >= state.lineMax:
            break
        line = last
    return line


def _remark(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """`[//]: # (a remark)` is a link's definition that people write as a comment."""
    if not _REMARK.fullmatch(line_text(state, first)) or state.is_code_block(first):
        return False
    if not silent:
        _push(state, "comment", first, first + 1)
    return True


def _footnote(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    return line_text(state, first).startswith("[^") and footnote_def(state, first, end, silent)


#: These are tried in order, after a dialect's and before CommonMark's.
_RULES = (
    BlockRule("math", "$\\", display_block),
    BlockRule("fold", ":", _fold),
    BlockRule("footnote", "[", _footnote, interrupts=("paragraph", "reference")),
    BlockRule("remark", "[", _remark, interrupts=("reference",)),
    BlockRule("lettered list", "(", lettered_lists(r"\(", r"\)")),
    BlockRule("details", "<", _details),
)
#: These take the place of markdown-it's rules of the same names.
_REPLACEMENTS = (
    BlockRule("blockquote", ">", _blockquote),
    BlockRule("html_block", "<", _html_block, interrupts=("paragraph", "reference", "blockquote")),
    BlockRule("table", "|", table, interrupts=("paragraph", "reference")),
    BlockRule("paragraph", "", _paragraph, interrupts=()),
)
