"""A page read in poor conditions: on a flaky network, and in the dark."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from reader import move, readouts
from support import EXPONENTIAL, block

LINE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 9H40V20H0"/></svg>'
)


def test_a_plot_that_failed_to_load_says_so_and_loads_at_the_next_move(project, visit, host):
    project.build({"index.md": "[On](a.md)", "a.md": block("f.py"), "f.py": EXPONENTIAL})
    root = host(project.site)
    reader = visit(f"{root}index.html", [root])
    reader.page.route("**/bokeh*.js*", lambda route: route.abort(), times=1)
    reader.page.goto(f"{root}a.html")
    figure = reader.page.locator("#f")
    expect(figure.get_by_role("alert")).to_contain_text("could not be loaded", timeout=30_000)
    reader.errors.clear()

    move(figure, "rate", 18)  # a rate of 2
    assert readouts(reader.figure("f")) == {"mean": pytest.approx(0.5)}
    expect(figure.get_by_role("alert")).to_have_count(0)


def test_black_lines_on_a_transparent_image_show_in_the_dark(project, visit):
    drawing, png = Image.new("RGBA", (40, 40)), io.BytesIO()
    drawing.paste("black", (0, 9, 40, 20))
    drawing.save(png, "png")
    note = f"![](a.png) ![](a.svg)\n\n<div>{LINE}</div>"
    project.build({"index.md": note, "a.png": png.getvalue(), "a.svg": LINE})
    page = visit(project.site / "index.html", [project.site], color_scheme="dark").page
    images = page.locator(".prose :is(img, svg)").all()
    assert len(images) == 3
    for image in images:
        shot = Image.open(io.BytesIO(image.screenshot())).convert("L")
        line, ground = shot.getpixel((20, 15)), shot.getpixel((20, 30))
        assert ground - line > 150
