"""A cutoff moves down the ranked samples and traces the ROC and precision-recall curves."""

from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from cutline import Figure, PlainText, palette, stats, tables
from cutline.gallery import _curves, _scores
from cutline.gallery._data import as_table, need_data, texts_by_value
from cutline.gallery._ranking import ranking, score_texts

PER_CUTOFF = ("thresholds", "rank", "tp", "fp", "fn", "tn", "tpr", "fpr", "precision")
AREAS = ("auc", "average_precision")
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
        scores = _scores.sampled(fig, samples, seed)
    else:
        scores = _scores.from_table(fig, tables.binary_scores(as_table(data), **columns))
    model, sweeps, first = scores.model, scores.sweeps, scores.sweeps[scores.first]

    # A cutoff is named by its rank: how many samples lie above the line.
    kept = {m: stats.thin_positions(sweep) for m, sweep in sweeps.items()}
    if threshold is None:  # the farthest above chance of those that still miss a positive
        k = 1 + np.argmax(np.where(first.fn > 0, first.tpr - first.fpr, -1)[1:])
    else:
        k = np.sum(first.thresholds[1:] >= threshold)
        kept[scores.first] = np.union1d(kept[scores.first], k)
    at = {m: {name: getattr(s, name)[kept[m]] for name in PER_CUTOFF} for m, s in sweeps.items()}
    start, title = first.rank[k], t("Cut after")
    cutoff = fig.slider(
        "cutoff", lambda m: at[m]["rank"], by=model, value=start, label=title, play=True
    )

    names = _curves.names(fig) | {"threshold": t("Threshold")}
    printed = texts_by_value((at[m]["thresholds"], score_texts(sweeps[m], kept[m])) for m in at)
    rate = ".3f" if first.rank[-1] < 10_000 else ".4f"  # a large table has small rates
    formats: Any = dict.fromkeys(names, rate) | {"threshold": printed}

    @fig.readouts(model, cutoff.index, labels=names, formats=formats, hidden=["rank"])
    def counts(m: Any, k: int) -> dict[str, Any]:
        return {name.removesuffix("s"): values[k] for name, values in at[m].items()}

    @fig.readouts(model, labels=names, formats=formats, hidden=["prevalence"])
    def areas(m: Any) -> dict[str, Any]:
        return {name: getattr(sweeps[m], name) for name in (*AREAS, "prevalence")}

    _curves.confusion_matrix(fig)

    @fig.source(model, cutoff.index)
    def point(m: Any, k: int) -> dict[str, Any]:
        return {name: at[m][name][k : k + 1] for name in ("rank", "fpr", "tpr", "precision")}

    ranked = ranking(fig, model, sweeps, scores.keys)
    ranked.hstrip(0, "rank", source=point, color=palette.MUTED, alpha=0.13, line_width=0)
    ranked.hspan("rank", source=point, color=palette.CURRENT, line_width=2)
    fig.drag(ranked, y=cutoff)

    roc, pr = _curves.plots(fig, fig.source(model)(areas), width=220, height=320)
    ideal = {"color": palette.MUTED, "line_dash": "dotted", "line_width": 1.5}
    roc.line([0, 0, 1], [0, 1, 1], legend_label=t("Ideal"), **ideal)
    pr.line([0, 1, 1], [1, 1, first.prevalence], **ideal)

    # Each step of the PR curve has the height of its right end, so the first starts at recall 0.
    steps = {m: np.r_[a["precision"][1], a["precision"][1:]] for m, a in at.items()}

    def curves(m: Any, k: int | None = None) -> dict[str, Any]:
        traced = slice(None if k is None else k + 1)
        return {"fpr": at[m]["fpr"][traced], "tpr": at[m]["tpr"][traced], "step": steps[m][traced]}

    def plot(source: Any, **style: Any) -> list[Any]:
        line = roc.line("fpr", "tpr", source=source, **style)
        return [line, pr.step("tpr", "step", source=source, mode="before", **style)]

    traced = plot(fig.source(model, cutoff.index)(curves), color=palette.CURVE, line_width=3)
    if data is None or len(sweeps) == 1:
        plot(fig.source(model)(curves), color=palette.CURVE, alpha=0.3, line_width=2)
    else:
        colours = dict(zip(sweeps, cycle(COLOURS)))
        for m, dash in zip(sweeps, cycle(DASHES)):
            style = {"color": colours[m], "line_dash": dash, "line_width": 1.5, "alpha": 0.7}
            plot(fig.source()(partial(curves, m)), legend_label=PlainText(m), **style)
        for line in traced:
            fig.bind(line.glyph, "line_color", model)(colours.get)
        every = {f"{area}_{m}": areas(m)[area] for m in sweeps for area in AREAS}
        fig.readouts(formats=dict.fromkeys(every, rate))(lambda: every)
        cells = [[f"{area}_{m}" for area in AREAS] for m in sweeps]
        fig.table(cells, rows=[PlainText(m) for m in sweeps], columns=[names[a] for a in AREAS])
    _curves.mark_cutoff(fig, roc, pr, point, "0.000")
    fig.legend()
    fig.compact()
    return [ranked, roc, pr]
