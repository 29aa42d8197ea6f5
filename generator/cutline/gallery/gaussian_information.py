"""Learning one normal variable narrows another, and each halving of its width is one bit."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._marks import HERE, write

CORRELATIONS = np.r_[-0.99, -0.97, np.arange(-19, 20) / 20, 0.97, 0.99]
MASSES = np.array([0.25, 0.5, 0.75, 0.95])  # within each ring of the joint density
Z = np.linspace(-3.3, 3.3, 45)
# The densities of Y lie on their sides, to the right of the joint density.
BASE, BELL = 3.3, 3 * stats.normal_pdf(Z)
NARROWEST = 0.31  # the least standard deviation whose peak fits at that scale


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    correlation = fig.slider("correlation", CORRELATIONS, value=0.8, label=t("Correlation ρ"))
    seen = fig.slider("x", np.arange(-4, 5) / 2, value=1, label=t("Observed X"))
    names = {"conditional_sd": t("Standard deviation of Y, given X")}
    names |= {"information": t("Mutual information")}
    formats = {"conditional_sd": ".2f", "information": t("{:.2f} bits")}

    @fig.readouts(correlation, labels=names, formats=formats)
    def measures(r: float) -> dict[str, Any]:
        information = stats.gaussian_mutual_information(r, base=2)
        return {"conditional_sd": np.sqrt(1 - r**2), "information": information}

    @fig.source(correlation, bits=16)
    def rings(r: float) -> dict[str, Any]:
        covariance = stats.covariance_matrix(1, 1, r)
        x, y = zip(
            *(stats.covariance_ellipse([0, 0], covariance, mass=m, count=41) for m in MASSES),
            strict=True,
        )
        return {"x": x, "y": y}

    @fig.source(correlation, seen, bits=16)
    def after(r: float, x: float) -> dict[str, Any]:
        sd = np.sqrt(1 - r**2)
        return {"y": r * x + sd * Z, "density": BASE + BELL / max(sd, NARROWEST)}

    @fig.source(correlation, bits=16)
    def before(r: float) -> dict[str, Any]:
        """It shrinks with the other where that would not fit, so that their areas stay equal."""
        return {"y": Z, "density": BASE + BELL * min(np.sqrt(1 - r**2) / NARROWEST, 1)}

    @fig.source(correlation, seen, bits=16)
    def cut(r: float, x: float) -> dict[str, Any]:
        sd = np.sqrt(1 - r**2)
        return {"x": x, "low": r * x - sd, "high": r * x + sd}

    joint: Any = figure(
        title=t("The joint density, and a slice of it"),
        y_axis_label="Y",
        x_range=(-3, 7.4),
        y_range=(-3.4, 3.4),
        match_aspect=True,
        height=320,
        width=450,
    )
    joint.grid.visible = False
    joint.xaxis.update(ticker=[-2, 0, 2], major_label_overrides={0: "X = 0"})
    joint.yaxis.ticker = [-2, 0, 2]
    joint.patches("x", "y", source=rings, color=palette.NEGATIVE, alpha=0.16, line_color=None)
    joint.vspan("x", source=cut, color=palette.CURRENT)
    for end in ("low", "high"):
        joint.segment("x", end, BASE, end, source=cut, color=palette.POSITIVE, line_dash="dotted")
    key = t("± 1 standard deviation")
    look = {"color": palette.POSITIVE, "line_width": 5, "legend_label": key}
    joint.segment("x", "low", "x", "high", source=cut, **look)
    shade = {"color": palette.MUTED, "fill_alpha": 0.15, "legend_label": t("Y, before")}
    joint.patch("density", "y", source=before, **shade)
    shade = {"color": palette.POSITIVE, "fill_alpha": 0.3, "legend_label": t("Y, once X is known")}
    joint.patch("density", "y", source=after, line_width=2, **shade)
    fig.drag(joint, x=seen)

    curve: Any = figure(
        title=t("Mutual information"),
        x_axis_label=t("Correlation ρ"),
        y_axis_label=t("Bits"),
        x_range=(-1.08, 1.08),
        y_range=(-0.12, 3.4),
        height=320,
        width=230,
    )
    curve.yaxis.ticker, curve.xgrid.visible = [0, 1, 2, 3], False
    for bits, share in enumerate(("1/2", "1/4", "1/8"), 1):
        write(curve, -0.4, bits, t("{} as wide").format(share), palette.MUTED, "bottom_center")
    fine = np.tanh(np.linspace(-3.1, 3.1, 51))
    information = stats.gaussian_mutual_information(fine, base=2)
    curve.line(fine, information, color=palette.CURVE, line_width=3)
    point = fig.source(correlation)(lambda r: {"r": r, **measures(r)})
    curve.scatter("r", "information", source=point, **HERE)
    curve.vspan("r", source=point, color=palette.CURRENT, alpha=0.4)
    fig.drag(curve, x=correlation)
    fig.legend()
    fig.compact()
    return [joint, curve]
