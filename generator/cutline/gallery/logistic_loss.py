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
    w = fig.slider("w", ws, value=2.4, label=t(en="Weight w", zh="权重 w"))
    b = fig.slider("b", bs, value=-1, label=t(en="Bias b", zh="偏置 b"))

    def at(states: Any, w: float, b: float) -> Any:
        return states[ws.searchsorted(w), bs.searchsorted(b)]

    line = np.linspace(-2.4, 4.4, 41)
    logits = ws[:, None, None] * X + bs[:, None]
    curves = stats.sigmoid(ws[:, None, None] * line + bs[:, None])
    predicted, losses = stats.sigmoid(logits), stats.sample_losses(Y, logits)

    names = {
        "loss": t(en="Mean loss", zh="平均损失"),
        "worst_share": t(en="Worst sample's share", zh="最差样本占总损失"),
        "mistakes": t(en="Misclassified", zh="分错的样本"),
        "least": t(en="Least mean loss", zh="平均损失的最小值"),
    }
    nats = t(en="{:.3f} nats", zh="{:.3f} 奈特")
    formats = {"loss": nats, "least": nats, "worst_share": ".0%", "best_w": ".2f", "best_b": ".2f"}

    @fig.readouts(w, b, labels=names, formats=formats)
    def summary(w: float, b: float) -> dict[str, Any]:
        each = at(losses, w, b)
        wrong = np.sum((at(logits, w, b).round(9) >= 0) != Y)  # a tie is called positive
        return {"loss": each.mean(), "worst_share": each.max() / each.sum(), "mistakes": wrong}

    @fig.readouts(labels=names, formats=formats, hidden=["best_w", "best_b"])
    def minimum() -> dict[str, Any]:
        return {"least": LEAST, "best_w": BEST.coef[0], "best_b": BEST.intercept}

    shared = {"x_axis_label": t(en="Feature x", zh="特征 x"), "x_range": (-2.4, 4.4), **SIZE}
    model = figure(
        title=t(en="The model", zh="模型"),
        y_axis_label="P(Y = 1 | x)",
        y_range=(-0.05, 1.05),
        **shared,
    )
    cost = figure(
        title=t(en="Each sample's loss", zh="每个样本的损失"),
        y_axis_label=t(en="Loss (nats)", zh="损失（奈特）"),
        y_range=(-0.4, 10),
        **shared,
    )
    classes = t(en="Negative, y = 0", zh="负例，y = 0"), t(en="Positive, y = 1", zh="正例，y = 1")
    fixed = {"x": X, "y": Y, **looks(Y, classes)}

    @fig.source(w, b, bits=8)
    def samples(w: float, b: float) -> dict[str, Any]:
        return {**fixed, "p": at(predicted, w, b), "loss": at(losses, w, b)}

    style = {"source": samples, "color": "colour"}
    model.segment("x", "y", "x", "p", alpha=0.6, **style)
    model.scatter("x", "y", marker="marker", size=8, legend_field="name", **style)
    cost.segment("x", 0, "x", "loss", line_width=2, **style)
    heads = cost.scatter("x", "loss", marker="marker", size=8, **style)
    tips = [("x", "@x{0.0}"), (t(en="Loss", zh="损失"), "@loss{0.0}")]
    cost.add_tools(HoverTool(renderers=[heads], tooltips=tips))

    curve = fig.source(w, b, bits=8)(lambda w, b: {"x": line, "p": at(curves, w, b)})
    model.line("x", "p", source=curve, color=palette.CURVE, line_width=3, legend_label="σ(wx + b)")

    contours = loss_map(fig, (-1.2, 3.2), (-4.3, 2.3), **SIZE)
    point = fig.source(w, b)(lambda w, b: {"w": w, "b": b})
    key = t(en="This (w, b)", zh="当前的 (w, b)")
    contours.scatter("w", "b", source=point, size=9, color=palette.CURRENT, legend_label=key)
    fig.drag(contours, x=w, y=b)
    fig.legend()
    fig.compact()
    return [model, cost, contours]
