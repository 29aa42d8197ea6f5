"""Most plots here run from 0 to 10 both ways in a frame 100 px tall, so y = 100 - 10 * value."""

import base64
import io
import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from bokeh import models
from bokeh.core.enums import HatchPattern, MarkerType
from bokeh.layouts import column, row
from bokeh.plotting import figure
from bokeh.transform import factor_cmap, linear_cmap, transform
from PIL import Image

from cutline.figures.bokeh.poster import legend_entries, paint, pin_frames, swatch


def square(**options):
    usual = {"x_range": (0, 10), "y_range": (0, 10), "frame_height": 100, "toolbar_location": None}
    return figure(**(usual | {"tools": ""} | options))


def poster(plot):
    pin_frames([plot], {})
    return paint(plot)


def tree(plot):
    return ElementTree.fromstring(poster(plot).html)


def drawn(plot, tag, *names):
    found = tree(plot).findall(f".//g[@data-glyph]//{tag}")
    return [tuple(element.get(name) for name in names) for element in found]


@pytest.mark.parametrize(
    ("draw", "outline"),
    [
        (lambda p: p.line([0, 5, 10], [0, 2.5, 10]), "M0 100 500 75 1000 0"),
        (
            lambda p: p.line(range(8), [1, 2, math.nan, 3, 4, math.inf, 5, 6]),
            "M0 90 100 80M300 70 400 60M600 50 700 40",
        ),
        (lambda p: p.step([1, 3], [1, 2], mode="before"), "M100 90 100 80 300 80"),
        (lambda p: p.step([1, 3], [1, 2], mode="after"), "M100 90 300 90 300 80"),
        (lambda p: p.step([1, 3], [1, 2], mode="center"), "M100 90 200 90 200 80 300 80"),
        (lambda p: p.step([0, 1, 3], [math.nan, 1, 2], mode="before"), "M100 90 100 80 300 80"),
        (lambda p: p.step([1, 3, 5], [1, 2, math.nan], mode="after"), "M100 90 300 90 300 80"),
        (lambda p: p.varea([1, 2], 0, [3, 4]), "M100 100 200 100 200 60 100 70Z"),
        (lambda p: p.harea(0, [3, 4], [1, 2]), "M0 90 0 80 400 80 300 90Z"),
        (lambda p: p.patch([0, 1, 1], [0, 0, 1]), "M0 100 100 100 100 90Z"),
        (lambda p: p.segment([0, 2], 0, [1, 3], 5), "M0 100 100 50M200 100 300 50"),
    ],
)
def test_a_path_follows_its_data(draw, outline):
    plot = square()
    draw(plot)
    assert drawn(plot, "path", "d", "vector-effect") == [(outline, "non-scaling-stroke")]


@pytest.mark.parametrize(
    "draw",
    [
        lambda p: p.vbar([2], 2, [5], [1]),
        lambda p: p.hbar([3], 4, [3], [1]),
        lambda p: p.quad([1], [3], [5], [1]),
        lambda p: p.rect([2], [3], 2, 4),
        lambda p: p.block([1], [1], 2, 4),
    ],
)
def test_every_kind_of_box_covers_the_same_area(draw):
    plot = square()
    draw(plot)
    assert drawn(plot, "rect", "x", "y", "width", "height") == [("10%", "50", "20%", "40")]


def test_markers_keep_their_size_and_skip_what_is_undefined():
    plot = square(x_axis_type="log", x_range=(1, 100), y_range=(10, 0))
    plot.scatter([10, 0, math.nan], [2, 2, 2], size=8)
    assert drawn(plot, "circle", "cx", "cy", "r") == [("50%", "20", "4")]


def test_nested_factors_leave_a_gap_between_groups():
    factors = [("a", "x"), ("a", "y"), ("b", "x")]
    plot = square(x_range=models.FactorRange(*factors, group_padding=1))
    plot.scatter([*factors, ("b", "x", 0.5)], [1] * 4)
    assert drawn(plot, "circle", "cx") == [("12.5%",), ("37.5%",), ("87.5%",), ("100%",)]


def test_every_marker_and_hatch_pattern_is_painted():
    plot = square()
    plot.scatter([5] * len(MarkerType), 5, marker=list(MarkerType), size=10)
    plot.vbar([5] * len(HatchPattern), 1, 5, hatch_pattern=list(HatchPattern))
    painted = poster(plot)
    ids = re.findall(r' id="([^"]*)"', painted.html)
    assert painted.warnings == ()
    assert len(set(ids)) == len(HatchPattern) - 1
    assert all(name.startswith("__cutline__") for name in ids)


def test_colours_are_spelt_as_the_model_spells_them():
    source = models.ColumnDataSource({"v": [1, 9], "kind": ["b", "a"]})
    fill = linear_cmap("v", ["#0a6eb4", "black"], 0, 10)
    line = factor_cmap("kind", ["red", "blue"], ["a", "b"])
    plot = square()
    plot.scatter("v", "v", source=source, fill_color=fill, line_color=line, fill_alpha=0.5)
    shared = tree(plot).find(".//g[@data-glyph]/g")
    assert shared.attrib == {"fill-opacity": "0.5"}
    assert [(g.get("fill"), g.get("stroke")) for g in shared] == [
        ("#0a6eb4", "blue"),
        ("black", "red"),
    ]


def test_named_dashes_are_those_of_the_live_plot():
    plot = square()
    plot.line([0, 1], [0, 1], line_dash="dashed")
    plot.hspan([1], line_dash="dashed")
    assert drawn(plot, "g", "stroke-dasharray") == [("6",), ("3 2",)]


