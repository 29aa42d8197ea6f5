"""The figures that the course experiments with, against scikit-learn, SciPy and derivations."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, special, stats
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.tree import DecisionTreeClassifier

from cutline import Figure, FigureError, tables
from cutline.gallery import (
    _growth,
    auc_noise,
    codes,
    cutoff_costs,
    gaussian_information,
    lda_projection,
    logistic_plane,
    rare_positives,
    tree_growth,
)
from support import said


class Drawn:
    """A figure whose readouts and plotted columns can be asked for by its controls' values."""

    def __init__(self, module, **options):
        fig = Figure()
        self.parts, self.plots = fig.parts, module.draw(fig, **options)

    def state(self, states, at):
        indices = []
        for control in states.axes:
            row = control.by.values[0].index(at[control.by.name]) if control.by else 0
            indices.append(control.values[row].index(at[control.name]))
        return np.ravel_multi_index(indices, [c.size for c in states.axes]) if indices else 0

    def readout(self, name, **at):
        group = self.parts.readouts[name]
        return group.values[name][self.state(group.states, at)]

    def plotted(self, name, **at):
        source = next(s for s in self.parts.sources if s.model.name == name)
        return source.state(self.state(source.states, at))


def test_rare_positives_keep_their_auc_and_lose_their_precision():
    figure, areas = Drawn(rare_positives), []
    for n, cuts in zip(
        (10, 100, 1000, 10_000), figure.parts.controls["cutoff"].values, strict=True
    ):
        positives, negatives = (stats.norm.ppf((np.arange(k) + 0.5) / k) for k in (10, n))
        labels, scores = np.repeat([1, 0], [10, n]), np.r_[positives + 2, negatives]
        found = labels[np.argsort(-scores)].cumsum()
        for cut in cuts:
            tp = found[cut - 1]
            shown = [figure.readout(r, negatives=n, cutoff=cut) for r in ("tp", "fpr", "precision")]
            assert shown == approx([tp, (cut - tp) / n, tp / cut])
        areas.append([figure.readout(r, negatives=n) for r in ("auc", "average_precision")])
        auc = metrics.roc_auc_score(labels, scores)
        assert areas[-1] == approx([auc, metrics.average_precision_score(labels, scores)])
        curve = figure.plotted("curves", negatives=n)
        assert metrics.auc(curve["fpr"], curve["tpr"]) == approx(auc)
    auc, precision = np.transpose(areas)
    assert np.ptp(auc) < 0.01
    assert precision[-1] < precision[0] / 10


@pytest.fixture(scope="module")
def costs():
    return Drawn(cutoff_costs)


@pytest.mark.parametrize("ratio", cutoff_costs.RATIOS)
def test_the_line_of_equal_cost_touches_the_roc_curve_at_the_cheapest_cutoff(costs, ratio):
    figure, cutoffs = costs, cutoff_costs.CUTOFFS
    positive, negative = stats.norm(1.8), stats.norm(0)

    def posterior(x, less=0):
        return 1 / (1 + 4 * stats.norm.pdf(x) / stats.norm.pdf(x, 1.8)) - less

    some = cutoffs[[0, 4, 24, 48]]
    x = np.array([optimize.brentq(posterior, -8, 8, args=(cutoff,)) for cutoff in some])
    paid = 0.2 * ratio * positive.cdf(x) + 0.8 * negative.sf(x)
    assert [figure.readout("cost", ratio=ratio, cutoff=c) for c in some] == approx(paid)
    best = min(cutoffs, key=lambda c: figure.readout("cost", ratio=ratio, cutoff=c))
    assert best == approx(figure.readout("best_cutoff", ratio=ratio))
    assert max(cutoffs, key=lambda c: figure.readout("accuracy", cutoff=c)) == 0.5

    line, x = figure.plotted("equal_cost", ratio=ratio, cutoff=best), np.linspace(-4, 6, 2001)
    above = np.polyval(np.polyfit(line["x"], line["y"], 1), negative.sf(x)) - positive.sf(x)
    assert above.min() == approx(0, abs=1e-4)


def test_auc_noise_draws_each_samples_own_curve_and_some_shuffles_look_useful():
    figure = Drawn(auc_noise)
    for n, d in product((5, 100), (0, 2)):
        at, labels = {"positives": n, "separation": d, "draw": 20}, np.repeat([1, 0], n)
        aucs = [metrics.roc_auc_score(labels, row) for row in auc_noise.scores(n, d)[:20]]
        assert figure.readout("auc", **at) == approx(aucs[-1])
        pile = figure.plotted("chosen", **at)
        assert list(map(metrics.auc, pile["fpr"], pile["tpr"])) == approx(aucs[:-1])
    button = figure.parts.controls["draw"]
    assert (button.values[0][button.start], button.texts[0][button.start]) == (12, "12 / 24")
    assert figure.readout("spread", positives=10, separation=0) == approx(np.sqrt(21 / 1200))
    first = auc_noise.scores(10, 0)[: auc_noise.FIRST]
    assert max(metrics.roc_auc_score(np.repeat([1, 0], 10), row) for row in first) > 0.75


