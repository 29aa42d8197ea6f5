"""A quiz's goal, such as `roc.tpr >= 0.9 and roc.fpr < 0.2`: reading it, and how far it is missed.

Python's parser reads it once its names are swapped for plain ones. Nothing of it is run.
"""

import ast
import math
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import quote

from cutline.problems import Refusal

Value = float | str

_WORD = re.compile(
    r"""(?P<text>'[^']*'|"[^"]*")|(?P<percent>[\d.]+)%|(?P<truth>\b(?i:true|false)\b(?!\.))"""
    r"|(?P<figure>\w[\w:-]*)\.(?P<name>(?![eE][-+]?\d)[^\W\d]\w*)|(?P<sign>[≤≥≠−]|(?<![<>=!])=(?!=))"
)
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "=": "=="}
#: The signs of `left - right` that each comparison accepts.
_ACCEPTS: dict[type[ast.cmpop], frozenset[int]] = {
    ast.Lt: frozenset({-1}),
    ast.LtE: frozenset({-1, 0}),
    ast.Eq: frozenset({0}),
    ast.GtE: frozenset({0, 1}),
    ast.Gt: frozenset({1}),
    ast.NotEq: frozenset({-1, 1}),
}
_ANY_SIGN = frozenset({-1, 0, 1})
_HINT = "compare FIGURE.NAME with a number or with another, and join those with and, or, not"


class Name(NamedTuple):
    """Of a readout or a control."""

    text: str


class Comparison(NamedTuple):
    left: Name | Value
    signs: frozenset[int]
    right: Name | Value

    @property
    def is_of_order(self) -> bool:
        return (-1 in self.signs) != (1 in self.signs)


class Joined(NamedTuple):
    needs_all: bool
    parts: "tuple[Joined | Comparison, ...]"


class Goal(NamedTuple):
    figure: str
    names: tuple[str, ...]
    condition: Joined | Comparison


def read_goal(written: str) -> Goal:
    """Raises `Refusal`."""
    names: dict[str, str] = {}
    figures: dict[str, None] = {}

    def plain(word: re.Match[str]) -> str:
        if word["name"]:
            figures[word["figure"]] = None
            return names.setdefault(word["name"], f"_{len(names)}")
        if word["percent"]:
            return f"{word['percent']}e-2"
        return _SIGNS.get(word[0]) or repr(word[0].lower() if word["truth"] else word[0][1:-1])

    try:
        tree = ast.parse(" ".join(_WORD.sub(plain, written).split("\n")).strip(), mode="eval").body
        condition = _condition(tree, False, {short: name for name, short in names.items()})
    except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
        raise Refusal(f"the goal '{written}' cannot be read", _HINT) from None
    if len(figures) != 1:
        named = f"the figures {' and '.join(figures)}" if figures else "no figure"
        raise Refusal(f"the goal names {named}", "a goal is about one, as in roc.tpr >= 0.9")
    return Goal(next(iter(figures)), tuple(names), condition)


def _condition(node: ast.expr, is_denied: bool, names: Mapping[str, str]) -> Joined | Comparison:
    """`not` is moved in to the comparisons, so that an undefined number meets neither side."""
    match node:
        case ast.UnaryOp(ast.Not(), inner):
            return _condition(inner, not is_denied, names)
        case ast.BoolOp(word, inside):
            parts = tuple(_condition(part, is_denied, names) for part in inside)
            return Joined(isinstance(word, ast.And) != is_denied, parts)
        case ast.Compare(first, signs, rest) if all(type(sign) in _ACCEPTS for sign in signs):
            sides = pairwise(_operand(side, names) for side in (first, *rest))
            accepts = (_ACCEPTS[type(sign)] for sign in signs)
            chain = tuple(
                Comparison(left, _ANY_SIGN - own if is_denied else own, right)
                for (left, right), own in zip(sides, accepts, strict=True)
            )
            return Joined(not is_denied, chain)
    raise ValueError


def _operand(node: ast.expr, names: Mapping[str, str]) -> Name | Value:
    match node:
        case ast.Name(short) if short in names:
            return Name(names[short])
        case ast.Name(word):
            hint = f"write FIGURE.{word} for a readout or a control, or '{word}' for a text"
            raise Refusal(f"the goal has the bare word {word}", hint)
        case ast.Constant(str(text)):
            return text
    return _number(node)


def _number(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(ast.USub(), inner):
            return -_number(inner)
        case ast.BinOp(above, ast.Div(), below):
            return _number(above) / _number(below)
    raise ValueError


def named_sides(condition: Joined | Comparison) -> Iterator[tuple[Name, Name | Value, Comparison]]:
    """Each name in it, with what it is compared with, and that comparison."""
    if isinstance(condition, Joined):
        for part in condition.parts:
            yield from named_sides(part)
        return
    for side, other in ((condition.left, condition.right), (condition.right, condition.left)):
        if isinstance(side, Name):
            yield side, other, condition


def named_values(goal: Goal) -> Iterator[str]:
    """Such as `n=20`, as a link in the prose would name them, so that a widget keeps them."""
    for side, other, _ in named_sides(goal.condition):
        if not isinstance(other, Name):
            yield f"{side.text}={quote(str(other))}"


def miss(
    condition: Joined | Comparison, values: Mapping[str, Value], spans: Mapping[str, float]
) -> float:
    """0 if these values meet it, else how far off they are, in shares of each one's span."""
    if isinstance(condition, Joined):
        misses = (miss(part, values, spans) for part in condition.parts)
        return sum(misses) if condition.needs_all else min(misses)
    sides = (condition.left, condition.right)
    left, right = (values[side.text] if isinstance(side, Name) else side for side in sides)
    if isinstance(left, str) or isinstance(right, str):
        return float(condition.is_of_order or (left == right) != (0 in condition.signs))
    if math.isnan(left) or math.isnan(right):
        return math.inf
    span = max((spans[side.text] for side in sides if isinstance(side, Name)), default=1.0)
    # A grid of floats misses a round number, zero too, in its last digits.
    is_equal = math.isclose(left, right, rel_tol=1e-12, abs_tol=1e-14 * min(span, 1e3))
    sign = 0 if is_equal else 1 if left > right else -1
    return 0.0 if sign in condition.signs else max(abs(left - right) / span if sign else 0, 1e-12)
