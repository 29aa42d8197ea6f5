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
XS, YS = np.linspace(-5.2, 5.2, 53), np.linspace(-4, 4, 41)
GRID = np.stack(np.meshgrid(XS, YS), axis=-1)
ANGLES = (np.arange(100) + 0.5) * np.pi / 100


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
        sd = _spreads(ratio)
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
        step = 1 if ratio > 2 else 2  # a tighter curve needs a finer grid
        lead = log_densities(r, ratio)[::step, ::step] @ [-1, 1] + stats.logit(prior)
        return dict(zip("xy", stats.level_curve(XS[::step], YS[::step], lead, 0), strict=True))

    add_samples(fig, plot, points, ellipses)
    dashed = {"color": palette.ACCENT, "line_dash": "dashed", "line_width": 3}
    plot.line("x", "y", source=truth, legend_label=t("True Bayes boundary"), **dashed)
    names = {"error": t("LDA's error rate"), "bayes_error": t("Least possible error rate")}

    @fig.readouts(correlation, mismatch, prior, labels=names, formats=dict.fromkeys(names, ".1%"))
    def errors(r: float, ratio: float, prior: float) -> dict[str, Any]:
        coef, intercept = fit(r, ratio, prior)
        w, b = coef[1] - coef[0], intercept[1] - intercept[0]
        # Within a class, w·x + b is normal.
        margins = (MEANS @ w + b) / np.sqrt(w @ covariances(r, ratio) @ w)
        error = stats.normal_cdf(margins * [1, -1]) @ [1 - prior, prior]
        least = error if ratio == 1 else _least_error(r, _spreads(ratio), prior)
        return {"error": error, "bayes_error": least}

    return plot


def _spreads(ratio: float) -> Any:
    """Each class's standard deviation. The mean variance stays 1."""
    return np.array([1, ratio]) * np.sqrt(2 / (1 + ratio**2))


def _least_error(r: float, sd: Any, prior: float) -> float:
    """The Bayes error, where the negative class is the tighter.

    In coordinates that undo the correlation both classes are round, with their means at 0 and
    `distance` on the first axis. The best rule then calls a disc negative.
    """
    distance = (MEANS[1, 0] - MEANS[0, 0]) / np.sqrt(1 - r**2)
    a, b = sd**-2.0
    centre = -b * distance / (a - b)
    odds = (1 - prior) * a / (prior * b)
    radius = np.sqrt(max(0, centre**2 + (2 * np.log(odds) + b * distance**2) / (a - b)))
    # A class's mass in the disc, summed by chords. As a function of the angle the summand is smooth
    # and periodic, so the midpoint rule is exact to rounding.
    x, half_chord = centre + radius * np.cos(ANGLES), radius * np.sin(ANGLES)
    along = stats.normal_pdf(x[:, None], [0, distance], sd)
    across = 1 - 2 * stats.normal_cdf(-half_chord[:, None], 0, sd)
    negative, positive = np.pi * np.mean(along * across * half_chord[:, None], axis=0)
    return float((1 - prior) * (1 - negative) + prior * positive)
