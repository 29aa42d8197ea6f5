"""A classification tree, drawn as it stands after each split."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._classes import looks
from cutline.gallery._marks import BOXED

FEATURES = ("x₁", "x₂")
LETTER, LINE = 0.024, 0.14  # the room that text takes, as shares of a phone's frame


def tree_diagram(
    fig: Figure, controls: Sequence[Any], stage: Callable[..., Any], classes: Sequence[str]
) -> Any:
    """`stage` gives a tree and the number of its splits that are made, for each state."""

    def lines(*state: Any) -> dict[str, Any]:
        tree, made = stage(*state)
        x, y = _places(tree, made)
        forks, left = tree.node[:made], 2 * np.arange(made) + 1
        corners = np.c_[left, left, left + 1, left + 1], np.c_[left, forks, forks, left + 1]
        gaps = np.full(made, np.nan)
        return {"x": np.c_[x[corners[0]], gaps].ravel(), "y": np.c_[y[corners[1]], gaps].ravel()}

    @fig.source(*controls, bits=8)
    def newest(*state: Any) -> dict[str, Any]:
        return {name: values[-5:] for name, values in lines(*state).items()}

    @fig.source(*controls, bits=8)
    def leaves(*state: Any) -> dict[str, Any]:
        tree, made = stage(*state)
        shown = tree.leaves(made)
        x, y = _places(tree, made)[:, shown]
        size = 5 + 20 * np.sqrt(tree.counts[shown].sum(axis=1) / tree.counts[0].sum())
        return {"x": x, "y": y, "size": size.round(), **looks(tree.majority[shown], classes)}

    @fig.source(*controls, bits=8)
    def questions(*state: Any) -> dict[str, Any]:
        return _questions(*stage(*state))

    plot: Any = figure(x_range=(-0.04, 1.04), y_range=(1.1, -0.1), width=290, height=310)
    plot.title = fig.text("The tree (yes goes left)")
    plot.axis.visible = plot.grid.visible = False
    branches = fig.source(*controls, bits=8)(lines)
    plot.line("x", "y", source=branches, color=palette.MUTED, line_width=1.2)
    plot.line("x", "y", source=newest, color=palette.CURRENT, line_width=3)
    plot.scatter("x", "y", source=leaves, size="size", color="colour", marker="marker")
    plot.text("x", "y", source=questions, **BOXED | {"anchor": "bottom_center", "y_offset": -2})
    return plot


def _places(tree: stats.Tree, made: int) -> Any:
    """The x and y of each node. Leaves are evenly spaced, and a fork is between its children."""
    leaves, depth = tree.leaves(made), tree.depth[: 2 * made + 1]
    x = np.empty(len(depth))
    x[leaves] = (np.arange(len(leaves)) + 0.5) / len(leaves)
    for k in reversed(range(made)):
        x[tree.node[k]] = x[2 * k + 1 : 2 * k + 3].mean()
    return np.array([x, depth / max(depth.max(), 3)])


def _questions(tree: stats.Tree, made: int) -> dict[str, Any]:
    """Each fork's question, earliest first, wherever it has room."""
    places = _places(tree, made).T
    kept: dict[str, list[Any]] = {"x": [], "y": [], "text": []}
    for k in range(min(made, 6)):
        text = f"{FEATURES[tree.feature[k]]} ≤ {_threshold(tree, k)}"
        half = LETTER * len(text) / 2
        x, y = places[tree.node[k]]
        x = np.clip(x, half - 0.04, 1.04 - half)
        if all(
            abs(x - other_x) > half + LETTER * len(other) / 2 or abs(y - other_y) > LINE
            for other_x, other_y, other in zip(*kept.values(), strict=True)
        ):
            for name, value in {"x": x, "y": y, "text": text}.items():
                kept[name].append(value)
    return kept


def _threshold(tree: stats.Tree, split: int) -> str:
    """With digits enough to tell it from the tree's other thresholds on that feature."""
    own = set(tree.threshold[:6][tree.feature[:6] == tree.feature[split]])
    digits = next(n for n in range(3, 18) if len({f"{each:.{n}g}" for each in own}) == len(own))
    return f"{float(f'{tree.threshold[split]:.{digits}g}'):,.15g}".replace("-", "−")
