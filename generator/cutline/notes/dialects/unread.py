"""Spellings that stay as they are written, with a message that says so."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cutline.notes.dialects.foreign import tally
from cutline.notes.inline.scanner import Scanner
from cutline.notes.syntax import Dialect, InlineRule
from cutline.problems import Severity


class _Spelling(NamedTuple):
    pattern: str
    message: str  # `{}` stands for the pattern's group
    hint: str
    severity: Severity = "notice"


#: `signs` has what makes a note be searched for each.
_SPELLINGS = (
    _Spelling(
        r"\\\\\((?s:.){1,500}?\\\\\)|\\\\\[(?s:.){1,2000}?\\\\\]",
        r"a formula in mdBook's \\( \\) or \\[ \\] is shown as text",
        "write $…$ or $$…$$",
    ),
    _Spelling(
        r"(?<![\w%])%%(?:[^%]|%(?!%)){1,5000}+%%(?![A-Za-z])|\A%%\Z|\A%%\s",
        "%% may start a private comment, but only an Obsidian vault has those",
        r"remove it, build the folder that holds .obsidian, or write \%% to publish it",
        "error",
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
    _Spelling(
        r"(?<![A-Za-z0-9:]):([a-z][a-z0-9_:+-]{0,40}):`[^`]{1,500}`",
        "reStructuredText's role :{}: is shown as text",
        "write {#label} for a label, [](#label) for a reference and [@key] for a citation",
    ),
    _Spelling(
        r"(?<![^\n])\.\. ([a-z][a-z:-]{0,40})::(?!\S)",
        "reStructuredText's directive {}:: is shown as text",
        "write it in Markdown",
    ),
)
_QUARTO_SPELLINGS = (
    _Spelling(
        r"\A(\(@\w*\)|#\.|\([1A]\)) ",
        "a list that is marked {} is shown as text",
        "mark it 1. or (a)",
    ),
    _Spelling(r"\A\| ", "a line block is shown as text", r"end each line with \ instead"),
    _Spelling(r"\\@ref\(", r"bookdown's \@ref() is shown as text", "write @fig-name"),
    _Spelling(
        r"\\(?!(?:begin|end|ref|eqref)\b)([a-z]{2,30})\{",
        "LaTeX's \\{} is shown as text",
        "write it in Markdown, or between $ if it is a formula",
    ),
)
_MYST_SPELLINGS = (
    _Spelling(
        r"\A\{[#.][^{}\n]{1,200}\}\n",
        "attributes above a block are shown as text",
        "write (name)= for a label",
    ),
    _Spelling(
        r"(?:<|\]\()(project|path|xref):", "a link to {}: is not followed", "write [](#label)"
    ),
)


def _rule(signs: str, spellings: Sequence[_Spelling]) -> InlineRule:
    """It reads nothing, so the text stays as it is."""
    patterns = {re.compile(spelling.pattern): spelling for spelling in spellings}

    def notice(scanner: Scanner, at: int) -> None:
        for pattern, spelling in patterns.items():
            if match := pattern.match(scanner.text, at):
                message = spelling.message.format(*match.groups())
                tally(scanner.context, scanner.line(at), message, spelling.hint, spelling.severity)
                if spelling.severity == "error":
                    scanner.builder.may_leak = True

    return InlineRule("unread", signs, notice)


UNREAD = Dialect("unread", inline_rules=(_rule("\\%{-!:.", _SPELLINGS),))
UNREAD_IN_QUARTO = Dialect("unread in Quarto", inline_rules=(_rule("(#|\\", _QUARTO_SPELLINGS),))
UNREAD_IN_MYST = Dialect("unread in MyST", inline_rules=(_rule("{<]", _MYST_SPELLINGS),))
