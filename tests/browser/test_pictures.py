"""Pictures in a browser: each state is what matplotlib drew, and fits its page."""

import io
import random
import runpy

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image, ImageFilter

from reader import move
from support import EXPONENTIAL, Folder, block

BARS = """
import matplotlib.pyplot as plt
import numpy as np

def plot(n, heavy):
    plt.bar(range(3), np.roll([1, 2, 4], n) * 1000**n, color="C0")
    plt.ticklabel_format(axis="y", style="plain")
    plt.ylabel("Count", color="navy")
    plt.title(f"n = {n}")
    if n == 2:
        plt.fill_between([0, 1], 1e6, color="wheat"), plt.text(0.9, 0, "area")
    if heavy:
        x = np.linspace(0, 2, 3000)
        plt.scatter(x, x * 1000**n, color="red")

def draw(fig):
    n = fig.slider("n", range(3), value=1)
    return fig.picture(n, fig.slider("heavy", [False, True]))(plot)
"""
MIXED = EXPONENTIAL.replace(
    "return plot",
    """shape = '<svg viewBox="0 0 90 90" onload="window.ran = 1"><text y="50">%.1f</text></svg>'
    return [fig.picture(rate)(lambda rate: shape % rate), plot]""",
)
MANY = """
import random

def draw(fig):
    def shapes(n):
        noise = " ".join(map(str, random.Random(n // 2).choices(range(9), k=20_000)))
        return f'<svg viewBox="0 0 90 90"><path d="M{noise}"/><text y="50">{n}</text></svg>'
    return fig.picture(fig.slider("n", range(100)))(shapes)
"""
CROWDED = """
import matplotlib.pyplot as plt

def draw(fig):
    plt.figure(figsize=(12, 2))
    return plt.bar([f"Name {n}" for n in range(12)], 1)[0].axes
"""
VISIBLE = ".picture svg:visible"
LABELS = """(svg) => [...svg.querySelectorAll("text")].map((text) => {
  const box = text.getBoundingClientRect(), frame = svg.getBoundingClientRect();
  return {
    pixels: parseFloat(getComputedStyle(text).fontSize) * svg.getScreenCTM().a,
    inside: box.left >= frame.left - 1 && box.right <= frame.right + 1,
  };
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory, scheduler):
    folder = Folder(tmp_path_factory.mktemp("pictures"), scheduler)
    files = {"bars.py": BARS, "mixed.py": MIXED, "b.md": block("mixed.py", id="mixed")}
    files["a.md"] = block("bars.py", id="one") + block("bars.py", id="two")
    files |= {"many.py": MANY, "crowded.py": CROWDED}
    files["c.md"] = block("many.py", id="many") + block("crowded.py", id="crowded")
    problem, _ = folder.build(files | {"site.toml": "handouts = true"})
    assert "warning: figure mixed.py: its picture is shown without event handlers" in problem
    return folder


def colours(image):
    """Where it is blue and where it is red."""
    red, _, blue = np.asarray(image.convert("RGB"), dtype=int).transpose(2, 0, 1)
    return np.array([blue - red > 100, red - blue > 200])


def thick(masks):
    """How many pixels are left when slivers are taken off."""
    images = (Image.fromarray(mask).convert("L").filter(ImageFilter.MinFilter(5)) for mask in masks)
    return sum(np.count_nonzero(image) for image in images)


def test_each_state_is_what_matplotlib_drew_and_the_panel_holds_still(folder, visit):
    reader = visit(folder.site / "a.html", [folder.site])
    figure, other = reader.figure("one"), reader.figure("two")
    plot = runpy.run_path(str(folder.root / "bars.py"))["plot"]
    sizes = set()
    for n, heavy in np.ndindex(3, 2):
        move(figure, "n", n)
        move(figure, "heavy", heavy)
        svg = figure.locator(VISIBLE, has_text=f"n = {n}")
        reader.page.wait_for_function(
            "([f, n]) => f.querySelectorAll('.wide image').length === n",
            arg=[figure.element_handle(), heavy],
        )
        sizes.add((figure.bounding_box()["height"], svg.bounding_box()["width"]))
        assert all(label["inside"] for label in svg.evaluate(LABELS))

        plot(n, heavy)
        plt.savefig(expected := io.BytesIO(), format="png", dpi=96)
        plt.close()
        # The panel is wider than the figure by what sticks out of it in any state.
        left = round(-svg.evaluate("svg => svg.viewBox.baseVal.x") * 96 / 72)
        shown = Image.open(io.BytesIO(svg.screenshot())).crop((left, 0, left + 614, 460))
        wanted = colours(Image.open(expected).crop((0, 0, 614, 460)))
        assert thick(wanted) > 10_000
        assert thick(colours(shown) ^ wanted) == 0, (n, heavy)
    assert len(sizes) == 1
    assert "n = 1" in other.locator(VISIBLE).text_content()
    ids = reader.page.evaluate("[...document.querySelectorAll('[id]')].map((e) => e.id)")
    assert len(ids) == len(set(ids))
    assert not [url for url in reader.requests if "bokeh" in url]

    reader.page.emulate_media(media="print")
    figure.locator(VISIBLE, has_text="n = 1").wait_for()


def test_on_a_dark_phone_it_is_legible_and_colours_change_only_to_be_seen(folder, visit):
    link = (folder.site / "a.html").as_uri() + "?one.n=2"
    reader = visit(link, [folder.site], width=375, color_scheme="dark")
    svg = reader.figure("one").locator(VISIBLE, has_text="n = 2")
    assert all(label["pixels"] >= 11 and label["inside"] for label in svg.evaluate(LABELS))
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 375

    def style(locator, name):
        return locator.first.evaluate("(e, name) => getComputedStyle(e)[name]", name)

    body = reader.page.locator("body")
    assert style(svg.locator("path"), "fill") == style(body, "backgroundColor")
    assert style(svg.locator("text"), "fill") == style(body, "color")
    assert style(svg.locator('[fill="#1f77b4"]'), "fill") == "rgb(31, 119, 180)"
    # Navy with 40% of white has a contrast of 3.3 to 1 with the paper. Alone it has 1.1.
    navy = style(svg.locator('[fill="#000080"]'), "fill")
    assert navy.startswith("color(srgb 0.4 0.4 0.70")
    assert style(svg.locator("text", has_text="area"), "stroke") == style(body, "backgroundColor")


def test_it_is_there_without_scripts_and_moves_beside_a_bokeh_plot(folder, visit):
    still = visit(folder.site / "a.html", [folder.site], java_script_enabled=False)
    assert "n = 1" in still.page.locator(f"#one {VISIBLE}").text_content()

    reader = visit(folder.site / "b.html", [folder.site])
    figure = reader.figure("mixed")
    move(figure, "rate", 28)
    assert figure.locator(VISIBLE).text_content() == "3.0"
    density = "(f) => viewsOf(f)[0].model.renderers[0].data_source.data.density[0]"
    assert figure.evaluate(density) == 3
    assert reader.page.evaluate("window.ran") is None


def test_only_the_blocks_of_a_shown_state_are_unpacked(folder, visit):
    reader = visit(folder.site / "c.html", [folder.site])
    figure = reader.figure("many")
    reader.page.evaluate(
        """() => {
          const Usual = DecompressionStream;
          window.unpacked = 0;
          window.DecompressionStream = class extends Usual {
            constructor(format) { super(format); window.unpacked++; }
          };
        }"""
    )
    reader.figure("crowded")
    reader.page.evaluate("window.unpacked = 0")
    for n in (99, 98, 1):
        move(figure, "n", n)
        figure.locator(VISIBLE).get_by_text(str(n), exact=True).wait_for()
        noise = " ".join(map(str, random.Random(n // 2).choices(range(9), k=20_000)))
        assert figure.locator("path").get_attribute("d") == f"M{noise}"
    assert 1 <= reader.page.evaluate("window.unpacked") <= 2  # of eight


def test_a_picture_that_scrolls_shows_on_which_side_there_is_more(folder, visit):
    picture = visit(folder.site / "c.html", [folder.site], width=375).figure("crowded")
    shadows = "e => ['::before', '::after'].map((side) => getComputedStyle(e, side).content)"
    assert picture.locator(".more-right").evaluate(shadows) == ["none", '""']
    picture.locator(".picture > div").evaluate("e => e.scrollLeft = 9999")
    assert picture.locator(".more-left").evaluate(shadows) == ['""', "none"]


def test_a_handout_and_an_embed_of_pictures_move_without_bokehjs(folder, visit):
    pages = [path for path in folder.site.rglob("*.html") if 'id="one"' in path.read_text("utf-8")]
    pages.remove(folder.site / "a.html")
    assert len(pages) == 2
    for path in pages:
        reader = visit(path, [folder.site])
        move(figure := reader.figure("one"), "n", 0)
        assert "n = 0" in figure.locator(VISIBLE).text_content()
        assert reader.page.evaluate("typeof Bokeh") == "undefined"
        assert path.stat().st_size < 350_000
