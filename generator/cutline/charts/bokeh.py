"""A Bokeh document that a notebook shows. cutline's own figures are in `figures/bokeh/`."""

import base64
import gzip
import re
import textwrap
from functools import cache
from pathlib import Path
from typing import Any

from cutline.charts.model import (
    BLANK,
    Spec,
    Unsupported,
    as_json,
    is_remote,
    mappings_in,
    package_folder,
    pixels,
)

PLOTS = ("Figure", "Plot", "GMap", "GMapPlot")
_PLOT, _TABLE, _WIDGET = 600, 400, 50
_TEXTS = ("Div", "Paragraph", "PreText")
#: Round a plot's frame, and round a widget; a line of text's height, and its letters on a phone.
_AXES, _MARGINS, _LINE, _LETTERS = 75, 10, 19, 55
_GZIPPED = "H4sI"  # BokehJS now expects that of an array, and older versions stored it plain
_MARKERS = ("Circle", "Square", "Triangle", "Diamond", "Cross", "Asterisk", "X")  # once glyphs
_RENAMED = {
    "Panel": "TabPanel",
    "FuncTickFormatter": "CustomJSTickFormatter",
    "plot_width": "width",
    "plot_height": "height",
    # HoloViews wraps its plots in these.
    "panel.models.layout.Column": "Column",
    "panel.models.layout.Row": "Row",
}


def bundle_path(name: str) -> Path:
    folder = package_folder("bokeh")
    assert folder
    return folder / "server" / "static" / "js" / f"{name}.min.js"


def prepared(stored: dict[str, Any]) -> Spec:
    roots = stored["roots"]
    roots = _nested(roots) if isinstance(roots, dict) else roots
    for mapping in mappings_in(roots):
        _modernise(mapping)
    # Panel's other roots only talk to the kernel.
    roots = [root for root in roots if not root.get("name", "").startswith("panel.")]
    models = [one for one in mappings_in(roots) if one.get("type") == "object"]
    by_id = {model.get("id"): model for model in models}
    sizes = [_size(root, by_id) for root in roots]
    whole = as_json({"roots": roots})
    libraries = _libraries({model["name"] for model in models}, whole)
    data_urls, pictures = [], []
    for model in models:
        attributes = model.get("attributes", {})
        if is_remote(attributes.get("data_url")) or model["name"].startswith("GMap"):
            data_urls.append(attributes.get("data_url", "a Google map"))
        elif model["name"] == "ImageURL" and (url := re.search(r'"(https?://[^"]*)', whole)):
            data_urls.append(url[1])
        elif model["name"].endswith("TileSource"):
            pictures.append("the tiles of a map")
            attributes["url"] = BLANK
    return Spec(
        "bokeh",
        whole,
        libraries,
        width=0
        if re.search('"(?:stretch|scale)_', whole)
        else max((s[0] for s in sizes), default=0),
        height=sum(height for _, height in sizes),
        remote=(*data_urls, *pictures),
        offline=as_json({"roots": roots}) if pictures and not data_urls else "",
    )


def _modernise(one: dict[str, Any]) -> None:
    if one.get("type") == "bytes" and not one["data"].startswith(_GZIPPED):
        packed = gzip.compress(base64.b64decode(one["data"]), mtime=0)
        one["data"] = base64.b64encode(packed).decode()
    if one.get("type") != "object":
        return
    name, attributes = _RENAMED.get(one["name"], one["name"]), one.setdefault("attributes", {})
    if name in _MARKERS and "radius" not in attributes:
        name, attributes["marker"] = "Scatter", {"type": "value", "value": name.lower()}
    if name == "ImportedStyleSheet" and is_remote(attributes.get("url")):
        attributes["url"] = "data:text/css,"
    one["name"] = name


@cache
def _models_in(bundle: str) -> set[str]:
    """Since 3.10 its classes keep their names."""
    return set(re.findall(r'(?:__name__="|class )(\w+)', bundle_path(bundle).read_text("utf-8")))


