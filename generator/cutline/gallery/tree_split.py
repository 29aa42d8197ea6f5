"""A threshold splits the samples into two leaves, and the gain of every threshold is drawn."""

from functools import partial
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from bokeh.layouts import column
from bokeh.models import HoverTool, NoOverlap
from bokeh.plotting import figure

from cutline import Figure, FigureError, PlainText, palette, stats, tables
from cutline.gallery._classes import drawn_rows, looks, padded, shortened
from cutline.gallery._data import Reading, need_data, pass_on

CRITERIA = ("gini", "entropy")
PER_THRESHOLD = ("left_impurity", "right_impurity", "weighted_impurity", "gain")
MOST_FEATURES = 8
BUDGET = 50_000  # bytes for the thresholds of all features


def draw(
    fig: Figure,
    *,
    data: Path | None = None,
    label: str | None = None,
    features: str | list[str] | None = None,
    missing: str | None = None,
    **reading: Unpack[Reading],
) -> list[Any]:
    t = fig.text
    if data:
        table = tables.read_table(data, **reading)
        read = tables.labelled_features(table, label=label, features=features, missing=missing)
        pass_on(fig, read.notices, read.dropped)
        classes, codes, names, values = read.classes, read.codes, read.names, read.values
    else:
        need_data(label=label, features=features, missing=missing, **reading)
        classes, codes, names = ("A", "B", "C"), np.repeat([0, 1, 2], 30), ("x₁", "x₂")
        means = np.array([[2, 4], [5, 3], [7, 4.5]])
        values = np.random.default_rng(0).normal(means[codes]).round(1)
    columns = dict(zip(names, values.T, strict=True))
    splits = _splits(fig, columns, codes)
    titles = dict(zip(splits, map(PlainText, shortened(list(splits), 28)), strict=True))

    first = max(splits, key=lambda f: round(splits[f]["gini"]["best_gain"], 12))
    feature = fig.choice("feature", titles, value=first, label=t(en="Feature", zh="特征"))
    texts = {
        "gini": t(en="Gini", zh="基尼不纯度"),
        "entropy": t(en="Entropy (bits)", zh="熵（比特）"),
    }
    criterion = fig.choice("criterion", texts, label=t(en="Impurity", zh="不纯度"))
    threshold = fig.slider(
        "threshold",
        lambda f: splits[f]["thresholds"],
        by=feature,
        value=splits[first]["gini"]["best_threshold"],
        label=t(en="Threshold", zh="阈值"),
    )

    def at(f: str, cut: float) -> int:
        return int(splits[f]["thresholds"].searchsorted(cut))

    labels = {
        "weighted_impurity": t(en="Weighted impurity", zh="加权不纯度"),
        "gain": t(en="Gain", zh="增益"),
        "best_gain": t(en="Best gain", zh="最大增益"),
        "best_threshold": t(en="Best threshold", zh="最佳阈值"),
    }
    formats: dict[str, Any] = dict.fromkeys((*PER_THRESHOLD, "parent_impurity", "best_gain"), ".3f")
    digits = {
        split[c]["best_threshold"]: 4 + round(np.log10(_offset(columns[f])))
        for f, split in splits.items()
        for c in CRITERIA
    }
    formats["best_threshold"] = lambda cut: f"{cut:,.{digits[cut]}g}"

    @fig.readouts(criterion, feature, threshold, labels=labels, formats=formats)
    def impurities(c: str, f: str, cut: float) -> dict[str, Any]:
        return {name: splits[f][c][name][at(f, cut)] for name in PER_THRESHOLD}

    @fig.readouts(criterion, feature, labels=labels, formats=formats)
    def best(c: str, f: str) -> dict[str, Any]:
        return {
            name: splits[f][c][name] for name in ("parent_impurity", "best_gain", "best_threshold")
        }

    @fig.readouts(feature, threshold)
    def sizes(f: str, cut: float) -> dict[str, Any]:
        left = splits[f]["left"][at(f, cut)].sum()
        return {"parent_size": len(codes), "left_size": left, "right_size": len(codes) - left}

    sides = [t(en="Left (≤)", zh="左叶（≤）"), t(en="Right (>)", zh="右叶（>）")]
    fig.table(
        [[f"{n}_{what}" for n in ("parent", "left", "right")] for what in ("size", "impurity")],
        rows=[t(en="Samples", zh="样本数"), t(en="Impurity", zh="不纯度")],
        columns=[t(en="Parent", zh="父结点"), *sides],
    )

    # The features share one column, where float32 would blur one that varies in its last digits.
    source = partial(fig.source, bits=64 if max(_offset(columns[f]) for f in splits) > 1e4 else 32)
    rows = drawn_rows(codes)
    title = t(en="The samples", zh="样本")
    if len(rows) < len(codes):
        title = t(en="{:,} of {:,} samples", zh="{1:,} 个样本中的 {0:,} 个").format(
            len(rows), len(codes)
        )
    height = max(190, 60 + 18 * len(classes))
    strip = _by_class(classes, title=title, x_range=(0, 1), height=height)
    spread = codes[rows] + np.random.default_rng(0).uniform(-0.3, 0.3, len(rows))
    style = looks(codes[rows], classes)
    samples = source(feature)(lambda f: {"x": columns[f][rows], "y": spread, **style})
    strip.scatter(
        "x",
        "y",
        source=samples,
        color="colour",
        marker="marker",
        size=6,
        fill_alpha=0.5,
        legend_field="name",
    )

    gains = figure(y_axis_label=labels["gain"], x_range=strip.x_range, y_range=(0, 1), height=190)
    curve = source(criterion, feature)(
        lambda c, f: {"x": splits[f]["thresholds"], "gain": splits[f][c]["gain"]}
    )
    line = gains.line("x", "gain", source=curve, color=palette.INK, line_width=1.5)
    gains.scatter("x", "gain", source=curve, color=palette.INK, size=3)
    tips = [(t(en="Threshold", zh="阈值"), "@x"), (labels["gain"], "@gain{0.000}")]
    gains.add_tools(HoverTool(renderers=[line], tooltips=tips, mode="vline"))
    peak = source(criterion, feature)(best)
    gains.scatter(
        "best_threshold",
        "best_gain",
        source=peak,
        marker="star",
        size=14,
        color=palette.ACCENT,
        legend_label=labels["best_threshold"],
    )
    here = source(feature, threshold)(lambda f, cut: {"x": cut})
    for plot in (strip, gains):
        plot.vspan("x", source=here, color=palette.CURRENT, line_width=2)
        plot.xaxis.major_label_policy = NoOverlap()
        fig.drag(plot, x=threshold)

    # Each feature and each criterion has its own unit, so a choice rescales an axis.
    fig.bind(strip.x_range, "start", feature)(lambda f: padded(columns[f])[0])
    fig.bind(strip.x_range, "end", feature)(lambda f: padded(columns[f])[1])
    fig.bind(gains.xaxis, "axis_label", feature)(titles.get)
    fig.bind(gains.y_range, "end", criterion)(
        lambda c: 1.15 * max(s[c]["best_gain"] for s in splits.values()) or 1
    )

    totals = np.bincount(codes)
    reach = 1.05 * totals.max()
    leaves = _by_class(
        classes,
        title=t(en="The two leaves", zh="两个叶结点"),
        x_range=(-reach, reach),
        width=260,
        height=height + 190,
    )
    leaves.xaxis.update(
        axis_label=t(en="Class counts", zh="各类的样本数"),
        ticker=[-reach / 2, reach / 2],
        major_label_overrides={-reach / 2: sides[0], reach / 2: sides[1]},
    )
    leaves.xgrid.visible = False
    order = np.arange(len(classes))
    colours = looks(order, classes)["colour"]

    @fig.source(feature, threshold)
    def counts(f: str, cut: float) -> dict[str, Any]:
        left = splits[f]["left"][at(f, cut)]
        texts = {"on_left": [f"{n:,}" for n in left], "on_right": [f"{n:,}" for n in totals - left]}
        return {"y": order, "colour": colours, "left": -left, "right": totals - left, **texts}

    leaves.hbar("y", 0.6, "right", "left", source=counts, color="colour", fill_alpha=0.35)
    leaves.vspan([0], color=palette.CURRENT, line_width=2)
    leaves.text(0, "y", "on_left", source=counts, anchor="center_right", x_offset=-6)
    leaves.text(0, "y", "on_right", source=counts, anchor="center_left", x_offset=6)
    fig.legend()
    fig.compact()
    return [column(strip, gains, width=420), leaves]


