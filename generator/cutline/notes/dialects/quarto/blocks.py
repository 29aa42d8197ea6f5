"""Quarto's and Pandoc's block syntax: fenced divs, includes, raw blocks and TeX between paragraphs.

`divs` says what each div means, and `inline` has what stands inside a paragraph.
"""

import re
from functools import partial
from typing import NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes import limits, tokens
from cutline.notes.blocks.display_math import line_text
from cutline.notes.context import Context
from cutline.notes.dialects import tables
from cutline.notes.dialects.included import included_blocks, read_included
from cutline.notes.dialects.lines import ByType, lines_within, opening, push
from cutline.notes.dialects.quarto import inline
from cutline.notes.dialects.quarto.conditions import is_shown
from cutline.notes.dialects.quarto.divs import DEFINES_MACRO, Div, translated
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.dialects.vocabulary import LISTING, plain, start_of
from cutline.notes.includes import IncludedText
from cutline.notes.inline.attributes import Attributes, attributes_at, split_attributes
from cutline.notes.private.answers import is_answer_name
from cutline.notes.private.graders import has_marks
from cutline.notes.syntax import BlockRule, Dialect
from cutline.notes.tokens import BlockStart, last_line_of, line_of

_DIV = re.compile(r":{3,}+\s*+(\{.*\}|[^\W\d][\w-]*+)\s*+:*+")
_DIV_TAG = re.compile(r"<div\b[^<>]*>(?:<button>.*</button>)?|</div>")
_INCLUDE = re.compile(r"""\{\{< *include +["']?([^\n"']+?)["']? *>\}\}""")
_RAW = re.compile(r"\{ *=(\w+) *\}")
_ENGINE = re.compile(r"\{(\w+)\}")  # R Markdown writes theorems and solutions as cells
_PAGE_LAYOUT = re.compile(
    r"(?:\\(?:newpage|clearpage|pagebreak|noindent|centering|(?:big|med|small)skip|vfill"
    r"|vspace\*?\{[^{}]*\})\s*)++"
)
_MACRO = re.compile(rf"{DEFINES_MACRO.pattern}.*")


