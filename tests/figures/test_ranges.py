import datetime as dt
import math

import numpy as np
import pytest
from bokeh.models import (
    BooleanFilter,
    CDSView,
    ColumnDataSource,
    CustomJSTransform,
    DataRange1d,
    GroupFilter,
    IndexFilter,
    LinearColorMapper,
    Range1d,
)
from bokeh.plotting import figure
from bokeh.transform import dodge, jitter, linear_cmap, transform

from cutline.figures.bokeh.ranges import hold_still


def ends(found):
    return pytest.approx((found.start, found.end))


def tight(**options):
    return figure(
        x_range=DataRange1d(range_padding=0), y_range=DataRange1d(range_padding=0), **options
    )


def test_a_range_covers_every_sample_with_a_tenth_of_padding():
    source = ColumnDataSource({"x": [0, 1], "y": [2, 3]})
    plot = figure()
    plot.line("x", "y", source=source)
    hold_still([plot], {source: [{"x": [0, 5, 10], "y": [-7, math.nan, math.inf]}]})
    assert ends(plot.x_range) == (-0.5, 10.5)
    assert ends(plot.y_range) == (-7.5, 3.5)


def test_a_source_that_starts_empty_is_covered_by_its_samples():
    source = ColumnDataSource({"x": [], "y": []})
    plot = tight()
    plot.scatter("x", "y", source=source)
    hold_still([plot], {source: [{"x": np.array([2.0, 4]), "y": np.array([1.0, 1])}]})
    assert ends(plot.x_range) == (2, 4)
    assert ends(plot.y_range) == (0, 2)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"flipped": True}, (10.5, -0.5)),
        ({"start": -10}, (-10, 11)),
        ({"end": 20}, (-1, 20)),
        ({"start": 20, "flipped": True}, (20, -1)),
        ({"start": 30}, (30, 31)),
        ({"range_padding": 2, "range_padding_units": "absolute"}, (-2, 12)),
        ({"min_interval": 20}, (-5, 15)),
    ],
)
def test_the_settings_of_a_range_are_honoured(options, expected):
    plot = figure(y_range=DataRange1d(**options))
    plot.line([0, 1], [0, 10])
    hold_still([plot], {})
    assert ends(plot.y_range) == expected


def test_a_log_range_is_padded_in_decades_and_ignores_zero():
    plot = figure(y_axis_type="log")
    plot.line([0, 1, 2], [0, 1, 100])
    hold_still([plot], {})
    assert ends(plot.y_range) == (10**-0.1, 10**2.1)


def test_dates_become_milliseconds():
    plot = tight(x_axis_type="datetime")
    plot.line([dt.date(1970, 1, 2), dt.datetime(1970, 1, 3)], [0, 1])
    plot.line(np.array(["1970-01-04", "NaT"], dtype="datetime64[ns]"), [0, 1])
    hold_still([plot], {})
    assert ends(plot.x_range) == (86_400_000, 3 * 86_400_000)


def test_shared_and_extra_ranges_count_their_own_renderers():
    first = tight()
    second = figure(x_range=first.x_range, y_range=Range1d(0, 1))
    first.extra_y_ranges = {"other": DataRange1d(range_padding=0)}
    first.line([0, 1], [0, 1])
    first.line([0, 1], [50, 60], y_range_name="other")
    second.line([5, 9], [-3, 3])
    hold_still([first, second], {})
    assert ends(first.x_range) == (0, 9)
    assert ends(first.y_range) == (0, 1)
    assert ends(first.extra_y_ranges["other"]) == (50, 60)
    assert ends(second.y_range) == (0, 1)


@pytest.mark.parametrize(
    ("draw", "x", "y"),
    [
        (lambda p: p.vbar([1, 2], 0.5, [3, 4]), (0.75, 2.25), (0, 4)),
        (lambda p: p.rect([0], [0], 4, 2), (-2, 2), (-1, 1)),
        (lambda p: p.block([1], [1], 4, 2), (1, 5), (1, 3)),
        (lambda p: p.circle([0], [1], 2), (-2, 2), (-1, 3)),
        (lambda p: p.image([np.eye(2)], 1, 2, 3, 4), (1, 4), (2, 6)),
        (lambda p: p.patches([[0, 1, 2], [5, 6]], [[0, 1, 0], [7, 8]]), (0, 6), (0, 8)),
        (lambda p: p.multi_polygons([[[[0, 3, 1]]]], [[[[1, 1, 2]]]]), (0, 3), (1, 2)),
        (lambda p: (p.hspan([9]), p.line([0, 1], [0, 1])), (0, 1), (0, 9)),
    ],
)
def test_a_glyph_counts_with_its_whole_body(draw, x, y):
    plot = tight()
    draw(plot)
    hold_still([plot], {})
    assert (ends(plot.x_range), ends(plot.y_range)) == (x, y)


def test_stacks_dodges_and_jitter_are_worked_out():
    source = ColumnDataSource({"x": [0, 1], "a": [1, 2], "b": [5, 1]})
    plot = tight()
    plot.vbar_stack(["a", "b"], x=dodge("x", 3), width=1, source=source)
    plot.scatter(jitter("x", 2), "a", source=source)
    hold_still([plot], {})
    assert ends(plot.x_range) == (-1, 4.5)
    assert ends(plot.y_range) == (0, 6)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (IndexFilter([1, 2]), (1, 2)),
        (GroupFilter(column_name="kind", group="b"), (2, 3)),
        (~IndexFilter([0]) & BooleanFilter([True, True, True, False]), (1, 2)),
    ],
)
def test_rows_that_a_view_hides_do_not_count(rule, expected):
    source = ColumnDataSource({"x": [0, 1, 2, 3], "kind": list("aabb")})
    plot = tight()
    plot.scatter("x", "x", source=source, view=CDSView(filter=rule))
    hold_still([plot], {})
    assert ends(plot.x_range) == expected


def test_a_range_that_depends_on_javascript_stays_automatic():
    plot = tight()
    plot.line(transform("x", CustomJSTransform()), "x", source=ColumnDataSource({"x": [0, 1]}))
    hold_still([plot], {})
    assert math.isnan(plot.x_range.start)
    assert ends(plot.y_range) == (0, 1)


def test_colour_mappers_get_the_ends_that_they_lack():
    source = ColumnDataSource({"image": [np.eye(2)], "v": [3.0]})
    mapper, colour = LinearColorMapper("Greys3", low=-1), linear_cmap("v", "Greys3", None, None)
    plot = figure()
    plot.image("image", 0, 0, 1, 1, source=source, color_mapper=mapper)
    plot.scatter("v", "v", color=colour, source=source)
    hold_still([plot], {source: [{"image": [np.array([[7, math.nan]])], "v": [5.0]}]})
    assert (mapper.low, mapper.high) == (-1, 7)
    assert (colour.transform.low, colour.transform.high) == (3, 5)
