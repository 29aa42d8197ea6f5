"""From Mermaid's source to SVG."""

import re
from collections.abc import Callable
from typing import Any

from cutline.figures.diagrams.model import DiagramFault
from cutline.figures.pictures.svg import PLOT_FONTS
from cutline.text import display_width

_CONFIG = {
    "htmlLabels": False,  # so that labels are SVG's own text
    "flowchart": {"htmlLabels": False},
    "journey": {"textPlacement": "tspan"},
    "secure": ["secure", "securityLevel", "maxTextSize", "maxEdges", "htmlLabels"],
    "fontFamily": PLOT_FONTS,
    "themeVariables": {"fontFamily": PLOT_FONTS},
    "themeCSS": (
        ".edgeLabel rect, .edgeLabel .label rect { opacity: 1; }"
        '.mindmap-node .label[transform^="translate(0,"] text { text-anchor: middle; }'
        ".grid .tick text { font-size: 14px; }"
    ),
    "gantt": {
        "useWidth": 900,
        "fontSize": 15,
        "sectionFontSize": 15,
        "barHeight": 26,
        "leftPadding": 120,
    },
    "sequence": {"mirrorActors": False, "width": 110, "actorMargin": 30, "diagramMarginX": 8},
}
_NEEDS_COLOURS = re.compile(
    r"^\s*(?:pie|gantt|gitGraph|journey|timeline|mindmap|xychart|radar|treemap)\b", re.MULTILINE
)
#: What Mermaid removes, in this order, before it counts lines.
_UNCOUNTED = (
    r"\A-{3}\s*\n(?s:.*?)\n-{3}\s*\n+",
    r"%%\{(?s:.*?)\}%%",
    r"(?m)^\s*%%(?!\{)[^\n]+\n?",
    r"\A\s+",
)
_UNCOUNTED_IN_FLOWCHART = r"(?<=\})\s*(?=\n)"


def svg_of(source: str) -> str | DiagramFault:
    import mermaidx
    from mermaidx.font_metrics import Font

    for name in ("measure", "glyph_boxes"):
        setattr(Font, name, _with_wide_letters(getattr(Font, name)))
    theme = "default" if _NEEDS_COLOURS.search(source) else "neutral"  # greys follow the page
    try:
        return str(mermaidx.render(source, theme=theme, config=_CONFIG).svg())
    except RuntimeError as error:
        return _fault(str(error).removeprefix("Mermaid rendering failed: "), source)


def _with_wide_letters(measure: Callable[..., Any]) -> Callable[..., Any]:
    """Its font has no Chinese, which is as wide as a dash."""

    def measured(font: object, text: str, size: float) -> Any:
        return measure(font, "".join("—" if display_width(c) > 1 else c for c in text), size)

    return measured


def _fault(said: str, source: str) -> DiagramFault:
    if said.startswith("UnknownDiagramError"):
        message = "it starts with no kind of diagram, such as `flowchart LR`"
        return DiagramFault(message, _true_line(1, source))
    if line := re.search(r"error on line (\d+)", said):
        is_end = said.endswith(("got 'EOF'", "got '1'"))
        message = "it ends too soon" if is_end else "Mermaid cannot read this line"
        return DiagramFault(message, _true_line(int(line[1]), source))
    return DiagramFault(said.partition("\n")[0][:200], is_syntax=False)


def _true_line(counted: int, source: str) -> int:
    lines = [n for n, text in enumerate(source.split("\n")) for _ in range(len(text) + 1)]
    is_flowchart = re.search(r"(?m)^\s*(?:graph|flowchart)\b", source)
    for pattern in (*_UNCOUNTED, *([_UNCOUNTED_IN_FLOWCHART] if is_flowchart else [])):
        for found in reversed([*re.finditer(pattern, source)]):
            del lines[found.start() : found.end()]
        source = re.sub(pattern, "", source)
    above = source.rstrip().split("\n")[:counted][:-1]
    return lines[sum(len(text) + 1 for text in above)]
