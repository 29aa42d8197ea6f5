"""Live plots: their shape, their formulas, their grips and their tooltips."""

import io

import numpy as np
import pytest
from PIL import Image

from reader import move, pixels
from support import Folder, block, figure_file

CIRCLE = """
from bokeh.layouts import row
def circle(**options):
    plot, t = figure(**options), np.linspace(0, 7, 200)
    plot.line(np.cos(t), np.sin(t), color="#ff0000", line_width=2)
    return plot
plot = {
    "matched": lambda: circle(match_aspect=True),
    "framed": lambda: circle(frame_width=520, frame_height=520),
    "stretched": lambda: circle(match_aspect=True, aspect_scale=2, x_range=(-2, 2)),
    "nested": lambda: row(circle(match_aspect=True), figure()),
}[kind]()
"""
#: Each one's width over its height.
CIRCLES = {"matched": 1, "framed": 1, "stretched": 2, "nested": 1}
FORMULAS = r"""
n = fig.slider("n", [1, 2])
plot = [figure(y_axis_label=r"$\frac{1}{2}$") for _ in range(3)]
for each in plot:
    each.line([0, 1], [0, 1], legend_label=r"$\mu$")
fig.bind(plot[0].title, "text", n)(lambda n: rf"A title too long for half a phone: $\alpha^{n}$")
"""
POINTS = """
plot = figure(x_range=(0, 10), y_range=(10, 0), title="Points")
for name, start in (("a", 2), ("b", 8)):
    x, y = (fig.slider(name + axis, range(11), value=start, hidden=True) for axis in "xy")
    plot.scatter("x", "y", source=fig.source(x, y)(lambda x, y: {"x": x, "y": y}))
    fig.drag(plot, x=x, y=y)
"""
LEGEND = """
n = fig.slider("n", [1, 2])
plot.line("x", "y", source=fig.source(n)(lambda n: {"x": [0, 1], "y": [n, 0]}), legend_label="y")
"""
SAMPLE_IS_DRAWN = """(figure) => {
  const [view] = viewsOf(figure);
  const legend = view.views.get_one(view.model.center.find(({ type }) => type === "Legend"));
  const { canvas, ctx } = legend.entries[0].glyph;
  return ctx.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}"""
TIPS = """
plot = figure(x_range=(0, 10), y_range=(0, 10), tooltips="It is @x")
plot.scatter([5], [5], size=6)
"""
LOOKS = """
n = fig.slider("n", [2, 7])
plot = figure(x_range=(0, 10), y_range=(0, 10), tools="tap")
@fig.source(n)
def dots(n):
    colours = {"r": [f"#{n}00000"] * n, "g": [f"#00{n}000"] * n, "b": [f"#0000{n}0"] * n}
    return {"x": np.arange(n) + 1, "y": [n] * n, **colours}
looks = {"selection_color": "r", "nonselection_color": "g", "muted_color": "b"}
looks |= {"nonselection_alpha": 1, "muted_alpha": 1}
plot.scatter("x", "y", source=dots, size=20, color="#000000", legend_label="Dots", **looks)
plot.legend.update(click_policy="mute", location="bottom_right")
"""
AT = """(figure, [x, y]) => {
  const [view] = viewsOf(figure), box = view.el.getBoundingClientRect();
  return [box.left + view.frame.x_scale.compute(x), box.top + view.frame.y_scale.compute(y)];
}"""
POSTER_ONLY = ".live { visibility: hidden !important } .still { opacity: 1 !important }"


@pytest.fixture(scope="module")
def site(tmp_path_factory, scheduler):
    folder = Folder(tmp_path_factory.mktemp("plots"), scheduler)
    files = {
        "circle.py": figure_file(CIRCLE, "fig, *, kind: str"),
        "circles.md": "".join(block("circle.py", id=kind, kind=kind) for kind in CIRCLES),
    }
    bodies = {"formulas": FORMULAS, "points": POINTS, "tips": TIPS, "legend": LEGEND}
    for name, body in (bodies | {"looks": LOOKS}).items():
        files |= {f"{name}.py": figure_file(body), f"{name}.md": block(f"{name}.py", id="f")}
    assert folder.build(files) == []
    return folder.site


def test_a_circle_is_round_live_and_in_the_poster_at_three_widths(site, visit):
    reader = visit(site / "circles.html", [site])
    for width in (1280, 540, 350):
        reader.page.set_viewport_size({"width": width, "height": 900})
        for kind, ratio in CIRCLES.items():
            panels = reader.figure(kind).locator(".panels")
            panels.evaluate("async () => { await settled(); await settled(); }")
            for style in ("", POSTER_ONLY):
                image = np.array(Image.open(io.BytesIO(panels.screenshot(style=style))), int)
                rows, columns = np.nonzero(image[..., 0] - image[..., 1] > 128)
                wide, tall = np.ptp(columns) - 1, np.ptp(rows) - 1  # less the line's own width
                assert tall > 50
                assert wide / ratio == pytest.approx(tall, abs=2), (width, kind, style)


