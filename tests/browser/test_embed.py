"""Figures in somebody else's page."""

import re

import pytest

from cutline.content.project import Overrides
from cutline.outputs.embed import embed_snippet
from reader import move, position, readouts
from support import REPOSITORY, Html, write

FITS = """(frame) => new Promise((resolve) => {
  addEventListener("message", ({ source, data }) =>
    source === frame.contentWindow && resolve(frame.offsetHeight === data.height));
  frame.contentWindow.postMessage("cutline:measure", "*");
})"""
HEIGHT = "document.querySelector('main').offsetHeight"
PAPER = "getComputedStyle(document.body).backgroundColor"


@pytest.fixture
def blog(course, tmp_path, host, visit, scheduler):
    """Opens a page on another origin that holds the snippets for these figures."""
    site = host(course, "/notes/")

    def post(form, *figures, theme="", **options):
        settings = (form, scheduler, Overrides(base_url=site), theme)
        snippets = (
            embed_snippet(REPOSITORY / f"content/en/{note}.md", figure, *settings)[0]
            for note, figure in figures
        )
        head = "<!doctype html><meta charset=utf-8><link rel=icon href=data:,>"
        write(tmp_path, {"post.html": head + "\n".join(snippets)})
        return visit(host(tmp_path) + "post.html", [] if form == "inline" else [site], **options)

    return post


def test_an_iframe_works_from_another_origin_and_resizes_both_ways(blog):
    reader = blog("iframe", ("roc", "roc"), width=900, theme="light", color_scheme="dark")
    page, frame = reader.page, reader.page.locator("iframe")
    figure = reader.figure("roc", frame.content_frame)
    move(figure, "cutoff", 20)
    assert readouts(figure)["tpr"] == 1

    assert figure.evaluate(PAPER) == "rgb(253, 252, 249)"

    wide = frame.bounding_box()["height"]
    assert frame.evaluate(FITS)
    assert frame.bounding_box()["width"] == 884
    page.set_viewport_size({"width": 375, "height": 900})
    page.wait_for_function("h => document.querySelector('iframe').offsetHeight > h + 100", arg=wide)
    assert figure.evaluate("getComputedStyle(document.documentElement).overflowY") == "hidden"
    page.set_viewport_size({"width": 900, "height": 900})
    page.wait_for_function("h => document.querySelector('iframe').offsetHeight === h", arg=wide)

    page.evaluate("async () => { postMessage({ cutline: 'height', height: 5 }); await settled(); }")
    assert frame.bounding_box()["height"] == wide, "only the frame itself may ask"


def test_two_inline_embeds_work_on_one_page_with_no_site(blog):
    reader = blog("inline", ("roc", "roc"), ("roc", "roc"), theme="dark", width=700)
    frames = reader.page.locator("iframe").all()
    figures = []
    for frame in frames:
        frame.scroll_into_view_if_needed()
        figures.append(reader.figure("roc", frame.content_frame))
    move(figures[1], "cutoff", 0)
    assert [readouts(figure)["tp"] > 0 for figure in figures] == [True, False]
    assert [frame.evaluate(FITS) for frame in frames] == [True, True]
    assert figures[0].evaluate(PAPER) != "rgb(253, 252, 249)"
    assert len(reader.requests) == 1


def test_the_fixed_height_suits_each_figure_where_scripts_are_stripped(course, visit):
    page = visit("about:blank", [course]).page
    page.route("**/*.js*", lambda route: route.fulfill(body=""))  # posters are as tall
    misfits = []
    for note in sorted((course / "en").glob("*.html")):
        snippets = re.findall(r"<textarea.*?</textarea>", note.read_text("utf-8"), re.S)
        for snippet in Html("".join(snippets)).values("textarea", "text"):
            (frame,) = Html(snippet).all("iframe")
            page.goto(f"{note.parent.as_uri()}/{frame['src']}")
            widest = re.search(r"max-width:(\d+)", frame["style"])
            for width in {
                min(column, int(widest[1])) if widest else column for column in (640, 720)
            }:
                page.set_viewport_size({"width": width, "height": 900})
                blank = int(frame["height"]) - page.evaluate(HEIGHT)
                if not 0 <= blank <= 130:
                    misfits.append((frame["src"], width, blank))
    assert misfits == []


def test_an_image_embed_shows_the_poster(blog):
    image = blog("image", ("roc", "roc-cancer")).page.locator("a img")
    assert image.evaluate("async (img) => { await img.decode(); return img.naturalWidth; }") == 760


def test_the_embed_button_gives_a_snippet_and_a_link_that_restores_the_positions(
    course, visit, host
):
    root = host(course, "/n/")
    reader = visit(f"{root}zh/roc.html", [root], permissions=["clipboard-read", "clipboard-write"])
    figure = reader.figure("roc")
    move(figure, "cutoff", 0)
    assert figure.locator('.readouts output[name="precision"]').inner_text() == "无定义"
    move(figure, "separation", 5)
    figure.get_by_role("button", name="嵌入").click()
    move(figure, "cutoff", 3)
    expected = readouts(figure)
    assert (
        re.search(r'src="(.*?)"', figure.locator("textarea").input_value())[1]
        == f"{root}embed/zh/roc/roc.html"
    )

    figure.get_by_role("button", name="复制").last.click()
    figure.get_by_role("button", name="已复制").wait_for()
    restored = visit(reader.page.evaluate("navigator.clipboard.readText()"), [root]).figure("roc")
    assert (position(restored, "separation"), position(restored, "cutoff")) == (5, 3)
    assert readouts(restored) == expected
