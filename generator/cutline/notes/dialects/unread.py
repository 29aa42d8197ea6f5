"""Spellings that stay as they are written, with a message that says so."""

import re
from typing import NamedTuple

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.lines import ByType
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.scanner import Scanner
from cutline.notes.syntax import Dialect, InlineRule
from cutline.notes.tokens import line_of
from cutline.problems import Severity


class _Spelling(NamedTuple):
    pattern: str
    message: str  # `{}` stands for the pattern's group
    hint: str
    severity: Severity = "notice"


__all__ = ["DIAGRAMS", "UNREAD", "diagram"]
#: `signs` has what makes a note be searched for each.
_SPELLINGS = (
    _Spelling(
        r"\\\\\((?s:.){1,500}?\\\\\)|\\\\\[(?s:.){1,2000}?\\\\\]",
        r"a formula in mdBook's \\( \\) or \\[ \\] is shown as text",
        "write $…$ or $$…$$",
    ),
    _Spelling(
        r"(?<![\w%])%%(?:[^%]|%(?!%)){1,5000}+%%(?![A-Za-z])|\A%%\Z|\A%%\s",
        "%% … %% is a comment only in an Obsidian vault, so it is published",
        "remove it, or build the folder that holds .obsidian",
        "warning",
    ),
    _Spelling(
        r"\{\{[<%] *([\w-]+)[^{}]{0,500}[>%]\}\}",
        "the shortcode '{}' is shown as text",
        "Quarto's shortcodes are read in a .qmd file, or beside a _quarto.yml",
    ),
    _Spelling(r"\{\{ *(#\w+) [^{}]{1,500}\}\}", "mdBook's {{{{{} …}}}} is shown as text", ""),
    _Spelling(r"(?<![^\n])-+8<-+", "MkDocs' --8<-- is shown as text", "copy the snippet in"),
    _Spelling(
        r"!\[\[[^\[\]\n]{1,250}\.[A-Za-z]{3,4}(?:\|[^\[\]\n]*)?\]\]",
        "![[…]] is an image only in an Obsidian vault, so it is shown as text",
        "write ![](path)",
    ),
)
_PATTERNS = {re.compile(spelling.pattern): spelling for spelling in _SPELLINGS}


def _notice(scanner: Scanner, at: int) -> None:
    for pattern, spelling in _PATTERNS.items():
        if match := pattern.match(scanner.text, at):
            message = spelling.message.format(*match.groups())
            tally(scanner.context, scanner.line(at), message, spelling.hint, spelling.severity)


def diagram(language: str, source: str, line: int, context: Context) -> Token:
    hint = "draw it to an SVG file, and show that as an image"
    tally(context, line, f"a {language} diagram is shown as its source", hint)
    return tokens.code(source, language, line)


def _fence(token: Token, context: Context) -> list[Token]:
    language = token.info.strip()
    if language not in DIAGRAMS:
        return [token]
    return [diagram(language, token.content, line_of(token), context)]


UNREAD = Dialect(
    "unread",
    inline_rules=(InlineRule("unread", "\\%{-!", _notice),),
    translate=ByType({"fence": _fence}),
)
