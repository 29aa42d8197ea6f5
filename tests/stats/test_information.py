import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from pytest import approx
from scipy.stats import entropy as scipy_entropy
from scipy.stats import multivariate_normal, norm
from sklearn.metrics import mutual_info_score

from cutline import stats

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

tables = arrays(int, array_shapes(min_dims=2, max_dims=2), elements=st.integers(0, 30))
tables = tables.filter(np.any)
pairs = arrays(int, (2, 4), elements=st.integers(0, 9)).filter(lambda t: t.any(axis=1).all())


@seeded
@given(pairs)
def test_entropy_and_kl_equal_scipy_and_add_up_to_cross_entropy(pair):
    p, q = pair
    assert stats.entropy(p, base=2) == approx(scipy_entropy(p, base=2))
    assert stats.kl_divergence(p, q) == approx(scipy_entropy(p, q))
    assert stats.kl_divergence(p, q) >= 0
    assert stats.cross_entropy(p, q) == approx(scipy_entropy(p) + scipy_entropy(p, q))


@seeded
@given(tables)
def test_mutual_information_obeys_its_identities(t):
    information = stats.mutual_information(t)
    x, y = stats.marginals(t)
    assert information >= 0
    assert information == approx(mutual_info_score(None, None, contingency=t))
    assert information == approx(stats.mutual_information(t.T))
    assert information == approx(stats.entropy(x) - stats.conditional_entropy(t))
    assert information == approx(stats.entropy(x) + stats.entropy(y) - stats.joint_entropy(t))
    assert information == approx(stats.kl_divergence(t.ravel(), np.outer(x, y).ravel()))


def test_example_2_2_1_of_cover_and_thomas_elements_of_information_theory():
    t = np.array([[4, 2, 1, 1], [2, 4, 1, 1], [2, 2, 2, 2], [8, 0, 0, 0]]).T / 32
    assert stats.entropy(stats.marginals(t), base=2) == approx([1.75, 2])
    assert stats.joint_entropy(t, base=2) == approx(3.375)
    assert stats.conditional_entropy([t, t.T], base=2) == approx([1.375, 1.625])
    assert stats.mutual_information(t, base=2) == approx(0.375)


def test_a_fair_bit_through_a_noisy_channel_keeps_one_bit_less_the_entropy_of_the_noise():
    noise = np.linspace(0, 1, 11)
    t = stats.binary_channel([[0.5], [0.0]], noise)
    fair, certain = stats.mutual_information(t, base=2)
    assert fair == approx(1 - scipy_entropy([noise, 1 - noise], base=2))
    assert certain == approx(0)


def test_skew_runs_from_uniform_to_certain():
    assert stats.entropy(stats.skewed(8, [0, 1]), base=2) == approx([3, 0])


def test_extreme_counts_are_exact_and_zero_has_no_sign():
    assert stats.entropy([[1e308, 1e308], [5e-324, 5e-324]], base=2) == approx([1, 1])
    assert stats.kl_divergence([1, 0], [2.0**-1070, 1], base=2) == approx(1070)
    assert str(stats.entropy([1, 0])) == str(stats.self_information(1)) == "0.0"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: stats.entropy([]), "empty"),
        (lambda: stats.entropy([0, 0]), "sums to 0"),
        (lambda: stats.entropy([2, -1]), "negative"),
        (lambda: stats.entropy([1, 1], base=1), "base"),
        (lambda: stats.kl_divergence([1, 1], [1]), "outcomes"),
        (lambda: stats.mutual_information([1, 1]), "dimension"),
        (lambda: stats.self_information(1.5), "between 0 and 1"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("correlation", [0, 0.3, -0.9, 0.999])
def test_gaussian_information_is_the_sum_of_the_entropies_less_the_joint(correlation):
    joint = multivariate_normal(cov=[[1, correlation], [correlation, 1]]).entropy()
    assert stats.gaussian_mutual_information(correlation) == approx(2 * norm.entropy() - joint)