def _by_class(classes: tuple[str, ...], **options: Any) -> Any:
    """A plot with a row for each class."""
    plot = figure(y_range=(len(classes) - 0.5, -0.6), **options)
    names = {code: PlainText(name) for code, name in enumerate(shortened(classes, 12))}
    plot.yaxis.update(ticker=list(names), major_label_overrides=names)
    plot.ygrid.visible = False
    return plot


def _splits(fig: Figure, columns: dict[str, Any], codes: Any) -> dict[str, Any]:
    """The splits of each feature that is worth offering."""
    constant = [name for name, values in columns.items() if values.min() == values.max()]
    listed = ", ".join(map(repr, shortened(constant, 60)))
    if len(constant) == len(columns):
        hint = "set `features` to a column whose values differ"
        raise FigureError(f"no threshold splits a constant column: {listed}", hint, "features")
    if constant:
        fig.notice(f"constant columns are left out, as no threshold splits them: {listed}")
    names = [name for name in columns if name not in constant]
    # A threshold costs about this many bytes: its readouts, and two counts for each class.
    cost = 150 + 16 * (codes.max() + 1)
    limit = BUDGET // (cost * min(len(names), MOST_FEATURES))
    splits = {name: _thinned(columns[name], codes, limit) for name in names}
    if len(names) > MOST_FEATURES:
        fig.notice(
            f"the {MOST_FEATURES} of {len(names)} features with the largest Gini gain are shown; "
            "`features` chooses others"
        )
    top = sorted(names, key=lambda name: -splits[name]["gini"]["best_gain"])[:MOST_FEATURES]
    return {name: splits[name] for name in names if name in top}


def _offset(values: Any) -> float:
    """How far from 0 the values reach, in units of their range."""
    return float(np.abs(values).max() / np.ptp(values))


def _thinned(values: Any, codes: Any, limit: int) -> dict[str, Any]:
    """About `limit` thresholds, with the best by each criterion among them."""
    sweeps = {c: stats.threshold_sweep(values, codes, criterion=c, base=2) for c in CRITERIA}
    cuts, left = sweeps["gini"].thresholds, sweeps["gini"].left
    kept = np.arange(len(cuts))
    if len(cuts) > limit:
        # Spacing by rank alone skips a long tail, and by value alone skips the crowd.
        along = kept / kept[-1] + (cuts - cuts[0]) / (cuts[-1] - cuts[0])
        even = along.searchsorted(np.linspace(0, 2, limit))
        kept = np.union1d(even, [sweep.best for sweep in sweeps.values()])
    thinned: dict[str, Any] = {"thresholds": cuts[kept], "left": left[kept]}
    for c, sweep in sweeps.items():
        thinned[c] = {name: getattr(sweep, name)[kept] for name in PER_THRESHOLD} | {
            "parent_impurity": sweep.parent_impurity,
            "best_gain": sweep.gain[sweep.best],
            "best_threshold": cuts[sweep.best],
        }
    return thinned
