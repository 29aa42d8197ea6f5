"""math-core's markup, made leaner and mended where browsers draw it badly with this font."""

import re

_CELLS = {
    'style="text-align: right;justify-items: end;padding-right: 0;"': 'class="lhs"',
    'style="text-align: left;justify-items: start;padding-left: 0;"': 'class="rhs"',
    '<mrow style="color:': '<mrow class="tint" style="--tint:',
}
_ACCENTS = {
    # A combining mark has no width, so it would be centred by its right edge.
    '<mo stretchy="false">\u20d7</mo>': '<mo stretchy="false" class="vec">→</mo>',
    "<mo>\u20db</mo>": "<mo>˙˙˙</mo>",
    '<mo stretchy="true">\u0332</mo>': '<mspace class="bar"/>',
    "<mo>\u20dc</mo>": "<mo>˙˙˙˙</mo>",
    "<mo>`</mo></mover>": "<mo>ˋ</mo></mover>",  # the one that the font has as an accent
    # These stretch only when told to, or in another form.
    '<mo stretchy="true">~</mo>': '<mo stretchy="true">˜</mo>',
    "<mo>→</mo></mover>": '<mo stretchy="true">→</mo></mover>',
    "<mo>→</mo></munder>": '<mo stretchy="true">→</mo></munder>',
    '"0">→</mo><mover>': '"0" stretchy="true">→</mo><mover>',
    '"0">→</mo><munder>': '"0" stretchy="true">→</mo><munder>',
}
# Text counts as space, which makes `= \text{…}` one operator with no room around it.
_BARE_RELATION = re.compile(r'<mtd class="rhs"><mo\b[^<]*</mo>(?=<mtext|<mspace)')
_LIGATURES = {"---": "—", "--": "–", "‘‘": "“", "’’": "”"}
_TEXT = re.compile(r"<mtext(?:[^<]|<(?!code|/mtext))*+</mtext>")  # but not in a typewriter's face
# The mark that tells \mathscr from \mathcal, which the font knows only as a feature.
_ROUNDHAND = re.compile("<mi(?=>[^<]*\ufe01)")


def mend(markup: str) -> str:
    if "&" in markup:
        markup = markup.replace("&ApplyFunction;", "\u2061")
    if " style=" in markup:
        markup = _BARE_RELATION.sub(r"\g<0><mn></mn>", _replaced(markup, _CELLS))
    if "<mtext" in markup:
        markup = _TEXT.sub(lambda text: _replaced(text[0], _LIGATURES), markup)
    if "\ufe01" in markup:
        markup = _ROUNDHAND.sub('<mi class="roundhand"', markup)
    if "<mover" in markup or "<munder" in markup:
        markup = _replaced(markup, _ACCENTS)
    return markup


def _replaced(markup: str, table: dict[str, str]) -> str:
    for old, new in table.items():
        markup = markup.replace(old, new)
    return markup
