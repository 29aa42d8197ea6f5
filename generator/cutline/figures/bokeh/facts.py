"""What is in a figure's Bokeh plots in every state. Whatever a control changes is left out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from cutline.descriptions import Axis, Direction, PlotFacts, ends_of
from cutline.figures import labels
from cutline.figures.bokeh import formulas, ranges, specs
from cutline.figures.bokeh.poster import cells, swatches
from cutline.figures.bokeh.specs import is_a
from cutline.figures.parts import Binding
from cutline.tex.label import label_math

_SIDES = ("below", "above", "left", "right", "center")
_DISPLAYED_TEX = re.compile(r"\$\$(.+?)\$\$|\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
_DAY = 86_400_000
_SHOW_OWN_NUMBERS = ("BasicTickFormatter", "LogTickFormatter")


def beside(plot: Any, kind: str, sides: Sequence[str] = _SIDES) -> list[Any]:
    """Its axes, legends or the like."""
    return [model for side in sides for model in getattr(plot, side) if is_a(model, kind)]


class Facts:
    """`legends` has each plot's own, which may have moved to the figure's key since."""

    def __init__(
        self, legends: Mapping[Any, list[Any]], bindings: Sequence[Binding], moving: set[Any]
    ) -> None:
        """The `moving` sources are those that a control changes."""
        self._legends, self._moving = legends, moving
        changing = (b for b in bindings if any(repr(v) != repr(b.values[0]) for v in b.values))
        self._bound = {(binding.model, binding.property) for binding in changing}

    def of_panel(self, root: Any) -> tuple[PlotFacts, ...]:
        return tuple(map(self._of_plot, filter(self._is_shown, cells.plots_in(root))))

    def title(self, plot: Any) -> str:
        if not self._is_fixed(plot, "title"):
            return ""
        titles = filter(self._is_shown, filter(None, [plot.title, *beside(plot, "Title")]))
        return ", ".join(filter(None, (self.text(title, "text") for title in titles)))

    def axes(self, plot: Any, dimension: str) -> list[Any]:
        sides = _SIDES[:2] if dimension == "x" else _SIDES[2:4]
        return beside(plot, "Axis", sides)

    def series_of(self, plot: Any, renderer: Any) -> str:
        """Its name in the legend."""
        names = (
            self.text(item, "label")
            for item in self.items(plot)
            if renderer in item.renderers and item.index is None and not specs.varies(item, "label")
        )
        return next(names, "")

    def items(self, plot: Any) -> list[Any]:
        return [item for legend in self._legends[plot] for item in legend.items]

    def text(self, model: Any, name: str) -> str:
        return plain(specs.constant(model, name)) if self._is_fixed(model, name) else ""

    def _of_plot(self, plot: Any) -> PlotFacts:
        directions: dict[str, Direction] = {"x": "horizontal", "y": "vertical"}
        axes = [
            self._axis(plot, axis, dimension, direction)
            for dimension, direction in directions.items()
            for axis in filter(self._is_shown, self.axes(plot, dimension))
        ]
        axes += map(self._colours, filter(self._is_shown, beside(plot, "ColorBar")))
        return PlotFacts(self.title(plot), tuple(dict.fromkeys(axes)), tuple(self._series(plot)))

    def _axis(self, plot: Any, axis: Any, dimension: str, direction: Direction) -> Axis:
        """It has a range only if its ticks show its own numbers."""
        name = getattr(axis, f"{dimension}_range_name")
        along = ranges.named_ranges(plot, dimension)[name]
        named = Axis(direction, self.text(axis, "axis_label"))
        is_fixed = (
            self._is_fixed(along, "start", "end", "factors")
            and self._is_fixed(plot, f"{dimension}_range")
            and self._is_fixed(axis, "major_label_overrides", "ticker", "formatter")
            and self._is_fixed(axis.ticker, "ticks")
        )
        if not (is_fixed and _has_tick_labels(axis)):
            return named
        if overrides := axis.major_label_overrides:
            ticks = axis.ticker.ticks if is_a(axis.ticker, "FixedTicker") else ()
            names = [plain(overrides.get(tick, f"{tick:g}")) for tick in ticks]
            return named._replace(categories=tuple(names))
        if is_a(along, "FactorRange"):
            names = [one if isinstance(one, str) else " ".join(one) for one in along.factors]
            return named._replace(categories=tuple(names))
        is_log = ranges.is_log(plot, dimension, name)
        low, high = specs.numbers([along.start, along.end])
        return named._replace(ends=_ends(axis.formatter, low, high, is_log), is_log=is_log)

    def _colours(self, bar: Any) -> Axis:
        named, mapper = Axis("colour", self.text(bar, "title")), bar.color_mapper
        if not (is_a(mapper, "ContinuousColorMapper") and self._is_fixed(mapper, "low", "high")):
            return named
        low, high = specs.numbers([mapper.low, mapper.high])
        is_log = is_a(mapper, "LogColorMapper")
        return named._replace(ends=_ends(bar.formatter, low, high, is_log), is_log=is_log)

    def _series(self, plot: Any) -> Iterator[str]:
        for legend in filter(self._is_shown, self._legends[plot]):
            steady = [item for item in legend.items if self._is_steady(item)]
            if self._is_fixed(legend, "items"):
                yield from (plain(label) for label, *_ in swatches.entries_of(steady))

    def _is_steady(self, item: Any) -> bool:
        sources = {getattr(renderer, "data_source", None) for renderer in item.renderers}
        follows_data = specs.varies(item, "label") and bool(sources & self._moving)
        is_drawn = all(map(self._is_shown, item.renderers))
        return is_drawn and self._is_fixed(item, "label", "visible") and not follows_data

    def _is_fixed(self, model: Any, *names: str) -> bool:
        return not any((model, name) in self._bound for name in names)

    def _is_shown(self, model: Any) -> bool:
        return bool(model.visible) and self._is_fixed(model, "visible")


def plain(label: Any) -> str:
    """With each formula as a plain line, however it was written."""

    def line(tex: str) -> str:
        return math.text if (math := label_math(tex)) else tex

    if labels.is_plain_text(label):
        return labels.written(label)
    if is_a(label, "BaseText"):
        return line(label.text) if is_a(label, "TeX") else ""
    text = _DISPLAYED_TEX.sub(lambda match: line(match[match.lastindex or 0]), str(label or ""))
    return "".join(drawn.text if (drawn := formulas.of(c)) else c for c in labels.as_label(text))


def _has_tick_labels(axis: Any) -> bool:
    is_blank = is_a(axis.ticker, "FixedTicker") and not len(axis.ticker.ticks)
    is_tiny = re.match(r"0+[a-z%]", str(specs.constant(axis, "major_label_text_font_size")))
    return bool(specs.constant(axis, "major_label_text_color")) and not (is_blank or is_tiny)


def _ends(formatter: Any, low: float, high: float, is_log: bool) -> tuple[str, ...]:
    if not np.isfinite([low, high]).all():
        return ()
    if is_a(formatter, "DatetimeTickFormatter"):
        pattern = "%Y-%m-%d" if abs(high - low) > 3 * _DAY else "%Y-%m-%d %H:%M"
        start = datetime(1970, 1, 1, tzinfo=UTC)
        try:
            return tuple(f"{start + timedelta(milliseconds=end):{pattern}}" for end in (low, high))
        except OverflowError:
            return ()
    if is_a(formatter, "NumeralTickFormatter") and "%" in formatter.format:
        return tuple(f"{end}%" for end in ends_of(100 * low, 100 * high, is_log))
    is_own = is_a(formatter, *_SHOW_OWN_NUMBERS, "NumeralTickFormatter", "PrintfTickFormatter")
    return ends_of(low, high, is_log) if is_own or formatter == "auto" else ()
