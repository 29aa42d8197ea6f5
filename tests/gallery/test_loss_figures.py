from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, special, stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from cutline import Figure
from cutline.gallery import cross_entropy, gradient_descent, logistic_loss, wrong_model
from cutline.gallery._logistic import LEVELS, X, Y


@cache
def drawn(module):
    fig = Figure()
    return fig, module.draw(fig)


def readout(module, name, **state):
    group = drawn(module)[0].parts.readouts[name]
    rows = [axis.values[0] for axis in group.states.axes]
    place = [row.index(state[axis.name]) for axis, row in zip(group.states.axes, rows, strict=True)]
    return np.reshape(group.values[name], [len(row) for row in rows])[tuple(place)]


def columns(plot, *names):
    sources = (renderer.data_source.data for renderer in plot.renderers)
    return next([data[name] for name in names] for data in sources if set(names) <= set(data))


def mean_loss(w, b):
    return log_loss(Y, special.expit(w * X + b))


@pytest.mark.parametrize(("w", "b"), [(-1, -4), (0, 0.2), (1.2, -1.2), (2.4, -1), (3, 2)])
def test_the_logistic_loss_agrees_with_scikit_learn(w, b):
    p = special.expit(w * X + b)
    each = -stats.bernoulli.logpmf(Y, p)
    assert readout(logistic_loss, "loss", w=w, b=b) == approx(mean_loss(w, b))
    assert readout(logistic_loss, "worst_share", w=w, b=b) == approx(each.max() / each.sum())
    assert readout(logistic_loss, "mistakes", w=w, b=b) == np.sum((p >= 0.5) != Y)


def test_the_marked_minimum_is_the_maximum_likelihood_fit():
    fit = LogisticRegression(C=1e12, tol=1e-10).fit(X[:, None], Y)
    w, b = fit.coef_.item(), fit.intercept_.item()
    found = [readout(logistic_loss, name) for name in ("best_w", "best_b", "least")]
    assert found == approx([w, b, mean_loss(w, b)], abs=1e-5)


def test_each_contour_lies_at_its_level():
    xs, ys = columns(drawn(logistic_loss)[1][2], "xs", "ys")
    for level, ws, bs in zip(LEVELS, xs, ys, strict=True):
        points = np.c_[ws, bs][~np.isnan(ws)][::15]
        assert [mean_loss(*point) for point in points] == approx([level] * len(points), abs=0.005)


def test_one_confident_mistake_outweighs_the_rest_at_first():
    assert readout(logistic_loss, "worst_share", w=2.4, b=-1) > 0.5


def test_a_steeper_curve_makes_the_same_mistakes_at_a_higher_loss():
    gentle, steep = {"w": 1, "b": -1}, {"w": 3, "b": -3}
    assert readout(logistic_loss, "mistakes", **gentle) == readout(
        logistic_loss, "mistakes", **steep
    )
    assert readout(logistic_loss, "loss", **gentle) < readout(logistic_loss, "loss", **steep)


@pytest.mark.parametrize(("rate", "step"), [(0.1, 40), (1, 0), (1, 10), (4, 25), (10, 6)])
def test_descent_follows_the_numerical_gradient(rate, step):
    def loss(at):
        return -special.log_expit((2 * Y - 1) * (at[0] * X + at[1])).mean()

    at = np.array(gradient_descent.START)
    for _ in range(step):
        at = at - rate * np.array([loss(at + h) - loss(at - h) for h in 1e-5 * np.eye(2)]) / 2e-5
    found = [readout(gradient_descent, name, rate=rate, step=step) for name in ("w", "b", "loss")]
    assert found == approx([*at, loss(at)], abs=1e-5)


def test_safe_rates_never_go_uphill_and_the_largest_never_settle():
    safe = readout(gradient_descent, "safe_rate")
    assert safe == approx(8 / np.linalg.eigvalsh([[X @ X / 16, X.mean()], [X.mean(), 1]]).max())
    for rate in gradient_descent.RATES:
        late, last = (readout(gradient_descent, "rises", rate=rate, step=n) for n in (30, 40))
        assert last == 0 or rate > safe
        assert last > late or rate < 8


@pytest.mark.parametrize(("p", "q"), list(product([0.05, 0.5, 0.7], [0.05, 0.7, 0.95])))
def test_both_directions_of_cross_entropy_agree_with_scipy(p, q):
    for prefix, a, b in (("", p, q), ("reverse_", q, p)):
        expected = {
            "entropy": stats.entropy([a, 1 - a]),
            "kl": stats.entropy([a, 1 - a], [b, 1 - b]),
            "cross_entropy": -a * np.log(b) - (1 - a) * np.log(1 - b),
        }
        found = {name: readout(cross_entropy, prefix + name, p=p, q=q) for name in expected}
        assert found == approx(expected)


def test_the_cross_entropy_curve_is_lowest_at_the_truth():
    q, curve = columns(drawn(cross_entropy)[1][0], "q", "cross_entropy")
    assert (q[curve.argmin()], curve.min()) == approx((0.5, np.log(2)))


@pytest.mark.parametrize(("shape", "departure"), list(product(wrong_model.SHAPES, [0.35, 1])))
def test_the_wrong_model_has_the_least_expected_loss(shape, departure):
    x = wrong_model.X
    truth = (1 - departure) * special.expit(1.5 * x) + departure * wrong_model.SHAPES[shape]

    def loss(at):
        z = at[0] * x + at[1]
        return -np.mean(truth * special.log_expit(z) + (1 - truth) * special.log_expit(-z))

    best, noise = optimize.minimize(loss, [0, 0]), stats.bernoulli.entropy(truth).mean()
    state = {"shape": shape, "departure": departure}
    found = [readout(wrong_model, name, **state) for name in ("w", "b", "loss", "entropy", "kl")]
    assert found == approx([*best.x, best.fun, noise, best.fun - noise], abs=2e-4)


def test_a_logistic_truth_leaves_only_its_noise():
    state = {"shape": "stairs", "departure": 0}
    area, _ = integrate.quad(lambda x: stats.bernoulli.entropy(special.expit(1.5 * x)), -3, 3)
    assert readout(wrong_model, "kl", **state) == approx(0, abs=1e-12)
    assert readout(wrong_model, "loss", **state) == approx(area / 6, abs=1e-4)
