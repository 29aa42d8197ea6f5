"""Whether a chart can stand on a dark page. `css/charts.css` then recolours its text and axes.

No colour of the data changes. So a chart needs light paper if its author chose a colour, or if it
has a scale that runs from light to dark.
"""

import re
from typing import Any

from cutline.charts.model import mappings_in

_PAINT = re.compile(r"(?i).*(?:colou?r(?:s|way|scale|axis)?|fill|stroke|background|scheme)")
_PLOTLY_TRACES = {"scatter", "scattergl", "bar", "histogram", "box", "violin", "pie"}
#: The text, paper and plot of the templates `plotly` and `plotly_white`.
_PLOTLY_TEMPLATES = (("#2a3f5f", "white", "#E5ECF6"), ("#2a3f5f", "white", "white"))
_PLOTLY_SERIES = "#636efa #ef553b #00cc96 #ab63fa #ffa15a #19d3f3 #ff6692 #b6e880 #ff97ff #fecb52"


def plotly_follows_theme(figure: dict[str, Any], skipped: tuple[str, ...]) -> bool:
    layout = figure["layout"]
    base = (layout.get("template") or {}).get("layout") or {}
    paints = base.get("font", {}).get("color"), base.get("paper_bgcolor"), base.get("plot_bgcolor")
    # Plotly Express writes the template's colours into each trace.
    series = _PLOTLY_SERIES.split()
    return (
        paints in _PLOTLY_TEMPLATES
        and [colour.lower() for colour in base.get("colorway", ())] == series
        and all(trace.get("type", "scatter") in _PLOTLY_TRACES for trace in figure["data"])
        and not {"updatemenus", "sliders", "images"} & layout.keys()
        and not re.search(r"color:|'range(?:selector|slider)'", str(layout | {"template": ""}))
        and all(
            key == "fill" or (isinstance(value, str) and value.lower() in series)
            for mapping in mappings_in(figure, (*skipped, "template"))
            for key, value in mapping.items()
            if _PAINT.fullmatch(key)
        )
    )


def vega_follows_theme(mappings: list[dict[str, Any]]) -> bool:
    """`mappings` are all those of a Vega-Lite specification, but for its rows."""
    return all(
        _is_by_category(value) if _PAINT.fullmatch(key) else value != "image"
        for mapping in mappings
        for key, value in mapping.items()
    ) and not any("range" in mapping.get("config", ()) for mapping in mappings)


def _is_by_category(channel: object) -> bool:
    if not isinstance(channel, dict) or {"condition", "value"} & channel.keys():
        return False
    scale = channel.get("scale", {})
    return channel.get("type") == "nominal" and isinstance(scale, dict) and "range" not in scale
