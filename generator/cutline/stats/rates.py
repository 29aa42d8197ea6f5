"""Rates of a whole population: what prevalence does to them, and the binormal model of scores.

In the binormal model negatives score N(0, 1) and positives N(separation, 1).
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import (
    Floats,
    checked,
    divide,
    finite,
    non_negative,
    numbers,
    positive,
    probabilities,
    result,
)
from cutline.stats.normal import normal_cdf

# For means over a standard normal. The trapezoid rule converges geometrically on a smooth
# integrand with Gaussian tails.
_Z = np.linspace(-9, 9, 721)
_MASSES = np.exp(-_Z * _Z / 2) / np.exp(-_Z * _Z / 2).sum()


@checked
def precision_from_rates(tpr: ArrayLike, fpr: ArrayLike, prevalence: ArrayLike) -> Floats:
    """π·TPR / (π·TPR + (1 − π)·FPR); NaN, meaning undefined, where nothing is called positive.

    >>> print(precision_from_rates(0.9, 0.1, [0.5, 0.01]).round(3))
    [0.9   0.083]
    """
    share = probabilities(prevalence, "prevalence")
    hits = share * probabilities(tpr, "tpr")
    return divide(hits, hits + (1 - share) * probabilities(fpr, "fpr"), empty=np.nan)


@checked
def accuracy_from_rates(tpr: ArrayLike, fpr: ArrayLike, prevalence: ArrayLike) -> Floats:
    """π·TPR + (1 − π)·(1 − FPR). A model that never says "positive" has TPR = FPR = 0:

    >>> print(accuracy_from_rates(0, 0, 0.01))
    0.99
    """
    share = probabilities(prevalence, "prevalence")
    return result(share * probabilities(tpr, "tpr") + (1 - share) * (1 - probabilities(fpr, "fpr")))


@checked
def expected_cost(
    tpr: ArrayLike,
    fpr: ArrayLike,
    prevalence: ArrayLike,
    false_positive: ArrayLike,
    false_negative: ArrayLike,
) -> Floats:
    """The mean cost of a decision, from the cost of each kind of error. Right ones cost nothing.

    >>> print(expected_cost(0.8, 0.1, 0.5, false_positive=1, false_negative=4).round(2))
    0.45
    """
    share = probabilities(prevalence, "prevalence")
    misses = share * (1 - probabilities(tpr, "tpr"))
    alarms = (1 - share) * probabilities(fpr, "fpr")
    return result(
        misses * non_negative(false_negative, "false_negative")
        + alarms * non_negative(false_positive, "false_positive")
    )


@checked
def cost_threshold(false_positive: ArrayLike, false_negative: ArrayLike) -> Floats:
    """The cutoff on a calibrated probability with the least expected cost, from the two costs.

    >>> print(cost_threshold(1, 9))
    0.1
    """
    alarm = positive(false_positive, "false_positive")
    return result(alarm / (alarm + positive(false_negative, "false_negative")))


@checked
def binormal_rates(cutoff: ArrayLike, separation: ArrayLike) -> tuple[Floats, Floats]:
    """(FPR, TPR) at a cutoff: a point of the binormal ROC curve.

    >>> fpr, tpr = binormal_rates(1, 2)
    >>> print(fpr.round(3), tpr.round(3))
    0.159 0.841
    """
    cut, gap = np.broadcast_arrays(numbers(cutoff, "cutoff"), finite(separation, "separation"))
    return normal_cdf(-cut), normal_cdf(gap - cut)


@checked
def binormal_auc(separation: ArrayLike) -> Floats:
    """The area under the binormal ROC curve, Φ(separation / √2).

    >>> print(binormal_auc([0, 1]).round(4))
    [0.5    0.7602]
    """
    return normal_cdf(finite(separation, "separation") / math.sqrt(2))


@checked
def binormal_auc_sd(separation: ArrayLike, positives: ArrayLike, negatives: ArrayLike) -> Floats:
    """The exact standard deviation of the AUC, over samples with so many of each class.

    >>> print(binormal_auc_sd(0, 8, 12).round(3))  # of a shuffle
    0.135
    """
    gap = finite(separation, "separation")
    m, n = positive(positives, "positives"), positive(negatives, "negatives")
    auc = binormal_auc(gap)
    # Two pairs that share a sample are correlated, and by symmetry equally so for either class.
    shared = (normal_cdf(gap[..., None] + _Z) - auc[..., None]) ** 2 @ _MASSES
    return result(np.sqrt((auc * (1 - auc) + (m + n - 2) * shared) / (m * n)))


@checked
def binormal_average_precision(separation: ArrayLike, prevalence: ArrayLike) -> Floats:
    """The area under the binormal PR curve: the mean precision at a positive's own score.

    >>> print(binormal_average_precision(0, [0.5, 0.01]).round(6))
    [0.5  0.01]
    """
    share = positive(probabilities(prevalence, "prevalence"), "prevalence")
    gap = finite(separation, "separation")[..., None]
    precision = precision_from_rates(normal_cdf(-_Z), normal_cdf(-_Z - gap), share[..., None])
    return result(precision @ _MASSES)
