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
    p = fig.slider("p", CHANCES, value=0.5, label=t("Truth p(heads)"))
    q = fig.slider("q", CHANCES, value=0.95, label=t("Model q(heads)"))

    coins, line = stats.bernoulli(CHANCES), np.linspace(0.01, 0.99, 99)
    entropies = stats.entropy(coins)
    divergences = stats.kl_divergence(coins[:, None], coins)
    curves = stats.cross_entropy(coins[:, None], stats.bernoulli(line))

    def parts(truth: int, model: int) -> dict[str, Any]:
        floor, gap = entropies[truth], divergences[truth, model]
        return {"entropy": floor, "kl": gap, "cross_entropy": floor + gap}

    forward = list(parts(0, 0))
    reverse = [f"reverse_{name}" for name in forward]

    @fig.readouts(p.index, q.index, formats=dict.fromkeys(forward + reverse, ".3f"))
    def summary(p: int, q: int) -> dict[str, Any]:
        return parts(p, q) | dict(zip(reverse, parts(q, p).values(), strict=True))

    names = [t("Entropy"), t("KL divergence"), t("Cross-entropy")]
    unit = t("Nats")
    fig.table([forward, reverse], rows=["(p, q)", "(q, p)"], columns=names, title=unit)

    shared = {"y_axis_label": unit, "y_range": (0, TOP), "height": 300}
    bowl = figure(
        title=t("H(p, q) for every model"),
        x_axis_label=t("Model q(heads)"),
        x_range=(0, 1),
        width=340,
        **shared,
    )
    stacks = figure(
        title=t("Both directions"),
        x_axis_label=t("Which coin is the truth"),
        x_range=(-0.6, 1.6),
        width=240,
        **shared,
    )
    stacks.xaxis.update(ticker=[0, 1], major_label_overrides={0: "p: H(p, q)", 1: "q: H(q, p)"})
    stacks.xgrid.visible = False

    @fig.source(p.index, bits=16)
    def curve(p: int) -> dict[str, Any]:
        return {"q": line, "cross_entropy": curves[p]}

    @fig.source(p.index, q.index, bits=16)
    def both(p: int, q: int) -> dict[str, Any]:
        return {"x": [0, 1]} | {name: [parts(p, q)[name], parts(q, p)[name]] for name in forward}

    now = fig.source(p.index, q.index, bits=16)(lambda p, q: {"x": CHANCES[q], **parts(p, q)})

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

    bowl.hspan("entropy", source=now, color=palette.MUTED, line_dash="dashed", legend_label="H(p)")
    style = {"color": palette.CURVE, "line_width": 3, "legend_label": "H(p, q)"}
    bowl.line("q", "cross_entropy", source=curve, **style)
    bowl.vspan("x", source=now, color=palette.CURRENT, alpha=0.4)
    bowl.scatter("x", "cross_entropy", source=now, color=palette.CURRENT, size=9)
    fig.drag(bowl, x=q)
    fig.legend()
    fig.compact()
    return [bowl, stacks]
