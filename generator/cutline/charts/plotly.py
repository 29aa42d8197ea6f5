"""A Plotly figure of any age, as today's plotly.js reads it."""

import re
from dataclasses import replace
from html import escape
from typing import Any

from cutline.charts.colours import plotly_follows_theme
from cutline.charts.model import BLANK, Spec, as_json, is_remote, mappings_in, pixels

_HEIGHT = 450  # plotly.js's own
_DATA = ("x", "y", "z", "customdata", "meta", "geojson", "cells", "values")
_RENAMED = {"heatmapgl": "heatmap", "pointcloud": "scattergl"}
_ON_OUTLINES = ("scattergeo", "choropleth")
_ON_TILES = ("scattermap", "choroplethmap", "densitymap")
_FORMULA = re.compile(r"\s*\$\$?([^$]*[\\^_][^$]*|[A-Za-z])\$\$?\s*")
_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(\\[A-Za-z]+|\w))")
_TAGS = {"\ue000": "<sub>", "\ue001": "</sub>", "\ue002": "<sup>", "\ue003": "</sup>"}
# The rest of a figure's `config` is about sizes, scrolling and Plotly's own servers.
_CONFIG = ("displayModeBar", "staticPlot", "modeBarButtonsToRemove", "modeBarButtonsToAdd")


def prepared(stored: dict[str, Any]) -> Spec:
    data, layout = [*(stored.get("data") or ())], {**(stored.get("layout") or {})}
    config = {key: value for key, value in (stored.get("config") or {}).items() if key in _CONFIG}
    frames = stored.get("frames") or []
    figure = {"data": data, "layout": layout, "frames": frames, "config": config}
    for mapping in mappings_in(figure, _DATA):
        _modernise(mapping)
    template = (layout.get("template") or {}).get("layout") or {}
    width = pixels(layout.pop("width", template.pop("width", 0)), 0)
    height = pixels(layout.pop("height", template.pop("height", 0)), _HEIGHT)
    whole = as_json(figure)
    data_urls = [trace["geojson"] for trace in data if is_remote(trace.get("geojson"))]
    if any(trace.get("type") in _ON_OUTLINES for trace in data):
        data_urls.append("the outlines of a map")
    remote = (*data_urls, *_take_pictures(data, layout))
    offline = as_json(figure) if remote and not data_urls else ""
    spec = Spec("plotly", whole, ("plotly",), width, height, remote=remote, offline=offline)
    return replace(spec, follows_theme=plotly_follows_theme(figure, _DATA))


def _modernise(mapping: dict[str, Any]) -> None:
    """plotly.js 3 dropped titles that are strings, and 4 dropped Mapbox for MapLibre."""
    if isinstance(mapping.get("title"), str):
        mapping["title"] = {"text": mapping["title"]}
    for part in ("font", "side", "position"):
        if f"title{part}" in mapping:
            mapping.setdefault("title", {}).setdefault(part, mapping.pop(f"title{part}"))
    for key in [key for key in mapping if re.fullmatch(r"mapbox\d*", key)]:
        mapping[key.replace("mapbox", "map")] = moved = mapping.pop(key)
        if str(moved.get("style")).startswith(("stamen", "mapbox:")):  # gone, or need a key
            del moved["style"]
    for key in ("type", "subplot"):
        if isinstance(name := mapping.get(key), str):
            mapping[key] = _RENAMED.get(name, name.replace("mapbox", "map"))
    for key in ("text", "name"):
        if isinstance(text := mapping.get(key), str) and (formula := _FORMULA.fullmatch(text)):
            mapping[key] = _as_text(formula[1])


def _as_text(tex: str) -> str:
    """Plotly would ask MathJax. Its own markup has subscripts and superscripts."""
    from pylatexenc.latex2text import LatexNodes2Text

    def marked(script: re.Match[str]) -> str:
        start, end = "\ue000\ue001" if script[1] == "_" else "\ue002\ue003"
        return f"{{}}{start}{script[2] or script[3] or ''}{{}}{end}"

    text = LatexNodes2Text().latex_to_text(f"${_SCRIPT.sub(marked, tex)}$")
    return escape(text, quote=False).translate(str.maketrans(_TAGS))


def _take_pictures(data: list[dict[str, Any]], layout: dict[str, Any]) -> list[str]:
    """Take out the tiles and images on other hosts, and name them."""
    taken = []
    for name in {trace.get("subplot", "map") for trace in data if trace.get("type") in _ON_TILES}:
        shown = layout.setdefault(name, {})
        layers = shown.get("layers") or []
        shown["layers"] = [layer for layer in layers if "//" not in str(layer.get("source"))]
        if shown.get("style") != "white-bg" or shown["layers"] != layers:
            shown["style"] = "white-bg"
            taken.append("the tiles of a map")
    for image in mappings_in([data, layout], _DATA):
        if is_remote(image.get("source")):
            taken.append(image["source"])
            image["source"] = BLANK
    return taken
