import numpy as np
import pytest
from pytest import approx
from scipy.integrate import quad
from scipy.stats import chi2, multivariate_normal, norm

from cutline import stats

COVARIANCE = np.array([[4, -1.2], [-1.2, 1]])


def test_the_normal_distribution_equals_scipy_far_into_the_tails():
    x, p = np.linspace(-70, 70, 57), [0, 1e-300, 0.3, 1 - 1e-12, 1]
    assert stats.normal_pdf(x, 1, 2) == approx(norm.pdf(x, 1, 2), rel=1e-11, abs=0)
    assert stats.normal_cdf(x, 1, 2) == approx(norm.cdf(x, 1, 2), rel=1e-11, abs=0)
    assert stats.normal_quantile(p, 1, 2) == approx(norm.ppf(p, 1, 2), rel=1e-12)
    assert stats.normal_pdf([1e300, -np.inf]).tolist() == [0, 0]


@pytest.mark.parametrize(("gap", "share"), [(0.5, 0.5), (2, 0.001), (6, 0.01), (-1, 0.2)])
def test_the_binormal_areas_equal_numerical_integrals(gap, share):
    def precision(t):
        return share * norm.sf(t, gap) / (share * norm.sf(t, gap) + (1 - share) * norm.sf(t))

    def over_positives(f):
        return quad(lambda t: f(t) * norm.pdf(t, gap), gap - 8, gap + 8)[0]

    fpr, tpr = stats.binormal_rates(1, gap)
    assert stats.precision_from_rates(tpr, fpr, share) == approx(precision(1))
    assert stats.binormal_auc(gap) == approx(over_positives(norm.cdf))
    assert stats.binormal_average_precision(gap, share) == approx(over_positives(precision))


def test_precision_is_undefined_when_nothing_is_called_positive():
    assert np.isnan(stats.precision_from_rates(0, 0, 0.01))


def test_the_posterior_is_prior_times_scipy_density_normalised():
    X = np.random.default_rng(0).normal(size=(3, 5, 2))
    means, covariances = [[0, 0], [1, 2]], [COVARIANCE, np.eye(2)]
    first = 0.2 * multivariate_normal(means[0], covariances[0]).pdf(X)
    second = 0.8 * multivariate_normal(means[1], covariances[1]).pdf(X)
    joint = stats.gaussian_log_joint(X, means, covariances, [0.2, 0.8])
    assert joint[..., 0] == approx(np.log(first))
    posterior = stats.gaussian_posterior(X, means, covariances, [0.2, 0.8])
    assert posterior[..., 1] == approx(second / (first + second))


def test_the_posterior_on_a_line_is_even_at_the_boundary_and_certain_far_away():
    x = stats.normal_boundary([-1, 2], 0.2, sd=1.5)
    assert 0.8 * norm.pdf(x, -1, 1.5) == approx(0.2 * norm.pdf(x, 2, 1.5))
    posterior = stats.normal_posterior([-1e4, x, 1e4], [-1, 2], [0.8, 0.2], sd=1.5)
    assert posterior[:, 1] == approx([0, 0.5, 1])
    assert np.isnan(stats.normal_boundary([1, 1], 0.5))


def test_an_ellipse_lies_at_the_chi_squared_quantile():
    x, y = stats.covariance_ellipse([1, 2], stats.covariance_matrix(2, 1, [-0.6, 0]), mass=0.8)
    offsets = np.column_stack([x[0] - 1, y[0] - 2])
    assert (offsets @ np.linalg.inv(COVARIANCE) * offsets).sum(axis=1) == approx(chi2.ppf(0.8, 2))


@pytest.mark.parametrize(
    ("covariance", "cause"), [([[1, 1], [1, 1]], "singular"), ([[1, 0.5], [0, 1]], "symmetric")]
)
def test_a_matrix_that_is_no_covariance_is_refused(covariance, cause):
    with pytest.raises(ValueError, match=cause):
        stats.gaussian_log_density([0, 0], [0, 0], covariance)
