"""What states share is stored once, and each comes back as it was."""

import base64
import json
import random

import numpy as np
import pytest

from cutline.figures import store as module
from cutline.figures.store import Store, Unpacked


def test_every_text_comes_back_across_many_blocks(monkeypatch):
    monkeypatch.setattr(module, "_BLOCK", 2_000)
    chosen = random.Random(0)
    pieces = ["<g>", "</g>", "样\0本", '"', "[", "]", " ", ",", '<path d="' + "1 " * 2500 + '"/>']
    pieces += [f'<path d="{chosen.randbytes(size).hex()}"/>' for size in (5, 50, 150) * 9]
    texts = ["".join(chosen.choices(pieces, k=chosen.randrange(12))) for _ in range(300)]
    store = Store()
    numbers = list(map(store.add, texts))
    unpacked = Unpacked(packed := store.packed())
    assert [unpacked[number] for number in numbers] == texts
    assert len(set(numbers)) == len(set(texts))
    assert len(packed.split()) > 5


@pytest.mark.parametrize("form", ["arrays", "bytes", "rows"])
def test_a_charts_fixed_points_are_stored_once(form):
    """As Plotly writes lists and numpy's arrays, and as Altair writes a table."""

    def trace(x, y):
        if form == "rows":
            return [{"x": a, "y": b} for a, b in zip(x.tolist(), y.tolist(), strict=True)]
        if form == "arrays":
            return {"x": x.tolist(), "y": y.tolist()}
        return {k: {"bdata": base64.b64encode(v).decode()} for k, v in (("x", x), ("y", y))}

    points, x = np.random.default_rng(0).normal(size=(2, 2000)), np.linspace(0, 1, 20)
    store = Store()
    for slope in range(100):
        chart = {"title": f"{slope}", "data": [trace(*points), trace(x, slope * x)]}
        store.add(f'<script type="application/json">{json.dumps(chart)}</script>')
    assert len(store.packed()) < 150_000
