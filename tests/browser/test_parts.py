"""Tabs, margin notes, videos and diagrams, as a reader meets them."""

import base64
import re

import pytest

from support import Folder

NOTE = """\
---
title: Parts
---

Text[In the margin]{.aside} goes on. See [the end](#deep).

::: {.column-margin}
A margin note.
:::

::: {.panel-tabset}
## One
First

## Two
Second

## Three
[Third]{#deep} zebra
:::

{{< video clip.webm >}}

{{< video https://youtu.be/abc?t=1m5s >}}

<iframe src="https://player.vimeo.com/video/12"></iframe>

<video autoplay src="https://example.org/a.mp4"></video>

```{mermaid}
graph LR
  A[随机梯度下降算法的步骤] --> B[Plain] --> C[Pale] --> D[Last of all]
  style C fill:#fdd
```
"""
RECORD = """async () => {
  const canvas = document.createElement("canvas"), pen = canvas.getContext("2d");
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const recorded = new Promise((done) => (recorder.ondataavailable = ({ data }) => done(data)));
  recorder.start();
  for (let n = 0; n < 20; n++) {
    pen.fillRect(n, n, 9, 9);
    await new Promise((done) => setTimeout(done, 30));
  }
  recorder.stop();
  return btoa(String.fromCharCode(...new Uint8Array(await (await recorded).arrayBuffer())));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, scheduler, browser):
    with browser.new_page() as page:
        clip = base64.b64decode(page.evaluate(RECORD))
    folder = Folder(tmp_path_factory.mktemp("parts"), scheduler)
    settings = "pages = ['*.qmd']\nslides = true\nhandouts = true"
    (offline,) = folder.build({"a.qmd": NOTE, "clip.webm": clip, "site.toml": settings})
    assert "a.mp4 will be missing offline" in offline
    return folder.site


def showing(page):
    return " ".join(" ".join(page.locator(".tab:visible").all_inner_texts()).split())


@pytest.mark.parametrize("path", ["a.html", "handouts/a.html"])
def test_tabs_follow_the_keyboard_and_links_and_all_are_printed(site, visit, path):
    page = visit(site / path, [site]).page
    assert showing(page) == "First"
    page.get_by_role("tab", name="One").focus()
    for key, shown in [("ArrowRight", "Second"), ("End", "Third zebra"), ("ArrowRight", "First")]:
        page.keyboard.press(key)
        assert showing(page) == shown
    page.keyboard.press("Tab")
    assert page.locator(":focus").get_attribute("role") == "tabpanel"
    page.get_by_role("link", name="the end").click()
    assert page.get_by_role("tab", selected=True).inner_text() == "Three"
    page.emulate_media(media="print")
    assert showing(page) == "One First Two Second Three Third zebra"


def test_search_opens_a_tab_and_slides_have_sections(site, visit):
    page = visit(site / "index.html", [site]).page
    page.locator(".search input").fill("zebra")
    page.get_by_role("option").first.click()
    page.locator(".found").wait_for()
    assert showing(page) == "Third zebra"
    deck = visit(site / "slides/a.html", [site]).page
    assert deck.locator(".tab-title").all_text_contents() == ["One", "Two", "Three"]
    assert not deck.get_by_role("tab").count()


def test_margin_notes_stand_beside_the_text_where_there_is_room(site, visit):
    page = visit(site / "a.html", [site]).page
    for width, is_beside in ((1280, True), (1100, False), (375, False)):
        page.set_viewport_size({"width": width, "height": 800})
        text = page.locator(".prose > p").first.bounding_box()
        for note in (page.locator(name).bounding_box() for name in (".aside", ".column-margin")):
            assert (note["x"] > text["x"] + text["width"]) == is_beside
            assert note["x"] + note["width"] <= width


def test_a_video_plays_and_another_host_is_asked_only_on_a_click(site, visit, host):
    reader = visit((root := host(site)) + "a.html", [root])
    page = reader.page
    page.evaluate(
        "async () => { const v = document.querySelector('video'); v.muted = true; await v.play() }"
    )
    page.wait_for_function("document.querySelector('video').currentTime > 0")
    assert page.locator("a.video").count() == 2 and not reader.blocked
    asked = []
    page.route(
        re.compile("^https:"),
        lambda route: (asked.append(route.request.url), route.fulfill(body="")),
    )
    with page.expect_response(re.compile("^https:")):
        page.locator("a.video").first.press("Enter")
    assert asked == ["https://www.youtube-nocookie.com/embed/abc?autoplay=1&start=65"]


LABELS = """() => [...document.querySelectorAll(".diagram text")]
.filter((text) => text.textContent).map((text) => {
  let node = text;
  while (!node.querySelector(":scope > rect[width]")) node = node.parentElement;
  const shape = node.querySelector(":scope > rect[width]");
  const light = (element) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = getComputedStyle(element).fill;
    pen.fillRect(0, 0, 1, 1);
    return pen.getImageData(0, 0, 1, 1).data[1];
  };
  const [inner, outer] = [text, shape].map((one) => one.getBoundingClientRect());
  const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return [light(text.querySelector("tspan tspan")), light(shape), inner.width < outer.width, size];
})"""


def test_a_diagram_is_legible_on_a_dark_phone(site, visit):
    page = visit(site / "a.html", [site]).page
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    labels = page.evaluate(LABELS)
    assert [ink > fill for ink, fill, _, _ in labels] == [True, True, False, True]
    assert all(abs(ink - fill) > 120 and fits and size >= 11 for ink, fill, fits, size in labels)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
