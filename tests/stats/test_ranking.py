import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

from cutline.stats import binormal_auc_sd, cutoff_sweep, expected_cost, pair_grid, thin_positions

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

scores = st.integers(0, 5) | st.floats(-1e6, 1e6)
samples = st.lists(
    st.tuples(st.booleans(), scores, st.just(0.0) | st.floats(0.01, 100)), min_size=2, max_size=40
).filter(lambda rows: len({label for label, _, weight in rows if weight}) == 2)


def same(actual, expected):
    assert_allclose(actual, expected, rtol=0, atol=1e-12)


@seeded
@given(samples, st.booleans())
def test_the_sweep_equals_scikit_learn_with_ties_and_weights(rows, weighted):
    y, s, w = map(np.array, zip(*rows, strict=True))
    w = w if weighted else None
    sweep = cutoff_sweep(y, s, weights=w)
    fpr, tpr, thresholds = metrics.roc_curve(y, s, sample_weight=w, drop_intermediate=False)
    precision, _, _ = metrics.precision_recall_curve(y, s, sample_weight=w)
    assert_array_equal(sweep.thresholds, thresholds)
    same(sweep.fpr, fpr)
    same(sweep.tpr, tpr)
    same(sweep.precision, [np.nan, *precision[-2::-1]])
    same(sweep.auc, metrics.roc_auc_score(y, s, sample_weight=w))
    same(sweep.average_precision, metrics.average_precision_score(y, s, sample_weight=w))


@seeded
@given(samples)
def test_each_position_counts_the_scores_at_or_above_its_threshold(rows):
    y, s, _ = map(np.array, zip(*rows, strict=True))
    sweep = cutoff_sweep(y, s)
    for k, threshold in enumerate(sweep.thresholds):
        called = s >= threshold
        tp, fp, fn, tn = (sum(c & t) for c in (called, ~called) for t in (y, ~y))
        assert (sweep.tp[k], sweep.fp[k], sweep.fn[k], sweep.tn[k]) == (tp, fp, fn, tn)
        assert sorted(sweep.order[: sweep.rank[k]]) == list(np.flatnonzero(called))
        same(sweep.accuracy[k], np.mean(called == y))
        same(sweep.specificity[k], np.mean(~called[~y]))
        same(sweep.f1[k], 2 * tp / (2 * tp + fp + fn))
    same(pair_grid(y, s).mean(), metrics.roc_auc_score(y, s))


def test_figure_3_of_fawcett_2006_an_introduction_to_roc_analysis():
    labels = [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0]
    scores = [0.9, 0.8, 0.7, 0.6, 0.55, 0.54, 0.53, 0.52, 0.51, 0.505]
    scores += [0.4, 0.39, 0.38, 0.37, 0.36, 0.35, 0.34, 0.33, 0.3, 0.1]
    sweep = cutoff_sweep(labels, scores)
    same(sweep.fpr * 10, [0, 0, 0, 1, 1, 1, 1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8, 9, 9, 10])
    same(sweep.tpr * 10, [0, 1, 2, 2, 3, 4, 5, 5, 5, 6, 6, 7, 7, 8, 8, 8, 8, 9, 9, 10, 10])
    assert sweep.auc == 0.68
    same(sweep.average_precision, 0.735747580593)


def test_thinning_follows_the_pr_curve_when_positives_are_rare():
    rng = np.random.default_rng(0)
    y = rng.random(200_000) < 0.001
    sweep = cutoff_sweep(y, rng.normal(size=len(y)) + 4 * y)
    kept = thin_positions(sweep)
    assert (kept[0], kept[-1]) == (0, 200_000)
    assert len(kept) <= 1001
    assert (np.diff(kept) > 0).all()
    assert np.diff(sweep.tpr[kept]).max() < 0.02
    assert np.diff(sweep.fpr[kept]).max() < 0.02


def test_thinning_keeps_every_position_of_a_thousand_scores():
    sweep = cutoff_sweep(np.arange(1000) % 2, np.arange(1000))
    assert_array_equal(thin_positions(sweep), np.arange(1001))


@pytest.mark.parametrize(
    ("labels", "scores", "weights", "cause"),
    [
        ([], [], None, "empty"),
        ([1, 1], [1, 2], None, "one class"),
        ([0, 1], [1, 2], [0, 1], "one class"),
        ([1, 2], [1, 2], None, "0/1"),
        ([-1, 0, 1], [1, 2, 3], None, "0/1"),
        ([0, 1], [1, np.nan], None, "NaN"),
        ([0, 1], [1, np.inf], None, "infinity"),
        ([0, 1], [1, 2, 3], None, "each of 3"),
        ([0, 1], [1, 2], [1, -1], "negative"),
        ([0, 1, 1], [1, 2, 3], [1e308] * 3, "too large"),
    ],
)
def test_bad_input_names_its_cause(labels, scores, weights, cause):
    with pytest.raises(ValueError, match=cause):
        cutoff_sweep(labels, scores, weights=weights)


def test_expected_cost_is_the_mean_of_what_each_error_costs():
    rng = np.random.default_rng(0)
    labels, scores = rng.random(200) < 0.2, rng.random(200)
    sweep = cutoff_sweep(labels, scores)
    called = scores >= sweep.thresholds[:, None]
    paid = (2 * (called & ~labels) + 7 * (~called & labels)).mean(axis=1)
    assert expected_cost(sweep.tpr, sweep.fpr, sweep.prevalence, 2, 7) == pytest.approx(paid)


@pytest.mark.parametrize(("separation", "m", "n"), [(0, 8, 12), (1, 1, 9), (2, 10, 4)])
def test_the_spread_of_the_auc_is_that_of_many_samples(separation, m, n):
    rng = np.random.default_rng(0)
    positives, negatives = (
        rng.normal(separation, size=(40_000, m, 1)),
        rng.normal(size=(40_000, 1, n)),
    )
    simulated = (positives > negatives).mean(axis=(1, 2)).std()
    assert binormal_auc_sd(separation, m, n) == pytest.approx(simulated, rel=0.015)
    assert binormal_auc_sd(0, m, n) == pytest.approx(np.sqrt((m + n + 1) / (12 * m * n)))