def _libraries(names: set[str], whole: str) -> tuple[str, ...]:
    others = names - (_models_in("bokeh") - {"Div"})  # the core's own Div is not the widget
    if unknown := others - _models_in("bokeh-widgets") - _models_in("bokeh-tables"):
        raise Unsupported(f"the model {min(unknown)}, which BokehJS lacks")
    wanted = {
        "bokeh": True,
        "bokeh-gl": '"output_backend":"webgl"' in whole,
        "bokeh-widgets": bool(others),
        "bokeh-tables": bool(others - _models_in("bokeh-widgets")),
        "bokeh-mathjax": bool(names & {"TeX", "MathML"} or re.search(r"\$\$|\\\\[(\[]", whole)),
    }
    return tuple(name for name, is_wanted in wanted.items() if is_wanted)


def _size(reference: dict[str, Any], by_id: dict[Any, dict[str, Any]]) -> tuple[int, int]:
    """An estimate. What turns out larger scrolls within it."""
    model = by_id[reference["id"]]
    name, given = model["name"], model.get("attributes", {})
    children = given.get("children") or [
        tab["attributes"]["child"] for tab in given.get("tabs", ())
    ]
    if not children:
        default = _PLOT if name in PLOTS else _TABLE if name == "DataTable" else _WIDGET
        if name in _TEXTS:
            default = _MARGINS + _LINE * len(textwrap.wrap(str(given.get("text", "")), _LETTERS))
        width, height = (
            pixels(given.get(f"frame_{side}"), -_AXES) + _AXES or pixels(given.get(side), usual)
            for side, usual in (("width", _PLOT * (name in PLOTS)), ("height", default))
        )
        margins = _MARGINS * (name not in PLOTS and "height" in given)
        return width and width + margins, height + margins
    widths: dict[int, int] = {}
    heights: dict[int, int] = {}
    for n, child in enumerate(children):
        place = (0, n) if name == "Row" else (0, 0) if name == "Tabs" else (n, 0)
        child, row, column = child[:3] if isinstance(child, list) else (child, *place)
        width, height = _size(child, by_id)
        widths[column] = max(widths.get(column, 0), width)
        heights[row] = max(heights.get(row, 0), height)
    width = sum(widths.values()) if all(widths.values()) else 0
    return width, sum(heights.values()) + 30 * (name in ("Tabs", "GridPlot"))


def _nested(roots: dict[str, Any]) -> list[Any]:
    """Before version 3 the models were a flat list. The page drops properties that are gone."""
    waiting = {model["id"]: model for model in roots["references"]}
    toolbars = {name for name, model in waiting.items() if model["type"] == "ToolbarBox"}

    def convert(value: Any) -> Any:
        if isinstance(value, list):
            kept = (v for v in value if not (isinstance(v, dict) and v.get("id") in toolbars))
            return [*map(convert, kept)]
        if not isinstance(value, dict):
            return {"type": "number", "value": "nan"} if value == "NaN" else value
        if "__ndarray__" in value:
            array = {"type": "bytes", "data": value.pop("__ndarray__")}
            return {"type": "ndarray", "array": array, "order": "little", **value}
        if isinstance(value.get("id"), str) and value.keys() <= {"id", "type", "subtype"}:
            return (
                defined(waiting.pop(value["id"])) if value["id"] in waiting else {"id": value["id"]}
            )
        entries = {key: convert(item) for key, item in value.items()}
        if value.keys() <= {"field", "value", "expr", "transform", "units"} and value:
            return entries
        return {"type": "map", "entries": [[*entry] for entry in entries.items()]}

    def defined(model: dict[str, Any]) -> dict[str, Any]:
        given = model["attributes"]
        gone = ("overlay", "plot", "active_multi", "source" * (model["type"] == "CDSView"))
        attributes = {_RENAMED.get(k, k): convert(v) for k, v in given.items() if k not in gone}
        if filters := attributes.pop("filters", None):
            own = {"id": f"{model['id']}-all", "attributes": {"operands": filters}}
            attributes["filter"] = {"type": "object", "name": "IntersectionFilter", **own}
        return {
            "type": "object",
            "name": model["type"],
            "id": model["id"],
            "attributes": attributes,
        }

    return [convert({"id": name}) for name in roots["root_ids"]]
