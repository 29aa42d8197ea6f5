"""Tokens grouped by their braces, `\\left…\\right` and environments, to a limited depth."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from cutline.tex import limits
from cutline.tex.tokens import TexError, Token, spell


class Group(NamedTuple):
    text: str  # "{", "\left" or "\begin"
    at: int
    name: str  # of the environment
    children: "list[Node]"


Node: TypeAlias = Token | Group
Nodes: TypeAlias = deque[Node]

_OPENERS = {"}": "{", r"\right": r"\left", r"\end": r"\begin"}
_CLOSERS = {opener: closer for closer, opener in _OPENERS.items()}
_ANGLES = {"<": r"\langle", ">": r"\rangle", r"\lt": r"\langle", r"\gt": r"\rangle"}
_SIZERS = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?)")
_EMS = {
    "em": 1,
    "rem": 1,
    "ex": 0.43,
    "mu": 1 / 18,
    "mm": 0.285,
    "cm": 2.85,
    "in": 7.23,
    "pt": 0.1,
    "bp": 0.1,
    "px": 0.1,
    "pc": 1.2,
    "dd": 0.107,
    "cc": 1.284,
    "sp": 0.1 / 65536,
}
_LENGTH = re.compile(rf"([-+]?(?:\d{{1,4}}\.?\d{{0,9}}|\.\d{{1,9}}))({'|'.join(_EMS)})")


def parse(tokens: list[Token]) -> list[Node]:
    stack = [Group("", 0, "", [])]
    stream = iter(tokens)
    previous = ""
    for token in stream:
        text = token.text
        if text in _CLOSERS:
            group = Group(text, token.at, _name(token, stream), [])
            stack[-1].children.append(group)
            stack.append(group)
            if len(stack) > limits.FORMULA_DEPTH + 1:
                message = f"groups are nested more than {limits.FORMULA_DEPTH} deep"
                raise TexError(message, token.at, "split the formula")
        elif text in _OPENERS:
            name = _name(token, stream)
            if not any(group.text == _OPENERS[text] for group in stack):
                opener = _written(_OPENERS[text], name)
                raise TexError(f"{_written(text, name)} has no {opener} before it", token.at)
            group = stack.pop()
            if (group.text, group.name) != (_OPENERS[text], name):
                raise _unclosed(group)
        elif text.startswith(r"\verb") and not text[1:].isalpha():
            stack[-1].children.extend([Token(r"\verb", token.at), Token(text[5:], token.at)])
        elif text in _ANGLES and _SIZERS.fullmatch(previous):
            stack[-1].children.append(Token(_ANGLES[text], token.at))
        elif text == "." and previous[1:4] in ("big", "Big") and _SIZERS.fullmatch(previous):
            stack[-1].children[-1] = Token(rf"\vphantom{{{previous}|}}", token.at)
        else:
            stack[-1].children.append(token)
        previous = text
    if len(stack) > 1:
        raise _unclosed(stack[-1])
    return stack[0].children


def _name(token: Token, stream: Iterator[Token]) -> str:
    if token.text not in (r"\begin", r"\end"):
        return ""
    name = ""
    if next(stream, token).text == "{":
        for part in stream:
            if part.text == "}" and name.strip():
                return name.strip()
            name += part.text
    raise TexError(f"{token.text} needs a name in braces", token.at)


def _written(command: str, name: str) -> str:
    return f"{command}{{{name}}}" if name else command


def _unclosed(group: Group) -> TexError:
    closer = _written(_CLOSERS[group.text], group.name)
    hint = f"add the missing {closer}"
    if group.text == r"\left":
        hint += r" in the same group; \right. draws nothing"
    return TexError(f"{_written(group.text, group.name)} is never closed", group.at, hint)


def flatten(nodes: Iterable[Node]) -> Iterator[Token]:
    for node in nodes:
        if isinstance(node, Group):
            yield Token(_written(node.text, node.name), node.at)
            yield from flatten(node.children)
            yield Token(_written(_CLOSERS[node.text], node.name), node.at)
        else:
            yield node


def source(nodes: Iterable[Node]) -> str:
    return "".join(spell(flatten(nodes))).strip()


def peek(rest: Nodes) -> str:
    """The text of the next node that is not a space."""
    while rest and rest[0].text == " ":
        rest.popleft()
    return rest[0].text if rest else ""


def take(rest: Nodes, text: str) -> bool:
    if found := peek(rest) == text:
        rest.popleft()
    return found


def argument(rest: Nodes, owner: Node) -> list[Node]:
    if peek(rest) in ("", "&", "\\\\"):
        raise TexError(f"{owner.text} is missing an argument", owner.at)
    node = rest.popleft()
    return node.children if isinstance(node, Group) and node.text == "{" else [node]


def braced(nodes: list[Node], at: int) -> Group:
    return Group("{", at, "", nodes)


def option(rest: Nodes, pattern: re.Pattern[str] | None = None) -> str | None:
    """Take a short `[…]`, unless `pattern` shows it to be part of the mathematics."""
    if peek(rest) != "[":
        return None
    for end in range(1, min(len(rest), 80)):
        if rest[end].text == "]":
            text = source(rest[index] for index in range(1, end))
            if pattern and not pattern.fullmatch(text.replace(" ", "")):
                break
            for _ in range(end + 1):
                rest.popleft()
            return text
    return None


def optional_length(rest: Nodes) -> str | None:
    text = option(rest, _LENGTH)
    return text and length(text, 0)


def take_length(rest: Nodes, owner: Node) -> str:
    """A length in braces, or bare as in `\\kern-1.5pt`."""
    if peek(rest) == "{":
        return length(source(argument(rest, owner)), owner.at)
    text = ""
    while peek(rest) and len(text) < 20 and not _LENGTH.fullmatch(text):
        text += rest.popleft().text
    return length(text, owner.at)


def length(text: str, at: int) -> str:
    """A TeX length in ems of a 10-point font, so that it grows with the text."""
    if not (match := _LENGTH.fullmatch(text.replace(" ", ""))):
        raise TexError(f"'{text}' is not a length", at, "write a number and a unit, such as 2pt")
    return f"{float(match[1]) * _EMS[match[2]]:.3f}".rstrip("0").rstrip(".") + "em"
