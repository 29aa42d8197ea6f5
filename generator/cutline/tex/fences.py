"""Brackets that grow, which Chromium pads and WebKit raises unless they are helped."""

import re

from cutline.tex.elements import Element

#: The commands that make such brackets.
GROWING = re.compile(r"\\(?:left|[bB]igg?[lrm]?|Set|Bra|Ket|Braket)(?![A-Za-z])")

_FENCES = set("()[]{}⟨⟩⌈⌉⌊⌋⟦⟧|‖/\\\u2063")  # the last is the invisible one of `\left.`
_TALL = {"mfrac", "mtable", "msqrt", "mroot", "munder", "munderover", "menclose", "mmultiscripts"}
_SCRIPTED = {"msub", "msup", "msubsup"}
_SIZED = re.compile("minsize|height|depth|font-size|voffset")
_LARGE_OPERATOR = re.compile("[∏∐∑∫-∳⋀-⋃⨀-⨜]")
_SIZE = re.compile(r'minsize="([\d.]+)em"')
_AXIS = 0.258  # in ems above the baseline: the line about which brackets are centred


def mend_fences(root: Element) -> None:
    for element in reversed(list(root.walk())):
        if element.name == "mo" and "minsize" in element.attributes:
            _add_strut(element)
        elif (fences := _growing_fences(element)) and not _is_tall(element):
            for fence in fences:
                attributes = fence.attributes.replace(' stretchy="true"', "")
                fence.attributes = f'{attributes} stretchy="false"'


def _growing_fences(parent: Element) -> list[Element]:
    """The brackets and `\\middle` bars of a row that `\\left` and `\\right` made."""
    row = parent.children
    fences = [
        element
        for element in row
        if element.name == "mo"
        and element.content in _FENCES
        and 'stretchy="false"' not in element.attributes
    ]
    return fences if len(fences) > 1 and fences[0] is row[0] and fences[-1] is row[-1] else []


def _is_tall(root: Element) -> bool:
    """Whether it may reach beyond an ordinary bracket."""
    for element in root.walk():
        if element.name in _TALL or _SIZED.search(element.attributes):
            return True
        if element.name == "mo" and _LARGE_OPERATOR.match(element.content):
            return True
        if element.name == "mover" and 'accent="true"' not in element.attributes:
            return True
        if element.name in _SCRIPTED and any(
            inner.name in _SCRIPTED for script in element.children[1:] for inner in script.walk()
        ):
            return True
    return False


def _add_strut(fence: Element) -> None:
    """WebKit scales a `\\big(` up from the baseline, unless its row is already of that size."""
    if size := _SIZE.search(fence.attributes):
        half = float(size[1]) / 2
        strut = Element("mspace", f' height="{half + _AXIS:.2f}em" depth="{half - _AXIS:.2f}em"')
        # The font's first size is a hair under 1.2 em, and browsers would take the second.
        attributes = fence.attributes.replace('"1.2em"', '"1.18em"')
        fence.children = [Element("mo", attributes, content=fence.content), strut]
        fence.name, fence.attributes, fence.content = "mrow", "", ""
