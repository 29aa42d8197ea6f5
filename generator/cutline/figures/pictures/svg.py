"""From an SVG document to markup that can stand in a page beside other pictures.

It is written anew from a list of what may stay, so it holds no script, link or request. Its ids
are its own, its styles are on its elements, and its text is text.
"""

import re
import sys
from contextlib import suppress
from html import escape
from typing import NamedTuple, Self
from xml.etree.ElementTree import Element, ParseError, fromstring

from cutline import palette
from cutline.figures.compiled import ID_TOKEN, FigureError
from cutline.figures.pictures import colours
from cutline.figures.pictures.styles import Styles
from cutline.figures.store import parts_of
from cutline.text import display_width

#: matplotlib measures text in DejaVu. Most systems that lack it have Verdana, which is as wide.
PLOT_FONTS = "DejaVu Sans,Verdana,sans-serif"
#: The attribute of an element in which even ink and greys stay as they are.
KEEPS_COLOURS = "data-keeps-colours"


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TEXTS = _names("text tspan textPath")
_ELEMENTS = _TEXTS | _names("""
    svg g defs symbol use switch path rect circle ellipse line polyline polygon image
    clipPath mask marker pattern linearGradient radialGradient stop filter feBlend feColorMatrix
    feComponentTransfer feComposite feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
    feGaussianBlur feMerge feMergeNode feMorphology feOffset
""")
_UNSEEN = _names("metadata title desc style")
_PROPERTIES = _names("""
    fill fill-opacity fill-rule stroke stroke-dasharray stroke-dashoffset stroke-linecap
    stroke-linejoin stroke-miterlimit stroke-opacity stroke-width opacity color display visibility
    overflow clip-path clip-rule mask filter marker-start marker-mid marker-end paint-order
    stop-color stop-opacity flood-color flood-opacity color-interpolation-filters vector-effect
    shape-rendering font-family font-size font-stretch font-style font-variant font-weight
    text-anchor text-decoration dominant-baseline alignment-baseline baseline-shift direction
    letter-spacing word-spacing writing-mode
""")
_ONLY_IN_STYLE = _names("""
    font transform transform-box transform-origin mix-blend-mode white-space image-rendering
""")
_ATTRIBUTES = _PROPERTIES | _names("""
    d points x y x1 y1 x2 y2 cx cy r rx ry fx fy fr dx dy width height rotate transform viewBox
    preserveAspectRatio pathLength textLength lengthAdjust startOffset offset spreadMethod
    gradientUnits gradientTransform patternUnits patternContentUnits patternTransform clipPathUnits
    maskUnits maskContentUnits markerUnits markerWidth markerHeight refX refY orient filterUnits
    primitiveUnits in in2 result mode type values operator k1 k2 k3 k4 stdDeviation radius slope
    intercept amplitude exponent tableValues image-rendering transform-origin
""")
_FUNCTIONS = _names("""
    rgb rgba hsl hsla oklch calc matrix translate translatex translatey scale scalex scaley rotate
    skewx skewy
""")
_PAINTS = ("fill", "stroke", "flood-color")
_CALL = re.compile(r"([\w-]*)\(")
_LOCAL_URL = re.compile(r"""url\(\s*["']?#([^"')\s]+)["']?\s*\)""")
_RASTER = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[\w+/=\s]*")
_THEMED = re.compile(rf'(?<=[";])(?:{"|".join(_PAINTS)}):[^;"<>]*;(?=[^<>]*>)')
_LENGTH = re.compile(r"\s*(\d*\.?\d+)\s*(px|pt|pc|mm|cm|in|em|ex|)\s*")
_PIXELS = {"pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16, "ex": 8}
_NAMESPACES = ("{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}")
_DEEPEST = 200


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @classmethod
    def around(cls, boxes: list["Box"]) -> Self:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))


