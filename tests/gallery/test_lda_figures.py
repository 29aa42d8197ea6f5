import csv
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from bokeh.models import HoverTool
from pytest import approx
from scipy import integrate, optimize, stats
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from cutline import Figure, FigureError, PlainText, tables
from cutline.figures.compiler import compile_drawn
from cutline.gallery import bayes, lda
from cutline.gallery._regions import ODDS
from support import said

IRIS = Path(__file__).parents[2] / "content/data/iris.csv"


def drawn(module, **options):
    fig = Figure()
    return fig, module.draw(fig, **options)


def readout(fig, name, **state):
    group = fig.parts.readouts[name]
    rows = {axis.name: axis.values[0] for axis in group.states.axes}
    values = np.reshape(group.values[name], [len(row) for row in rows.values()])
    return values[tuple(row.index(state[control]) for control, row in rows.items())]


def plotted(fig, name):
    return next(s.model.data for s in fig.parts.sources if s.model.name == name)


def saved(folder, columns):
    with (folder / "own.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return folder / "own.csv"


def gaussians(correlation, ratio):
    shape = np.array([[1, correlation], [correlation, 1]]) * 2 / (1 + ratio**2)
    return [
        stats.multivariate_normal([-1.2, 0], shape),
        stats.multivariate_normal([1.2, 0], shape * ratio**2),
    ]


def predictions(X, y, priors):
    """The largest of prior × likelihood, by SciPy's densities."""
    groups = [X[y == k] for k in range(len(priors))]
    within = np.concatenate([group - group.mean(axis=0) for group in groups])
    pooled = np.cov(within.T, ddof=len(priors))
    densities = [stats.multivariate_normal(g.mean(axis=0), pooled).logpdf(X) for g in groups]
    return np.argmax(np.transpose(densities) + np.log(priors), axis=1)


@pytest.fixture(scope="module")
def line():
    return drawn(bayes)[0]


@pytest.fixture(scope="module")
def plane():
    return drawn(lda)[0]


@pytest.mark.parametrize(("prior", "d"), [(0.05, 0.6), (0.05, 1), (0.2, 2), (0.5, 3), (0.95, 4)])
def test_the_boundary_is_where_the_curves_cross_and_the_error_their_overlap(line, prior, d):
    def joint(x):
        return np.array([1 - prior, prior]) * np.exp(-((x - np.array([-d, d]) / 2) ** 2) / 2)

    crossing = optimize.brentq(lambda x: np.log(joint(x)) @ [1, -1], -9, 9)
    overlap, _ = integrate.quad(lambda x: joint(x).min(), -12, 12, points=[crossing])
    state = {"prior": prior, "separation": d}
    assert readout(line, "boundary", **state) == approx(crossing, abs=1e-9)
    assert readout(line, "error", **state) == approx(overlap / np.sqrt(2 * np.pi))
    assert readout(line, "missed", **state) == approx(stats.norm.cdf(crossing, d / 2))


def test_the_posterior_is_each_curves_share_and_the_boundary_stays_in_sight(line):
    data = plotted(line, "chances")
    negative, positive = 0.8 * stats.norm.pdf(data["x"], -1), 0.2 * stats.norm.pdf(data["x"], 1)
    assert data["p1"] == approx(positive / (negative + positive))
    assert np.abs(line.parts.readouts["boundary"].values["boundary"]).max() < bayes.REACH


@pytest.mark.parametrize(
    ("prior", "r", "ratio"), [(0.5, 0.4, 1.5), (0.1, -0.8, 1), (0.9, 0.8, 3), (0.3, 0, 2.5)]
)
def test_both_error_rates_agree_with_integration(plane, prior, r, ratio):
    axis = np.arange(-7, 7, 0.03) + 0.007
    points = np.stack(np.meshgrid(axis, axis + 0.011), axis=-1)

    def joint(negative, positive):
        return (1 - prior) * negative.pdf(points), prior * positive.pdf(points)

    negative, positive = gaussians(r, ratio)
    pooled = (1 - prior) * negative.cov + prior * positive.cov
    fitted = [stats.multivariate_normal(each.mean, pooled) for each in (negative, positive)]
    truth, called = joint(negative, positive), np.less(*joint(*fitted))
    state = {"prior": prior, "correlation": r, "mismatch": ratio}
    error, least = np.where(called, *truth).sum() * 0.03**2, np.minimum(*truth).sum() * 0.03**2
    assert readout(plane, "error", **state) == approx(error, abs=1e-3)
    assert readout(plane, "bayes_error", **state) == approx(least, abs=1e-5)


def test_the_least_error_is_exact(plane):
    """The boundary is a circle once the classes are made round, and a round normal's squared
    distance from any point is a noncentral chi-squared.
    """
    for prior, r, ratio in product(np.arange(1, 10) / 10, (-0.8, 0, 0.4), (1.25, 1.5, 2, 2.5, 3)):
        classes, shares = gaussians(r, ratio), np.array([1 - prior, prior])
        whiten = np.linalg.inv(np.linalg.cholesky([[1, r], [r, 1]]))
        means = np.array([whiten @ each.mean for each in classes])
        variances = np.array([each.cov[0, 0] for each in classes])
        weights = np.array([1, -1]) / variances
        centre = weights @ means / weights.sum()
        gaps = ((means - centre) ** 2).sum(axis=1)
        lead_at_centre = (np.log(shares / variances) - gaps / variances / 2) @ [1, -1]
        squared_radius = 2 * lead_at_centre / weights.sum()
        inside = stats.ncx2.cdf(squared_radius / variances, 2, gaps / variances)
        found = readout(plane, "bayes_error", prior=prior, correlation=r, mismatch=ratio)
        assert found == approx(shares @ [1 - inside[0], inside[1]], abs=1e-10)


def test_the_covariances_are_pooled_by_the_prior(plane):
    assert readout(plane, "error", prior=0.1, correlation=0, mismatch=3) == approx(0.026, abs=5e-4)


def test_the_true_boundary_joins_points_of_equal_density(plane):
    curve = plotted(plane, "truth")
    points = np.c_[curve["x"], curve["y"]][~np.isnan(curve["x"])]
    negative, positive = gaussians(0.4, 1.5)
    assert len(points) > 20
    assert negative.logpdf(points) == approx(positive.logpdf(points), abs=0.03)


def test_the_shading_deepens_at_the_stated_odds(plane):
    bands, (negative, positive) = plotted(plane, "bands"), gaussians(0.4, 1)
    for odds, x, y in zip(ODDS, bands["x"][1::2], bands["y"][1::2], strict=True):
        corners = np.c_[x, y]
        assert np.exp(positive.logpdf(corners) - negative.logpdf(corners)).min() == approx(odds)


def test_the_sample_gives_the_drawn_line_and_lies_within_the_axes(plane):
    [source] = [s for s in plane.parts.sources if "marker" in s.model.data]
    points = np.c_[source.model.data["x"], source.model.data["y"]]
    fit = LinearDiscriminantAnalysis().fit(points, np.repeat([0, 1], 50))
    assert fit.coef_[0, 1] / fit.coef_[0, 0] == approx(-0.4)
    assert all((np.abs([d["x"], d["y"]]).max(axis=1) < [5.2, 3.9]).all() for d in source.samples)


def test_iris_is_classified_as_bayes_rule_says_at_every_prior():
    fig, _ = drawn(lda, data=IRIS, x="petal_length", y="petal_width")
    X, y = load_iris(return_X_y=True)
    for prior in fig.parts.controls["prior"].values[0]:
        called = predictions(X[:, 2:], y, [(1 - prior) / 2, (1 - prior) / 2, prior])
        assert readout(fig, "mistakes", prior=prior) == np.sum(called != y)
        assert readout(fig, "called", prior=prior) == np.sum(called == 2)
    score = LinearDiscriminantAnalysis().fit(X[:, 2:], y).score(X[:, 2:], y)
    assert readout(fig, "error", prior=1 / 3) == approx(1 - score)


def test_options_about_a_table_need_one():
    with pytest.raises(FigureError, match="describes a table"):
        drawn(lda, x="petal_length")


def test_names_stay_plain_text(tmp_path):
    x, y = np.random.default_rng(0).normal(size=(2, 20))
    classes = ["</script><img src=x>", "$$x$$", "@x", "a b", "类别{}" * 90]
    fig, plot = drawn(lda, data=saved(tmp_path, {"$$x$$": x, "@y <b>": y, "the kind": classes * 4}))
    assert isinstance(plot.xaxis.axis_label, PlainText)
    assert isinstance(plot.yaxis.axis_label, PlainText)
    # Bokeh expands only the second half of each pair.
    tips = [("the kind", "@name"), ("$$x$$", "@x"), ("@y <b>", "@y")]
    assert plot.select_one(HoverTool).tooltips == tips
    compiled = compile_drawn(fig.parts, plot, {})
    assert not said(compiled, "warning")
    assert "<img" not in compiled.picture
    assert not any("mathjax" in bundle for bundle in compiled.bundles)


@pytest.mark.parametrize(
    ("b", "kind", "cause"),
    [
        ([2.5] * 5, "aaabb", "column 'b' is constant"),
        ([1, 3, 9, 5, 17], "aaabb", "columns 'a' and 'b' are collinear"),
        ([1, 7, 2, 5, 3], "abcdd", "too few samples"),
    ],
)
def test_a_table_that_cannot_be_fitted_names_its_cause(tmp_path, b, kind, cause):
    data = saved(tmp_path, {"a": [0.5, 1.5, 4.5, 2.5, 8.5], "b": b, "kind": kind})
    with pytest.raises(FigureError, match=cause) as refusal:
        drawn(lda, data=data, x="a", y="b", label="kind")
    assert refusal.value.hint


def test_scale_changes_nothing_and_a_class_may_have_one_sample(tmp_path):
    y = np.repeat([0, 1, 2], [30, 30, 1])
    X = np.random.default_rng(2).normal(y[:, None], size=(61, 2))
    data = saved(tmp_path, {"a": 1e9 + X[:, 0], "b": 1e-12 * X[:, 1], "kind": y})
    fig, _ = drawn(lda, data=data)
    for prior in (1 / 61, 0.5):
        called = predictions(X, y, [(1 - prior) / 2, (1 - prior) / 2, prior])
        assert readout(fig, "mistakes", prior=prior) == np.sum(called != y)


def test_incomplete_rows_can_be_dropped(tmp_path):
    columns = {"a": [0.5, 1.5, 4.5, "", 8.5], "b": [1.5, 7, 2, 5, 3], "kind": "aabbb"}
    fig, _ = drawn(lda, data=saved(tmp_path, columns), missing="drop")
    assert (readout(fig, "dropped"), readout(fig, "samples", prior=0.5)) == (1, 4)


@pytest.mark.parametrize(("rows", "classes"), [(10**6, 2), (2000, 20)])
def test_a_large_table_gives_exact_numbers_in_a_small_page(monkeypatch, rows, classes):
    y = np.arange(rows) % classes
    X = np.random.default_rng(1).normal(np.c_[y % 5, y // 5])
    names = tuple(f"c{k}" for k in range(classes))
    read = tables.LabelledFeatures("kind", names, y, ("a", "b"), X, y, 0, ())
    monkeypatch.setattr(tables, "labelled_features", lambda *_, **__: read)
    fig, plot = drawn(lda, data=IRIS)
    called = predictions(X, y, [0.1 / (classes - 1)] * (classes - 1) + [0.9])
    assert readout(fig, "mistakes", prior=0.9) == np.sum(called != y)
    compiled = compile_drawn(fig.parts, plot, {})
    assert len(compiled.states) < 100_000
    assert len(compiled.panels[0].poster) < 150_000
