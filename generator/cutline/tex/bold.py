"""`\\boldsymbol` for everything: math-core emboldens only plain Latin and Greek letters."""

import re
import unicodedata
from html import escape, unescape
from itertools import groupby

from cutline.tex.elements import Element

#: Set over what should be bold. Unlike braces round it, `\overset` keeps an operator's spacing.
MARK = '<mspace class="bold"/>'

_LETTER = (
    r"(?:[A-Za-z]|\\(?:[Aa]lpha|[Bb]eta|[Gg]amma|[Dd]elta|zeta|eta|[Tt]heta|iota|kappa|[Ll]ambda|mu"
    r"|nu|[Xx]i|[Pp]i|rho|[Ss]igma|tau|[Pp]hi|chi|[Pp]si|[Oo]mega|(?:var)?epsilon)(?![A-Za-z]))"
)
#: A use that math-core alone would get wrong.
BEYOND_LETTERS = re.compile(rf"\\(?:boldsymbol|bm)(?![A-Za-z])\s*+(?!{_LETTER}|\{{{_LETTER}+\}})")

# By the words in a character's Unicode name; the first that fits counts.
_BOLD_STYLES = {
    "SANS-SERIF ITALIC": "SANS-SERIF BOLD ITALIC",
    "SANS-SERIF": "SANS-SERIF BOLD",
    "SCRIPT": "BOLD SCRIPT",
    "FRAKTUR": "BOLD FRAKTUR",
    "BLACK-LETTER": "BOLD FRAKTUR",
    "ITALIC": "BOLD ITALIC",
    "PLANCK": "BOLD ITALIC",  # the italic h
}
_KEEP_THEIR_SHAPE = "ℓℏ"
_GLYPH = re.compile(".[\ufe00\ufe01\u0300-\u036f]*", re.DOTALL)


def embolden(root: Element) -> None:
    """Make bold what stands under each `MARK`, and take the marks away."""
    for parent in reversed(list(root.walk())):
        for index, child in enumerate(parent.children):
            if child.name == "mover" and str(child.children[-1]) == MARK:
                parent.children[index] = base = child.children[0]
                for element in list(base.walk()):
                    if element.name in ("mi", "mn", "mo") and "bold" not in element.attributes:
                        _embolden_token(element)


def _embolden_token(token: Element) -> None:
    """Unicode's bold form where there is one. The browser thickens the rest."""
    glyphs = _GLYPH.findall(unescape(token.content))
    forms = [(_bold_form(glyph), glyph) for glyph in glyphs]
    runs = []
    for has_form, run in groupby(forms, lambda pair: pair[0] is not None):
        text = escape("".join(form or glyph for form, glyph in run), quote=False)
        attributes = token.attributes if has_form else _with_class(token.attributes)
        runs.append(Element(token.name, attributes, content=text))
    if len(runs) == 1:
        token.attributes, token.content = runs[0].attributes, runs[0].content
    else:
        token.name, token.attributes, token.content, token.children = "mrow", "", "", runs


def _with_class(attributes: str) -> str:
    if ' class="' in attributes:
        return attributes.replace(' class="', ' class="bold ')
    return f'{attributes} class="bold"'


def _bold_form(glyph: str) -> str | None:
    name = unicodedata.name(glyph[0], "")
    if "BOLD" in name:
        return glyph
    plain = unicodedata.normalize("NFKC", glyph[0])
    style = next((bold for word, bold in _BOLD_STYLES.items() if word in name), None)
    if len(plain) != 1 or glyph[0] in _KEEP_THEIR_SHAPE or (plain != glyph[0] and not style):
        return None
    letter = re.sub("^LATIN |^GREEK |LETTER ", "", unicodedata.name(plain, ""))
    try:
        return unicodedata.lookup(f"MATHEMATICAL {style or 'BOLD'} {letter}") + glyph[1:]
    except KeyError:
        return None
