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
    texts = t(en="Hump", zh="单峰"), t(en="Plateaus", zh="两端平台"), t(en="Stairs", zh="阶梯")
    shape = fig.choice(
        "shape", dict(zip(SHAPES, texts, strict=True)), label=t(en="Truth", zh="真实形状")
    )
    departure = fig.slider(
        "departure",
        np.arange(21) / 20,
        value=0.8,
        label=t(en="Departure from logistic", zh="偏离程度"),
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
    names = {
        "entropy": t(en="Noise H(Y | X)", zh="噪声 H(Y | X)"),
        "kl": t(en="Mean KL gap", zh="平均 KL 差距"),
        "loss": t(en="Expected loss", zh="期望损失"),
    }
    formats = dict.fromkeys(names, t(en="{:.3f} nats", zh="{:.3f} 奈特")) | {"w": ".2f", "b": ".2f"}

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

    shared = {"x_axis_label": t(en="Feature x", zh="特征 x"), "x_range": (-3, 3), "height": 280}
    model = figure(
        title=t(en="The truth and the best fit", zh="真实概率与最佳拟合"),
        y_axis_label="P(Y = 1 | x)",
        y_range=(-0.03, 1.03),
        width=330,
        **shared,
    )
    gap = figure(
        title=t(en="What the fit loses at each x", zh="每个 x 处多付的损失"),
        y_axis_label=t(en="KL divergence (nats)", zh="KL 散度（奈特）"),
        width=290,
        **shared,
    )
    gap.y_range.start = 0
    keys = t(en="Truth", zh="真实概率"), t(en="Best logistic fit", zh="最佳逻辑回归拟合")
    fit = model.line(
        "x", "fit", source=curves, color=palette.CURVE, line_width=3, legend_label=keys[1]
    )
    model.line(
        "x",
        "truth",
        source=curves,
        color=palette.INK,
        line_dash="dashed",
        line_width=2,
        legend_label=keys[0],
    )
    tips = [("x", "@x{0.00}"), (keys[0], "@truth{0.00}"), (keys[1], "@fit{0.00}")]
    model.add_tools(HoverTool(renderers=[fit], tooltips=tips, mode="vline"))

    key = t(en="KL divergence", zh="KL 散度")
    hatch = {"hatch_pattern": "/", "hatch_scale": 10, "hatch_color": palette.GOLD}
    gap.varea(
        "x", 0, "kl", source=curves, color=palette.GOLD, fill_alpha=0.25, legend_label=key, **hatch
    )
    gap.line("x", "kl", source=curves, color=palette.GOLD, line_width=1.5)
    mean = fig.source(shape, departure)(lambda *state: {"kl": summary(*state)["kl"]})
    gap.hspan(
        "kl",
        source=mean,
        color=palette.INK,
        line_dash="dotted",
        line_width=2,
        legend_label=names["kl"],
    )
    fig.legend()
    fig.compact()
    return [model, gap]
