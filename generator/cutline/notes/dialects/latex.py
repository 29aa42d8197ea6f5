r"""LaTeX's theorem environments: `\begin{theorem}[Name]\label{a}`."""

import re
import textwrap
from dataclasses import replace

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.blocks.display_math import line_text
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.lines import ByType, lines_within, opening, push
from cutline.notes.dialects.vocabulary import ABBREVIATIONS, STATEMENTS, start_of
from cutline.notes.inline.attributes import Attributes
from cutline.notes.inline.delimiters import ENVIRONMENT
from cutline.notes.inline.scanner import Scanner
from cutline.notes.kinds import BUILT_IN, names_an_answer
from cutline.notes.syntax import BlockRule, Dialect, InlineRule
from cutline.notes.tokens import line_of

_OURS = (name for name, kind in BUILT_IN.items() if kind.style in ("statement", "fold", "alert"))
_NAMES = "|".join((*_OURS, *ABBREVIATIONS, *STATEMENTS))
_BEGIN = re.compile(rf"\\begin\{{((?i:{_NAMES})\*?)\}}.*")
_ANY_BEGIN = re.compile(r"\\begin\{([A-Za-z]+\*?)\}")
_HEAD = re.compile(
    r"(?:[ \t]*\[(?P<title>(?:[^\[\]\n]|\[[^\[\]\n]*\])*+)\](?!\())?"
    r"(?:\s*\\label\{(?P<id>[^{}\n]+)\})?[ \t]*"
)
#: In place of a title, the exam class takes the room to leave for a solution.
_ROOM = re.compile(r"\A[\d.]+ ?(?:cm|mm|in|pt|e[mx])\Z")


def _environment(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not (match := opening(_BEGIN, state, first)):
        return False
    opener, closer = f"\\begin{{{match[1]}}}", f"\\end{{{match[1]}}}"
    head = _HEAD.match(match[0], len(opener))
    if head and match[0][head.end() :] and not _is_closed(state, first, closer):
        return False  # a sentence about LaTeX
    if silent:
        return True
    depth, last = 0, first
    for last in lines_within(state, first, end):
        text = line_text(state, last)
        depth += text.count(opener) - text.count(closer)
        if depth <= 0:
            break
    source = state.getLines(first, last + 1, state.sCount[first], False).partition(opener)[2]
    body, _, after = source.rpartition(closer) if depth <= 0 else (source, "", "")
    push(state, "environment", first, last + 1, body, name=match[1], after=after, open=depth > 0)
    return True


def _is_closed(state: StateBlock, line: int, closer: str) -> bool:
    if closer not in state.env:  # looked for only once, however many lines ask
        state.env[closer] = state.src.rfind(closer)
    return bool(state.env[closer] > state.bMarks[line])


def _block(token: Token, context: Context) -> list[Token]:
    name, line = token.meta["name"], line_of(token)
    head = _HEAD.match(token.content)
    assert head  # all of it is optional
    start = start_of(name.rstrip("*"), _ROOM.sub("", head["title"] or ""), context)
    assert start  # the rule takes only known names
    if token.meta["open"]:
        message, hint = f"\\begin{{{name}}} is never closed", f"end it with \\end{{{name}}}"
        context.builder.report(line, message, hint, "warning")
    start = replace(start, id=(head["id"] or "").strip(), numbered=not name.endswith("*"))
    first, newline, rest = token.content[head.end() :].partition("\n")
    inside = context.blocks(first + newline + textwrap.dedent(rest), line + head[0].count("\n"))
    after = context.blocks(token.meta["after"].strip(), line + token.content.count("\n"))
    return [*tokens.block(start, inside, line), *after]


def _answer_in_sentence(scanner: Scanner, at: int) -> int | None:
    match, context = _ANY_BEGIN.match(scanner.text, at), scanner.context
    if not match or not names_an_answer([match[1]], context.options.kinds):
        return None
    closer = f"\\end{{{match[1]}}}"
    if (stop := scanner.find(closer, match.end())) < 0:
        return None
    line = scanner.line(at)
    inside = context.inline(scanner.text[match.end() : stop].strip(), line)
    span = context.span(
        Attributes(classes=(match[1],)), inside, scanner.cut(at, stop + len(closer))
    )
    return scanner.add_passage(span, stop + len(closer))


def _other_environment(scanner: Scanner, at: int) -> None:
    match = _ANY_BEGIN.match(scanner.text, at)
    if match and not ENVIRONMENT.match(scanner.text, at):
        hint = "write it in Markdown, or between $$ if it is a formula"
        tally(scanner.context, scanner.line(at), f"LaTeX's {match[0]} is shown as text", hint)


LATEX = Dialect(
    "latex",
    (BlockRule("environment", "\\", _environment),),
    (
        InlineRule("answer in a sentence", "\\", _answer_in_sentence),
        InlineRule("other environment", "\\", _other_environment),
    ),
    ByType({"environment": _block}),
)
