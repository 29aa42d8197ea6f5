"""A plot's frame, and the mapping from data to places in it."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cutline.figures.bokeh import ranges, specs
from cutline.figures.bokeh.poster import svg
from cutline.figures.bokeh.specs import Floats, is_a

#: The width of the coordinate system in which the paths of a fluid poster are written.
PATH_WIDTH = 1000
#: Browsers lose precision on coordinates more than this many frames away.
_FAR = 500


@dataclass(frozen=True)
class Scale:
    start: float
    end: float
    log: bool = False
    factors: Any = None

    @property
    def low(self) -> float:
        return min(self.start, self.end)

    @property
    def high(self) -> float:
        return max(self.start, self.end)

    @property
    def valid(self) -> bool:
        finite = math.isfinite(self.start) and math.isfinite(self.end)
        return finite and self.start != self.end and not (self.log and self.low <= 0)

    def numbers(self, values: Any) -> Floats:
        return specs.numbers(values, self.factors)

    def share(self, values: Any) -> Floats:
        """How far along the range each value lies; NaN for one that has no place."""
        points, ends = self.numbers(values), np.array([self.start, self.end])
        with np.errstate(all="ignore"):
            if self.log:
                points, ends = np.log(points), np.log(ends)
            shares = (points - ends[0]) / (ends[1] - ends[0])
        return np.where(np.isfinite(shares), np.clip(shares, -_FAR, _FAR), np.nan)


def factor_scale(factors: Any) -> Scale:
    span = max(specs.factor_places(factors).values(), default=-0.5) + 0.5
    relative = factors.range_padding_units == "percent"
    padding = span * factors.range_padding / 2 if relative else factors.range_padding
    return Scale(-padding, span + padding, factors=factors)


def scale_of(plot: Any, dimension: str, name: str = "default") -> Scale:
    found = ranges.named_ranges(plot, dimension).get(name)
    if found is None:
        return Scale(math.nan, math.nan)
    if is_a(found, "FactorRange"):
        return factor_scale(found)
    start, end = specs.numbers([found.start, found.end])
    if is_a(found, "DataRange1d") and math.isnan(start + end):
        (start, end), _ = ranges.fit(found, [plot], {})
    return Scale(float(start), float(end), ranges.is_log(plot, dimension, name))


@dataclass(frozen=True)
class Notes:
    """What gathers while one root is painted."""

    warnings: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)

    def new_id(self) -> str:
        self.ids.append(f"{svg.ID_TOKEN}{len(self.ids)}")
        return self.ids[-1]


@dataclass(frozen=True)
class Frame:
    """The area inside the axes. If it is `fluid`, `width` is only a likely value."""

    width: float
    height: float
    left: float
    top: float
    fluid: bool
    notes: Notes

    def warn(self, message: str) -> None:
        self.notes.warnings.append(message)

    @property
    def path_width(self) -> float:
        return PATH_WIDTH if self.fluid else self.width

    def path(self, outline: str) -> str:
        return svg.tag("path", {"d": outline, **(svg.UNSCALED if self.fluid else {})})

    def stretched(self, paths: str) -> str:
        """Paths written `path_width` wide, made to span the frame."""
        if not (self.fluid and paths):
            return paths
        view = {"viewBox": f"0 0 {PATH_WIDTH} {svg.num(self.height)}", "height": self.height}
        return svg.tag("svg", {**view, "preserveAspectRatio": "none", "overflow": "visible"}, paths)
