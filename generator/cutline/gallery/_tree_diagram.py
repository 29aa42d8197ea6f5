"""A classification tree, drawn as it stands after each split."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._classes import looks
from cutline.gallery._growth import Stage, Stages
from cutline.gallery._marks import BOXED, LEAST_WIDTH

MARGIN = 0.04
#: The room that a digit and a line take, in the units of the narrowest frame.
LETTER, LINE = 7 * (1 + 2 * MARGIN) / (LEAST_WIDTH - 10), 0.1


class _Room(NamedTuple):
    """What a line of text takes: its middle, and half of its width."""

    x: float
    y: float
    half: float

    def overlaps(self, other: "_Room") -> bool:
        return abs(self.x - other.x) < self.half + other.half and abs(self.y - other.y) < LINE


def tree_diagram(
    fig: Figure, controls: Sequence[Any], stage: Stages, classes: Sequence[str]
) -> Any:
    """A leaf has its class's marker, as large as its share of the samples."""

    def lines(*state: Any) -> dict[str, Any]:
        """Five points for each fork: up from its left child, across, down, and a gap."""
        tree, made, _ = stage(*state)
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
        tree, made, _ = stage(*state)
        shown = tree.leaves(made)
        x, y = _places(tree, made)[:, shown]
        size = 5 + 20 * np.sqrt(tree.counts[shown].sum(axis=1) / tree.counts[0].sum())
        return {"x": x, "y": y, "size": size.round(), **looks(tree.majority[shown], classes)}

    questions = fig.source(*controls, bits=8)(lambda *state: _labels(stage(*state)))
    plot: Any = figure(x_range=(-MARGIN, 1 + MARGIN), y_range=(1.1, -0.14), width=290, height=310)
    plot.update(title=fig.text("The tree (yes goes left)"), min_width=LEAST_WIDTH, min_height=200)
    plot.axis.visible = plot.grid.visible = False
    branches = fig.source(*controls, bits=8)(lines)
    plot.line("x", "y", source=branches, color=palette.MUTED, line_width=1.2)
    plot.line("x", "y", source=newest, color=palette.CURRENT, line_width=3)
    plot.scatter("x", "y", source=leaves, size="size", color="colour", marker="marker")
    plot.text("x", "y", source=questions, **BOXED | {"anchor": "bottom_center", "y_offset": -5})
    return plot


def _places(tree: stats.Tree, made: int) -> Any:
    """The x and y of each node. Leaves are evenly spaced, and a fork is between its children."""
    leaves, depth = tree.leaves(made), tree.depth[: 2 * made + 1]
    x = np.empty(len(depth))
    x[leaves] = (np.arange(len(leaves)) + 0.5) / len(leaves)
    for k in reversed(range(made)):
        x[tree.node[k]] = x[2 * k + 1 : 2 * k + 3].mean()
    return np.array([x, depth / max(depth.max(), 3)])


def _labels(stage: Stage) -> dict[str, Any]:
    """Each fork's question, earliest first, wherever it covers no leaf and no other question."""
    tree, made, questions = stage
    places = _places(tree, made).T
    taken = [_Room(x, y, LETTER / 2) for x, y in places[tree.leaves(made)]]
    columns: dict[str, list[Any]] = {"x": [], "y": [], "text": []}
    for fork, text in zip(tree.node[:made], questions, strict=False):
        # A space, a comma or a point is half as wide as a digit. One letter parts two questions.
        letters = len(text) - sum(map(text.count, " ,.")) / 2 + 1
        (x, y), half = places[fork], LETTER * letters / 2
        room = _Room(np.clip(x, half - MARGIN, 1 + MARGIN - half), y - LINE / 2, half)
        if not any(room.overlaps(other) for other in taken):
            taken.append(room)
            for name, value in {"x": room.x, "y": y, "text": text}.items():
                columns[name].append(value)
    return columns
