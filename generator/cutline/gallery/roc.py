"""A cutoff moves down the ranked samples and traces the ROC and precision-recall curves."""

from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from cutline import Figure, FigureError, PlainText, palette, stats, tables
from cutline.gallery import _curves
from cutline.gallery._data import as_table, need_data, pass_on, texts_by_value
from cutline.gallery._ranking import ranking, score_texts

PER_CUTOFF = ("thresholds", "rank", "tp", "fp", "fn", "tn", "tpr", "fpr", "precision")
AREAS = ("auc", "average_precision")
SEPARATION = 1.5
COLOURS = (palette.CURVE, palette.ACCENT, palette.GOLD, palette.SKY)
DASHES = ("solid", "12 3", "dashdot", "dotdash", "20 3 3 3")


def draw(
    fig: Figure,
    *,
    data: tables.Table | None = None,
    label: str | None = None,
    score: str | list[str] | None = None,
    positive: str | None = None,
    missing: str | None = None,
    threshold: float | None = None,
    samples: int = 20,
    seed: int = 5,
) -> list[Any]:
    t = fig.text
    columns = {"label": label, "score": score, "positive": positive, "missing": missing}
    if data is None:
        need_data(**columns)
        sweeps = _sample(samples, seed)
        model = fig.slider("separation", sweeps, value=SEPARATION, label=t("Separation"))
        keys, colours = [t("Positive"), t("Negative")], dict.fromkeys(sweeps, palette.CURVE)
    else:
        read = tables.binary_scores(as_table(data), **columns)
        pass_on(fig, read.notices, read.dropped)
        sweeps = {name: stats.cutoff_sweep(read.labels, s) for name, s in read.scores.items()}
        fig.notice(*(_backwards(name, s.auc) for name, s in sweeps.items() if s.auc < 0.5))
        model = fig.choice("score", {name: PlainText(name) for name in sweeps}, label=t("Score"))
        keys = [
            f"{t('Positive')}: {read.positive}",
            f"{t('Negative')}: {', '.join(read.negatives)}",
        ]
        colours = dict(zip(sweeps, cycle(COLOURS)))

    # A cutoff is named by its rank: how many samples lie above the line.
    kept = {m: stats.thin_positions(sweep) for m, sweep in sweeps.items()}
    first = SEPARATION if data is None else next(iter(sweeps))
    k = _first_cut(sweeps[first], threshold)
    kept[first] = kept[first] if threshold is None else np.union1d(kept[first], k)
    at = {m: {name: getattr(s, name)[kept[m]] for name in PER_CUTOFF} for m, s in sweeps.items()}
    start, label = sweeps[first].rank[k], t("Cut after")
    cutoff = fig.slider(
        "cutoff", lambda m: at[m]["rank"], by=model, value=start, label=label, play=True
    )

    names = _curves.names(fig) | {"threshold": t("Threshold")}
    printed = texts_by_value((at[m]["thresholds"], score_texts(sweeps[m], kept[m])) for m in at)

    @fig.readouts(
        model, cutoff.index, labels=names, formats={"threshold": printed}, hidden=["rank"]
    )
    def counts(m: Any, k: int) -> dict[str, Any]:
        return {name.removesuffix("s"): values[k] for name, values in at[m].items()}

    @fig.readouts(model, labels=names, hidden=["prevalence"])
    def areas(m: Any) -> dict[str, Any]:
        return {name: getattr(sweeps[m], name) for name in (*AREAS, "prevalence")}

    _curves.confusion_matrix(fig)

    # Each step of the PR curve has the height of its right end, so the first starts at recall 0.
    steps = {m: np.r_[a["precision"][1], a["precision"][1:]] for m, a in at.items()}

    def curves(m: Any, k: int | None = None) -> dict[str, Any]:
        traced = slice(None if k is None else k + 1)
        return {"fpr": at[m]["fpr"][traced], "tpr": at[m]["tpr"][traced], "step": steps[m][traced]}

    @fig.source(model, cutoff.index)
    def point(m: Any, k: int) -> dict[str, Any]:
        return {name: at[m][name][k : k + 1] for name in ("rank", "fpr", "tpr", "precision")}

    ranked = ranking(fig, model, sweeps, keys)
    ranked.hstrip(0, "rank", source=point, color=palette.MUTED, alpha=0.13, line_width=0)
    ranked.hspan("rank", source=point, color=palette.CURRENT, line_width=2)
    fig.drag(ranked, y=cutoff)

    prevalence = sweeps[first].prevalence
    roc, pr = _curves.plots(
        fig, fig.source()(lambda: {"prevalence": prevalence}), width=220, height=320
    )
    ideal = {"color": palette.MUTED, "line_dash": "dotted", "line_width": 1.5}
    roc.line([0, 0, 1], [0, 1, 1], legend_label=t("Ideal"), **ideal)
    pr.line([0, 1, 1], [1, 1, prevalence], **ideal)

    def plot(source: Any, **style: Any) -> list[Any]:
        line = roc.line("fpr", "tpr", source=source, **style)
        return [line, pr.step("tpr", "step", source=source, mode="before", **style)]

    if data is not None and len(sweeps) > 1:
        for m, dash in zip(sweeps, cycle(DASHES)):
            style = {"color": colours[m], "line_dash": dash, "line_width": 1.5, "alpha": 0.7}
            plot(fig.source()(partial(curves, m)), legend_label=PlainText(m), **style)
        fig.readouts()(lambda: {f"{a}_{m}": getattr(sweeps[m], a) for m in sweeps for a in AREAS})
        cells = [[f"{area}_{m}" for area in AREAS] for m in sweeps]
        fig.table(cells, rows=[PlainText(m) for m in sweeps], columns=[names[a] for a in AREAS])
    else:
        plot(fig.source(model)(curves), color=palette.CURVE, alpha=0.3, line_width=2)
    for line in plot(fig.source(model, cutoff.index)(curves), line_width=3):
        fig.bind(line.glyph, "line_color", model)(colours.get)
    _curves.mark_cutoff(fig, roc, pr, point, "0.000")
    fig.legend()
    fig.compact()
    return [ranked, roc, pr]


def _first_cut(sweep: stats.Sweep, threshold: float | None) -> int:
    """At `threshold`, else the farthest above chance of those that still miss a positive."""
    if threshold is not None:
        return int(np.sum(sweep.thresholds[1:] >= threshold))
    return 1 + int(np.argmax(np.where(sweep.fn > 0, sweep.tpr - sweep.fpr, -1)[1:]))


def _sample(count: int, seed: int) -> dict[Any, stats.Sweep]:
    """A sweep for each separation of the classes."""
    if not 4 <= count <= 10**6:
        raise FigureError(f"option 'samples' is {count}", "give 4 to 1000000", "samples")
    labels = np.arange(count) < round(0.4 * count)
    noise = np.random.default_rng(abs(seed)).normal(size=count)
    for members in (labels, ~labels):  # so that the separation is what the slider says
        noise[members] -= noise[members].mean()
    scores = {d: stats.sigmoid(noise + d * (labels - 0.5)) for d in np.linspace(0, 4.5, 7)}
    return {d: stats.cutoff_sweep(labels, each) for d, each in scores.items()}


def _backwards(name: str, auc: float) -> str:
    return (
        f"the score {name!r} is mostly lower in positives (AUC {auc:.3f}), though a higher score "
        f"counts as positive; negate the column for an AUC of {1 - auc:.3f}, or check `positive`"
    )
