import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import mahalanobis
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from cutline import stats


@pytest.mark.parametrize("seed", range(5))
def test_fishers_ratio_peaks_along_ldas_coefficients_at_the_mahalanobis_distance(seed):
    rng = np.random.default_rng(seed)
    y = np.arange(80) % 2
    X = rng.normal(size=(80, 3)) @ rng.normal(size=(3, 3)) + np.outer(y, rng.normal(size=3))
    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    means, covariance = lda.means_, lda.covariance_
    best = stats.fisher_direction(means, covariance)
    assert best == approx(lda.coef_[0] / np.linalg.norm(lda.coef_))
    peak = mahalanobis(*means, np.linalg.inv(covariance)) ** 2
    assert stats.fisher_ratio(-3 * best, means, covariance) == approx(peak)

    others = rng.normal(size=(20, 3))
    first, second = X[y == 0] @ others.T, X[y == 1] @ others.T
    projected = (first.mean(0) - second.mean(0)) ** 2 / ((first.var(0) + second.var(0)) / 2)
    assert stats.fisher_ratio(others, means, covariance) == approx(projected)
