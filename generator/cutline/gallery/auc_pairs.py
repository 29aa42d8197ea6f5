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
    separation = fig.slider(
        "separation", GAPS, value=12, label=t(en="Separation", zh="区分度"), play=True
    )
    units = {1: t(en="Exact", zh="保留原值"), 10: t(en="Rounded down to tens", zh="舍去个位")}
    rounding = fig.choice("rounding", units, label=t(en="Scores", zh="得分"))
    scores = {(d, u): np.r_[POSITIVES + d, NEGATIVES] // u * u for d, u in product(GAPS, units)}
    grids = {state: stats.pair_grid(LABELS, s) for state, s in scores.items()}
    sweeps = {state: stats.cutoff_sweep(LABELS, s) for state, s in scores.items()}
    names = {
        "correct": t(en="Positive higher", zh="正例得分高"),
        "tied": t(en="Tied", zh="得分相同"),
        "wrong": t(en="Negative higher", zh="负例得分高"),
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
        title=t(en="All 100 pairs", zh="全部 100 个样本对"),
        x_axis_label=t(en="Score of the negative", zh="负例的得分"),
        y_axis_label=t(en="Score of the positive", zh="正例的得分"),
        **frame,
    )
    pairs.axis.ticker = []
    pairs.axis.axis_line_color = None
    pairs.grid.visible = False
    pairs.text(source=margins, anchor="center", text_font_size="11px", text_color=palette.INK)
    roc = figure(
        title="ROC",
        x_axis_label=t(en="False positive rate", zh="假正例率 FPR"),
        y_axis_label=t(en="True positive rate", zh="真正例率 TPR"),
        **frame,
    )
    area = t(en="Area under the curve", zh="曲线下面积")
    roc.varea("fpr", 0, "tpr", source=curve, color=palette.CURVE, alpha=0.25, legend_label=area)

    looks = [("square", palette.CURVE, 15), ("diamond", palette.GOLD, 17), ("x", palette.MUTED, 8)]
    style = {"source": cells, "fill_alpha": 0.4, "line_width": 1.2}
    marks = [
        pairs.scatter("x", k, marker=m, color=c, size=size, legend_label=names[k], **style)
        for k, (m, c, size) in zip(worth, looks, strict=True)
    ]
    tips = [(t(en="Positive", zh="正例"), "@positive"), (t(en="Negative", zh="负例"), "@negative")]
    pairs.add_tools(HoverTool(renderers=marks, tooltips=tips))
    for plot in (pairs, roc):
        plot.line("fpr", "tpr", source=curve, color=palette.CURVE, line_width=3)
    fig.legend()
    fig.compact()
    return [pairs, roc]
