"""A readout of each figure, moved in the browser, against a computation from outside cutline."""

import numpy as np
import pytest
from scipy import integrate, special, stats
from sklearn import datasets, discriminant_analysis, metrics, tree

from cutline import gallery
from cutline.gallery import logistic_plane as plane
from cutline.gallery._logistic import X, Y
from reader import move, readouts

IRIS = datasets.load_iris()


def gini(labels):
    return 1 - np.sum((np.bincount(labels) / len(labels)) ** 2)


def auc_pairs(figure, at):
    scores = figure.evaluate("figure => named(figure, 'margins').data.text.map(Number)")
    return metrics.roc_auc_score([1] * 10 + [0] * 10, scores)


def roc(figure, at):
    ranked = figure.evaluate("""(figure) => {
      const { left, score } = plotsOf(figure)[0].model.renderers[0].data_source.data;
      return [Array.from(left, (x) => x < 0), score.map(Number)]; }""")
    return metrics.roc_auc_score(*ranked)


def entropy(figure, at):
    ratio = (1 - at["skew"]) / (1 + at["skew"])
    return stats.entropy(ratio ** np.arange(at["outcomes"]), base=2)


def mutual_information(figure, at):
    noise, prior = at["noise"], at["prior"]
    ones = prior * (1 - noise) + (1 - prior) * noise
    return (stats.bernoulli(ones).entropy() - stats.bernoulli(noise).entropy()) / np.log(2)


def gradient_descent(figure, at):
    w, b = 2.5, 2.0
    for _ in range(int(at["step"])):
        errors = special.expit(w * X + b) - Y
        w, b = w - at["rate"] * np.mean(errors * X), b - at["rate"] * np.mean(errors)
    return w


def wrong_model(figure, at):
    """With no departure, the truth is the fitted curve."""
    assert at["departure"] == 0
    return integrate.quad(lambda x: stats.bernoulli(special.expit(1.5 * x)).entropy(), -3, 3)[0] / 6


def impurity(figure, at):
    a, b = at["share"], (1 - at["share"]) * at["split"]
    return stats.entropy([a, b, 1 - a - b], base=2)


def tree_split(figure, at):
    left = IRIS.data[:, 2] <= at["threshold"]
    return sum(side.mean() * gini(IRIS.target[side]) for side in (left, ~left))


def bayes(figure, at):
    prior, half = at["prior"], at["separation"] / 2

    def loser(x):
        return min(prior * stats.norm.pdf(x, half), (1 - prior) * stats.norm.pdf(x, -half))

    return integrate.quad(loser, -12, 12, points=[-half, half])[0]


def lda(figure, at):
    assert (at["mismatch"], at["prior"]) == (1, 0.5)
    return stats.norm.cdf(-1.2 / np.sqrt(1 - at["correlation"] ** 2))


def lda_iris(figure, at):
    priors = [(1 - at["prior"]) / 2] * 2 + [at["prior"]]
    model = discriminant_analysis.LinearDiscriminantAnalysis(priors=priors)
    return np.sum(model.fit(IRIS.data[:, 2:], IRIS.target).predict(IRIS.data[:, 2:]) != IRIS.target)


def logistic_loss(figure, at):
    return metrics.log_loss(Y, special.expit(at["w"] * X + at["b"]))


def cross_entropy(figure, at):
    return stats.entropy([at["p"], 1 - at["p"]], [at["q"], 1 - at["q"]])


def imbalance(figure, at):
    return stats.norm.sf(at["cutoff"], loc=2.5)


def surprise(figure, at):
    return -np.log2(at["a"] * at["b"])


def column(figure, source, name):
    script = "(figure, [source, name]) => Array.from(named(figure, source).data[name])"
    return np.array(figure.evaluate(script, [source, name]))


def rare(figure, at):
    samples = [stats.norm.ppf((np.arange(k) + 0.5) / k) for k in (10, int(at["negatives"]))]
    scores = np.r_[samples[0] + 2, samples[1]]
    return metrics.average_precision_score(np.arange(len(scores)) < 10, scores)


def cutoff_costs(figure, at):
    """Each case pays what it is expected to: the scores are calibrated."""

    def paid(x):
        positive, negative = 0.2 * stats.norm.pdf(x, 1.8), 0.8 * stats.norm.pdf(x)
        return min(negative, at["ratio"] * positive)

    return integrate.quad(paid, -10, 10)[0]


