"""A threshold splits the samples into two leaves, and the gain of every threshold is drawn."""

from typing import Any

import numpy as np
from bokeh.layouts import column
from bokeh.models import HoverTool, NoOverlap
from bokeh.plotting import figure

from cutline import Figure, PlainText, palette, tables
from cutline.gallery import _class_rows
from cutline.gallery._classes import axis_label, name_upright
from cutline.gallery._data import as_table, need_data, pass_on, texts_by_value
from cutline.gallery._marks import BEST
from cutline.gallery._splits import IMPURITIES, decimals, offered

NAMES: tuple[str, ...] = ("x₁", "x₂")
MEANS = np.array([[2, 4], [5, 3], [7, 4.5]])


def draw(
    fig: Figure,
    *,
    data: tables.Table | None = None,
    label: str | None = None,
    features: str | list[str] | None = None,
    missing: str | None = None,
) -> list[Any]:
    t = fig.text
    chosen: dict[str, Any] = {"label": label, "features": features, "missing": missing}
    if data is None:
        need_data(**chosen)
        classes, codes, names = tuple("ABC"), np.repeat([0, 1, 2], 30), NAMES
        values = np.random.default_rng(0).normal(MEANS[codes]).round(1)
    else:
        read = tables.labelled_features(as_table(data), **chosen)
        pass_on(fig, read.notices, read.dropped)
        classes, codes, names, values = read.classes, read.codes, read.names, read.values
    splits = offered(fig, dict(zip(names, values.T, strict=True)), codes)

    first = max(splits, key=lambda f: round(splits[f].best_gain(), 12))
    options = {f: PlainText(f) for f in splits}
    feature = fig.choice("feature", options, value=first, label=t("Feature"))
    criteria = {"gini": t("Gini"), "entropy": t("Entropy (bits)")}
    criterion = fig.choice("criterion", criteria, label=t("Impurity"))
    threshold = fig.slider(
        "threshold",
        lambda f: splits[f].thresholds,
        texts=lambda f: splits[f].texts,
        by=feature,
        value=splits[first].best_threshold(),
        label=t("Threshold"),
    )

    labels = {"weighted_impurity": t("Weighted impurity"), "gain": t("Gain")}
    labels |= {"best_gain": t("Best gain"), "best_threshold": t("Best threshold")}
    places = decimals(splits.values())
    measures = [*IMPURITIES, "parent_impurity", "best_gain"]
    formats: dict[str, Any] = dict.fromkeys(measures, f".{places}f")
    formats["best_threshold"] = texts_by_value((f.thresholds, f.texts) for f in splits.values())

    @fig.readouts(criterion, feature, threshold.index, labels=labels, formats=formats)
    def impurities(c: str, f: str, k: int) -> dict[str, Any]:
        return {name: getattr(splits[f].sweeps[c], name)[k] for name in IMPURITIES}

    @fig.readouts(criterion, feature, labels=labels, formats=formats)
    def best(c: str, f: str) -> dict[str, Any]:
        peak = {"best_gain": splits[f].best_gain(c), "best_threshold": splits[f].best_threshold(c)}
        return {"parent_impurity": splits[f].sweeps[c].parent_impurity, **peak}

    @fig.readouts(feature, threshold.index)
    def sizes(f: str, k: int) -> dict[str, Any]:
        left = splits[f].sweeps["gini"].left[k].sum()
        return {"parent_size": len(codes), "left_size": left, "right_size": len(codes) - left}

    sides = [t("Left (≤)"), t("Right (>)")]
    cells = [[f"{n}_{what}" for n in ("parent", "left", "right")] for what in ("size", "impurity")]
    fig.table(cells, rows=[t("Samples"), t("Impurity")], columns=[t("Parent"), *sides])

    strip = _class_rows.samples(fig, feature, splits, codes, classes)

    # The features share a column, so 32 bits could blur one that varies only in its last digits.
    @fig.source(criterion, feature, bits=64)
    def curve(c: str, f: str) -> dict[str, Any]:
        return {"x": splits[f].thresholds, "gain": splits[f].sweeps[c].gain}

    titles = {
        f: axis_label(fig, f, each.values, each.ends, len(splits) > 1) for f, each in splits.items()
    }
    height = 190 + 16 * max(title.count("\n") for title in titles.values())
    gains: Any = figure(x_range=strip.x_range, height=height)
    gains.xaxis.major_label_policy, gains.yaxis.formatter.use_scientific = NoOverlap(), False
    name_upright(gains.yaxis, t("Gain"))
    line = gains.line("x", "gain", source=curve, color=palette.INK, line_width=1.5)
    gains.scatter("x", "gain", source=curve, color=palette.INK, size=3)
    tips = [(t("Threshold"), "@x"), (t("Gain"), f"@gain{{0.{'0' * places}}}")]
    gains.add_tools(HoverTool(renderers=[line], tooltips=tips, mode="vline"))
    peak = fig.source(criterion, feature, bits=64)(best)
    gains.scatter(
        "best_threshold", "best_gain", source=peak, legend_label=t("Best threshold"), **BEST
    )
    here = fig.source(feature, threshold, bits=64)(lambda f, cut: {"x": cut})
    for plot in (strip, gains):
        plot.vspan("x", source=here, color=palette.CURRENT, line_width=2)
        fig.drag(plot, x=threshold)

    # Each feature and each criterion has its own unit, so a choice rescales an axis.
    tops = {c: 1.3 * max(each.best_gain(c) for each in splits.values()) or 1 for c in criteria}
    fig.bind(strip, "x_range", feature)(lambda f: splits[f].ends)
    fig.bind(gains, "y_range", criterion)(lambda c: (0, tops[c]))
    fig.bind(gains.xaxis, "axis_label", feature)(titles.get)

    leaves = _class_rows.leaves(fig, feature, threshold, splits, classes, sides)
    leaves.update(width=260, height=strip.height + gains.height)
    fig.legend()
    fig.compact()
    return [column(strip, gains, width=420), leaves]
