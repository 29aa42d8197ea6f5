"""Specifications as a page holds them. `js/charts/unpack.js` is the inverse."""

import base64
import json
import re
import zlib
from array import array
from itertools import pairwise
from typing import Any

from cutline.charts.model import as_json, mappings_in

#: The keys of what stands for a shared part, a list in pieces, a table's columns, a rounded list.
_PART, _PIECES, _COLUMNS, _ROUNDED = "\0p", "\0l", "\0c", "\0r"
_SHORTEST_PART = 150
_PIECE = 500
#: States that would take more keep seven digits of the numbers that change.
_EXACT_BYTES = 100_000
#: Past this a number may be an id or a time, and seven digits would not reach its fraction.
_LARGEST_ROUNDED = 1e6
#: A chart that asks for more digits, or computes with its numbers, could show a wrong one.
_FORMATS_OR_COMPUTES = re.compile(
    r".*format|transform|aggregate|bin|expr|test|stack(?:group)?|barnorm|error_[xyz]|base"
)
_PLAIN_TRACE = re.compile(r"scatter.*|bar|heatmap|contour|surface|mesh3d")


def whole(spec: str) -> str:
    return f'<script type="text/plain" data-part="spec">{_deflated(spec)}</script>'


class SharedParts:
    """Of the charts in one figure's states. Whatever recurs in them is stored once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._exact: set[int] = set()  # the first state's parts
        self._count, self._is_first = 0, False
        self._may_round = True

    def add(self, spec: str, is_first: bool) -> str:
        """The element that stands for `whole(spec)`."""
        self._count, self._is_first = self._count + 1, is_first
        chart = json.loads(spec)
        self._may_round = self._may_round and _only_plots(chart)
        outline = as_json(self._shared(chart)).replace("<", "\\u003c")
        return f'<script type="application/json" data-part="spec">{outline}</script>'

    def element(self) -> str:
        if not self._count:
            return ""
        data = _deflated(f"[{','.join(self._numbers)}]")
        if self._may_round and len(data) > _EXACT_BYTES:
            parts = (
                text if n in self._exact else _rounded(text) for text, n in self._numbers.items()
            )
            data = _deflated(f"[{','.join(parts)}]")
        return f'<script type="text/plain" data-part="chart-parts">{data}</script>'

    def _shared(self, value: Any) -> Any:
        if isinstance(value, dict) and "bdata" not in value:
            value = {key: self._shared(item) for key, item in value.items()}
        elif isinstance(value, list) and _is_table(value):
            columns = {key: [row[key] for row in value] for key in value[0]}
            value = {_COLUMNS: self._shared(columns)}
        elif isinstance(value, list) and len(value) > _PIECE:
            starts = range(0, len(value), _PIECE)
            value = {_PIECES: [self._shared(value[at : at + _PIECE]) for at in starts]}
        elif isinstance(value, list):
            value = [self._shared(v) if isinstance(v, dict | list) else v for v in value]
        if len(text := as_json(value)) < _SHORTEST_PART:
            return value
        number = self._numbers.setdefault(text, len(self._numbers))
        if self._is_first:
            self._exact.add(number)
        return {_PART: number}


def _only_plots(chart: dict[str, Any]) -> bool:
    """Whether it shows each number as it is given, so that a rounded one is still right."""
    traces = chart.get("data", ())
    rows = ("template", "x", "y", "z") if traces else ("datasets", "values")
    is_plain = all(_PLAIN_TRACE.fullmatch(trace.get("type", "scatter")) for trace in traces)
    if "roots" in chart or not is_plain:  # Bokeh's callbacks may compute anything
        return False
    return not any(
        _FORMATS_OR_COMPUTES.fullmatch(key) or (isinstance(value, str) and _is_format(key, value))
        for mapping in mappings_in(chart, rows)
        for key, value in mapping.items()
    )


def _is_format(key: str, text: str) -> bool:
    """As in Plotly's `%{y:.9f}`, or a mark of Vega-Lite's that is a summary."""
    if key.endswith("template"):
        return bool(re.search(r"%\{[^}]*:", text))
    return text in ("boxplot", "errorbar", "errorband")


def _is_table(rows: list[Any]) -> bool:
    if len(rows) < 10 or not isinstance(rows[0], dict) or not rows[0] or "bdata" in rows[0]:
        return False
    return all(isinstance(row, dict) and row.keys() == rows[0].keys() for row in rows)


def _rounded(part: str) -> str:
    """Computed numbers as the bits of 32-bit floats, differenced: a smooth curve leaves little.

    Numbers that were typed stay, and so do those that differ only in their later digits.
    """
    values = json.loads(part)
    if isinstance(values, dict) and values.keys() == {"dtype", "bdata"} and values["dtype"] == "f8":
        values = array("d", base64.b64decode(values["bdata"])).tolist()
    if not (isinstance(values, list) and all(type(value) is float for value in values)):
        return part
    if not all(abs(value) < _LARGEST_ROUNDED for value in values):
        return part
    is_computed = 2 * sum(float(f"{value:.12g}") != value for value in values) > len(values)
    if not is_computed or max(map(abs, values)) > 100 * (max(values) - min(values)):
        return part
    rounded = [float(f"{value:.7g}") for value in values]
    short = array("f", rounded)
    if [float(f"{value:.7g}") for value in short] != rounded:  # 32 bits hold most, but not all
        return part
    steps = array("i", short.tobytes()).tolist()
    for _ in range(3):
        steps = [after - before for before, after in pairwise([0, *steps])]
    return as_json({_ROUNDED: steps})


def _deflated(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode())).decode()
