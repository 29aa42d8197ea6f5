"""`imbalance` and `auc-pairs`, in every state, against SciPy and scikit-learn."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import mannwhitneyu, norm
from sklearn.metrics import roc_auc_score, roc_curve

from cutline import Figure
from cutline.gallery import auc_pairs, imbalance


class Drawn(Figure):
    """Keeps each source's function, so that a test can ask what any state plots."""

    def __init__(self, module):
        super().__init__()
        self.plotted = {}
        module.draw(self)

    def source(self, *controls, **options):
        def register(function):
            self.plotted[function.__name__] = function
            return Figure.source(self, *controls, **options)(function)

        return register

    def positions(self, name):
        return np.array(self.parts.controls[name].values[0])

    def readout(self, name):
        return np.array(self.parts.readouts[name].values[name])


drawn = cache(Drawn)


def test_imbalance_gives_the_rates_of_two_normal_tails():
    fig = drawn(imbalance)
    cut = fig.positions("cutoff")
    assert fig.readout("tpr") == pytest.approx(norm.sf(cut, 2.5))
    assert fig.readout("fpr") == pytest.approx(norm.sf(cut))


def test_imbalance_counts_precision_and_accuracy_follow_from_the_expected_matrix():
    fig = drawn(imbalance)
    share, cut = fig.positions("prevalence")[:, None], fig.positions("cutoff")
    tp, fn = (share * tail(cut, 2.5) for tail in (norm.sf, norm.cdf))
    fp, tn = ((1 - share) * tail(cut) for tail in (norm.sf, norm.cdf))
    for name, cell in {"tp": tp, "fp": fp, "fn": fn, "tn": tn}.items():
        assert fig.readout(name) == pytest.approx(100_000 * cell.ravel())
    assert fig.readout("precision") == pytest.approx((tp / (tp + fp)).ravel())
    assert fig.readout("accuracy") == pytest.approx((tp + tn).ravel())


def test_imbalance_never_shows_a_precision_beside_a_matrix_with_no_alarms():
    assert drawn(imbalance).readout("tp").min() > 0.5


def test_rare_positives_leave_the_auc_and_sink_the_average_precision():
    fig = drawn(imbalance)
    shares = fig.positions("prevalence")

    def weighted_precision(cut, share):
        hits = share * norm.sf(cut, 2.5)
        return norm.pdf(cut, 2.5) * hits / (hits + (1 - share) * norm.sf(cut))

    assert (shares[0], shares[-1]) == (0.5, 0.001)
    assert fig.readout("auc") == pytest.approx(norm.sf(0, 2.5, np.sqrt(2)))
    assert (np.diff(fig.readout("average_precision")) < 0).all()
    expected = [quad(weighted_precision, -6, 11, args=(share,))[0] for share in shares[::6]]
    assert fig.readout("average_precision")[::6] == pytest.approx(expected)


def test_the_test_beats_the_lazy_model_exactly_when_most_alarms_are_real():
    fig = drawn(imbalance)
    lazy = fig.readout("lazy_accuracy")
    assert lazy == pytest.approx(1 - fig.positions("prevalence"))
    better = fig.readout("accuracy").reshape(len(lazy), -1) > lazy[:, None]
    assert (better.ravel() == (fig.readout("precision") > 0.5)).all()
    assert better.any(axis=1).all()


def test_imbalance_plots_the_pr_curve_of_each_prevalence():
    fig = drawn(imbalance)
    for share in fig.positions("prevalence"):
        curve = fig.plotted["curve"](share)
        fpr = norm.sf(norm.isf(curve["tpr"], 2.5))
        odds = share / (1 - share) * curve["tpr"] / fpr
        assert curve["precision"] == pytest.approx(odds / (1 + odds))


def pair_states():
    fig = drawn(auc_pairs)
    for k, state in enumerate(product(fig.positions("separation"), fig.positions("rounding"))):
        printed = np.array(fig.plotted["margins"](*state)["text"], dtype=int)
        yield k, state, printed[:10], printed[10:]


def test_the_pair_counts_and_the_auc_are_those_of_the_printed_scores():
    fig = drawn(auc_pairs)
    correct, tied, wrong, auc = map(fig.readout, ("correct", "tied", "wrong", "auc"))
    for k, _, positives, negatives in pair_states():
        assert correct[k] == sum(p > n for p, n in product(positives, negatives))
        assert correct[k] + tied[k] / 2 == mannwhitneyu(positives, negatives).statistic
        assert auc[k] == pytest.approx(roc_auc_score([1] * 10 + [0] * 10, [*positives, *negatives]))
    assert (correct + tied + wrong == 100).all()
    assert not tied[::2].any()
    assert tied[1::2].all()
    assert auc.min() < 0.1
    assert auc.max() == 1


def test_the_curve_parts_the_correct_pairs_from_the_wrong_ones():
    fig = drawn(auc_pairs)
    for _, state, positives, negatives in pair_states():
        curve, cells = fig.plotted["curve"](*state), fig.plotted["cells"](*state)
        labels = [1] * 10 + [0] * 10
        fpr, tpr, _ = roc_curve(labels, [*positives, *negatives], drop_intermediate=False)
        assert np.allclose([curve["fpr"], curve["tpr"]], [fpr, tpr])
        height, lead = np.interp(cells["x"], fpr, tpr), cells["positive"] - cells["negative"]
        assert ((cells["correct"] < height) == (lead > 0)).all()
        assert ((cells["wrong"] > height) == (lead < 0)).all()
        assert (np.isfinite(cells["tied"]) == (lead == 0)).all()
