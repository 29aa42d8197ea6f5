"""A threshold splits the samples into two leaves, and the gain of every threshold is drawn."""

from functools import partial
from typing import Any

import numpy as np
from bokeh.layouts import column
from bokeh.models import HoverTool, NoOverlap
from bokeh.plotting import figure

from cutline import Figure, PlainText, palette, tables
from cutline.gallery._classes import axis_label, drawn_rows, looks, shortened
from cutline.gallery._data import as_table, need_data, pass_on, texts_by_value
from cutline.gallery._splits import CRITERIA, Feature, offered

NAMES: tuple[str, ...] = ("x₁", "x₂")
PER_THRESHOLD = ("left_impurity", "right_impurity", "weighted_impurity", "gain")


def draw(
    fig: Figure,
    *,
    data: tables.Table | None = None,
    label: str | None = None,
    features: str | list[str] | None = None,
    missing: str | None = None,
) -> list[Any]:
    t = fig.text
    if data is None:
        need_data(label=label, features=features, missing=missing)
        classes, codes, names = tuple("ABC"), np.repeat([0, 1, 2], 30), NAMES
        means = np.array([[2, 4], [5, 3], [7, 4.5]])
        values = np.random.default_rng(0).normal(means[codes]).round(1)
    else:
        read = tables.labelled_features(
            as_table(data), label=label, features=features, missing=missing
        )
        pass_on(fig, read.notices, read.dropped)
        classes, codes, names, values = read.classes, read.codes, read.names, read.values
    splits = offered(fig, dict(zip(names, values.T, strict=True)), codes)

    first = max(splits, key=lambda f: round(splits[f].best_gain(), 12))
    feature = fig.choice(
        "feature", {f: PlainText(f) for f in splits}, value=first, label=t("Feature")
    )
    texts = dict(zip(CRITERIA, (t("Gini"), t("Entropy (bits)")), strict=True))
    criterion = fig.choice("criterion", texts, label=t("Impurity"))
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
    formats: dict[str, Any] = dict.fromkeys(
        (*PER_THRESHOLD, "parent_impurity", "best_gain"), "#.3g"
    )
    formats["best_threshold"] = texts_by_value((f.thresholds, f.texts) for f in splits.values())

    @fig.readouts(criterion, feature, threshold.index, labels=labels, formats=formats)
    def impurities(c: str, f: str, k: int) -> dict[str, Any]:
        return {
            name: getattr(splits[f].sweeps[c], name)[splits[f].kept[k]] for name in PER_THRESHOLD
        }

    @fig.readouts(criterion, feature, labels=labels, formats=formats)
    def best(c: str, f: str) -> dict[str, Any]:
        peak = {"best_gain": splits[f].best_gain(c), "best_threshold": splits[f].best_threshold(c)}
        return {"parent_impurity": splits[f].sweeps[c].parent_impurity, **peak}

    @fig.readouts(feature, threshold.index)
    def sizes(f: str, k: int) -> dict[str, Any]:
        left = splits[f].sweeps["gini"].left[splits[f].kept[k]].sum()
        return {"parent_size": len(codes), "left_size": left, "right_size": len(codes) - left}

    sides = [t("Left (≤)"), t("Right (>)")]
    cells = [[f"{n}_{what}" for n in ("parent", "left", "right")] for what in ("size", "impurity")]
    fig.table(cells, rows=[t("Samples"), t("Impurity")], columns=[t("Parent"), *sides])

    # The features share one column, where float32 would blur one that varies in its last digits.
    far = any(np.abs(each.ends).max() > 1e4 * np.ptp(each.ends) for each in splits.values())
    source = partial(fig.source, bits=64 if far else 32)
    rows = drawn_rows(codes)
    some = t("{:,} of {:,} samples").format(len(rows), len(codes))
    height = max(190, 60 + 18 * len(classes))
    strip = _by_class(
        classes, title=some if len(rows) < len(codes) else t("The samples"), height=height
    )
    spread = codes[rows] + np.random.default_rng(0).uniform(-0.3, 0.3, len(rows))
    style = looks(codes[rows], classes)
    samples = source(feature)(lambda f: {"x": splits[f].values[rows], "y": spread, **style})
    dots = {"color": "colour", "marker": "marker", "size": 6, "fill_alpha": 0.5}
    strip.scatter("x", "y", source=samples, legend_field="name", **dots)

    @source(criterion, feature)
    def curve(c: str, f: str) -> dict[str, Any]:
        return {"x": splits[f].thresholds, "gain": splits[f].sweeps[c].gain[splits[f].kept]}

    gains: Any = figure(y_axis_label=t("Gain"), x_range=strip.x_range, height=190)
    line = gains.line("x", "gain", source=curve, color=palette.INK, line_width=1.5)
    gains.scatter("x", "gain", source=curve, color=palette.INK, size=3)
    tips = [(t("Threshold"), "@x"), (t("Gain"), "@gain")]
    gains.add_tools(HoverTool(renderers=[line], tooltips=tips, mode="vline"))
    star = {
        "marker": "star",
        "size": 14,
        "color": palette.ACCENT,
        "legend_label": t("Best threshold"),
    }
    gains.scatter("best_threshold", "best_gain", source=source(criterion, feature)(best), **star)
    here = source(feature, threshold)(lambda f, cut: {"x": cut})
    for plot in (strip, gains):
        plot.vspan("x", source=here, color=palette.CURRENT, line_width=2)
        plot.xaxis.major_label_policy = NoOverlap()
        fig.drag(plot, x=threshold)

    # Each feature and each criterion has its own unit, so a choice rescales an axis.
    tops = {c: 1.15 * max(each.best_gain(c) for each in splits.values()) or 1 for c in CRITERIA}
    titles = {f: axis_label(fig, f, each.values, each.ends) for f, each in splits.items()}
    fig.bind(strip, "x_range", feature)(lambda f: splits[f].ends)
    fig.bind(gains, "y_range", criterion)(lambda c: (0, tops[c]))
    fig.bind(gains.xaxis, "axis_label", feature)(titles.get)
    gains.height += 16 * max(title.count("\n") for title in titles.values())

    @fig.source(feature, threshold.index)
    def counts(f: str, k: int) -> dict[str, Any]:
        return _leaf_columns(splits[f], k) | looks(range(len(classes)), classes)

    reach = 1.05 * np.bincount(codes).max()
    size = {"width": 260, "height": height + gains.height}
    leaves = _by_class(classes, title=t("The two leaves"), x_range=(-reach, reach), **size)
    halves = dict(zip((-reach / 2, reach / 2), sides, strict=True))
    leaves.xaxis.update(
        axis_label=t("Class counts"), ticker=[*halves], major_label_overrides=halves
    )
    leaves.xgrid.visible = False
    leaves.hbar("y", 0.6, "right", "left", source=counts, color="colour", fill_alpha=0.35)
    leaves.vspan([0], color=palette.CURRENT, line_width=2)
    leaves.text(0, "y", "on_left", source=counts, anchor="center_right", x_offset=-6)
    leaves.text(0, "y", "on_right", source=counts, anchor="center_left", x_offset=6)
    fig.legend()
    fig.compact()
    return [column(strip, gains, width=420), leaves]


def _by_class(classes: tuple[str, ...], **options: Any) -> Any:
    """A plot with a row for each class. The key has their whole names."""
    plot = figure(y_range=(len(classes) - 0.5, -0.6), **options)
    names = dict(enumerate(map(PlainText, shortened(classes, 12, 2 if len(classes) < 5 else 1))))
    plot.yaxis.update(ticker=list(names), major_label_overrides=names)
    plot.ygrid.visible = False
    return plot


def _leaf_columns(feature: Feature, k: int) -> dict[str, Any]:
    sweep = feature.sweeps["gini"]
    left, right = sweep.left[feature.kept[k]], sweep.right[feature.kept[k]]
    texts = {"on_left": [f"{n:,}" for n in left], "on_right": [f"{n:,}" for n in right]}
    return {"y": range(len(left)), "left": -left, "right": right, **texts}
