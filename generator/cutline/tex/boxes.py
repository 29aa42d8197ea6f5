"""A formula's place in the page: a box that scrolls, or pieces between which a line may break."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from html import unescape

from cutline.tex.elements import APPLY_FUNCTION, Element, parse
from cutline.tex.mathml import Math

_NARROW = 28  # in half ems: what fits in an indented line on a phone
_LONG_SPACE = re.compile(r'<mspace[^<>]* width="(\d+)')
# Capitals, m, w, spaces, long arrows and all beyond. As a negation, it compiles far faster.
_BROAD = re.compile("[A-Zmw ]|[^\0-⟯]")
_SYNTAX = re.compile(r"[_^]\(|[_^]")  # in a formula's text, but not on the page
_OPERATORS = set("+−±∓×÷⋅·∗⋆∘∙∩∪∧∨∖⊕⊖⊗⊘⊙⊓⊔⊎")
_OPENING, _CLOSING = set("([{⟨⌈⌊⟦"), set(")]}⟩⌉⌋⟧")
_UNSPACED = 'lspace="0" rspace="0"'  # as math-core writes a sign that joins nothing


class _Break(IntEnum):
    """Places where a line may break, from the best to none."""

    RELATION = 0
    OPERATOR = 1
    IN_BRACKETS = 2
    NEVER = 3


def boxed(math: Math, display: bool, tag: str = "span") -> str:
    """The HTML of a formula, with its markers. `tag` is "div" outside a paragraph."""
    if display:
        return f'<{tag} class="math" tabindex="0">{math.markup}</{tag}>'
    if not _is_wide(math.markup, math.text):
        return math.markup
    try:
        return _wrapping(math.markup)
    except RecursionError:  # `\sqrt\sqrt…` nests with no braces, and so with no limit
        return _scrolling(math.markup)


def _wrapping(markup: str) -> str:
    """Browsers never break a <math>, so a wide one becomes several."""
    row, style = parse(markup), ""
    if len(row.children) == 1 and row.children[0].name == "mrow" and row.children[0].attributes:
        row, style = row.children[0], row.children[0].attributes  # after \\color or the like
    elements = list(_flattened(row.children))
    pieces = list(_pieces(elements, _breaks(elements), _Break.RELATION, style))
    if len(pieces) == 1:
        return _scrolling(markup)
    return f'<span class="math-wrap">{"<wbr>".join(pieces)}</span>'


def _scrolling(markup: str) -> str:
    return f'<span class="math-inline" tabindex="0">{markup}</span>'


def _is_wide(markup: str, text: str) -> bool:
    width = len(text) + markup.count("<mo")
    if "<mspace " in markup:
        width += sum(2 * int(ems) + 1 for ems in _LONG_SPACE.findall(markup))
    if 2 * width > _NARROW:
        width += len(_BROAD.findall(text)) - 2 * len(_SYNTAX.findall(text))
    return width > _NARROW or "font-size" in markup


def _flattened(elements: list[Element]) -> Iterator[Element]:
    """Without the rows that math-core puts round a function and round its argument."""
    for element in elements:
        if element.name == "mrow" and not element.attributes and _is_call(element.children):
            yield from _flattened(element.children)
        else:
            yield element


def _is_call(row: list[Element]) -> bool:
    if len(row) < 3:
        return False
    is_argument = row[0].content in _OPENING and 'stretchy="false"' in row[0].attributes
    return is_argument or row[1].content == APPLY_FUNCTION


def _breaks(elements: list[Element]) -> list[_Break]:
    """How good a break would be after each element."""
    breaks = []
    depth = 0
    for element in elements:
        sign = _sign(element)
        if sign in _OPENING:
            depth += 1
        elif sign in _CLOSING:
            depth = max(depth - 1, 0)
        kind = _break_after(element, sign)
        breaks.append(max(kind, _Break.IN_BRACKETS) if depth else kind)
    for index, following in enumerate(elements[1:]):
        if _break_after(following, _sign(following)) != _Break.NEVER:
            breaks[index] = _Break.NEVER  # `:=` stays whole, and no piece is a lone sign
    breaks[0] = breaks[-1] = _Break.NEVER
    return breaks


def _sign(element: Element) -> str:
    """The character of an operator, under any scripts that it bears."""
    while element.children and element.name.startswith(("msu", "mover", "munder")):
        element = element.children[0]
    if element.name == "mrow" and len(element.children) == 1:
        return _sign(element.children[0])
    return unescape(element.content) if element.name == "mo" else ""


def _break_after(element: Element, sign: str) -> _Break:
    if element.name == "mspace" and 'width="0' not in element.attributes:
        return _Break.RELATION if "width" in element.attributes else _Break.NEVER
    if len(sign) != 1 or _UNSPACED in element.attributes or "minsize" in element.attributes:
        return _Break.NEVER
    if sign in _OPERATORS or sign in ",;":
        return _Break.OPERATOR
    is_large = unicodedata.name(sign, "").startswith("N-ARY") or "∫" <= sign <= "∳"
    is_relation = unicodedata.category(sign) == "Sm" and not is_large and sign not in "|¬∀∃∇∂"
    return _Break.RELATION if is_relation else _Break.NEVER


def _pieces(row: list[Element], breaks: list[_Break], worst: _Break, style: str) -> Iterator[str]:
    """Cut `row` at every break of the kind `worst`, and what is still wide at the next kind."""
    ends = [index + 1 for index, kind in enumerate(breaks[:-1]) if kind == worst]
    for start, end in zip([0, *ends], [*ends, len(row)], strict=True):
        inside = "".join(map(str, row[start:end]))
        if breaks[end - 1] != _Break.NEVER:
            inside += "<mn></mn>"  # an operator that ends a row would lose its space
        markup = f"<math><mrow{style}>{inside}</mrow></math>" if style else f"<math>{inside}</math>"
        if not _is_wide(markup, unescape(re.sub("<[^>]*>", "", inside))):
            yield markup
        elif worst == _Break.IN_BRACKETS:
            yield _scrolling(markup)
        else:
            yield from _pieces(row[start:end], breaks[start:end], _Break(worst + 1), style)
