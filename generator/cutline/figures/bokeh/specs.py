"""What a Bokeh property comes to for each row of a source, as BokehJS would work it out."""

import datetime as dt
import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Data = Mapping[str, Any]
Floats = NDArray[np.float64]
Rows = NDArray[np.intp]


class Unsupported(Exception):
    """Only a browser can work this out. The message names what."""


def is_a(model: object, *names: str) -> bool:
    """`isinstance` by class name, which spares importing Bokeh."""
    kind: Any = type(model)
    return _descends(kind, names)


@functools.cache
def _descends(kind: type, names: tuple[str, ...]) -> bool:
    return any(base.__name__ in names for base in model_class(kind).__mro__)


def model_class(kind: Any) -> Any:
    """The class of a model, from the class of its reading or from itself."""
    return getattr(kind, "model_class", kind)


def length(data: Data) -> int:
    """The number of rows. With no columns, a glyph of constants is drawn once."""
    return min((len(column) for column in data.values()), default=1)


def spec(model: Any, name: str) -> Any:
    """A property as a `Field`, `Value` or `Expr`, or as it stands if it is not vectorised."""
    if hasattr(model, "readings"):
        return model.spec(name)
    return model.lookup(name).get_value(model)


def transform_of(model: Any, name: str) -> Any:
    transform = getattr(spec(model, name), "transform", None)
    return transform if is_a(transform, "Transform") else None


def varies(model: Any, name: str) -> bool:
    return is_a(spec(model, name), "Field", "Expr") or transform_of(model, name) is not None


def constant(model: Any, name: str) -> Any:
    found = spec(model, name)
    return found.value if is_a(found, "Value") else found


def untransformed(model: Any, name: str, data: Data) -> Any:
    found = spec(model, name)
    if is_a(found, "Field"):
        return column(data, found.field)
    if is_a(found, "Expr"):
        return _express(found.expr, data)
    return [constant(model, name)] * length(data)


def evaluate(model: Any, name: str, data: Data) -> Any:
    """A sequence with the property's value for every row."""
    values = untransformed(model, name, data)
    transform = transform_of(model, name)
    return values if transform is None else _transform(transform, values)


def column(data: Data, name: str) -> Any:
    if name not in data:
        raise Unsupported(f"the missing column {name!r}")
    values = data[name]
    return values.to_numpy() if hasattr(values, "to_numpy") else values


