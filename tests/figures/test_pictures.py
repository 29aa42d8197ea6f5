"""Pictures: what a function may return, and what of it reaches the page."""

import base64
import io
import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke
from PIL import Image, ImageStat

from cutline.figures import pool
from cutline.figures.compiled import FigureError
from cutline.figures.picture_files import to_png
from cutline.figures.pictures.plots import Plotter
from cutline.figures.pictures.svg import read_svg
from cutline.figures.store import Unpacked
from support import Html, Packed, said

SQUARE = '<svg viewBox="0 0 400 100">%s</svg>'


def code(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f"import matplotlib.pyplot as plt, numpy as np\ndef draw(fig):\n{body}"


def states_of(figure, panel=0):
    picture = Packed(figure.states).header["pictures"][panel]
    markup, poster = Unpacked(picture["markup"]), figure.panels[panel].poster
    return [markup[number] if number else poster for number in picture["order"]]


def texts(markup):
    return [text.replace("\xa0", " ") for text in Html(markup).values("text", "text")]


@pytest.fixture
def axes():
    yield plt.subplots(figsize=(4, 3))[1]
    plt.close("all")


def drawn(axes):
    return Html(Plotter().views(axes.figure).wide.markup)


def test_a_function_may_give_its_picture_in_any_of_these_ways(compiled):
    figure = compiled(
        code(
            "def named(text): return plt.figure(figsize=(2, 1)).text(0.2, 0.5, text).figure",
            "class Diagram:",
            f"    def _repr_svg_(self): return {SQUARE % '<text>repr</text>'!r}",
            "def leaves(_): plt.figure(); named('pyplot'); plt.show()",
            "def grid(_): return named('array').subplots(1, 2, subplot_kw={'visible': False})",
            "still = named('still')",
            "ways = [lambda _: named('figure'), leaves, grid, lambda _: Diagram()]",
            f"ways += [lambda _: {SQUARE % '<text>text</text>'!r}]",
            "way = fig.slider('way', range(5), value=1)",
            "return [fig.picture(way)(lambda n: ways[n](n)), still, still.add_axes([2, 2, 1, 1])]",
        )
    )
    assert [texts(state) for state in states_of(figure)] == [
        [name] for name in ("figure", "pyplot", "array", "repr", "text")
    ]
    assert texts(figure.panels[0].poster) == ["pyplot"]
    assert "still" in texts(figure.panels[1].poster)
    assert (len(figure.panels), figure.bundles, figure.document) == (2, (), "")


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        ("None", "returned nothing and left no plot in pyplot (with n=1)"),
        ("[plt.figure().text(0, 0, 'a') for _ in 'ab']", "left 2 plots in pyplot"),
        ("'<svg><text>a & b</text></svg>'", "not well-formed SVG"),
        ("'<p>a</p>'", "is <p>, not <svg>"),
        ("'<svg width=\"100%\"/>'", "has no size"),
        ("'<svg viewBox=\"0 0 1 1\">' + '<g>' * 999 + '</g>' * 999 + '</svg>'", "nests more"),
        (r"plt.figtext(0, 0, r'$\nosuch$')", "Unknown symbol"),
        (f"{SQUARE!r} % ('<text>%s</text>' % np.random.bytes(6000).hex())", "after 1 of 2 states"),
    ],
)
def test_what_cannot_be_a_picture_is_refused_with_its_line(
    refused, monkeypatch, function, expected
):
    monkeypatch.setattr(pool, "MAX_PACKED_BYTES", 10_000)
    message = refused(code(f"return fig.picture(fig.slider('n', [1, 2]))(lambda n: {function})"))
    assert message.startswith("figure.py:3: ")
    assert expected in message


def test_a_figure_that_is_changed_for_each_state_is_left_as_it_was(compiled):
    figure = compiled(
        code(
            "plot, axes = plt.subplots(dpi=90)",
            "def state(): return str([plot.get_size_inches(), plot.dpi, axes.get_position()])",
            "before, title = state(), axes.set_title('')",
            "@fig.picture(fig.slider('n', [1, 2, 1]))",
            "def moving(n): assert state() == before; title.set_text(f'n is {n}'); return axes",
            "return moving",
        )
    )
    assert ["n is 2" in texts(state) for state in states_of(figure)] == [False, True, False]
    assert Packed(figure.states).header["pictures"][0]["order"] == [0, 1, 0]


