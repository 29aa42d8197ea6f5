"""Information measures, in nats unless `base` says otherwise.

A distribution lies along the last axis and a joint table on the last two, with X on the rows.
Counts are normalised, and 0·log 0 is 0.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, distribution, numbers, probabilities, result


def _in_base(nats: ArrayLike, base: float) -> Floats:
    if not 1 < base < math.inf:
        raise ValueError(f"base must be a number above 1, not {base}")
    # Every measure here is non-negative; rounding must not make it look otherwise.
    return result(np.maximum(nats, 0.0) / math.log(base))


def _log(p: Floats) -> Floats:
    return np.log(p, out=np.full(np.shape(p), -np.inf), where=p > 0)


def _weighted_log(p: Floats, q: Floats) -> Floats:
    """p·log q, and 0 wherever p is 0."""
    return p * np.where(p > 0, _log(q), 0.0)


def _pair(p: ArrayLike, q: ArrayLike) -> tuple[Floats, Floats]:
    p, q = distribution(p, "p"), distribution(q, "q")
    if p.shape[-1] != q.shape[-1]:
        raise ValueError(f"p has {p.shape[-1]} outcomes but q has {q.shape[-1]}")
    return p, q


@checked
def self_information(p: ArrayLike, *, base: float = math.e) -> Floats:
    """−log p, elementwise.

    >>> print(self_information([1, 0.5, 0.125, 0], base=2))
    [ 0.  1.  3. inf]
    """
    return _in_base(-_log(probabilities(p, "p")), base)


@checked
def entropy(p: ArrayLike, *, base: float = math.e) -> Floats:
    """H(p) = −Σ p log p.

    >>> print(entropy([[1, 1], [5, 0]], base=2))
    [1. 0.]
    """
    p = distribution(p, "p")
    return _in_base(-_weighted_log(p, p).sum(axis=-1), base)


@checked
def cross_entropy(p: ArrayLike, q: ArrayLike, *, base: float = math.e) -> Floats:
    """H(p, q) = −Σ p log q; infinite if q rules out something that p allows.

    >>> print(cross_entropy([1, 0], [0.25, 0.75], base=2))
    2.0
    """
    return _in_base(-_weighted_log(*_pair(p, q)).sum(axis=-1), base)


@checked
def kl_divergence(p: ArrayLike, q: ArrayLike, *, base: float = math.e) -> Floats:
    """KL(p‖q) = Σ p log(p / q). It is not symmetric:

    >>> print(kl_divergence([1, 0], [1, 1], base=2), kl_divergence([1, 1], [1, 0], base=2))
    1.0 inf
    """
    p, q = _pair(p, q)
    return _in_base((_weighted_log(p, p) - _weighted_log(p, q)).sum(axis=-1), base)


@checked
def joint_entropy(t: ArrayLike, *, base: float = math.e) -> Floats:
    """H(X, Y).

    >>> print(joint_entropy([[1, 1], [1, 1]], base=2))
    2.0
    """
    t = distribution(t, "the joint table", axes=2)
    return _in_base(-_weighted_log(t, t).sum(axis=(-2, -1)), base)


@checked
def conditional_entropy(t: ArrayLike, *, base: float = math.e) -> Floats:
    """H(X | Y). Swap the last two axes for H(Y | X).

    >>> print(conditional_entropy([[1, 0], [1, 0]], base=2))
    1.0
    """
    t = distribution(t, "the joint table", axes=2)
    y = t.sum(axis=-2, keepdims=True)
    return _in_base((_weighted_log(t, y) - _weighted_log(t, t)).sum(axis=(-2, -1)), base)


@checked
def mutual_information(t: ArrayLike, *, base: float = math.e) -> Floats:
    """I(X; Y) = E[log p(X, Y) / (p(X) p(Y))].

    >>> print(mutual_information([[[1, 0], [0, 1]], [[1, 1], [1, 1]]], base=2))
    [1. 0.]
    """
    t = distribution(t, "the joint table", axes=2)
    x, y = t.sum(axis=-1, keepdims=True), t.sum(axis=-2, keepdims=True)
    terms = _weighted_log(t, t) - _weighted_log(t, x) - _weighted_log(t, y)
    return _in_base(terms.sum(axis=(-2, -1)), base)


@checked
def gaussian_mutual_information(correlation: ArrayLike, *, base: float = math.e) -> Floats:
    """−½ log(1 − ρ²), for two jointly normal variables. It is infinite at ρ = ±1.

    >>> print(gaussian_mutual_information([0, 0.75**0.5, 1], base=2).round(6))
    [ 0.  1. inf]
    """
    size = probabilities(np.abs(numbers(correlation, "correlation")), "the size of correlation")
    with np.errstate(divide="ignore"):
        return _in_base(-np.log1p(-size * size) / 2, base)