class Drawing(NamedTuple):
    """One state, without its `<svg>` element."""

    parts: tuple[str, ...]  # of its markup, as a store cuts it
    box: Box
    scale: float  # pixels for each unit of the box, at its natural size
    text_size: float = 0  # of most of its text, in those units; 0 if that is not known
    left_out: tuple[str, ...] = ()

    @property
    def markup(self) -> str:
        return "".join(self.parts)

    def shared(self) -> "Drawing":
        """The same, with each part that another drawing has too in memory only once."""
        return self._replace(parts=tuple(map(sys.intern, self.parts)))


def read_svg(text: str) -> Drawing:
    """SVG text from anywhere."""
    root = parse_svg(text)
    box, scale = _measure(root)
    writer = Writer(root)
    markup = writer.markup(follows=True)
    if writer.has_pale_fill and root.find(".//text") is not None:
        # Its text may lie on that fill, so it keeps its ink, and needs its paper.
        place = f'x="{box.left:g}" y="{box.top:g}" width="{box.width:g}" height="{box.height:g}"'
        markup = f'<rect {place} fill="#fff"/>{writer.markup(follows=False)}'
    return Drawing(tuple(parts_of(markup)), box, scale, left_out=tuple(sorted(writer.left_out)))


def parse_svg(text: str) -> Element:
    try:
        root = fromstring(text.lstrip("\ufeff \t\r\n"))
    except (ParseError, ValueError) as error:
        hint = "return a whole <svg> element, with & and < in its text escaped by html.escape"
        raise FigureError(f"the picture is not well-formed SVG: {error}", hint) from None
    for element in root.iter():
        element.tag = element.tag.removeprefix(_NAMESPACES[0])
    if root.tag != "svg":
        raise FigureError(f"the picture is <{root.tag}>, not <svg>", "return a whole <svg> element")
    return root


def for_file(markup: str) -> str:
    """For a file of its own, where there is no page to follow."""

    def fixed(match: re.Match[str]) -> str:
        return match[0].replace("var(--paper)", palette.PAPER) if "(--paper);" in match[0] else ""

    if not markup.isascii() and display_width(markup) > len(markup):
        # resvg goes from the first font that it has to any at all, often a serif, for Chinese.
        markup = markup.replace(PLOT_FONTS, "sans-serif")
    return _THEMED.sub(fixed, markup).replace(' style=""', "")


def _measure(root: Element) -> tuple[Box, float]:
    width, height = (_pixels(root.get(name, "")) for name in ("width", "height"))
    left, top, across, down = 0.0, 0.0, width, height
    with suppress(ValueError):
        left, top, across, down = map(float, root.get("viewBox", "").replace(",", " ").split())
    if not (0 < across < 1e9 and 0 < down < 1e9 and abs(left) + abs(top) < 1e9):
        raise FigureError(
            "the picture has no size", "give its <svg> a viewBox, or a width and height"
        )
    scales = [size / units for size, units in ((width, across), (height, down)) if size]
    # With no size stated, small units are those of a coordinate system and not pixels.
    scale = min(scales) if scales else max(1, 320 / max(across, down))
    return Box(left, top, left + across, top + down), scale


def _pixels(length: str) -> float:
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _PIXELS.get(match[2], 1) if match else 0


