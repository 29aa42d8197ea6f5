"""Turning the task list in a quiz into blocks: one for each choice, and one for its feedback."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.kinds import CHOICE, FEEDBACK
from cutline.notes.tokens import BlockStart, last_line_of, line_of

_BOX = re.compile(r"\[([ xX\xa0]?)\](?![(\[])\s*")
_LISTS = ("bullet_list_open", "ordered_list_open")


def with_choices(found: list[Token], first: int, context: Context) -> list[Token]:
    """`found`, in which a quiz's own tokens start at `first`."""
    made, end, follows_choice = list[Token](), first, False
    for part in _parts(found, first):
        end += len(part)
        items = [*_parts(part, 1)] if part[0].type in _LISTS else []
        if has_choices := any(map(_box, items)):
            made += (token for item in items for token in _choice(item, context))
        elif follows_choice and part[0].type == "blockquote_open":  # which lacks its indent
            made[-1:-1] = _feedback(part)
        else:
            made += _feedback(part) if _is_feedback_block(part[0]) else part
        follows_choice = has_choices
    return [*found[:first], *made, *found[end:]]


def _parts(found: list[Token], first: int) -> Iterator[list[Token]]:
    """The blocks from `first` on, each as its tokens, up to the end of what holds them."""
    start, opened = first, list[int]()
    for index in range(first, len(found)):
        token = found[index]
        if token.nesting > 0 or token.type == "block_start":
            opened.append(token.nesting)
        elif token.nesting < 0:
            while opened and not opened[-1]:  # a block that is never closed
                opened.pop()
            if not opened:
                return
            opened.pop()
        elif token.type == "block_end":
            if not opened:
                return
            if not opened[-1]:
                opened.pop()
        if not opened:
            yield found[start : index + 1]
            start = index + 1


def _box(item: list[Token]) -> re.Match[str] | None:
    return _BOX.match(item[2].content) if item[1].type == "paragraph_open" else None


def _choice(item: list[Token], context: Context) -> list[Token]:
    line, classes = line_of(item[2] if len(item) > 2 else item[0]), tuple[str, ...]()
    if box := _box(item):
        item[1].hidden = True
        item[2].content = item[2].content[box.end() :]
        classes = (box[1],) if box[1].strip() else ()  # the very letter, for a student's copy
    else:
        context.builder.report(line, "this choice has no box", "start it with [ ] or [x]")
    inside = [
        token
        for part in _parts(item, 1)
        for token in (_feedback(part) if _is_quotation_or_feedback(part[0]) else part)
    ]
    return tokens.block(BlockStart(CHOICE, classes=classes), inside, line)


def _is_feedback_block(token: Token) -> bool:
    """Quarto's dialect has made a plain block with that class of it."""
    if token.type != "block_start":
        return False
    start: BlockStart = token.meta["start"]
    return FEEDBACK.name in (str(start.kind).lower(), *start.classes)


def _is_quotation_or_feedback(token: Token) -> bool:
    return token.type == "blockquote_open" or _is_feedback_block(token)


def _feedback(part: list[Token]) -> list[Token]:
    opening, *inside, closing = part
    if opening.type == "block_start":
        start = replace(opening.meta["start"], kind=FEEDBACK)
        return tokens.block(start, inside, line_of(opening), last_line_of(closing))
    return tokens.block(BlockStart(FEEDBACK), inside, line_of(opening), last_line_of(opening))
