"""A tree grows beside its partition of the plane, until its two errors part."""

from functools import cache
from typing import Any

import numpy as np
from bokeh.models import NoOverlap, NumeralTickFormatter
from bokeh.plotting import figure

from cutline import Figure, palette, stats, tables
from cutline.gallery import _growth
from cutline.gallery._classes import axis_label, drawn_rows, looks
from cutline.gallery._data import as_table, need_data, pass_on
from cutline.gallery._tree_diagram import FEATURES, tree_diagram

MOST_SPLITS = 24


def draw(
    fig: Figure,
    *,
    data: tables.Table | None = None,
    label: str | None = None,
    features: str | list[str] | None = None,
    missing: str | None = None,
) -> list[Any]:
    t = fig.text
    columns = {"label": label, "features": features, "missing": missing}
    if data is None:
        need_data(**columns)
        study = _growth.made_up(fig)
    else:
        read = tables.labelled_features(as_table(data), **columns)
        pass_on(fig, read.notices, read.dropped)
        study = _growth.from_table(fig, read)
    criteria, draws = {"gini": t("Gini"), "entropy": t("Entropy")}, range(_growth.DRAWS)
    trees = {(c, d): study.training[d].grow(MOST_SPLITS, c) for c in criteria for d in draws}
    last = max(tree.splits for tree in trees.values())
    splits = fig.slider("splits", range(last + 1), value=4, label=t("Splits"), play=True)
    criterion = fig.choice("criterion", criteria, label=t("Impurity"))
    drawn = fig.button("draw", draws, label=t("Draw again"))
    controls = (criterion, drawn, splits)

    def stage(c: str, d: int, k: int) -> tuple[stats.Tree, int]:
        return trees[c, d], min(k, trees[c, d].splits)

    @cache
    def errors(c: str, d: int) -> dict[str, Any]:
        parts = {"training_error": study.training[d], "held_out_error": study.held_out[d]}
        return {name: samples.errors(trees[c, d], last) for name, samples in parts.items()}

    names = {"training_error": t("Training error"), "held_out_error": t("Held-out error")}
    formats = dict.fromkeys(names, ".1%")

    @fig.readouts(*controls, labels=names | {"leaves": t("Leaves")}, formats=formats)
    def summary(c: str, d: int, k: int) -> dict[str, Any]:
        now = {name: values[k] for name, values in errors(c, d).items()}
        return {"leaves": stage(c, d, k)[1] + 1, **now}

    title = t("Error, mean of the classes") if study.training[0].balanced else t("Error rate")
    history: Any = figure(title=title, x_axis_label=t("Splits"), width=185, height=310)
    history.y_range.start, history.xaxis.ticker.min_interval = 0, 1
    history.yaxis.formatter = NumeralTickFormatter(format="0%")
    whole = fig.source(criterion, drawn)(lambda c, d: {"k": range(last + 1), **errors(c, d)})
    here = fig.source(*controls)(lambda c, d, k: {"k": k, **summary(c, d, k)})
    history.vspan("k", source=here, color=palette.CURRENT, alpha=0.4)
    for name, colour, dash in zip(names, (palette.MUTED, palette.ACCENT), ("4 2", []), strict=True):
        look = {"color": colour, "legend_label": names[name]}
        history.line("k", name, source=whole, line_width=2, line_dash=dash, **look)
        history.scatter("k", name, source=here, size=8, color=colour)
    fig.drag(history, x=splits)
    fig.legend()
    fig.compact()
    diagram = tree_diagram(fig, controls, stage, study.classes)
    plane = _plane(fig, study, drawn, controls, stage)
    if data is None:
        x, key = np.linspace(0, 10, 61), t("True boundary")
        plane.line(x, _growth.hill(x), color=palette.CURVE, line_width=1.5, legend_label=key)
    return [diagram, plane, history]


def _plane(fig: Figure, study: _growth.Study, drawn: Any, controls: Any, stage: Any) -> Any:
    """The training samples in the leaves' boxes. The newest wall is bold."""
    x, y = study.axes
    scales = {f"{n}_axis_type": "log" if a.log else "linear" for n, a in (("x", x), ("y", y))}
    plot: Any = figure(x_range=x.ends, y_range=y.ends, width=265, height=310, **scales)
    plot.title, plot.grid.visible = fig.text("Its boxes"), False
    plot.xaxis.major_label_policy = NoOverlap()
    for shown, axis, feature in zip((plot.xaxis, plot.yaxis), study.axes, FEATURES, strict=True):
        name = f"{feature}: {axis.name}"
        shown.axis_label = axis_label(fig, name, axis.values, axis.ends) if axis.name else feature
    corners = np.transpose([x.ends, y.ends])

    def edges(tree: stats.Tree, nodes: Any) -> dict[str, Any]:
        low, high = (np.clip(corner[nodes], *corners).T for corner in (tree.low, tree.high))
        return {"left": low[0], "bottom": low[1], "right": high[0], "top": high[1]}

    # float32 would blur a feature that varies only in its last digits.
    bits = 64 if (np.abs(corners) > 1e4 * np.ptp(corners, axis=0)).any() else 32

    @fig.source(*controls, bits=bits)
    def boxes(*state: Any) -> dict[str, Any]:
        tree, made = stage(*state)
        leaves = tree.leaves(made)
        return edges(tree, leaves) | looks(tree.majority[leaves], study.classes)

    @fig.source(*controls, bits=bits)
    def wall(*state: Any) -> dict[str, Any]:
        """From the near corner of the right child to the far corner of the left."""
        tree, made = stage(*state)
        right = np.array([2 * made] if made else [], dtype=int)
        return edges(tree, right) | {n: edges(tree, right - 1)[n] for n in ("right", "top")}

    @fig.source(drawn, bits=bits)
    def points(d: int) -> dict[str, Any]:
        samples = study.training[d]
        rows = drawn_rows(samples.codes)
        across, up = samples.values[rows].T
        return {"x": across, "y": up, **looks(samples.codes[rows], study.classes)}

    tint = {"fill_color": "colour", "fill_alpha": 0.18, "line_color": palette.MUTED}
    plot.quad("left", "right", "top", "bottom", source=boxes, line_width=0.6, **tint)
    dots = {"color": "colour", "marker": "marker", "size": 5, "line_color": None, "alpha": 0.85}
    plot.scatter("x", "y", source=points, legend_field="name", **dots)
    plot.segment("left", "bottom", "right", "top", source=wall, color=palette.CURRENT, line_width=3)
    return plot