def test_a_plain_plot_is_small_and_the_same_in_every_build(compiled):
    text = code(
        "x = np.linspace(0, 5, 200)",
        "return fig.picture(fig.slider('n', range(1, 7)))(lambda n: plt.plot(x, np.sin(n * x)))",
    )
    figure = compiled(text)
    assert len(figure.states) / 5 < 2_000
    assert figure == compiled(text)


def test_chinese_and_formulas_are_text_and_a_root_is_an_outline(axes):
    axes.set_axis_off()
    axes.set_title(r"样本 size $n_{均值}=\sqrt{2}$ <b>")
    page = drawn(axes)
    letters = "".join(page.values("text", "text")).replace("\xa0", " ")
    assert letters == "样本 size n均值=2 <b>"
    assert len(page.all("path")) == 2  # the paper, and the root
    # A wide character is one em, whatever fonts this machine has.
    places = [float(re.findall(r"[\d.]+", t)[0]) for t in page.values("text", "transform")]
    axes.set_title(r"样本样本 size $n_{均值}=\sqrt{2}$ <b>")
    wider = [float(re.findall(r"[\d.]+", t)[0]) for t in drawn(axes).values("text", "transform")]
    assert (wider[1] - wider[0]) - (places[1] - places[0]) == pytest.approx(24, abs=0.1)


