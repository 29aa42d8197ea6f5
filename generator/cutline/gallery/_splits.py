"""The thresholds that `tree-split` offers for each feature, and what each of them gives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cutline import Figure, FigureError, stats
from cutline.gallery._classes import bulk, padded, shortened
from cutline.gallery._data import threshold_texts

CRITERIA = ("gini", "entropy")
IMPURITIES = ("left_impurity", "right_impurity", "weighted_impurity", "gain")
MOST_FEATURES = 8
BUDGET = 50_000  # bytes for the thresholds of all features


@dataclass(frozen=True)
class Feature:
    values: Any
    #: By criterion, over the thresholds that the slider offers.
    sweeps: dict[str, stats.Splits]
    #: Those thresholds as they are printed.
    texts: list[str]
    #: The ends of its axis.
    ends: tuple[float, float]

    @property
    def thresholds(self) -> Any:
        return self.sweeps["gini"].thresholds

    def best_gain(self, criterion: str = "gini") -> float:
        return float(self.sweeps[criterion].gain[self.sweeps[criterion].best])

    def best_threshold(self, criterion: str = "gini") -> float:
        return float(self.sweeps[criterion].thresholds[self.sweeps[criterion].best])


def offered(fig: Figure, columns: dict[str, Any], codes: Any) -> dict[str, Feature]:
    """The features that are worth offering."""
    constant = [name for name, values in columns.items() if values.min() == values.max()]
    listed = ", ".join(map(repr, shortened(constant, 60)))
    if len(constant) == len(columns):
        hint = "set `features` to a column whose values differ"
        raise FigureError(f"no threshold splits a constant column: {listed}", hint, "features")
    if constant:
        fig.notice(f"constant columns are left out, as no threshold splits them: {listed}")
    names = [name for name in columns if name not in constant]
    # A threshold costs about this many bytes: its readouts, and two counts for each class.
    cost = 150 + 16 * (codes.max() + 1)
    limit = BUDGET // (cost * min(len(names), MOST_FEATURES))
    features = {name: _feature(columns[name], codes, limit) for name in names}
    if len(names) > MOST_FEATURES:
        fig.notice(
            f"the {MOST_FEATURES} of {len(names)} features with the largest Gini gain are shown; "
            "`features` chooses others"
        )
    top = sorted(names, key=lambda name: -features[name].best_gain())[:MOST_FEATURES]
    return {name: features[name] for name in names if name in top}


def decimals(features: Iterable[Feature]) -> int:
    """For impurities and gains alike: three digits of the best gain, two of each feature's best."""
    gains = [gain for feature in features if (gain := feature.best_gain()) > 1e-9] or [1]
    return int(max(3, 2 - np.floor(np.log10(max(gains))), 1 - np.floor(np.log10(min(gains)))))


def _feature(values: Any, codes: Any, limit: int) -> Feature:
    """About `limit` thresholds, with the best by each criterion among them."""
    sweeps = {c: stats.threshold_sweep(values, codes, criterion=c, base=2) for c in CRITERIA}
    cuts, best = sweeps["gini"].thresholds, [sweep.best for sweep in sweeps.values()]
    ends = padded([*bulk(values, codes), *cuts[best]])
    kept = np.flatnonzero((ends[0] <= cuts) & (cuts <= ends[1]))
    if len(kept) > limit:
        # Spacing by rank alone skips a long tail, and by value alone skips the crowd.
        along = np.linspace(0, 1, len(kept)) + (cuts[kept] - cuts[kept[0]]) / np.ptp(cuts[kept])
        kept = np.union1d(kept[along.searchsorted(np.linspace(0, 2, limit))], best)
    distinct = np.unique(values)
    texts = threshold_texts(cuts[kept], distinct[kept], np.nextafter(distinct[kept + 1], -np.inf))
    return Feature(values, {c: _thinned(sweeps[c], kept) for c in CRITERIA}, texts, ends)


def _thinned(sweep: stats.Splits, kept: Any) -> stats.Splits:
    names = ("thresholds", "left", "right", *IMPURITIES)
    return replace(sweep, **{name: getattr(sweep, name)[kept] for name in names})
