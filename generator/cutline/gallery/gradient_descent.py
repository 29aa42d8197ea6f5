"""Gradient descent walks down the logistic loss, and overshoots when its rate is too large."""

from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._logistic import LEAST, X, Y, loss_map

RATES = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 6, 8, 10)
STEPS = 40
START = (2.5, 2.0)


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    rate = fig.slider("rate", RATES, value=1, label=t("Rate η"))
    step = fig.slider("step", range(STEPS + 1), value=10, label=t("Step"), play=True)
    runs = stats.gradient_descent(X, Y, rate=RATES, steps=STEPS, start=START)
    columns = {
        "step": np.tile(np.arange(STEPS + 1), (len(RATES), 1)),
        "w": runs.coef[..., 0],
        "b": runs.intercept,
        "loss": runs.loss,
    }

    def walked(rate: float, step: int = STEPS) -> dict[str, Any]:
        return {name: values[RATES.index(rate), : step + 1] for name, values in columns.items()}

    whole, trace = fig.source(rate)(walked), fig.source(rate, step)(walked)

    @fig.source(rate, step)
    def point(rate: float, step: int) -> dict[str, Any]:
        return {name: values[-1:] for name, values in walked(rate, step).items()}

    names = {
        "loss": t("Mean loss"),
        "least": t("Least mean loss"),
        "rises": t("Steps that went uphill"),
    }
    nats = t("{:.3f} nats")
    formats = {"w": ".2f", "b": ".2f", "loss": nats, "least": nats, "safe_rate": ".3f"}

    @fig.readouts(rate, step, labels=names, formats=formats)
    def summary(rate: float, step: int) -> dict[str, Any]:
        path = walked(rate, step)
        rises = np.sum(np.diff(path["loss"]) > 1e-12)  # not rounding at the minimum
        return {"w": path["w"][-1], "b": path["b"][-1], "rises": rises, "loss": path["loss"][-1]}

    # As p(1 − p) ≤ 1/4, the loss curves by at most this; any rate under 2 / it goes downhill.
    curvature = np.linalg.norm([X, np.ones(len(X))], 2) ** 2 / (4 * len(X))
    fig.readouts(labels=names, formats=formats, hidden=["safe_rate"])(
        lambda: {"least": LEAST, "safe_rate": 2 / curvature}
    )

    def around(values: Any) -> tuple[float, float]:
        return values.min() - 1, values.max() + 0.5

    contours = loss_map(fig, around(columns["w"]), around(columns["b"]), width=340, height=320)
    history = figure(
        title=t("The loss, step by step"),
        x_axis_label=t("Step"),
        y_axis_label=t("Mean loss (nats)"),
        y_range=(0, 1.06 * runs.loss.max()),
        width=300,
        height=320,
    )
    history.hspan([LEAST], color=palette.ACCENT, line_dash="dashed", legend_label=names["least"])
    tips = [(t("Step"), "@step"), (names["loss"], "@loss{0.000}")]
    path, now = t("Steps so far"), t("This step")
    for plot, x, y in ((contours, "w", "b"), (history, "step", "loss")):
        plot.line(x, y, source=whole, color=palette.CURVE, alpha=0.25, line_width=1.5)
        plot.line(x, y, source=trace, color=palette.CURVE, line_width=1.5, legend_label=path)
        dots = plot.scatter(x, y, source=trace, color=palette.CURVE, size=5, legend_label=path)
        plot.scatter(x, y, source=point, color=palette.CURRENT, size=9, legend_label=now)
        plot.add_tools(HoverTool(renderers=[dots], tooltips=tips))
    history.vspan("step", source=point, color=palette.CURRENT, alpha=0.4)
    fig.drag(history, x=step)
    fig.legend()
    fig.compact()
    return [contours, history]
