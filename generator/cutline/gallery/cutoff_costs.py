"""The costs of the two errors choose the cutoff: where a line of equal cost touches the ROC."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery import _curves
from cutline.gallery._marks import BEST, HERE, write

PREVALENCE, SEPARATION = 0.2, 1.8
#: The cost of a miss, where a false alarm costs 1. Each one's best cutoff is on the slider.
RATIOS = (1 / 4, 2 / 3, 1, 1.5, 4, 9)
CUTOFFS = np.arange(1, 50) / 50
SIZE: Any = {"height": 290, "x_range": (-0.04, 1.04)}


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    ratio = fig.slider("ratio", RATIOS, value=4, label=t("Cost of a miss"), format=".2g")
    cutoff = fig.slider("cutoff", CUTOFFS, value=0.5, label=t("Cutoff"))
    fpr, tpr = _rates(CUTOFFS)
    precision = stats.precision_from_rates(tpr, fpr, PREVALENCE)
    measures = {
        "accuracy": stats.accuracy_from_rates(tpr, fpr, PREVALENCE),
        "precision": precision,
        "recall": tpr,
        "f1": 2 * precision * tpr / (precision + tpr),
    }
    costs = {r: stats.expected_cost(tpr, fpr, PREVALENCE, 1, r) for r in RATIOS}
    names = {"accuracy": t("Accuracy"), "precision": t("Precision"), "recall": t("Recall")}
    names |= {"f1": "F1", "cost": t("Cost per case"), "least_cost": t("Least cost")}
    names |= {"best_cutoff": t("Best cutoff")}
    formats = dict.fromkeys(measures, ".1%") | {"cost": ".3f", "least_cost": ".3f"}
    shown: Any = {"labels": names, "formats": formats | {"best_cutoff": ".2f"}}
    fig.readouts(ratio, cutoff.index, **shown)(lambda r, k: {"cost": costs[r][k]})

    @fig.readouts(ratio, **shown)
    def optimum(r: float) -> dict[str, Any]:
        return {"least_cost": costs[r].min(), "best_cutoff": stats.cost_threshold(1, r)}

    fig.readouts(cutoff.index, **shown)(lambda k: {m: each[k] for m, each in measures.items()})
    here = fig.source(cutoff.index)(lambda k: {"x": CUTOFFS[k], "fpr": fpr[k], "tpr": tpr[k]})

    @fig.source(ratio)
    def best(r: float) -> dict[str, Any]:
        k = costs[r].argmin()
        return {"x": CUTOFFS[k], "fpr": fpr[k], "tpr": tpr[k]}

    scores = figure(title=t("Four measures"), y_range=(0, 1.04), width=250, **SIZE)
    for name, colour, x, y in (
        ("accuracy", palette.INK, 0.32, 0.935),
        ("precision", palette.GOLD, 0.2, 0.3),
        ("recall", palette.SKY, 0.66, 0.16),
        ("f1", palette.CURVE, 0.84, 0.44),
    ):
        scores.line(CUTOFFS, measures[name], color=colour, line_width=2)
        write(scores, x, y, names[name], colour)

    @fig.source(ratio, bits=16)
    def stacked(r: float) -> dict[str, Any]:
        alarms, least = stats.expected_cost(tpr, fpr, PREVALENCE, 1, 0), costs[r].min()
        return {"x": CUTOFFS, "alarms": alarms / least, "all": costs[r] / least}

    cost = figure(title=t("Cost ÷ least cost"), y_range=(0, 3.6), width=225, **SIZE)
    for low, high, colour, key in (
        (0, "alarms", palette.NEGATIVE, t("False alarms, at 1 each")),
        ("alarms", "all", palette.POSITIVE, t("Misses")),
    ):
        cost.varea("x", low, high, source=stacked, color=colour, alpha=0.3, legend_label=key)
    cost.line("x", "all", source=stacked, color=palette.INK, line_width=2)
    cost.scatter("x", 1, source=best, legend_label=names["best_cutoff"], **BEST)
    for plot in (scores, cost):
        plot.xaxis.axis_label = t("Cutoff")
        plot.vspan("x", source=here, color=palette.CURRENT, line_width=1.5)
        fig.drag(plot, x=cutoff)

    @fig.source(ratio, cutoff.index, bits=16)
    def equal_cost(r: float, k: int) -> dict[str, Any]:
        """The line through this cutoff's point, as far as it stays in the unit square."""
        slope = (1 - PREVALENCE) / (PREVALENCE * r)
        x = np.clip(fpr[k] + (np.array([0, 1]) - tpr[k]) / slope, 0, 1)
        return {"x": x, "y": tpr[k] + slope * (x - fpr[k])}

    roc = figure(title="ROC", y_range=(-0.04, 1.04), width=250, **SIZE)
    roc.xaxis.axis_label, roc.yaxis.axis_label = (_curves.names(fig)[n] for n in ("fpr", "tpr"))
    roc.line(*_rates(stats.sigmoid(np.linspace(-9, 5, 36))), color=palette.CURVE, line_width=3)
    key = t("Line of equal cost")
    roc.line("x", "y", source=equal_cost, color=palette.CURRENT, line_dash="5 3", legend_label=key)
    roc.scatter("fpr", "tpr", source=best, **BEST)
    roc.scatter("fpr", "tpr", source=here, **HERE)
    fig.legend()
    fig.compact()
    return [scores, cost, roc]


def _rates(probability: Any) -> tuple[Any, Any]:
    """FPR and TPR at a calibrated cutoff. With two normal classes, the log-odds are linear."""
    score = (stats.logit(probability) - stats.logit(PREVALENCE)) / SEPARATION + SEPARATION / 2
    return stats.binormal_rates(score, SEPARATION)
