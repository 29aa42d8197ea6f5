"""Quotes that start with `[!kind]`, as on GitHub and in Obsidian."""

import re
from dataclasses import replace

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.vocabulary import start_of, with_classes
from cutline.notes.inline.attributes import split_attributes
from cutline.notes.syntax import Dialect
from cutline.notes.tokens import last_line_of, line_of

_CALLOUT = re.compile(
    r"\[!(?P<name>[A-Za-z][\w-]*)(?:\|(?P<option>[^\]\n]*))?\](?P<sign>[-+]?)[ \t]*(?P<title>.*)\n?"
)
_FOLDED = {"-": True, "+": False, "": None}


def _translate(found: list[Token], context: Context) -> list[Token]:
    ends: list[int] = []  # of the open quotes; 0 for one that is no callout
    for index, token in enumerate(found):
        if token.type == "blockquote_open":
            start = None if token.meta else _take_start(found[index + 1 : index + 3], context)
            token.meta["read"] = True  # a nested text comes by again with the text round it
            ends.append(last_line_of(token) if start else 0)
            if start:
                found[index] = tokens.block_start(start, line_of(token))
        elif token.type == "blockquote_close" and (last := ends.pop()):
            found[index] = tokens.block_end(last)
    return found


def _take_start(inside: list[Token], context: Context) -> tokens.BlockStart | None:
    if inside[0].type != "paragraph_open" or not (match := _CALLOUT.match(inside[1].content)):
        return None
    first = inside[1]
    if start := _start(match, line_of(first), context):
        first.content = first.content[match.end() :]
        first.map = [line + 1 for line in first.map or []]
    return start


def _start(match: re.Match[str], line: int, context: Context) -> tokens.BlockStart | None:
    name, (title, given) = match["name"].lower(), split_attributes(match["title"].strip())
    if not (start := start_of(name, title, context)):
        hint = f"add [blocks.{name}] to site.toml"
        if "obsidian" not in context.options.tools:
            tally(context, line, f"the callout [!{name}] is not known, so it stays a quote", hint)
            return None
        tally(context, line, f"the callout [!{name}] is not known, so it is set as a note", hint)
        start = tokens.BlockStart("note", title or name.capitalize(), classes=(name,))
    start, numbered = with_classes(start, *given.classes), given.numbered and match["option"] != "*"
    return replace(start, id=given.id, folded=_FOLDED[match["sign"]], numbered=numbered)


CALLOUTS = Dialect("callouts", translate=_translate)
