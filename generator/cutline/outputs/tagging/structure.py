"""Rearranges the browser's structure tree as PDF/UA asks.

The browser mirrors the page's elements, and gives most of them no meaning: they are `NonStruct`.
"""

from collections.abc import Iterator
from itertools import groupby

from cutline.outputs.tagging.tree import Content, Node

#: Tags of PDF 2.0, which the browser writes, by their nearest in PDF 1.7.
ROLES = {"Strong": "Span", "Em": "Span", "Sub": "Span", "Aside": "Sect", "FENote": "Note"}
_PICTURES = ("Figure", "Formula")
_GROUPS = ("Document", "Part", "Art", "Sect", "Div", "Aside", "BlockQuote")
_INLINE = ("Span", "Strong", "Em", "Sub", "Code", "Quote", "Link", "Form", *_PICTURES)
_HEADINGS = [f"H{level}" for level in range(1, 7)]

Kid = Node | Content


def arrange(document: Node) -> None:
    _arrange(document)
    _close_gaps_in_levels(document)


def _arrange(node: Node) -> None:
    if node.tag in _PICTURES:
        node.kids = list(_drawing(node.kids))
        return
    for kid in node.kids:
        if isinstance(kid, Node):
            _arrange(kid)
    if node.tag in _GROUPS:
        node.kids = list(_blocks(node.kids))
    elif node.tag != "NonStruct":
        node.kids = list(_unwrapped(node.kids))
    if node.tag == "LI":
        labels = [kid for kid in node.kids[:1] if _tag(kid) == "Lbl"]
        node.kids = [*labels, Node("LBody", node.kids[len(labels) :])]
    elif node.tag == "L":
        node.kids = [k if _tag(k) == "LI" else Node("LI", [Node("LBody", [k])]) for k in node.kids]


def _tag(kid: Kid) -> str:
    return kid.tag if isinstance(kid, Node) else ""


def _drawing(kids: list[Kid]) -> Iterator[Kid]:
    """A picture's description stands for all that is in it, but its links can still be followed."""
    for kid in kids:
        if isinstance(kid, Content):
            yield kid
        elif kid.tag == "Link":
            yield Node("Link", list(_drawing(kid.kids)))
        else:
            yield from _drawing(kid.kids)


def _unwrapped(kids: list[Kid]) -> Iterator[Kid]:
    for kid in kids:
        if isinstance(kid, Content) or kid.tag != "NonStruct":
            yield kid
        elif "/Lang" in kid.entries:
            inside = list(_unwrapped(kid.kids))
            yield Node("Span" if all(map(_is_inline, inside)) else "Div", inside, kid.entries)
        else:
            yield from _unwrapped(kid.kids)


def _is_inline(kid: Kid) -> bool:
    if isinstance(kid, Content):
        return True
    is_text = kid.tag == "NonStruct" and all(isinstance(one, Content) for one in kid.kids)
    return is_text or kid.tag in _INLINE


def _blocks(kids: list[Kid]) -> Iterator[Kid]:
    """Text that stands in no paragraph gets one."""
    for is_inline, group in groupby(kids, _is_inline):
        run = list(group)
        if is_inline and not all(_tag(kid) in _PICTURES for kid in run):
            yield Node("P", list(_unwrapped(run)))
            continue
        for kid in run:
            if isinstance(kid, Content) or kid.tag != "NonStruct":
                yield kid
            elif "/Lang" in kid.entries:
                yield Node("Div", list(_blocks(kid.kids)), kid.entries)
            else:
                yield from _blocks(kid.kids)


def _close_gaps_in_levels(document: Node) -> None:
    """A heading is one level below the one that it stands under, whatever the author wrote."""
    above: list[str] = []
    for heading in (node for node in document.walk() if node.tag in _HEADINGS):
        above = [*(tag for tag in above if tag < heading.tag), heading.tag]
        heading.tag = _HEADINGS[len(above) - 1]