def numbers(values: Any, factors: Any = None) -> Floats:
    """Floats, with dates in milliseconds and factors at their place in the range `factors`."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "fiub":
        return np.asarray(np.ma.filled(values.astype(float), np.nan))
    places = factor_places(factors) if is_a(factors, "FactorRange") else {}
    return np.array([_number(value, places) for value in values], dtype=float)


def _number(value: Any, places: Mapping[tuple[str, ...], float]) -> float:
    if isinstance(value, str):
        return places.get((value,), np.nan)
    if isinstance(value, tuple | list | np.ndarray):
        if len(value) and not isinstance(value[-1], str):
            return places.get(tuple(value[:-1]), np.nan) + float(value[-1])
        return places.get(tuple(value), np.nan)
    if isinstance(value, dt.datetime):
        value = value.replace(tzinfo=None)
    if isinstance(value, dt.date | np.datetime64):
        value = np.array(value, dtype="datetime64[us]")[()] - np.datetime64(0, "us")
    if isinstance(value, dt.timedelta | np.timedelta64):
        return float(np.timedelta64(value, "us") / np.timedelta64(1, "ms"))
    return np.nan if value is None else float(value)


def factor_places(factor_range: Any) -> dict[tuple[str, ...], float]:
    """The coordinate of every factor and of every group of nested factors."""
    factors = [(f,) if isinstance(f, str) else tuple(f) for f in factor_range.factors]
    depth = len(factors[0]) if factors else 1
    gaps = [factor_range.group_padding, factor_range.subgroup_padding][: depth - 1]
    gaps.append(factor_range.factor_padding)
    places: dict[tuple[str, ...], float] = {}

    def lay_out(members: list[tuple[str, ...]], level: int, start: float) -> float:
        groups: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        for member in members:
            groups.setdefault(member[: level + 1], []).append(member)
        for name, group in groups.items():
            if level == depth - 1:
                places[name], start = start + 0.5, start + 1
            else:
                start = lay_out(group, level + 1, start)
                places[name] = float(np.mean([places[member[: level + 2]] for member in group]))
            start += gaps[level]
        return float(start - gaps[level])

    lay_out(factors, 0, 0.0)
    return places


def _express(expression: Any, data: Data) -> Floats:
    if is_a(expression, "Stack"):
        parts = [numbers(column(data, name)) for name in expression.fields if name in data]
        return sum(parts, np.zeros(length(data)))
    if is_a(expression, "CumSum"):
        sums = np.cumsum(numbers(column(data, expression.field)))
        return np.concatenate([[0.0], sums])[:-1] if expression.include_zero else sums
    raise Unsupported(type(expression).__name__)


def _transform(transform: Any, values: Any) -> Any:
    if is_a(transform, "Dodge"):
        return numbers(values, transform.range) + transform.value
    if is_a(transform, "Jitter"):
        # The browser draws its own random numbers; these only have the same distribution.
        random, count = np.random.default_rng(0), len(values)
        uniform = transform.distribution == "uniform"
        noise = random.uniform(-0.5, 0.5, count) if uniform else random.normal(size=count)
        return numbers(values, transform.range) + transform.mean + transform.width * noise
    if is_a(transform, "CategoricalColorMapper"):
        return _by_factor(transform, values, transform.palette, transform.nan_color)
    if is_a(transform, "CategoricalMarkerMapper"):
        return _by_factor(transform, values, transform.markers, transform.default_value)
    if is_a(transform, "CategoricalPatternMapper"):
        return _by_factor(transform, values, transform.patterns, transform.default_value)
    if is_a(transform, "LinearInterpolator") and not isinstance(transform.x, str):
        order = np.argsort(transform.x)
        outside = np.nan if transform.clip else None
        xs, ys = numbers(transform.x)[order], numbers(transform.y)[order]
        return np.interp(numbers(values), xs, ys, left=outside, right=outside)
    colours, picks = shades(transform, values)
    return [colours[pick] for pick in picks]


def _by_factor(mapper: Any, values: Any, choices: Sequence[Any], default: Any) -> list[Any]:
    def key(factor: Any, part: slice) -> Any:
        return tuple(factor[part]) if isinstance(factor, tuple | list) else (factor,)

    table = {key(f, slice(None)): c for f, c in zip(mapper.factors, choices, strict=False)}
    return [table.get(key(value, slice(mapper.start, mapper.end)), default) for value in values]


def shades(mapper: Any, values: Any) -> tuple[list[Any], Rows]:
    """A continuous mapper's colours, and which of them each value takes."""
    if not is_a(mapper, "LinearColorMapper", "LogColorMapper"):
        raise Unsupported(type(mapper).__name__)
    values, palette = numbers(values), list(mapper.palette)
    finite = values[np.isfinite(values)]
    low = finite.min(initial=np.inf) if mapper.low is None else mapper.low
    high = finite.max(initial=-np.inf) if mapper.high is None else mapper.high
    with np.errstate(all="ignore"):
        if is_a(mapper, "LogColorMapper"):
            share = np.log(np.maximum(values, 0) / low) / np.log(np.divide(high, low))
        else:
            share = (values - low) * np.divide(1, high - low)
        picks = np.clip(np.floor(share / (1 / len(palette))), -1, len(palette)) + 1
    picks[values == high] = len(palette)
    below, above = mapper.low_color or palette[0], mapper.high_color or palette[-1]
    colours = [below, *palette, above, mapper.nan_color]
    return colours, np.nan_to_num(picks, nan=len(colours) - 1).astype(np.intp)


def anchor_shares(anchor: Any) -> tuple[float, float]:
    """An anchor such as "top_right" as shares of a box, from its left and from its top."""
    if isinstance(anchor, str):
        across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
        return across, 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
    words = {"start": 0, "left": 0, "top": 0, "center": 0.5, "end": 1, "right": 1, "bottom": 1}
    return words.get(anchor[0], anchor[0]), words.get(anchor[1], anchor[1])


def image_lead(glyph: Any, dimension: str) -> float:
    """The share of an image's extent that lies below its x or y coordinate."""
    across, down = anchor_shares(glyph.anchor)
    return across if dimension == "x" else 1 - down
