"""A page's formulas, numbered so that each can be found again in the PDF, as text and as MathML."""

import re
from html import escape
from itertools import count
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from cutline.tex.elements import TOKENS, Element
from cutline.tex.in_full import in_full

_TAG = re.compile(r"<(script|style)\b.*?</\1|<(math|mtr)(?=[\s>])", re.DOTALL)
_EDGE = re.compile(r"<(/?)math\b[^<>]*>")
_NAME = re.compile("[a-z]+")
#: These hold what the page does not show.
_UNSEEN = ("mphantom", "annotation", "annotation-xml")
_NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML"'


class Formula(NamedTuple):
    text: str
    mathml: str


class Formulas:
    def __init__(self, html: str) -> None:
        self._starts: dict[int, int] = {}
        numbers, pieces, done, length = count(), [], 0, 0
        for tag in _TAG.finditer(html):
            if tag[2]:
                number = next(numbers)
                pieces.append(f"{html[done : tag.start()]}")
                length += len(pieces[-1])
                self._starts[number] = length
                pieces.append(f"{tag[0]} data-nth={number}")
                length, done = length + len(pieces[-1]), tag.end()
        #: With a number on each formula and on each row.
        self.html = "".join([*pieces, html[done:]])

    def read(self, mark: str) -> Formula:
        """`mark` has the numbers of a formula's pieces. After a `:` are the first and the last of
        the rows that are shown, as a slide may have only some."""
        pieces, _, rows = mark.partition(":")
        first, last = map(int, rows.split()) if rows.strip() else (0, len(self._starts))
        math = Element("math")
        for number in pieces.split():
            if node := LexborHTMLParser(self._markup(int(number))).css_first("math"):
                piece = _element(node, range(first, last + 1))
                math.attributes = piece.attributes
                math.children += piece.children
        mathml = str(Element("math", _NAMESPACE + math.attributes, math.children))
        return Formula(in_full(math), mathml)

    def _markup(self, number: int) -> str:
        start, depth = self._starts[number], 0
        for edge in _EDGE.finditer(self.html, start):
            depth += -1 if edge[1] else 1
            if not depth:
                return self.html[start : edge.end()]
        return ""


def _element(node: LexborNode, rows: range, depth: int = 0) -> Element:
    """Well-formed XML, with the links and readouts inside a formula as their text."""
    given = node.attributes.items()
    attributes = "".join(
        f' {name}="{escape(value or "")}"'
        for name, value in given
        if _NAME.fullmatch(name) and name not in ("id", "style", "xmlns")
    )
    name = node.tag if node.tag and _NAME.fullmatch(node.tag) else "mrow"
    if name in _UNSEEN:
        return Element("mrow")
    if name in TOKENS or depth > 100:
        for unseen in node.css(", ".join(_UNSEEN)):
            unseen.remove()
        attributes += ' class="tag"' if not attributes and node.css_first(".tag") else ""
        text = escape(node.text(), quote=False)
        return Element(name if name in TOKENS else "mtext", attributes, content=text)
    children = (child for child in node.iter() if child.is_element_node and _is_shown(child, rows))
    return Element(name, attributes, [_element(child, rows, depth + 1) for child in children])


def _is_shown(node: LexborNode, rows: range) -> bool:
    return node.tag != "mtr" or int(node.attributes.get("data-nth") or rows.start) in rows
