import csv
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.datasets import load_iris
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from cutline import Figure, FigureError, PlainText, gallery, tables
from cutline.figures.compiled import FigureJob
from cutline.figures.compiler import compile_drawn
from cutline.figures.runner import run
from cutline.gallery import impurity, tree_split
from support import Packed, said

IRIS = Path(__file__).parents[2] / "content/data/iris.csv"


def drawn(module, **options):
    fig = Figure()
    return fig, module.draw(fig, **options)


def readout(fig, name, **indices):
    group = fig.parts.readouts[name]
    values = np.reshape(group.values[name], [axis.size for axis in group.states.axes])
    return values[tuple(indices.get(axis.name, 0) for axis in group.states.axes)]


def saved(folder, columns):
    with (folder / "own.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return folder / "own.csv"


def gini(labels):
    return 1 - np.sum((np.bincount(labels) / len(labels)) ** 2)


@pytest.fixture(scope="module")
def node():
    return drawn(impurity)[0]


@pytest.fixture(scope="module")
def iris():
    return drawn(tree_split, data=IRIS)[0]


@pytest.mark.parametrize(("share", "split"), [(0, 0), (10, 5), (15, 8), (15, 0), (27, 3), (30, 10)])
def test_impurities_are_those_of_a_node_of_300_samples(node, share, split):
    counts = [10 * share, (30 - share) * split, (30 - share) * (10 - split)]
    labels = np.repeat([0, 1, 2], counts)
    for coding, codes in enumerate(impurity.CODINGS):
        expected = {
            "gini": np.mean(labels[:, None] != labels),
            "trace": np.cov(np.eye(3)[labels].T, bias=True).trace(),
            "entropy": stats.entropy(counts, base=2),
            "variance": np.var(np.array(codes)[labels]),
        }
        state = {"share": share, "split": split, "coding": coding}
        assert {name: readout(node, name, **state) for name in expected} == approx(expected)


def test_the_matrix_shows_the_one_hot_covariance(node):
    [cells] = [s.model.data for s in node.parts.sources if "text" in s.model.data]
    labels = np.repeat([0, 1, 2], [5, 4, 1])
    shown = [float(text.replace("−", "-")) for text in cells["text"]]
    assert shown == approx(np.cov(np.eye(3)[labels].T, bias=True).ravel())


@pytest.mark.parametrize("feature", range(4))
def test_the_best_split_of_iris_is_scikit_learns(iris, feature):
    X, y = load_iris(return_X_y=True)
    for criterion, name in enumerate(["gini", "entropy"]):
        tree = DecisionTreeClassifier(criterion=name, max_depth=1).fit(X[:, [feature]], y).tree_
        gain = tree.impurity @ (tree.n_node_samples * [1, -1, -1]) / 150
        state = {"feature": feature, "criterion": criterion}
        assert readout(iris, "best_threshold", **state) == approx(tree.threshold[0])
        assert readout(iris, "best_gain", **state) == approx(gain)


@pytest.mark.parametrize(("feature", "threshold"), [(0, 0), (1, 9), (2, 25), (3, 20)])
def test_any_threshold_has_the_leaves_that_counting_gives(iris, feature, threshold):
    X, y = load_iris(return_X_y=True)
    left = X[:, feature] <= iris.parts.controls["threshold"].values[feature][threshold]
    state = {"feature": feature, "threshold": threshold}
    assert readout(iris, "left_size", **state) == left.sum()
    assert readout(iris, "left_impurity", **state) == approx(gini(y[left]))
    assert readout(iris, "right_impurity", **state) == approx(gini(y[~left]))
    bits = mutual_info_score(left, y) / np.log(2)
    assert readout(iris, "gain", criterion=1, **state) == approx(bits)


def test_iris_opens_on_the_split_that_takes_off_setosa(iris):
    [counts] = [s.model.data for s in iris.parts.sources if "on_left" in s.model.data]
    assert (counts["on_left"], counts["on_right"]) == (["50", "0", "0"], ["0", "50", "50"])


def test_the_criteria_choose_neighbouring_thresholds_of_sepal_length(iris):
    cuts = iris.parts.controls["threshold"].values[0]
    first, second = (cuts.index(readout(iris, "best_threshold", criterion=c)) for c in (0, 1))
    assert abs(first - second) == 1


def test_it_draws_with_no_table_but_refuses_options_about_one():
    assert readout(drawn(tree_split)[0], "parent_impurity") == approx(2 / 3)
    with pytest.raises(FigureError, match="describes a table"):
        drawn(tree_split, label="species")


def test_names_stay_plain_text(tmp_path):
    classes = ["</script><img src=x>", "$$x$$", "@x", "a b", "类别" * 90, "类别" * 91]
    data = saved(tmp_path, {"$$y$$": np.arange(12) / 7, "@kind": classes * 2})
    fig, (stack, leaves) = drawn(tree_split, data=data)
    labels = [*leaves.yaxis.major_label_overrides.values(), stack.children[1].xaxis.axis_label]
    assert all(isinstance(label, PlainText) and len(label.text) < 30 for label in labels)
    assert len({label.text for label in labels}) == 7
    compiled = compile_drawn(fig.parts, [stack, leaves], {})
    assert not said(compiled, "warning")
    assert "<img" not in compiled.picture
    assert not any("mathjax" in bundle for bundle in compiled.bundles)


def test_a_constant_feature_is_left_out_or_refused(tmp_path):
    data = saved(tmp_path, {"flat": [2.5] * 4, "size": [0.5, 1.5, 4.5, 9.5], "kind": "aaab"})
    fig, _ = drawn(tree_split, data=data, label="kind", features="flat,size")
    assert "'flat'" in said(fig.parts, "notice")[0]
    assert readout(fig, "best_threshold") == 7  # which takes off a class of one
    with pytest.raises(FigureError, match="constant column: 'flat'"):
        drawn(tree_split, data=data, label="kind", features="flat")


def test_features_may_differ_wildly_in_scale_and_be_collinear(tmp_path):
    x = np.array([1.0, 2, 4, 8])
    data = saved(tmp_path, {"tiny": x * 1e-12, "huge": x * 1e12, "kind": "aabb"})
    fig, _ = drawn(tree_split, data=data)
    cuts = [readout(fig, "best_threshold", feature=f) for f in (0, 1)]
    assert cuts == approx([3e-12, 3e12], abs=0)


def test_a_feature_far_from_zero_keeps_its_digits_beside_others(tmp_path):
    x = np.array([1.5, 2.5, 4.25, 8.5])
    data = saved(tmp_path, {"far": 1e9 + x, "near": x, "kind": "aabb"})
    figure = run(
        FigureJob(gallery.files()["tree-split"], {"data": str(data)}, tmp_path, tmp_path, "en")
    )
    assert sorted(Packed(figure.states).column("x", 0)) == list(1e9 + x)
    assert figure.readouts["best_threshold"].value == 1e9 + 3.375


def test_of_many_features_the_best_are_offered(tmp_path):
    codes, noise = np.arange(40) % 2, np.random.default_rng(0).normal(size=(12, 40))
    columns = {f"f{i}": noise[i] + 20 * codes * (i >= 4) for i in range(12)}
    fig, _ = drawn(tree_split, data=saved(tmp_path, columns | {"kind": codes}))
    assert fig.parts.controls["feature"].values[0] == tuple(columns)[4:]
    assert "8 of 12" in said(fig.parts, "notice")[0]


@pytest.mark.parametrize(("rows", "classes", "features"), [(10**6, 2, 1), (4000, 20, 8)])
def test_a_large_table_gives_exact_numbers_in_a_small_page(monkeypatch, rows, classes, features):
    random = np.random.default_rng(1)
    codes = random.integers(classes, size=rows)
    values = random.lognormal(codes[:, None] / classes, size=(rows, features))
    names = tuple(f"c{k}" for k in range(classes)), tuple(f"f{i}" for i in range(features))
    read = tables.LabelledFeatures("kind", names[0], codes, names[1], values, codes, 0, ())
    monkeypatch.setattr(tables, "labelled_features", lambda *_, **__: read)
    fig, plots = drawn(tree_split, data=IRIS)

    cuts = fig.parts.controls["threshold"].values[0]
    best = cuts.index(readout(fig, "best_threshold"))
    for threshold in (3, best):
        left = values[:, 0] <= cuts[threshold]
        after = left.mean() * gini(codes[left]) + (~left).mean() * gini(codes[~left])
        assert readout(fig, "left_size", threshold=threshold) == left.sum()
        assert readout(fig, "gain", threshold=threshold) == approx(gini(codes) - after)
    assert readout(fig, "best_gain") == readout(fig, "gain", threshold=best)
    compiled = compile_drawn(fig.parts, plots, {})
    assert len(compiled.states) < 100_000
    assert sum(len(panel.poster) for panel in compiled.panels) < 150_000
