"""Path data from points."""

import numpy as np

from cutline.figures.bokeh.poster.svg import num
from cutline.figures.bokeh.specs import Floats

_MANY = 1000
_COLUMN = 0.5


def trace(xs: Floats, ys: Floats, *, closed: bool = False) -> str:
    """Straight lines through the points, with a gap wherever one is not finite."""
    count = min(len(xs), len(ys))
    points = np.column_stack([xs[:count], ys[:count]])
    finite = np.isfinite(points).all(axis=1)
    edges = np.flatnonzero(np.diff(finite, prepend=False, append=False))
    pieces = []
    for start, stop in edges.reshape(-1, 2):
        run = _thinned(points[start:stop]).round(1)
        run = run[np.r_[True, np.diff(run, axis=0).any(axis=1)]]
        if len(run) > 1:
            pieces.append("M" + " ".join(num(v, 1) for v in run.ravel().tolist()) + "Z" * closed)
    return "".join(pieces)


def _thinned(points: Floats) -> Floats:
    """Of neighbours in one sub-pixel column, only the first, last, top and bottom can be seen."""
    if len(points) < _MANY:
        return points
    enters = np.diff(np.floor(points[:, 0] / _COLUMN), prepend=np.inf) != 0
    firsts = np.flatnonzero(enters)
    lasts = np.r_[firsts[1:], len(points)] - 1
    by_height = np.lexsort((points[:, 1], np.cumsum(enters)))
    seen = np.unique(np.concatenate([firsts, lasts, by_height[firsts], by_height[lasts]]))
    return points.take(seen, axis=0)


def stairs(along: Floats, level: Floats, mode: str) -> tuple[Floats, Floats]:
    """The corners of a step line that changes level before, after or between its points."""
    along_twice, level_twice = np.repeat(along, 2), np.repeat(level, 2)
    if mode == "before":
        return along_twice[:-1], level_twice[1:]
    if mode == "after":
        return along_twice[1:], level_twice[:-1]
    middles = np.repeat((along[:-1] + along[1:]) / 2, 2)
    return np.r_[along[:1], middles, along[-1:]], level_twice
