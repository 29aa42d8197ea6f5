"""A cutoff moves down the ranked samples and traces the ROC and precision-recall curves."""

from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, FigureError, PlainText, palette, stats, tables
from cutline.gallery._data import Reading, need_data, pass_on

PER_CUTOFF = ("thresholds", "rank", "tp", "fp", "fn", "tn", "tpr", "fpr", "precision")
AREAS = ("auc", "average_precision")
SEPARATION = 1.5
MOST_CUTOFFS = 1000
MOST_MARKED = 22  # past this, the ranking is drawn in bands
HEIGHT = 320
SIDES = (("left", palette.POSITIVE, "triangle"), ("right", palette.NEGATIVE, "circle"))
COLOURS = (palette.CURVE, palette.ACCENT, palette.GOLD, palette.SKY)
DASHES = ("solid", "12 3", "dashdot", "dotdash", "20 3 3 3")


def draw(
    fig: Figure,
    *,
    data: Path | None = None,
    label: str | None = None,
    score: str | list[str] | None = None,
    positive: str | None = None,
    missing: str | None = None,
    threshold: float | None = None,
    samples: int = 20,
    seed: int = 5,
    **reading: Unpack[Reading],
) -> list[Any]:
    t = fig.text
    columns = {"label": label, "score": score, "positive": positive, "missing": missing}
    keys = classes = [t(en="Positive", zh="正例"), t(en="Negative", zh="负例")]
    scores: dict[Any, Any]
    if data:
        read = tables.binary_scores(tables.read_table(data, **reading), **columns)
        pass_on(fig, read.notices, read.dropped)
        labels, scores = read.labels, read.scores
        keys = [f"{classes[0]}: {read.positive}", f"{classes[1]}: {', '.join(read.negatives)}"]
        model = fig.choice(
            "score", {name: PlainText(name) for name in scores}, label=t(en="Score", zh="得分")
        )
    else:
        need_data(**columns, **reading)
        labels, scores = _sample(samples, seed)
        label = t(en="Separation", zh="区分度")
        model = fig.slider("separation", scores, value=SEPARATION, label=label)

    # A cutoff is named by its rank: how many samples lie above the line.
    sweeps: dict[Any, Any] = {m: stats.cutoff_sweep(labels, s) for m, s in scores.items()}
    kept = {m: stats.thin_positions(s, MOST_CUTOFFS + 1) for m, s in sweeps.items()}
    first: Any = next(iter(scores)) if data else SEPARATION
    k = _first_cut(sweeps[first], threshold)
    kept[first] = kept[first] if threshold is None else np.union1d(kept[first], k)
    at = {m: {name: getattr(s, name)[kept[m]] for name in PER_CUTOFF} for m, s in sweeps.items()}
    ranks = {m: at[m]["rank"] for m in at}
    start, label = sweeps[first].rank[k], t(en="Cut after", zh="切分位置")
    cutoff = fig.slider("cutoff", ranks.__getitem__, by=model, value=start, label=label, play=True)

    def traced(m: Any, rank: int) -> dict[str, Any]:
        end = np.searchsorted(ranks[m], rank) + 1
        return {name: values[:end] for name, values in at[m].items()}

    @fig.readouts(model, cutoff, labels=_labels(fig), hidden=["rank"])
    def counts(m: Any, rank: int) -> dict[str, Any]:
        return {name.removesuffix("s"): values[-1] for name, values in traced(m, rank).items()}

    @fig.readouts(model, labels=_labels(fig), hidden=["prevalence"])
    def areas(m: Any) -> dict[str, Any]:
        return {name: getattr(sweeps[m], name) for name in (*AREAS, "prevalence")}

    called = [t(en="Called positive", zh="判为正"), t(en="Called negative", zh="判为负")]
    fig.table([["tp", "fp"], ["fn", "tn"]], rows=called, columns=classes)

    # Each step of the PR curve has the height of its right end, so the first starts at recall 0.
    steps = {m: np.r_[a["precision"][1], a["precision"][1:]] for m, a in at.items()}

    def curves(m: Any, rank: int = len(labels)) -> dict[str, Any]:
        now = traced(m, rank)
        return {"fpr": now["fpr"], "tpr": now["tpr"], "step": steps[m][: len(now["tpr"])]}

    @fig.source(model, cutoff)
    def point(m: Any, rank: int) -> dict[str, Any]:
        return {name: traced(m, rank)[name][-1:] for name in ("rank", "fpr", "tpr", "precision")}

    ranking = _ranking(fig, model, sweeps, classes, keys)
    ranking.hstrip(0, "rank", source=point, color=palette.MUTED, alpha=0.13, line_width=0)
    ranking.hspan("rank", source=point, color=palette.CURRENT, line_width=2)
    fig.drag(ranking, y=cutoff)
    roc, pr = _baselines(fig, labels.mean())

    def plot(source: Any, **style: Any) -> list[Any]:
        line = roc.line("fpr", "tpr", source=source, **style)
        return [line, pr.step("tpr", "step", source=source, mode="before", **style)]

    colours = dict(zip(sweeps, cycle(COLOURS if data else COLOURS[:1])))
    if data and len(sweeps) > 1:
        for m, dash in zip(sweeps, cycle(DASHES)):
            whole = fig.source()(partial(curves, m))
            style = {"color": colours[m], "line_dash": dash, "line_width": 1.5, "alpha": 0.7}
            plot(whole, legend_label=PlainText(m), **style)
        fig.readouts()(lambda: {f"{a}_{m}": getattr(sweeps[m], a) for m in sweeps for a in AREAS})
        cells = [[f"{area}_{m}" for area in AREAS] for m in sweeps]
        rows = [PlainText(m) for m in sweeps]
        fig.table(cells, rows=rows, columns=[_labels(fig)[area] for area in AREAS])
    else:
        plot(fig.source(model)(curves), color=palette.CURVE, alpha=0.3, line_width=2)
    for line in plot(fig.source(model, cutoff)(curves), line_width=3):
        fig.bind(line.glyph, "line_color", model)(colours.get)

    dot = {"source": point, "size": 10, "color": palette.CURRENT, "line_color": palette.PAPER}
    tips = [(_labels(fig)[name], f"@{name}{{0.000}}") for name in ("fpr", "tpr", "precision")]
    for panel, x, y in ((roc, "fpr", "tpr"), (pr, "tpr", "precision")):
        marker = panel.scatter(x, y, legend_label=t(en="This cutoff", zh="当前阈值"), **dot)
        panel.add_tools(HoverTool(renderers=[marker], tooltips=tips))
    fig.legend()
    fig.compact()
    return [ranking, roc, pr]


