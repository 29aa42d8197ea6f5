"""The pages of the course, offline: English on a desktop, and Chinese on a phone."""

import json

import pytest

from axe import violations
from cutline import gallery
from reader import move
from support import NOTES, Html

# For each control: how many positions were tried, and how many different results they gave.
TRY_CONTROLS = """async (figure) => {
  const axes = () => JSON.stringify(plotsOf(figure).map(({ model, frame }) =>
    [...[model.x_range, model.y_range].map((r) => [r.start, r.end]), frame.bbox.ltrb]));
  const results = [];
  for (const control of figure.querySelectorAll(".control")) {
    const { kind } = control.dataset, input = control.querySelector("[name]");
    const inputs = [...control.querySelectorAll("[name]")], first = input.value;
    const chosen = inputs.find((each) => each.checked);
    const steps = {
      slider: () => [...new Set([0, input.max >> 1, +input.max])].map((i) => () => move(input, i)),
      choice: () => inputs.map((radio) => () => radio.click()),
    }[kind]?.() ?? [() => {}, () => input.click()];
    const seen = { pictures: new Set(), states: new Set(), axes: new Set() };
    for (const step of steps) {
      step();
      await settled();
      const picture = pixels(figure);
      seen.pictures.add(picture);
      seen.states.add(JSON.stringify([picture, readouts(figure)]));
      seen.axes.add(axes());
    }
    if (kind === "slider") move(input, first);
    chosen?.click();
    const counts = Object.fromEntries(Object.entries(seen).map(([k, set]) => [k, set.size]));
    results.push({ name: input.name, kind, positions: steps.length, ...counts });
  }
  return results;
}"""
LIVE_AND_POSTER = """(figure) => [...figure.querySelectorAll(".panel")].map((panel) =>
  [".live > *", ".still > *"].map((part) => {
    const shown = [...panel.querySelectorAll(part)].find((each) => each.checkVisibility());
    const { x, y, width, height } = shown.getBoundingClientRect();
    return [x + width / 2, y, height]; // a plot of fixed shape is centred in its poster's box
  }))"""
OPENED_WIDTH = """() => {
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  return document.documentElement.scrollWidth;
}"""


def experiments(page):
    return sorted((a["href"], a["data-set"]) for a in page.all("a") if "data-set" in a)


def test_each_language_shows_the_whole_gallery(course):
    for lang in ("en", "zh"):
        pages = (Html((course / lang / f"{note}.html").read_text("utf-8")) for note in NOTES)
        shown = {name for page in pages for name in page.values("figure", "data-cutline")}
        assert shown == set(gallery.files())


@pytest.mark.parametrize("note", NOTES)
def test_both_languages_have_the_same_figures_blocks_and_experiments(course, note):
    en, zh = (Html((course / lang / f"{note}.html").read_text("utf-8")) for lang in ("en", "zh"))
    for tag in ("h2", "h3", "figure"):
        assert zh.values(tag, "id") == en.values(tag, "id")
    assert experiments(zh) == experiments(en)


@pytest.mark.parametrize("path", ["index", *(f"en/{note}" for note in NOTES)])
def test_every_control_changes_its_plot_and_no_slider_moves_an_axis(course, visit, path):
    reader = visit(course / f"{path}.html", [course])
    for figure in reader.figures():
        controls = figure.evaluate(TRY_CONTROLS)
        assert controls
        for control in controls:
            assert control["states"] == control["positions"], (figure, control)
            assert control["pictures"] > 1, (figure, control)
            assert control["axes"] == 1 or control["kind"] != "slider", (figure, control)
    # axe is slow on a long page. It sees every note on a phone, below, and one of them here.
    assert path not in ("index", "en/lda") or violations(reader.page) == []


@pytest.mark.parametrize("note", NOTES)
def test_on_a_phone_in_the_dark_nothing_overflows_or_shifts(course, visit, note):
    reader = visit(course / f"zh/{note}.html", [course], width=375, height=700, color_scheme="dark")
    page = reader.page
    page.evaluate("document.fonts.ready")
    height = page.evaluate("document.documentElement.scrollHeight")
    for figure in reader.figures():
        for live, poster in figure.evaluate(LIVE_AND_POSTER):
            assert live == pytest.approx(poster, abs=1), figure
    assert page.evaluate("document.documentElement.scrollHeight") == height
    assert page.evaluate(OPENED_WIDTH) == 375
    assert violations(page) == []
    page.goto((course / f"en/{note}.html").as_uri())
    assert page.evaluate(OPENED_WIDTH) == 375


def test_a_slider_step_restyles_its_figure_and_not_the_page(course, visit, browser):
    reader = visit(course / "en/lda.html", [course])
    figure = reader.figure("bayes")
    move(figure, "prior", 1)
    browser.start_tracing(page=reader.page, categories=["devtools.timeline"])
    move(figure, "prior", 2)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    counts = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(counts) < reader.page.locator("*").count() / 5


def test_a_keyboard_alone_works_every_figure(course, visit):
    """The note on trees has sliders, choices, a button and a tour."""
    page = visit(course / "en/trees.html", [course]).page
    focus = """(controls) => { const e = document.activeElement;
      if (e.matches(controls)) return `${e.closest("figure").id} ${e.name}`;
      return e.matches(".pager a") ? "end" : ""; }"""
    key = """() => { const e = document.activeElement;
      return e.type === "button" ? "Enter" : e.value === e.max ? "ArrowLeft" : "ArrowRight"; }"""
    state = '() => pixels(document.activeElement.closest("figure"))'
    controls, worked = ".controls :is(input, button[name])", set()
    for _ in range(400):
        page.keyboard.press("Tab")
        if (name := page.evaluate(focus, controls)) == "end":
            break
        if name:
            page.locator("figure[data-ready]:focus-within").wait_for()
            page.evaluate("settled()")
            before = page.evaluate(state)
            page.keyboard.press(page.evaluate(key))
            page.wait_for_function(f"before => ({state})() !== before", arg=before)
            worked.add(name)
    every = """all => all.map((e) => `${e.closest("figure").id} ${e.name}`)"""
    assert worked == set(page.locator(controls).evaluate_all(every))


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
