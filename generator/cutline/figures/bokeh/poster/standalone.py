"""A whole figure as one standalone SVG document."""

from collections.abc import Sequence

from cutline import palette
from cutline.figures.bokeh.poster import lettering, svg, swatches
from cutline.figures.panels import DrawnPanel

WIDTH = 760
_GAP = 12
_KEY_SIZE, _KEY_ROW, _KEY_GAP, _KEY_INDENT = 13, 24, 18, swatches.SIZE + 6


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
    widths = [_KEY_INDENT + lettering.advance(label) * _KEY_SIZE for label, _ in key]
    rows = _wrapped(widths, WIDTH - 2 * _GAP, _KEY_GAP)
    samples, labels = [], []
    for number, row in enumerate(rows):
        x = (WIDTH - sum(widths[i] + _KEY_GAP for i in row) + _KEY_GAP) / 2
        for i in row:
            label, sample = key[i]
            place = {"x": x + _KEY_INDENT, "y": number * _KEY_ROW + 14.5}
            samples.append(svg.moved(x, number * _KEY_ROW, sample))
            labels.append(svg.tag("text", place, svg.escape(label)))
            x += widths[i] + _KEY_GAP
    font = {"font-family": "system-ui, sans-serif", "font-size": _KEY_SIZE, "fill": palette.INK}
    return "".join(samples) + svg.group(font, "".join(labels)), len(rows) * _KEY_ROW
