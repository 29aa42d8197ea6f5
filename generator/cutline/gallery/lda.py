"""LDA's straight boundaries and posterior, beside the true Bayes boundary or on your own table."""

from functools import cache
from typing import Any

import numpy as np

from cutline import Figure, palette, stats, tables
from cutline.gallery import _lda_table
from cutline.gallery._data import need_data
from cutline.gallery._regions import add_samples, ellipse_columns, point_columns, shaded

MEANS = np.array([[-1.2, 0], [1.2, 0]])
CODES = np.repeat([0, 1], 50)
XS, YS = np.linspace(-7, 7, 141), np.linspace(-6, 6, 121)
GRID = np.stack(np.meshgrid(XS, YS), axis=-1)


def draw(
    fig: Figure,
    *,
    data: tables.Table | None = None,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    positive: str | None = None,
    missing: str | None = None,
) -> Any:
    if data is not None:
        return _lda_table.draw(fig, data, {"x": x, "y": y}, label, positive, missing)
    need_data(x=x, y=y, label=label, positive=positive, missing=missing)
    t = fig.text
    prior = fig.slider("prior", np.arange(1, 10) / 10, value=0.5, label=t("Prior of positive"))
    correlation = fig.slider("correlation", np.arange(-4, 5) / 5, value=0.4, label=t("Correlation"))
    ratios = (1, 1.25, 1.5, 2, 2.5, 3)
    mismatch = fig.slider("mismatch", ratios, value=1.5, label=t("Ratio of spreads"))
    classes = t("Negative"), t("Positive")

    @cache
    def covariances(r: float, ratio: float) -> Any:
        sd = np.array([1, ratio]) * np.sqrt(2 / (1 + ratio**2))  # the mean variance stays 1
        return stats.covariance_matrix(sd, sd, r)

    @cache
    def fit(r: float, ratio: float, prior: float) -> tuple[Any, Any]:
        """The discriminants from an endless sample, in which each class weighs as its prior."""
        priors = np.array([1 - prior, prior])
        pooled = np.average(covariances(r, ratio), axis=0, weights=priors)
        model = stats.LdaModel(np.arange(2), MEANS, pooled, priors)
        return model.coef, model.intercept

    @cache
    def log_densities(r: float, ratio: float) -> Any:
        return stats.gaussian_log_density(GRID[..., None, :], MEANS, covariances(r, ratio))

    plot = shaded(fig, (correlation, mismatch, prior), fit, classes, [(-5.2, 5.2), (-3.9, 3.9)])
    plot.match_aspect = True
    plot.xaxis.axis_label, plot.yaxis.axis_label = t("Feature x₁"), t("Feature x₂")

    # Noise of mean exactly 0 and covariance exactly I, so that the sample fills its ellipses.
    noise = np.random.default_rng(3).normal(size=(2, len(CODES) // 2, 2))
    noise = np.linalg.qr(noise - noise.mean(axis=1, keepdims=True)).Q * np.sqrt(noise.shape[1] - 1)

    def sample(r: float, ratio: float) -> Any:
        return stats.gaussian_points(noise, MEANS, covariances(r, ratio)).reshape(-1, 2)

    @fig.source(correlation, mismatch, bits=16)
    def points(r: float, ratio: float) -> dict[str, Any]:
        return point_columns(sample(r, ratio), CODES, classes)

    @fig.source(correlation, mismatch, bits=16)
    def ellipses(r: float, ratio: float) -> dict[str, Any]:
        return ellipse_columns(MEANS, covariances(r, ratio), classes)

    @fig.source(correlation, mismatch, prior, bits=16)
    def truth(r: float, ratio: float, prior: float) -> dict[str, Any]:
        step = 2 if ratio > 2 else 4  # a tighter curve needs a finer grid
        rows, columns = np.s_[20:101:step], np.s_[18:123:step]
        lead = log_densities(r, ratio)[rows, columns] @ [-1, 1] + stats.logit(prior)
        return dict(zip("xy", stats.level_curve(XS[columns], YS[rows], lead, 0), strict=True))

    add_samples(fig, plot, points, ellipses)
    dashed = {"color": palette.ACCENT, "line_dash": "dashed", "line_width": 3}
    plot.line("x", "y", source=truth, legend_label=t("True Bayes boundary"), **dashed)
    names = {"error": t("LDA's error rate"), "bayes_error": t("Least possible error rate")}

    @cache
    def even_fit(r: float, prior: float) -> tuple[Any, Any]:
        model = stats.fit_lda(sample(r, 1), CODES, priors=[1 - prior, prior])
        return model.coef, model.intercept

    @fig.readouts(correlation, mismatch, prior, labels=names, formats=dict.fromkeys(names, ".1%"))
    def errors(r: float, ratio: float, prior: float) -> dict[str, Any]:
        def rule(coef: Any, intercept: Any) -> tuple[Any, Any, Any]:
            """A fit's line, and its error rate: within a class, w·x + b is normal."""
            w, b = coef[1] - coef[0], intercept[1] - intercept[0]
            margins = (MEANS @ w + b) / np.sqrt(w @ covariances(r, ratio) @ w)
            return w, b, stats.normal_cdf(margins * [1, -1]) @ [1 - prior, prior]

        # The best rule wins back the difference of the densities wherever a line disagrees with it.
        # The line for equal spreads is near its boundary, which keeps the sum over the grid small.
        w, b, near = rule(*even_fit(r, prior))
        lead = np.exp(log_densities(r, ratio)) @ [prior - 1, prior]
        excess = np.abs(lead[lead * (GRID @ w + b) < 0]).sum() * (XS[1] - XS[0]) * (YS[1] - YS[0])
        return {"error": rule(*fit(r, ratio, prior))[2], "bayes_error": near - excess}

    return plot
