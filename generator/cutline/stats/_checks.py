"""Input checks shared by the whole package: a right value or a ValueError, never a silent NaN."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

_P = ParamSpec("_P")
_R = TypeVar("_R")


def checked(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Turn what numpy would only warn of into a ValueError. Underflow to 0 is harmless here."""

    @wraps(function)
    def wrapper(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        try:
            with np.errstate(all="raise", under="ignore"):
                return function(*args, **kwargs)
        except FloatingPointError as error:
            raise ValueError(
                f"{function.__name__}: the input is too large or too small for float64 ({error})"
            ) from None

    return wrapper


def result(values: ArrayLike) -> Floats:
    """A scalar for scalar input, as numpy's own functions give, and never -0.0."""
    return np.asarray(values, dtype=np.float64) + 0.0


def numbers(values: ArrayLike, name: str) -> Floats:
    """`values` as floats. Infinities pass."""
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be an array of numbers ({error})") from None
    if np.isnan(array).any():
        raise ValueError(f"{name} must not contain NaN")
    return array


def finite(values: ArrayLike, name: str) -> Floats:
    array = numbers(values, name)
    if np.isinf(array).any():
        raise ValueError(f"{name} must not contain infinity")
    return array


def non_negative(values: ArrayLike, name: str) -> Floats:
    array = finite(values, name)
    if (array < 0).any():
        raise ValueError(f"{name} must not be negative, but has {array.min():g}")
    return array


def positive(values: ArrayLike, name: str) -> Floats:
    array = finite(values, name)
    if (array <= 0).any():
        raise ValueError(f"{name} must be positive, but has {array.min():g}")
    return array


def probabilities(values: ArrayLike, name: str) -> Floats:
    array = numbers(values, name)
    if (outside := (array < 0) | (array > 1)).any():
        raise ValueError(f"{name} must lie between 0 and 1, but has {array[outside][0]:g}")
    return array


def distribution(counts: ArrayLike, name: str, axes: int = 1) -> Floats:
    """Counts or probabilities, scaled to sum to 1 over the last `axes` axes."""
    array = non_negative(counts, name)
    if array.ndim < axes:
        raise ValueError(f"{name} must have at least {axes} dimension(s), not shape {array.shape}")
    if 0 in array.shape[-axes:]:
        raise ValueError(f"{name} is empty")
    last = tuple(range(-axes, 0))
    largest = array.max(axis=last, keepdims=True)
    if (largest == 0).any():
        raise ValueError(f"{name} sums to 0, so it is not a distribution")
    # Scaling by a power of two is exact, and keeps the sum from overflowing.
    array = np.ldexp(array, -np.frexp(largest)[1])
    return result(array / array.sum(axis=last, keepdims=True))


def divide(top: ArrayLike, bottom: ArrayLike, *, empty: float) -> Floats:
    """top / bottom, and `empty` where bottom is 0."""
    top, bottom = np.broadcast_arrays(top, bottom)
    return result(np.divide(top, bottom, out=np.full(top.shape, empty), where=bottom != 0))
