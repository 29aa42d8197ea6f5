"""The facts of the plots in a Bokeh document."""

import base64
import gzip
from array import array
from datetime import datetime, timedelta
from typing import Any

from cutline.charts.bokeh import PLOTS
from cutline.charts.facts.values import names, with_range
from cutline.charts.model import mappings_in
from cutline.descriptions import Axis, Direction, PlotFacts

Mapping = dict[str, Any]

_TYPES = {"float64": "d", "float32": "f", "int32": "i", "uint32": "I", "int16": "h", "uint16": "H"}
_TYPES |= {"int8": "b", "uint8": "B"}
_SIDES: dict[Direction, tuple[str, ...]] = {
    "horizontal": ("below", "above"),
    "vertical": ("left", "right"),
}
#: Of each glyph whose extent is plain to see, the properties that place it along x and along y.
_PLACED = dict.fromkeys(("Line", "Scatter", "Circle", "Step", "Patch", "Text"), ("x", "y")) | {
    "VBar": ("x", "bottom top"),
    "HBar": ("left right", "y"),
    "Quad": ("left right", "bottom top"),
    "VArea": ("x", "y1 y2"),
    "Segment": ("x0 x1", "y0 y1"),
}


def plots(document: Mapping) -> list[PlotFacts]:
    models = [one for one in mappings_in(document) if one.get("type") == "object"]
    reader = _Reader(
        {model.get("id"): {"": model["name"], **model["attributes"]} for model in models}
    )
    return [reader.plot(reader.model(model)) for model in models if model["name"] in PLOTS]


class _Reader:
    """A model is written where it is first used, and is only an id after that."""

    def __init__(self, models: dict[Any, Mapping]) -> None:
        self._models = models  # their attributes, and under "" their class

    def model(self, reference: object) -> Mapping:
        return self._models[reference["id"]] if isinstance(reference, dict) else {"": ""}

    def plot(self, plot: Mapping) -> PlotFacts:
        axes = tuple(
            self._axis(way, part, plot)
            for way, sides in _SIDES.items()
            for part in self._shown(plot, *sides)
            if part[""].endswith("Axis")
        )
        parts = self._shown(plot, "center", "left", "right", "above", "below")
        items = (
            item for part in parts if part[""] == "Legend" for item in self._shown(part, "items")
        )
        series = names(name for item in items for name in self._labels(item))
        return PlotFacts(self._text(plot.get("title")), axes, series)

    def _shown(self, owner: Mapping, *keys: str) -> list[Mapping]:
        parts = (self.model(part) for key in keys for part in owner.get(key, ()))
        return [part for part in parts if part.get("visible", True)]

    def _axis(self, direction: Direction, part: Mapping, plot: Mapping) -> Axis:
        letter = "x" if direction == "horizontal" else "y"
        axis = Axis(direction, self._text(part.get("axis_label")), is_log=part[""] == "LogAxis")
        is_relabelled = part.get("major_label_overrides") or part[""] == "MercatorAxis"
        if is_relabelled or part.get(f"{letter}_range_name", "default") != "default":
            return axis
        span = self.model(plot.get(f"{letter}_range"))
        if span[""] == "FactorRange":
            return axis._replace(categories=names(span.get("factors", ())))
        if span[""] == "Range1d":
            values = [span.get("start", 0), span.get("end", 1)]
        else:
            values = [] if {"start", "end"} & span.keys() else self._plotted(plot, letter)
        if part[""] == "DatetimeAxis":
            ends = [n for n in values if n is not None and n == n]
            epoch = datetime(1970, 1, 1)
            values = [str(epoch + timedelta(milliseconds=f(ends))) for f in (min, max) if ends]
        return with_range(axis, values)

    def _plotted(self, plot: Mapping, letter: str) -> list[Any]:
        """The values along an axis, or none if BokehJS computes any of them."""
        found: list[Any] = []
        for renderer in self._shown(plot, "renderers"):
            glyph = self.model(renderer.get("glyph"))
            if renderer.get(f"{letter}_range_name", "default") != "default":
                continue
            kept = self.model(self.model(renderer.get("view")).get("filter"))[""]
            if glyph[""] not in _PLACED or kept not in ("", "AllIndices"):
                return []
            for key in _PLACED[glyph[""]][letter == "y"].split():
                is_base = key in ("bottom", "left") and glyph[""] != "Quad"
                place = glyph.get(key, {"value": 0} if is_base else {"field": key})
                if {"expr", "transform"} & place.keys():
                    return []
                found += self._given(place, renderer)
        return found

    def _labels(self, item: Mapping) -> list[Any]:
        renderers = item.get("renderers") or [None]
        return self._given(item.get("label") or {"value": None}, self.model(renderers[0]))

    def _given(self, spec: Mapping, renderer: Mapping) -> list[Any]:
        """One value, or a column of the renderer's table."""
        if "field" not in spec:
            return [spec["value"]]
        table = self.model(renderer["data_source"]).get("data", {})
        column = dict(table.get("entries", ())).get(spec["field"], [])
        if isinstance(column, dict):
            column, dtype = column["array"], column["dtype"]
            if isinstance(column, dict):
                data = gzip.decompress(base64.b64decode(column["data"]))
                return array(_TYPES[dtype], data).tolist() if dtype in _TYPES else []
        return [None if isinstance(value, dict) else value for value in column]  # NaN is a mapping

    def _text(self, given: object) -> str:
        if isinstance(given, dict):
            part = self.model(given)
            return self._text(part.get("text")) if part.get("visible", True) else ""
        return given.replace("$$", "") if isinstance(given, str) else ""
