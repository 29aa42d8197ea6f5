"""MyST's block syntax: directives' fences and options, `(target)=`, `%` comments and `+++`.

`directives` and `roles` have the tables of what each name means.
"""

import re
import textwrap
from typing import Any, NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.blocks.display_math import line_text
from cutline.notes.cells.options import yaml_options
from cutline.notes.context import Context
from cutline.notes.dialects.fenced_cells import LANGUAGES
from cutline.notes.dialects.lines import ByType, lines_within, opening, push
from cutline.notes.dialects.myst import roles
from cutline.notes.dialects.myst.directive import Directive
from cutline.notes.dialects.myst.directives import by_name, translated
from cutline.notes.dialects.regions import jupytext_metadata
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.syntax import BlockRule, Dialect
from cutline.notes.tokens import last_line_of, line_of

_DIRECTIVE = re.compile(r"\{([A-Za-z][\w:.+-]*)\}\s*(.*)")
_COLON_FENCE = re.compile(rf"(:{{3,}}+)\s*({_DIRECTIVE.pattern})")
_TARGET = re.compile(r"\(([^\n()]{1,200})\)=")
_COMMENT = re.compile(r"%.*")
_CELL_BREAK = re.compile(r"\+\+\+(?: *\+)*\s*(\{.*)?")
_BREAK_OPTIONS = re.compile(r"\n---\n(?:\w.*\n(?:[ \t-].*\n)*?)+?---$", re.MULTILINE)
_YAML_OPTIONS = re.compile(r"\s*?^---+[ \t]*\n(.*?)^---+[ \t]*(?:\n|\Z)", re.MULTILINE | re.DOTALL)
_OPTION = re.compile(r"[ \t]*:([\w-]+):(?:[ \t]+(.*(?:\n[ \t]+[^\s:].*)*))?[ \t]*(?:\n|\Z)")
_FIRST_OPTION = re.compile(r"\s*(?=:[\w-]+:\s)")
#: The options whose values run on over lines. After any other, an indented line is content.
_LONG_OPTIONS = ("alt", "caption", "header")
_GATES = {"exercise-start": "exercise-end", "solution-start": "solution-end"}


class _Gate(NamedTuple):
    """A block that one directive opens and another closes, so that cells can stand inside."""

    directive: Directive
    first_token: int

    def close(self, made: list[Token], last: int) -> None:
        made.append(tokens.block_end(last))
        if self.directive.is_hidden:
            del made[self.first_token :]
            self.directive.context.builder.withhold_lines("hidden block", self.directive.line, last)


