import base64
import json
import zlib

import numpy as np
import pytest
from scipy.stats import expon

from support import EXPONENTIAL, REPOSITORY, Packed, said, write


def document(figure):
    return zlib.decompress(base64.b64decode(figure.document)).decode()


def test_the_manuals_example_gives_the_exponential_density(compiled):
    assert EXPONENTIAL in (REPOSITORY / "docs/figures.md").read_text("utf-8")
    figure = compiled(EXPONENTIAL, until="8")
    packed, rates = Packed(figure.states), np.linspace(0.2, 3, 29)
    for state, rate in enumerate(rates):
        expected = expon.pdf(np.linspace(0, 8, 200), scale=1 / rate)
        np.testing.assert_allclose(packed.column("density", state), expected, rtol=1e-6)
    np.testing.assert_array_equal(packed.readout("mean")[0], 1 / rates)
    assert (figure.controls[0].index, figure.readouts["mean"].text) == (8, "1.000")
    assert figure.bundles == ("bokeh",)


def test_three_lines_that_return_a_bokeh_plot_are_a_figure(compiled):
    figure = compiled(
        "from bokeh.plotting import figure\n"
        "def draw():\n"
        "    p = figure(); p.line([1, 2], [3, 4]); return p\n"
    )
    assert figure.controls == ()
    assert 'data-glyph="Line"' in figure.panels[0].poster


def test_a_figure_compiles_to_the_same_bytes_whatever_came_before(compiled):
    body = "plot.scatter(np.random.rand(5), np.random.rand(5), legend_label='a')"
    first = compiled(body)
    compiled(EXPONENTIAL)
    assert compiled(body) == first


def test_automatic_ranges_cover_every_state(compiled):
    figure = compiled("""
        k = fig.slider("k", [1, 50, -7])
        plot.scatter("x", "y", source=fig.source(k)(lambda k: {"x": [0, 1], "y": [0, k]}))
    """)
    limits = json.loads(document(figure))["roots"][0]["attributes"]["y_range"]["attributes"]
    assert -15 < limits["start"] < -7
    assert 50 < limits["end"] < 60


def test_a_slider_has_its_own_positions_for_each_choice(compiled):
    figure = compiled("""
        model = fig.choice("model", {"a": "Small", "b": "Large"}, value="b")
        cut = fig.slider("cut", {"a": [1, 2], "b": [10, 20, 30]}.get, by=model, value=19)
        fig.readouts(cut)(lambda cut: {"cut": cut})
    """)
    assert figure.controls[0].texts == ("Small", "Large")
    assert (figure.controls[1].counts, figure.readouts["cut"].value) == ((2, 3), 20)
    assert list(Packed(figure.states).readout("cut")[0]) == [1, 2, 2, 10, 20, 30]


def test_functions_made_in_a_loop_see_their_own_turn(compiled):
    figure = compiled("""
        for n in (1, 2):
            plot.scatter("x", "x", source=fig.source()(lambda: {"x": n}))
    """)
    assert [Packed(figure.states).column("x", 0, source)[0] for source in (0, 1)] == [1, 2]


def test_text_and_undefined_follow_the_language(compiled):
    body = "fig.readouts()(lambda: {'a': fig.text(en='rate', zh='速率'), 'b': np.nan})"
    for lang, expected in {"zh-CN": ["速率", "无定义"], "ko": ["rate", "undefined"]}.items():
        assert [r.text for r in compiled(body, lang=lang).readouts.values()] == expected


@pytest.mark.parametrize(
    ("body", "bundle"),
    [
        ("plot.xaxis.axis_label = '$$x^2$$'", "bokeh-mathjax"),
        ("import bokeh.models as m\nplot = m.Column(m.Button(), plot)", "bokeh-widgets"),
    ],
)
def test_a_figure_names_the_bundles_it_needs(compiled, body, bundle):
    figure = compiled(f"plot.line([0, 1], [0, 1])\n{body}")
    assert figure.bundles == ("bokeh", bundle)
    assert said(figure, "warning")