def test_formulas_are_drawn_without_mathjax_and_follow_controls_and_layout(site, visit):
    reader = visit(site / "formulas.html", [site])
    figure = reader.figure("f")
    title = """(figure) => {
      const { text, text_font } = viewsOf(figure)[0].model.title;
      const pen = document.createElement("canvas").getContext("2d");
      pen.font = `100px ${text_font}`;
      return [text, pen.measureText([...text].at(-1)).width];
    }"""
    first, before = figure.evaluate(title), pixels(figure)
    move(figure, "n", 1)
    text, width = figure.evaluate(title)
    assert ("$" in text, text == first[0], pixels(figure) == before) == (False, False, False)
    assert 100 < width < 130  # α with an exponent, and not the box of a missing letter
    assert not [url for url in reader.requests if "mathjax" in url]
    reader.page.set_viewport_size({"width": 375, "height": 667})
    figure.evaluate("async () => { await settled(); await settled(); }")
    wrapped, _ = figure.evaluate(title)
    assert (wrapped.replace("\n", " "), "\n" in wrapped) == (text, True)
    assert figure.locator(".panels").bounding_box()["height"] < 600


def test_the_nearest_grip_follows_the_pointer_and_each_takes_the_keyboard(site, visit):
    reader = visit(site / "points.html", [site])
    figure, page = reader.figure("f"), reader.page
    grips = [figure.get_by_role("slider", name=name) for name in ("ax, ay", "bx, by")]

    def values():
        return [grip.get_attribute("aria-valuetext") for grip in grips]

    page.mouse.move(*figure.evaluate(AT, [6, 7]))
    page.mouse.down()
    page.mouse.move(*figure.evaluate(AT, [1, 3]))  # past the other grip
    page.mouse.up()
    assert values() == ["2, 2", "1, 3"]
    grips[0].focus()
    for key in ("ArrowRight", "ArrowUp", "Tab", "ArrowDown", "End"):  # y runs downwards
        page.keyboard.press(key)
    assert values() == ["3, 1", "10, 4"]
    assert figure.locator('.panels [tabindex="0"]').count() == len(grips)


def test_a_grip_stays_on_its_point_when_the_page_is_resized(site, visit):
    reader = visit(site / "points.html", [site])
    figure = reader.figure("f")
    for width in (1280, 375, 700):
        reader.page.set_viewport_size({"width": width, "height": 900})
        figure.evaluate("async () => { await settled(); await settled(); }")
        box = figure.get_by_role("slider", name="bx, by").bounding_box()
        middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        assert middle == pytest.approx(figure.evaluate(AT, [8, 8]), abs=1)


def test_marks_that_are_selected_or_muted_after_a_step_show_that_step(site, visit):
    reader = visit(site / "looks.html", [site])
    figure, page = reader.figure("f"), reader.page

    def colours(*points):
        figure.evaluate("async () => { await settled(); await settled(); }")
        image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        return [image.getpixel(tuple(map(round, figure.evaluate(AT, at)))) for at in points]

    move(figure, "n", 1)
    figure.get_by_text("Dots").last.click()
    assert colours([6, 7], [7, 7]) == [(0, 0, 0x70)] * 2
    move(figure, "n", 0)
    assert colours([1, 2], [2, 2]) == [(0, 0, 0x20)] * 2
    figure.get_by_text("Dots").last.click()
    move(figure, "n", 1)
    page.mouse.click(*figure.evaluate(AT, [6, 7]))
    assert colours([6, 7], [7, 7]) == [(0x70, 0, 0), (0, 0x70, 0)]


def test_a_legend_keeps_its_sample_when_the_data_moves(site, visit):
    figure = visit(site / "legend.html", [site]).figure("f")
    move(figure, "n", 1)
    assert figure.evaluate(SAMPLE_IS_DRAWN)


def test_a_tap_near_a_mark_shows_its_tooltip_until_the_next(site, visit):
    reader = visit(site / "tips.html", [site], width=375, has_touch=True, is_mobile=True)
    figure, tip = reader.figure("f"), reader.page.get_by_text("It is 5")
    x, y = figure.evaluate(AT, [5, 5])
    reader.page.touchscreen.tap(x + 8, y)
    tip.wait_for(timeout=5000)
    reader.page.touchscreen.tap(x + 80, y)
    tip.wait_for(state="hidden", timeout=5000)
