"""Rarer events carry more information; independent probabilities multiply and information adds."""

from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats

CHANCES = np.arange(1, 21) / 20
BITS = (-0.3, 9.3)
SIZE: Any = {"width": 215, "height": 270}  # three fit across a printed page


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    first = fig.slider("a", CHANCES, value=0.5, label="P(A)")
    second = fig.slider("b", CHANCES, value=0.25, label="P(B)")
    both = t("A and B")
    information = t("Information (bits)")
    probability = t("Probability")
    labels = {"p_both": f"P({both})", "bits_a": "h(A)", "bits_b": "h(B)", "bits_both": f"h({both})"}
    formats = dict.fromkeys(labels, t("{:.2f} bits")) | {"p_both": ".4g"}

    @fig.readouts(first, second, labels=labels, formats=formats)
    def measures(a: float, b: float) -> dict[str, Any]:
        bits = stats.self_information([a, b, a * b], base=2)
        return {"p_both": a * b, "bits_a": bits[0], "bits_b": bits[1], "bits_both": bits[2]}

    @fig.source(first, second)
    def now(a: float, b: float) -> dict[str, Any]:
        return {"a": [a], "b": b} | measures(a, b)

    square = figure(
        title=t("Probabilities multiply"),
        x_axis_label="P(A)",
        y_axis_label="P(B)",
        x_range=(-0.04, 1.04),
        y_range=(-0.04, 1.04),
        **SIZE,
    )
    square.grid.visible = False
    square.quad(0, 1, 1, 0, fill_color=None, line_color=palette.FAINT)
    a_look = {"color": palette.SKY, "fill_alpha": 0.3}
    b_look = {"color": palette.GOLD, "fill_alpha": 0.3}
    square.quad(0, "a", 1, 0, source=now, **a_look)
    square.quad(0, 1, "b", 0, source=now, **b_look)
    outline = {"fill_color": None, "line_color": palette.CURRENT, "line_width": 2}
    square.quad(0, "a", "b", 0, source=now, **outline)
    fig.drag(square, x=first, y=second)

    curve = figure(
        title=t("Rare means surprising"),
        x_axis_label=probability,
        y_axis_label=information,
        x_range=(-0.04, 1.04),
        y_range=BITS,
        **SIZE,
    )
    p = np.geomspace(0.002, 1, 80)
    height = stats.self_information(p, base=2)
    curve.line(p, height, color=palette.CURVE, line_width=2, legend_label="−log₂ p")
    events = [
        ("A", "a", "bits_a", "square", palette.SKY, 13),
        ("B", "b", "bits_b", "triangle", palette.GOLD, 13),
        (both, "p_both", "bits_both", "circle", palette.CURRENT, 9),
    ]
    for name, x, y, marker, colour, size in events:
        dot = curve.scatter(
            x, y, source=now, marker=marker, color=colour, size=size, legend_label=name
        )
        tips = [(probability, f"@{x}{{0.[0000]}}"), (information, f"@{y}{{0.00}}")]
        curve.add_tools(HoverTool(renderers=[dot], tooltips=tips))

    bars = figure(
        title=t("Information adds"),
        x_axis_label=t("Event"),
        y_axis_label=information,
        x_range=(-0.6, 2.9),
        y_range=BITS,
        **SIZE,
    )
    bars.xaxis.update(ticker=[0, 1, 2], major_label_overrides={0: "A", 1: "B", 2: both})
    bars.xgrid.visible = False
    bars.vbar(0, 0.7, "bits_a", source=now, **a_look)
    bars.vbar(1, 0.7, "bits_b", source=now, **b_look)
    bars.vbar(2, 0.7, "bits_a", source=now, **a_look)
    bars.vbar(2, 0.7, "bits_both", "bits_a", source=now, **b_look)
    bars.vbar(2, 0.7, "bits_both", source=now, **outline)
    fig.legend()
    fig.compact()
    return [square, curve, bars]
