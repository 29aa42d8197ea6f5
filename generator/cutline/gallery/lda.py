"""LDA's straight boundaries and posterior, beside the true Bayes boundary or on your own table."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from bokeh.models import HoverTool, NoOverlap
from bokeh.plotting import figure

from cutline import Figure, FigureError, PlainText, palette, stats, tables
from cutline.gallery._classes import drawn_rows, looks, padded, shortened
from cutline.gallery._data import Reading, need_data, pass_on

ODDS = (1, 3, 19)  # against the nearest rival; the shading deepens at each
MEANS = np.array([[-1.2, 0], [1.2, 0]])
EACH = 50


def draw(
    fig: Figure,
    *,
    data: Path | None = None,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    missing: str | None = None,
    **reading: Unpack[Reading],
) -> Any:
    fig.legend()
    fig.compact()
    if not data:
        need_data(x=x, y=y, label=label, missing=missing, **reading)
        return _two_gaussians(fig)
    table = tables.read_table(data, **reading)
    read = tables.labelled_features(table, label=label, features={"x": x, "y": y}, missing=missing)
    pass_on(fig, read.notices, read.dropped)
    return _table(fig, read)


def _two_gaussians(fig: Figure) -> Any:
    t = fig.text
    prior = fig.slider(
        "prior", np.arange(1, 10) / 10, value=0.5, label=t(en="Prior of positive", zh="正类的先验")
    )
    correlation = fig.slider(
        "correlation", np.arange(-4, 5) / 5, value=0.4, label=t(en="Correlation", zh="相关系数")
    )
    label = t(en="Ratio of spreads", zh="标准差之比")
    mismatch = fig.slider("mismatch", (1, 1.25, 1.5, 2, 2.5, 3), value=1.5, label=label)

    def covariances(r: float, ratio: float) -> Any:
        sd = np.array([1, ratio]) * np.sqrt(2 / (1 + ratio**2))  # the mean variance stays 1
        return stats.covariance_matrix(sd, sd, r)

    # Noise of mean exactly 0 and covariance exactly I: a fit to the sample has no sampling error.
    noise = np.random.default_rng(3).normal(size=(2, EACH, 2))
    noise = np.linalg.qr(noise - noise.mean(axis=1, keepdims=True)).Q * np.sqrt(EACH - 1)
    codes, classes = (
        np.repeat([0, 1], EACH),
        (t(en="Negative", zh="负类"), t(en="Positive", zh="正类")),
    )

    def sample(r: float, ratio: float) -> Any:
        return stats.gaussian_points(noise, MEANS, covariances(r, ratio)).reshape(-1, 2)

    @cache
    def model(r: float, prior: float) -> stats.LdaModel:
        return stats.fit_lda(
            sample(r, 1), codes, priors=[1 - prior, prior]
        )  # the same at any ratio

    box = (-5.2, 5.2), (-3.9, 3.9)
    plot = _shaded(
        fig,
        (correlation, prior),
        model,
        classes,
        box,
        (t(en="Feature x₁", zh="特征 x₁"), t(en="Feature x₂", zh="特征 x₂")),
    )
    style = looks(codes, classes)
    points = fig.source(correlation, mismatch, bits=16)(lambda *state: _xy(sample(*state)) | style)
    rings = fig.source(correlation, mismatch, bits=16)(
        lambda *state: _rings(MEANS, covariances(*state), classes)
    )
    _samples(fig, plot, points, rings)

    xs, ys = np.linspace(-7, 7, 141), np.linspace(-6, 6, 121)
    grid = np.stack(np.meshgrid(xs, ys), axis=-1)

    @cache
    def log_densities(r: float, ratio: float) -> Any:
        return stats.gaussian_log_density(grid[..., None, :], MEANS, covariances(r, ratio))

    @fig.source(correlation, mismatch, prior, bits=16)
    def truth(r: float, ratio: float, prior: float) -> dict[str, Any]:
        log_ratio = log_densities(r, ratio) @ [-1, 1]
        step = 2 if ratio > 2 else 4  # a tighter curve needs a finer grid
        seen = np.s_[20:101:step], np.s_[18:123:step]
        curve = stats.level_curve(
            xs[seen[1]], ys[seen[0]], log_ratio[seen], -float(stats.logit(prior))
        )
        return dict(zip("xy", curve, strict=True))

    key = t(en="True Bayes boundary", zh="真实的贝叶斯边界")
    plot.line(
        "x",
        "y",
        source=truth,
        color=palette.ACCENT,
        line_dash="dashed",
        line_width=3,
        legend_label=key,
    )

    names = {
        "error": t(en="LDA's error rate", zh="LDA 的错误率"),
        "bayes_error": t(en="Least possible error rate", zh="贝叶斯错误率"),
    }

    @fig.readouts(correlation, mismatch, prior, labels=names, formats=dict.fromkeys(names, ".1%"))
    def errors(r: float, ratio: float, prior: float) -> dict[str, Any]:
        fit = model(r, prior)
        w, b = [-1, 1] @ fit.coef, [-1, 1] @ fit.intercept
        # Within a class, w·x + b is normal.
        margins = (MEANS @ w + b) / np.sqrt(w @ covariances(r, ratio) @ w)
        error = stats.normal_cdf(margins * [1, -1]) @ fit.priors
        # The best rule wins back the difference of the densities wherever LDA disagrees with it.
        lead = np.exp(log_densities(r, ratio)) @ (fit.priors * [-1, 1])
        excess = np.abs(lead[lead * (grid @ w + b) < 0]).sum() * (xs[1] - xs[0]) * (ys[1] - ys[0])
        return {"error": error, "bayes_error": error - excess}

    return plot


def _table(fig: Figure, read: tables.LabelledFeatures) -> Any:
    t = fig.text
    fit, last = _fit(read), len(read.classes) - 1
    name = shortened(read.classes, 24)[last]
    share = fit.priors[last]
    steps = np.r_[0.01, 0.02, np.arange(1, 20) / 20, 0.98, 0.99]
    values = np.sort(np.r_[share, steps[np.abs(steps - share) > 0.002]])
    label = PlainText(t(en="Prior of {}", zh="{} 的先验").format(name))
    prior = fig.slider("prior", values, value=share, label=label, format=lambda p: f"{p:.3g}")

    def model(prior: float) -> stats.LdaModel:
        return fit.with_priors(np.r_[fit.priors[:last] * (1 - prior) / (1 - share), prior])

    # The other classes keep their proportions, so each sample's best rival is the same throughout.
    scores = fit.discriminants(read.values)
    rival, lead = scores[:, :last].argmax(axis=1), scores[:, last] - scores[:, :last].max(axis=1)
    names = {
        "called": PlainText(t(en="Called {}", zh="判为 {}").format(name)),
        "mistakes": t(en="Misclassified", zh="分错的样本"),
        "samples": t(en="Samples", zh="样本数"),
        "error": t(en="Training error", zh="训练错误率"),
    }

    @fig.readouts(prior, labels=names, formats={"error": ".1%"})
    def errors(prior: float) -> dict[str, Any]:
        called = lead > stats.logit(share) - stats.logit(prior)
        wrong = np.where(called, last, rival) != read.codes
        return {
            "called": called.sum(),
            "mistakes": wrong.sum(),
            "samples": len(wrong),
            "error": wrong.mean(),
        }

    rings = _rings(fit.means, fit.covariance, read.classes)
    box = [padded(np.r_[read.values[:, i], rings[axis].ravel()]) for i, axis in enumerate("xy")]
    plot = _shaded(fig, (prior,), model, read.classes, box, shortened(read.names, 36))
    rows = drawn_rows(read.codes)
    if len(rows) < len(read.codes):
        drawn = {"drawn": t(en="Samples drawn", zh="画出的样本")}
        fig.readouts(labels=drawn)(lambda: {"drawn": len(rows)})
    points = fig.source()(lambda: _xy(read.values[rows]) | looks(read.codes[rows], read.classes))
    dots = _samples(fig, plot, points, fig.source(bits=16)(lambda: rings))
    x, y, kind = shortened([*read.names, read.label], 36)
    plot.add_tools(HoverTool(renderers=[dots], tooltips=[(kind, "@name"), (x, "@x"), (y, "@y")]))
    return plot


def _fit(read: tables.LabelledFeatures) -> stats.LdaModel:
    try:
        return stats.fit_lda(read.values, read.codes)
    except ValueError as error:
        x, y = names = [repr(name) for name in shortened(read.names, 60)]
        cause = str(error).removesuffix("; drop one")
        if "collinear" in cause:
            cause = cause.replace("features [0, 1]", f"columns {x} and {y}")
        else:
            cause = re.sub(r"^feature (\d)", lambda found: f"column {names[int(found[1])]}", cause)
        hint = "rescale the columns, or set `x` and `y` to others"
        if "singular" in cause:
            hint = "set `x` or `y` to another column"
        elif "too few" in cause:
            hint = "add rows, or set `label` to a column with fewer classes"
        raise FigureError(f"LDA cannot be fitted: {cause}", hint) from None


def _shaded(
    fig: Figure,
    controls: Any,
    model: Callable[..., stats.LdaModel],
    classes: Any,
    box: Any,
    names: Any,
) -> Any:
    """A plot of each class's region, stronger where the class is more certain."""
    plot = figure(
        title=fig.text(en="Bands: odds 3:1, 19:1", zh="色带：后验比 3:1、19:1"),
        x_axis_label=PlainText(names[0]),
        y_axis_label=PlainText(names[1]),
        x_range=box[0],
        y_range=box[1],
        width=530,
        height=370,
    )
    plot.grid.visible, plot.xaxis.major_label_policy = False, NoOverlap()
    beyond = [padded(np.array(side)) for side in box]  # keeps the outer edges out of sight
    colours = looks(range(len(classes)), classes)["colour"] * len(ODDS)

    @cache
    def regions(*state: float) -> list[Any]:
        fit = model(*state)
        return [
            polygon
            for odds in ODDS
            for polygon in stats.decision_regions(
                fit.coef, fit.intercept, *beyond, margin=np.log(odds)
            )
        ]

    @fig.source(*controls, bits=16)
    def bands(*state: float) -> dict[str, Any]:
        return dict(zip("xy", zip(*regions(*state), strict=True), strict=True)) | {
            "colour": colours
        }

    @fig.source(*controls, bits=16)
    def borders(*state: float) -> dict[str, Any]:
        outlines = regions(*state)[: len(classes)]
        return {
            axis: np.concatenate([np.r_[p[i], p[i][:1], np.nan] for p in outlines])
            for i, axis in enumerate("xy")
        }

    plot.patches("x", "y", source=bands, fill_color="colour", fill_alpha=0.075, line_color=None)
    key = fig.text(en="LDA boundary", zh="LDA 边界")
    plot.line("x", "y", source=borders, color=palette.CURRENT, line_width=1.5, legend_label=key)
    return plot


def _samples(fig: Figure, plot: Any, points: Any, rings: Any) -> Any:
    key = fig.text(en="90% of a class's Gaussian", zh="各类高斯分布的 90% 椭圆")
    plot.multi_line("x", "y", source=rings, color="colour", line_width=1.5, legend_label=key)
    style = {"color": "colour", "marker": "marker", "size": 6, "fill_alpha": 0.55}
    return plot.scatter("x", "y", source=points, legend_field="name", **style)


def _xy(points: Any) -> dict[str, Any]:
    return {"x": points[:, 0], "y": points[:, 1]}


def _rings(means: Any, covariances: Any, classes: Any) -> dict[str, Any]:
    x, y = stats.covariance_ellipse(means, covariances, count=49)
    return {"x": x, "y": y, "colour": looks(range(len(classes)), classes)["colour"]}
