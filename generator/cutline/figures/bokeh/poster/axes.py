"""Axes and grids."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.poster import hatches, lettering, styles, svg, tick_rows
from cutline.figures.bokeh.poster.frame import Frame, Scale, scale_of
from cutline.figures.bokeh.poster.tick_rows import TickRow
from cutline.figures.bokeh.specs import is_a

HORIZONTAL = ("above", "below")


@dataclass(frozen=True)
class Edge:
    """A line parallel to one side of the frame, from which things stand off outwards.

    It lies `offset` pixels beyond the point `across` the frame, from its left or its bottom.
    """

    frame: Frame
    side: str
    across: float
    offset: float = 0

    def place(self, along: float, out: float) -> svg.Spot:
        out = (out + self.offset) * (1 if self.side in ("below", "right") else -1)
        if self.side in HORIZONTAL:
            return svg.Spot(along, 0, round((1 - self.across) * self.frame.height) + out)
        return svg.Spot(self.across, out, (1 - along) * self.frame.height)

    def ticks(self, shares: Iterable[float], inward: float, outward: float) -> str:
        ends = [(self.place(share, -inward), self.place(share, outward)) for share in shares]
        if self.side in HORIZONTAL:
            return "".join(svg.line(a.x, a.y, b.x, b.y) for a, b in ends)
        strokes = "".join(f"M{svg.num(a.dx)} {int(a.y + 0.5)}H{svg.num(b.dx)}" for a, b in ends)
        return svg.at(self.across, 0, svg.tag("path", {"d": strokes}) if strokes else "")

    def rule(self, start: float, end: float) -> str:
        a, b = self.place(start, 0), self.place(end, 0)
        return svg.moved(a.dx, 0, svg.line(a.x, a.y, b.x, b.y))

    def labels(self, tick_row: TickRow, out: float, part: str) -> str:
        font = lettering.font(tick_row.look)
        if not font:
            return ""
        for said in tick_row.labels:
            if said.tex:
                self.frame.warn(lettering.tex_warning(said))
        texts = (
            lettering.write(said, tick_row.look, self.place(share, out), *tick_row.pose)
            for share, said in zip(tick_row.shares, tick_row.labels, strict=True)
        )
        return svg.group({"data-part": part, **font}, "".join(texts))


def side_edge(frame: Frame, side: str, offset: float) -> Edge:
    return Edge(frame, side, float(side in ("above", "right")), offset)


def scales(plot: Any, axis: Any, side: str) -> tuple[Scale, Scale]:
    """The scale along an axis and the one across it."""
    x, y = scale_of(plot, "x", axis.x_range_name), scale_of(plot, "y", axis.y_range_name)
    return (x, y) if side in HORIZONTAL else (y, x)


def quiet(_: str) -> None:
    """Measuring gives no warnings, since painting will."""


def label_tier(axis: Any, side: str, text: Any, scale: Scale) -> TickRow:
    along = {"start": 0, "center": 0.5, "end": 1}[axis.axis_label_align]
    shares = [along if scale.start < scale.end else 1 - along]
    look = styles.look_of(axis, "axis_label_")
    return TickRow(side, shares, [lettering.words(text)], look, axis.axis_label_orientation)


def tick_depth(axis: Any, scale: Scale) -> float:
    major, minor = tick_rows.tick_values(axis.ticker, scale, *tick_rows.limits(axis, scale), quiet)
    return float(max(axis.major_tick_out * bool(major), axis.minor_tick_out * bool(minor)))


def scale_depth(axis: Any, side: str, scale: Scale, *, roomy: bool = False) -> float:
    """The room that the ticks and their labels take."""
    rows = tick_rows.rows_of(axis, side, scale, quiet)
    standoff = axis.major_label_standoff
    return tick_depth(axis, scale) + sum(row.depth(standoff, roomy=roomy) for row in rows)


def label_standoff(axis: Any, ticks_and_labels: float) -> float:
    beyond = ticks_and_labels if axis.axis_label_standoff_mode == "tick_labels" else 0
    return float(axis.axis_label_standoff + beyond)


def stroked(model: Any, prefix: str, lines: str, part: str | None = None) -> str:
    style = styles.stroke(styles.look_of(model, prefix))
    return svg.group({"data-part": part, **style, **svg.CRISP}, lines) if style else ""


def paint_axis(plot: Any, axis: Any, edge: Edge) -> str:
    frame, side = edge.frame, edge.side
    scale, cross = scales(plot, axis, side)
    if not (scale.valid and cross.valid):
        return ""
    label_edge = edge
    if axis.fixed_location is not None:
        edge = Edge(frame, side, float(cross.share([axis.fixed_location])[0]))
        if not 0 <= edge.across <= 1:
            return ""
    if is_a(axis.major_label_policy, "CustomLabelingPolicy"):
        frame.warn("The poster shows every tick label in place of CustomLabelingPolicy")
    low, high = tick_rows.limits(axis, scale)
    major, minor = tick_rows.tick_values(axis.ticker, scale, low, high, frame.warn)
    major_ticks = edge.ticks(scale.share(major), axis.major_tick_in, axis.major_tick_out)
    minor = minor if axis.minor_tick_line_color else []
    minor_ticks = edge.ticks(scale.share(minor), axis.minor_tick_in, axis.minor_tick_out)
    parts = [
        stroked(axis, "axis_", edge.rule(*scale.share([low, high]))),
        stroked(axis, "major_tick_", major_ticks, "ticks"),
        stroked(axis, "minor_tick_", minor_ticks),
    ]
    start = out = tick_depth(axis, scale)
    length = frame.width if side in HORIZONTAL else frame.height
    for tick_row in tick_rows.rows_of(axis, side, scale, frame.warn):
        shown = tick_row.spaced(axis.major_label_policy, length)
        parts.append(edge.labels(shown, out + axis.major_label_standoff, "tick-labels"))
        out += tick_row.depth(axis.major_label_standoff)
    if is_a(axis, "CategoricalAxis") and scale.factors is not None:
        parts.append(
            stroked(axis, "separator_", edge.ticks(_separators(scale), -3, out - start - 6))
        )
    if axis.fixed_location is None:  # BokehJS puts any other label outside the canvas.
        label = label_tier(axis, side, axis.axis_label, scale)
        parts.append(label_edge.labels(label, label_standoff(axis, out), "label"))
    return svg.group({"data-axis": side}, "".join(parts))


def _separators(scale: Scale) -> list[float]:
    nested = [factor for factor in scale.factors.factors if not isinstance(factor, str)]
    return [
        float(scale.share([a, b]).mean()) for a, b in itertools.pairwise(nested) if a[0] != b[0]
    ]


def paint_grid(plot: Any, grid: Any, frame: Frame) -> str:
    scale, cross = scales(plot, grid, "left" if grid.dimension else "below")
    ticker = grid.ticker or (grid.axis and grid.axis.ticker)
    if not (ticker and scale.valid and cross.valid):
        return ""
    bounded = grid.axis if grid.bounds == "auto" and grid.axis else grid
    major, minor = tick_rows.tick_values(
        ticker, scale, *tick_rows.limits(bounded, scale), frame.warn
    )
    whole = grid.cross_bounds == "auto"
    near, far = (0, 1) if whole else cross.share(specs.numbers(grid.cross_bounds))

    def corners(a: float, b: float) -> tuple[float, float, float, float]:
        x0, x1, y0, y1 = (near, far, a, b) if grid.dimension else (a, b, near, far)
        return x0, int((1 - y0) * frame.height + 0.5), x1, int((1 - y1) * frame.height + 0.5)

    def lines(prefix: str, values: list[float], part: str | None = None) -> str:
        if not styles.stroke(styles.look_of(grid, prefix)):
            return ""
        shares = scale.share([v for v in values if scale.low < v < scale.high]).tolist()
        return stroked(grid, prefix, "".join(svg.line(*corners(s, s)) for s in shares), part)

    stops = scale.share(sorted({scale.low, *major, scale.high})).tolist()
    band = styles.look_of(grid, "band_")
    bands = [(band, svg.box(*corners(a, b))) for a, b in list(itertools.pairwise(stops))[1::2]]
    return (
        hatches.shapes(frame, bands) + lines("minor_grid_", minor) + lines("grid_", major, "grid")
    )
