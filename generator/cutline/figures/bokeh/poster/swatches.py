"""The samples that stand beside the labels of a legend."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cutline.figures.bokeh import filters, specs
from cutline.figures.bokeh.poster import hatches, markers, styles, svg
from cutline.figures.bokeh.specs import Unsupported, is_a
from cutline.figures.labels import PlainText

if TYPE_CHECKING:
    from bokeh.models.annotations.legends import Legend
    from bokeh.models.renderers.glyph_renderer import GlyphRenderer

SIZE = 20


def swatch(renderers: Sequence["GlyphRenderer[Any]"], index: int | None = None) -> str:
    """A small inline SVG of the renderers, in the style of row `index` or of their first row."""
    box = {"width": SIZE, "height": SIZE, "viewBox": f"0 0 {SIZE} {SIZE}", **styles.DEFAULTS}
    content = sample(renderers, index, SIZE, SIZE)
    return svg.tag("svg", {"class": "poster-swatch", "aria-hidden": "true", **box}, content)


def legend_entries(legend: "Legend") -> list[tuple[str, str]]:
    """Each label with its swatch."""
    return [(label, swatch(renderers, index)) for label, renderers, index in entries(legend)]


def entries(legend: Any) -> list[tuple[str, list[Any], int | None]]:
    return entries_of(legend.items)


def entries_of(items: Sequence[Any]) -> list[tuple[str, list[Any], int | None]]:
    """Each label with its renderers and row. A label from a column gives one per distinct value."""
    found: list[tuple[str, list[Any], int | None]] = []
    for item in items:
        if not item.visible or specs.constant(item, "label") is None:
            continue
        if not specs.varies(item, "label"):
            found.append((specs.constant(item, "label"), item.renderers, item.index))
        elif item.renderers:
            data = getattr(item.renderers[0].data_source, "data", {})
            firsts: dict[str, int] = {}
            for row, label in enumerate(data.get(specs.spec(item, "label").field, ())):
                firsts.setdefault(PlainText(label), row)
            found.extend((label, item.renderers, row) for label, row in firsts.items())
    return found


def sample(renderers: Sequence[Any], index: int | None, width: float, height: float) -> str:
    parts = []
    for renderer in renderers:
        try:
            parts.append(_one(renderer, index, width, height))
        except Unsupported:
            continue  # Painting the renderer itself gives the warning.
    return "".join(parts)


def _one(renderer: Any, index: int | None, width: float, height: float) -> str:
    glyph, data = renderer.glyph, getattr(renderer.data_source, "data", {})
    row = int(next(iter(filters.shown_rows(renderer, data)), 0)) if index is None else index
    [look] = styles.looks(glyph, data, [row])
    radius = 0.225 * min(width, height)
    if is_a(glyph, "Scatter"):
        name = specs.constant(glyph, "marker")
        if specs.varies(glyph, "marker"):
            names = specs.evaluate(glyph, "marker", data)
            name = names[row] if row < len(names) else None
        shape = markers.marker(name or "circle", radius, look)
    elif is_a(glyph, "Circle", "Ellipse", "Annulus"):
        shape = svg.tag("circle", {"r": radius})
    elif "fill_color" in look:
        area = 0.1 * width, 0.1 * height, 0.8 * width, 0.8 * height
        filled, outlined = (
            svg.rect(*area, style) if style else ""
            for style in (styles.fill(look), styles.stroke(look))
        )
        return filled + _hatched(look, *area) + outlined
    else:
        shape = svg.tag("path", {"d": f"M{svg.num(-width / 2)} 0h{svg.num(width)}"})
    style = styles.paints(look)
    return svg.moved(width / 2, height / 2, svg.group(style, shape)) if style else ""


def _hatched(look: styles.Look, x: float, y: float, width: float, height: float) -> str:
    """Tiles laid out one by one, so that a swatch needs no id."""
    hatch = hatches.hatching(look)
    if hatch is None:
        return ""
    tile, scale = hatches.tile(*hatch), max(hatch.scale, 2)
    tiles = "".join(
        svg.moved(i * scale, j * scale, tile)
        for i in range(math.ceil(width / scale))
        for j in range(math.ceil(height / scale))
    )
    return svg.tag("svg", {"x": x, "y": y, "width": width, "height": height}, tiles)
