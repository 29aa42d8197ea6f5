"""Ten positives among many negatives: a false alarm hardly moves the ROC, yet drops precision."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery import _curves

POSITIVES = 10
NEGATIVES = (10, 100, 1000, 10_000)
SEPARATION = 2  # of the classes' means, in standard deviations
PER_CUTOFF = ("rank", "tp", "fp", "fn", "tn", "tpr", "fpr", "precision")


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    sweeps = {n: _sweep(n) for n in NEGATIVES}
    kept = {n: _cuts(sweep) for n, sweep in sweeps.items()}
    at = {n: {name: getattr(sweeps[n], name)[kept[n]] for name in PER_CUTOFF} for n in NEGATIVES}
    negatives = fig.slider("negatives", NEGATIVES, value=1000, label=t("Negatives"), format=",")
    cutoff = fig.slider(
        "cutoff", kept.__getitem__, by=negatives, value=7, label=t("Cut after"), play=True
    )
    names = _curves.names(fig)
    formats = {"tpr": ".0%", "fpr": ".2%", "precision": ".1%"}
    formats |= {"auc": ".3f", "average_precision": ".3f", "negatives": ","}

    @fig.readouts(negatives, cutoff.index, labels=names, formats=formats, hidden=["rank"])
    def counts(n: int, k: int) -> dict[str, Any]:
        return {name: values[k] for name, values in at[n].items()}

    @fig.readouts(negatives, labels=names, formats=formats, hidden=["negatives"])
    def areas(n: int) -> dict[str, Any]:
        sweep = sweeps[n]
        return {"auc": sweep.auc, "average_precision": sweep.average_precision, "negatives": n}

    _curves.confusion_matrix(fig)

    @fig.source(negatives, cutoff.index)
    def point(n: int, k: int) -> dict[str, Any]:
        now = counts(n, k)
        return {
            **{name: now[name] for name in ("rank", "fpr", "tpr", "precision")},
            "of_negatives": f"FPR\n{now['fp']:,} / {n:,}",
            "of_alarms": f"{names['precision']}\n{now['tp']} / {now['rank']:,}",
            "clear": 0.84 if n >= 100 else 0.08,  # a height that the PR curve leaves empty
        }

    def curves(n: int, k: int | None = None) -> dict[str, Any]:
        traced = slice(None if k is None else k + 2)
        return {name: values[traced] for name, values in paths[n].items()}

    paths = {n: _path(at[n]) for n in NEGATIVES}
    chance = fig.source(negatives)(lambda n: {"prevalence": sweeps[n].prevalence})
    roc, pr = _curves.plots(fig, chance, width=280, height=270)
    whole, traced = fig.source(negatives)(curves), fig.source(negatives, cutoff.index)(curves)
    for source, look in ((whole, {"alpha": 0.3, "line_width": 2}), (traced, {"line_width": 3})):
        roc.line("fpr", "tpr", source=source, color=palette.CURVE, **look)
        pr.step("tpr", "precision", source=source, mode="before", color=palette.CURVE, **look)
    fraction: Any = {"source": point, "anchor": "center_right", "text_align": "right"}
    roc.text(1, 0.12, "of_negatives", **fraction)
    pr.text(1, "clear", "of_alarms", **fraction)
    _curves.mark_cutoff(fig, roc, pr, point, "0.00%")

    ranking = _ranking(fig, negatives, sweeps)
    ranking.vstrip(0.1, "rank", source=point, color=palette.MUTED, alpha=0.13, line_width=0)
    ranking.vspan("rank", source=point, color=palette.CURRENT, line_width=2)
    fig.drag(ranking, x=cutoff)
    fig.legend()
    fig.compact()
    return [ranking, roc, pr]


def _ranking(fig: Figure, negatives: Any, sweeps: dict[int, stats.Sweep]) -> Any:
    """The samples in order. A logarithmic axis shows the first few one by one."""
    t = fig.text
    plot: Any = figure(x_axis_type="log", x_range=(0.35, 14_000), y_range=(-0.6, 1.7))
    plot.update(width=700, height=130)
    plot.xaxis.update(axis_label=t("Samples, highest score first"), ticker=10 ** np.arange(5))
    plot.xaxis.major_label_overrides = {10**k: f"{10**k:,}" for k in range(5)}
    plot.yaxis.update(ticker=[0, 1], major_label_overrides={0: t("Negative"), 1: t("Positive")})
    plot.grid.visible = False

    def places(taken: Any) -> dict[str, Any]:
        """Where a class's count rises. Dots closer than a few pixels are drawn once."""
        x = np.flatnonzero(np.diff(taken)) + 0.5
        return {"x": x[np.unique(np.round(18 * np.log(x)), return_index=True)[1]]}

    above = fig.source(negatives)(lambda n: places(sweeps[n].tp))
    below = fig.source(negatives)(lambda n: places(sweeps[n].fp))
    plot.scatter("x", 1, source=above, marker="triangle", size=11, color=palette.POSITIVE)
    plot.scatter("x", 0, source=below, size=8, color=palette.NEGATIVE, line_color=None, alpha=0.7)
    return plot


def _sweep(negatives: int) -> stats.Sweep:
    """Scores at evenly spaced quantiles, so that luck plays no part."""
    scores = np.r_[stats.normal_scores(POSITIVES) + SEPARATION, stats.normal_scores(negatives)]
    return stats.cutoff_sweep(np.arange(len(scores)) < POSITIVES, scores)


def _cuts(sweep: stats.Sweep) -> Any:
    """Every cut near the top, then ever fewer, but always those on both sides of a positive."""
    before = np.flatnonzero(np.diff(sweep.tp))
    spaced = np.geomspace(1, sweep.rank[-1], 36).round().astype(int)
    cuts = np.unique(np.r_[1:21, spaced, before, before + 1])
    return cuts[cuts > 0]


def _path(at: dict[str, Any]) -> dict[str, Any]:
    """The curves start at recall 0, where the PR curve has the height of its first step."""
    start = {"fpr": 0, "tpr": 0, "precision": at["precision"][0]}
    return {name: np.r_[first, at[name]] for name, first in start.items()}