class Writer:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._styles = Styles(root)
        # Numbered as they are met, since they may be random.
        self._ids: dict[str, str] = {}
        self.left_out = {f"the style rule {name[:40]}" for name in self._styles.skipped}
        self.has_pale_fill = False
        # An id is kept only if it is referred to, and that may happen before it or after.
        for element in root.iter():
            for name, value in element.attrib.items():
                if name.endswith("href") and value.startswith("#"):
                    self._id(value[1:])
                elif "url(" in value:
                    self._localised(value)
            if element.tag == "style":
                self._localised(element.text or "")

    def markup(self, follows: bool) -> str:
        """`follows` is whether its paper, ink and greys follow the page."""
        return self._element([self._root], follows)

    def _element(self, lineage: list[Element], follows: bool) -> str:
        element = lineage[-1]
        tag = element.tag
        if tag == "a":
            self.left_out.add("links")
            tag = "tspan" if lineage[-2].tag in _TEXTS else "g"
        if tag not in _ELEMENTS:
            if tag not in _UNSEEN and not tag.startswith("{"):  # or an editor's notes to itself
                self.left_out.add(f"<{tag}>")
            return ""
        if len(lineage) > _DEEPEST:
            raise FigureError(f"the picture nests more than {_DEEPEST} elements deep")

        tag = "g" if element is self._root else tag
        attributes, follows = self.attributes(lineage, follows)
        content = escaped_text(element.text) if tag in _TEXTS else ""
        for child in element:
            content += self._element([*lineage, child], follows)
            content += escaped_text(child.tail) if tag in _TEXTS else ""
        if tag in ("g", "defs") and element.get("id") not in self._ids and not content:
            return ""
        if tag == "g" and not attributes and lineage[-2].tag != "switch":
            return content
        return f"<{tag}{attributes}>{content}</{tag}>" if content else f"<{tag}{attributes}/>"

    def attributes(self, lineage: list[Element], follows: bool) -> tuple[str, bool]:
        """Those of the last element, and whether what is inside it follows the page."""
        element = lineage[-1]
        values, style = self._values(lineage)
        if element is self._root:
            values = {k: v for k, v in values.items() if k in _PROPERTIES or k == "id"}
        if follows and (element.tag == "mask" or KEEPS_COLOURS in element.attrib):
            follows = False
            values.setdefault("fill", "#000")
        elif element is self._root:
            values.setdefault("fill", "#000")
            style += "" if follows else "color:#000;"
        for name in _PAINTS:
            if name in values and (themed := colours.in_page(values[name], follows)):
                style += f"{name}:{themed};"
        is_text = element.tag in _TEXTS or (element.tag == "a" and lineage[-2].tag in _TEXTS)
        if not is_text and (fill := colours.parse(values.get("fill", ""))):
            self.has_pale_fill |= colours.is_pale(fill)
        attributes = "".join(f' {name}="{_quoted(value)}"' for name, value in values.items())
        return attributes + (f' style="{_quoted(style)}"' if style else ""), follows

    def _values(self, lineage: list[Element]) -> tuple[dict[str, str], str]:
        """Its attributes, and the styles that no attribute can give."""
        element, values, style = lineage[-1], {}, ""
        for name, value in element.attrib.items():
            name = name.removeprefix(_NAMESPACES[1])
            if name == "id" and value in self._ids:
                values[name] = self._ids[value]
            elif name == "href" and element.tag != "a":
                values |= self._reference(element.tag, value)
            elif name in _ATTRIBUTES and (safe := self._safe(value)):
                values[name] = safe
            elif name.startswith("on"):
                self.left_out.add("event handlers")
        styled = self._styles.of(element)
        for name, value in styled.items():
            if name in _PROPERTIES and (safe := self._safe(value)):
                values[name] = safe
            elif name in _ONLY_IN_STYLE and (safe := self._safe(value)):
                style += f"{name}:{safe};"
        return values, style

    def _reference(self, tag: str, target: str) -> dict[str, str]:
        if tag == "image" and _RASTER.fullmatch(target):
            return {"href": "".join(target.split())}
        if tag != "image" and target.startswith("#"):
            return {"href": f"#{self._id(target[1:])}"}
        self.left_out.add("references to other files")
        return {}

    def _safe(self, value: str) -> str:
        if "(" not in value:
            return value
        calls = {name.lower() for name in _CALL.findall(_LOCAL_URL.sub("", value))}
        if calls <= _FUNCTIONS and "\\" not in value:
            return self._localised(value)
        self.left_out.add(
            "references to other files" if "url" in calls else f"the value {value[:40]}"
        )
        return ""

    def _localised(self, value: str) -> str:
        return _LOCAL_URL.sub(lambda match: f"url(#{self._id(match[1])})", value)

    def _id(self, name: str) -> str:
        return self._ids.setdefault(name, f"{ID_TOKEN}-{len(self._ids)}")


def escaped_text(text: str | None) -> str:
    return escape(text or "", quote=False).replace(ID_TOKEN, f"&#95;{ID_TOKEN[1:]}")


def _quoted(value: str) -> str:
    return escape(value, quote=False).replace('"', "&quot;")