def test_default_tools_go_and_chosen_ones_stay(compiled):
    assert "PanTool" not in document(compiled("pass"))
    grid = "from bokeh.layouts import gridplot\nplot = gridplot([[plot, figure()]])"
    assert "PanTool" not in document(compiled(grid))
    assert "PanTool" in document(compiled("plot = figure(tools='pan,reset')"))


def test_an_exception_names_the_line_and_the_controls(refused):
    message = refused("""
        a, b = fig.slider("a", [2, 1, 0]), fig.choice("b", ["x", "y"])
        @fig.readouts(a, b)
        def summary(a, b):
            return {"inverse": 1 / a}
    """)
    assert message.startswith("figure.py:9: ZeroDivisionError: division by zero (with a=0, b='x')")


def test_an_exception_in_a_sibling_names_both_files(refused, tmp_path):
    (tmp_path / "helper.py").write_text("def f():\n    raise KeyError('k')\n")
    assert refused("import helper\nhelper.f()").startswith("figure.py:7: helper.py:2: KeyError")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("x = (", "figure.py:6: SyntaxError"),
        ("raise SystemExit(0)", "figure.py:6: SystemExit"),
        ("plot = None", "draw returned nothing"),
        ("plot = [plot, plot]", "the same plot twice"),
        ("fig.source(lambda: {})", "with the brackets"),
        ("fig.source()(lambda: [1])", "returned list, not a dict"),
        ("fig.source()(lambda: {'x': [1], 'y': [1, 2]})", "x has 1, y has 2"),
        ("fig.source(fig.slider('k', 'ab'))(lambda k: {k: 1})", "returned b here but a at first"),
        ("plot.line('x', 'why', source=fig.source()(lambda: {'x': 1, 'y': 1}))", "'why'"),
        ("fig.readouts()(lambda: {'x': [1, 2]})", "readout 'x' is of type list"),
        ("fig.slider('k', [])", "'k' has no values"),
        ("fig.slider('k', [1]), fig.slider('k', [1])", "two controls named 'k'"),
        ("fig.choice('k', ['aa', 'b'], value='aaa')", "did you mean 'aa'?"),
        ("fig.choice('k', {'a': np.arange(3)})", "or pass list(options)"),
        ("fig.table([['tp']])", "no readout is named 'tp'"),
        ("fig.bind(plot.title, 'txt')", "did you mean 'text'?"),
        ("fig.drag(plot, x=fig.slider('k', 'ab'))", "its values are not numbers"),
        (
            "fig.checkbox('k')",
            "figure.py:6: there is no fig.checkbox | the controls are fig.slider",
        ),
        ("fig.bind(plot, 'x_range')(lambda: (1, np.nan))", "x_range cannot be (1, nan)"),
        ("fig.readout()", "did you mean fig.readouts?"),
        ("fig.slider('k', 10)", "the values of 'k' are 10, not a sequence"),
        ("fig.slider('k', [1], hidden=True, play=True)", "no play button"),
        ("fig.toggle('k', 'Show it')", "'k' has no value 'Show it'"),
        ("fig.rescale(plot, 'z')", 'use "x", "y" or "xy"'),
        ("fig.rescale('y')", "fig.rescale needs a Bokeh plot, not str"),
        ("fig.readouts(formats={'x': '$e^{a}$'})(lambda: {'x': 1})", "TeX's braces are doubled"),
        ("fig.drag(figure(), x=fig.slider('k', [1]))", "is not in what draw returned"),
    ],
)
def test_a_mistake_is_named(refused, body, expected):
    assert expected in refused(body)


def test_too_many_states_are_refused_before_any_is_computed(refused):
    message = refused("""
        a, b = fig.slider("a", range(1000)), fig.slider("b", range(201))
        fig.source(a, b)(lambda a, b: 1 / 0)
    """)
    assert "a (1,000) × b (201) make 201,000 states; the limit is 200,000" in message


