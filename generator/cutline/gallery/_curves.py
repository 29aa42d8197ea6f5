"""The ROC and precision-recall plots, and the confusion matrix, that several figures share."""

from typing import Any

from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette
from cutline.gallery._marks import HERE


def names(fig: Figure) -> dict[str, str]:
    """The labels of the rates, by the names of their readouts."""
    return {
        "tpr": fig.text("True positive rate"),
        "fpr": fig.text("False positive rate"),
        "precision": fig.text("Precision"),
        "auc": "AUC",
        "average_precision": fig.text("Average precision"),
    }


def confusion_matrix(fig: Figure, title: str = "") -> None:
    t = fig.text
    called, classes = [t("Called positive"), t("Called negative")], [t("Positive"), t("Negative")]
    fig.table([["tp", "fp"], ["fn", "tn"]], rows=called, columns=classes, title=title)


def plots(fig: Figure, chance: Any, **size: int) -> list[Any]:
    """The two plots with their lines of chance. The source `chance` has the `prevalence`."""
    t, name = fig.text, names(fig)
    box: Any = {"x_range": (-0.04, 1.04), "y_range": (-0.04, 1.04), **size}
    roc = figure(title="ROC", x_axis_label=name["fpr"], y_axis_label=name["tpr"], **box)
    title = t("Precision-recall")
    pr = figure(title=title, x_axis_label=t("Recall"), y_axis_label=name["precision"], **box)
    dashed: Any = {"color": palette.MUTED, "line_dash": "dashed"}
    roc.line([0, 1], [0, 1], legend_label=t("Chance"), **dashed)
    pr.segment(0, "prevalence", 1, "prevalence", source=chance, **dashed)
    return [roc, pr]


def mark_cutoff(fig: Figure, roc: Any, pr: Any, point: Any, digits: str) -> None:
    """The source `point` has `fpr`, `tpr` and `precision`. `digits` is Bokeh's format for them."""
    tips = [(names(fig)[name], f"@{name}{{{digits}}}") for name in ("fpr", "tpr", "precision")]
    for plot, x, y in ((roc, "fpr", "tpr"), (pr, "tpr", "precision")):
        marker = plot.scatter(x, y, source=point, legend_label=fig.text("This cutoff"), **HERE)
        plot.add_tools(HoverTool(renderers=[marker], tooltips=tips))
