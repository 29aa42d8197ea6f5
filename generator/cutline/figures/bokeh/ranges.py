"""Automatic ranges and colour scales, fixed so that they cover every state of a figure."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.figures.bokeh import extents, filters, specs
from cutline.figures.bokeh.specs import Data, Floats, Unsupported, is_a

Samples = Mapping[Any, Sequence[Data]]


class Mark(NamedTuple):
    """A renderer, as far as it lies along one axis."""

    renderer: Any
    dimension: str


class _Use(NamedTuple):
    """A plot that has a range along `dimension`, under this name."""

    plot: Any
    dimension: str
    name: str


def hold_still(plots: Sequence[Any], samples: Samples) -> list[Any]:
    """Give automatic ranges and colour mappers ends that cover each source and its `samples`.

    Returns those ranges. One that depends on what only a browser can work out stays automatic.
    """
    automatic = {
        found: None
        for plot in plots
        for dimension in "xy"
        for found in named_ranges(plot, dimension).values()
        if is_a(found, "DataRange1d") and np.isnan(specs.numbers([found.start, found.end])).any()
    }
    held = []
    for found in automatic:
        (start, end), complete = fit(found, plots, samples)
        if complete:
            found.update(start=start, end=end)
            held.append(found)
    _hold_mappers(plots, samples)
    return held


def named_ranges(plot: Any, dimension: str) -> dict[str, Any]:
    extra = getattr(plot, f"extra_{dimension}_ranges")
    return {"default": getattr(plot, f"{dimension}_range"), **extra}


def is_log(plot: Any, dimension: str, name: str) -> bool:
    scales = getattr(plot, f"extra_{dimension}_scales")
    return is_a(scales.get(name, getattr(plot, f"{dimension}_scale")), "LogScale")


def drawn_by(renderer: Any) -> list[Any]:
    """A contour renderer's two glyph renderers; any other renderer itself."""
    if is_a(renderer, "ContourRenderer"):
        return [renderer.fill_renderer, renderer.line_renderer]
    return [renderer]


def fit(
    data_range: Any, plots: Sequence[Any], samples: Samples
) -> tuple[tuple[float, float], bool]:
    """A `DataRange1d`'s start and end, and whether all its renderers could be counted."""
    found, log, complete = [], has_log_use(data_range, plots), True
    for mark in marks_on(data_range, plots):
        try:
            found += reach(mark, every_state(mark, samples))
        except (Unsupported, TypeError, ValueError):
            complete = False
    return padded(data_range, placeable(found, log), log), complete


def has_log_use(found: Any, plots: Sequence[Any]) -> bool:
    return any(is_log(*use) for use in _uses(found, plots))


def placeable(parts: Iterable[Floats], log: bool) -> Floats:
    """The values that have a place on an axis."""
    values: Floats = np.concatenate([np.empty(0), *parts])
    placed: Floats = values[np.isfinite(values) & (values > 0 if log else True)]
    return placed


def _uses(data_range: Any, plots: Sequence[Any]) -> list[_Use]:
    return [
        _Use(plot, dimension, name)
        for plot in plots
        for dimension in "xy"
        for name, found in named_ranges(plot, dimension).items()
        if found is data_range
    ]


def marks_on(found: Any, plots: Sequence[Any]) -> Iterator[Mark]:
    """What counts towards a range."""
    listed = getattr(found, "renderers", None)
    chosen = listed if isinstance(listed, list) else []
    for plot, dimension, name in _uses(found, plots):
        for renderer in plot.renderers:
            wanted = (not chosen or renderer in chosen) and is_a(renderer, "DataRenderer")
            shown = renderer.visible or not getattr(found, "only_visible", False)
            if wanted and shown and getattr(renderer, f"{dimension}_range_name") == name:
                yield from (Mark(part, dimension) for part in drawn_by(renderer))


def every_state(mark: Mark, samples: Samples) -> list[Data]:
    return [{}, *samples.get(getattr(mark.renderer, "data_source", None), ())]


