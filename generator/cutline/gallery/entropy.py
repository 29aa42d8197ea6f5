"""Entropy is an area: each outcome is a bar as wide as its probability, as tall as its surprise."""

from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._marks import HERE

COUNTS = range(2, 9)
SKEWS = np.arange(-20, 21) / 20
FINE = np.arange(-100, 101) / 100
SIZE: Any = {"width": 300, "height": 290}
TALLEST = 7  # a taller bar is only a pixel or two wide


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    outcomes = fig.slider("outcomes", COUNTS, value=4, label=t("Outcomes"))
    skew = fig.slider("skew", SKEWS, value=0.3, label=t("Skew"), play=True)
    shares = {n: _distributions(n) for n in COUNTS}
    surprises = {n: stats.self_information(p, base=2) for n, p in shares.items()}
    entropies = {n: stats.entropy(p, base=2) for n, p in shares.items()}
    names = {
        "entropy": t("Entropy"),
        "maximum": t("Maximum, log₂ n"),
        "first": t("P(first outcome)"),
    }
    formats = dict.fromkeys(names, t("{:.2f} bits")) | {"first": ".3f"}

    @fig.readouts(outcomes, skew, labels=names, formats=formats)
    def measures(n: int, s: float) -> dict[str, Any]:
        k = FINE.searchsorted(s)
        return {"entropy": entropies[n][k], "maximum": entropies[n].max(), "first": shares[n][k, 0]}

    @fig.source(outcomes, skew)
    def bars(n: int, s: float) -> dict[str, Any]:
        p, surprise = shares[n][FINE.searchsorted(s)], surprises[n][FINE.searchsorted(s)]
        text = [f"{share:.2f}" if share > 0.12 else "" for share in p]
        return {"middle": p.cumsum() - p / 2, "p": p, "surprise": surprise, "text": text}

    @fig.source(outcomes, skew)
    def point(n: int, s: float) -> dict[str, Any]:
        return {"skew": [s], "entropy": measures(n, s)["entropy"]}

    @fig.source(outcomes)
    def curve(n: int) -> dict[str, Any]:
        return {"skew": FINE, "entropy": entropies[n], "maximum": entropies[n].max()}

    surprise = t("Surprise, −log₂ p (bits)")
    area = figure(
        title=t("The total area is the entropy"),
        x_axis_label=t("Probabilities, side by side"),
        y_axis_label=surprise,
        x_range=(-0.02, 1.02),
        y_range=(-0.8, TALLEST),
        **SIZE,
    )
    area.xgrid.visible = False
    outcome = t("An outcome")
    look = {"color": palette.CURVE, "fill_alpha": 0.25, "legend_label": outcome}
    drawn = area.vbar("middle", "p", "surprise", source=bars, **look)
    area.vbar("middle", "p", -0.7, source=bars, fill_color=palette.GRID, line_color=palette.MUTED)
    small: Any = {"anchor": "center", "text_font_size": "11px"}
    area.text("middle", -0.38, source=bars, **small)
    tips = [("p", "@p{0.000}"), (surprise, "@surprise{0.00}")]
    area.add_tools(HoverTool(renderers=[drawn], tooltips=tips))
    mean = t("Mean height")
    area.hspan("entropy", source=point, color=palette.CURRENT, line_width=2, legend_label=mean)

    hill = figure(
        title=t("Uniform is the maximum"),
        x_axis_label=t("Skew"),
        y_axis_label=t("Entropy (bits)"),
        x_range=(-1.08, 1.08),
        y_range=(-0.1, 3.4),
        **SIZE,
    )
    limit = {"color": palette.MUTED, "line_dash": "dashed", "legend_label": "log₂ n"}
    hill.line("skew", "maximum", source=curve, **limit)
    coin = {"line_dash": "dotted", "legend_label": t("Two outcomes")}
    hill.line(FINE, entropies[2], color=palette.MUTED, line_width=1.5, **coin)
    hill.vspan("skew", source=point, color=palette.FAINT)
    hill.line("skew", "entropy", source=curve, color=palette.CURVE, line_width=3)
    hill.scatter("skew", "entropy", source=point, **HERE)
    fig.drag(hill, x=skew)
    fig.legend()
    fig.compact()
    return [area, hill]


def _distributions(outcomes: int) -> Any:
    """A row for each skew s. Each outcome is (1 − s)/(1 + s) times as likely as the one before.

    So a coin has P(first) = (1 + s)/2, and its curve against s is the binary entropy curve.
    """
    p = stats.skewed(outcomes, 2 * abs(FINE) / (1 + abs(FINE)))
    return np.where(FINE[:, None] < 0, p[:, ::-1], p)
