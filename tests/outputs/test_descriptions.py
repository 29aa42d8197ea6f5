"""What a figure is called: its `alt`, or what is in its plots."""

import json
from datetime import date

import pytest

from cutline.descriptions import Axis, PlotFacts, describe, ends_of, from_json
from cutline.figures.matplotlib_facts import facts_of
from cutline.words import for_language
from support import block, figure_file

POWER = PlotFacts(
    "Is it real?",
    (Axis("horizontal", "z", ("−4", "8")), Axis("vertical", is_log=True), Axis("colour")),
    ("null", "alternative", "null", " "),
)


def test_facts_are_worded_in_the_language_of_the_note():
    assert describe([POWER], for_language("en")) == (
        "Plot: Is it real? Horizontal axis: z, from −4 to 8. Vertical axis: logarithmic. "
        "Series: null, alternative."
    )
    assert describe([POWER._replace(title="{功效}", series=())], for_language("zh")) == (
        "图表：{功效}。横轴：z，从 −4 到 8。纵轴：对数刻度。"
    )
    many = describe([PlotFacts(series=tuple("abcdefghij"))] * 25, for_language("en"))
    assert many.endswith(
        "Plot 6 of 25. Series: a, b, c, d, e, f, g, h, and 2 more. Other plots: 19."
    )


@pytest.mark.parametrize(
    ("ends", "texts"),
    [
        ((-0.0004, 1.0500001), ("0", "1.05")),
        ((2019.95, 2021.05), ("2019.95", "2021.05")),
        ((1234, 987654), ("1000", "988000")),
        ((0.00123456, 1000, True), ("0.00123", "1000")),
        ((5, -5), ("5", "−5")),
        ((1, 1), ()),
        ((0, float("inf")), ()),
    ],
)
def test_the_ends_of_a_range_keep_the_digits_that_tell_them_apart(ends, texts):
    assert ends_of(*ends) == texts


def test_an_alt_is_plain_text_that_quotes_readouts_and_keeps_answers_private(project):
    note = (
        '---\nanswers: omit\n---\n```figure surprise\nid: s\nalt: A *curve*: "$x^2$" & a<b. '
        "[SECRET]{.answer}\n```\n\n```figure roc\nid: r\nalt: Of $\\live{r.tp}+[]$, [](#r.tp).\n```"
    )
    project.build({"a.md": note})
    page = project.page("a.html")
    tp = page.values("output", "text", name="tp")[0]
    assert page.values("div", "aria-label", role="img") == [
        'A curve: "x^2" & a<b.',
        f"Of {tp}+[], {tp}.",
    ]
    assert "SECRET" not in project.text("a.html")


def test_a_fault_in_an_alt_has_its_line(project):
    note = "# A\n\n```figure roc\nid: r\nalt: |\n  It is [](#r.nothing).\n```\n"
    (problem,) = project.build({"a.md": note})
    assert "a.md:6: error: figure 'r' has no readout 'nothing'" in problem


BOKEH = r"""
from bokeh.layouts import row
from bokeh.plotting import figure

def draw(fig):
    k = fig.slider("k", [1, 2])
    fixed = figure(title="Of $x^2$", x_range=(0, 10), y_range=(1, 1000), y_axis_type="log",
                   x_axis_label="dose")
    fixed.line([1, 2], [3, 4], legend_label="treated")
    fixed.line([1, 2], [4, 5], legend_label="unseen", visible=False)
    moving = figure(title="k is 1", x_range=["a", "b"], y_axis_label="count")
    bars = fig.source(k)(lambda k: {"x": ["a", "b"], "top": [k, 10 * k], "kind": ["u", f"v{k}"]})
    moving.vbar("x", top="top", source=bars, legend_field="kind")
    fig.bind(moving.title, "text", k)(lambda k: f"k is {k}")
    fig.rescale(moving)
    bare = figure()
    bare.scatter([1], [1])
    bare.axis.visible = False
    fig.legend()
    return [row(fixed, moving), bare]
"""


def test_a_bokeh_panel_is_described_by_what_no_control_changes(project):
    words = {"templates/words/en.toml": 'plot_series = "Lines"'}
    project.build({"a.md": "```figure f.py\n```", "f.py": BOKEH, **words})
    assert project.page("a.html").values("div", "aria-label", role="img") == [
        "Plot 1 of 2: Of x^2. Horizontal axis: dose, from 0 to 10. Vertical axis: logarithmic, "
        "from 1 to 1000. Lines: treated. "
        "Plot 2 of 2. Horizontal axis: a, b. Vertical axis: count.",
        "Plot.",
    ]


def test_a_matplotlib_figure_is_described_by_what_it_shows():
    from matplotlib.figure import Figure

    figure = Figure()
    (twins, heat), (dates, pie), (empty, bare) = figure.subplots(3, 2)
    figure.suptitle("All")
    twins.plot([0, 1], [0, 1], label="in no legend")
    twins.set(xlim=(0, 1), ylim=(0, 2), xlabel=r"$\alpha$", title="Two")
    other = twins.twinx()
    other.plot([0, 1], [1, 9], label="right")
    other.set(ylim=(1, 100), yscale="log")
    other.legend()
    figure.colorbar(heat.imshow([[0, 5]]), label="heat")
    heat.set_xticks([0, 1], ["cat", "dog"])
    heat.set_yticks([])
    days = [date(2020, 1, 1), date(2020, 3, 1)]
    dates.plot(days, [0, 1])
    dates.set_xlim(days)
    dates.yaxis.set_major_formatter(lambda value, _: f"{1000 * value} mm")
    pie.pie([1, 2], labels=["some", "more"])
    bare.plot([0, 1])
    bare.set_axis_off()
    assert not empty.has_data()
    assert describe(from_json(json.loads(json.dumps(facts_of(figure)))), for_language("en")) == (
        "Plot: All. "
        "Plot 1 of 5: Two. Horizontal axis: α, from 0 to 1. Vertical axis: from 0 to 2. "
        "Vertical axis: logarithmic, from 1 to 100. Series: right. "
        "Plot 2 of 5. Horizontal axis: cat, dog. Colour scale: heat, from 0 to 5. "
        "Plot 3 of 5. Horizontal axis: from 2020-01-01 to 2020-03-01. "
        "Plot 4 of 5. Series: some, more. Plot 5 of 5."
    )


@pytest.mark.parametrize("stored", [None, 3, "text", [[1]], [["t", [["up", "", [1]]], [], 0]]])
def test_a_notebook_may_store_anything_in_the_place_of_facts(stored):
    assert from_json(stored) == ()


def test_an_option_called_alt_is_not_silently_left_at_its_default(project):
    figure = figure_file("plot.line([0, 1], [0, 1])", "fig, *, alt='two-sided'")
    (problem,) = project.build({"f.py": figure, "a.md": block("f.py", alt="less")})
    assert problem.startswith("a.md:1: error: figure f.py: `alt` is the figure's description")
