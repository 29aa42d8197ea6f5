"""Moving a cutoff through ranked scores: the counts under the ROC and precision-recall curves."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutline.stats._checks import Floats, Ints, checked, divide, result
from cutline.stats._samples import binary_labels, sample_weights, vector

MAX_PAIRS = 25_000_000


@dataclass(frozen=True, eq=False)
class Sweep:
    """Position k calls the k highest distinct scores positive: `score >= thresholds[k]`.

    The counts are integers, or sums of weights. `rank` counts samples either way, so
    `order[:rank[k]]` are the indices of those called positive.
    """

    thresholds: Floats
    rank: Ints
    order: Ints
    tp: NDArray[Any]
    fp: NDArray[Any]
    fn: NDArray[Any]
    tn: NDArray[Any]
    tpr: Floats
    fpr: Floats
    precision: Floats
    auc: float
    average_precision: float
    prevalence: float

    @property
    def specificity(self) -> Floats:
        return result(self.tn / self.tn[0])

    @property
    def accuracy(self) -> Floats:
        return result((self.tp + self.tn) / (self.fn[0] + self.tn[0]))

    @property
    def f1(self) -> Floats:
        return result(self.tp / (self.tp + self.fp / 2 + self.fn / 2))


@checked
def cutoff_sweep(
    labels: ArrayLike, scores: ArrayLike, *, weights: ArrayLike | None = None
) -> Sweep:
    """Counts and rates at every cutoff, from nothing called positive to everything.

    Tied scores move together. Samples of weight 0 are left out.

    >>> sweep = cutoff_sweep([1, 0, 1, 0], [0.9, 0.7, 0.7, 0.1])
    >>> print(sweep.thresholds, sweep.tp, sweep.fp, sweep.auc)
    [inf 0.9 0.7 0.1] [0 1 2 2] [0 0 1 2] 0.875
    """
    values = vector(scores, "scores")
    is_positive = binary_labels(labels, len(values))
    order = np.argsort(-values, kind="stable")
    mass: NDArray[Any] = np.ones(len(values), dtype=np.int64)
    if weights is not None:
        mass = sample_weights(weights, len(values))[order]
        order, mass = order[mass > 0], mass[mass > 0]
    values, is_positive = values[order], is_positive[order]
    _need_both_classes(int(is_positive.sum()), len(order))

    ends = np.append(np.flatnonzero(values[1:] != values[:-1]), len(values) - 1)
    tp = np.append(0, np.cumsum(mass * is_positive)[ends])
    fp = np.append(0, np.cumsum(mass * ~is_positive)[ends])
    tpr, fpr = tp / tp[-1], fp / fp[-1]
    precision = divide(tp, tp + fp, empty=np.nan)
    if weights is None:
        # Counting pairs in integers gives the correctly rounded share.
        auc = int(np.diff(fp) @ (tp[1:] + tp[:-1])) / (2 * int(tp[-1]) * int(fp[-1]))
    else:
        auc = min(float(np.trapezoid(tpr, fpr)), 1.0)
    return Sweep(
        thresholds=np.append(np.inf, values[ends]),
        rank=np.append(0, ends + 1),
        order=order,
        tp=tp,
        fp=fp,
        fn=tp[-1] - tp,
        tn=fp[-1] - fp,
        tpr=tpr,
        fpr=fpr,
        precision=precision,
        auc=auc,
        average_precision=min(float((np.diff(tp) * precision[1:]).sum() / tp[-1]), 1.0),
        prevalence=float(precision[-1]),
    )


def thin_positions(sweep: Sweep, limit: int = 1001) -> Ints:
    """At most `limit` positions, evenly spaced along the ROC and PR curves, with both ends.

    Even steps in rank would skip most of the PR curve when positives are rare.

    >>> sweep = cutoff_sweep([1, 1, 0, 0, 0, 0, 0, 0], [8, 7, 6, 5, 4, 3, 2, 1])
    >>> print(thin_positions(sweep, 4))
    [0 2 3 8]
    """
    if limit < 2:
        raise ValueError(f"limit must be at least 2, to keep both ends, not {limit}")
    count = len(sweep.thresholds)
    if count <= limit:
        return np.arange(count)
    up, right = np.diff(sweep.tpr), np.diff(sweep.fpr)
    fall = np.append(0.0, np.diff(sweep.precision[1:]))
    distance = np.append(0.0, np.cumsum(np.hypot(up, right) + np.hypot(up, fall)))
    inner = np.searchsorted(distance, np.linspace(0, distance[-1], limit)[1:-1])
    return np.unique(np.concatenate([[0], inner, [count - 1]]))


def pair_grid(labels: ArrayLike, scores: ArrayLike) -> Floats:
    """Every positive (rows) against every negative (columns), both by falling score.

    A cell is 1 where the positive scores higher, 1/2 for a tie, else 0. With row 0 at the
    bottom, the cells fill the area under the ROC curve: their mean is the AUC.

    >>> pair_grid([1, 0, 1, 0], [0.9, 0.7, 0.7, 0.1]).tolist()
    [[1.0, 1.0], [0.5, 1.0]]
    """
    values = vector(scores, "scores")
    is_positive = binary_labels(labels, len(values))
    _need_both_classes(int(is_positive.sum()), len(values))
    rows, columns = np.sort(values[is_positive])[::-1, None], np.sort(values[~is_positive])[::-1]
    if (pairs := rows.size * columns.size) > MAX_PAIRS:
        raise ValueError(f"{pairs:,} pairs are too many for a grid; the limit is {MAX_PAIRS:,}")
    return result((rows > columns) + (rows == columns) / 2)


def _need_both_classes(positives: int, count: int) -> None:
    if positives in (0, count):
        raise ValueError(
            f"labels hold only one class: {positives} positive and {count - positives} negative"
        )
