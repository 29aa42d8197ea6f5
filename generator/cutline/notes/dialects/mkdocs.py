"""MkDocs' admonitions and tabs: `!!! note "Title"`, `??? tip` and `=== "Tab"`."""

import re
from dataclasses import replace

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.lines import ByType, end_of_indented, opening, push
from cutline.notes.dialects.vocabulary import start_of, tab, with_classes
from cutline.notes.syntax import BlockRule, Dialect
from cutline.notes.tokens import line_of

_OPENING = re.compile(
    r"(?P<sign>!!!|\?\?\?\+?) ?(?P<names>[\w-]++(?: ++[\w-]++)*+)(?: +\"(?P<title>.*)\")?"
    r"|===(?P<marks>[+!]{0,2}) +\"(?P<tab>.*)\""
)
_FOLDED = {"!!!": None, "???": True, "???+": False}
_INDENT = 4


def _indented_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not (match := opening(_OPENING, state, first)):
        return False
    indent = state.blkIndent + _INDENT
    if state.sCount[first] > state.blkIndent:  # MkDocs indents a list's content by four
        indent = state.sCount[first] + _INDENT
    stop = end_of_indented(state, first + 1, end, indent)
    is_sentence = {*(match["names"] or "").split()[2:]} - {"end"}  # beyond `note inline end`
    if match["title"] is None and (stop == first + 1 or is_sentence):
        return False  # "!!! so much for that"
    if not silent:
        body = state.getLines(first + 1, stop, indent, True)
        push(state, "admonition", first, stop, body, **match.groupdict())
    return True


def _block(token: Token, context: Context) -> list[Token]:
    line = line_of(token)
    start = _admonition(token, context) if token.meta["sign"] else _tab(token)
    return tokens.block(start, context.blocks(token.content, line + 1), line)


def _tab(token: Token) -> tokens.BlockStart:
    """`+` selects it, and `!` starts another set of tabs."""
    start = tab(token.meta["tab"], "+" in token.meta["marks"])
    return with_classes(start, "first") if "!" in token.meta["marks"] else start


def _admonition(token: Token, context: Context) -> tokens.BlockStart:
    name, *classes = token.meta["names"].lower().split()
    title = token.meta["title"] or ""
    if not (start := start_of(name, title, context)):
        message = f"the admonition '{name}' is not known, so it is set as a note"
        tally(context, line_of(token), message, f"add [blocks.{name}] to site.toml")
        start = tokens.BlockStart("note", title or name.capitalize(), classes=(name,))
    return replace(
        with_classes(start, *classes), folded=_FOLDED[token.meta["sign"]], numbered=False
    )


MKDOCS = Dialect(
    "mkdocs",
    (BlockRule("admonition", "!?=", _indented_block),),
    translate=ByType({"admonition": _block}),
)
