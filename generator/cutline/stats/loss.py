"""The logistic function and its loss, computed from logits so that neither overflows.

A label is P(Y = 1): 0 or 1 for an observed class, anything between for a known truth.
"""

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import (
    Floats,
    checked,
    distribution,
    finite,
    numbers,
    probabilities,
    result,
)
from cutline.stats._samples import one_each, vector


@checked
def sigmoid(z: ArrayLike) -> Floats:
    """1 / (1 + exp(−z)).

    >>> print(sigmoid([-1000, 0, 1000]))
    [0.  0.5 1. ]
    """
    z = numbers(z, "z")
    small = np.exp(-np.abs(z))
    return result(np.where(z >= 0, 1.0, small) / (1 + small))


@checked
def logit(p: ArrayLike) -> Floats:
    """The log-odds of p: the inverse of `sigmoid`.

    >>> print(logit([0, 0.5, 1]))
    [-inf   0.  inf]
    """
    p = probabilities(p, "p")
    with np.errstate(divide="ignore"):
        return result(np.log(p) - np.log1p(-p))


@checked
def softmax(z: ArrayLike) -> Floats:
    """exp(z), normalised along the last axis. A score of −inf gets probability 0.

    >>> print(softmax([1000, 1000, -np.inf]))
    [0.5 0.5 0. ]
    """
    z = numbers(z, "z")
    if not z.ndim or not z.shape[-1]:
        raise ValueError("z is empty: it needs a score for each class on its last axis")
    top = finite(z.max(axis=-1, keepdims=True), "the largest score")
    return distribution(np.exp(z - top), "z")


@checked
def sample_losses(labels: ArrayLike, logits: ArrayLike) -> Floats:
    """−[y log p̂ + (1 − y) log(1 − p̂)] in nats, elementwise, with p̂ = sigmoid(logit).

    >>> print(sample_losses([1, 0], [1000, 1000]))
    [   0. 1000.]
    """
    y, z = probabilities(labels, "labels"), numbers(logits, "logits")
    if_positive = np.where(y > 0, np.logaddexp(0, -z), 0.0)
    if_negative = np.where(y < 1, np.logaddexp(0, z), 0.0)
    return result(y * if_positive + (1 - y) * if_negative)


@checked
def log_loss(labels: ArrayLike, logits: ArrayLike, *, weights: ArrayLike | None = None) -> Floats:
    """The mean of `sample_losses` along the last axis.

    >>> print(log_loss([1, 0], [0, 0]).round(4))
    0.6931
    """
    losses = np.atleast_1d(sample_losses(labels, logits))
    if not (count := losses.shape[-1]):
        raise ValueError("labels is empty")
    shares = distribution(np.ones(count) if weights is None else weights, "weights")
    if shares.shape[-1] != count:
        raise ValueError(f"weights must have one value for each of {count} samples")
    return result((shares * np.where(shares > 0, losses, 0.0)).sum(axis=-1))


@checked
def loss_surface(x: ArrayLike, labels: ArrayLike, w: ArrayLike, b: ArrayLike) -> Floats:
    """The mean log loss of sigmoid(w·x + b) on one feature. `w` and `b` broadcast together.

    >>> loss_surface([-1, 1], [0, 1], w=[0, 1, 2], b=[[0], [1]]).shape
    (2, 3)
    """
    x, y = vector(x, "x"), probabilities(labels, "labels")
    one_each(y, len(x), "labels")
    return log_loss(y, finite(w, "w")[..., None] * x + finite(b, "b")[..., None])


def residuals(labels: Floats, logits: Floats) -> Floats:
    """p̂ − y, the loss's slope in the logit, without cancellation where p̂ is near 1."""
    return (1 - labels) * sigmoid(logits) - labels * sigmoid(-logits)
