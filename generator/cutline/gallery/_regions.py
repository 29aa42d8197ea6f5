"""The plot that both forms of the `lda` figure draw: regions, boundaries, ellipses and samples."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from bokeh.models import NoOverlap
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._classes import looks, padded

ODDS = (1, 3, 19)  # against the nearest rival; the shading deepens at each


def shaded(
    fig: Figure,
    controls: Sequence[Any],
    discriminants: Callable[..., tuple[Any, Any]],
    classes: Sequence[str],
    box: Sequence[tuple[float, float]],
) -> Any:
    """A plot of each class's region, stronger where the class is more certain.

    `discriminants` gives the coefficients and the intercepts in each state of `controls`.
    """
    title = fig.text("Bands: odds 3:1, 19:1")
    plot = figure(title=title, x_range=box[0], y_range=box[1], width=530, height=400)
    plot.grid.visible, plot.xaxis.major_label_policy = False, NoOverlap()
    beyond = [padded(side) for side in box]  # keeps the outer edges out of sight
    colours = looks(range(len(classes)), classes)["colour"] * len(ODDS)

    @cache
    def regions(*state: float) -> list[Any]:
        lines = discriminants(*state)
        outlines = (stats.decision_regions(*lines, *beyond, margin=np.log(odds)) for odds in ODDS)
        return [polygon for each in outlines for polygon in each]

    @fig.source(*controls, bits=16)
    def bands(*state: float) -> dict[str, Any]:
        xs, ys = zip(*regions(*state), strict=True)
        return {"x": xs, "y": ys, "colour": colours}

    @fig.source(*controls, bits=16)
    def borders(*state: float) -> dict[str, Any]:
        closed = [
            np.c_[p, np.array(p)[:, :1], [np.nan] * 2] for p in regions(*state)[: len(classes)]
        ]
        return dict(zip("xy", np.hstack(closed), strict=True))

    plot.patches("x", "y", source=bands, fill_color="colour", fill_alpha=0.075, line_color=None)
    key = fig.text("LDA boundary")
    plot.line("x", "y", source=borders, color=palette.CURRENT, line_width=1.5, legend_label=key)
    fig.legend()
    fig.compact()
    return plot


def add_samples(fig: Figure, plot: Any, points: Any, ellipses: Any) -> Any:
    key = fig.text("90% of a class's Gaussian")
    plot.multi_line("x", "y", source=ellipses, color="colour", line_width=1.5, legend_label=key)
    style = {"color": "colour", "marker": "marker", "size": 6, "fill_alpha": 0.55}
    return plot.scatter("x", "y", source=points, legend_field="name", **style)


def point_columns(points: Any, codes: Any, classes: Sequence[str]) -> dict[str, Any]:
    return {"x": points[:, 0], "y": points[:, 1], **looks(codes, classes)}


def ellipse_columns(means: Any, covariances: Any, classes: Sequence[str]) -> dict[str, Any]:
    x, y = stats.covariance_ellipse(means, covariances, count=49)
    return {"x": x, "y": y, "colour": looks(range(len(classes)), classes)["colour"]}
