"""A tree grows beside its partition of the plane, until its two errors part."""

from functools import cache
from typing import Any

import numpy as np
from bokeh.models import NumeralTickFormatter
from bokeh.plotting import figure

from cutline import Figure, palette, tables
from cutline.gallery import _growth
from cutline.gallery._data import as_table, need_data, pass_on
from cutline.gallery._tree_diagram import tree_diagram
from cutline.gallery._tree_plane import tree_plane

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
    columns: Any = {"label": label, "features": features, "missing": missing}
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
    questions = {(c, d): study.training[d].questions(tree) for (c, d), tree in trees.items()}

    def stage(c: str, d: int, k: int) -> _growth.Stage:
        return _growth.Stage(trees[c, d], min(k, trees[c, d].splits), questions[c, d])

    @cache
    def errors(c: str, d: int) -> dict[str, Any]:
        parts = {"training_error": study.training[d], "held_out_error": study.held_out[d]}
        return {name: samples.errors(trees[c, d], last) for name, samples in parts.items()}

    names = {"training_error": t("Training error"), "held_out_error": t("Held-out error")}
    if study.training[0].balanced:
        names = {name: t("{}, mean of the classes").format(text) for name, text in names.items()}
    formats = dict.fromkeys(names, ".1%")

    @fig.readouts(*controls, labels=names | {"leaves": t("Leaves")}, formats=formats)
    def summary(c: str, d: int, k: int) -> dict[str, Any]:
        now = {name: values[k] for name, values in errors(c, d).items()}
        return {"leaves": stage(c, d, k).made + 1, **now}

    history: Any = figure(title=t("Error rate"), x_axis_label=t("Splits"), width=185, height=310)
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
    plane = tree_plane(fig, controls, stage, study, drawn)
    if data is None:
        x, key = np.linspace(0, 10, 61), t("True boundary")
        plane.line(x, _growth.hill(x), color=palette.CURVE, line_width=1.5, legend_label=key)
    return [diagram, plane, history]
