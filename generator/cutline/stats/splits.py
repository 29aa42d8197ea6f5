"""What a classification tree gains by splitting a node."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutline.stats._checks import Floats, checked, distribution, positive, result
from cutline.stats._samples import class_codes, one_each, vector
from cutline.stats.impurity import gini
from cutline.stats.information import entropy

MAX_COUNTS = 50_000_000


@dataclass(frozen=True, eq=False)
class Splits:
    """Every way to cut one feature in two. Samples with `value <= threshold` go left.

    `left` and `right` hold class counts, a row for each threshold and a column for each class.
    With `weights` they hold sums of weights.
    """

    classes: NDArray[Any]
    thresholds: Floats
    left: NDArray[Any]
    right: NDArray[Any]
    parent_impurity: float
    left_impurity: Floats
    right_impurity: Floats
    weighted_impurity: Floats
    gain: Floats

    @property
    def best(self) -> int:
        """The index of the largest gain; the first, if several differ only by rounding."""
        return int(np.argmax(self.gain >= self.gain.max() * (1 - 1e-12)))


def impurity_of(counts: ArrayLike, criterion: str, base: float) -> Floats:
    if criterion not in ("gini", "entropy"):
        raise ValueError(f"criterion must be 'gini' or 'entropy', not {criterion!r}")
    return gini(counts) if criterion == "gini" else entropy(counts, base=base)


def sample_sizes(weights: ArrayLike | None, count: int) -> Floats | None:
    """How much each sample counts. None stays None, so that plain counts stay integers."""
    if weights is None:
        return None
    sizes = positive(vector(weights, "weights"), "weights")
    one_each(sizes, count, "weights")
    return sizes


@checked
def weighted_impurity(
    leaves: ArrayLike, *, criterion: str = "gini", base: float = math.e
) -> Floats:
    """The leaves' impurities, weighted by size. Rows are leaves and columns are class counts.

    >>> print(weighted_impurity([[40, 10], [10, 40]]).round(2))
    0.32
    """
    table = distribution(leaves, "leaves", axes=2)
    sizes = table.sum(axis=-1)
    # An empty leaf has no impurity of its own; any stand-in will do, as its weight is 0.
    filled = np.where(sizes[..., None] > 0, table, 1.0)
    return result((sizes * impurity_of(filled, criterion, base)).sum(axis=-1))


@checked
def split_gain(leaves: ArrayLike, *, criterion: str = "gini", base: float = math.e) -> Floats:
    """The parent's impurity less `weighted_impurity(leaves)`.

    With entropy this is the mutual information between the leaf and the class.

    >>> print(split_gain([[40, 10], [10, 40]]).round(2))
    0.18
    >>> print(split_gain([[5, 0], [0, 5]], criterion="entropy", base=2))
    1.0
    """
    table = distribution(leaves, "leaves", axes=2)
    before = impurity_of(table.sum(axis=-2), criterion, base)
    after = weighted_impurity(table, criterion=criterion, base=base)
    return result(np.maximum(before - after, 0.0))


@checked
def threshold_sweep(
    values: ArrayLike,
    labels: ArrayLike,
    *,
    criterion: str = "gini",
    base: float = math.e,
    weights: ArrayLike | None = None,
) -> Splits:
    """The gain of each threshold midway between neighbouring distinct values of a feature.

    >>> splits = threshold_sweep([1, 2, 4, 5], ["a", "a", "b", "b"])
    >>> print(splits.thresholds[splits.best], splits.gain[splits.best], splits.left[splits.best])
    3.0 0.5 [2 0]
    """
    distinct, slots = np.unique(vector(values, "values"), return_inverse=True)
    classes, codes = class_codes(labels, len(slots))
    if len(distinct) < 2:
        raise ValueError(f"the feature is constant ({distinct[0]:g}), so no threshold splits it")
    if (cells := len(distinct) * len(classes)) > MAX_COUNTS:
        raise ValueError(f"{len(classes):,} classes are too many for {len(distinct):,} values")
    counts = np.bincount(slots * len(classes) + codes, sample_sizes(weights, len(slots)), cells)
    by_value = counts.reshape(len(distinct), -1)
    running = by_value.cumsum(axis=0)
    left, right = running[:-1], by_value[::-1].cumsum(axis=0)[-2::-1]

    middles = distinct[:-1] / 2 + distinct[1:] / 2
    parent = float(impurity_of(running[-1], criterion, base))
    on_left, on_right = impurity_of(left, criterion, base), impurity_of(right, criterion, base)
    weighted = (left.sum(axis=1) * on_left + right.sum(axis=1) * on_right) / running[-1].sum()
    return Splits(
        classes=classes,
        # Between adjacent floats the middle can round up, which would send both values left.
        thresholds=np.where(middles < distinct[1:], middles, distinct[:-1]),
        left=left,
        right=right,
        parent_impurity=parent,
        left_impurity=on_left,
        right_impurity=on_right,
        weighted_impurity=weighted,
        gain=np.maximum(parent - weighted, 0.0),
    )
