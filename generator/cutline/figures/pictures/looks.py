"""All that decides how an artist looks, as a key: what was drawn for one serves any with its key.

Every attribute counts unless it is listed here, and a value of an unknown kind allows no reuse.
"""

from contextlib import ExitStack
from enum import Enum
from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.transforms import BboxBase

Look = tuple[Any, ...]

_NO_PART_OF_IT = frozenset(
    """
    _stale stale_callback _callbacks _remove_method _axes _parent_figure figure _renderer
    _sticky_edges _transform _text _loc _x _y _xorig _yorig _xy _x_filled _invalidx _invalidy
    _path _transformed_path _subslice ind_offset tick1line tick2line gridline label1 label2
    """.split()  # noqa: SIM905
)
_PLAIN = frozenset((str, int, float, bool, type(None), np.float64, np.int64, np.bool_))


class Unusual(Exception):
    """Reuse cannot be shown to be safe."""


def look_of(artist: Any, but: frozenset[str] = frozenset()) -> Look:
    """Without its place and its text."""
    return (
        type(artist),
        tuple(vars(artist)),
        *[
            value if type(value) in _PLAIN else frozen(value)
            for name, value in vars(artist).items()
            if name not in _NO_PART_OF_IT and name not in but
        ],
    )


def frozen(value: Any) -> Any:
    if type(value) in _PLAIN or isinstance(value, Enum):
        return value
    if isinstance(value, tuple | list):
        return tuple([item if type(item) in _PLAIN else frozen(item) for item in value])
    if isinstance(value, dict):
        return tuple([(key, frozen(item)) for key, item in value.items()])
    if isinstance(value, np.ndarray):
        return frozen(value.tolist())
    if isinstance(value, FontProperties):
        return frozen(vars(value))
    if isinstance(value, BboxBase):
        return value.get_points().tobytes()
    if isinstance(value, MarkerStyle) and value.get_user_transform() is None:
        style = value.get_fillstyle(), value.get_capstyle(), value.get_joinstyle()
        return frozen((value.get_marker(), style))
    raise Unusual


def override(target: Any, name: str, method: Any, undo: ExitStack) -> None:
    """Gives one object another method, unless its author has."""
    if name not in vars(target):
        setattr(target, name, method)
        undo.callback(delattr, target, name)
