"""The samples from the highest score down: positives on the left, negatives on the right."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, PlainText, palette, stats
from cutline.gallery._data import threshold_texts

MOST_MARKED = 22  # past this, the ranking is drawn in bands
BANDS = 60
RARE = 0.1  # a class with a smaller share could vanish from the bands, so each member gets a line
COLUMNS = (-0.58, 0.58)
SIDES = (("left", palette.POSITIVE, "triangle"), ("right", palette.NEGATIVE, "circle"))

Sweeps = Mapping[Any, stats.Sweep]


def score_texts(sweep: stats.Sweep, positions: Any) -> list[str]:
    """Thresholds, printed so that `score >= threshold` picks the same samples."""
    highs, lows = sweep.thresholds, np.r_[sweep.thresholds[1:], -np.inf]
    return threshold_texts(highs[positions], lows[positions], highs[positions])


def ranking(fig: Figure, model: Any, sweeps: Sweeps, keys: Sequence[str]) -> Any:
    """`model` is the control that picks one of `sweeps`, and `keys` name the two classes."""
    t, first = fig.text, next(iter(sweeps.values()))
    count = int(first.rank[-1])
    plot: Any = figure(
        title=t("Ranking"),
        y_axis_label=t("Samples, highest score first"),
        x_range=(-1, 1),
        y_range=(1.015 * count, -0.015 * count),
        width=165,
        height=320,
    )
    classes = dict(zip(COLUMNS, (t("Positive"), t("Negative")), strict=True))
    plot.xaxis.update(ticker=COLUMNS, major_label_overrides=classes)
    plot.yaxis.ticker.min_interval, plot.grid.visible = 1, False

    source = fig.source(model)(lambda m: (_bands if count > MOST_MARKED else _marks)(sweeps[m]))
    for (side, colour, marker), key in zip(SIDES, keys, strict=True):
        style = {"source": source, "color": colour, "legend_label": PlainText(key)}
        if count > MOST_MARKED:
            plot.quad(0, side, "top", "bottom", line_width=0, alpha=0.85, **style)
        else:
            plot.scatter(side, "y", marker=marker, size=9, **style)
    if count <= MOST_MARKED:
        plot.text(0, "y", "score", source=source, anchor="center", text_font_size="11px")
    elif not RARE < first.prevalence < 1 - RARE:
        positive = first.prevalence < 0.5
        lines = fig.source(model, bits=16)(lambda m: _members(sweeps[m], positive))
        end, colour = (-0.9, palette.POSITIVE) if positive else (0.9, palette.NEGATIVE)
        plot.segment(0, "y", end, "y", source=lines, color=colour)
    return plot


def _marks(sweep: stats.Sweep) -> dict[str, Any]:
    above = np.arange(sweep.rank[-1])
    k = np.searchsorted(sweep.rank, above + 1)  # the cutoff that takes each sample in
    positive = above - sweep.rank[k - 1] < sweep.tp[k] - sweep.tp[k - 1]
    left, right = np.where([positive, ~positive], np.c_[list(COLUMNS)], np.nan)
    return {"y": above + 0.5, "score": score_texts(sweep, k), "left": left, "right": right}


def _bands(sweep: stats.Sweep) -> dict[str, Any]:
    edges = np.linspace(0, sweep.rank[-1], min(sweep.rank[-1], BANDS) + 1)
    share = np.diff(np.interp(edges, sweep.rank, sweep.tp)) / np.diff(edges)
    return {"top": edges[:-1], "bottom": edges[1:], "left": -share, "right": 1 - share}


def _members(sweep: stats.Sweep, positive: bool) -> dict[str, Any]:
    """Where one class's samples stand. Ties are spread out, and lines closer than a pixel merge."""
    taken = sweep.tp if positive else sweep.fp
    places = np.interp(np.arange(taken[-1]) + 0.5, taken, sweep.rank)
    step = sweep.rank[-1] / 500
    return {"y": np.unique((places / step).round()) * step}