def _first_cut(sweep: stats.Sweep, threshold: float | None) -> int:
    """At `threshold`, else the farthest above chance of those that still miss a positive."""
    if threshold is not None:
        return int(np.sum(sweep.thresholds[1:] >= threshold))
    return 1 + int(np.argmax(np.where(sweep.fn > 0, sweep.tpr - sweep.fpr, -1)[1:]))


def _sample(count: int, seed: int) -> tuple[Any, dict[float, Any]]:
    """Labels, and scores for each separation of the classes."""
    if not 4 <= count <= 10**6:
        raise FigureError(f"option 'samples' is {count}", "give 4 to 1000000", "samples")
    labels = np.arange(count) < round(0.4 * count)
    noise = np.random.default_rng(abs(seed)).normal(size=count)
    for members in (labels, ~labels):  # so that the separation is what the slider says
        noise[members] -= noise[members].mean()
    return labels, {d: stats.sigmoid(noise + d * (labels - 0.5)) for d in np.linspace(0, 4.5, 7)}


def _labels(fig: Figure) -> dict[str, str]:
    return {
        "threshold": fig.text(en="Threshold", zh="阈值"),
        "tpr": fig.text(en="True positive rate", zh="真正例率 TPR"),
        "fpr": fig.text(en="False positive rate", zh="假正例率 FPR"),
        "precision": fig.text(en="Precision", zh="精确率"),
        "auc": "AUC",
        "average_precision": fig.text(en="Average precision", zh="平均精确率 AP"),
    }


