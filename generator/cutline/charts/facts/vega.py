"""The facts of a Vega-Lite chart. Of one in Vega itself, only the title and the axes' names."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from cutline.charts.facts.values import names, titled, with_range
from cutline.descriptions import Axis, Direction, PlotFacts

Mapping = dict[str, Any]

_AXES: dict[str, Direction] = {"x": "horizontal", "y": "vertical", "theta": "angle"}
_AXES |= {"color": "colour", "fill": "colour", "stroke": "colour"}
_COLOURS = ("color", "fill", "stroke")
_SERIES = (*_COLOURS, "shape", "strokeDash", "row", "column", "facet")
_DISCRETE = ("nominal", "ordinal")
_FROM_ZERO = ("bar", "area")
_COMPUTED = ("errorbar", "errorband", "arc")


class _Layer(NamedTuple):
    mark: str
    encoding: Mapping
    rows: list[Mapping]  # none if they are loaded or transformed

    def values(self, channel: str) -> list[Any]:
        """As they are plotted, or none if Vega computes them."""
        shown = self.encoding[channel]
        if any(map(shown.get, ("aggregate", "bin", "timeUnit", "impute"))):
            return []
        return (
            [row.get(shown["field"]) for row in self.rows]
            if isinstance(shown.get("field"), str)
            else []
        )


def plots(stored: Mapping) -> list[PlotFacts]:
    spec = stored["spec"]
    if stored["options"]["mode"] == "vega":
        axes = (
            Axis(
                _AXES["x" if axis["orient"] in ("top", "bottom") else "y"], _text(axis.get("title"))
            )
            for axis in spec.get("axes", ())
        )
        return [PlotFacts(_text(spec.get("title")), tuple(axes))]
    untitled = spec | {"title": ""}
    return titled(_text(spec.get("title")), [*_views(untitled, [], spec.get("datasets", {}))])


def _views(view: Mapping, rows: list[Mapping], tables: Mapping) -> Iterator[PlotFacts]:
    """Facets are told of as one plot, with their names among its series."""
    own = _rows(view, rows, tables)
    if parts := view.get("hconcat") or view.get("vconcat") or view.get("concat"):
        for part in parts:
            yield from _views(part, own, tables)
    elif "spec" in view:
        facet = view.get("facet", {})
        by = _Layer("", {"facet": facet} if "field" in facet else facet, own)
        for plot in _views(view["spec"], own, tables):
            repeated = view.get("repeat", [])
            lists = repeated.values() if isinstance(repeated, dict) else [repeated]
            series = (*plot.series, *_series([by]), *(name for one in lists for name in one))
            yield PlotFacts(_text(view.get("title")) or plot.title, plot.axes, series)
    else:
        layers = [*_layers(view, {}, rows, tables)]
        is_apart = view.get("resolve", {}).get("scale", {})
        axes = [
            _axis(way, channel, group)
            for channel, way in _AXES.items()
            if (having := [one for one in layers if _is_axis(channel, one.encoding.get(channel))])
            for group in (
                [[one] for one in having] if is_apart.get(channel) == "independent" else [having]
            )
        ]
        titles = (_text(one.get("title")) for one in (view, *view.get("layer", ())))
        yield PlotFacts(next(filter(None, titles), ""), tuple(axes), _series(layers))


def _rows(view: Mapping, inherited: list[Mapping], tables: Mapping) -> list[Mapping]:
    data = view.get("data")
    rows = (data.get("values") or tables.get(data.get("name"))) if data else inherited
    if view.get("transform") or not isinstance(rows, list):
        return []
    return rows if all(isinstance(row, dict) for row in rows) else []


def _layers(
    view: Mapping, encoding: Mapping, rows: list[Mapping], tables: Mapping
) -> Iterator[_Layer]:
    rows, encoding = _rows(view, rows, tables), encoding | view.get("encoding", {})
    for layer in view.get("layer", ()):
        yield from _layers(layer, encoding, rows, tables)
    if mark := view.get("mark"):
        # A field that a selection switches stands in the channel's condition.
        shown = {
            name: given["condition"] if "field" in given.get("condition", ()) else given
            for name, given in encoding.items()
            if isinstance(given, dict)
        }
        yield _Layer(mark["type"] if isinstance(mark, dict) else mark, shown, rows)


def _is_axis(channel: str, shown: Mapping | None) -> bool:
    if not shown or not {"field", "aggregate"} & shown.keys():
        return False
    if channel in _COLOURS:
        return not _is_discrete(shown) and shown.get("legend", {}) is not None
    return shown.get("axis", {}) is not None


def _is_discrete(shown: Mapping) -> bool:
    implied = "" if {"aggregate", "bin", "timeUnit"} & shown.keys() else "nominal"
    return shown.get("type", implied) in _DISCRETE


def _axis(direction: Direction, channel: str, layers: list[_Layer]) -> Axis:
    given = [layer.encoding[channel] for layer in layers]
    scale = {key: value for shown in given for key, value in (shown.get("scale") or {}).items()}
    axis = Axis(direction, _name(given), is_log=scale.get("type") == "log")
    each = [_plotted(layer, channel) for layer in layers]
    values = [value for own in each for value in own] if all(each) else []
    if isinstance(scale.get("domain"), list):
        values = scale["domain"]
    elif any(key.startswith("domain") for key in scale):
        values = []
    if _is_discrete(given[0]):
        return axis._replace(categories=names(values))
    if given[0].get("type") == "temporal":
        values = values if all(isinstance(value, str | None) for value in values) else []
    return with_range(axis, values)


def _plotted(layer: _Layer, channel: str) -> list[Any]:
    shown, values = layer.encoding[channel], layer.values(channel)
    if not values or _is_discrete(shown) or channel in _COLOURS:
        return values
    if layer.mark in _COMPUTED or shown.get("stack"):
        return []
    if f"{channel}2" in layer.encoding:
        return values + others if (others := layer.values(f"{channel}2")) else []
    other = "x" if channel == "y" else "y"
    is_along = channel == "y" or layer.encoding.get(other, {}).get("type") != "quantitative"
    if layer.mark in _FROM_ZERO and shown.get("type") == "quantitative" and is_along:
        places = layer.values(other) if other in layer.encoding else []
        return [0, *values] if len(names(places)) == len(values) else []  # else they are stacked
    return values


def _name(given: list[Mapping]) -> str:
    """The author's title, else those that Vega-Lite makes of the fields."""
    for shown in given:
        for owner in (shown.get("axis") or shown.get("legend") or {}, shown):
            if "title" in owner:
                return _text(owner["title"])
    return ", ".join(filter(None, names(map(_default_name, given))))


def _default_name(shown: Mapping) -> str:
    field, summary, unit = shown.get("field"), shown.get("aggregate"), shown.get("timeUnit")
    if summary == "count":
        return "Count of Records"
    if not isinstance(field, str):
        return ""
    if isinstance(summary, str):
        return f"{summary.capitalize()} of {field}"
    return f"{field} ({unit})" if isinstance(unit, str) else field


def _series(layers: list[_Layer]) -> tuple[str, ...]:
    """Where the names are not known, the legend's title stands for them."""
    found: list[Any] = []
    for layer in layers:
        for channel in filter(layer.encoding.__contains__, _SERIES):
            shown = layer.encoding[channel]
            if shown.get("legend", {}) is None:
                continue
            if isinstance(shown.get("datum"), str):
                found.append(shown["datum"])
            elif "field" in shown and _is_discrete(shown):
                found += layer.values(channel) or [_name([shown])]
    return names(found)


def _text(title: object) -> str:
    title = title.get("text") if isinstance(title, dict) else title
    return (
        " ".join(map(str, title))
        if isinstance(title, list)
        else title
        if isinstance(title, str)
        else ""
    )
