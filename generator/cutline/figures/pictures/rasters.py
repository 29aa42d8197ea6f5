"""What is too heavy for vectors becomes an image in the picture, whose axes and labels stay."""

from collections.abc import Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import IdentityTransform

from cutline.figures.pictures.renderer import vertices_of_line

_FEW = 200
_FEW_VERTICES = 2_000


def heavy_artists(figure: Figure) -> Iterator[Artist]:
    for axes in figure.axes:
        marks: list[Collection | Line2D | Patch] = [*axes.collections, *axes.lines, *axes.patches]
        yield from marks if len(marks) > _FEW else filter(_is_heavy, marks)


def _is_heavy(artist: Collection | Line2D | Patch) -> bool:
    if isinstance(artist, QuadMesh | TriMesh):
        return True
    if isinstance(artist, Collection):
        paths = artist.get_paths()
        marks = max(len(paths), len(np.asarray(artist.get_offsets())))
        return marks > _FEW or sum(map(len, paths)) > _FEW_VERTICES
    path = artist.get_path()
    if isinstance(artist, Patch):
        return len(path) > _FEW_VERTICES
    if artist.get_marker() not in ("None", "none", "", " "):
        return len(path) > _FEW
    placed = artist.get_transform().transform_path(path)
    return vertices_of_line(placed, IdentityTransform()) > _FEW_VERTICES
