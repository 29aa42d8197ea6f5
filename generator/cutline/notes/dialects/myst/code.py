"""MyST's directives for code, cells and other files' text."""

import posixpath
import re
from collections.abc import Mapping
from typing import Any

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells import showing
from cutline.notes.cells.options import read_cell
from cutline.notes.dialects.foreign import unknown
from cutline.notes.dialects.included import included_blocks, read_included
from cutline.notes.dialects.myst.directive import Directive, Translations
from cutline.notes.dialects.vocabulary import LISTING
from cutline.notes.includes import IncludedText
from cutline.notes.private.graders import has_marks
from cutline.notes.tokens import BlockStart


def _listing(directive: Directive, source: str, language: str) -> list[Token]:
    source, context = source.strip("\n") + "\n", directive.context
    code = [tokens.code(source, language, directive.body_line)]
    if has_marks(source):
        given = {"eval": "false", "echo": "true", "include": "true"}
        cell = read_cell(language, source, directive.line, directive.body_line, given, context)
        code = showing.shown(cell, context)
    if caption := directive.option("caption"):
        return directive.block(BlockStart(LISTING, caption, numbered=bool(directive.id)), code)
    return directive.named(code)


def _code(directive: Directive) -> list[Token]:
    return _listing(directive, directive.body, directive.argument)


def _cell(directive: Directive) -> list[Token]:
    options = dict(directive.options)
    figure = _nested(options, "mystnb", "figure") or _nested(options, "render", "figure") or options
    if isinstance(figure, dict) and (figure is not options or "caption" in figure):
        name = figure.get("name") or figure.get("label")
        options |= {"fig-name": name, "fig-cap": figure.get("caption")}
    context, line = directive.context, directive.line
    if "load" in options:
        unknown(context, line, "a cell's option :load:", "the cell is shown")
    language = directive.argument or _nested(context.meta, "kernelspec", "language") or "python"
    cell = read_cell(str(language), directive.body, line, directive.body_line, options, context)
    name = cell.text("label") or cell.text("name")
    is_figure = name == cell.text("fig-name") or name.startswith(("fig-", "tbl-"))
    made = showing.shown(cell, context)
    return made if not name or is_figure else [tokens.label(name, line), *made]


def _nested(values: Mapping[str, Any], outer: str, inner: str) -> object:
    return values[outer].get(inner) if isinstance(values.get(outer), dict) else None


def included_part(directive: Directive) -> IncludedText | None:
    """The part of the file that the options choose."""
    context, line = directive.context, directive.line
    whole = read_included(directive.argument, context.includes.file_at(line), line, context)
    if not whole:
        return None
    lines = whole.text.splitlines(keepends=True)
    first, last = directive.option("start-line"), directive.option("end-line")
    start = int(first) if first.isdecimal() else 0
    text = "".join(lines[start : int(last) if last.isdecimal() else None])
    for option in ("start-after", "start-at", "end-before", "end-at"):
        if not (mark := directive.option(option)):
            continue
        before, found, after = text.partition(mark)
        if not found:
            message = f"{directive.argument} does not hold '{mark}'"
            context.builder.report(line, message, f"correct :{option}:")
            return None
        if option.startswith("start"):
            start += before.count("\n")
        text = {
            "start-after": after,
            "start-at": before.rpartition("\n")[2] + found + after,
            "end-before": before,
            "end-at": before + found + after.partition("\n")[0],
        }[option]
    return IncludedText(text, whole.first_line + start)


def _include(directive: Directive) -> list[Token]:
    if {"literal", "code", "lang", "language"} & directive.options.keys():
        return _literal_include(directive)
    included = included_part(directive)
    return included_blocks(included, directive.context) if included else []


def _literal_include(directive: Directive) -> list[Token]:
    if not (included := included_part(directive)):
        return []
    if "pyobject" in directive.options:  # to show the whole file would show too much
        hint = "choose the lines with :start-at: and :end-before:"
        directive.context.builder.report(
            directive.line, ":pyobject: is not read, so nothing is shown", hint, "warning"
        )
        return []
    lines = included.text.splitlines()
    if spans := re.findall(r"(\d{1,9})(-?)(\d{0,9})", directive.option("lines")):
        lines = [
            text
            for first, dash, last in spans
            for text in lines[int(first) - 1 : int(last or len(lines)) if dash else int(first)]
        ]
    named = (directive.option(name) for name in ("language", "lang", "code"))
    language = next(filter(None, named), posixpath.splitext(directive.argument)[1][1:])
    return _listing(directive, "\n".join(lines), language)


TRANSLATIONS: Translations = {
    _code: "code code-block sourcecode",
    _cell: "code-cell",
    _include: "include",
    _literal_include: "literalinclude",
}
