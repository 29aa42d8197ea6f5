"""The samples that `tree-growth` learns from and is judged on: made up, or rows of a table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from cutline import Figure, FigureError, stats, tables
from cutline.gallery._classes import bulk, padded, shortened
from cutline.gallery._data import threshold_texts

FEATURES = ("x₁", "x₂")
DRAWS = 3
WORDED = 6  # of a tree's first splits
#: The made-up class B lies under a hill, but this share of all labels is flipped.
NOISE = 0.12
#: Samples whose first four splits all find the hill, as the course's tour needs.
SEEDS = (85, 68, 110)
TRAINING, HELD_OUT = 150, 5000


@dataclass(frozen=True)
class Samples:
    values: Any
    codes: Any
    #: Whether each class counts the same in all, however few rows it has.
    balanced: bool = False

    @property
    def weights(self) -> Any:
        return 1 / np.bincount(self.codes)[self.codes] if self.balanced else None

    def grow(self, splits: int, criterion: str = "gini") -> stats.Tree:
        X, y = self.values, self.codes
        return stats.grow_tree(X, y, splits, criterion=criterion, weights=self.weights)

    def errors(self, tree: stats.Tree, splits: int) -> Any:
        """The error rate with no split, with one, and so on."""
        wrong = [tree.predict(self.values, k) != self.codes for k in range(splits + 1)]
        return np.average(wrong, axis=1, weights=self.weights)

    def questions(self, tree: stats.Tree) -> list[str]:
        """The first splits in words, with digits enough to part these samples as the tree does."""
        texts = []
        for k, feature in enumerate(tree.feature[:WORDED]):
            values, leaf = self.values[:, feature], tree.apply(self.values, k + 1)
            low, high = values[leaf == 2 * k + 1].max(), values[leaf == 2 * k + 2].min()
            bounds = np.c_[[tree.threshold[k], low, np.nextafter(high, -np.inf)]]
            texts.append(f"{FEATURES[feature]} ≤ {threshold_texts(*bounds)[0]}")
        return texts


class Stage(NamedTuple):
    """A tree as it stands when so many of its splits are `made`."""

    tree: stats.Tree
    made: int
    questions: list[str]


#: From the values of the figure's controls.
Stages = Callable[..., Stage]


@dataclass(frozen=True)
class Axis:
    name: str
    ends: tuple[float, float]
    scale: Literal["linear", "log"] = "linear"
    #: The number of rows outside its ends.
    beyond: int = 0
    #: If it is set, the axis is linear within about this far of zero, and logarithmic farther out.
    knee: float = 0

    def place(self, values: Any) -> Any:
        """Where values are drawn, in the units of `ends`."""
        return np.arcsinh(values / self.knee) if self.knee else values

    def ticks(self) -> dict[float, str]:
        """Of an axis with a knee: zero and a few powers of ten, by their places."""
        powers = 2 * self.knee * 10.0 ** np.arange(np.abs(self.ends).max() / np.log(10))
        stride = len(powers) // (3 if self.ends[0] < -1 else 5) + 1
        powers = powers[stride - 1 :: stride]
        texts = {float(self.place(v)): f"{v:,.9g}" for v in (*-powers[::-1], 0, *powers)}
        return {at: texts[at].replace("-", "−") for at in texts if self.ends[0] < at < self.ends[1]}


@dataclass(frozen=True)
class Study:
    classes: tuple[str, ...]
    axes: list[Axis]
    #: For each draw.
    training: list[Samples]
    held_out: list[Samples]


def hill(x: Any) -> Any:
    return 2.2 + 6 * np.exp(-(((x - 5.5) / 2.3) ** 4))


def made_up(fig: Figure) -> Study:
    def sample(seed: int, size: int) -> Samples:
        random = np.random.default_rng(seed)
        values = random.uniform(0, 10, (size, 2))
        under = values[:, 1] < hill(values[:, 0])
        return Samples(values, (under ^ (random.random(size) < NOISE)).astype(int))

    return Study(
        classes=tuple(fig.text("Class {}").format(name) for name in "AB"),
        axes=[Axis("", (-0.2, 10.2))] * 2,
        training=[sample(seed, TRAINING) for seed in SEEDS],
        held_out=[sample(1000, HELD_OUT)] * DRAWS,
    )


def from_table(fig: Figure, read: tables.LabelledFeatures) -> Study:
    """Each draw holds out another third of every class."""
    sizes = np.bincount(read.codes)
    if sizes.max() < 3:
        hint = "add rows, or set `label` to a column with fewer classes"
        raise FigureError("no class has three rows, so none can be held out", hint, "label")
    balanced = bool(sizes.min() < sizes.max() / 10)
    if balanced:
        fig.notice(
            f"the class {shortened(read.classes, 60)[sizes.argmin()]!r} has only {sizes.min():,} "
            f"of {sizes.sum():,} rows, so the tree and its errors weigh every class the same"
        )
    columns = _two_features(fig, read.names, Samples(read.values, read.codes, balanced))
    values, random = read.values[:, columns], np.random.default_rng(0)
    study = Study(read.classes, [_axis(read, column) for column in columns], [], [])
    for _ in range(DRAWS):
        held = np.zeros(len(values), dtype=bool)
        for code, size in enumerate(sizes):
            held[random.choice(np.flatnonzero(read.codes == code), size // 3, replace=False)] = True
        study.training.append(Samples(values[~held], read.codes[~held], balanced))
        study.held_out.append(Samples(values[held], read.codes[held], balanced))
    return study


def _two_features(fig: Figure, names: tuple[str, ...], samples: Samples) -> list[int]:
    """The plane has room for two: those that a small tree of all the features gains most from."""
    varying = np.flatnonzero(np.ptp(samples.values, axis=0)).tolist()
    if len(varying) < 2:
        found = f"only {shortened(names, 60)[varying[0]]!r}" if varying else "none"
        message = f"the plane needs two features whose values differ, but has {found}"
        raise FigureError(message, "name two in `features`, or use `tree-split`", "features")
    if len(names) == 2:
        return [0, 1]
    tree = samples.grow(7)
    gains = np.bincount(tree.feature, tree.gain * tree.counts[tree.node].sum(axis=1), len(names))
    columns = sorted(sorted(varying, key=lambda column: -gains[column])[:2])
    first, second = (shortened(names, 60)[column] for column in columns)
    fig.notice(
        f"the tree uses {first!r} and {second!r}, which gain most of the {len(names)} features; "
        "`features` chooses others"
    )
    return columns


def _axis(read: tables.LabelledFeatures, column: int) -> Axis:
    """A long tail gets a logarithmic axis, as a tree heeds only the values' order."""
    values, name = read.values[:, column], read.names[column]
    low, high = padded(bulk(values, read.codes))
    axis, sizes = Axis(name, (low, high)), np.abs(values[values != 0])
    small, large = np.percentile(sizes, [10, 90])
    if high < values.max() and 0 < 100 * values.min() < values.max():
        low, high = np.exp(padded(bulk(np.log(values), read.codes), 0.02))
        axis = Axis(name, (low, high), "log")
    elif values.min() <= 0 and 10 * small < large and 10 * np.median(sizes) < sizes.max():
        axis = replace(axis, knee=10 ** np.floor(np.log10(small)) / 2)
        axis = replace(axis, ends=padded(bulk(axis.place(values), read.codes), 0.03))
    places = axis.place(values)
    return replace(axis, beyond=int(np.sum((places < axis.ends[0]) | (places > axis.ends[1]))))
