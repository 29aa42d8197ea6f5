import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

from cutline import stats

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@seeded
@given(st.lists(st.integers(0, 3), min_size=1, max_size=30))
def test_gini_is_the_trace_of_the_one_hot_covariance(sample):
    counts, codes = np.bincount(sample, minlength=4), np.array([3, 0, 7, 1])
    covariance = np.cov(np.eye(4)[sample], rowvar=False, bias=True)
    assert stats.one_hot_covariance(counts) == approx(covariance)
    assert stats.gini(counts) == approx(np.trace(covariance))
    assert stats.code_variance(counts, codes) == approx(codes[sample].var())


@seeded
@given(arrays(int, (3, 4), elements=st.integers(0, 9)).filter(np.any))
def test_information_gain_is_mutual_information_even_with_empty_leaves(leaves):
    assert stats.split_gain(leaves, criterion="entropy") == approx(stats.mutual_information(leaves))


@pytest.mark.parametrize(
    ("leaves", "bits"),
    [
        ([[2, 3], [4, 0], [3, 2]], 0.246749819774),
        ([[2, 2], [4, 2], [3, 1]], 0.029222565659),
        ([[3, 4], [6, 1]], 0.151835501362),
        ([[6, 2], [3, 3]], 0.048127030408),
    ],
    ids=["outlook", "temperature", "humidity", "windy"],
)
def test_table_1_of_quinlan_1986_induction_of_decision_trees(leaves, bits):
    assert stats.entropy(np.sum(leaves, axis=0), base=2) == approx(0.940285958671, abs=1e-12)
    assert stats.split_gain(leaves, criterion="entropy", base=2) == approx(bits, abs=1e-12)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("feature", range(4))
def test_the_best_threshold_is_that_of_a_scikit_learn_stump(feature, criterion):
    X, y = load_iris(return_X_y=True)
    tree = DecisionTreeClassifier(max_depth=1, criterion=criterion).fit(X[:, [feature]], y).tree_
    splits = stats.threshold_sweep(X[:, feature], y, criterion=criterion, base=2)
    assert splits.thresholds[splits.best] == approx(tree.threshold[0])
    after = tree.impurity[1:] @ tree.n_node_samples[1:] / 150
    assert splits.gain[splits.best] == approx(tree.impurity[0] - after)


def test_a_threshold_separates_adjacent_floats():
    low = np.nextafter(1, 2)
    values = [low, np.nextafter(low, 2)]
    assert values[0] <= stats.threshold_sweep(values, [0, 1]).thresholds[0] < values[1]


def test_a_constant_feature_and_an_unknown_criterion_are_named():
    with pytest.raises(ValueError, match="constant"):
        stats.threshold_sweep([1, 1], [0, 1])
    with pytest.raises(ValueError, match="criterion"):
        stats.split_gain([[1, 1]], criterion="twoing")


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(6))
def test_each_stage_of_a_tree_is_scikit_learns_with_that_many_leaves(seed, criterion):
    rng = np.random.default_rng(seed)
    X, fresh = rng.normal(size=(2, 600, 3)).astype(np.float32)
    y = np.digitize(X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=600), [-0.5, 0.7])
    tree = stats.grow_tree(X, y, 8, criterion=criterion, base=2)
    for splits in (1, 4, 8):  # early, while nodes are too large for gains to tie
        theirs = DecisionTreeClassifier(criterion=criterion, max_leaf_nodes=splits + 1).fit(X, y)
        assert (tree.predict(fresh, splits) == theirs.predict(fresh)).all()
        assert sorted(tree.impurity[: 2 * splits + 1]) == approx(sorted(theirs.tree_.impurity))
        assert tree.depth[tree.leaves(splits)].max() == theirs.get_depth()
    leaf = tree.apply(fresh)
    assert ((tree.low[leaf] < fresh) & (fresh <= tree.high[leaf])).all()


def test_a_tree_splits_with_no_gain_as_xor_needs_and_stops_when_nothing_can_be_split():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    tree = stats.grow_tree(corners, [0, 1, 1, 0], 99)
    assert tree.gain == approx([0, 0.5, 0.5])
    assert tree.predict(corners).tolist() == [0, 1, 1, 0]
    stump = stats.grow_tree([1, 1, 1], ["b", "a", "b"], 5)
    assert (stump.splits, stump.leaves().tolist(), stump.predict([7]).tolist()) == (0, [0], ["b"])


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(3))
def test_a_tree_of_weighted_samples_is_scikit_learns(seed, criterion):
    rng = np.random.default_rng(seed)
    X, weights = rng.normal(size=(400, 2)).astype(np.float32), rng.lognormal(size=400)
    y = X[:, 0] * X[:, 1] + rng.normal(size=400) > 0.5
    tree = stats.grow_tree(X, y, 6, criterion=criterion, base=2, weights=weights)
    theirs = DecisionTreeClassifier(criterion=criterion, max_leaf_nodes=7).fit(X, y, weights)
    assert (tree.predict(X) == theirs.predict(X)).all()
    assert sorted(tree.counts.sum(axis=1)) == approx(sorted(theirs.tree_.weighted_n_node_samples))
    with pytest.raises(ValueError, match="weights"):
        stats.grow_tree(X, y, 1, weights=0 * weights)