def test_a_slider_that_depends_on_a_long_one_is_refused_at_its_first_row(refused):
    message = refused("""
        a = fig.slider("a", range(2000))
        fig.slider("b", lambda a: range(2000) if a == 0 else 1 / 0, by=a)
    """)
    assert "a (2,000) × b (2,000) make 4,000,000 states; the limit is 200,000" in message


@pytest.mark.parametrize("values", ["range(10**12)", "iter(int, 1)"])
def test_an_endless_slider_is_refused(refused, values):
    assert "the limit is 200,000" in refused(f"fig.slider('k', {values})")


def test_too_much_data_is_refused_as_soon_as_it_passes_the_limit(refused):
    message = refused("""
        @fig.source(fig.slider("k", range(100_000)))
        def noise(k):
            assert k <= 50, "this state is past 20 MB"
            return {"x": np.random.rand(100_000)}
    """)
    assert "the states of k (100,000) take more than 20 MB packed" in message


def test_a_function_can_take_a_controls_position(compiled):
    figure = compiled("""
        model = fig.choice("model", "ab")
        cut = fig.slider("cut", {"a": [5, 6], "b": [7, 8, 9]}.get, by=model)
        fig.readouts(cut.index, cut, model.index)(lambda i, cut, m: {"v": 100 * m + 10 * i + cut})
    """)
    assert list(Packed(figure.states).readout("v")[0]) == [5, 16, 16, 107, 118, 129]


def test_a_whole_range_can_be_bound(compiled):
    figure = compiled("""
        k = fig.slider("k", [1, 2], value=2)
        plot = figure(y_range=["a"])
        fig.bind(plot, "x_range", k)(lambda k: np.array([-k, k]))
        fig.bind(plot, "y_range", k)(lambda k: list("ab"[:k]))
    """)
    bound = {b["property"]: b["values"] for b in Packed(figure.states).header["bindings"]}
    assert bound == {"start": [-1, -2], "end": [1, 2], "factors": [["a"], ["a", "b"]]}


def test_labels_come_from_the_catalogue_beside_the_figure(compiled, refused, tmp_path):
    body = "fig.readouts()(lambda: {name: fig.text(name) for name in ('Rate', 'Mean', 'New')})"
    shared, own = (
        '[zh]\nRate = "率"\nMean = "均值"',
        '\ufeff[zh]\r\nRate = "速率"\r\n[zh_TW]\r\nMean = "平均"',
    )
    write(tmp_path, {"labels/shared.toml": shared, "labels/figure.toml": own})
    for lang, expected in {"en": "Rate Mean", "zh-CN": "速率 均值", "zh-TW": "速率 平均"}.items():
        figure = compiled(body, lang=lang)
        assert [r.text for r in figure.readouts.values()] == [*expected.split(), "New"]
        missing = [] if lang == "en" else [f"the label 'New' has no translation into {lang}"]
        assert said(figure, "warning") == missing
    assert str(tmp_path / "labels/figure.toml") in figure.inputs
    for text, expected in {"Mean wait = 1": "line 1", 'Rate = "x"': "'Rate' is not a"}.items():
        write(tmp_path, {"labels/figure.toml": text})
        assert expected in refused(body)


def test_an_option_can_be_a_table(compiled, refused, tmp_path):
    code = (
        "from bokeh.plotting import figure\n"
        "from cutline.tables import Table\n"
        "def draw(fig, data: Table | None = None):\n"
        "    fig.readouts()(lambda: {'names': ' '.join(data.names) if data else ''})\n"
        "    return figure()\n"
    )
    write(tmp_path, {"d.csv": "größe;b|c\n1;2|3\n".encode("cp1252")})
    figure = compiled(code, data="d.csv", delimiter="pipe")
    assert figure.readouts["names"].text == "größe;b c"
    assert [notice[:7] for notice in said(figure, "notice")] == ["d.csv: "]
    assert compiled(code).readouts["names"].text == ""
    assert "option 'sheet' describes a table | name the file with `data`" in refused(
        code, sheet="1"
    )
