import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from cutline import stats

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def sample(seed, n=80):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2))
    return X, rng.random(n) < special.expit(X @ [1, -0.5] + 0.3), rng.uniform(0.1, 2, n)


@seeded
@given(st.floats(-1000, 1000))
def test_sigmoid_and_loss_equal_scipy_for_any_logit(z):
    assert stats.sigmoid(z) == approx(special.expit(z), rel=1e-12, abs=1e-300)
    expected = -special.log_expit([z, -z])
    assert stats.sample_losses([1, 0], z) == approx(expected, rel=1e-12, abs=1e-300)


def test_infinite_logits_cost_nothing_when_right():
    assert stats.log_loss([1, 0], [[np.inf, -np.inf], [np.inf, np.inf]]).tolist() == [0, np.inf]


def test_the_mean_loss_equals_scikit_learn():
    X, y, w = sample(0)
    x = X[:, 0]
    expected = log_loss(y, special.expit(x), sample_weight=w)
    assert stats.log_loss(y, x, weights=w) == approx(expected)
    surface = stats.loss_surface(x, y, w=[0, 2], b=[[1], [-1]])
    assert surface[1, 1] == approx(log_loss(y, special.expit(2 * x - 1)))


@settings(seeded, max_examples=20)
@given(st.integers(0, 1000), st.sampled_from([0, 0.1, 10]))
def test_the_fit_equals_scikit_learn(seed, l2):
    X, y, w = sample(seed)
    theirs = LogisticRegression(C=1 / l2 if l2 else 1e15, solver="newton-cholesky", tol=1e-12)
    theirs.fit(X, y, sample_weight=w)
    ours = stats.fit_logistic(X, y, l2=l2, weights=w)
    assert ours.coef == approx(theirs.coef_[0], abs=1e-7)
    assert ours.predict_proba(X) == approx(theirs.predict_proba(X)[:, 1], abs=1e-7)


@settings(seeded, max_examples=120)
@given(st.integers(0, 10**6))
def test_the_fit_is_refused_just_when_a_linear_program_separates_the_classes(seed):
    rng = np.random.default_rng(seed)
    X = np.vstack([[[0, 0], [1, 0], [0, 1]], rng.integers(-2, 3, (9, 2))])
    y = np.append([0, 1], rng.random(10) < special.expit(2 * X[2:, 0]))
    design = np.column_stack([X, np.ones(12)])
    signed = design * (2 * y - 1)[:, None]
    program = optimize.linprog(-signed.sum(axis=0), -signed, np.zeros(12), bounds=(-1, 1))
    if program.fun < -1e-7:
        with pytest.raises(ValueError, match="separable"):
            stats.fit_logistic(X, y)
    else:
        assert (stats.fit_logistic(X, y).predict_proba(X) - y) @ design == approx(0, abs=1e-9)


@pytest.mark.parametrize(("scale", "shift"), [([1e-150, 1e150], 0), (1, [1e8, -1e8])])
def test_units_and_offsets_do_not_change_the_fit(scale, shift):
    X, y, _ = sample(1)
    moved = X * scale + shift
    expected = stats.fit_logistic(X, y).predict_proba(X)
    assert stats.fit_logistic(moved, y).predict_proba(moved) == approx(expected, abs=1e-6)


def test_a_far_outlier_on_its_own_side_changes_nothing():
    expected = stats.fit_logistic([0, 1, 2, 3], [0, 1, 0, 1]).coef
    assert stats.fit_logistic([0, 1, 2, 3, 1e12], [0, 1, 0, 1, 1]).coef == approx(expected)


def test_soft_labels_give_the_logistic_curve_closest_in_kl():
    x = np.linspace(-3, 3, 61)
    truth, density = special.ndtr(x**3 - 1), np.exp(-x * x / 2)

    def gap(theta):
        q = special.expit(theta[0] * x + theta[1])
        return density @ (special.rel_entr(truth, q) + special.rel_entr(1 - truth, 1 - q))

    model = stats.fit_logistic(x, truth, weights=density)
    assert [*model.coef, model.intercept] == approx(optimize.minimize(gap, [1, 0]).x, abs=1e-4)


def test_a_penalty_fits_separable_collinear_data():
    x = np.array([-2.0, -1, 1, 2])
    model = stats.fit_logistic(np.column_stack([x, x, x * 0]), x > 0, l2=1e-6)
    best = optimize.brentq(lambda w: 1e-6 * w - abs(x) @ special.expit(-2 * w * abs(x)), 0, 50)
    assert model.coef == approx([best, best, 0], abs=1e-6)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, 2, 3, 4], [0, 0, 1, 1], "separable"),
        ([1, 2, 2, 3], [0, 0, 1, 1], "quasi-separable"),
        ([[1, 3], [2, 5], [3, 7], [4, 9]], [0, 1, 0, 1], r"\[0, 1\] are collinear"),
        ([[1, 5], [2, 5], [3, 5]], [0, 1, 0], "1 is constant"),
        ([1, 2], [1, 1], "one class"),
        ([], [], "empty"),
        ([1, np.nan], [0, 1], "NaN"),
        ([1, 2], [1, 2], "between 0 and 1"),
    ],
)
def test_a_fit_that_does_not_exist_names_the_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        stats.fit_logistic(X, y)


def test_descent_follows_the_gradient_to_the_minimum():
    X, y, _ = sample(2)
    path = stats.gradient_descent(X, y, rate=[0.1, 2], steps=200, start=[1, 1, 1])
    slope = optimize.approx_fprime(
        [1, 1, 1], lambda t: log_loss(y, special.expit(X @ t[:2] + t[2]))
    )
    assert path.coef.shape == (2, 201, 2)
    assert [*path.coef[0, 1], path.intercept[0, 1]] == approx(1 - 0.1 * slope, abs=1e-6)
    assert (np.diff(path.loss[0]) < 0).all()
    assert path.coef[1, -1] == approx(stats.fit_logistic(X, y).coef)
