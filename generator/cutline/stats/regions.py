"""Outlines in the plane: the regions of linear discriminants, and the level curves of a surface."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, finite, numbers
from cutline.stats._samples import vector

_Node = tuple[int, int]
_Edge = tuple[_Node, _Node]


@checked
def decision_regions(
    coef: ArrayLike,
    intercept: ArrayLike,
    x_range: tuple[float, float],
    y_range: tuple[float, float],
    *,
    margin: float = 0.0,
) -> list[tuple[Floats, Floats]]:
    """For each class, x and y of the polygon where its discriminant leads all others by `margin`.

    With two classes, `margin=logit(p)` outlines where the posterior is at least p.
    A class that leads nowhere in the ranges gets empty arrays.

    >>> (x, y), _ = decision_regions([[-1, 0], [1, 0]], [0, 0], (-2, 2), (0, 1))
    >>> print(x, y)
    [-2.  0.  0. -2.] [0. 0. 1. 1.]
    """
    slopes, levels = finite(coef, "coef"), numbers(intercept, "intercept")
    if levels.ndim != 1 or slopes.shape != (len(levels), 2):
        raise ValueError(f"coef must have two columns and a row for each intercept: {slopes.shape}")
    (left, right), (bottom, top) = finite(x_range, "x_range"), finite(y_range, "y_range")
    box = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    possible = np.flatnonzero(levels > -np.inf)  # a prior of 0 gives an intercept of -inf
    regions = []
    for own in range(len(levels)):
        polygon = box if own in possible else box[:0]
        for rival in possible[possible != own]:
            lead = polygon @ (slopes[own] - slopes[rival]) + (levels[own] - levels[rival])
            polygon = _clip(polygon, lead - finite(margin, "margin"))
        regions.append((polygon[:, 0], polygon[:, 1]))
    return regions


def _clip(polygon: Floats, lead: Floats) -> Floats:
    """The part of a convex polygon where a linear function, given at its corners, is ≥ 0."""
    kept = []
    for here in range(len(polygon)):
        there = (here + 1) % len(polygon)
        if lead[here] >= 0:
            kept.append(polygon[here])
        if np.sign(lead[here]) * np.sign(lead[there]) < 0:
            share = lead[here] / (lead[here] - lead[there])
            kept.append(polygon[here] + share * (polygon[there] - polygon[here]))
    return np.array(kept).reshape(-1, 2)


@checked
def level_curve(x: ArrayLike, y: ArrayLike, z: ArrayLike, level: float) -> tuple[Floats, Floats]:
    """x and y of the curve where z equals `level`, with NaN between its separate pieces.

    `z[i, j]` is the height at `(x[j], y[i])`, and is taken as linear along the grid's edges.

    >>> print(*level_curve([0, 4], [0, 1], [[0, 4], [0, 4]], 1))
    [1. 1.] [0. 1.]
    """
    x, y, height = vector(x, "x"), vector(y, "y"), finite(z, "z") - finite(level, "level")
    if height.shape != (len(y), len(x)):
        raise ValueError(f"z must have shape {len(y), len(x)}, not {height.shape}")
    outline: list[tuple[float, float]] = []
    for piece in _pieces(_crossings(height)):
        outline.append((np.nan, np.nan))
        for (i, j), (k, m) in piece:
            share = height[i, j] / (height[i, j] - height[k, m])
            outline.append((x[j] + share * (x[m] - x[j]), y[i] + share * (y[k] - y[i])))
    curve = np.array(outline[1:]).reshape(-1, 2)
    return curve[:, 0], curve[:, 1]


def _crossings(height: Floats) -> dict[_Edge, list[_Edge]]:
    """Marching squares: for each grid edge that the curve crosses, the edges it goes on to."""
    above = height > 0
    count = above[:-1, :-1].astype(int) + above[:-1, 1:] + above[1:, :-1] + above[1:, 1:]
    links = defaultdict(list)
    for i, j in np.argwhere(count % 4 > 0).tolist():
        a, b, c, d = (i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)
        edges = [(p, q) for p, q in ((a, b), (b, c), (d, c), (a, d)) if above[p] != above[q]]
        # At a saddle, the cell's middle decides which corners are joined.
        if len(edges) == 4 and (height[i : i + 2, j : j + 2].mean() > 0) != above[a]:
            edges = edges[1:] + edges[:1]
        for one, other in zip(edges[::2], edges[1::2], strict=True):
            links[one].append(other)
            links[other].append(one)
    return links


def _pieces(links: dict[_Edge, list[_Edge]]) -> Iterator[list[_Edge]]:
    # Open pieces first, from an end; what is left after them are loops.
    for start in sorted(links, key=lambda edge: len(links[edge])):
        piece = [start]
        while links[piece[-1]]:
            following = links[piece[-1]].pop()
            links[following].remove(piece[-1])
            piece.append(following)
        if len(piece) > 1:
            yield piece