def test_a_codes_area_is_its_mean_length_and_only_the_right_code_nears_the_entropy():
    figure, lengths = Drawn(codes), {}
    for source, model, block in product(codes.DISTRIBUTIONS, codes.DISTRIBUTIONS, (1, 2, 3)):
        at = {"source": source, "model": model, "block": block}
        p, q = codes.DISTRIBUTIONS[source], codes.DISTRIBUTIONS[model]
        assert figure.readout("kl", **at) == approx(stats.entropy(p, q, base=2))
        bars = figure.plotted("bars", **at)
        shares = [np.prod([p["ABCD".index(letter)] for letter in name]) for name in bars["block"]]
        length = np.dot(shares, [len(word) for word in bars["word"]]) / block
        assert figure.readout("length", **at) == approx(length) == bars["p"] @ bars["height"]
        lengths.setdefault((source, model), []).append(length)
    assert lengths["even", "even"] == approx([2] * 3)
    assert lengths["halves", "halves"] == approx([1.75] * 3)
    assert lengths["halves", "reversed"] == approx([3 / 2 + 3 / 4 + 2 / 8 + 1 / 8] * 3)
    one, two, three = lengths["lopsided", "lopsided"]
    assert one > 1 > two > three > stats.entropy(codes.DISTRIBUTIONS["lopsided"], base=2)


def test_gaussian_information_is_the_entropy_that_the_drawn_slice_has_lost():
    figure = Drawn(gaussian_information)
    for r in (-0.9, 0, 0.5, 0.99):
        joint = stats.multivariate_normal(cov=[[1, r], [r, 1]])
        bits = (2 * stats.norm.entropy() - joint.entropy()) / np.log(2)
        assert figure.readout("information", correlation=r) == approx(bits, abs=1e-12)
        assert figure.readout("conditional_sd", correlation=r) == approx(2**-bits)
        drawn = figure.plotted("after", correlation=r, x=1.5)
        height = drawn["density"] - gaussian_information.BASE
        expected = joint.pdf([(1.5, y) for y in drawn["y"]])
        areas = [integrate.trapezoid(each, drawn["y"]) for each in (height, expected)]
        assert height / areas[0] == approx(expected / areas[1])
        assert max(drawn["density"]) < figure.plots[0].x_range.end
        before = figure.plotted("before", correlation=r)
        area = integrate.trapezoid(before["density"] - gaussian_information.BASE, before["y"])
        assert area == approx(areas[0])


def test_logistic_planes_labels_and_boundary_lie_where_its_formula_says():
    figure, X, y = Drawn(logistic_plane), logistic_plane.X, logistic_plane.Y
    for rate, step in product((0.1, 1), (0, 7, 50)):
        at = {"rate": rate, "step": step}
        w1, w2, b = (figure.readout(name, **at) for name in ("w1", "signed_w2", "signed_b"))
        loss = metrics.log_loss(y, special.expit(X @ [w1, w2] + b))
        assert figure.readout("loss", **at) == approx(loss)
        assert np.log([figure.readout(f"odds{j}", **at) for j in (1, 2)]) == approx([w1, w2])
        for name, levels in (("boundary", [0.5, 0.5]), ("labels", [0.1, 0.5, 0.9])):
            drawn = figure.plotted(name, **at)
            assert special.expit(w1 * drawn["x"] + w2 * drawn["y"] + b) == approx(levels)


def test_lda_projections_ratio_is_that_of_the_drawn_shadows_and_peaks_along_ldas_direction():
    figure, y = Drawn(lda_projection), lda_projection.CODES
    ratios = {}
    for degrees in lda_projection.DEGREES:
        along = figure.plotted("cast", direction=degrees)["along"]
        ratios[degrees] = figure.readout("ratio", direction=degrees)
        t = stats.ttest_ind(along[y == 0], along[y == 1]).statistic
        assert ratios[degrees] == approx(4 * t**2 / len(y), abs=1e-9)
    ((across, up),) = LinearDiscriminantAnalysis().fit(lda_projection.sample(), y).coef_
    best = np.degrees(np.arctan2(up, across))
    assert (
        best == approx(max(ratios, key=ratios.get)) == figure.readout("best_direction", direction=0)
    )
    assert ratios[figure.readout("means_direction", direction=0)] < ratios[45] / 4


