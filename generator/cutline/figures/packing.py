"""The bytes that the runtime unpacks: a JSON header, then blocks of numbers.

A block's numbers are differenced as integers and split into byte planes, which makes smooth
curves and counts compress several times better. The runtime's `unpack.js` is the inverse.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutline.figures.pool import Floats, Lane, Pool, Span

# float32 is used unless it would be off by more than this share of the data's extent.
_FLOAT32_ERROR = 1e-5


class Packer:
    """Lays blocks end to end; the runtime joins them into one Float64Array."""

    def __init__(self, pool: Pool) -> None:
        self._blocks: list[dict[str, Any]] = []
        self._chunks: list[bytes] = []
        self._length = 0
        self._offsets: dict[Lane, NDArray[np.int64]] = {}
        for block in pool.blocks:
            offset = self._length
            for lane in block.lanes:
                after = offset + np.cumsum(lane.used)
                self._offsets[lane] = after - 1
                offset = int(after[-1]) if len(after) else offset
            if block.lanes:
                self.add(np.concatenate([n.values[n.used] for n in block.lanes]), block.bits)

    def add(self, numbers: Sequence[float] | Floats, bits: int = 64) -> int:
        """Append numbers and return where they start."""
        stored, scale = _narrow(np.asarray(numbers, dtype=np.float64), bits)
        words = stored.view(f"<u{stored.itemsize}")
        trials = []
        for _ in range(3):
            trials.append(words.view(np.uint8).reshape(-1, stored.itemsize).T.tobytes())
            words = np.diff(words, prepend=words.dtype.type(0))
        order = min(range(3), key=lambda i: len(zlib.compress(trials[i], 1)))
        self._chunks.append(trials[order])
        self._blocks.append(
            {"type": stored.dtype.str[1:], "count": len(stored), "order": order, **scale}
        )
        self._length += len(stored)
        return self._length - len(stored)

    def offset(self, span: Span) -> int:
        return int(self._offsets[span.lane][span.start]) if span.length else 0

    def finish(self, header: dict[str, Any]) -> str:
        text = to_json({**header, "blocks": self._blocks})
        return deflate(b"".join([text, b"\n", *self._chunks]))


def to_json(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.encode(errors="replace")


def deflate(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 9 if len(data) < 500_000 else 6)).decode()


def _narrow(values: Floats, bits: int) -> tuple[NDArray[Any], dict[str, float]]:
    finite = values[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    if bits < 32:
        gap = 2**bits - 1  # the top code stands for NaN
        step = (high - low) / (gap - 1) or 1.0
        codes = np.where(np.isnan(values), gap, np.rint((values - low) / step))
        return codes.astype(f"<u{bits // 8}"), {"low": low, "step": step, "gap": gap}
    whole = bool(np.all(finite == np.rint(finite)))
    if whole and len(finite) == len(values) and low >= -(2**31) and high < 2**31:
        return values.astype("<i4"), {}
    with np.errstate(over="ignore"):
        error = np.abs(finite.astype(np.float32) - finite)
    allowed = _FLOAT32_ERROR * np.minimum(high - low, np.abs(finite)) * (bits == 32 and not whole)
    return values.astype("<f4" if np.all(error <= allowed) else "<f8"), {}
