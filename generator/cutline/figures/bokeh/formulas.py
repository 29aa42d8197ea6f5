"""`$…$` in the labels of plots, drawn at build time so that no page needs MathJax for it.

Each formula stands in its label as one private-use character. A poster draws that character as a
path. The live plot gets a small font that has it as a glyph, so BokehJS measures, turns and colours
it like any other letter, on the canvas and in a legend alike.
"""

import base64
import io
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from cutline.figures import labels

if TYPE_CHECKING:
    from fontTools.pens.recordingPen import RecordingPen

    from cutline.tex.mathml import Math

#: Outlines are this many units to the em of the text round them.
EM = 500
#: The math font's letters are smaller than those of a sans-serif.
_ENLARGED = 1.15
_FIRST, _SLOTS = 0xF0000, 0xFFFE
CHARACTER = re.compile("([\U000f0000-\U000ffffd])")
#: Variation selectors, and the operators that stand for nothing.
_INVISIBLE = re.compile("[\ufe00-\ufe0f\u2061-\u2064]")
_OPERATORS_WITH_LIMITS = set("∑∏∐⋃⋂⋁⋀⨁⨂")
_SCRIPTS = {"munder": "msub", "mover": "msup", "munderover": "msubsup"}


@dataclass(frozen=True)
class Formula:
    """Its outline starts at the origin, on the baseline, with y upwards. Sizes are in ems."""

    markup: str
    text: str
    outline: "RecordingPen"
    width: float
    height: float


_BY_CHARACTER: dict[str, Formula] = {}


def of(character: str) -> Formula | None:
    return _BY_CHARACTER.get(character)


def lettered(label: object) -> str:
    """The label, with a character in place of each formula."""
    return "".join(_letter(p.text, p.math) if p.math else p.text for p in labels.pieces(label))


def path(formula: Formula) -> str:
    """SVG path data."""
    from fontTools.pens.svgPathPen import SVGPathPen

    pen = SVGPathPen(None, ntos=lambda number: str(round(number)))
    formula.outline.replay(pen)
    return str(pen.getCommands())


def font(characters: Iterable[str]) -> str:
    """A TrueType font with these formulas, in base64."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = {character: f"u{ord(character):X}" for character in sorted(characters)}
    glyphs, advances = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": 0}
    for character, name in names.items():
        formula, pen = _BY_CHARACTER[character], TTGlyphPen(None)
        formula.outline.replay(pen)
        glyphs[name], advances[name] = pen.glyph(), round(formula.width * EM)
    builder = FontBuilder(EM, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): name for character, name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (advances[name], getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()}
    )
    ascent, descent = round(0.9 * EM), round(0.2 * EM)
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": "Formulas", "styleName": "Regular"})
    builder.setupOS2(usWinAscent=ascent, usWinDescent=descent)
    builder.setupPost(keepGlyphNames=False)
    builder.updateHead(created=0, modified=0)  # the same bytes in every build
    builder.save(file := io.BytesIO())
    return base64.b64encode(file.getvalue()).decode()


def _letter(tex: str, math: "Math") -> str:
    """The same character for the same formula; its plain line if it cannot be drawn."""
    start = zlib.crc32(math.markup.encode())
    for slot in range(start, start + _SLOTS):
        character = chr(_FIRST + slot % _SLOTS)
        formula = of(character) or _draw(tex, math)
        if formula is None:
            break
        if formula.markup == math.markup:  # or another formula has this slot
            _BY_CHARACTER[character] = formula
            return character
    return math.text


def _mathml(tex: str, markup: str) -> ElementTree.Element:
    """The page's MathML, with what a browser does by itself spelt out for ziamath."""
    from ziamath.tex import tex2mml

    if 'class="bar"' in markup or "</b>" in markup or "</i>" in markup:  # these need a browser
        markup = tex2mml(tex, inline=True).replace(" xmlns=", " data-xmlns=")
    root = ElementTree.fromstring(_INVISIBLE.sub("", markup))
    for element in root.iter():
        element.set("displaystyle", "false")
        if element.tag in _SCRIPTS and (element[0].text or "") in _OPERATORS_WITH_LIMITS:
            element.tag = _SCRIPTS[element.tag]
    return root


def _draw(tex: str, math: "Math") -> Formula | None:
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.svgLib.path import SVGPath
    from ziamath.config import config
    from ziamath.zmath import Math as Drawing

    # Otherwise ziamath writes each glyph once and refers to it. An author may be using it too.
    svg2, config.svg2 = config.svg2, False
    try:
        drawing = Drawing(_mathml(tex, math.markup), size=EM * _ENLARGED)
        shapes = drawing.svgxml()
    except Exception:  # it knows less of MathML than a browser does, and fails in many ways
        return None
    finally:
        config.svg2 = svg2
    left, _, width, height = map(float, shapes.attrib["viewBox"].split())
    has_glyphs = all(map(drawing.font.glyphindex, "".join(_INVISIBLE.sub("", math.text).split())))
    if not has_glyphs or max(width, height) > 2**15 - EM:
        return None
    outline = RecordingPen()
    filled = ElementTree.Element("svg")  # a glyph has no strokes, so a box is left out
    filled.extend(shape for shape in shapes.iter() if shape.get("fill", "none") != "none")
    upright = TransformPen(outline, (1, 0, 0, -1, -left, 0))
    SVGPath.fromstring(ElementTree.tostring(filled)).draw(upright)
    return Formula(math.markup, math.text, outline, width / EM, height / EM)