def auc_noise(figure, at):
    assert at["separation"] == 0
    return np.sqrt((2 * at["positives"] + 1) / 12) / at["positives"]


def codes(figure, at):
    figure.get_by_role("radio", name="Lopsided").first.check()
    words, blocks = (column(figure, "bars", name) for name in ("word", "block"))
    p = dict(zip("ABCD", (0.9, 0.05, 0.03, 0.02), strict=True))
    shares = [np.prod([p[letter] for letter in block]) for block in blocks]
    return np.dot(shares, [len(word) for word in words]) / at["block"]


def gaussian_information(figure, at):
    joint = stats.multivariate_normal(cov=[[1, at["correlation"]], [at["correlation"], 1]])
    return (2 * stats.norm.entropy() - joint.entropy()) / np.log(2)


def logistic_plane(figure, at):
    design, w = np.c_[plane.X, np.ones(len(plane.X))], np.array(plane.START)
    for _ in range(int(at["step"])):
        w -= at["rate"] * (special.expit(design @ w) - plane.Y) @ design / len(design)
    return np.exp(w[0])


def tree_growth(figure, at):
    x, y, labels = (column(figure, "points", name) for name in ("x", "y", "name"))
    model = tree.DecisionTreeClassifier(max_leaf_nodes=int(at["splits"]) + 1)
    return 1 - model.fit(np.c_[x, y], labels).score(np.c_[x, y], labels)


def lda_projection(figure, at):
    x, y = (column(figure, "cast", name) for name in ("x0", "y0"))
    angle = np.radians(at["direction"])
    first, second = np.split(x * np.cos(angle) + y * np.sin(angle), 2)
    return (first.mean() - second.mean()) ** 2 / np.var([first, second], axis=1, ddof=1).mean()


# For each note and figure: the slider to move and where to, and the readout to check.
CHECKS = {
    "roc": {
        roc: ("separation", 1, "auc"),
        auc_pairs: ("separation", 7, "auc"),
        imbalance: ("cutoff", 9, "tpr"),
        rare: ("negatives", 3, "average_precision"),
        cutoff_costs: ("ratio", 5, "least_cost"),
        auc_noise: ("separation", 0, "spread"),
    },
    "information": {
        surprise: ("a", 2, "bits_both"),
        entropy: ("outcomes", 4, "entropy"),
        mutual_information: ("noise", 6, "information"),
        codes: ("block", 1, "length"),
        gaussian_information: ("correlation", 3, "information"),
    },
    "loss": {
        logistic_loss: ("w", 3, "loss"),
        gradient_descent: ("step", 25, "w"),
        cross_entropy: ("q", 3, "kl"),
        wrong_model: ("departure", 0, "entropy"),
        logistic_plane: ("step", 20, "odds1"),
    },
    "trees": {
        impurity: ("share", 3, "entropy"),
        tree_split: ("threshold", 25, "weighted_impurity"),
        tree_growth: ("splits", 3, "training_error"),
    },
    "lda": {
        bayes: ("prior", 7, "error"),
        lda: ("mismatch", 0, "error"),
        lda_iris: ("prior", 20, "mistakes"),
        lda_projection: ("direction", 16, "ratio"),
    },
}


def figure_id(expected):
    return expected.__name__.replace("_", "-")


def number(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%°")) / (100 if "%" in text else 1)


def test_every_gallery_figure_has_a_check():
    ids = {figure_id(f) for checks in CHECKS.values() for f in checks}
    assert set(gallery.files()) - ids == {"rare-positives"}  # whose id in the course is `rare`


@pytest.mark.parametrize("note", CHECKS)
def test_a_readout_of_each_figure_is_right_for_the_positions_shown(course, visit, note):
    reader = visit(course / f"en/{note}.html", [course])
    for expected, (slider, index, readout) in CHECKS[note].items():
        figure = reader.figure(figure_id(expected))
        before = readouts(figure)[readout]
        move(figure, slider, index)
        at = {
            control.get_attribute("name"): number(control.get_attribute("aria-valuetext"))
            for control in figure.locator('input[type="range"]').all()
        }
        value = expected(figure, at)
        assert before != readouts(figure)[readout] == pytest.approx(value, 1e-3), figure
