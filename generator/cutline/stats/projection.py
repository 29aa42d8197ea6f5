"""Two classes seen along one direction."""

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, finite, result
from cutline.stats._samples import points
from cutline.stats.gaussian import cholesky


def _gap(means: ArrayLike) -> Floats:
    pair = finite(means, "means")
    if pair.ndim < 2 or pair.shape[-2] != 2:
        raise ValueError(f"means must have a row for each of two classes, not shape {pair.shape}")
    return result(pair[..., 1, :] - pair[..., 0, :])


@checked
def fisher_ratio(direction: ArrayLike, means: ArrayLike, covariance: ArrayLike) -> Floats:
    """(wᵀ(μ₁ − μ₀))² / wᵀΣw: the projected means' squared distance, in within-class variances.

    >>> print(fisher_ratio([[1, 0], [0, 1]], [[0, 0], [2, 1]], [[4, 0], [0, 0.25]]))
    [1. 4.]
    """
    gap = _gap(means)
    w = points(direction, gap.shape[-1])
    if not w.any(axis=-1).all():
        raise ValueError("direction must not be the zero vector")
    spread = (w[..., None, :] @ cholesky(covariance, gap.shape[-1]))[..., 0, :]
    return result((w * gap).sum(axis=-1) ** 2 / (spread**2).sum(axis=-1))


@checked
def fisher_direction(means: ArrayLike, covariance: ArrayLike) -> Floats:
    """The unit vector along Σ⁻¹(μ₁ − μ₀), where Fisher's ratio is greatest.

    >>> print(fisher_direction([[0, 0], [3, 1]], [[1, 0], [0, 0.25]]))
    [0.6 0.8]
    """
    gap = _gap(means)
    if not gap.any(axis=-1).all():
        raise ValueError("the two means are equal, so no direction separates them")
    factor = cholesky(covariance, gap.shape[-1])
    w = np.linalg.solve(factor.mT, np.linalg.solve(factor, gap[..., None]))[..., 0]
    return result(w / np.linalg.norm(w, axis=-1, keepdims=True))
