"""Gaussian classes and Bayes' rule."""

import math

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, distribution, finite, positive, result
from cutline.stats._samples import points, vector
from cutline.stats.information import self_information
from cutline.stats.loss import logit, softmax


@checked
def covariance_matrix(sd_x: ArrayLike, sd_y: ArrayLike, correlation: ArrayLike) -> Floats:
    """The 2 × 2 covariance with these standard deviations and this correlation.

    >>> covariance_matrix(1, 2, 0.5).tolist()
    [[1.0, 1.0], [1.0, 4.0]]
    """
    x, y, r = np.broadcast_arrays(
        positive(sd_x, "sd_x"), positive(sd_y, "sd_y"), finite(correlation, "correlation")
    )
    if (np.abs(r) >= 1).any():
        raise ValueError("correlation must lie strictly between -1 and 1")
    return np.stack([x * x, r * x * y, r * x * y, y * y], axis=-1).reshape(*r.shape, 2, 2)


def cholesky(covariance: ArrayLike, features: int) -> Floats:
    """The lower triangular L with L Lᵀ = covariance."""
    matrix = finite(covariance, "covariance")
    if matrix.shape[-2:] != (features, features):
        raise ValueError(f"covariance must be {features} × {features}, not {matrix.shape}")
    try:
        factor = np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        raise ValueError("covariance is singular or not positive definite") from None
    sd = np.sqrt(np.diagonal(matrix, axis1=-2, axis2=-1))
    if (np.abs(matrix - matrix.mT) > 1e-8 * sd[..., :, None] * sd[..., None, :]).any():
        raise ValueError("covariance is not symmetric")
    return result(factor)


@checked
def gaussian_points(standard: ArrayLike, mean: ArrayLike, covariance: ArrayLike) -> Floats:
    """Carry standard normal points, (count, features), to N(mean, covariance).

    One seeded sample then moves smoothly as a slider changes the covariance.

    >>> gaussian_points([[1, 1]], [10, 0], [[4, 0], [0, 9]]).tolist()
    [[12.0, 3.0]]
    """
    mean = np.atleast_1d(finite(mean, "mean"))
    features = mean.shape[-1]
    moved = points(standard, features) @ cholesky(covariance, features).mT
    return result(moved + mean[..., None, :])


@checked
def covariance_ellipse(
    mean: ArrayLike, covariance: ArrayLike, *, mass: float = 0.9, count: int = 65
) -> tuple[Floats, Floats]:
    """x and y of the closed contour that holds `mass` of a two-dimensional Gaussian.

    >>> x, y = covariance_ellipse([0, 0], [[1, 0], [0, 4]], mass=0.95)
    >>> print(x.max().round(3), y.max().round(3))
    2.448 4.895
    """
    if not 0 < mass < 1:
        raise ValueError(f"mass must lie strictly between 0 and 1, not {mass}")
    angle = np.linspace(0, math.tau, count)
    circle = math.sqrt(-2 * math.log1p(-mass)) * np.column_stack([np.cos(angle), np.sin(angle)])
    outline = gaussian_points(circle, mean, covariance)
    return outline[..., 0], outline[..., 1]


@checked
def gaussian_log_density(X: ArrayLike, mean: ArrayLike, covariance: ArrayLike) -> Floats:
    """log N(x; mean, covariance), with the features on the last axis of X.

    >>> print(np.exp(gaussian_log_density([0, 0], [0, 0], np.eye(2))).round(4))
    0.1592
    """
    mean = np.atleast_1d(finite(mean, "mean"))
    features = mean.shape[-1]
    factor = cholesky(covariance, features)
    white = (np.linalg.inv(factor) @ (points(X, features) - mean)[..., None])[..., 0]
    log_volume = np.log(np.diagonal(factor, axis1=-2, axis2=-1)).sum(axis=-1)
    return result(-(white**2).sum(axis=-1) / 2 - log_volume - features * math.log(math.tau) / 2)


@checked
def gaussian_log_joint(
    X: ArrayLike, means: ArrayLike, covariances: ArrayLike, priors: ArrayLike
) -> Floats:
    """log(prior × likelihood) of each class, on a new last axis.

    `means` is (classes, features); `covariances` is one shared matrix or one for each class.
    The Bayes boundary of two classes is where their columns are equal.

    >>> gaussian_log_joint(np.zeros((5, 2)), [[0, 0], [1, 1]], np.eye(2), [1, 1]).shape
    (5, 2)
    """
    means, priors = finite(means, "means"), distribution(priors, "priors")
    if means.ndim < 2 or means.shape[-2] != priors.shape[-1]:
        raise ValueError(f"means must have a row for each of {priors.shape[-1]} priors")
    X = points(X, means.shape[-1])[..., None, :]
    return gaussian_log_density(X, means, covariances) - self_information(priors)


def gaussian_posterior(
    X: ArrayLike, means: ArrayLike, covariances: ArrayLike, priors: ArrayLike
) -> Floats:
    """P(class | x) by Bayes' rule; the arguments are those of `gaussian_log_joint`.

    >>> print(gaussian_posterior([0, 0], [[-1, 0], [1, 0]], np.eye(2), [1, 3]))
    [0.25 0.75]
    """
    return softmax(gaussian_log_joint(X, means, covariances, priors))


@checked
def normal_posterior(
    x: ArrayLike, means: ArrayLike, priors: ArrayLike, sd: ArrayLike = 1.0
) -> Floats:
    """P(class | x) for normal classes on a line, with the classes on a new last axis.

    >>> print(normal_posterior(0, means=[-1, 1], priors=[1, 3]))
    [0.25 0.75]
    """
    variances = positive(sd, "sd")[..., None, None] ** 2
    x = finite(x, "x")
    column = x[..., None] if x.ndim else x
    return gaussian_posterior(column, finite(means, "means")[..., None], variances, priors)


@checked
def normal_boundary(means: ArrayLike, prior: ArrayLike, sd: float = 1.0) -> Floats:
    """Where two normal classes of equal spread are equally probable. `prior` is the second's.

    NaN, meaning undefined, if the means coincide.

    >>> print(normal_boundary([0, 2], [0.5, 0.1]).round(3))
    [1.    2.099]
    """
    pair = vector(means, "means")
    if len(pair) != 2:
        raise ValueError(f"means must hold two values, not {len(pair)}")
    shift = positive(sd, "sd") ** 2 * logit(prior)
    if pair[0] == pair[1]:
        return result(np.full(np.shape(shift), np.nan))
    return result(pair.mean() - shift / (pair[1] - pair[0]))
