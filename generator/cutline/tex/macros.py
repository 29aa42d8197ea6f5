"""Definitions and their expansion, within a budget.

math-core has macros too, but it refuses to redefine a name and has no limit on their size.
"""

from dataclasses import dataclass

from cutline.tex import limits
from cutline.tex.tokens import TexError, Token, is_command, tokenize

_COMMANDS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"}
_ENVIRONMENTS = {r"\newenvironment", r"\renewenvironment"}
_EXPANDING = {r"\edef", r"\xdef"}
_PLAIN = {*_EXPANDING, r"\def", r"\gdef", r"\let", r"\global"}
DEFINERS = {
    *_COMMANDS,
    *_ENVIRONMENTS,
    *_PLAIN,
    r"\DeclareMathOperator",
    r"\DeclarePairedDelimiter",
}

# Before a command that `\let` copied, which keeps its built-in meaning whatever is defined later.
_BUILT_IN = "\0"
_LONGEST_NAME = 40
_NESTING = {"{": 1, "}": -1}
_PARAMETERS = {f"#{number}": number for number in range(1, 10)}


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...]
    arity: int = 0
    default: tuple[str, ...] | None = None  # makes the first argument optional
    takes_star: bool = False  # which changes nothing


def macro_from(body: str) -> Macro:
    """A macro that takes as many arguments as its body mentions."""
    texts = _texts(tokenize(body))
    return Macro(texts, max((_PARAMETERS.get(text, 0) for text in texts), default=0))


class Expander:
    """The macros of one note. A definition holds from its formula to the end of the note."""

    def __init__(self, macros: dict[str, Macro]) -> None:
        self.macros = macros
        self._left = limits.NOTE_EXPANSION

    def expand(self, tokens: list[Token]) -> list[Token]:
        stack = tokens[::-1]
        out = []
        floor = self._left - limits.FORMULA_EXPANSION
        while stack:
            token = stack.pop()
            if macro := self.macros.get(token.text) or self._environment(token, stack):
                self._call(macro, token, stack, floor)
            elif token.text in DEFINERS:
                self._define(token, stack)
            elif token.text[0] == _BUILT_IN:
                out.append(Token(token.text[1:], token.at))
            else:
                out.append(token)
        return out

    def _environment(self, token: Token, stack: list[Token]) -> Macro | None:
        """The macro for this end of an environment that the author defined. Takes its name."""
        if token.text not in (r"\begin", r"\end"):
            return None
        ahead = _texts(stack[: -_LONGEST_NAME - 1 : -1])
        name = ahead[: ahead.index("}") + 1] if "}" in ahead else ()
        if macro := self.macros.get(token.text + "".join(name)):
            del stack[-len(name) :]
        return macro

    def _call(self, macro: Macro, call: Token, stack: list[Token], floor: int) -> None:
        arguments = []
        if macro.takes_star:
            _take(stack, "*")
        if macro.default is not None:
            given = _option(stack)
            arguments.append([Token(t, call.at) for t in macro.default] if given is None else given)
        while len(arguments) < macro.arity:
            arguments.append(_argument(stack, call))
        for text in reversed(macro.body):
            if 0 < (number := _PARAMETERS.get(text, 0)) <= macro.arity:
                stack += reversed(arguments[number - 1])
                self._left -= len(arguments[number - 1]) or 1
            else:
                stack.append(Token(text[1:] if text.startswith("##") else text, call.at))
                self._left -= 1
            if self._left < max(floor, 0):
                raise _too_long(call, in_formula=self._left < floor)

    def _define(self, definer: Token, stack: list[Token]) -> None:
        if definer.text == r"\global":
            return
        star = ["*"] if _take(stack, "*") else []
        names = [token.text for token in _argument(stack, definer) if token.text != " "]
        name = "".join(names)
        if definer.text in _ENVIRONMENTS:
            self.macros[f"\\begin{{{name}}}"] = _latex_definition(definer, stack)
            self.macros[f"\\end{{{name}}}"] = Macro(_texts(_argument(stack, definer)))
            return
        if name.isascii() and name.isalpha() and definer.text not in _PLAIN:
            name = "\\" + name  # MathJax lets the backslash go
        elif len(names) != 1 or not is_command(name):
            raise TexError(f"{definer.text} needs a command to define, such as \\R", definer.at)
        if definer.text == r"\let":
            _take(stack, "=")
            target = "".join(_texts(_argument(stack, definer)[:1])).lstrip(_BUILT_IN) or " "
            self.macros[name] = self.macros.get(target) or Macro((_BUILT_IN + target,))
        elif definer.text == r"\DeclareMathOperator":
            body = _texts(_argument(stack, definer))
            self.macros[name] = Macro((r"\operatorname", *star, "{", *body, "}"))
        elif definer.text == r"\DeclarePairedDelimiter":
            left, right = (_texts(_argument(stack, definer)) for _ in "lr")
            body = (r"\left", *left, "#2", r"\right", *right)  # #1 is a size, such as [\big]
            self.macros[name] = Macro(body, 2, (), takes_star=True)
        elif definer.text in _COMMANDS:
            macro = _latex_definition(definer, stack)
            if definer.text != r"\providecommand" or name not in self.macros:
                self.macros[name] = macro
        else:
            arity = _plain_parameters(definer, stack)
            tokens = _argument(stack, definer)
            tokens = self.expand(tokens) if definer.text in _EXPANDING else tokens
            self.macros[name] = Macro(_texts(tokens), arity)


def _too_long(call: Token, in_formula: bool) -> TexError:
    limit = limits.FORMULA_EXPANSION if in_formula else limits.NOTE_EXPANSION
    where = "formula" if in_formula else "note"
    message = f"macros expand to more than {limit:,} tokens in this {where}"
    return TexError(message, call.at, f"is {call.text} defined in terms of itself?")


def _latex_definition(definer: Token, stack: list[Token]) -> Macro:
    count = "".join(_texts(_option(stack) or [])).strip() or "0"
    if len(count) != 1 or count not in "0123456789":
        raise TexError(f"a macro takes 0 to 9 arguments, not '{count}'", definer.at)
    default = _option(stack)
    body = _texts(_argument(stack, definer))
    return Macro(body, int(count), None if default is None else _texts(default))


def _plain_parameters(definer: Token, stack: list[Token]) -> int:
    arity = 0
    while _take(stack, f"#{arity + 1}"):
        arity += 1
    if stack and stack[-1].text != "{":
        hint = r"number the parameters in order, with nothing between them: \def\f#1#2{…}"
        raise TexError(f"{definer.text} cannot take these parameters", stack[-1].at, hint)
    return arity


def _texts(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def _take(stack: list[Token], text: str) -> bool:
    while stack and stack[-1].text == " ":
        stack.pop()
    if stack and stack[-1].text == text:
        stack.pop()
        return True
    return False


def _argument(stack: list[Token], owner: Token) -> list[Token]:
    if _take(stack, "{"):
        return _until(stack, "}", owner.at)
    if not stack or stack[-1].text == "}":
        raise TexError(f"{owner.text} is missing an argument", owner.at)
    return [stack.pop()]


def _option(stack: list[Token]) -> list[Token] | None:
    at = stack[-1].at if stack else 0
    return _until(stack, "]", at) if _take(stack, "[") else None


def _until(stack: list[Token], closer: str, at: int) -> list[Token]:
    tokens: list[Token] = []
    depth = 0
    while stack:
        token = stack.pop()
        if token.text == closer and depth == 0:
            return tokens
        depth += _NESTING.get(token.text, 0)
        tokens.append(token)
    raise TexError("this argument is never closed", at, f"add the missing {closer}")
