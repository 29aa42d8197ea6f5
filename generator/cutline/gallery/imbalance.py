"""As positives become rare, the ROC curve stays and the precision-recall curve collapses."""

from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats

SHARES = np.array([50, 40, 30, 20, 10, 5, 3, 2, 1, 0.5, 0.3, 0.2, 0.1]) / 100
CASES = 100_000
SEPARATION = 2.5  # of the classes' means, in standard deviations


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    classes = [t(en="Positive", zh="正例"), t(en="Negative", zh="负例")]
    names = {
        "tpr": t(en="True positive rate", zh="真正例率 TPR"),
        "fpr": t(en="False positive rate", zh="假正例率 FPR"),
        "precision": t(en="Precision", zh="精确率"),
        "accuracy": t(en="Accuracy", zh="准确率"),
        "lazy_accuracy": t(en="Lazy accuracy", zh="懒惰模型准确率"),
        "auc": "AUC",
        "average_precision": t(en="Average precision", zh="平均精确率 AP"),
    }
    percent = dict.fromkeys(["prevalence", "tpr", "fpr", "precision"], _percent)
    formats = percent | dict.fromkeys(["accuracy", "lazy_accuracy"], ".2%")
    x = np.arange(-40, 66) / 10
    fpr, tpr = stats.binormal_rates(x, SEPARATION)
    precision = {share: stats.precision_from_rates(tpr, fpr, share) for share in SHARES}
    label = t(en="Prevalence", zh="正例比例")
    prevalence = fig.slider("prevalence", SHARES, value=0.01, label=label, format=_percent)
    cutoff = fig.slider("cutoff", x[25:81], value=1.4, label=t(en="Cutoff", zh="阈值"))

    @fig.readouts(cutoff, labels=names, formats=formats)
    def rates(cut: float) -> dict[str, Any]:
        return {"tpr": tpr[x.searchsorted(cut)], "fpr": fpr[x.searchsorted(cut)]}

    @fig.readouts(prevalence, cutoff, labels=names, formats=formats)
    def outcome(share: float, cut: float) -> dict[str, Any]:
        k, total = x.searchsorted(cut), round(CASES * share)
        tp, fp = round(total * tpr[k]), round((CASES - total) * fpr[k])
        counts = {"tp": tp, "fp": fp, "fn": total - tp, "tn": CASES - total - fp}
        accuracy = stats.accuracy_from_rates(tpr[k], fpr[k], share)
        return counts | {"precision": precision[share][k], "accuracy": accuracy}

    @fig.readouts(prevalence, hidden=["prevalence"], labels=names, formats=formats)
    def summary(share: float) -> dict[str, Any]:
        return {
            "prevalence": share,
            "lazy_accuracy": stats.accuracy_from_rates(0, 0, share),
            "auc": stats.binormal_auc(SEPARATION),
            "average_precision": stats.binormal_average_precision(SEPARATION, share),
        }

    fig.table(
        [["tp", "fp"], ["fn", "tn"]],
        rows=[t(en="Called positive", zh="判为正"), t(en="Called negative", zh="判为负")],
        columns=classes,
        title=t(en=f"Of {CASES:,} cases", zh="每十万个样本"),
    )

    @fig.source(prevalence, cutoff)
    def point(share: float, cut: float) -> dict[str, Any]:
        k = x.searchsorted(cut)
        return {"cut": [cut], "fpr": fpr[k], "tpr": tpr[k], "precision": precision[share][k]}

    @fig.source(prevalence)
    def curve(share: float) -> dict[str, Any]:
        return {"tpr": tpr, "precision": precision[share], "chance": share}

    density = {"+": stats.normal_pdf(x, SEPARATION), "-": stats.normal_pdf(x), "x": x}
    tails = fig.source(cutoff)(lambda c: {k: v[x.searchsorted(c) :] for k, v in density.items()})
    title = t(en="Each class", zh="两类的分布")
    scores = _plot(title, t(en="Score", zh="得分"), t(en="Density", zh="概率密度"))
    scores.x_range.update(start=x[0], end=x[-1])
    scores.y_range.update(start=0, end=0.44)
    looks = [("+", palette.POSITIVE, "solid"), ("-", palette.NEGATIVE, "dashdot")]
    for (side, colour, dash), key in zip(looks, classes, strict=True):
        scores.varea("x", 0, side, source=tails, color=colour, alpha=0.25)
        scores.line(x, density[side], color=colour, line_dash=dash, line_width=2, legend_label=key)
    scores.vspan("cut", source=point, color=palette.CURRENT, line_width=2)
    fig.drag(scores, x=cutoff)

    roc = _plot("ROC", names["fpr"], names["tpr"])
    recall = t(en="Recall", zh="召回率")
    pr = _plot(t(en="Precision-recall", zh="PR 曲线"), recall, names["precision"])
    chance = {"color": palette.MUTED, "line_dash": "dashed"}
    roc.line([0, 1], [0, 1], legend_label=t(en="Chance", zh="随机猜测"), **chance)
    pr.line("tpr", "chance", source=curve, **chance)
    balanced = t(en="At 50% prevalence", zh="正例占 50% 时")
    pr.line(tpr, precision[0.5], color=palette.CURVE, alpha=0.7, legend_label=balanced)
    roc.line(fpr, tpr, color=palette.CURVE, line_width=3)
    pr.line("tpr", "precision", source=curve, color=palette.CURVE, line_width=3)

    dot = {"source": point, "size": 10, "color": palette.CURRENT, "line_color": palette.PAPER}
    tips = [(names[name], f"@{name}{{0.0%}}") for name in ("fpr", "tpr", "precision")]
    for panel, axes in ((roc, ("fpr", "tpr")), (pr, ("tpr", "precision"))):
        marker = panel.scatter(*axes, legend_label=t(en="This cutoff", zh="当前阈值"), **dot)
        panel.add_tools(HoverTool(renderers=[marker], tooltips=tips))
    fig.legend()
    fig.compact()
    return [scores, roc, pr]


def _percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def _plot(title: str, x: str, y: str) -> Any:
    frame: Any = {"x_range": (-0.04, 1.04), "y_range": (-0.04, 1.04), "width": 215, "height": 270}
    return figure(title=title, x_axis_label=x, y_axis_label=y, **frame)