def _colon_fence(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not (match := opening(_COLON_FENCE, state, first)):
        return False
    if silent:
        return True
    stop = after = first + 1
    for line in lines_within(state, first + 1, end):
        text, after = line_text(state, line).rstrip(), line + 1
        if text.startswith(match[1]) and not text.strip(":") and not state.is_code_block(line):
            break
        stop = after
    push(state, "fence", first, after, state.getLines(first + 1, stop, state.sCount[first], True))
    state.tokens[-1].info, state.tokens[-1].markup = match[2], match[1]
    return True


def _target(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    match = opening(_TARGET, state, first)
    if match and not silent:
        push(state, "label", first, first + 1, match[1].strip())
    return bool(match)


def _comment(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    match = opening(_COMMENT, state, first)
    if match and not silent:
        push(state, "myst_comment", first, first + 1)
    return bool(match)


def _withheld_comment(token: Token, context: Context) -> list[Token]:
    context.builder.withhold_lines("comment", line_of(token), line_of(token))
    return []


def _cell_break(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """`+++`, with the next cell's metadata as JSON on its line or as YAML below."""
    match = opening(_CELL_BREAK, state, first)
    if match and not silent:
        yaml = (below := _BREAK_OPTIONS.match(state.src, state.eMarks[first])) and below[0]
        last = first + (yaml or "").count("\n")
        push(state, "cell_break", first, last + 1, (yaml or "").strip("\n-"), json=match[1] or "")
    return bool(match)


def _next_cell(token: Token, context: Context) -> list[Token]:
    line = line_of(token)
    metadata = jupytext_metadata(token.meta["json"]) | yaml_options(
        token.content, line + 2, context
    )
    return [tokens.region("cell", line, last_line_of(token), metadata or None)]


def _directive(token: Token, context: Context) -> Directive | None:
    match = _DIRECTIVE.fullmatch(token.info.strip())
    if not match or (match[1] in {*LANGUAGES} - {*DIAGRAMS} and token.markup[0] != ":"):
        return None
    line, source = line_of(token), token.content
    options, end = _options(source, line + 1, context)
    body, body_line = textwrap.dedent(source[end:]), line + 1 + source.count("\n", 0, end)
    return Directive(
        match[1].lower(), match[2], options, body, line, body_line, last_line_of(token), context
    )


def _options(source: str, line: int, context: Context) -> tuple[dict[str, Any], int]:
    """A directive's options, and the offset of its content."""
    if block := _YAML_OPTIONS.match(source):
        first = line + source.count("\n", 0, block.start(1))
        return yaml_options(block[1], first, context), block.end()
    options = {}
    end = first_option.end() if (first_option := _FIRST_OPTION.match(source)) else 0
    while option := _OPTION.match(source, end):
        value, end = option[2] or "", option.end()
        if "\n" in value and option[1] not in _LONG_OPTIONS:
            value = value.partition("\n")[0]
            end = option.start(2) + len(value) + 1
        value = " ".join(value.split())
        is_quoted = (
            len(value) > 1 and value[0] in "\"'" and value.find(value[0], 1) == len(value) - 1
        )
        options[option[1]] = value[1:-1] if is_quoted else value
    return options, end


def _fence(token: Token, context: Context) -> list[Token]:
    if not (directive := _directive(token, context)):
        return [token]
    if directive.name in _GATES or directive.name in _GATES.values():
        start = by_name(directive)[:-1] if directive.name in _GATES else []  # with no end
        return [Token("gate", "", 0, meta={"directive": directive}), *start]
    if directive.is_hidden:
        return directive.withheld()
    # For jupytext a code cell ends the text cell above it. For mystmd only `+++` does.
    is_break = directive.name == "code-cell" and "jupytext" in context.meta
    ending = [tokens.region("cell", directive.line, directive.line, None)] if is_break else []
    return ending + translated(directive)


def _structure(found: list[Token], context: Context) -> list[Token]:
    made: list[Token] = []
    gates: list[_Gate] = []
    for token in found:
        if token.type == "gate":
            _pass_gate(token.meta["directive"], gates, made)
        elif token.type == "paragraph_close" and (
            value := roles.substituted(made[-1].content, context)
        ):
            made[-2:] = context.blocks(value, line_of(made[-1]))  # which may hold directives
        elif made and made[-1].type == "label" and made[-1].content == _name_of(token):
            made[-1] = token  # Sphinx lets a block have the same name twice
        else:
            made.append(token)
    for gate in reversed(gates):
        name, line = gate.directive.name, gate.directive.line
        hint = f"end it with {{{_GATES[name]}}}"
        context.builder.report(line, f"{{{name}}} is never closed", hint)
        gate.close(made, context.includes.last_own_line(map(last_line_of, made), line))
    return made


def _pass_gate(directive: Directive, gates: list[_Gate], made: list[Token]) -> None:
    if directive.name in _GATES:
        if made and made[-1].type == "label" and made[-1].content == directive.id:
            made.pop()
        gates.append(_Gate(directive, len(made)))
    elif gates and directive.name == _GATES[gates[-1].directive.name]:
        gates.pop().close(made, directive.last_line)
    else:
        hint = f"start the block with {{{directive.name.replace('-end', '-start')}}}"
        directive.context.builder.report(directive.line, f"{{{directive.name}}} ends nothing", hint)


def _name_of(token: Token) -> str:
    if token.type == "block_start":
        return str(token.meta["start"].id)
    return token.content if token.type == "label" else ""


def _define_macros(context: Context) -> None:
    """Those under `math:` in the front matter."""
    macros = context.meta.get("math")
    for name, body in macros.items() if isinstance(macros, dict) else ():
        tex = str(body.get("macro", "") if isinstance(body, dict) else body)
        arguments = max(re.findall(r"#(\d)", tex), default="0")
        context.formulas.write(f"\\renewcommand{{{name}}}[{arguments}]{{{tex}}}", 1, False)


MYST = Dialect(
    "myst",
    (
        BlockRule("colon fence", ":", _colon_fence),
        BlockRule("target", "(", _target),
        BlockRule("comment", "%", _comment),
        BlockRule("cell break", "+", _cell_break),
    ),
    roles.RULES,
    ByType({"fence": _fence, "myst_comment": _withheld_comment, "cell_break": _next_cell}),
    start=_define_macros,
)
STRUCTURE = Dialect("MyST's structure", pair=_structure)
