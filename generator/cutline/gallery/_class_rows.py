"""The two plots of `tree-split` that have a row for each class: the samples, and the leaves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, PlainText, palette
from cutline.gallery._classes import drawn_rows, looks, shortened
from cutline.gallery._splits import Feature


def samples(
    fig: Figure, feature: Any, splits: Mapping[str, Feature], codes: Any, classes: Sequence[str]
) -> Any:
    """The samples along the feature that the control `feature` chooses."""
    t, rows = fig.text, drawn_rows(codes)
    some = t("{:,} of {:,} samples").format(len(rows), len(codes))
    title = some if len(rows) < len(codes) else t("The samples")
    plot = _by_class(classes, title=title, height=max(175, 45 + 18 * len(classes)))
    plot.xaxis.visible = False  # the gains below it have the same one
    spread = codes[rows] + np.random.default_rng(0).uniform(-0.3, 0.3, len(rows)).round(2)

    @fig.source(feature, bits=64)
    def points(f: str) -> dict[str, Any]:
        return {"x": splits[f].values[rows], "y": spread, **looks(codes[rows], classes)}

    dots = {"color": "colour", "marker": "marker", "size": 6, "fill_alpha": 0.5}
    plot.scatter("x", "y", source=points, legend_field="name", **dots)
    return plot


def leaves(
    fig: Figure,
    feature: Any,
    threshold: Any,
    splits: Mapping[str, Feature],
    classes: Sequence[str],
    sides: Sequence[str],
) -> Any:
    """Each class's count on the two sides of the threshold, as bars back to back."""
    t, rows = fig.text, range(len(classes))

    @fig.source(feature, threshold.index)
    def counts(f: str, k: int) -> dict[str, Any]:
        left, right = splits[f].sweeps["gini"].left[k], splits[f].sweeps["gini"].right[k]
        texts = {"on_left": [f"{n:,}" for n in left], "on_right": [f"{n:,}" for n in right]}
        return {"y": rows, "left": -left, "right": right, **texts, **looks(rows, classes)}

    reach = 1.05 * np.max(np.subtract(counts.data["right"], counts.data["left"]))
    plot = _by_class(classes, title=t("Class counts in the leaves"), x_range=(-reach, reach))
    halves = dict(zip((-reach / 2, reach / 2), sides, strict=True))
    plot.xaxis.update(ticker=[*halves], major_label_overrides=halves)
    plot.xgrid.visible = False
    plot.hbar("y", 0.6, "right", "left", source=counts, color="colour", fill_alpha=0.35)
    plot.vspan([0], color=palette.CURRENT, line_width=2)
    plot.text(0, "y", "on_left", source=counts, anchor="center_right", x_offset=-6)
    plot.text(0, "y", "on_right", source=counts, anchor="center_left", x_offset=6)
    return plot


def _by_class(classes: Sequence[str], **options: Any) -> Any:
    """The rows' names may be cut, since the key has them whole."""
    plot = figure(y_range=(len(classes) - 0.5, -0.6), **options)
    names = dict(enumerate(map(PlainText, shortened(classes, 12, 2 if len(classes) < 5 else 1))))
    plot.yaxis.update(ticker=list(names), major_label_overrides=names)
    plot.ygrid.visible = False
    return plot
