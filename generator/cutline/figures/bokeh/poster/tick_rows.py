"""The rows of tick labels along an axis: one, or one for each level of nested factors."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.poster import formats, lettering, styles, ticks
from cutline.figures.bokeh.poster.frame import Scale
from cutline.figures.bokeh.poster.lettering import Words
from cutline.figures.bokeh.specs import Unsupported, is_a

Warn = Callable[[str], None]


class Pose(NamedTuple):
    """How labels stand: the point of each that is at its tick, and their clockwise angle."""

    anchor: tuple[float, float]
    angle: float


@dataclass(frozen=True)
class TickRow:
    side: str
    shares: list[float]
    labels: list[Words]
    look: styles.Look
    orientation: Any = "horizontal"

    @property
    def horizontal(self) -> bool:
        return self.side in ("above", "below")

    @property
    def pose(self) -> Pose:
        side, orientation = self.side, self.orientation or "horizontal"
        if not isinstance(orientation, str):
            at_end = {
                "left": True,
                "right": False,
                "below": orientation > 0,
                "above": orientation < 0,
            }
            return Pose((float(at_end[side]), 0.5), -orientation)
        turn = math.pi / 2 if side in ("below", "right") else -math.pi / 2
        if self.horizontal:
            if orientation in ("horizontal", "parallel"):
                return Pose((0.5, float(side == "above")), 0)
            return Pose((0, 0.5), turn)
        if orientation in ("horizontal", "normal"):
            return Pose((float(side == "left"), 0.5), 0)
        return Pose((0.5, 1), turn)

    def sizes(self, *, roomy: bool = False) -> list[tuple[float, float]]:
        """Each label's extent along the axis and away from it."""
        angle = self.pose.angle
        boxes = [lettering.size(said, self.look, roomy=roomy) for said in self.labels]
        turned = [lettering.turned(box, angle) for box in boxes]
        return turned if self.horizontal else [(height, width) for width, height in turned]

    def depth(self, standoff: float, *, roomy: bool = False) -> float:
        deepest = max((depth for _, depth in self.sizes(roomy=roomy)), default=0)
        return standoff + deepest + 3 if deepest and lettering.font(self.look) else 0

    def spaced(self, policy: Any, length: float) -> "TickRow":
        """Without the labels that a `NoOverlap` policy drops on an axis of this length."""
        if not is_a(policy, "NoOverlap"):
            return self
        kept: list[int] = []
        sizes = [along for along, _ in self.sizes()]
        for i, share in enumerate(self.shares):
            gap = abs(share - self.shares[kept[-1]]) * length if kept else math.inf
            if not kept or gap - (sizes[i] + sizes[kept[-1]]) / 2 >= policy.min_distance:
                kept.append(i)
        return replace(
            self, shares=[self.shares[i] for i in kept], labels=[self.labels[i] for i in kept]
        )


def limits(guide: Any, scale: Scale) -> tuple[float, float]:
    """The part of the range that an axis or a grid covers."""
    if guide.bounds == "auto":
        return scale.low, scale.high
    low, high = sorted(specs.numbers(guide.bounds).tolist())
    return max(low, scale.low), min(high, scale.high)


def tick_values(ticker: Any, scale: Scale, low: float, high: float, warn: Warn) -> ticks.Ticks:
    if scale.factors is not None and is_a(ticker, "CategoricalTicker"):
        places = scale.numbers(list(scale.factors.factors)).tolist()
        return [place for place in places if low < place < high], []
    try:
        return ticks.ticks(ticker, low, high)
    except Unsupported as error:
        warn(f"The poster has plain ticks in place of {error}")
        return ticks.plain_ticks(low, high), []


def tick_labels(formatter: Any, values: Sequence[float], warn: Warn) -> list[Words]:
    try:
        return formats.labels(formatter, values)
    except Unsupported as error:
        warn(f"The poster has plain numbers in place of {error}")
        return [lettering.words(text) for text in formats.basic(values)]


def overridden(labels: list[Words], values: Sequence[float], overrides: Any) -> list[Words]:
    pairs = zip(values, labels, strict=True)
    return _level([lettering.words(overrides[v]) if v in overrides else said for v, said in pairs])


def _level(labels: list[Words]) -> list[Words]:
    """The labels of a row share a baseline."""
    numeric = all(said.numeric for said in labels)
    return [replace(said, numeric=numeric) for said in labels]


def rows_of(axis: Any, side: str, scale: Scale, warn: Warn) -> list[TickRow]:
    low, high = limits(axis, scale)
    if scale.factors is not None and is_a(axis, "CategoricalAxis"):
        if not is_a(axis.formatter, "CategoricalTickFormatter"):
            warn(f"The poster has plain factors in place of {type(axis.formatter).__name__}")
        return _factor_rows(axis, side, scale, low, high)
    values, _ = tick_values(axis.ticker, scale, low, high, warn)
    labels = overridden(
        tick_labels(axis.formatter, values, warn), values, axis.major_label_overrides
    )
    look = styles.look_of(axis, "major_label_")
    return [TickRow(side, scale.share(values).tolist(), labels, look, axis.major_label_orientation)]


def _factor_rows(axis: Any, side: str, scale: Scale, low: float, high: float) -> list[TickRow]:
    places = specs.factor_places(scale.factors)
    depth = max(map(len, places), default=1)
    found = []
    for level in range(depth, 0, -1):
        kind = "major" if level == depth else "group" if level == 1 else "subgroup"
        shown = {f: at for f, at in places.items() if len(f) == level and low < at < high}
        labels = _level([lettering.words(factor[-1], parse=False) for factor in shown])
        look = styles.look_of(axis, "major_label_" if kind == "major" else f"{kind}_")
        shares = scale.share(list(shown.values())).tolist()
        found.append(
            TickRow(side, shares, labels, look, getattr(axis, f"{kind}_label_orientation"))
        )
    return found
