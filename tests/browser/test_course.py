"""Every page of the course, in both languages, offline."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from cutline import gallery
from reader import move, pixels, position
from support import NOTES, Html

PAGES = ["index", "zh/index", *(f"{lang}/{note}" for lang in ("en", "zh") for note in NOTES)]
AXES = """(figure) => plotsOf(figure).map(({ model, frame }) =>
  [...[model.x_range, model.y_range].map((range) => [range.start, range.end]), frame.bbox.ltrb])"""


def serious_violations(page):
    # Preloading would fetch the style sheets, which file:// forbids.
    found = (
        Axe()
        .run(page, options={"resultTypes": ["violations"], "preload": False})
        .response["violations"]
    )
    return [
        (violation["id"], [node["html"][:120] for node in violation["nodes"][:3]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def test_each_language_shows_the_whole_gallery(course):
    for lang in ("en", "zh"):
        pages = (Html((course / lang / f"{note}.html").read_text("utf-8")) for note in NOTES)
        shown = {name for page in pages for name in page.values("figure", "data-cutline")}
        assert shown == set(gallery.files())


@pytest.mark.parametrize("path", PAGES)
def test_every_control_changes_its_plot_and_no_slider_moves_an_axis(course, visit, path):
    reader = visit(course / f"{path}.html", [course])
    for figure in reader.figures():
        for slider in figure.locator('input[type="range"]').all():
            name, last = slider.get_attribute("name"), int(slider.get_attribute("max"))
            first, axes, seen = position(figure, name), figure.evaluate(AXES), set()
            for index in (0, last // 2, last):
                move(figure, name, index)
                seen.add(pixels(figure))
                assert figure.evaluate(AXES) == axes, (figure, name)
            assert len(seen) == min(3, last + 1), (figure, name)
            move(figure, name, first)
        for group in figure.get_by_role("radiogroup").all():
            radios, seen = group.locator("input").all(), set()
            for radio in radios:
                radio.check()
                seen.add(pixels(figure))
            assert len(seen) == len(radios), figure
    assert serious_violations(reader.page) == []


@pytest.mark.parametrize("path", PAGES)
def test_on_a_phone_in_the_dark_nothing_overflows_or_shifts(course, visit, path):
    reader = visit(course / f"{path}.html", [course], width=375, height=700, color_scheme="dark")
    page = reader.page
    page.evaluate("document.fonts.ready")
    height = page.evaluate("document.documentElement.scrollHeight")
    for figure in reader.figures():
        for panel in figure.locator(".panel").all():
            assert panel.locator(".live > *").bounding_box() == pytest.approx(
                panel.locator(".poster").bounding_box(), abs=1
            )
    assert page.evaluate("document.documentElement.scrollHeight") == height
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert serious_violations(page) == []


@pytest.mark.parametrize(
    "path", ["404", "en/index", "embed/en/roc/roc", "embed/zh/lda/lda", "handouts/zh/trees"]
)
def test_the_other_kinds_of_page_are_accessible(course, visit, host, path):
    root = host(course)
    reader = visit(f"{root}{path}.html", [root])
    list(reader.figures())
    assert serious_violations(reader.page) == []


@pytest.mark.parametrize("note", NOTES[:-1])
def test_a_keyboard_alone_works_every_figure(course, visit, note):
    page = visit(course / f"en/{note}.html", [course]).page
    focus = """() => { const e = document.activeElement;
      if (e.matches(".controls input")) return `${e.closest("figure").id} ${e.name}`;
      return e.matches(".pager a") ? "end" : ""; }"""
    state = """() => { const figure = document.activeElement.closest("figure");
      return JSON.stringify([...new FormData(figure.querySelector("form"))]) + pixels(figure); }"""
    worked = set()
    for _ in range(400):
        page.keyboard.press("Tab")
        if (name := page.evaluate(focus)) == "end":
            break
        if name:
            page.locator("figure[data-ready]:focus-within").wait_for()
            before = page.evaluate(state)
            at_end = page.evaluate("document.activeElement.value === document.activeElement.max")
            page.keyboard.press("ArrowLeft" if at_end else "ArrowRight")
            page.wait_for_function(f"before => ({state})() !== before", arg=before)
            worked.add(name)
    every = """all => all.map((e) => `${e.closest("figure").id} ${e.name}`)"""
    assert worked == set(page.locator(".controls input").evaluate_all(every))


def test_the_home_page_shows_a_live_figure_at_once(course, visit):
    page = visit(course / "index.html", [course], height=720).page
    assert page.locator("figure[data-ready]").bounding_box()["y"] < 450


def test_text_and_posters_are_painted_before_bokeh_is_asked_for(course, visit, host):
    root = host(course)
    reader = visit(f"{root}en/roc.html", [root])
    reader.figure("roc")
    painted, asked = reader.page.evaluate("""() => [
      performance.getEntriesByName("first-contentful-paint")[0].startTime,
      performance.getEntriesByType("resource").find((r) => /bokeh.min/.test(r.name)).startTime]""")
    assert painted <= asked
    assert reader.page.locator("#imbalance[data-ready]").count() == 0, "it is still far below"