def test_heavy_marks_become_an_image_and_the_rest_stays_vectors(axes):
    x = np.linspace(0, 1, 50_000)
    axes.plot(x, x**2, color="#123456")  # long, but smooth
    assert not drawn(axes).all("image")
    axes.scatter(x, np.random.default_rng(0).random(len(x)) * x, s=1, color="red", linewidths=0)
    axes.plot([0, 1], [1, 0], color="#654321")
    axes.set(xlim=(0, 1), ylim=(0, 1), title="Title")
    page = drawn(axes)
    (source,) = page.values("image", "href")
    assert len(source) < 40_000
    assert page.all("path", stroke="#654321")
    assert "Title" in page.values("text", "text")
    # matplotlib stores it upside down: the points lie under the diagonal.
    image = Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))).convert("RGBA")
    width, height = image.size
    below = ImageStat.Stat(image.crop((width // 2, 0, width, height // 3))).mean
    assert below[:2] == pytest.approx([255, 0], abs=30)
    assert below[3] > 100
    assert image.getpixel((width // 10, height // 2))[3] == 0


def test_greys_that_are_data_and_ink_that_lies_on_colour_do_not_follow_the_theme(axes):
    axes.pcolormesh([[0, 1]], cmap="gray")
    axes.text(1.5, 0.5, "on a cell")
    axes.text(3, 3, "boxed", bbox={"facecolor": "wheat"})
    axes.text(-1, -1, "on paper", color="#404040")
    axes.set_title("title", color="#404040")
    page = drawn(axes)
    kept = [group["text"] for group in page.all("g", fill="#000") if "style" not in group]
    assert sorted(kept) == ["", "boxed", "on a cell"]
    assert [text["text"] for text in page.all("text") if "--ink" in text.get("style", "")] == [
        "on paper",
        "title",
    ]


@pytest.mark.parametrize(("reach", "following"), [(2, 0), (5, 4)])
def test_rectangles_that_fill_their_axes_keep_their_greys(axes, reach, following):
    for n in range(4):
        axes.add_patch(Rectangle(divmod(n, 2), 1, 1, facecolor=str(0.6 + n / 10)))
    axes.set(xlim=(0, reach), ylim=(reach, 0))
    axes.set_axis_off()
    assert sum("--ink" in one.get("style", "") for one in drawn(axes).all("path")) == following


@pytest.mark.parametrize("field", ["imshow", "contourf"])
def test_a_legend_on_a_field_of_colour_keeps_the_colours_of_its_marks(axes, field):
    getattr(axes, field)([[0, 1], [2, 3]])
    axes.scatter([0.2], [0.2], c="k", label="black")
    axes.scatter([0.4], [0.4], c="w", label="white")
    axes.legend()
    page = drawn(axes)
    kept = [group for group in page.all("g", fill="#000") if "style" not in group]
    assert "blackwhite" in [group["text"] for group in kept]
    assert sum("(--paper);" in one.get("style", "") for one in page.all("path")) == 2  # the papers


def test_black_points_in_a_raster_are_ink_unless_they_lie_on_colour(axes):
    points = np.random.default_rng(0).random((2, 5000))
    axes.scatter(*points, c="k", s=2, alpha=0.4)
    axes.scatter(*points / 2, c="r", s=2)
    assert [bool(image.get("filter")) for image in drawn(axes).all("image")] == [False, True]
    axes.imshow([[0, 1]], extent=(0, 1, 0, 1))
    assert not drawn(axes).all("filter")


def test_a_row_of_subplots_is_a_column_on_a_phone_and_is_left_a_row(axes):
    figure, row = plt.subplots(1, 3, figsize=(14, 4), sharey=True)
    figure.colorbar(row[2].imshow([[0, 1]], aspect="auto"))
    for each in row:
        each.plot([0, 1])
    row[0].set_yticks([0], ["level"])
    before = [each.get_position(original=True).bounds for each in figure.axes]
    wide, narrow = (Html(drawing.markup) for drawing in Plotter().views(figure))
    panels = [rect for rect in narrow.all("rect") if float(rect["width"]) > 150]
    assert len({rect["x"] for rect in panels}) == 1 and len({rect["y"] for rect in panels}) == 3
    assert [page.values("text", "text").count("level") for page in (wide, narrow)] == [1, 3]
    assert [each.get_position(original=True).bounds for each in figure.axes] == before


def test_two_titled_subplots_in_eight_inches_fit_a_phone(axes):
    figure, pair = plt.subplots(1, 2, figsize=(8, 3))
    for each in pair:
        each.plot([0, 1])
        each.set(title="Residuals from the exact solution", ylabel="Residual")
    figure.tight_layout()
    narrow = Html((plotter := Plotter()).views(figure).narrow.markup)
    panels = [rect for rect in narrow.all("rect") if float(rect["width"]) > 200]
    assert len({rect["y"] for rect in panels}) == 2 and not plotter.too_crowded


def test_a_subplot_narrower_than_its_legend_is_too_crowded_for_a_phone(axes):
    figure, (small, _) = plt.subplots(1, 2, figsize=(10, 4), width_ratios=[1, 4])
    small.plot([0, 1], label="First sample")
    small.set_xticks([])
    (plotter := Plotter()).views(figure)
    assert not plotter.too_crowded
    small.legend()
    plotter.views(figure)
    assert plotter.too_crowded


def test_axes_outside_their_figure_are_drawn_whole_and_left_where_they_were(axes):
    figure, (width, _) = axes.figure, axes.figure.get_size_inches() * 72
    figure.subplots_adjust(left=0.1, right=2)
    axes.plot([0, 1], color="red")
    axes.set_xlim(0, 1)
    wide = Plotter().views(figure).wide
    run = re.search(r'd="m[^"l]*l([\d.]+)[^>]*stroke="#ff0000"', wide.markup)[1]
    assert float(run) == pytest.approx(1.9 * width, abs=0.2)
    assert axes.get_position().x1 == 2 and figure.get_figwidth() * 72 == pytest.approx(width)


def test_labels_that_are_outlines_are_not_cut_off(axes):
    axes.axis("off")
    axes.text(1.2, 0.5, "Beyond", path_effects=[withStroke(linewidth=2)])
    assert Plotter().views(axes.figure).wide.box.right > axes.figure.get_figwidth() * 72 + 20


def test_a_picture_too_crowded_for_a_phone_says_so(compiled):
    names = "[f'Name {n}' for n in range(12)]"
    figure = compiled(code("plt.figure(figsize=(12, 2))", f"return plt.bar({names}, 1)[0].axes"))
    assert "scrolls sideways" in said(figure, "notice")[0]
    assert Html(figure.panels[0].poster).values("svg", "class") == ["wide"]


def test_a_file_of_the_figure_shows_its_first_state(compiled):
    figure = compiled(
        code(
            "colour = fig.choice('colour', ['red', 'blue'], value='blue')",
            "return fig.picture(colour)(lambda c: plt.axes(facecolor=c, title='a;fill:b;'))",
        )
    )
    assert "a;fill:b;" in "".join(ElementTree.fromstring(figure.picture).itertext())
    assert "var(" not in figure.picture
    image = Image.open(io.BytesIO(to_png(figure.picture))).convert("RGB")
    assert image.getpixel((image.width // 2, image.height // 2)) == (0, 0, 255)


@pytest.mark.parametrize(
    ("content", "expected", "left_out"),
    [
        ("<script>alert(1)</script>", "", "<script>"),
        ('<rect onload="alert(1)" class="panel" id="a"/>', "<rect/>", "event handlers"),
        ('<a href="javascript:alert(1)"><rect/></a>', "<rect/>", "links"),
        ("<foreignObject><img src='x'/></foreignObject>", "", "<foreignObject>"),
        ('<rect><set attributeName="onclick" to="x"/></rect>', "<rect/>", "<set>"),
        ('<image href="https://example.org/a.png"/>', "<image/>", "other files"),
        ('<image href="data:image/svg+xml;base64,AAAA"/>', "<image/>", "other files"),
        ('<use href="other.svg#a"/>', "<use/>", "other files"),
        ('<rect fill="URL(//example.org/a)" style="position:fixed"/>', "<rect/>", "other files"),
        (r'<rect style="fill:\75rl(a.svg)"/>', "<rect/>", "other files"),
        ('<rect style="fill:var(--a)"/>', "<rect/>", "the value"),
        ("<style>@import 'a.css'; body{opacity:0}</style><rect/>", "<rect/>", "@import"),
        ("<text><![CDATA[</text><b>]]></text>", "<text>&lt;/text&gt;&lt;b&gt;</text>", ""),
        ("<text>__cutline__</text>", "<text>&#95;_cutline__</text>", ""),
        (
            "<style>#b{fill:gold} g > .a, i{fill:red; opacity:.5} svg > .a{stroke:red}</style>"
            '<g><rect class="a" fill="green"/><rect class="a" id="b" style="opacity:1"/></g>',
            '<rect fill="red" opacity=".5"/><rect fill="gold" opacity="1"/>',
            "",
        ),
        (
            "<style>rect:nth-child(2){fill:red!important} [rx] + rect{stroke:gold}"
            ' rect:hover{fill:pink}</style><rect rx="1" style="fill:green"/><rect/>',
            '<rect rx="1" fill="red"/><rect stroke="gold"/>',
            "rect:hover",
        ),
        (
            "<text style=\"font-family:'a;b'/* fill:red; */\">x</text>",
            '<text font-family="&quot;a;b&quot;">x</text>',
            "",
        ),
        (
            '<rect clip-path="url(#roc)"/><clipPath id="roc"/>',
            '<rect clip-path="url(#__cutline__-0)"/><clipPath id="__cutline__-0"/>',
            "",
        ),
    ],
)
def test_svg_from_anywhere_is_inert_and_keeps_to_itself(content, expected, left_out):
    drawing = read_svg(SQUARE % content)
    assert re.sub(r"^<g [^>]*>|</g>$", "", drawing.markup) == expected
    assert left_out in "".join(drawing.left_out)
    assert bool(left_out) == bool(drawing.left_out)


def test_svg_is_measured_in_any_unit_and_its_entities_are_bounded():
    prolog = '\ufeff\n<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "a.dtd">'
    inch = read_svg(prolog + '<svg width="1in" height="72pt" viewBox="0,0,2,2"/>')
    assert inch.box.width * inch.scale == 96
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(FigureError, match="not well-formed"):
        read_svg(f'<!DOCTYPE svg [<!ENTITY e0 "ha">{laughs}]>' + SQUARE % "<text>&e10;</text>")
