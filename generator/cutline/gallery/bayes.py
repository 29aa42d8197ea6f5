"""Prior × likelihood for two classes on a line, their posterior, and the boundary between them."""

from typing import Any

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats

PRIORS = np.arange(1, 20) / 20
SEPARATIONS = np.arange(3, 21) / 5  # any closer, and a boundary would leave the plot
REACH = 5.2


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    prior = fig.slider("prior", PRIORS, value=0.2, label=t("Prior of positive"))
    separation = fig.slider("separation", SEPARATIONS, value=2, label=t("Separation"))

    names = {
        "boundary": t("Boundary"),
        "error": t("Error rate"),
        "missed": t("Positives missed"),
        "false_alarms": t("Negatives called positive"),
    }
    formats = dict.fromkeys(names, ".1%") | {"boundary": ".2f"}
    boundaries = {d: stats.normal_boundary([-d / 2, d / 2], PRIORS) for d in SEPARATIONS}

    @fig.readouts(separation, prior, labels=names, formats=formats)
    def summary(d: float, prior: float) -> dict[str, Any]:
        boundary = boundaries[d][PRIORS.searchsorted(prior)]
        missed, false_alarms = stats.normal_cdf([boundary - d / 2, -boundary - d / 2])
        error = prior * missed + (1 - prior) * false_alarms
        return {
            "boundary": boundary,
            "error": error,
            "missed": missed,
            "false_alarms": false_alarms,
        }

    shared = {
        "x_axis_label": t("Feature x"),
        "x_range": (-REACH, REACH),
        "width": 310,
        "height": 280,
    }
    joint = figure(
        title=t("Prior × likelihood"),
        y_axis_label=t("Density"),
        y_range=(0, 0.4),
        **shared,
    )
    posterior = figure(
        title=t("Posterior"),
        y_axis_label=t("P(class | x)"),
        y_range=(-0.03, 1.03),
        **shared,
    )

    # A bell's place depends on one slider and its height on the other, so few arrays are stored.
    z, x = np.linspace(-4, 4, 81), np.linspace(-REACH, REACH, 79)
    bell = stats.normal_pdf(z)

    @fig.source(separation, prior)
    def bells(d: float, prior: float) -> dict[str, Any]:
        return {"x0": z - d / 2, "y0": (1 - prior) * bell, "x1": z + d / 2, "y1": prior * bell}

    @fig.source(separation, prior, bits=16)
    def chances(d: float, prior: float) -> dict[str, Any]:
        p0, p1 = stats.normal_posterior(x, [-d / 2, d / 2], [1 - prior, prior]).T
        return {"x": x, "p0": p0, "p1": p1}

    keys = t("Negative"), t("Positive")
    for k, colour, dash in ((0, palette.NEGATIVE, "dashed"), (1, palette.POSITIVE, "solid")):
        style = {"color": colour, "line_dash": dash, "line_width": 2.5}
        joint.varea(f"x{k}", 0, f"y{k}", source=bells, color=colour, alpha=0.18)
        joint.line(f"x{k}", f"y{k}", source=bells, legend_label=keys[k], **style)
        line = posterior.line("x", f"p{k}", source=chances, **style)
    tips = [("x", "@x{0.0}"), (keys[0], "@p0{0.00}"), (keys[1], "@p1{0.00}")]
    posterior.add_tools(HoverTool(renderers=[line], tooltips=tips, mode="vline"))

    here = fig.source(separation, prior)(lambda *state: {"x": summary(*state)["boundary"]})
    for plot in (joint, posterior):
        plot.vspan(
            "x", source=here, color=palette.CURRENT, line_width=2, legend_label=names["boundary"]
        )
    fig.legend()
    fig.compact()
    return [joint, posterior]
