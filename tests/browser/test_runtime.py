"""The runtime, on small figures that each use one part of the engine."""

import pytest

from cutline import palette
from reader import Reader, move, pixels, position, readouts
from support import EXPONENTIAL, Folder, block, figure_file, until
from touch import swipe

HOSTILE = "p</script><!--q <img src=x>"
GRID = """
x = fig.slider("x", np.arange(11), value=5)
y = fig.slider("y", np.arange(11), value=5)
plot = figure(x_range=(0, 10), y_range=(0, 10))
plot.scatter("x", "y", source=fig.source(x, y)(lambda x, y: {"x": x, "y": y}))
"""
SHARED = {
    "columns": """
        k = fig.slider("k", [1, 2])
        @fig.source(k, bits=8)
        def pictures(k):
            grey = np.arange(6.0).reshape(2, 3) * k
            return {"grey": [grey], "rgba": [np.full((1, k), 0xFF0000FF, np.uint32)]}
        @fig.source(k)
        def shapes(k):
            return {"xs": [[0, 1], [0, k, 3]], "word": ["一" * k, "b"], "y": [np.inf, -k / 3]}
        plot.image("grey", 0, 0, 1, 1, source=pictures)
        plot.image_rgba("rgba", 1, 1, 1, 1, source=pictures)
        plot.multi_line("xs", "xs", source=shapes)
        plot.text(0, "y", "word", source=shapes)
    """,
    "rows": """
        model = fig.choice("model", [4, 40])
        cut = fig.slider("cut", lambda model: range(model + 1), by=model, value=3)
        fig.readouts(cut)(lambda cut: {"cut": cut})
        plot.line([0, 1], [0, 1])
    """,
    "bound": """
        from bokeh.models import PlainText
        k = fig.slider("k", [1, 20])
        plot.line("x", "x", source=fig.source(k)(lambda k: {"x": [0, k]}))
        fig.bind(plot.y_range, "end", k)(lambda k: 2 * k)
        fig.bind(plot.xaxis, "axis_label", k)(lambda k: PlainText(f"$${k}$$"))
        fig.bind(plot.xaxis, "major_label_overrides", k)(lambda k: {0: f"zero {k}"})
    """,
    "grid": GRID + "fig.drag(plot, x=x, y=y)",
}
LAST_SAMPLE = """(figure, name) =>
  viewsOf(figure)[0].model.renderers.at(-1).data_source.data[name].at(-1)"""
AT_REST = "async () => { const was = scrollY; await settled(); return scrollY === was; }"
AT = """(figure, [x, y]) => {
  const [view] = viewsOf(figure), box = view.el.getBoundingClientRect();
  const { x_scale, y_scale } = view.frame;
  return { x: box.left + x_scale.compute(x), y: box.top + y_scale.compute(y) };
}"""


@pytest.fixture
def show(project, visit):
    """Builds a note around a figure with id `f`, and opens it."""

    def open_note(code, note=None, **options):
        code = code if "def draw" in code else figure_file(code)
        problems = project.build({"f.py": code, "a.md": note or block("f.py")})
        assert not [problem for problem in problems if ": error:" in problem]
        return visit(project.site / "a.html", [project.site], **options)

    return open_note


@pytest.fixture(scope="module")
def shared(tmp_path_factory, scheduler, browser):
    """One tab for the figures that need no page of their own, since BokehJS is slow to load."""
    project = Folder(tmp_path_factory.mktemp("runtime"), scheduler)
    files = {f"{name}.py": figure_file(body) for name, body in SHARED.items()}
    problems = project.build({**files, "a.md": "".join(map(block, files))})
    assert not [problem for problem in problems if ": error:" in problem]
    reader = Reader(browser, project.site / "a.html", [project.site])
    yield reader
    reader.close()
    assert reader.errors + reader.blocked == []


def column(figure, source, name):
    script = (
        "(figure, [s, c]) => Array.from(named(figure, s).data[c], (v) => v?.buffer ? [...v] : v)"
    )
    return figure.evaluate(script, [source, name])


