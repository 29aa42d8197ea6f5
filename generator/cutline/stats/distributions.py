"""Small families of discrete distributions, for a slider to move through."""

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, distribution, probabilities, result


@checked
def bernoulli(p: ArrayLike) -> Floats:
    """[1 − p, p] on a new last axis.

    >>> print(bernoulli(0.25))
    [0.75 0.25]
    """
    p = probabilities(p, "p")
    return np.stack([1 - p, p], axis=-1)


@checked
def skewed(outcomes: int, skew: ArrayLike) -> Floats:
    """Each outcome is 1 − skew times as likely as the one before: 0 is uniform, 1 is certain.

    >>> print(skewed(3, 0.5) * 7)
    [4. 2. 1.]
    """
    if outcomes < 1:
        raise ValueError(f"outcomes must be at least 1, not {outcomes}")
    return distribution((1 - probabilities(skew, "skew"))[..., None] ** np.arange(outcomes), "p")


@checked
def binary_channel(prior: ArrayLike, noise: ArrayLike) -> Floats:
    """The joint table of a bit X, 1 with probability `prior`, and its copy Y, flipped by `noise`.

    >>> binary_channel(0.5, 0.25).tolist()
    [[0.375, 0.125], [0.125, 0.375]]
    """
    x, flip = bernoulli(probabilities(prior, "prior")), bernoulli(probabilities(noise, "noise"))
    return result(x[..., None] * np.stack([flip, flip[..., ::-1]], axis=-2))


@checked
def marginals(t: ArrayLike) -> tuple[Floats, Floats]:
    """The distributions of X (the rows) and of Y (the columns).

    >>> print(*marginals([[1, 1], [0, 2]]))
    [0.5 0.5] [0.25 0.75]
    """
    t = distribution(t, "the joint table", axes=2)
    return t.sum(axis=-1), t.sum(axis=-2)
