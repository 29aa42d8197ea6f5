"""Specifications as a page holds them. `js/charts/unpack.js` is the inverse."""

import base64
import json
import math
import zlib
from array import array
from itertools import pairwise
from typing import Any

from cutline.charts.model import as_json

#: The keys of what stands for a shared part, a list in pieces, a table's columns, a rounded list.
_PART, _PIECES, _COLUMNS, _ROUNDED = "\0p", "\0l", "\0c", "\0r"
_SHORTEST_PART = 150
_PIECE = 500
#: States that would take more keep seven digits of the numbers that change.
_EXACT_BYTES = 100_000


def whole(spec: str) -> str:
    return f'<script type="text/plain" data-part="spec">{_deflated(spec)}</script>'


class SharedParts:
    """Of the charts in one figure's states. Whatever recurs in them is stored once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._exact: set[int] = set()  # the first state's parts
        self._count, self._is_first = 0, False

    def add(self, spec: str, is_first: bool) -> str:
        """The element that stands for `whole(spec)`."""
        self._count, self._is_first = self._count + 1, is_first
        outline = as_json(self._shared(json.loads(spec))).replace("<", "\\u003c")
        return f'<script type="application/json" data-part="spec">{outline}</script>'

    def element(self) -> str:
        if not self._count:
            return ""
        if len(data := _deflated(f"[{','.join(self._numbers)}]")) > _EXACT_BYTES:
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
    if not all(math.isfinite(v) and (v == 0 or 1e-37 < abs(v) < 1e37) for v in values):
        return part
    is_computed = 2 * sum(float(f"{value:.12g}") != value for value in values) > len(values)
    if not is_computed or max(map(abs, values)) > 100 * (max(values) - min(values)):
        return part
    steps = array("i", array("f", values).tobytes()).tolist()
    for _ in range(3):
        steps = [after - before for before, after in pairwise([0, *steps])]
    return as_json({_ROUNDED: steps})


def _deflated(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode())).decode()
