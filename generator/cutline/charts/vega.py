"""A Vega or Vega-Lite specification, as Altair writes them."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cutline.charts.colours import vega_follows_theme
from cutline.charts.model import Spec, as_json, is_remote, mappings_in, pixels

ROWS = ("datasets", "values")
_SEVERAL = ("facet", "repeat", "concat", "hconcat", "vconcat")
_OPTIONS = ("theme", "formatLocale", "timeFormatLocale")
_TYPES = ("csv", "tsv", "topojson")
_VIEW, _AXES = 300, 50


def prepared(stored: dict[str, Any]) -> Spec:
    """It loses its `$schema`, so that the installed library does not warn of another version."""
    is_lite = "/vega/" not in str(stored.pop("$schema", "")) and "marks" not in stored
    given = (stored.pop("usermeta", None) or {}).get("embedOptions") or {}
    options = {key: given[key] for key in _OPTIONS if key in given}
    options["mode"] = "vega-lite" if is_lite else "vega"
    mappings = [*mappings_in(stored, ROWS)]
    urls = [url for mapping in mappings if isinstance(url := mapping.get("url"), str)]
    if any("image" in (mapping.get("mark"), mapping.get("type")) for mapping in mappings):
        urls += [v for row in mappings_in(stored) for v in row.values() if is_remote(v)][:1]
    channels = stored.get("encoding") or {}
    is_single = not any(key in stored for key in _SEVERAL) and not any(
        key in channels for key in ("row", "column", "facet")
    )
    return Spec(
        "vega",
        as_json({"spec": stored, "options": options}),
        ("vega",),
        width=0,
        height=pixels(stored.get("height"), _VIEW) + _AXES,
        # A map may be placed in pixels.
        refits=is_lite and is_single and not any("projection" in one for one in mappings),
        remote=tuple(dict.fromkeys(filter(is_remote, urls))),
        files=tuple({url: 0 for url in urls if not is_remote(url) and url[:5] != "data:"}),
        inputs=sum("input" in one for one in mappings_in([m.get("bind") for m in mappings])),
        follows_theme=is_lite and "theme" not in options and vega_follows_theme(mappings),
    )


def with_tables(spec: Spec, texts: Mapping[str, str]) -> Spec:
    """With the text of each data file in the place of its URL, as Vega would load it."""
    chart = json.loads(spec.json)
    for table in mappings_in(chart, ROWS):
        if isinstance(url := table.get("url"), str) and url in texts:
            table["values"] = texts[table.pop("url")]
            suffix = url.rpartition(".")[2]
            table.setdefault("format", {}).setdefault(
                "type", suffix if suffix in _TYPES else "json"
            )
    return replace(spec, json=as_json(chart))
