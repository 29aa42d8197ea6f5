"""The best logistic fit to a truth that is not logistic, and the KL divergence that remains."""

from functools import cache
from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats

# x is uniform on [−3, 3]. A mean over these midpoints stands for the expectation.
X = (np.arange(120) + 0.5) / 20 - 3
LOGISTIC = stats.sigmoid(1.5 * X)
SHAPES = {
    "hump": 0.05 + 0.85 * np.exp(-((X - 0.8) ** 2) / 1.5),
    "plateaus": 0.2 + 0.6 * stats.sigmoid(6 * X),
    "stairs": 0.02 + 0.48 * (stats.sigmoid(8 * (X + 1.7)) + stats.sigmoid(8 * (X - 1.7))),
}


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    texts = t("Hump"), t("Plateaus"), t("Stairs")
    shape = fig.choice("shape", dict(zip(SHAPES, texts, strict=True)), label=t("True shape"))
    departure = fig.slider(
        "departure",
        np.arange(21) / 20,
        value=0.8,
        label=t("Departure from logistic"),
        format=".0%",
    )

    @cache
    def fitted(shape: str, departure: float) -> tuple[stats.LogisticModel, dict[str, Any]]:
        truth = (1 - departure) * LOGISTIC + departure * SHAPES[shape]
        model = stats.fit_logistic(X, truth)
        fit = model.predict_proba(X)
        gap = stats.kl_divergence(stats.bernoulli(truth), stats.bernoulli(fit))
        return model, {"x": X, "truth": truth, "fit": fit, "kl": gap}

    curves = fig.source(shape, departure, bits=16)(lambda *state: fitted(*state)[1])
    names = {"entropy": t("Noise H(Y | X)"), "kl": t("Mean KL gap"), "loss": t("Expected loss")}
    formats = dict.fromkeys(names, t("{:.3f} nats")) | {"w": ".2f", "b": ".2f"}

    @fig.readouts(shape, departure, labels=names, formats=formats)
    def summary(shape: str, departure: float) -> dict[str, Any]:
        model, at = fitted(shape, departure)
        return {
            "entropy": stats.entropy(stats.bernoulli(at["truth"])).mean(),
            "kl": at["kl"].mean(),
            "loss": stats.log_loss(at["truth"], model.logits(X)),
            "w": model.coef[0],
            "b": model.intercept,
        }

    shared = {"x_axis_label": t("Feature x"), "x_range": (-3, 3), "height": 280}
    model = figure(
        title=t("The truth and the best fit"),
        y_axis_label="P(Y = 1 | x)",
        y_range=(-0.03, 1.03),
        width=330,
        **shared,
    )
    gap = figure(
        title=t("What the fit loses at each x"),
        y_axis_label=t("KL divergence (nats)"),
        width=290,
        **shared,
    )
    gap.y_range.start = 0
    keys = t("Truth"), t("Best logistic fit")
    fit = model.line(
        "x", "fit", source=curves, color=palette.CURVE, line_width=3, legend_label=keys[1]
    )
    ink = {"color": palette.INK, "line_width": 2}
    model.line("x", "truth", source=curves, line_dash="dashed", legend_label=keys[0], **ink)
    tips = [("x", "@x{0.00}"), (keys[0], "@truth{0.00}"), (keys[1], "@fit{0.00}")]
    model.add_tools(HoverTool(renderers=[fit], tooltips=tips, mode="vline"))

    key = t("KL divergence")
    hatch = {"hatch_pattern": "/", "hatch_scale": 10, "hatch_color": palette.GOLD}
    gap.varea(
        "x", 0, "kl", source=curves, color=palette.GOLD, fill_alpha=0.25, legend_label=key, **hatch
    )
    gap.line("x", "kl", source=curves, color=palette.GOLD, line_width=1.5)
    mean = fig.source(shape, departure)(lambda *state: {"kl": summary(*state)["kl"]})
    gap.hspan("kl", source=mean, line_dash="dotted", legend_label=names["kl"], **ink)
    fig.legend()
    fig.compact()
    return [model, gap]
