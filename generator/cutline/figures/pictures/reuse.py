"""Sparing matplotlib the work that it would repeat, within a state and from one to the next.

This leans on its private methods, so other versions than those tested draw everything themselves.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.offsetbox import OffsetBox
from matplotlib.text import Annotation, Text

from cutline.figures.pictures import bars
from cutline.figures.pictures.looks import Unusual, frozen, override
from cutline.figures.pictures.renderer import Renderer, remembered
from cutline.figures.pictures.ticks import Ticks

_TESTED = ((3, 9), (3, 10), (3, 11))
_LAYOUT = (
    *("_horizontalalignment", "_verticalalignment", "_multialignment", "_linespacing"),
    *("_rotation_mode", "_usetex", "_parse_math", "_features", "_language", "_fontproperties"),
)


def reuse_parts(figure: Figure, undo: ExitStack) -> bool:
    """Until `undo`. Returns whether that could be done for every axis."""
    all_axes: list[Any] = list(_with_insets(figure.axes))
    if matplotlib.__version_info__[:2] not in _TESTED or any(map(_is_in_a_raster, all_axes)):
        return False
    for axes in all_axes:  # each of these may still change an axis
        axes.get_xlim()
        if hasattr(axes, "_set_lims"):  # a secondary axis takes its parent's scale
            axes._set_scale()
    texts, legends, every = [*figure.texts], [*figure.legends], True
    formatted: dict[int, list[float]] = {}
    for axes in all_axes:
        texts += (axes.title, axes.xaxis.label, axes.yaxis.label, *axes.texts)
        legends += filter(None, [axes.get_legend()])
        every &= is_plain(axes)
        bars.draw_alike(axes, undo)
        for axis in (axes.xaxis, axes.yaxis) if is_plain(axes) and axes.axison else ():
            try:
                Ticks(axis, formatted, undo)
            except Unusual:
                every = False
    for legend in legends:
        texts += (legend.get_title(), *legend.get_texts())
        _lay_out_once(legend, undo)
    for text in texts:
        if type(text) in (Text, Annotation) and text.get_text():
            override(text, "_get_layout", partial(_layout, text), undo)
    return every


def is_plain(axes: Axes) -> bool:
    return axes.name == "rectilinear" and type(axes).__module__.startswith("matplotlib.axes.")


def _is_in_a_raster(axes: Axes) -> bool:
    wholes: list[Any] = [axes, axes.figure, axes.figure.figure, axes.xaxis, axes.yaxis]
    return axes.get_rasterization_zorder() is not None or any(w.get_rasterized() for w in wholes)


def _with_insets(all_axes: list[Any]) -> Iterator[Axes]:
    for axes in all_axes:
        yield axes
        yield from _with_insets(axes.child_axes)


def _layout(text: Any, renderer: Any) -> Any:
    measure = partial(type(text)._get_layout, text, renderer)
    if not isinstance(getattr(renderer, "_renderer", renderer), Renderer):  # as in a raster
        return measure()
    wrapped = text._get_wrapped_text()
    try:
        look = frozen(list(map(vars(text).get, _LAYOUT)))
    except Unusual:
        return measure()
    return remembered((wrapped, text.get_rotation(), look), measure)


def _lay_out_once(legend: Any, undo: ExitStack) -> None:
    """Each of its nested boxes measures all within it, and its best place is sought twice."""
    if legend._mode == "expand":  # it then has another width in each view
        return
    boxes, figure, parent = [legend._legend_box], legend.figure, legend.parent
    for box in boxes:
        boxes += (child for child in box.get_children() if isinstance(child, OffsetBox))
        for name in ("get_bbox", "_get_bbox_and_child_offsets"):
            override(box, name, _once(getattr(box, name), lambda: figure.dpi), undo)
    if legend.isaxes:
        place = _once(legend._find_best_position, lambda: frozen([parent.bbox, parent.viewLim]))
        override(legend, "_find_best_position", place, undo)


def _once(method: Callable[..., Any], situation: Callable[[], object]) -> Callable[..., Any]:
    results: dict[object, Any] = {}

    def call(*arguments: Any, **options: Any) -> Any:
        if (key := situation()) not in results:
            results[key] = method(*arguments, **options)
        return results[key]

    return call