def reach(mark: Mark, states: Iterable[Data]) -> list[Floats]:
    """Coordinates that bound a mark. Each of `states` replaces some of its columns."""
    renderer = mark.renderer
    if not is_a(renderer, "GlyphRenderer") or renderer.coordinates is not None:
        raise Unsupported(type(renderer).__name__)
    found = []
    for data in _filled(renderer, states):
        rows = filters.shown_rows(renderer, data)
        for values in extents.edges(renderer.glyph, mark.dimension, data) if len(rows) else ():
            ragged = isinstance(values, list)
            found.append(_flat([values[row] for row in rows]) if ragged else values[rows])
    return found


def _filled(renderer: Any, states: Iterable[Data]) -> list[Data]:
    source = renderer.data_source
    if is_a(source, "WebDataSource") or not hasattr(source, "data"):
        raise Unsupported(type(source).__name__)
    return [{**source.data, **columns} for columns in states]


def _flat(nested: Any) -> Floats:
    if isinstance(nested, np.ndarray) and nested.dtype != object:
        return specs.numbers(nested.ravel())
    if len(nested) and isinstance(nested[0], list | tuple | np.ndarray):
        return np.concatenate([_flat(part) for part in nested])
    return specs.numbers(nested)


def padded(data_range: Any, values: Floats, log: bool) -> tuple[float, float]:
    step = -1 if data_range.flipped else 1
    given = specs.numbers([data_range.start, data_range.end])[::step]
    if log:
        given[given <= 0] = np.nan
    if not values.size:
        values = np.array([1.0, 10.0] if log else [0.0, 1.0])
    low, high = np.where(np.isnan(given), [values.min(), values.max()], given)
    if low > high:  # All the data lies beyond the end that is given.
        low = high = high if np.isnan(given[0]) else low
    padding, default, least, most = specs.numbers(
        [
            getattr(data_range, name)
            for name in ("range_padding", "default_span", "min_interval", "max_interval")
        ]
    )
    relative = data_range.range_padding_units == "percent"
    if not relative and low != high:
        low, high = low if log and low <= padding else low - padding, high + padding
    if log:
        low, high = math.log10(low), math.log10(high)
    span = (high - low) * (1 + padding * relative) or default
    span = np.fmin(np.fmax(span, least), most)
    ends = (low + high) / 2 + np.array([-span, span]) / 2
    start, end = np.where(np.isnan(given), 10**ends if log else ends, given)[::step]
    return float(start), float(end)


def _hold_mappers(plots: Sequence[Any], samples: Samples) -> None:
    seen: dict[Any, list[Floats]] = {}
    for renderer in (part for plot in plots for r in plot.renderers for part in drawn_by(r)):
        for mapper, name in _mapped(renderer):
            try:
                states = _filled(renderer, [{}, *samples.get(renderer.data_source, ())])
                found = [_flat(specs.untransformed(renderer.glyph, name, d)) for d in states]
            except Unsupported:
                continue
            seen.setdefault(mapper, []).extend(found)
    for mapper, parts in seen.items():
        values = placeable(parts, is_a(mapper, "LogColorMapper"))
        if values.size and mapper.low is None:
            mapper.low = float(values.min())
        if values.size and mapper.high is None:
            mapper.high = float(values.max())


def _mapped(renderer: Any) -> list[tuple[Any, str]]:
    """The continuous colour mappers of a renderer, each with the property that feeds it."""
    if not is_a(renderer, "GlyphRenderer"):
        return []
    glyph = renderer.glyph
    names = sorted(name for name in glyph.dataspecs() if name.endswith("_color"))
    pairs = [(specs.transform_of(glyph, name), name) for name in names]
    if is_a(glyph, "Image"):
        pairs.append((glyph.color_mapper, "image"))
    return [(mapper, name) for mapper, name in pairs if is_a(mapper, "ContinuousColorMapper")]
