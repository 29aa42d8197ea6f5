"""A whole figure as one standalone SVG document."""

from collections.abc import Sequence

from cutline import palette
from cutline.figures.bokeh import formulas
from cutline.figures.bokeh.poster import lettering, svg, swatches
from cutline.figures.panels import DrawnPanel

WIDTH = 760
_GAP = 12
_KEY_ROW, _KEY_GAP, _KEY_INDENT = 24, 18, swatches.SIZE + 6
_KEY_LOOK = {
    "text_font": "system-ui, sans-serif",
    "text_font_size": "13px",
    "text_font_style": "normal",
    "text_color": palette.INK,
    "text_alpha": 1,
}


def picture(panels: Sequence[DrawnPanel], key: Sequence[tuple[str, str]], title: str = "") -> str:
    """The panels flowing into rows, with the key's (label, swatch) entries beneath.

    As in a CSS flex box, a panel's width is both the least that it takes and its share of the rest.
    """
    widths = [each.panel.width for each in panels]
    parts, y = [], 0.0
    for row in _wrapped(widths, WIDTH, _GAP):
        growth = (WIDTH - _GAP * (len(row) - 1)) / sum(widths[i] for i in row)
        x = 0.0
        for i in row:
            drawing = panels[i].draw(round(widths[i] * growth))
            parts.append(svg.moved(round(x), y, drawing))
            x += widths[i] * growth + _GAP
        y += max(panels[i].panel.height for i in row) + _GAP
    legend, legend_height = _key(key)
    height = max(y + legend_height if key else y - _GAP, 1)
    document = {
        "xmlns": "http://www.w3.org/2000/svg",
        "width": WIDTH,
        "height": height,
        "viewBox": f"0 0 {WIDTH} {svg.num(height)}",
        "role": "img",
        "xml:space": "preserve",
    }
    content = (
        svg.tag("title", {}, svg.escape(title))
        + svg.rect(0, 0, WIDTH, height, {"fill": palette.PAPER})
        + "".join(parts).replace(svg.ID_TOKEN, "p")
        + svg.moved(0, y - _GAP / 2, legend)
    )
    return svg.tag("svg", document, content) + "\n"


def _wrapped(widths: Sequence[float], room: float, gap: float) -> list[list[int]]:
    """The indices of the items in each row."""
    rows: list[list[int]] = []
    for i, width in enumerate(widths):
        if rows and sum(widths[j] + gap for j in rows[-1]) + width <= room:
            rows[-1].append(i)
        else:
            rows.append([i])
    return rows


def _key(key: Sequence[tuple[str, str]]) -> tuple[str, float]:
    texts = [lettering.Words(formulas.lettered(label)) for label, _ in key]
    widths = [_KEY_INDENT + lettering.size(said, _KEY_LOOK)[0] for said in texts]
    rows = _wrapped(widths, WIDTH - 2 * _GAP, _KEY_GAP)
    samples, labels = [], []
    for number, row in enumerate(rows):
        x, y = (WIDTH - sum(widths[i] + _KEY_GAP for i in row) + _KEY_GAP) / 2, number * _KEY_ROW
        for i in row:
            samples.append(svg.moved(x, y, key[i][1]))
            place = (0, x + _KEY_INDENT, y + swatches.SIZE / 2)
            labels.append(lettering.write(texts[i], _KEY_LOOK, place, (0, 0.5)))
            x += widths[i] + _KEY_GAP
    written = svg.group(lettering.font(_KEY_LOOK), "".join(labels))
    return "".join(samples) + written, len(rows) * _KEY_ROW
