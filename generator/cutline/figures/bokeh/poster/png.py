"""`to_png`, under the name that `lone_figure` imports."""

from cutline.figures.picture_files import to_png

__all__ = ["to_png"]