def test_the_same_figure_twice_is_independent_and_the_prose_follows_its_own(show):
    reader = show(EXPONENTIAL, block("f.py") + block("f.py") + "[](#f.mean) [](#f-1.mean)")
    first, second = reader.figures()
    before = pixels(first)
    move(second, "rate", 18)
    assert (pixels(first), pixels(second) != before) == (before, True)
    assert reader.page.locator("p output").all_inner_texts() == ["1.000", "0.500"]
    assert second.locator("input[type=range]").get_attribute("aria-valuetext") == "2.0"
    assert reader.page.evaluate("Bokeh.index.roots.length") == 2


def test_every_kind_of_column_is_swapped(shared):
    figure = shared.figure("columns")
    move(figure, "k", 1)
    assert column(figure, "pictures", "grey")[0] == pytest.approx([0, 2, 4, 6, 8, 10], abs=0.02)
    assert figure.evaluate("f => named(f, 'pictures').data.grey[0].shape") == [2, 3]
    assert column(figure, "pictures", "rgba") == [[0xFF0000FF] * 2]
    assert column(figure, "shapes", "xs") == [[0, 1], [0, 2, 3]]
    assert column(figure, "shapes", "word") == ["一一", "b"]
    assert column(figure, "shapes", "y") == pytest.approx([float("nan"), -2 / 3], nan_ok=True)


def test_switching_a_choice_keeps_the_sliders_relative_position(shared):
    figure = shared.figure("rows")
    figure.get_by_label("40").check()
    assert (position(figure, "cut"), readouts(figure)) == (30, {"cut": 30})
    move(figure, "cut", 11)
    figure.get_by_label("4", exact=True).check()
    assert (position(figure, "cut"), readouts(figure)) == (1, {"cut": 1})


def test_bound_properties_follow_their_control(shared):
    figure = shared.figure("bound")
    move(figure, "k", 1)
    shown = """(figure) => { const [{ model }] = viewsOf(figure), [axis] = model.below;
      return [model.y_range.end, axis.axis_label.text, axis.major_label_overrides.get(0)]; }"""
    assert figure.evaluate(shown) == [40, "$$20$$", "zero 20"]


def test_colours_follow_the_theme_and_others_stay(show):
    reader = show(
        """
        k = fig.slider("k", [0, 1])
        dots = fig.source(k)(lambda k: {"c": [palette.SERIES[k], "red"], "x": [0, 1]})
        plot.scatter("x", "x", color="c", source=dots, name="dots")
        plot.line([0, 1], [0, 1], color=palette.CURVE, name="line")
        """,
        color_scheme="dark",
    )
    figure = reader.figure("f")
    colours = """(f) =>
      [named(f, "line").glyph.line_color.value, ...named(f, "dots").data_source.data.c]"""
    move(figure, "k", 1)
    light = [palette.CURVE, palette.POSITIVE, "red"]
    assert figure.evaluate(colours) == [palette.DARK.get(colour, colour) for colour in light]
    poster = figure.locator(f'.poster [stroke="{palette.CURVE}"]')
    assert poster.evaluate("e => getComputedStyle(e).stroke") == "rgb(63, 201, 160)"

    reader.page.locator("button.theme").click()
    assert figure.evaluate(colours) == light


def test_the_chosen_theme_outlasts_a_reload(project, host, visit):
    project.build({"a.md": "Text."})
    # From a host, because on `file://` Chromium now and then loses what a page has stored.
    url = host(project.site)
    page = visit(f"{url}a.html", [url], color_scheme="dark").page
    for paper in ("rgb(253, 252, 249)", "rgb(25, 27, 31)"):
        page.locator("button.theme").click()
        page.reload()
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == paper


def test_a_figure_fills_its_column_once_its_proof_is_opened_and_after_a_resize(show):
    reader = show(EXPONENTIAL, f"::: proof\n{block('f.py')}:::\n")
    reader.page.locator("summary").click()
    figure = reader.figure("f")
    fills = "f => Math.abs(viewsOf(f)[0].canvas_view.bbox.width - f.clientWidth) <= 1"
    for width in (1280, 400, 900):
        reader.page.set_viewport_size({"width": width, "height": 800})
        reader.page.wait_for_function(fills, arg=figure.element_handle())
        assert reader.page.evaluate("document.documentElement.scrollWidth") == width


