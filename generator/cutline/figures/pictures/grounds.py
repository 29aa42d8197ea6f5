"""Which parts of a plot keep their greys in the dark theme: data, and ink that lies on data."""

from collections.abc import Iterator
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import MouseEvent
from matplotlib.collections import Collection, PathCollection, PolyCollection, QuadMesh
from matplotlib.colors import to_rgba_array
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.text import Annotation, Text

from cutline.figures.pictures import colours

_OPAQUE = 0.6
_NEARLY_ALL = 0.95


def has_own_paper(figure: Figure) -> bool:
    """As under `dark_background`: its ink was chosen for that paper, and none of it changes."""
    red, green, blue, alpha = to_rgba_array(figure.get_facecolor())[0]
    rgb = (red, green, blue)
    return bool(alpha > _OPAQUE and not (colours.is_grey(rgb) and colours.lightness(rgb) > 0.5))


def as_drawn(figure: Figure) -> Iterator[Artist]:
    yield from filter(_has_pale_box, figure.texts)
    if figure.axes and all(map(_is_covered, figure.axes)):
        for legend in figure.legends:
            yield from _legend_on_colour(legend, inside=False)
    for axes in figure.axes:
        yield from (each for each in axes.collections if _is_colour_mapped(each))
        cells = (cell for table in axes.tables for cell in table.get_celld().values())
        yield from (cell.get_text() for cell in cells if _is_pale(cell.get_facecolor()))
        if covered := _is_covered(axes):
            yield from (*axes.lines, *axes.collections, *axes.patches)
        if own := axes.get_legend():
            inside = axes.bbox.expanded(1.01, 1.01).contains(*own.get_bbox_to_anchor().p1)
            yield from _legend_on_colour(own, inside) if covered else _keys_to_maps(own, axes)
        if axes.texts:
            yield from _texts_on_colour(axes, covered)


def among_pale_areas(figure: Figure) -> Iterator[Artist]:
    """Texts that may lie half on a `fill_between` and half on the paper, where no ink suits."""
    for axes in figure.axes:
        areas = (each for each in axes.collections if isinstance(each, PolyCollection))
        if axes.texts and any(_is_pale(area.get_facecolor()) for area in areas):
            yield from axes.texts


def _is_covered(axes: Axes) -> bool:
    has_field = any(map(_is_field, [*axes.images, *axes.collections]))
    return has_field or _is_pale(axes.get_facecolor()) or _is_tiled(axes)


def _is_tiled(axes: Axes) -> bool:
    """A heat map that its author made of equal rectangles."""
    tiles = [each for each in axes.patches if type(each) is Rectangle]
    sizes = {(each.get_width(), each.get_height()) for each in tiles}
    if len(sizes) != 1 or len({each.get_xy() for each in tiles}) < 4:
        return False
    if any(to_rgba_array(each.get_facecolor())[0, 3] <= _OPAQUE for each in tiles):
        return False
    (width, height), view = sizes.pop(), axes.viewLim
    return bool(abs(len(tiles) * width * height / view.width / view.height) > _NEARLY_ALL)


def _legend_on_colour(legend: Legend, inside: bool) -> Iterator[Artist]:
    """Its keys must match the marks. Its text follows the page only where it lies on the page."""
    if inside or legend.get_frame_on():
        yield legend
    else:
        yield from filter(None, legend.legend_handles)


def _keys_to_maps(legend: Legend, axes: Axes) -> Iterator[Artist]:
    """A legend for points in a grey colour map, whose black stays black."""
    maps = [each.get_cmap() for each in axes.collections if _is_colour_mapped(each)]
    if any(colours.is_grey(cmap(0.0)[:3]) and colours.is_grey(cmap(1.0)[:3]) for cmap in maps):
        for key in filter(None, legend.legend_handles):
            if not isinstance(key, Line2D) or key.get_linestyle() == "None":
                yield key


def _texts_on_colour(axes: Axes, covered: bool) -> Iterator[Text]:
    marks = (each for each in axes.collections if isinstance(each, PathCollection))
    filled: list[Patch | PathCollection] = [*axes.patches, *marks]
    pale = [each for each in filled if _is_pale(each.get_facecolor())]
    grounds = [axes.patch] if covered else pale
    axes.get_xlim()  # settles the limits, which the places below depend on
    for text in axes.texts:
        if _has_pale_box(text):
            yield text
        elif grounds and text.get_text():
            if isinstance(text, Annotation):
                x, y = text.get_window_extent().get_points().mean(axis=0)
            else:
                x, y = text.get_transform().transform(text.get_unitless_position())
            event = MouseEvent("motion_notify_event", axes.figure.canvas, x, y)
            if any(ground.contains(event)[0] for ground in grounds):
                yield text


def _is_colour_mapped(collection: Collection) -> bool:
    # Contour lines have levels for an array even where they are given one colour.
    one_colour = isinstance(collection, ContourSet) and not collection.filled and collection.colors
    return collection.get_array() is not None and not one_colour


def _is_field(artist: Artist) -> bool:
    """Whether it fills its axes with colours through which the page does not show."""
    if isinstance(artist, ContourSet):
        fills = artist.filled
    else:
        fills = isinstance(artist, QuadMesh) or not isinstance(artist, Collection)
    alpha = artist.get_alpha()
    return fills and (not isinstance(alpha, int | float) or alpha > _OPAQUE)


def _has_pale_box(text: Text) -> bool:
    box = text.get_bbox_patch()
    return box is not None and _is_pale(box.get_facecolor())


def _is_pale(faces: Any) -> bool:
    return any(
        alpha > _OPAQUE and colours.is_pale((red, green, blue))
        for red, green, blue, alpha in to_rgba_array(faces)[:100]
    )
