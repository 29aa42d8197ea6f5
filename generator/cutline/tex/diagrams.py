"""The commutative diagrams of amscd, as the rows of an array."""

from collections import deque

from cutline.tex.tokens import TexError, Token
from cutline.tex.tree import Node, Nodes, braced, peek

_ACROSS = {">": r"\xrightarrow", "<": r"\xleftarrow"}
_UPRIGHT = {"V": r"\downarrow", "A": r"\uparrow", "|": r"\|"}
_HINT = "the arrows are @>a>b>, @<a<b<, @VaVbV, @AaAbA, @=, @| and @."


def diagram_row(nodes: list[Node], has_objects: bool) -> list[Node]:
    """Rows of objects alternate with rows of the arrows between them."""
    row: list[Node] = []
    rest = deque(nodes)
    while rest:
        if (node := rest.popleft()).text != "@":
            row.append(node)
            continue
        arrow, separator = _arrow(rest, node.at), Token("&", node.at)
        if has_objects:
            row += [separator, *arrow, separator]
        else:
            row += [*arrow, separator, separator] if peek(rest) else arrow
    return row


def _arrow(rest: Nodes, at: int) -> list[Node]:
    kind = rest.popleft().text if peek(rest) else ""
    if kind == ".":
        return []
    if kind == "=":
        return [Token(r"\xlongequal{}", at)]
    if kind not in _ACROSS and kind not in _UPRIGHT:
        raise TexError(f"@{kind} is not an arrow", at, _HINT)
    first, second = ([], []) if kind == "|" else (_label(rest, kind, at), _label(rest, kind, at))
    if kind in _ACROSS:
        below: list[Node] = [Token("[", at), braced(second, at), Token("]", at)]
        return [Token(_ACROSS[kind], at), *(below if second else []), braced(first, at)]
    small = Token(r"\scriptstyle", at)
    return [
        *(Token(r"\mathllap", at), braced([small, *first], at)),
        Token(rf"\Big{_UPRIGHT[kind]}", at),
        *(Token(r"\mathrlap", at), braced([small, *second], at)),
    ]


def _label(rest: Nodes, closer: str, at: int) -> list[Node]:
    label: list[Node] = []
    while rest:
        if (node := rest.popleft()).text == closer:
            return label
        label.append(node)
    raise TexError(f"the arrow @{closer} is never closed", at, _HINT)
