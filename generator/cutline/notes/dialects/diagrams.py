"""Mermaid and Graphviz blocks, with their options in our spelling and in the other tools'."""

import re
from collections.abc import Mapping
from typing import Any

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells.options import yaml_options
from cutline.notes.cells.slots import Diagram
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.included import read_included
from cutline.notes.dialects.lines import ByType
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.inline.attributes import split_attributes
from cutline.notes.kinds import FIGURE, RAW
from cutline.notes.private.answers import is_answer_name
from cutline.notes.syntax import Dialect
from cutline.notes.tokens import BlockStart, line_of
from cutline.notes.writing.code import code_block

#: `%%| key: value`, `//| key: value`, `:key: value`, or a bare key that neither language has.
_OPTIONS = re.compile(r"(?:(?:(?:%%|//|#) ?\|.*|:[\w-]+:.*|(?:id|caption|alt): .*)\n)+")
_OPTION_SIGN = re.compile(r"^(?:(?:%%|//|#) ?\| ?|:(?=[\w-]+:))", re.MULTILINE)


def diagram(
    language: str, source: str, line: int, given: Mapping[str, Any], context: Context
) -> list[Token]:
    """`source` starts on `line`. The options at its top win over those `given`."""
    options, opening = dict(given), line - 1
    last = line + source.count("\n")
    if match := _OPTIONS.match(source):
        options |= yaml_options(_OPTION_SIGN.sub("", match[0]), line, context)
        source, line = source[match.end() :], line + match[0].count("\n")

    def option(*names: str) -> str:
        return str(next(filter(None, map(options.get, names)), "")).strip()

    if "false" in (option("include").lower(), option("output").lower()):
        context.builder.withhold_lines("hidden block", opening, last)
        return []
    if file := option("file"):
        included = read_included(file, context.builder.file, opening, context)
        if not included:
            return []
        source, line = included
    made = [tokens.code(source, language, opening)]
    name, caption = option("id", "label", "name"), option("caption", "fig-cap")
    if language not in ("mermaid", "dot", "graphviz"):
        hint = "draw it to an SVG file, and show that as an image"
        tally(context, opening, f"a {language} diagram is shown as its source", hint)
    elif option("eval").lower() != "false":
        drawn = Diagram(
            "mermaid" if language == "mermaid" else "dot",
            source,
            line,
            option("alt", "fig-alt"),
            code_block(source, language),
        )
        made = [tokens.written(lambda: context.builder.passage(drawn), opening)]
    if caption or name:
        is_numbered = bool(name) or "quarto" not in context.options.tools
        made = tokens.block(BlockStart(FIGURE, caption, name, numbered=is_numbered), made, opening)
    names = re.findall(r"[\w-]+", " ".join(map(option, ("class", "classes", "tags"))))
    if is_answer_name(names, context.options.kinds):
        return tokens.block(BlockStart(RAW), made, opening, last)
    context.check_names(names, opening)
    return made


def _fence(token: Token, context: Context) -> list[Token]:
    language, given = split_attributes(token.info.strip())
    if (language := language or next(iter(given.classes), "")) not in DIAGRAMS:
        return [token]
    options = {**given.values, "id": given.id, "class": " ".join(given.classes)}
    return diagram(language, token.content, line_of(token) + 1, options, context)


DIAGRAM_BLOCKS = Dialect("diagrams", translate=ByType({"fence": _fence}))
