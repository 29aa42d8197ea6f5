"""One glyph or annotation with its rows, ready to be asked for coordinates."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.figures.bokeh import extents, specs
from cutline.figures.bokeh.poster import hatches, paths, styles
from cutline.figures.bokeh.poster.frame import Frame, Scale
from cutline.figures.bokeh.specs import Data, Floats, Rows, Unsupported


@dataclass(frozen=True)
class Layer:
    model: Any
    data: Data
    rows: Rows
    frame: Frame
    x: Scale
    y: Scale

    def values(self, name: str) -> Any:
        found = specs.evaluate(self.model, name, self.data)
        return found[self.rows] if isinstance(found, np.ndarray) else [found[i] for i in self.rows]

    def numbers(self, name: str) -> Floats:
        return specs.numbers(self.values(name))

    def angles(self, name: str = "angle") -> Floats:
        """Anticlockwise, in radians."""
        return extents.radians(self.model, name, self.data)[self.rows]

    def in_pixels(self, name: str) -> bool:
        return bool(getattr(self.model, f"{name}_units", "data") != "data")

    def across(self, values: Any) -> Floats:
        return self.x.share(values)

    def down(self, values: Any) -> Floats:
        return (1 - self.y.share(values)) * self.frame.height

    def xs(self, name: str = "x") -> Floats:
        return self.across(self.values(name))

    def ys(self, name: str = "y") -> Floats:
        return self.down(self.values(name))

    def place_x(self, values: Any, units: str) -> tuple[Floats, Floats]:
        """An annotation's x in any units, as a share of the frame and pixels beyond that."""
        if units == "data":
            return self.across(values), np.zeros(len(values))
        inset = self.frame.left if units == "canvas" else 0
        return np.zeros(len(values)), specs.numbers(values) - inset

    def place_y(self, values: Any, units: str) -> Floats:
        if units == "data":
            return self.down(values)
        if units == "canvas":
            return specs.numbers(values) - self.frame.top
        return self.frame.height - specs.numbers(values)

    def data_xs(self, name: str, units: str) -> Floats:
        if units != "data":
            raise Unsupported(f"{name} in {units} units")
        return self.xs(name)

    def looks(self, prefix: str = "") -> list[styles.Look]:
        return styles.looks(self.model, self.data, self.rows.tolist(), prefix)

    def each(self, draw: Callable[..., str], *columns: Floats) -> Iterator[tuple[styles.Look, str]]:
        """`draw` called on every row whose numbers are all finite."""
        table = np.column_stack(columns)
        finite = np.isfinite(table.sum(axis=1))
        for look, row, usable in zip(self.looks(), table.tolist(), finite, strict=True):
            if usable:
                yield look, draw(*row)

    def shapes(self, draw: Callable[..., str], *columns: Floats) -> str:
        return hatches.shapes(self.frame, list(self.each(draw, *columns)))

    def trace(self, xs: Floats, ys: Floats, *, closed: bool = False) -> str:
        return paths.trace(xs * self.frame.path_width, ys, closed=closed)

    def paths(self, outlines: list[str], looks: list[styles.Look] | None = None) -> str:
        """Path data from `trace`: one for each row, or a single one for the whole glyph."""
        merged: list[tuple[styles.Look, list[str]]] = []
        for look, outline in zip(looks or self.looks(), outlines, strict=False):
            # Filled or translucent paths would look different where they cross.
            plain = "fill_color" not in look and look["line_alpha"] == 1
            if plain and merged and merged[-1][0] is look:
                merged[-1][1].append(outline)
            elif outline:
                merged.append((look, [outline]))
        items = [(look, self.frame.path("".join(parts))) for look, parts in merged]
        return hatches.shapes(self.frame, items, stretch=True)
