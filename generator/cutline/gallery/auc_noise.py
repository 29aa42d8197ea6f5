"""Fresh samples from one population give different ROC curves, and different areas."""

from functools import cache
from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery import _curves

SIZES = (5, 10, 30, 100)  # of each class
SEPARATIONS = (0, 0.5, 1, 2)  # of the classes' means, in standard deviations
FIRST, MOST = 12, 24  # samples drawn
SIZE: Any = {"width": 320, "height": 330}


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    positives = fig.slider("positives", SIZES, value=10, label=t("Positives"))
    separation = fig.slider("separation", SEPARATIONS, value=1, label=t("Separation"))
    drawn = fig.button("draw", range(1, MOST + 1), value=FIRST, label=t("Draw again"))
    names = {"auc": t("AUC of this sample"), "true_auc": t("True AUC")}
    names |= {"spread": t("Standard deviation")}
    shown: Any = {"labels": names, "formats": dict.fromkeys(names, ".3f")}

    @cache
    def samples(n: int, d: float) -> dict[str, Any]:
        """A row for each sample. Its curve keeps only the foot and the top of each step up."""
        sweeps = [stats.cutoff_sweep(np.repeat([1, 0], n), row) for row in scores(n, d)]
        steps = [sweep.fpr[np.flatnonzero(np.diff(sweep.tp))] for sweep in sweeps]
        return {
            "true_auc": np.full(MOST, stats.binormal_auc(d)),
            "number": np.arange(1, MOST + 1),
            "auc": np.array([sweep.auc for sweep in sweeps]),
            "fpr": [np.r_[0, each.repeat(2), 1] for each in steps],
            "tpr": [np.arange(n + 1).repeat(2) / n] * MOST,
        }

    @fig.readouts(positives, separation, drawn, **shown)
    def sample(n: int, d: float, count: int) -> dict[str, Any]:
        return {"auc": samples(n, d)["auc"][count - 1]}

    @fig.readouts(positives, separation, **shown)
    def population(n: int, d: float) -> dict[str, Any]:
        return {"true_auc": stats.binormal_auc(d), "spread": stats.binormal_auc_sd(d, n, n)}

    def rows(columns: tuple[str, ...], *, bits: int, latest: bool) -> Any:
        """A source of the latest sample, or of all those before it."""

        def chosen(n: int, d: float, count: int) -> dict[str, Any]:
            part = slice(count - 1, count) if latest else slice(count - 1)
            return {name: samples(n, d)[name][part] for name in columns}

        return fig.source(positives, separation, drawn, bits=bits)(chosen)

    rates = _curves.names(fig)
    roc = figure(title="ROC", x_range=(-0.04, 1.04), y_range=(-0.04, 1.04), **SIZE)
    roc.xaxis.axis_label, roc.yaxis.axis_label = rates["fpr"], rates["tpr"]
    areas = figure(title=t("The area of each"), x_range=(0, 1.03), y_range=(0, MOST + 1), **SIZE)
    areas.xaxis.axis_label, areas.yaxis.axis_label = "AUC", t("Sample number")
    roc.grid.visible = areas.grid.visible = False

    @fig.source(positives, separation)
    def band(n: int, d: float) -> dict[str, Any]:
        middle, spread = population(n, d).values()
        return {"low": middle - 2 * spread, "middle": middle, "high": min(middle + 2 * spread, 1)}

    key = t("± 2 standard deviations")
    shade: Any = {"color": palette.MUTED, "alpha": 0.14, "line_width": 0}
    areas.quad("low", "high", MOST + 1, 0, source=band, legend_label=key, **shade)
    for latest, colour, alpha, width, key in (
        (False, palette.CURVE, 0.3, 1.5, t("Earlier samples")),
        (True, palette.POSITIVE, 1, 3, t("This sample")),
    ):
        curves = rows(("fpr", "tpr"), bits=8, latest=latest)
        look: Any = {"color": colour, "legend_label": key}
        roc.multi_line("fpr", "tpr", source=curves, alpha=alpha, line_width=width, **look)
        dots = rows(("auc", "true_auc", "number"), bits=32, latest=latest)
        areas.segment("true_auc", "number", "auc", "number", source=dots, color=colour, alpha=0.5)
        areas.scatter("auc", "number", source=dots, size=3 + 2 * width, **look)

    @fig.source(separation, bits=16)
    def truth(d: float) -> dict[str, Any]:
        fpr, tpr = stats.binormal_rates(np.linspace(-2.5, 4.5, 29), d)
        return {"fpr": fpr, "tpr": tpr}

    dashed: Any = {"color": palette.CURRENT, "line_dash": "dashed", "line_width": 1.5}
    roc.line("fpr", "tpr", source=truth, legend_label=t("The population"), **dashed)
    areas.vspan("middle", source=band, **dashed)
    fig.legend()
    fig.compact()
    return [roc, areas]


def scores(size: int, separation: float) -> Any:
    """A row for each sample: the scores of its positives, then those of as many negatives."""
    noise = np.random.default_rng([60, size]).normal(size=(MOST, 2 * size))
    return noise + np.repeat([separation, 0], size)
