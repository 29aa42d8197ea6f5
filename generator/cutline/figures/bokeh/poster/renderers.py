"""Choosing the painter for a glyph or an annotation, and saying when there is none."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.figures.bokeh import filters, specs
from cutline.figures.bokeh.poster import annotations, curves, images, markers, solids, svg, texts
from cutline.figures.bokeh.poster.frame import Frame, scale_of
from cutline.figures.bokeh.poster.layer import Layer
from cutline.figures.bokeh.specs import Rows, Unsupported, is_a

MOST_ROWS = 10_000
MOST_BYTES = 1_000_000

_PAINTERS: dict[str, Callable[[Layer], str]] = {
    **curves.PAINTERS,
    **solids.PAINTERS,
    **annotations.PAINTERS,
    "Scatter": markers.scatter,
    "Text": texts.text,
    "Image": images.image,
    "ImageRGBA": images.image,
}
#: These are one shape through all their rows.
_CONNECTED = ("Line", "Step", "Patch", "VArea", "HArea", "VAreaStep", "HAreaStep", "Band")


def paint_renderer(plot: Any, renderer: Any, frame: Frame) -> str:
    is_glyph = is_a(renderer, "GlyphRenderer")
    kind = type(renderer.glyph if is_glyph else renderer).__name__
    title = f"{kind} {renderer.name!r}" if renderer.name else kind
    if kind not in _PAINTERS:
        frame.warn(f"The poster leaves out {title}, which it cannot paint")
        return ""
    x, y = scale_of(plot, "x", renderer.x_range_name), scale_of(plot, "y", renderer.y_range_name)
    try:
        if renderer.coordinates is not None:
            raise Unsupported("coordinates of its own")
        if not (x.valid and y.valid):
            raise Unsupported("an empty or undefined range")
        data = _data(renderer.data_source if is_glyph else getattr(renderer, "source", None))
        rows = filters.shown_rows(renderer, data) if is_glyph else np.arange(specs.length(data))
        if len(rows) > MOST_ROWS and kind not in _CONNECTED:
            stride = math.ceil(len(rows) / MOST_ROWS)
            frame.warn(f"The poster shows one in {stride} of the {len(rows):,} rows of {title}")
            rows = rows[::stride]
        passes = _passes(renderer, rows, kind) if is_glyph else [(renderer, rows)]
        layers = [Layer(model, data, part, frame, x, y) for model, part in passes if len(part)]
        markup = "".join(_PAINTERS[kind](layer) for layer in layers)
    except Unsupported as error:
        frame.warn(f"The poster leaves out {title}, because of {error}")
        return ""
    except (TypeError, ValueError) as error:  # BokehJS is lenient about what a column holds.
        frame.warn(f"The poster leaves out {title}, whose data it cannot read: {error}")
        return ""
    if len(markup) > MOST_BYTES:
        frame.warn(f"The poster leaves out {title}, which would take {len(markup) / 1e6:.1f} MB")
        return ""
    if is_glyph and renderer.glyph.decorations:
        frame.warn(f"The poster leaves out the decorations of {title}")
    marks = {"data-glyph" if is_glyph else "data-annotation": kind, "data-name": renderer.name}
    return svg.tag("g", marks, markup)


def _data(source: Any) -> specs.Data:
    if source is None:
        return {}
    if is_a(source, "WebDataSource") or not hasattr(source, "data"):
        raise Unsupported(type(source).__name__)
    return dict(source.data)


def _passes(renderer: Any, rows: Rows, kind: str) -> list[tuple[Any, Rows]]:
    """Each glyph with the rows that it draws, given what is muted or selected."""

    def variant(name: str) -> Any:
        glyph = getattr(renderer, f"{name}_glyph")
        return glyph if type(glyph) is type(renderer.glyph) else renderer.glyph

    selected = list(renderer.data_source.selected.indices)
    if selected and kind == "Line":
        return [(variant("nonselection"), rows)]
    if not selected or kind in _CONNECTED:
        return [(variant("muted") if renderer.muted else renderer.glyph, rows)]
    chosen = np.isin(rows, selected)
    return [(variant("nonselection"), rows[~chosen]), (variant("selection"), rows[chosen])]
