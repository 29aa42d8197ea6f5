import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

from cutline import stats

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
IRIS, SPECIES = load_iris(return_X_y=True)


def test_the_iris_data_of_fisher_1936_has_three_flowers_misclassified():
    predicted = stats.fit_lda(IRIS, SPECIES).predict(IRIS)
    assert confusion_matrix(SPECIES, predicted).tolist() == [[50, 0, 0], [0, 48, 2], [0, 1, 49]]
    assert (np.flatnonzero(predicted != SPECIES) + 1).tolist() == [71, 84, 134]


@settings(seeded, max_examples=25)
@given(st.integers(0, 1000), st.integers(2, 4), st.integers(1, 3))
def test_the_model_equals_scikit_learn_once_its_covariance_is_rescaled(seed, classes, features):
    rng = np.random.default_rng(seed)
    y = np.append(np.arange(2 * classes) % classes, rng.integers(classes, size=30))
    X = rng.normal(size=(len(y), features)) + y[:, None]
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    ours, rescale = stats.fit_lda(X, y), len(y) / (len(y) - classes)
    assert ours.means == approx(theirs.means_)
    assert ours.priors == approx(theirs.priors_)
    assert ours.covariance == approx(theirs.covariance_ * rescale)
    bayes = stats.gaussian_posterior(X, theirs.means_, theirs.covariance_ * rescale, theirs.priors_)
    assert ours.predict_proba(X) == approx(bayes)
    assert stats.softmax(X @ ours.coef.T + ours.intercept) == approx(bayes)


def test_units_and_offsets_do_not_change_the_posterior():
    moved = (IRIS + np.array([1e7, 0, 0, 0])) * [1, 1e-100, 1e100, 1]
    expected = stats.fit_lda(IRIS, SPECIES).predict_proba(IRIS)
    assert stats.fit_lda(moved, SPECIES).predict_proba(moved) == approx(expected, abs=1e-6)


def test_a_class_of_one_sample_adds_nothing_to_the_covariance():
    model = stats.fit_lda([0, 2, 10], ["a", "a", "b"])
    assert (model.means.tolist(), model.covariance.tolist()) == ([[1], [10]], [[2]])


def test_a_class_of_prior_zero_is_never_predicted():
    assert not stats.fit_lda(IRIS, SPECIES, priors=[0, 1, 1]).predict_proba(IRIS)[:, 0].any()


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([], [], "empty"),
        ([1, 2, 3], [0, 0, 0], "one class"),
        ([1, 2], [0, 1], "too few samples"),
        ([0.1, 0.1, 0.1, 0.7, 0.7], [0, 0, 0, 1, 1], "constant within"),
        (IRIS[:, [0, 1, 0]] * [1, 1, 2.54], SPECIES, r"\[0, 2\] are collinear"),
        (IRIS * 1e200, SPECIES, "too large"),
        (IRIS * 1e-200, SPECIES, "too small"),
    ],
)
def test_a_model_that_does_not_exist_names_the_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        stats.fit_lda(X, y)
