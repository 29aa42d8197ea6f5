"""What is said of a chart, whether it follows the theme, and which of its numbers are rounded."""

import base64
import json
import zlib

import altair as alt
import numpy as np
import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import pytest
from bokeh.embed import json_item
from bokeh.plotting import figure

from cutline.charts.facts import facts_of
from cutline.charts.finding import prepared
from cutline.charts.packing import SharedParts
from cutline.descriptions import describe
from cutline.words import for_language

TABLE = pd.DataFrame({"day": [1, 2, 1, 2], "rain": [3.0, 9, 4, 5], "town": [*"aabb"]})
ALTAIR = alt.Chart(TABLE)
LINES = (
    "Plot: Rain. Horizontal axis: day, from 1 to 2. Vertical axis: rain, from 3 to 9. Series: a, b."
)
STACKED = "Plot. Horizontal axis: town, a, b. Vertical axis: rain."  # 12 high, and not 9


def spec(chart):
    if isinstance(chart, figure):
        return prepared(("bokeh", json_item(chart)["doc"]))
    return prepared(("plotly" if isinstance(chart, go.Figure) else "vega", chart.to_json()))


def bokeh_lines():
    plot = figure(title="Rain", x_axis_label="day", y_axis_label="rain")
    for town, rows in TABLE.groupby("town"):
        plot.line("day", "rain", source=rows.to_dict("list"), legend_label=town)
    plot.line([50], [50], visible=False)
    return plot


def bokeh_stack():
    plot = figure(x_range=["a", "b"], x_axis_label="town", y_axis_label="rain")
    plot.vbar_stack(["p", "q"], x="town", source={"town": ["a", "b"], "p": [3, 4], "q": [9, 5]})
    return plot


def plotly_lines():
    chart = px.line(TABLE, "day", "rain", color="town", title="<b>Rain</b>")
    return chart.add_scatter(x=[50], y=[50], name="hidden", visible=False)


SAID = [
    (plotly_lines, LINES),
    (bokeh_lines, LINES),
    (
        lambda: ALTAIR.mark_line().encode(x="day", y="rain", color="town").properties(title="Rain"),
        LINES,
    ),
    (lambda: px.bar(TABLE, "town", "rain"), STACKED),
    (bokeh_stack, STACKED),
    (lambda: ALTAIR.mark_bar().encode(x="town", y="rain"), STACKED),
    (
        lambda: px.histogram(TABLE, "rain", log_x=True, range_x=[1, 100]),
        "Plot. Horizontal axis: rain, logarithmic, from 1 to 100. Vertical axis: count.",
    ),
    (
        lambda: ALTAIR.mark_tick().encode(x="rain", y="town").transform_filter("datum.rain < 4"),
        "Plot. Horizontal axis: rain. Vertical axis: town.",
    ),
    (
        lambda: ALTAIR.mark_tick().encode(x="mean(rain)") | ALTAIR.mark_tick().encode(y="day"),
        "Plot 1 of 2. Horizontal axis: Mean of rain. Plot 2 of 2. Vertical axis: day, from 1 to 2.",
    ),
    (lambda: go.Figure(), ""),
]


@pytest.mark.parametrize(("make", "said"), SAID)
def test_a_description_states_only_what_is_plotted(make, said):
    assert describe(facts_of(spec(make())), for_language("en")) == said


def test_only_a_chart_with_no_colours_of_its_own_follows_the_theme():
    points = ALTAIR.mark_point().encode(x="day")
    plain = [plotly_lines(), points, points.encode(color="town")]
    coloured = [
        px.scatter(TABLE, "day", color="rain"),
        plotly_lines().update_traces(line_color="black"),
        plotly_lines().update_layout(template="seaborn"),
        points.encode(color="rain"),
        points.encode(color=alt.Color("town").scale(range=["black", "navy"])),
        points.mark_point(color="navy"),
        points.configure_axis(labelColor="navy"),
        bokeh_lines(),
    ]
    assert [spec(chart).follows_theme for chart in plain + coloured] == [True] * 3 + [False] * 8


def stored(values, **trace):
    """The numbers that a page would plot in a state, among others that take over 100 KB."""
    shared = SharedParts()
    shared.add(
        json.dumps({"data": [{"y": np.random.default_rng(0).random(12_000).tolist()}]}), True
    )
    shared.add(json.dumps({"data": [{"y": values.tolist(), **trace}]}), False)
    parts = json.loads(zlib.decompress(base64.b64decode(shared.element().split(">")[1][:-8])))
    part = next(p for p in reversed(parts) if "\0r" in p or len(p) == len(values))
    if "\0r" not in part:
        return part
    bits = np.cumsum(np.cumsum(np.cumsum(part["\0r"]))).astype(np.int32)
    return [float(f"{value:.7g}") for value in bits.view(np.float32)]


def test_a_number_is_rounded_rightly_or_not_at_all():
    curve = np.random.default_rng(1).random(200) + 0.1
    assert stored(curve) == [float(f"{value:.7g}") for value in curve] != curve.tolist()
    ids, times, money = np.floor(curve * 2**52), curve * 1.7e12, curve * 1e8
    years, beyond_32_bits = 2020 + curve, np.append(curve, np.linspace(9.8e-4, 1e-3, 99))
    for exact in (ids, times, money, years, beyond_32_bits):
        assert stored(exact) == exact.tolist()
    for asks in ({"hovertemplate": "%{y:.9f}"}, {"yhoverformat": ".9f"}, {"type": "histogram"}):
        assert stored(curve, **asks) == curve.tolist()
