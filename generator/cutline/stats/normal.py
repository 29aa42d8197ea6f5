"""The normal distribution on a line."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, finite, numbers, positive, probabilities, result


def _standardise(x: ArrayLike, mean: ArrayLike, sd: ArrayLike) -> Floats:
    # Density and tail are both exactly 0 in float64 past 40, so clipping only averts overflow.
    z = (numbers(x, "x") - finite(mean, "mean")) / positive(sd, "sd")
    return result(np.clip(z, -40, 40))


@checked
def normal_pdf(x: ArrayLike, mean: ArrayLike = 0.0, sd: ArrayLike = 1.0) -> Floats:
    """The density at x.

    >>> print(normal_pdf([0, 1]).round(4))
    [0.3989 0.242 ]
    """
    z = _standardise(x, mean, sd)
    return result(np.exp(-z * z / 2) / (math.sqrt(math.tau) * positive(sd, "sd")))


@checked
def normal_cdf(x: ArrayLike, mean: ArrayLike = 0.0, sd: ArrayLike = 1.0) -> Floats:
    """P(X ≤ x), with full relative accuracy in the lower tail.

    >>> print(normal_cdf([0, 1.96]).round(4))
    [0.5   0.975]
    """
    z = _standardise(x, mean, sd)
    return result(np.vectorize(math.erfc, otypes=[float])(-z / math.sqrt(2)) / 2)


@checked
def normal_quantile(p: ArrayLike, mean: ArrayLike = 0.0, sd: ArrayLike = 1.0) -> Floats:
    """The inverse of `normal_cdf`.

    >>> print(normal_quantile([0, 0.5, 0.975]).round(2))
    [-inf 0.   1.96]
    """
    p = probabilities(p, "p")
    inside = (p > 0) & (p < 1)
    z = np.vectorize(NormalDist().inv_cdf, otypes=[float])(np.where(inside, p, 0.5))
    z = np.where(inside, z, np.where(p == 0, -np.inf, np.inf))
    return result(finite(mean, "mean") + positive(sd, "sd") * z)


def normal_scores(count: int) -> Floats:
    """An idealised standard normal sample: the middles of `count` slices of equal probability.

    >>> print(normal_scores(3).round(3))
    [-0.967  0.     0.967]
    """
    if count < 1:
        raise ValueError(f"count must be at least 1, not {count}")
    return normal_quantile((np.arange(count) + 0.5) / count)
