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

from cutline.figures.pool import Floats, Lane, Pool, Span, drawable

# float32 is used unless it would be off by more than this share of the data's extent.
_FLOAT32_ERROR = 1e-5
_SAMPLE_RUNS, _SAMPLE_RUN = 4, 8192


class Packer:
    """Lays blocks end to end; the runtime joins them into one Float64Array."""

    def __init__(self, pool: Pool) -> None:
        self._blocks: list[dict[str, Any]] = []
        self._chunks: list[bytes] = []
        self._length = 0
        self._starts: dict[Lane, int] = {}
        self._ranks: dict[Lane, NDArray[np.int64]] = {}  # of each number among the used ones
        for block in pool.blocks:
            start, parts = self._length, []
            for lane in block.lanes:
                self._starts[lane] = start
                if lane.used is None:
                    parts.append(lane.data)
                else:
                    parts.append(np.frombuffer(lane.data)[lane.used].tobytes())
                    self._ranks[lane] = np.cumsum(lane.used) - 1
                start += len(parts[-1]) // 8
            if parts:
                self.add(drawable(b"".join(parts)), block.bits)

    def add(self, numbers: Sequence[float] | Floats, bits: int = 64) -> int:
        """Append numbers and return where they start."""
        stored, scale = _narrow(np.asarray(numbers, dtype=np.float64), bits)
        words = stored.view(f"<u{stored.itemsize}")
        sample = _sample(words)
        order = min(range(3), key=lambda n: len(zlib.compress(_planes(sample, n), 1)))
        self._chunks.append(_planes(words, order))
        self._blocks.append(
            {"type": stored.dtype.str[1:], "count": len(stored), "order": order, **scale}
        )
        self._length += len(stored)
        return self._length - len(stored)

    def offset(self, span: Span) -> int:
        if not span.length:
            return 0
        ranks = self._ranks.get(span.lane)
        return self._starts[span.lane] + (span.start if ranks is None else int(ranks[span.start]))

    def finish(self, header: dict[str, Any]) -> str:
        text = to_json({**header, "blocks": self._blocks})
        return deflate(b"".join([text, b"\n", *self._chunks]))


def to_json(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.encode(errors="replace")


def deflate(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 9 if len(data) < 500_000 else 6)).decode()


def _sample(words: NDArray[Any]) -> NDArray[Any]:
    """Enough of a block to judge how it compresses."""
    if len(words) <= _SAMPLE_RUNS * _SAMPLE_RUN:
        return words
    return np.concatenate([part[:_SAMPLE_RUN] for part in np.array_split(words, _SAMPLE_RUNS)])


def _planes(words: NDArray[Any], order: int) -> bytes:
    for _ in range(order):
        words = np.diff(words, prepend=words.dtype.type(0))
    return words.view(np.uint8).reshape(-1, words.itemsize).T.tobytes()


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
