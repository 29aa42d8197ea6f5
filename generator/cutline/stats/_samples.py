"""Checks of labelled samples: labels, weights and feature matrices."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutline.stats._checks import Bools, Floats, Ints, finite, non_negative


def one_each(array: NDArray[Any], count: int, name: str) -> None:
    if array.shape != (count,):
        raise ValueError(f"{name} must have one value for each of {count} samples: {array.shape}")


def vector(values: ArrayLike, name: str) -> Floats:
    array = finite(values, name)
    if array.ndim != 1:
        raise ValueError(f"{name} must have one dimension, not shape {array.shape}")
    if not array.size:
        raise ValueError(f"{name} is empty")
    return array


def binary_labels(labels: ArrayLike, count: int) -> Bools:
    array = finite(labels, "labels")
    one_each(array, count, "labels")
    is_positive: Bools = array == 1
    others = array[~is_positive]
    if not ((others == 0).all() or (others == -1).all()):
        raise ValueError(f"labels must be booleans, 0/1 or -1/1, not {np.unique(array)[:6]}")
    return is_positive


def class_codes(labels: ArrayLike, count: int) -> tuple[NDArray[Any], Ints]:
    """The sorted distinct labels, and each sample's index among them."""
    array = np.asarray(labels)
    one_each(array, count, "labels")
    if (array != array).any():
        raise ValueError("labels must not contain NaN")
    try:
        return np.unique(array, return_inverse=True)
    except TypeError:
        raise ValueError("labels must be all text or all numbers") from None


def sample_weights(weights: ArrayLike | None, count: int) -> Floats:
    if weights is None:
        return np.ones(count)
    array = non_negative(weights, "weights")
    one_each(array, count, "weights")
    if not array.any():
        raise ValueError("weights are all 0")
    return array


def feature_matrix(X: ArrayLike) -> Floats:
    """Samples on rows. A flat array is one feature."""
    array = finite(X, "X")
    if array.ndim not in (1, 2):
        raise ValueError(f"X must have shape (samples, features), not {array.shape}")
    if not array.size:
        raise ValueError("X is empty")
    return array.reshape(len(array), -1)


def points(X: ArrayLike, features: int) -> Floats:
    """Points to evaluate a model at, with the features on the last axis."""
    array = finite(X, "X")
    if features == 1 and array.ndim <= 1:
        array = array[..., None]
    if array.shape[-1:] != (features,):
        raise ValueError(f"X must have {features} feature(s) on its last axis: {array.shape}")
    return array


def dependent_columns(matrix: Floats, rounding: float = 0.0) -> list[int]:
    """The columns that take part in a linear dependence, whatever their units.

    `rounding` is the relative error that the entries already carry.
    """
    sizes = np.abs(matrix).max(axis=0, initial=0.0)
    if not sizes.all():
        return [int(column) for column in np.flatnonzero(sizes == 0)]
    _, singular, directions = np.linalg.svd(np.linalg.qr(matrix / sizes, mode="r"))
    rank = int((singular > (1e-10 + rounding) * singular[0]).sum())
    involved = np.abs(directions[rank:]).max(axis=0, initial=0.0) > 1e-6
    return [int(column) for column in np.flatnonzero(involved)]


def rounding_after_centring(X: Floats, spread: Floats) -> float:
    """Values such as 1e9 + x keep only a few of their digits once the offset is taken away."""
    return float(4 * np.finfo(float).eps * (np.abs(X).max(axis=0) / spread).max())