def _div(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """The line that opens one. Our own rule reads the line that closes it."""
    if not (match := opening(_DIV, state, first)):
        return False
    written = match[1]
    if found := attributes_at(written, 0):
        attributes = found[0]
    elif re.fullmatch(r"\{? *[\w-]* *\}?", written):
        attributes = Attributes(classes=tuple(written.strip("{ }").split()))
    else:
        return False
    if not silent:
        push(state, "div", first, first + 1, attributes=attributes)
    return True


def _div_tag(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """For Pandoc, Markdown may follow on the next line."""
    match = opening(_DIV_TAG, state, first)
    if not match or first + 1 >= end or state.sCount[first + 1] > state.sCount[first]:
        return False
    if line_text(state, first + 1).startswith("<"):
        return False
    if not silent:
        push(state, "html_block", first, first + 1, match[0] + "\n")
    return True


def _include(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    match = opening(_INCLUDE, state, first)
    if match and not silent:
        push(state, "include", first, first + 1, match[1])
    return bool(match)


def _tex(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Pandoc applies a macro that is defined outside a formula, and drops what lays out paper."""
    if opening(_PAGE_LAYOUT, state, first):
        state.line = first + 1
        return True
    if not opening(_MACRO, state, first):
        return False
    tex, last = "", first
    for last in lines_within(state, first, end):
        tex += line_text(state, last) + "\n"
        if state.isEmpty(last) or tex.count("{") <= tex.count("}"):
            break
    push(state, "math", first, last + 1, tex)
    return True


def _read(path: str, line: int, context: Context) -> IncludedText | None:
    """In Quarto, even an included file's paths start at the note."""
    return read_included(path, context.builder.file, line, context)


def _included(token: Token, context: Context) -> list[Token]:
    included = _read(token.content, line_of(token), context)
    return included_blocks(included, context) if included else []


def _fence(token: Token, context: Context) -> list[Token]:
    line, info = line_of(token), token.info.strip()
    raw, given = _RAW.fullmatch(info), split_attributes(info)[1]
    if raw and raw[1].startswith("html"):
        return [tokens.html(token.content, line + 1)]
    if raw or info.startswith("{comment") or not is_shown(given.classes, given.values, context):
        context.builder.withhold_lines("hidden block", line, last_line_of(token))
        return []
    engine = _ENGINE.fullmatch(info) if "quarto" in context.options.tools else None
    if engine and (start := start_of(engine[1], "", context)):
        return tokens.block(start, context.blocks(token.content, line + 1), line)
    given = (attributes_at(info, 0) or (Attributes(), 0))[0]
    include = _INCLUDE.fullmatch(token.content.strip())
    if include and given.values.get("shortcodes") != "false":
        included = _read(include[1], line + 1, context)
        token.content = included.text if included else ""
    is_diagram = info.startswith("{.") and given.classes[:1] and given.classes[0] in DIAGRAMS
    if (not given.id and not given.classes) or is_diagram or has_marks(token.content):
        return [token]
    code = [tokens.code(token.content, next(iter(given.classes), ""), line)]
    if is_answer_name(given.classes, context.options.kinds):
        code = tokens.block(plain("answer"), code, line)
    caption = given.values.get("lst-cap", "")
    if not caption and (name := given.values.get("filename")):
        code = [*tokens.paragraph(f"`{name}`", line), *code]
    if given.id.startswith("lst-"):
        return tokens.block(BlockStart(LISTING, caption, given.id), code, line)
    return [tokens.label(given.id, line), *code] if given.id else code


class _Open(NamedTuple):
    token: Token  # a div, or the start of one of our own blocks
    first: int  # the index of its content among the tokens made
    depth: int  # lists and quotes round it


def _paired(found: list[Token], context: Context) -> list[Token]:
    """As in Pandoc, any `:::` closes the latest div, and the end of the text closes them all."""
    made: list[Token] = []
    stack: list[_Open] = []
    depth = 0

    def close(last: int = 0) -> None:
        token, first, _ = stack.pop()
        line = line_of(token)
        if not last:
            last = context.includes.last_own_line(map(last_line_of, made[first:]), line)
            context.builder.report(
                line, "::: is never closed", "end it with a line of :::", "warning"
            )
        if token.type == "div":
            made[first:] = translated(
                Div(token.meta["attributes"], made[first:], line, last, context)
            )
        else:
            made[first:] = [token, *made[first:], tokens.block_end(last)]

    for token in found:
        while token.nesting < 0 and stack and stack[-1].depth == depth:
            close()
        depth += token.nesting
        if len(stack) > limits.NESTING:
            return [*made[: stack[0].first], tokens.too_deep(":::", line_of(stack[-1].token))]
        if token.type in ("div", "block_start"):
            stack.append(_Open(token, len(made), depth))
        elif token.type != "block_end":
            made.append(token)
        elif stack and stack[-1].depth == depth:
            close(line_of(token))
        else:
            hint = "indent it like the line that opens the block, or remove it"
            context.builder.report(line_of(token), "::: closes no block", hint, "warning")
    while stack:
        close()
    return made


def _structure(found: list[Token], context: Context) -> list[Token]:
    return _paired(tables.with_captions(found), context)


def _start(context: Context) -> None:
    """Defines the macros under `header-includes` in the front matter."""
    context.private_elements.is_shown = partial(is_shown, context=context)
    header = context.meta.get("header-includes") or ""
    for text in "\n".join(map(str, header if isinstance(header, list) else [header])).splitlines():
        if DEFINES_MACRO.match(text.strip()) and text.count("{") == text.count("}"):
            context.formulas.write(text, 1, False)


QUARTO = Dialect(
    "quarto",
    (
        BlockRule("div", ":", _div),
        BlockRule("div's tag", "<", _div_tag),
        BlockRule("include", "{", _include),
        BlockRule("TeX", "\\", _tex, interrupts=()),
        *tables.RULES,
    ),
    inline.RULES,
    ByType({"include": _included, "fence": _fence}),
    start=_start,
    captions_images=True,
)
STRUCTURE = Dialect("quarto's structure", pair=_structure)
