"""How mixed the classes in a node are. Class counts or shares lie along the last axis."""

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, distribution, finite, result


@checked
def gini(p: ArrayLike) -> Floats:
    """1 − Σp²: the chance that two draws differ in class.

    >>> print(gini([[50, 50], [40, 10], [7, 0]]))
    [0.5  0.32 0.  ]
    """
    p = distribution(p, "p")
    return result((p * (1 - p)).sum(axis=-1))


@checked
def one_hot_covariance(p: ArrayLike) -> Floats:
    """diag(p) − ppᵀ, the covariance of the class as a one-hot vector. Its trace is `gini(p)`.

    >>> one_hot_covariance([1, 1]).tolist()
    [[0.25, -0.25], [-0.25, 0.25]]
    """
    p = distribution(p, "p")
    return result(p[..., :, None] * (np.eye(p.shape[-1]) - p[..., None, :]))


@checked
def code_variance(p: ArrayLike, codes: ArrayLike) -> Floats:
    """The variance of the class written as a number, which depends on the arbitrary codes.

    >>> print(code_variance([1, 1, 0], [[0, 1, 2], [0, 2, 1]]))
    [0.25 1.  ]
    """
    p, codes = distribution(p, "p"), finite(codes, "codes")
    if codes.shape[-1:] != p.shape[-1:]:
        raise ValueError(f"codes must have one value for each of {p.shape[-1]} classes")
    mean = (p * codes).sum(axis=-1, keepdims=True)
    return result((p * (codes - mean) ** 2).sum(axis=-1))
