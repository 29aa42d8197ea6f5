"""Dummy rows for a Vega chart that loads its data, so that the build can estimate its size.

They are only measured. No picture and no description is made from them.
"""

from typing import Any

from cutline.charts.model import mappings_in
from cutline.charts.vega import ROWS

#: How many categories a channel is expected to have. Each one on `x` or `y` makes a plot larger.
_CATEGORIES = {"x": 12, "y": 13, "row": 3, "column": 3, "facet": 3}
_OTHER_CATEGORIES = 3
_COUNT = 156  # a multiple of each of those


def loads_data(spec: dict[str, Any]) -> bool:
    return bool(_loaded(spec))


def fill(spec: dict[str, Any], has_rows: bool) -> None:
    """Put dummy rows, or none, in the place of each table that it would load."""
    rows = _rows(spec) if has_rows else []
    for table in _loaded(spec):
        del table["url"]
        if not {"x", "y"} & table.keys():  # else it is the encoding of an image
            table.pop("format", None)
            table["values"] = rows
    for view in mappings_in(spec, ROWS) if has_rows else ():
        view.pop("transform", None)  # a filter would let no row through


def _loaded(spec: dict[str, Any]) -> list[dict[str, Any]]:
    return [one for one in mappings_in(spec, ROWS) if "url" in one and "field" not in one]


def _rows(spec: dict[str, Any]) -> list[dict[str, object]]:
    views = [*mappings_in(spec, ROWS)]
    repeated = [name for view in views for name in _repeated(view.get("repeat"))]
    columns: dict[str, list[object]] = {}
    for view in views:
        for channel, shown in view.items():
            if isinstance(shown, dict) and (field := shown.get("field")):
                for name in [field] if isinstance(field, str) else repeated:
                    if name not in columns or channel in _CATEGORIES:
                        columns[name] = _column(channel, shown)
    return [{name: column[n] for name, column in columns.items()} for n in range(_COUNT)]


def _repeated(repeat: object) -> list[str]:
    lists = repeat.values() if isinstance(repeat, dict) else [repeat]
    return [name for names in lists if isinstance(names, list) for name in names]


def _column(channel: str, shown: dict[str, Any]) -> list[object]:
    count = _CATEGORIES.get(channel, _OTHER_CATEGORIES)
    if shown.get("type") == "temporal" or "timeUnit" in shown:
        return [f"2000-{n % min(count, 12) + 1:02}-15" for n in range(_COUNT)]
    if shown.get("type") == "quantitative" or {"aggregate", "bin"} & shown.keys():
        return [n + 1 for n in range(_COUNT)]
    return [f"Category {n % count}" for n in range(_COUNT)]
