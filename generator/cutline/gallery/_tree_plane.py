"""The boxes into which a tree cuts the plane, over the samples that it was grown on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh.models import NoOverlap
from bokeh.plotting import figure

from cutline import Figure, PlainText, palette
from cutline.gallery._classes import drawn_rows, looks, wrapped
from cutline.gallery._growth import FEATURES, Stages, Study

LONGEST_LABEL = 18  # in Latin letters: what fits under half of a phone's screen


def tree_plane(fig: Figure, controls: Sequence[Any], stage: Stages, study: Study, draw: Any) -> Any:
    """`draw` is the one of `controls` that picks the training samples. The newest wall is bold."""
    x, y = study.axes
    plot: Any = figure(
        title=fig.text("Its boxes"),
        x_range=x.ends,
        y_range=y.ends,
        x_axis_type=x.scale,
        y_axis_type=y.scale,
        width=265,
        height=310,
    )
    plot.grid.visible, plot.xaxis.major_label_policy = False, NoOverlap()
    plot.xaxis.axis_label, plot.yaxis.axis_label = _name_axes(fig, study)
    for axis, drawn in ((x, plot.xaxis), (y, plot.yaxis)):
        if axis.knee:
            drawn.update(ticker=list(axis.ticks()), major_label_overrides=axis.ticks())
    corners = np.transpose([x.ends, y.ends])
    # float32 would blur a feature that varies only in its last digits.
    bits = 64 if (np.abs(corners) > 1e4 * np.ptp(corners, axis=0)).any() else 32

    def placed(rows: Any) -> Any:
        return np.c_[x.place(rows[:, 0]), y.place(rows[:, 1])]

    def edges(low: Any, high: Any) -> dict[str, Any]:
        (left, bottom), (right, top) = (np.clip(placed(end), *corners).T for end in (low, high))
        return {"left": left, "bottom": bottom, "right": right, "top": top}

    @fig.source(*controls, bits=bits)
    def boxes(*state: Any) -> dict[str, Any]:
        tree, made, _ = stage(*state)
        leaves = tree.leaves(made)
        colour = looks(tree.majority[leaves], study.classes)["colour"]
        return {**edges(tree.low[leaves], tree.high[leaves]), "colour": colour}

    @fig.source(*controls, bits=bits)
    def wall(*state: Any) -> dict[str, Any]:
        """From the near corner of the right child to the far corner of the left."""
        tree, made, _ = stage(*state)
        right = np.array([2 * made] if made else [], dtype=int)
        return edges(tree.low[right], tree.high[right - 1])

    @fig.source(draw, bits=bits)
    def points(d: int) -> dict[str, Any]:
        samples = study.training[d]
        rows = drawn_rows(samples.codes)
        across, up = placed(samples.values[rows]).T
        return {"x": across, "y": up, **looks(samples.codes[rows], study.classes)}

    tint = {"fill_color": "colour", "fill_alpha": 0.18, "line_color": palette.MUTED}
    plot.quad("left", "right", "top", "bottom", source=boxes, line_width=0.6, **tint)
    dots = {"color": "colour", "marker": "marker", "size": 5, "line_color": None, "alpha": 0.75}
    plot.scatter("x", "y", source=points, legend_field="name", **dots)
    plot.segment("left", "bottom", "right", "top", source=wall, color=palette.CURRENT, line_width=3)
    return plot


def _name_axes(fig: Figure, study: Study) -> Sequence[str]:
    """Short labels. If they cannot tell all, a table has the whole names and the rows left out."""
    x, y = study.axes
    if not x.name:
        return FEATURES
    whole = [f"{feature}: {axis.name}" for feature, axis in zip(FEATURES, (x, y), strict=True)]
    short = [wrapped(name, LONGEST_LABEL, 1) for name in whole]
    if short != whole or x.beyond or y.beyond:
        fig.readouts()(lambda: {"beyond_x": x.beyond, "beyond_y": y.beyond})
        rows, heading = list(map(PlainText, whole)), fig.text("Rows beyond the axis")
        fig.table([["beyond_x"], ["beyond_y"]], rows=rows, columns=[heading])
    return list(map(PlainText, short))
