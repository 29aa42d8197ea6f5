"""Growing a classification tree, one split at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutline.stats._checks import Floats, Ints, checked
from cutline.stats._samples import class_codes, feature_matrix, points
from cutline.stats.splits import Splits, impurity_of, sample_sizes, threshold_sweep


@dataclass(frozen=True, eq=False)
class Tree:
    """Node 0 is the root, and split k, from 0, makes the nodes 2k + 1 (left) and 2k + 2 (right).

    So the tree as it stood after k splits is the first 2k + 1 nodes.
    """

    classes: NDArray[Any]
    #: For each split, in order. Samples with `X[:, feature] <= threshold` go left.
    node: Ints
    feature: Ints
    threshold: Floats
    gain: Floats
    #: For each node. Its box is `low < x <= high`, with a column for each feature.
    #: With `weights`, its counts are sums of weights.
    counts: NDArray[Any]
    impurity: Floats
    depth: Ints
    low: Floats
    high: Floats

    @property
    def splits(self) -> int:
        return len(self.node)

    @property
    def majority(self) -> NDArray[Any]:
        """Each node's most frequent class; the first, in a tie."""
        return np.asarray(self.classes[self.counts.argmax(axis=1)])

    def leaves(self, splits: int | None = None) -> Ints:
        """The nodes that are leaves after that many splits, from left to right."""
        leaves = [0]
        for k, node in enumerate(self.node[: self._made(splits)].tolist()):
            at = leaves.index(node)
            leaves[at : at + 1] = [2 * k + 1, 2 * k + 2]
        return np.array(leaves)

    def apply(self, X: ArrayLike, splits: int | None = None) -> Ints:
        """The leaf of each sample after that many splits."""
        samples = points(X, self.low.shape[1])
        leaf = np.zeros(samples.shape[:-1], dtype=np.intp)
        for k in range(self._made(splits)):
            child = np.where(samples[..., self.feature[k]] <= self.threshold[k], 1, 2) + 2 * k
            leaf = np.where(leaf == self.node[k], child, leaf)
        return leaf

    def predict(self, X: ArrayLike, splits: int | None = None) -> NDArray[Any]:
        return self.majority[self.apply(X, splits)]

    def _made(self, splits: int | None) -> int:
        if splits is not None and splits < 0:
            raise ValueError(f"splits must not be negative, but is {splits}")
        return self.splits if splits is None else min(splits, self.splits)


class _Cut(NamedTuple):
    """The best split of one leaf."""

    feature: int
    threshold: float
    gain: float
    size: float


class _Node(NamedTuple):
    rows: Ints
    depth: int
    low: Floats
    high: Floats


@checked
def grow_tree(
    X: ArrayLike,
    y: ArrayLike,
    splits: int,
    *,
    criterion: str = "gini",
    base: float = math.e,
    weights: ArrayLike | None = None,
) -> Tree:
    """Make up to `splits` splits, each where it lowers the whole tree's impurity most.

    It stops early when every leaf is pure or holds only equal samples.

    >>> tree = grow_tree([1, 2, 3, 4, 5], list("aabba"), 9)
    >>> print(tree.threshold, tree.leaves(), tree.predict([3, 5], splits=1))
    [2.5 4.5] [1 3 4] ['b' 'b']
    """
    samples = feature_matrix(X)
    classes, codes = class_codes(y, len(samples))
    if splits < 0:
        raise ValueError(f"splits must not be negative, but is {splits}")
    sizes = sample_sizes(weights, len(samples))

    def sizes_of(rows: Ints) -> Floats | None:
        return None if sizes is None else sizes[rows]

    def counted(node: _Node) -> NDArray[Any]:
        return np.bincount(codes[node.rows], sizes_of(node.rows), len(classes))

    endless = np.full(samples.shape[1], np.inf)
    nodes = [_Node(np.arange(len(samples)), 0, -endless, endless)]
    offers: dict[int, _Cut] = {}
    made: dict[int, _Cut] = {}
    newest = [0]
    while len(made) < splits:
        for index in newest:
            rows = nodes[index].rows
            sweep = partial(threshold_sweep, criterion=criterion, base=base, weights=sizes_of(rows))
            if cut := _best_cut(samples[rows], codes[rows], sweep):
                offers[index] = cut
        if not offers:
            break
        chosen = max(offers, key=lambda index: offers[index].gain * offers[index].size)
        made[chosen] = offers.pop(chosen)
        newest = [len(nodes), len(nodes) + 1]
        nodes += _children(nodes[chosen], made[chosen], samples)

    counts = np.array([counted(node) for node in nodes])
    return Tree(
        classes=classes,
        node=np.array(list(made), dtype=np.intp),
        feature=np.array([cut.feature for cut in made.values()], dtype=np.intp),
        threshold=np.array([cut.threshold for cut in made.values()]),
        gain=np.array([cut.gain for cut in made.values()]),
        counts=counts,
        impurity=impurity_of(counts, criterion, base),
        depth=np.array([node.depth for node in nodes]),
        low=np.array([node.low for node in nodes]),
        high=np.array([node.high for node in nodes]),
    )


def _best_cut(samples: Floats, codes: Ints, sweep: Callable[..., Splits]) -> _Cut | None:
    if (codes == codes[0]).all():
        return None
    cuts = []
    for feature, values in enumerate(samples.T):
        if values.min() < values.max():
            found = sweep(values, codes)
            k, size = found.best, found.left[0].sum() + found.right[0].sum()
            cuts.append(_Cut(feature, found.thresholds[k], found.gain[k], size))
    return max(cuts, key=lambda cut: cut.gain, default=None)


def _children(parent: _Node, cut: _Cut, samples: Floats) -> list[_Node]:
    goes_left = samples[parent.rows, cut.feature] <= cut.threshold
    left_high, right_low = parent.high.copy(), parent.low.copy()
    left_high[cut.feature] = right_low[cut.feature] = cut.threshold
    return [
        _Node(parent.rows[goes_left], parent.depth + 1, parent.low, left_high),
        _Node(parent.rows[~goes_left], parent.depth + 1, right_low, parent.high),
    ]
