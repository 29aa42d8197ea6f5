"""A formula as a line of text, for titles and search: `TP/(TP+FP)`, `√(x+1)`, `x_i^2`."""

import re
from enum import Enum, auto
from functools import lru_cache
from html import unescape
from itertools import count, pairwise
from typing import NamedTuple

from cutline.tex.elements import APPLY_FUNCTION, TOKENS, Element, parse

_OPERAND = re.compile(r"<m[in]>([^<]*)</m[in]>")
_BLANK = "<mi>\0</mi>"
_OPENING, _CLOSING = "([{⟨⌈⌊|‖", ")]}⟩⌉⌋|‖"
_PRIMES = "′″‴⁗"
_SIGNS = {
    **dict.fromkeys(["msub", "munder"], "_"),
    **dict.fromkeys(["msup", "mover"], "^"),
    **dict.fromkeys(["msubsup", "munderover"], "_^"),
}


class _Kind(Enum):
    """How a piece of text holds together, which decides where it needs brackets or a space."""

    SIGN = auto()
    ATOM = auto()  # a symbol, a number, or anything in brackets
    SCRIPTED = auto()  # `x^2` or `√x`, whose end would run into what follows
    PRODUCT = auto()
    FRACTION = auto()
    SUM = auto()


class _Text(NamedTuple):
    text: str
    kind: _Kind

    def within(self, *bare: _Kind) -> str:
        """In brackets, unless it is a single thing or of a kind that may stand `bare`."""
        return self.text if self.kind in (_Kind.SIGN, _Kind.ATOM, *bare) else f"({self.text})"


def as_text(markup: str) -> str:
    # Formulas differ far more in their letters and numbers than in their shape.
    parts = _OPERAND.split(markup)
    text = _template(_BLANK.join(parts[::2])).format(*parts[1::2])
    return unescape(text) if "&" in text else text


@lru_cache(maxsize=4096)
def _template(shape: str) -> str:
    """The text of a formula with its operands left blank, for `str.format`."""
    root, numbers = parse(shape), count()
    for element in root.walk():
        if element.content == "\0":
            element.content = f"\0{next(numbers)}\3"
    try:
        text = _write(root).text
    except RecursionError:  # `\sqrt\sqrt…` nests with no braces, and so with no limit
        text = "".join(element.content for element in root.walk())
    text = text.replace("{", "{{").replace("}", "}}")
    return text.replace("\0", "{").replace("\3", "}")


def _write(element: Element) -> _Text:
    name = element.name
    if name in TOKENS:
        text = re.sub("<[^>]*>", "", element.content)
        return _Text(text, _Kind.SIGN if name == "mo" else _Kind.ATOM)
    if name == "mphantom":
        return _Text("", _Kind.ATOM)
    if name == "mspace":
        is_wide = re.search(r'width="[1-9]', element.attributes)
        return _Text(" " if is_wide else "", _Kind.SIGN)
    parts = [_write(child) for child in element.children]
    if name == "mfrac":
        return _fraction(parts[0], parts[1], 'linethickness="0"' not in element.attributes)
    if name == "msqrt":
        return _Text("√" + _row(parts).within(), _Kind.SCRIPTED)
    if name == "mroot":
        return _Text(f"{parts[0].within()}^(1/{parts[1].within()})", _Kind.SCRIPTED)
    if name in _SIGNS:
        return _scripted(element, parts)
    if name in ("mtable", "mtr"):
        separator = "; " if name == "mtable" else " "
        return _Text(separator.join(part.text for part in parts if part.text), _Kind.SUM)
    return _row(parts)


def _fraction(above: _Text, below: _Text, has_bar: bool) -> _Text:
    if not has_bar:  # a binomial coefficient, whose brackets stand beside it
        return _Text(f"{above.within(_Kind.SCRIPTED)} choose {below.within()}", _Kind.SUM)
    numerator = above.within(_Kind.SCRIPTED, _Kind.PRODUCT)
    return _Text(f"{numerator}/{below.within(_Kind.SCRIPTED)}", _Kind.FRACTION)


def _scripted(element: Element, parts: list[_Text]) -> _Text:
    base, *scripts = parts
    is_brace = scripts[0].text in ("⏞", "⏟", "⎴", "⎵")
    if "accent" in element.attributes or is_brace or not any(s.text.strip() for s in scripts):
        return base  # a reader who looks for x̂ types x
    text = base.within()
    kind: _Kind = _Kind.SIGN if base.kind == _Kind.SIGN else _Kind.ATOM
    for sign, script in zip(_SIGNS[element.name], scripts, strict=True):
        if script.text.strip(_PRIMES):
            text, kind = text + sign + script.within(), _Kind.SCRIPTED
        else:
            text += script.text
    return _Text(text, kind)


def _row(parts: list[_Text]) -> _Text:
    parts = [part for part in parts if part.text.strip("\u2063")]
    if len(parts) < 2:
        return parts[0] if parts else _Text("", _Kind.ATOM)
    edge = _Text("", _Kind.SIGN)
    text = ""
    for index, (before, part) in enumerate(pairwise([edge, *parts])):
        after = parts[index + 1] if index + 1 < len(parts) else edge
        if part.text == APPLY_FUNCTION:
            text += "" if after.text.startswith(tuple(_OPENING)) else " "
            continue
        if before.kind == _Kind.SCRIPTED and part.kind != _Kind.SIGN:
            text += " "
        is_factor = before.kind != _Kind.SIGN or after.kind != _Kind.SIGN
        is_factor = is_factor or before.text == "/" or after.text in ("(", "[", "/")
        text += part.within() if part.kind == _Kind.FRACTION and is_factor else part.text
    return _Text(text, _kind_of_row(parts))


def _kind_of_row(parts: list[_Text]) -> _Kind:
    depth = 0
    outside = []  # the parts in no brackets, with each pair of brackets as its opener
    for part in parts:
        is_sign = part.kind == _Kind.SIGN
        if depth == 0:
            outside.append(part)
        if is_sign and part.text in "([{⟨⌈⌊":
            depth += 1
        elif depth and part.text[0] in ")]}⟩⌉⌋":
            depth -= 1
    first, *others = (part.text for part in parts)
    in_bars = first in "|‖" and others.count(first) == 1
    if (len(outside) == 1 or in_bars) and parts[-1].text in _CLOSING:
        return _Kind.ATOM
    joins = [
        part.kind == _Kind.SUM
        or (part.kind == _Kind.SIGN and part.text not in _OPENING + "!" + APPLY_FUNCTION)
        for part in outside
    ]
    return _Kind.SUM if any(joins) else _Kind.PRODUCT
