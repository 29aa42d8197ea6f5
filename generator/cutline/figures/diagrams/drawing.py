"""A diagram as markup that follows the page's theme, as far as its own colours allow."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from cutline.figures.compiled import FigureError
from cutline.figures.diagrams import graphviz, mermaid
from cutline.figures.diagrams.model import DiagramFault, Drawn
from cutline.figures.pictures import colours
from cutline.figures.pictures.styles import Styles
from cutline.figures.pictures.svg import KEEPS_COLOURS, Writer, parse_svg, read_svg

_SHAPES = ("rect", "circle", "ellipse", "polygon", "path")
_TOO_DARK = 0.2  # for a line on a dark page
_MOST_WORDS = 600  # characters


def draw(language: str, source: str) -> Drawn | DiagramFault:
    try:
        svg = (mermaid if language == "mermaid" else graphviz).svg_of(source)
    except Exception as error:  # of the library's own, which costs only this diagram
        return DiagramFault(f"{type(error).__name__}: {error}"[:200], is_syntax=False)
    if isinstance(svg, DiagramFault):
        return svg
    try:
        root, measured = parse_svg(svg), read_svg(svg)
    except FigureError as error:
        return DiagramFault(error.message, is_syntax=False)
    follows = _can_follow(root, Styles(root))
    writer, box = Writer(root), measured.box
    markup = writer.markup(follows)
    left_out = sorted(writer.left_out & {"<foreignObject>", "references to other files"})
    scale = measured.scale if language == "dot" else 1
    view_box = f"{box.left:g} {box.top:g} {box.width:g} {box.height:g}"
    size = box.width * scale, box.height * scale
    labels = _words(root.iter("text"))
    # Mermaid's `accTitle` and `accDescr` stand at the top.
    own = _words(one for one in root if one.tag in ("title", "desc") and language == "mermaid")
    words = (own or labels)[:_MOST_WORDS]
    return Drawn(markup, view_box, *size, follows, words, tuple(left_out), labels)


def _can_follow(element: Element, styles: Styles, in_edge: bool = False) -> bool:
    """A node with a colour is marked to keep its ink. Any other colour needs light paper."""
    if element.tag in ("defs", "marker", "symbol"):
        return True
    if "node" in element.get("class", "").split():
        shapes = (inner for inner in element.iter() if inner.tag in _SHAPES)
        if any(_colour(shape, "fill", styles) for shape in shapes):
            element.set(KEEPS_COLOURS, "")
            return True
    stroke, fill = (_colour(element, paint, styles) for paint in ("stroke", "fill"))
    is_arrowhead = fill == stroke and in_edge
    if (fill and not is_arrowhead) or (stroke and colours.lightness(stroke) < _TOO_DARK):
        return False
    return all(_can_follow(child, styles, element.get("class") == "edge") for child in element)


def _colour(element: Element, paint: str, styles: Styles) -> colours.Rgb | None:
    """None for a grey too."""
    rgb = colours.parse(styles.of(element).get(paint) or element.get(paint, ""))
    return rgb if rgb and not colours.is_grey(rgb) else None


def _words(elements: Iterable[Element]) -> str:
    texts = (" ".join("".join(one.itertext()).split()) for one in elements)
    return "; ".join(dict.fromkeys(filter(None, texts)))
