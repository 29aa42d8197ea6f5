"""Grids of coloured cells as images with one pixel for each cell, which the browser enlarges.

matplotlib would enlarge them itself, for each view of each state, into far more bytes.
"""

from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.transforms import Affine2D

from cutline.figures.pictures.looks import override
from cutline.figures.pictures.renderer import POINTS, RASTER_DPI

#: With more pixels than this for each cell, matplotlib by default does not blend cells either.
_ENLARGED = 3
_UNSEEN = 0.05  # points


def draw_unsampled(figure: Figure, undo: ExitStack) -> None:
    for axes in figure.axes:
        for image in axes.images:
            if type(image) is AxesImage and _is_sharp(image):
                undo.callback(image.set_interpolation, image.get_interpolation())
                image.set_interpolation("none")
        solids = getattr(getattr(axes, "_colorbar", None), "solids", None)
        if type(solids) is QuadMesh and solids.get_rasterized():
            override(solids, "draw", partial(_draw_bar, solids), undo)


def _is_sharp(image: Any) -> bool:
    if image.get_interpolation() not in ("auto", "antialiased", "nearest"):
        return False
    if np.ndim(image.get_alpha()):
        return False
    image.axes.apply_aspect()
    rows, columns = image.get_size()
    across, down = np.abs(image.get_window_extent().size) * RASTER_DPI / POINTS
    is_whole = (np.abs(image.get_window_extent().size) <= 2 * image.axes.bbox.size).all()
    return bool(is_whole and across > _ENLARGED * columns and down > _ENLARGED * rows)


def _draw_bar(solids: Any, renderer: Any) -> None:
    """A colour bar's steps are nearly always even."""
    corners = solids.get_coordinates()
    rows, columns = corners.shape[0] - 1, corners.shape[1] - 1
    placed = solids.get_transform().transform(corners.reshape(-1, 2)).reshape(corners.shape)
    origin = placed[0, 0]
    along, up = placed[0, -1] - origin, placed[-1, 0] - origin
    even = np.linspace(0, 1, rows + 1)[:, None, None] * up
    even = origin + even + np.linspace(0, 1, columns + 1)[:, None] * along
    is_even = np.abs(placed - even).max() < _UNSEEN
    if renderer._rasterizing or not (is_even and solids.get_visible()):
        QuadMesh.draw(solids, renderer)
        return
    solids.update_scalarmappable()
    colours = np.broadcast_to(solids.get_facecolor(), (rows * columns, 4))
    pixels = np.rint(colours * 255).astype(np.uint8).reshape(rows, columns, 4)
    context = renderer.new_gc()
    solids._set_gc_clip(context)
    renderer.draw_image(
        context, *origin, pixels, Affine2D(np.array([[*along, 0], [*up, 0], [0, 0, 1]]).T)
    )
