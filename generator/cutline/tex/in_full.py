"""A formula as a line that loses nothing, for a reader who cannot see it: `hat(β) = x_1 + 2`.

`linear.py` writes what a reader would search for, and so drops accents and spaces.
"""

import re
from html import unescape
from itertools import pairwise

from cutline.tex.elements import APPLY_FUNCTION, TOKENS, Element
from cutline.tex.linear import as_text

#: Named as in TeX, whose commands are the same in every language.
_ACCENTS = {
    **dict.fromkeys("ˆ^\u0302", "hat"),
    **dict.fromkeys("˜~\u0303", "tilde"),
    **dict.fromkeys(["¯", "‾", "\u0304", ""], "bar"),
    **dict.fromkeys("→\u20d7", "vec"),
    **dict.fromkeys("ˇ\u030c", "check"),
    "˙": "dot",
    "¨": "ddot",
    "˙˙˙": "dddot",
    "˘": "breve",
    "´": "acute",
    "ˋ": "grave",
}
_UNSPACED = {*"()[]{}⟨⟩⌈⌉⌊⌋|‖/!′″‴⁗.\u2063", APPLY_FUNCTION}
_CLOSING = {*")]}⟩⌉⌋!"}
_ROWS = ("math", "mrow", "mtd", "msqrt", "mstyle", "mpadded", "menclose")
_STRAY_SPACE = re.compile(r"(?<=[(\[{⟨_^]) | (?=[)\]}⟩,;_^]|\.$)|[\u2061-\u2064\ufe00\ufe01]")


def in_full(math: Element) -> str:
    """It changes `math`."""
    for element in reversed(list(math.walk())):
        _spell_out(element)
    return _STRAY_SPACE.sub("", " ".join(_text(math).split()))


def _text(element: Element) -> str:
    markup = str(element)
    try:
        return as_text(markup)
    except (IndexError, ValueError):  # MathML that was written by hand may lack a part
        return unescape(re.sub("<[^>]*>", " ", markup))


def _spell_out(element: Element) -> None:
    name, children = element.name, element.children
    if name in ("mover", "munder") and "accent" in element.attributes and len(children) == 2:
        sign = children[1].content.strip()
        if word := "underline" if (name, sign) == ("munder", "") else _ACCENTS.get(sign):
            _make_call(element, word, children[:1])
        elif sign not in "⏞⏟⎴⎵":
            element.attributes = ""  # so it is written as a script
    elif name == "menclose" and "strike" in element.attributes:
        _make_call(element, "cancel", _spaced(children))
    elif name == "mmultiscripts" and children:
        element.name, element.children = "mrow", _with_scripts(children)
    elif name == "mtext" and element.content.strip() in (".", ",", ";"):
        element.name = "mo"  # as text, it would count as a factor
    elif name == "mtr":
        for cell, following in pairwise(children):
            is_one_formula = '"lhs"' in cell.attributes or '"tag"' in str(following)
            if cell.children and following.children and not is_one_formula:
                cell.children.append(Element("mo", content=","))
    elif name in _ROWS:
        element.children = _spaced(children)


def _make_call(element: Element, word: str, argument: list[Element]) -> None:
    text = _text(Element("mrow", children=argument))
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    element.name, element.attributes, element.children = "mi", "", []
    element.content = f"{word}({escaped})"


def _bracketed(fraction: Element) -> list[Element]:
    copy = Element("mfrac", fraction.attributes, fraction.children)
    return [Element("mo", content="("), copy, Element("mo", content=")")]


def _with_scripts(children: list[Element]) -> list[Element]:
    names = [child.name for child in children]
    split = names.index("mprescripts") if "mprescripts" in names else len(names)
    after, before = children[1:split], children[split + 1 :]
    row = [
        Element("msubsup", children=[Element("mi", content=" {}"), *before[at : at + 2]])
        for at in range(0, len(before), 2)
    ]
    base = children[0]
    for at in range(0, len(after), 2):
        base = Element("msubsup", children=[base, *after[at : at + 2]])
    return [*row, base]


def _spaced(row: list[Element]) -> list[Element]:
    """Spaces round signs, and between letters, which a voice would otherwise read as a word."""
    for before, element in zip([Element("mo"), *row], row, strict=False):
        first, sign = _first_token(element), before.content.strip()
        follows_operand = before.name != "mo" or sign in _CLOSING
        if sign == APPLY_FUNCTION and element.name == "mfrac":  # log(p/q), not log p/q
            element.name, element.children = "mrow", _bracketed(element)
        elif first.name != "mo":
            if follows_operand and first.content:
                first.content = f" {first.content}"
        elif first.content not in _UNSPACED:
            is_negation = first.content in "−+±" and not follows_operand
            is_in_number = first.content == "," and 'rspace="0"' in first.attributes  # 1,000
            if not (is_negation or is_in_number):
                first.content = f" {first.content.strip()} "
    return row


def _first_token(element: Element) -> Element:
    while element.name not in TOKENS and element.name != "mfrac":
        shown = [child for child in element.children if child.name != "mspace"]
        if not shown:
            break
        element = shown[0]
    return element
