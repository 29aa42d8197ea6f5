"""Entropy and KL divergence stack into cross-entropy, differently in the two directions."""

from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats

CHANCES = np.arange(1, 20) / 20
TOP = 3.1  # nats; a little over the largest cross-entropy of two of the chances


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    p = fig.slider("p", CHANCES, value=0.5, label=t(en="Truth p(heads)", zh="真实 p(正面)"))
    q = fig.slider("q", CHANCES, value=0.95, label=t(en="Model q(heads)", zh="模型 q(正面)"))

    coins, line = stats.bernoulli(CHANCES), np.linspace(0.01, 0.99, 99)
    entropies = stats.entropy(coins)
    divergences = stats.kl_divergence(coins[:, None], coins)
    curves = stats.cross_entropy(coins[:, None], stats.bernoulli(line))

    def parts(truth: float, model: float) -> dict[str, Any]:
        i, j = CHANCES.searchsorted([truth, model])
        floor, gap = entropies[i], divergences[i, j]
        return {"entropy": floor, "kl": gap, "cross_entropy": floor + gap}

    forward = list(parts(0.5, 0.5))
    reverse = [f"reverse_{name}" for name in forward]

    @fig.readouts(p, q, formats=dict.fromkeys(forward + reverse, ".3f"))
    def summary(p: float, q: float) -> dict[str, Any]:
        return parts(p, q) | dict(zip(reverse, parts(q, p).values(), strict=True))

    names = [
        t(en="Entropy", zh="熵"),
        t(en="KL divergence", zh="KL 散度"),
        t(en="Cross-entropy", zh="交叉熵"),
    ]
    unit = t(en="Nats", zh="奈特")
    fig.table([forward, reverse], rows=["(p, q)", "(q, p)"], columns=names, title=unit)

    shared = {"y_axis_label": unit, "y_range": (0, TOP), "height": 300}
    bowl = figure(
        title=t(en="H(p, q) for every model", zh="各个模型的 H(p, q)"),
        x_axis_label=t(en="Model q(heads)", zh="模型 q(正面)"),
        x_range=(0, 1),
        width=340,
        **shared,
    )
    stacks = figure(
        title=t(en="Both directions", zh="两个方向"),
        x_axis_label=t(en="Which coin is the truth", zh="以哪枚硬币为真实分布"),
        x_range=(-0.6, 1.6),
        width=240,
        **shared,
    )
    stacks.xaxis.update(ticker=[0, 1], major_label_overrides={0: "p: H(p, q)", 1: "q: H(q, p)"})
    stacks.xgrid.visible = False

    @fig.source(p, bits=16)
    def curve(p: float) -> dict[str, Any]:
        return {"q": line, "cross_entropy": curves[CHANCES.searchsorted(p)]}

    @fig.source(p, q, bits=16)
    def both(p: float, q: float) -> dict[str, Any]:
        return {"x": [0, 1]} | {name: [parts(p, q)[name], parts(q, p)[name]] for name in forward}

    now = fig.source(p, q, bits=16)(lambda p, q: {"x": q, **parts(p, q)})
    floor = fig.source(p)(lambda p: {"entropy": parts(p, p)["entropy"]})

    below = {"color": palette.SKY, "fill_alpha": 0.55, "legend_label": names[0]}
    above = {"color": palette.GOLD, "fill_alpha": 0.25, "legend_label": names[1]}
    above |= {"hatch_pattern": "/", "hatch_scale": 10, "hatch_color": palette.GOLD}
    for plot, source, width in ((bowl, now, 0.035), (stacks, both, 0.6)):
        bars = [
            plot.vbar("x", width, "entropy", source=source, **below),
            plot.vbar("x", width, "cross_entropy", "entropy", source=source, **above),
        ]
    tips = [(label, f"@{name}{{0.00}}") for label, name in zip(names, forward, strict=True)]
    stacks.add_tools(HoverTool(renderers=bars, tooltips=tips))

    bowl.hspan(
        "entropy", source=floor, color=palette.MUTED, line_dash="dashed", legend_label="H(p)"
    )
    style = {"color": palette.CURVE, "line_width": 3, "legend_label": "H(p, q)"}
    bowl.line("q", "cross_entropy", source=curve, **style)
    bowl.vspan("x", source=now, color=palette.CURRENT, alpha=0.4)
    bowl.scatter("x", "cross_entropy", source=now, color=palette.CURRENT, size=9)
    fig.drag(bowl, x=q)
    fig.legend()
    fig.compact()
    return [bowl, stacks]
