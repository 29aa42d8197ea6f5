"""Labels that follow a formula: Quarto's `$$ … $$ {#eq-a}` and MyST's `$$ … $$ (a)`."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from cutline.notes.cells.values import in_formula
from cutline.notes.context import Context
from cutline.notes.inline.delimiters import ENVIRONMENT, delimited
from cutline.notes.inline.scanner import Scanner
from cutline.notes.syntax import Dialect, InlineRule
from cutline.notes.tokens import line_of

_NUMBERED = re.compile(r"(\\(?:begin|end)\{(?:equation|align|alignat|gather|multline|eqnarray))\}")
#: A value that Quarto would compute and put into the formula.
CODE_IN_TEX = re.compile(r"`(?:\{(r|python|julia)\}|r) +([^`]+)`")


def with_code_shown(tex: str, line: int, context: Context) -> str:
    def value(match: re.Match[str]) -> str:
        at = line + tex.count("\n", 0, match.start())
        return in_formula(match[1] or "r", match[2], at, context)

    return CODE_IN_TEX.sub(value, tex)


def labelled(tex: str, name: str) -> str:
    """With one number for the whole formula, however many rows it has."""
    return f"\\label{{{name}}}{unnumbered(tex)}" if name else tex


def unnumbered(tex: str) -> str:
    return tex if "\\label" in tex or "{subequations}" in tex else _NUMBERED.sub(r"\1*}", tex)


@dataclass(frozen=True)
class _Reader:
    label: re.Pattern[str]
    #: In the tool's own folder, `$$` always displays, and only a label gives a number.
    tool: str

    def translate(self, found: list[Token], context: Context) -> list[Token]:
        for index, token in enumerate(found):
            if token.type != "math":
                continue
            if match := self.label.match(token.info):
                token.info = token.info[match.end() :].strip()
            elif (below := _paragraph_below(found, index)) and below.content.startswith("{"):
                match = self.label.match(below.content)
                below.content = below.content[match.end() if match else 0 :]
            token.content = self._tex(token.content, match, line_of(token), context)
        return found

    def inline(self, scanner: Scanner, at: int) -> int | None:
        text, environment = scanner.text, ENVIRONMENT.match(scanner.text, at)
        opener = environment[0] if environment else "$$"
        span = text.startswith(opener, at) and delimited(text, at, opener, scanner.missing)
        if not span:
            return None
        match = self.label.match(text, span.end)
        if not match and self.tool not in scanner.context.options.tools:
            return None
        tex = self._tex(text[span.start : span.stop], match, scanner.line(at), scanner.context)
        formula = scanner.context.formulas.write(tex, scanner.line(at), True)
        return scanner.add(formula.html, formula.text, match.end() if match else span.end)

    def _tex(self, tex: str, label: re.Match[str] | None, line: int, context: Context) -> str:
        tex = with_code_shown(tex, line, context)
        if label:
            return labelled(tex, label[1])
        return unnumbered(tex) if self.tool in context.options.tools else tex


def _paragraph_below(found: list[Token], index: int) -> Token | None:
    is_paragraph = index + 1 < len(found) and found[index + 1].type == "paragraph_open"
    return found[index + 2] if is_paragraph else None


def _dialect(tool: str, label: str) -> Dialect:
    reader = _Reader(re.compile(label), tool)
    rule = InlineRule("labelled formula", "$\\", reader.inline)
    return Dialect(f"{tool} equations", inline_rules=(rule,), translate=reader.translate)


QUARTO_EQUATIONS = _dialect("quarto", r"\s*\{ *#(eq[-:][^\s{}]+)[^{}\n]*\}")
MYST_EQUATIONS = _dialect("myst", r"[ \t]*\(([^\s(){}$]+)\)(?=[ \t]*(?:\n|\Z))")
