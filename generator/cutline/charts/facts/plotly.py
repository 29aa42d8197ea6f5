"""The facts of a Plotly figure."""

import base64
import html
import re
from array import array
from typing import Any

from cutline.charts.facts.values import DATE, names, titled, with_range
from cutline.descriptions import Axis, Direction, PlotFacts

Trace = dict[str, Any]

_TYPES = {"i1": "b", "u1": "B", "i2": "h", "u2": "H", "i4": "i", "u4": "I", "f4": "f", "f8": "d"}
_IN_SCENE = re.compile(r".*3d|surface|cone|streamtube|volume|isosurface")
_ON_AXES = re.compile(
    r"scatter(?:gl)?|bar|box|violin|histogram.*|heatmap|contour|image|waterfall|ohlc|candlestick"
)
#: These plot their values where they are.
_AS_GIVEN = re.compile(r"scatter.*|bar|box|violin|histogram.*|heatmap|contour|surface|mesh3d")
_SLICED = ("pie", "funnelarea", "sunburst", "treemap", "icicle")


def plots(figure: dict[str, Any]) -> list[PlotFacts]:
    layout = figure["layout"]
    traces = [{"type": "scatter"} | t for t in figure["data"] if t.get("visible", True) is True]
    places: dict[tuple[str, ...], list[Trace]] = {}
    for trace in traces:
        places.setdefault(_place(trace, layout), []).append(trace)
    found = [_plot(place, own, layout) for place, own in places.items()]
    has_legend = layout.get(
        "showlegend", len(traces) > 1 or any(t.get("showlegend") for t in traces)
    )
    listed = (_text(t.get("name")) for t in traces if has_legend and t.get("showlegend", True))
    return titled(_title(layout), found, names(filter(None, listed)))


def _place(trace: Trace, layout: dict[str, Any]) -> tuple[str, ...]:
    """Axes that lie over each other are one plot's."""
    if _IN_SCENE.fullmatch(trace["type"]):
        return "scene", trace.get("scene", "scene")
    if "polar" in trace["type"]:
        return "polar", trace.get("subplot", "polar")
    if not _ON_AXES.fullmatch(trace["type"]):
        return "other", str(trace.get("domain"))
    own = (trace.get(f"{letter}axis", letter) for letter in "xy")
    return "axes", *(_settings(name, layout).get("overlaying", name) for name in own)


def _settings(name: str, layout: dict[str, Any]) -> dict[str, Any]:
    """A trace's `x2` is the layout's `xaxis2`."""
    return layout.get(f"{name[0]}axis{name[1:]}") or {}


def _plot(place: tuple[str, ...], traces: list[Trace], layout: dict[str, Any]) -> PlotFacts:
    wanted: list[tuple[Direction, str, dict[str, Any], list[Trace]]] = []
    part = layout.get(place[1]) or {}
    if place[0] == "scene":
        in_space: dict[str, Direction] = {"x": "horizontal", "y": "depth", "z": "vertical"}
        wanted = [(way, key, _settings(key, part), traces) for key, way in in_space.items()]
    elif place[0] == "polar":
        wanted = [("radius", "r", part.get("radialaxis") or {}, traces)]
        wanted.append(("angle", "theta", part.get("angularaxis") or {}, traces))
    elif place[0] == "axes":
        flat: dict[str, Direction] = {"x": "horizontal", "y": "vertical"}
        for key, way in flat.items():
            for name in dict.fromkeys(t.get(f"{key}axis", key) for t in traces):
                own = [t for t in traces if t.get(f"{key}axis", key) == name]
                wanted.append((way, key, _settings(name, layout), own))
    axes = [
        _axis(way, settings, _plotted(key, own, layout))
        for way, key, settings, own in wanted
        if settings.get("visible", True)
    ]
    owners = (owner for t in traces for owner in (t, t.get("marker") or {}))
    scales = (layout.get(owner.get("coloraxis", "")) or owner for owner in owners)
    bars = names(_title(scale.get("colorbar") or {}) for scale in scales)
    slices = (v for t in traces if t["type"] in _SLICED for v in _values(t.get("labels")))
    colours = (Axis("colour", name) for name in bars if name)
    return PlotFacts("", (*axes, *colours), tuple(map(_text, names(slices))))


def _axis(direction: Direction, settings: dict[str, Any], values: list[Any]) -> Axis:
    kind = settings.get("type")
    axis = Axis(direction, _title(settings), is_log=kind == "log")
    if settings.get("showticklabels") is False:
        return axis
    if labels := settings.get("ticktext"):
        return axis._replace(categories=tuple(map(_text, names(_values(labels)))))
    has_words = any(isinstance(v, str) and not DATE.fullmatch(v) for v in values)
    if kind == "category" or (has_words and kind not in ("linear", "log", "date")):
        return axis._replace(categories=tuple(map(_text, names(values))))
    if (ends := settings.get("range")) and None not in ends and not settings.get("autorange"):
        values = [10**end for end in ends] if axis.is_log else ends
    if kind == "date" and not all(isinstance(value, str) for value in values):
        return axis  # they are milliseconds
    return with_range(axis, values)


def _plotted(key: str, traces: list[Trace], layout: dict[str, Any]) -> list[Any]:
    """The values along an axis, or none if Plotly computes any of them."""
    found: list[Any] = []
    for trace in traces:
        lying = trace.get("orientation") == "h" or (
            "y" in trace and "x" not in trace and trace["type"] == "histogram"
        )
        along, across = ("x", "y") if lying else ("y", "x")
        is_summed = trace["type"] == "histogram" or trace.get("stackgroup")
        if (
            not _AS_GIVEN.fullmatch(trace["type"])
            or key not in trace
            or (is_summed and key == along)
        ):
            return []
        if trace["type"] == "bar" and key == along:
            places = [v for bars in traces for v in _values(bars.get(across))]
            count = sum(len(_values(bars.get(along))) for bars in traces)
            is_grouped = layout.get("barmode", "group") in ("group", "overlay")
            may_stack = len(set(places)) < count and not (
                is_grouped and _stand_apart(trace, across)
            )
            if may_stack or "base" in trace or layout.get("barnorm"):
                return []
            found.append(0)
        found += _values(trace[key])
    return found


def _stand_apart(bars: Trace, key: str) -> bool:
    """Even when they are grouped, the bars of one trace at one place are stacked."""
    places = _values(bars.get(key))
    return len(set(places)) == len(places)


def _values(stored: Any) -> list[Any]:
    if isinstance(stored, dict):
        return array(_TYPES[stored["dtype"]], base64.b64decode(stored["bdata"])).tolist()
    rows = stored if isinstance(stored, list) else []
    return [v for row in rows for v in (_values(row) if isinstance(row, list | dict) else [row])]


def _title(owner: dict[str, Any]) -> str:
    return _text((owner.get("title") or {}).get("text"))


def _text(marked: object) -> str:
    """Plotly knows a few tags, and shows any other as it is."""
    text = re.sub(r"(?i)<br\s*/?>", " ", str(marked or ""))
    text = re.sub(r"(?i)(?<=\S)<su([bp])>", lambda tag: "^" if tag[1] in "pP" else "_", text)
    return html.unescape(
        re.sub(r"(?i)</?(?:a|b|em|i|s|span|strong|su[bp]|u)(?:\s[^<>]*)?>", "", text)
    )
