"""The sample that the logistic figures fit, and the map of its loss."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats

# The classes overlap, so the loss has a minimum. The mean of x is not 0, so its valley is tilted.
NEGATIVES = (-2.0, -1.6, -1.1, -0.7, -0.3, 0.4, 0.8, 2.5)
POSITIVES = (0.0, 1.2, 1.6, 2.0, 2.9, 3.3, 3.6, 4.0)
X = np.array(NEGATIVES + POSITIVES)
Y = np.repeat([0, 1], [len(NEGATIVES), len(POSITIVES)])
BEST = stats.fit_logistic(X, Y)
LEAST = float(stats.log_loss(Y, BEST.logits(X)))
LEVELS = (0.45, 0.7, 1.0, 1.5, 2.0)


def loss_map(fig: Figure, w: tuple[float, float], b: tuple[float, float], **size: int) -> Any:
    """Labelled contours of the mean loss over these ranges, with the minimum marked."""
    plot = figure(
        title=fig.text("Loss contours"),
        x_axis_label=fig.text("Weight w"),
        y_axis_label=fig.text("Bias b"),
        x_range=w,
        y_range=b,
        **size,
    )
    plot.grid.visible = False
    ws, bs = np.linspace(*w, 45), np.linspace(*b, 45)
    surface = stats.loss_surface(X, Y, ws, bs[:, None])
    xs, ys = zip(*(stats.level_curve(ws, bs, surface, level) for level in LEVELS), strict=True)
    plot.multi_line(list(xs), list(ys), color=palette.MUTED, alpha=0.6)

    # The labels stand on a line from the minimum to the lower left corner, across the valley.
    ray = np.linspace([BEST.coef[0], BEST.intercept], [w[0], b[0]], 100).T
    climb = stats.loss_surface(X, Y, *ray)
    plot.text(
        *(np.interp(LEVELS, climb, along) for along in ray),
        [f"{level:g}" for level in LEVELS],
        anchor="center",
        text_font_size="11px",
        text_color=palette.MUTED,
        background_fill_color=palette.PAPER,
    )
    plot.scatter(
        BEST.coef,
        [BEST.intercept],
        marker="star",
        size=12,
        color=palette.ACCENT,
        legend_label=fig.text("Minimum"),
    )
    return plot
