"""A sigmoid over the data, the loss of each sample, and the place of (w, b) on the loss."""

from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._classes import looks
from cutline.gallery._logistic import BEST, LEAST, X, Y, loss_map

SIZE = {"width": 230, "height": 280}


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    ws, bs = np.arange(-10, 31) / 10, np.arange(-20, 11) / 5
    w = fig.slider("w", ws, value=2.4, label=t("Weight w"))
    b = fig.slider("b", bs, value=-1, label=t("Bias b"))

    line = np.linspace(-2.4, 4.4, 41)
    logits = ws[:, None, None] * X + bs[:, None]
    curves = stats.sigmoid(ws[:, None, None] * line + bs[:, None])
    predicted, losses = stats.sigmoid(logits), stats.sample_losses(Y, logits)

    names = {
        "loss": t("Mean loss"),
        "worst_share": t("Worst sample's share"),
        "mistakes": t("Misclassified"),
        "least": t("Least mean loss"),
    }
    nats = t("{:.3f} nats")
    formats = {"loss": nats, "least": nats, "worst_share": ".0%", "best_w": ".2f", "best_b": ".2f"}

    @fig.readouts(w.index, b.index, labels=names, formats=formats)
    def summary(*at: int) -> dict[str, Any]:
        each = losses[at]
        wrong = np.sum((logits[at].round(9) >= 0) != Y)  # a tie is called positive
        return {"loss": each.mean(), "worst_share": each.max() / each.sum(), "mistakes": wrong}

    @fig.readouts(labels=names, formats=formats, hidden=["best_w", "best_b"])
    def minimum() -> dict[str, Any]:
        return {"least": LEAST, "best_w": BEST.coef[0], "best_b": BEST.intercept}

    shared = {"x_axis_label": t("Feature x"), "x_range": (-2.4, 4.4), **SIZE}
    model = figure(
        title=t("The model"),
        y_axis_label="P(Y = 1 | x)",
        y_range=(-0.05, 1.05),
        **shared,
    )
    cost = figure(
        title=t("Each sample's loss"),
        y_axis_label=t("Loss (nats)"),
        y_range=(-0.4, 10),
        **shared,
    )
    classes = t("Negative, y = 0"), t("Positive, y = 1")
    fixed = {"x": X, "y": Y, **looks(Y, classes)}

    @fig.source(w.index, b.index, bits=8)
    def samples(*at: int) -> dict[str, Any]:
        return {**fixed, "p": predicted[at], "loss": losses[at]}

    style = {"source": samples, "color": "colour"}
    model.segment("x", "y", "x", "p", alpha=0.6, **style)
    model.scatter("x", "y", marker="marker", size=8, legend_field="name", **style)
    cost.segment("x", 0, "x", "loss", line_width=2, **style)
    heads = cost.scatter("x", "loss", marker="marker", size=8, **style)
    tips = [("x", "@x{0.0}"), (t("Loss"), "@loss{0.0}")]
    cost.add_tools(HoverTool(renderers=[heads], tooltips=tips))

    curve = fig.source(w.index, b.index, bits=8)(lambda *at: {"x": line, "p": curves[at]})
    model.line("x", "p", source=curve, color=palette.CURVE, line_width=3, legend_label="σ(wx + b)")

    contours = loss_map(fig, (-1.2, 3.2), (-4.3, 2.3), **SIZE)
    point = fig.source(w, b)(lambda w, b: {"w": w, "b": b})
    key = t("This (w, b)")
    contours.scatter("w", "b", source=point, size=9, color=palette.CURRENT, legend_label=key)
    fig.drag(contours, x=w, y=b)
    fig.legend()
    fig.compact()
    return [model, cost, contours]