def test_widgets_tables_and_tex_labels_work_with_no_network(show):
    figure = show("""
        from bokeh.models import Column, ColumnDataSource, DataTable, Slider, TableColumn
        plot.line([0, 1], [0, 1])
        plot.xaxis.axis_label = r"$$\\int x^2$$"
        data = ColumnDataSource({"a": [7]})
        table = DataTable(source=data, columns=[TableColumn(field="a")], reorderable=False)
        plot = Column(Slider(start=0, end=1, value=0, title="native"), plot, table)
    """).figure("f")
    assert figure.get_attribute("data-bundles") == "bokeh bokeh-widgets bokeh-tables bokeh-mathjax"
    assert figure.locator(".live").get_by_text("native").is_visible()


def test_column_names_and_labels_stay_text_in_the_page_and_its_tooltips(project, visit):
    table = f"y,{HOSTILE},$$b$$\n" + "".join(
        f"{(HOSTILE, 'n')[i % 2]},{i},{i % 3}\n" for i in range(9)
    )
    figures = block("roc", data="d.csv", positive=f"'{HOSTILE}'", score=f"['{HOSTILE}', '$$b$$']")
    figures += block("lda", data="d.csv", label="y") + block("tree-split", data="d.csv", label="y")
    assert project.build({"d.csv": table, "a.md": figures}) == []
    reader = visit(project.site / "a.html", [project.site])
    for figure in reader.figures():
        assert HOSTILE in figure.inner_text()
        assert figure.get_attribute("data-bundles") == "bokeh"
    figure = reader.figure("lda")
    x, y = (figure.evaluate(LAST_SAMPLE, name) for name in "xy")
    reader.page.mouse.move(**figure.evaluate(AT, [x, y]))
    reader.page.locator(".bk-tooltip-row-value", has_text=HOSTILE).first.wait_for()
    assert reader.page.locator("img").count() == 0


def test_a_mouse_drags_the_sliders_to_the_nearest_values(shared):
    figure, mouse = shared.figure("grid"), shared.page.mouse
    mouse.move(**figure.evaluate(AT, [1.2, 1.2]))
    mouse.down()
    assert (position(figure, "x"), position(figure, "y")) == (1, 1)
    mouse.move(**figure.evaluate(AT, [12, 7.6]), steps=3)
    mouse.up()
    mouse.move(**figure.evaluate(AT, [3, 3]))
    assert (position(figure, "x"), position(figure, "y")) == (10, 8)


def test_a_finger_drags_and_the_page_still_scrolls(show):
    swipes = {"xy": ([5, 5], [2, 9]), "y": ([9.8, 5], [9.8, 8]), "x": ([2, 3], [8, 3])}
    expected = {"xy": (2, 9), "y": (5, 8), "x": (8, 5)}
    drag = "fig.drag(plot, **{name: dict(x=x, y=y)[name] for name in axes})"
    note = "".join(block("f.py", id=axes, axes=axes) for axes in swipes) + "text\n\n" * 60
    code = figure_file(GRID + drag, "fig, axes: str")
    reader = show(code, note, width=375, has_touch=True, is_mobile=True)
    page = reader.page
    for axes, (start, end) in swipes.items():
        figure = reader.figure(axes)
        place = page.evaluate("scrollY")
        swipe(page, figure.evaluate(AT, start), figure.evaluate(AT, end))
        assert (position(figure, "x"), position(figure, "y")) == expected[axes]
        assert page.evaluate("scrollY") == place
        swipe(page, figure.evaluate(AT, [6, 1]), figure.evaluate(AT, [6, 7]))
        assert (position(figure, "x"), position(figure, "y")) == expected[axes]
        assert page.evaluate("scrollY") > place + 50
        until(lambda: page.evaluate(AT_REST))
