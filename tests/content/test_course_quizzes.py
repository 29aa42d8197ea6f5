"""The course's keys, worked out again with SciPy and scikit-learn."""

import base64
import json
from itertools import product

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import entropy, norm, rv_discrete
from sklearn.metrics import f1_score, precision_score
from sklearn.tree import DecisionTreeClassifier

from support import NOTES, Html

TWENTIETHS = np.arange(1, 20) / 20
#: The sample of the logistic figures: eight negatives, then eight positives.
X = np.array([-20, -16, -11, -7, -3, 4, 8, 25, 0, 12, 16, 20, 29, 33, 36, 40]) / 10
Y = np.repeat([0, 1], 8)


def beats_the_lazy_model(prevalence, cutoff):
    if prevalence != 0.01:
        return False
    caught, cleared = norm.sf(cutoff, 2.5), norm.cdf(cutoff)
    return 0.01 * caught + 0.99 * cleared > 0.99 and caught > 1 / 3


def leaves_a_full_bit(noise, prior):
    after_a_one = entropy([prior * (1 - noise), (1 - prior) * noise], base=2)
    return np.isclose(after_a_one, 1) and entropy([prior, 1 - prior], base=2) < 0.5


def errs_less_and_loses_more(w, b):
    logits = (w * X + b).round(9)
    given_to_the_label = expit(np.where(Y, logits, -logits))
    return np.sum((logits >= 0) != Y) == 2 and -np.log(given_to_the_label).mean() > 0.55


def has_the_largest_variance(share, split, coding):
    """Of a variable between 0 and 2 that is 1, by Popoviciu's inequality."""
    shares = [share, (1 - share) * split, (1 - share) * (1 - split)]
    return np.isclose(np.cov(coding, aweights=shares, ddof=0), 1)


def seldom_errs_and_mostly_misses(prior, separation):
    boundary = separation / 2 + np.log((1 - prior) / prior) / separation
    missed = norm.cdf(boundary, separation)
    return prior * missed + (1 - prior) * norm.sf(boundary) < 0.06 and missed > 0.9


def is_a_poor_model_with_a_low_loss(p, q):
    divergence = entropy([p, 1 - p], [q, 1 - q])
    return entropy([p, 1 - p]) + divergence < 0.693 and divergence > 0.25


#: For each note, its goal and the values of the controls.
GOALS = {
    "roc": (
        beats_the_lazy_model,
        {
            "prevalence": np.array([500, 400, 300, 200, 100, 50, 30, 20, 10, 5, 3, 2, 1]) / 1000,
            "cutoff": np.arange(-15, 41) / 10,
        },
    ),
    "information": (leaves_a_full_bit, {"noise": np.arange(21) / 20, "prior": TWENTIETHS}),
    "loss": (errs_less_and_loses_more, {"w": np.arange(-10, 31) / 10, "b": np.arange(-20, 11) / 5}),
    "trees": (
        has_the_largest_variance,
        {
            "share": np.arange(31) / 30,
            "split": np.arange(11) / 10,
            "coding": [(0, 1, 2), (0, 2, 1), (1, 0, 2)],
        },
    ),
    "lda": (
        seldom_errs_and_mostly_misses,
        {"prior": TWENTIETHS, "separation": np.arange(3, 21) / 5},
    ),
    "measures": (is_a_poor_model_with_a_low_loss, {"p": TWENTIETHS, "q": TWENTIETHS}),
}


def calls(tp, fp, fn, tn):
    return np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [tp, fp, fn, tn], axis=1)


def gini_gain():
    sides, classes = np.repeat([0, 1], [20, 60])[:, None], np.repeat([0, 1], 40)
    tree = DecisionTreeClassifier().fit(sides, classes).tree_
    return tree.compute_feature_importances(normalize=False)[0]


NUMBERS = {
    "roc": lambda: precision_score(*calls(90, 495, 10, 9405)),
    "information": lambda: (
        rv_discrete(values=([0, 10, 1000], [0.5, 0.25, 0.25])).entropy() / np.log(2)
    ),
    "loss": lambda: expit(np.log(0.4 / 0.6) + np.log(2)),
    "trees": gini_gain,
    "lda": lambda: 0.2 * 3 / (0.2 * 3 + 0.8),
    "measures": lambda: f1_score(*calls(9, 1, 81, 909)),
}


@pytest.fixture(scope="module", params=NOTES)
def note(request, course):
    """Its name, its pages, and the keys, which must be the same in both languages."""
    files = (course / lang / f"{request.param}.html" for lang in ("en", "zh"))
    pages = [Html(file.read_text("utf-8")) for file in files]
    en, zh = (list(map(json.loads, page.values("div", "data-key"))) for page in pages)
    assert zh == en
    return request.param, pages, en


def test_the_states_that_meet_a_goal_are_those_found_independently(note):
    name, _, keys = note
    (key,) = (key for key in keys if "meets" in key)
    is_met, controls = GOALS[name]
    assert key["sizes"] == [[control, len(values)] for control, values in controls.items()]
    expected = [n for n, state in enumerate(product(*controls.values())) if is_met(*state)]
    bits = np.unpackbits(np.frombuffer(base64.b64decode(key["meets"]), "u1"), bitorder="little")
    assert np.flatnonzero(bits).tolist() == expected
    assert 0 < len(expected) < 0.03 * len(bits), "it is not met by luck"


def test_a_number_accepts_the_true_value_and_little_else(note):
    name, _, keys = note
    (key,) = (key for key in keys if "low" in key)
    true = NUMBERS[name]()
    assert 0.96 * true < key["low"] < true < key["high"] < 1.04 * true


def test_every_wrong_choice_has_feedback_and_every_figure_a_written_alt(note):
    _, pages, keys = note
    assert sum("right" in key for key in keys) >= 2
    for page in pages:
        wrong = page.all("div", **{"class": "choice"})
        assert len(page.all("div", ".choice", **{"class": "feedback"})) == len(wrong)
        assert len(page.values("div", "data-alt")) == len(page.values("figure", "data-cutline"))
