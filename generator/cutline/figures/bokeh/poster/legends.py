"""Legends that stay in or beside a plot."""

import itertools
import math
from typing import Any, NamedTuple

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.poster import lettering, styles, svg, swatches, texts
from cutline.figures.bokeh.poster.frame import Frame
from cutline.figures.bokeh.poster.solids import corner_radius


class Drawing(NamedTuple):
    markup: str
    width: float
    height: float


def _grid(legend: Any, count: int) -> list[tuple[int, int]]:
    """The row and column of each entry."""
    vertical = legend.orientation == "vertical"
    lines, others = (legend.nrows, legend.ncols) if vertical else (legend.ncols, legend.nrows)
    if lines == "auto":
        lines = count if others == "auto" else math.ceil(count / others)
    cells = [divmod(i, lines) for i in range(count)]
    return [(inner, outer) for outer, inner in cells] if vertical else cells


def _starts(sizes: list[tuple[int, float]], gap: float) -> list[float]:
    """Where each track begins, and lastly where one more would."""
    count = max(track for track, _ in sizes) + 1
    widest = [max(size for track, size in sizes if track == i) + gap for i in range(count)]
    return list(itertools.accumulate(widest, initial=0.0))


def layout(legend: Any, *, roomy: bool = False) -> Drawing:
    """The legend drawn from its top left corner, with its width and height."""
    entries = swatches.entries(legend)
    if not entries:
        return Drawing("", 0, 0)
    look, title_look = styles.look_of(legend, "label_"), styles.look_of(legend, "title_")
    labels = [lettering.Words(label) for label, _, _ in entries]
    sizes = [lettering.size(said, look, roomy=roomy) for said in labels]
    least_w, least_h = (0 if s == "auto" else s for s in (legend.label_width, legend.label_height))
    indent, gap = legend.glyph_width + legend.label_standoff, legend.spacing
    cells = list(zip(_grid(legend, len(entries)), sizes, strict=True))
    xs = _starts([(column, indent + max(w, least_w)) for (_, column), (w, _) in cells], gap)
    ys = _starts([(row, max(h, least_h, legend.glyph_height)) for (row, _), (_, h) in cells], gap)

    title = lettering.Words(legend.title or "")
    title_width, title_height = lettering.size(title, title_look, roomy=roomy)
    heading = title_height + legend.title_standoff if title.text else 0
    border = styles.stroke(styles.look_of(legend, "border_"))
    pad = texts.padding_of(legend) if legend.border_line_color else texts.Padding()
    rim = legend.border_line_width if border else 0
    left, top = pad.left + rim, pad.top + rim
    width = left + max(xs[-1] - gap, title_width) + pad.right + rim
    height = top + heading + ys[-1] - gap + pad.bottom + rim

    samples, written = [], []
    for (_, renderers, index), said, ((row, column), _) in zip(entries, labels, cells, strict=True):
        x, middle = left + xs[column], top + heading + (ys[row] + ys[row + 1] - gap) / 2
        sample = swatches.sample(renderers, index, legend.glyph_width, legend.glyph_height)
        samples.append(svg.moved(x, middle - legend.glyph_height / 2, sample))
        written.append(lettering.write(said, look, (0, x + indent - 0.5, middle - 0.5), (0, 0.5)))
    box = styles.backing(legend) | {"rx": corner_radius(legend) or None}
    named = lettering.write(title, title_look, (0, left - 0.5, top - 0.5), (0, 0))
    markup = (
        svg.rect(0, 0, width - 1, height - 1, box)
        + svg.group(lettering.font(title_look), named)
        + "".join(samples)
        + svg.group(lettering.font(look), "".join(written))
    )
    return Drawing(markup, width, height)


def position(
    model: Any, size: tuple[float, float], margin: float, frame: Frame, side: str, offset: float
) -> svg.Spot:
    """The top left corner of a box at the model's `location`, in the frame or on a side of it."""
    width, height = size
    if isinstance(model.location, str):
        across, down = specs.anchor_shares(model.location)
        x, dx = across, margin * (1 - 2 * across) - across * width
        y = down * (frame.height - height) + margin * (1 - 2 * down)
    else:
        x, dx, y = 0, model.location[0], frame.height - model.location[1] - height
    if side == "left":
        return svg.Spot(0, -offset - margin - width, y)
    if side == "right":
        return svg.Spot(1, offset + margin, y)
    if side == "above":
        return svg.Spot(x, dx, -offset - margin - height)
    if side == "below":  # BokehJS leaves both margins between the legend and the axis.
        return svg.Spot(x, dx, frame.height + offset + 2 * margin)
    return svg.Spot(x, dx, y)


def paint_legend(legend: Any, frame: Frame, side: str, offset: float) -> str:
    markup, width, height = layout(legend)
    if legend.title and legend.title_location != "above":
        frame.warn("The poster has the Legend's title above it, not at its title_location")
    x, dx, y = position(legend, (width, height), legend.margin, frame, side, offset)
    return svg.group({"data-annotation": "Legend"}, svg.at(x, 0, svg.moved(dx, y, markup)))
