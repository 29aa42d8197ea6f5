"""The positive-negative pairs that are ranked correctly fill the area under the ROC curve."""

from itertools import product
from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats

# Equal means, highest first. Odd never meets even, so only rounding makes a tie.
POSITIVES = np.array([57, 55, 47, 43, 41, 39, 37, 31, 29, 21])
NEGATIVES = np.array([60, 50, 48, 46, 40, 38, 36, 30, 28, 24])
LABELS = np.arange(20) < 10
GAPS = range(-20, 41, 2)


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    separation = fig.slider("separation", GAPS, value=12, label=t("Separation"), play=True)
    units = {1: t("Exact"), 10: t("Rounded down to tens")}
    rounding = fig.choice("rounding", units, label=t("Scores"))
    scores = {(d, u): np.r_[POSITIVES + d, NEGATIVES] // u * u for d, u in product(GAPS, units)}
    grids = {state: stats.pair_grid(LABELS, s) for state, s in scores.items()}
    sweeps = {state: stats.cutoff_sweep(LABELS, s) for state, s in scores.items()}
    names = {
        "correct": t("Positive higher"),
        "tied": t("Tied"),
        "wrong": t("Negative higher"),
        "auc": "AUC",
    }
    worth = {"correct": 1, "tied": 0.5, "wrong": 0}

    @fig.readouts(separation, rounding, labels=names, formats={"auc": ".3f"})
    def counts(*state: Any) -> dict[str, Any]:
        kinds = {kind: np.sum(grids[state] == value) for kind, value in worth.items()}
        return kinds | {"auc": sweeps[state].auc}

    row, column = np.indices((10, 10)).reshape(2, -1)
    centres = (np.arange(10) + 0.5) / 10

    @fig.source(separation, rounding)
    def cells(*state: Any) -> dict[str, Any]:
        grid, s = grids[state].ravel(), scores[state]
        kinds = {kind: np.where(grid == v, centres[row], np.nan) for kind, v in worth.items()}
        return kinds | {"x": centres[column], "positive": s[row], "negative": s[10 + column]}

    @fig.source(separation, rounding)
    def margins(*state: Any) -> dict[str, Any]:
        edge = np.full(10, -0.05)
        texts = [str(score) for score in scores[state]]
        return {"x": np.r_[edge, centres], "y": np.r_[centres, edge], "text": texts}

    @fig.source(separation, rounding)
    def curve(*state: Any) -> dict[str, Any]:
        return {"fpr": sweeps[state].fpr, "tpr": sweeps[state].tpr}

    frame: Any = {"x_range": (-0.1, 1.02), "y_range": (-0.1, 1.02), "width": 300, "height": 340}
    pairs = figure(
        title=t("All 100 pairs"),
        x_axis_label=t("Score of the negative"),
        y_axis_label=t("Score of the positive"),
        **frame,
    )
    pairs.axis.ticker = []
    pairs.axis.axis_line_color = None
    pairs.grid.visible = False
    pairs.text(source=margins, anchor="center", text_font_size="11px")
    roc = figure(
        title="ROC",
        x_axis_label=t("False positive rate"),
        y_axis_label=t("True positive rate"),
        **frame,
    )
    area = t("Area under the curve")
    roc.varea("fpr", 0, "tpr", source=curve, color=palette.CURVE, alpha=0.25, legend_label=area)

    looks = [("square", palette.CURVE, 15), ("diamond", palette.GOLD, 17), ("x", palette.MUTED, 8)]
    style = {"source": cells, "fill_alpha": 0.4, "line_width": 1.2}
    marks = [
        pairs.scatter("x", k, marker=m, color=c, size=size, legend_label=names[k], **style)
        for k, (m, c, size) in zip(worth, looks, strict=True)
    ]
    tips = [(t("Positive"), "@positive"), (t("Negative"), "@negative")]
    pairs.add_tools(HoverTool(renderers=marks, tooltips=tips))
    for plot in (pairs, roc):
        plot.line("fpr", "tpr", source=curve, color=palette.CURVE, line_width=3)
    fig.legend()
    fig.compact()
    return [pairs, roc]