def _baselines(fig: Figure, prevalence: float) -> list[Any]:
    """The ROC and PR plots, with the curves of chance and of a perfect ranking."""
    t, name = fig.text, _labels(fig)
    box = {"x_range": (-0.04, 1.04), "y_range": (-0.04, 1.04), "width": 220, "height": HEIGHT}
    roc = figure(title="ROC", x_axis_label=name["fpr"], y_axis_label=name["tpr"], **box)
    title, recall = t(en="Precision-recall", zh="PR 曲线"), t(en="Recall", zh="召回率")
    pr = figure(title=title, x_axis_label=recall, y_axis_label=name["precision"], **box)
    chance = {"color": palette.MUTED, "line_dash": "dashed"}
    roc.line([0, 1], [0, 1], legend_label=t(en="Chance", zh="随机猜测"), **chance)
    pr.line([0, 1], [prevalence] * 2, **chance)
    ideal = {"color": palette.MUTED, "line_dash": "dotted", "line_width": 1.5}
    roc.line([0, 0, 1], [0, 1, 1], legend_label=t(en="Ideal", zh="理想模型"), **ideal)
    pr.line([0, 1, 1], [1, 1, prevalence], **ideal)
    return [roc, pr]


def _ranking(fig: Figure, model: Any, sweeps: Any, classes: list[str], keys: list[str]) -> Any:
    """The samples from the highest score down: positives on the left, negatives on the right."""
    count = next(iter(sweeps.values())).rank[-1]
    plot = figure(
        title=fig.text(en="Ranking", zh="按得分排序"),
        y_axis_label=fig.text(en="Samples, highest score first", zh="样本（得分由高到低）"),
        x_range=(-1, 1),
        y_range=(1.015 * count, -0.015 * count),
        width=165,
        height=HEIGHT,
    )
    ticks = dict(zip((-0.58, 0.58), classes, strict=True))
    plot.xaxis.update(ticker=list(ticks), major_label_overrides=ticks)
    plot.yaxis.ticker.min_interval, plot.grid.visible = 1, False
    edges = np.linspace(0, count, min(count, 60) + 1)

    @fig.source(model)
    def ranked(m: Any) -> dict[str, Any]:
        rank, tp = sweeps[m].rank, sweeps[m].tp
        if count > MOST_MARKED:
            share = np.diff(np.interp(edges, rank, tp)) / np.diff(edges)
            return {"top": edges[:-1], "bottom": edges[1:], "left": -share, "right": 1 - share}
        k = np.searchsorted(rank, edges[1:])  # the cutoff that takes each sample in
        x = np.where(edges[:-1] - rank[k - 1] < tp[k] - tp[k - 1], *ticks)
        scores = sweeps[m].thresholds[k]
        return {
            "y": edges[1:] - 0.5,
            "score": [f"{s:.3f}" if 0.01 <= abs(s) < 10 else f"{s:.3g}" for s in scores],
            "left": np.where(x < 0, x, np.nan),
            "right": np.where(x > 0, x, np.nan),
        }

    for (side, colour, marker), key in zip(SIDES, keys, strict=True):
        style = {"source": ranked, "color": colour, "legend_label": PlainText(key)}
        if count > MOST_MARKED:
            plot.quad(0, side, "top", "bottom", line_width=0, alpha=0.85, **style)
        else:
            plot.scatter(side, "y", marker=marker, size=9, **style)
    if count <= MOST_MARKED:
        plot.text(0, "y", "score", source=ranked, anchor="center", text_font_size="11px")
    return plot