def test_renderers_are_named_and_ordered_by_level_and_hidden_ones_left_out():
    plot = square()
    plot.line([0, 1], [0, 1], name="top")
    plot.scatter([1], [1], name="beneath", level="underlay")
    plot.vbar([1], 1, [1], visible=False)
    groups = tree(plot).findall(".//g[@data-glyph]")
    assert [(g.get("data-glyph"), g.get("data-name")) for g in groups] == [
        ("Scatter", "beneath"),
        ("Line", "top"),
    ]


def test_an_image_has_its_first_row_at_the_bottom():
    plot = square()
    mapper = models.LinearColorMapper(["red", "#00f"], low=0, high=1, nan_color=(0, 0, 0, 0))
    plot.image([np.array([[0, 1], [math.nan, 0]])], 1, 2, 3, 4, color_mapper=mapper)
    [(*place, address)] = drawn(plot, "image", "x", "y", "width", "height", "href")
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))))
    red, blue, clear = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
    assert place == ["10%", "40", "30%", "40"]
    assert pixels.tolist() == [[clear, red], [red, blue]]


def test_text_is_escaped_wherever_it_stands():
    label = 'p</script><!--q & "<img src=x>"'
    plot = square(title=label, x_axis_label=label, y_range=[label])
    plot.text([1], [label], [label + "\x00"], name=label)
    plot.line([0, 1], [0, 1], legend_label=label)
    assert [text.text for text in tree(plot).iter("text")].count(label) == 5
    assert "<img" not in paint(plot).html


def test_a_huge_line_is_thinned_but_keeps_its_spikes():
    ys = np.full(200_000, 5.0)
    ys[123_456] = 9
    plot = square()
    plot.line(np.linspace(0, 10, len(ys)), ys)
    [(outline,)] = drawn(plot, "path", "d")
    assert len(outline) < 50_000
    assert "617.3 10 " in outline


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda p: p.image_url(["a.png"], 0, 0, 1, 1, name="logo"), "ImageURL 'logo'"),
        (lambda p: p.add_layout(models.ScaleBar()), "ScaleBar"),
        (lambda p: p.xaxis[0].update(axis_label="$$x^2$$"), "TeX label '$$x^2$$'"),
        (lambda p: p.yaxis[0].update(formatter=models.CustomJSTickFormatter()), "CustomJSTick"),
        (lambda p: p.yaxis[0].update(formatter=models.NumeralTickFormatter(format="0o")), "'0o'"),
        (
            lambda p: p.line(transform("x", models.CustomJSTransform()), "x", source={"x": [1]}),
            "JS",
        ),
        (lambda p: p.scatter(np.full(10_001, -5), 1), "one in 2 of the 10,001 rows of Scatter"),
    ],
)
def test_what_cannot_be_painted_is_named(change, named):
    plot = square()
    change(plot)
    [warning] = poster(plot).warnings
    assert named in warning


def test_a_layout_is_as_tall_as_its_rows_and_names_its_widgets():
    plots = [figure(height=height) for height in (200, 150, 100)]
    root = column(row(plots[:2]), plots[2], models.Button(height=30, margin=0), spacing=10)
    pin_frames(plots, {}, [root])
    painted = paint(root)
    assert painted.height == 200 + 10 + 100 + 10 + 30
    assert painted.warnings == ("The poster leaves a gap for the widget Button",)


def test_the_same_models_give_the_same_markup():
    def make():
        plot = square()
        plot.vbar([1], 1, [1], hatch_pattern="/")
        return poster(plot).html

    assert make() == make()


@pytest.mark.parametrize(
    ("other_states", "side"),
    [
        (lambda p: {(p.y_range, "end"): [10, 50_000]}, "left"),
        (lambda p: {(p.yaxis[0], "axis_label"): ["Loss"]}, "left"),
        (lambda p: {(p.yaxis[0], "major_label_overrides"): [{3: "a long label"}]}, "left"),
        (lambda p: {(p.title, "text"): ["", "Step 2"]}, "top"),
    ],
)
def test_borders_leave_room_for_other_states(other_states, side):
    plain, varied = square(), square()
    pin_frames([plain], {})
    pin_frames([varied], other_states(varied))
    assert getattr(varied, f"min_border_{side}") > getattr(plain, f"min_border_{side}") + 15


def test_plots_that_share_an_x_range_line_up_and_a_wider_border_stays():
    upper = square(y_axis_label="Loss", min_border_right=80)
    lower = square(x_range=upper.x_range)
    pin_frames([upper, lower], {})
    assert (lower.min_border_left, lower.min_border_right) == (upper.min_border_left, 80)


def test_a_legend_from_a_column_has_an_entry_for_each_value():
    source = {"x": [1, 2, 3], "kind": ["b", "b", "a"], "colour": ["red", "red", "blue"]}
    plot = square()
    plot.scatter("x", "x", color="colour", legend_field="kind", source=source)
    entries = legend_entries(plot.legend[0])
    assert [(label, re.findall(r'stroke="(\w+)"', svg)) for label, svg in entries] == [
        ("b", ["red"]),
        ("a", ["blue"]),
    ]


def test_a_swatch_needs_neither_ids_nor_rows():
    plot = square()
    sample = swatch(
        [plot.vbar([], 1, [], hatch_pattern="x"), plot.line([], [], line_dash="dashed")]
    )
    assert ElementTree.fromstring(sample).get("aria-hidden") == "true"
    assert 'stroke-dasharray="6"' in sample
    assert " id=" not in sample