def test_a_tree_is_best_at_four_splits_and_then_learns_the_noise():
    figure, study = Drawn(tree_growth), _growth.made_up(Figure())
    for d, (training, fresh) in enumerate(zip(study.training, study.held_out, strict=True)):
        trained, held = (
            [figure.readout(name, criterion="gini", draw=d, splits=k) for k in range(25)]
            for name in ("training_error", "held_out_error")
        )
        theirs = DecisionTreeClassifier(max_leaf_nodes=5).fit(training.values, training.codes)
        assert held[4] == approx(1 - theirs.score(fresh.values, fresh.codes))
        assert trained[4] == approx(1 - theirs.score(training.values, training.codes))
        assert np.argmin(held) == 4
        assert held[24] > held[4] + 0.05
        assert trained[24] < trained[4] - 0.05


def table_of(folder, columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    (folder / "own.csv").write_text("\n".join(",".join(map(str, x)) for x in lines), "utf-8")
    return tables.read_table(folder / "own.csv")


def test_a_tree_finds_a_rare_class_among_skewed_amounts_with_long_names(tmp_path):
    random, rare = np.random.default_rng(4), np.arange(20_000) < 40
    names = [f"客户在过去三十天内通过手机银行完成的{end}" for end in ("交易金额", "交易后余额")]
    amounts = random.lognormal([5 + 3 * rare, 8 - 2 * rare], 1.3).round(2)
    columns = {"kind": np.where(rare, "fraud", "ordinary"), "same": np.full(len(rare), 2.5)}
    table = table_of(tmp_path, columns | dict(zip(names, amounts, strict=True)))
    options = {"label": "kind", "features": ["same", *names]}
    figure = Drawn(tree_growth, data=table, **options)
    assert "'fraud' has only 40 of 20,000 rows" in said(figure.parts, "notice")[0]
    assert [row.partition(": ")[2] for row in figure.parts.tables[0].rows] == names
    assert type(figure.plots[1].x_scale).__name__ == "LogScale"
    assert figure.plotted("points", draw=0)["name"].count("fraud") == 27

    study = _growth.from_table(Figure(), tables.labelled_features(table, **options))
    training, fresh = study.training[0], study.held_out[0]
    assert len(training.codes) + len(fresh.codes) == len(rare)
    theirs = DecisionTreeClassifier(max_leaf_nodes=3, class_weight="balanced")
    called = theirs.fit(training.values, training.codes).predict(fresh.values)
    error = figure.readout("held_out_error", criterion="gini", draw=0, splits=2)
    assert error == approx(1 - metrics.balanced_accuracy_score(fresh.codes, called))
    printed = float(training.questions(training.grow(1))[0].split()[-1].replace(",", ""))
    left = training.values[:, theirs.tree_.feature[0]] <= printed
    assert left.sum() == theirs.tree_.n_node_samples[1]


def test_amounts_with_zeros_or_debts_fill_the_plane_and_its_ticks_are_true(tmp_path):
    random = np.random.default_rng(0)
    amounts = (random.lognormal(5, 1.5, (2, 300)) * (random.random((2, 300)) > 0.1)).round(2)
    amounts[1, ::4] *= -1
    amounts[:, :18] = [0, 100, 1000] * 6
    columns = {
        "k": np.where(np.abs(amounts).sum(0) > 300, "x", "y"),
        "a": amounts[0],
        "b": amounts[1],
    }
    figure = Drawn(tree_growth, data=table_of(tmp_path, columns), label="k", features="a,b")
    plane, points = figure.plots[1], figure.plotted("points", draw=0)
    for name, axis, ends in (("x", plane.xaxis, plane.x_range), ("y", plane.yaxis, plane.y_range)):
        low, high = np.percentile(points[name], [25, 75])
        assert high - low > (ends.end - ends.start) / 5
        ticks = {text: place for place, text in axis.major_label_overrides.items()}
        places = np.array(points[name])[:, None]
        named = [ticks[text] for text in ("0", "100", "1,000") if text in ticks]
        assert len(named) > 1
        assert np.isclose(places, named).any(axis=0).all()
    assert any(text.startswith("−") for text in ticks)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"k": "xxxy", "a": [1.5, 2, 3, 4], "b": [2.5] * 4}, "two features .* only 'a'"),
        ({"k": "xxy", "a": [1.5, 2, 3], "b": [2.5, 1, 4]}, "none can be held out"),
    ],
)
def test_a_table_that_can_grow_no_tree_in_a_plane_is_refused(tmp_path, columns, message):
    with pytest.raises(FigureError, match=message):
        Drawn(tree_growth, data=table_of(tmp_path, columns), label="k", features="a,b")
