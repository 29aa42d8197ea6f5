"""As positives become rare, the ROC curve stays and the precision-recall curve collapses."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery import _curves

SHARES = np.array([50, 40, 30, 20, 10, 5, 3, 2, 1, 0.5, 0.3, 0.2, 0.1]) / 100
CASES = 100_000
SEPARATION = 2.5  # of the classes' means, in standard deviations
SIZE: Any = {"width": 215, "height": 270}


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    x = np.arange(-40, 66) / 10
    fpr, tpr = stats.binormal_rates(x, SEPARATION)
    precision = {share: stats.precision_from_rates(tpr, fpr, share) for share in SHARES}
    prevalence = fig.slider(
        "prevalence", SHARES, value=0.01, label=t("Prevalence"), format=_percent
    )
    cutoff = fig.slider("cutoff", x[25:81], value=1.4, label=t("Cutoff"))

    names = _curves.names(fig) | {"accuracy": t("Accuracy"), "lazy_accuracy": t("Lazy accuracy")}
    formats: dict[str, Any] = {
        **dict.fromkeys(["prevalence", "tpr", "fpr", "precision"], _percent),
        **dict.fromkeys(["accuracy", "lazy_accuracy"], ".2%"),
        **dict.fromkeys(["tp", "fp", "fn", "tn"], ",.1f"),
    }

    @fig.readouts(cutoff, labels=names, formats=formats)
    def rates(cut: float) -> dict[str, Any]:
        return {"tpr": tpr[x.searchsorted(cut)], "fpr": fpr[x.searchsorted(cut)]}

    @fig.readouts(prevalence, cutoff, labels=names, formats=formats)
    def outcome(share: float, cut: float) -> dict[str, Any]:
        k, positives, negatives = x.searchsorted(cut), CASES * share, CASES * (1 - share)
        tp, fp = positives * tpr[k], negatives * fpr[k]
        counts = {"tp": tp, "fp": fp, "fn": positives - tp, "tn": negatives - fp}
        return counts | {"precision": precision[share][k], "accuracy": (tp + counts["tn"]) / CASES}

    @fig.readouts(prevalence, hidden=["prevalence"], labels=names, formats=formats)
    def summary(share: float) -> dict[str, Any]:
        return {
            "prevalence": share,
            "lazy_accuracy": stats.accuracy_from_rates(0, 0, share),
            "auc": stats.binormal_auc(SEPARATION),
            "average_precision": stats.binormal_average_precision(SEPARATION, share),
        }

    _curves.confusion_matrix(fig, t("Expected in 100,000 cases"))

    @fig.source(prevalence, cutoff)
    def point(share: float, cut: float) -> dict[str, Any]:
        return {"cut": cut, "precision": outcome(share, cut)["precision"], **rates(cut)}

    @fig.source(prevalence)
    def curve(share: float) -> dict[str, Any]:
        return {"tpr": tpr, "precision": precision[share]}

    density = {"+": stats.normal_pdf(x, SEPARATION), "-": stats.normal_pdf(x), "x": x}
    tails = fig.source(cutoff)(lambda c: {k: v[x.searchsorted(c) :] for k, v in density.items()})
    scores = figure(title=t("Each class"), x_range=(x[0], x[-1]), y_range=(0, 0.44), **SIZE)
    scores.xaxis.axis_label, scores.yaxis.axis_label = t("Score"), t("Density")
    for side, key, colour, dash in (
        ("+", t("Positive"), palette.POSITIVE, "solid"),
        ("-", t("Negative"), palette.NEGATIVE, "dashdot"),
    ):
        scores.varea("x", 0, side, source=tails, color=colour, alpha=0.25)
        scores.line(x, density[side], color=colour, line_dash=dash, line_width=2, legend_label=key)
    scores.vspan("cut", source=point, color=palette.CURRENT, line_width=2)
    fig.drag(scores, x=cutoff)

    chance = fig.source(prevalence)(lambda share: {"prevalence": share})
    roc, pr = _curves.plots(fig, chance, **SIZE)
    pr.line(
        tpr, precision[0.5], color=palette.CURVE, alpha=0.7, legend_label=t("At 50% prevalence")
    )
    roc.line(fpr, tpr, color=palette.CURVE, line_width=3)
    pr.line("tpr", "precision", source=curve, color=palette.CURVE, line_width=3)
    _curves.mark_cutoff(fig, roc, pr, point, "0.0%")
    fig.legend()
    fig.compact()
    return [scores, roc, pr]


def _percent(share: float) -> str:
    return f"{100 * share:.3g}%"
