"""Which columns a figure's plots draw, and their names, for `js/runtime/bokeh-tables.js`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bokeh.models import ColumnDataSource

from cutline.figures.bokeh import ranges, specs
from cutline.figures.bokeh.facts import Facts
from cutline.figures.bokeh.specs import is_a
from cutline.words import Words

#: The properties of glyphs that place a mark along each axis.
_PLACES = {
    "x": ("x", "xs", "x0", "x1", "x2", "left", "right"),
    "y": ("y", "ys", "y0", "y1", "y2", "bottom", "top"),
}
#: Those that show a value in another way. A colour does only if a mapper makes it of one.
_MEASURES = ("text", "image", "dw", "dh", "width", "height", "radius", "size", "length", "q", "r")
_ANGLES = ("start_angle", "end_angle", "inner_radius", "outer_radius")
_LOOKS = ("fill_color", "line_color", "marker")


class _Use(NamedTuple):
    """Of a column, by one renderer."""

    field: str
    renderer: Any
    axis: Any = None


def data_tables(
    plots: Sequence[Any], facts: Facts, ids: Mapping[str, str], words: Words
) -> list[dict[str, Any]]:
    """One for each source of each plot, or for each part of it that a filter lets through."""
    tables, titles = [], Counter[str]()
    for n, plot in enumerate(plots, start=1):
        name = words["plot_nth" if plots[1:] else "plot_only"].format(n=n, count=len(plots))
        for renderers in _by_rows(plot):
            uses = [use for renderer in renderers for use in _uses(plot, renderer, facts)]
            if not uses:
                continue
            title, part = facts.title(plot) or name, _name_of(plot, uses, facts, words)
            title = words["plot_part"].format(name=title, facts=part) if part else title
            titles[title] += 1
            tables.append(
                {
                    "title": f"{title} ({titles[title]})" if titles[title] > 1 else title,
                    "plot": ids[plot.id],
                    "source": ids[renderers[0].data_source.id],
                    "columns": _columns(plot, uses, facts, ids),
                }
            )
    return tables


def _name_of(plot: Any, uses: Sequence[_Use], facts: Facts, words: Words) -> str:
    """The series that a table holds, if all are named; else the function that made its source."""
    series = dict.fromkeys(facts.series_of(plot, use.renderer) for use in uses)
    listed = words["plot_comma"].join(filter(None, series))
    function: str = (uses[0].renderer.data_source.name or "").replace("<lambda>", "")
    return listed if all(series) else function or listed


def _by_rows(plot: Any) -> list[list[Any]]:
    groups: dict[object, list[Any]] = {}
    for renderer in (part for whole in plot.renderers for part in ranges.drawn_by(whole)):
        if is_a(renderer, "GlyphRenderer") and type(renderer.data_source.model) is ColumnDataSource:
            rule = renderer.view.filter
            key = (renderer.data_source, None if is_a(rule, "AllIndices") else rule)
            groups.setdefault(key, []).append(renderer)
    return list(groups.values())


def _uses(plot: Any, renderer: Any, facts: Facts) -> Iterator[_Use]:
    glyph, known = renderer.glyph, renderer.data_source.data
    if is_a(glyph, "ImageRGBA", "ImageURL", "ImageStack"):
        return
    for item in facts.items(plot):
        if renderer in item.renderers:
            yield from (_Use(field, renderer) for field in _fields(item, "label") if field in known)
    vectors = glyph.dataspecs()
    for dimension, names in _PLACES.items():
        along = f"{dimension}_range_name"
        own = getattr(renderer, along)
        axis = next((a for a in facts.axes(plot, dimension) if getattr(a, along) == own), None)
        fields = (field for name in names if name in vectors for field in _fields(glyph, name))
        yield from (_Use(field, renderer, axis) for field in fields if field in known)
    mapped = [name for name in _LOOKS if name in vectors and specs.transform_of(glyph, name)]
    for name in (*_MEASURES, *_ANGLES, *mapped):
        if name in vectors:
            yield from (_Use(field, renderer) for field in _fields(glyph, name) if field in known)


def _fields(model: Any, name: str) -> list[str]:
    found = specs.spec(model, name)
    if is_a(found, "Expr"):
        found = found.expr
    if is_a(found, "Stack"):
        return list(found.fields)
    return [found.field] if is_a(found, "Field", "CumSum") else []


def _columns(
    plot: Any, uses: Sequence[_Use], facts: Facts, ids: Mapping[str, str]
) -> list[dict[str, Any]]:
    by_field: dict[str, list[_Use]] = {}
    for use in uses:
        by_field.setdefault(use.field, []).append(use)
    columns = []
    for field, own in by_field.items():
        axis = next((use.axis for use in own if use.axis), None)
        heading = facts.text(axis, "axis_label") if axis else ""
        if any(use.axis is axis and use.field != field for use in uses):
            # The axis does not tell it from the others. Its series does, if it has that to itself.
            is_alone = not any(
                (use.renderer, use.axis) == (own[0].renderer, axis) and use.field != field
                for use in uses
            )
            name = (is_alone and axis and facts.series_of(plot, own[0].renderer)) or field
            heading = f"{heading} ({name})" if heading else name
        columns.append(
            {
                "field": field,
                "heading": heading or field,
                "renderers": list(dict.fromkeys(ids[use.renderer.id] for use in own)),
                "isDate": is_a(axis, "DatetimeAxis"),
            }
        )
    return columns
