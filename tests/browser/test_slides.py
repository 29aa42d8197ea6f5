# ruff: noqa: E501
"""Decks in a browser: what fits, and how they are turned."""

import io

import pytest
from pypdf import PdfReader

from cutline.content.project import Overrides
from cutline.outputs.documents import write_slides
from reader import position
from support import EXPONENTIAL, NOTES, REPOSITORY, block, figure_file, write

SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]

# Turns through the whole deck within one task, so that no figure starts drawing.
FAULTS = """() => {
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const faults = [], slides = [...document.querySelectorAll("section.slide")];
  press("Home");
  for (const slide of slides) {
    for (let steps = 0; slide.hidden && steps < 50; steps++) press("PageDown");
    const fault = (what, element) => faults.push(`${slide.ariaLabel}: ${what}: ${element.textContent.slice(0, 30)}`);
    if (slide.hidden) fault("never shown", slide);
    for (const part of slide.querySelectorAll("p, li, pre, tr, math, img, .panel, .control, output, figcaption")) {
      const box = part.getBoundingClientRect();
      if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) fault("outside", part);
      const isText = part.matches("p, li, pre") && !part.closest("figure[data-cutline]") && box.height;
      if (isText && parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom < 20) fault("small", part);
    }
    if (document.documentElement.scrollHeight > innerHeight + 1) fault("is too long", slide);
    for (const box of [slide, ...slide.querySelectorAll(".math, .math-inline, .scroll, .matrix, pre")]) {
      if (box.scrollWidth > box.clientWidth + 1) fault("scrolls", box);
    }
  }
  press("Home");
  return faults;
}"""
RESPONDS = """async (figure) => {
  const plots = figure.querySelector("[data-kind=bokeh]") ? plotsOf(figure) : [];
  const redrawn = new Promise((resolve) => {
    for (const view of plots) view.repainted.connect(resolve);
    for (const picture of figure.querySelectorAll(".picture")) new MutationObserver(resolve).observe(picture, {subtree: true, childList: true});
  });
  const slider = figure.querySelector(".control:not([hidden]) input[type=range]");
  if (slider) move(slider, slider.value === slider.max ? 0 : slider.max);
  else figure.querySelector(".control :is(button, input:not(:checked))").click();
  const responds = await Promise.race([redrawn.then(() => true), new Promise((resolve) => setTimeout(resolve, 20000, false))]);
  const bottom = (element) => element.getBoundingClientRect().bottom;
  return {responds, overflow: plots.map((view) => bottom(view.el) - bottom(figure.querySelector(".panels"))).filter((by) => by > 3)};
}"""
SMALLEST_TEXT = """async (figure) => {
  await settled();
  const written = [...figure.querySelectorAll(":is(.key, .controls, .readouts, figcaption) *")].filter((part) => part.offsetWidth > 1 && part.innerText);
  const drawn = [...viewsOf(figure)[0].model.document.all_models].map((model) => model.major_label_text_font_size ?? model.text_font_size);
  const sizes = [...written.map((part) => getComputedStyle(part).fontSize), ...drawn.filter(Boolean).map((size) => size.value ?? size)];
  return Math.min(...sizes.map(parseFloat));
}"""

TALK = f"""# A talk

## Steps
First.

. . .

Second.

::: answer
Third.
:::

::: notes
Say hello.
:::

---
::: columns
Left, and [a fast rate](#w?rate=2).

Right.
:::

## Tour
::: tour
{block("w.py", id="w")}
[Slow](#w?rate=0.5).

[Fast](#w?rate=3).
:::

## Long
{"Some words with $x^2$ and *emphasis* in them. " * 50}

{"".join(f"{n}. item{chr(10)}" for n in range(1, 25))}
| a | b |
|-|-|
{f"| 1 | 2 |{chr(10)}" * 20}
```python
{f"x = f(1)  # {'long ' * 30}{chr(10)}" * 12}```

$${"+".join(f"a_{{{n}}}" for n in range(45))}$$

$$\\begin{{aligned}}{(r"a&=b" + chr(92) * 2) * 25}\\end{{aligned}}$$
"""


def faults_at(page, screen):
    page.set_viewport_size(screen)
    page.evaluate("settled()")
    return page.evaluate(FAULTS)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", NOTES)
def test_every_note_of_the_course_is_a_deck(course, scheduler, visit, tmp_path, lang, name):
    file = tmp_path / "deck.html"
    write_slides(REPOSITORY / f"content/{lang}/{name}.md", file, scheduler, Overrides())
    screens = SCREENS if lang == "en" else SCREENS[::-1]
    page = visit(file, **screens[0]).page
    assert page.evaluate(FAULTS) == []
    assert faults_at(page, screens[1]) == []
    if (lang, name) == ("en", "roc"):
        page.evaluate("location.hash = document.querySelector('figure[data-cutline=roc]').id")
        page.locator("figure[data-ready]:visible").wait_for()
        assert page.locator("figure[data-ready]:visible").evaluate(SMALLEST_TEXT) >= 14
    if lang == "en":  # the translation has the same figures
        for figure in page.locator("figure[data-cutline]").all():
            figure.evaluate("figure => { location.hash = figure.id; }")
            figure.and_(page.locator("[data-ready]")).wait_for()
            page.evaluate("settled()")
            expected = {"responds": True, "overflow": []}
            assert figure.evaluate(RESPONDS) == expected, figure.get_attribute("id")


@pytest.fixture(scope="module")
def folder(scheduler, tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("talk"), {"talk.md": TALK, "w.py": EXPONENTIAL})
    assert (
        write_slides(folder / "talk.md", folder / "talk.html", scheduler, Overrides()).problems
        == []
    )
    return folder


@pytest.fixture
def talk(folder, visit):
    return visit(folder / "talk.html", **SCREENS[0], has_touch=True).page


def seen(page):
    return page.locator(".slide:not([hidden])").inner_text().split()


def test_a_talk_is_given(talk):
    press, figure = talk.keyboard.press, talk.locator("#w")
    shown = []
    for key in ("ArrowRight", "Space", "PageDown", "ArrowLeft"):
        press(key)
        shown.append(seen(talk)[-1])
    assert shown == ["First.", "Answer", "Third.", "Answer"]
    assert not talk.get_by_text("Say hello.").last.is_visible()
    press("n")
    assert talk.locator(".speaker").inner_text() == "Say hello."
    slide, notes = (talk.locator(one).bounding_box() for one in (".slide:visible", ".speaker"))
    assert slide["y"] + slide["height"] <= notes["y"] + 0.5 < 720 - notes["height"]
    assert seen(talk)[-1] == "Answer"
    press("n")

    talk.goto(talk.url.replace("#slide-2", "#slide-3"))
    left, right = (talk.get_by_text(word).bounding_box() for word in ("Left,", "Right."))
    assert (left["y"], left["x"] < right["x"]) == (right["y"], True)
    talk.get_by_text("a fast rate").click()
    assert (talk.url[-8:], position(figure, "rate")) == ("#slide-4", 18)
    talk.go_back()
    talk.get_by_text("Right.").wait_for()

    # The rates run from 0.2 to 3 in steps of 0.1, and start at 1.
    positions = []
    for key in ("PageDown", "PageDown", "PageDown", "PageUp", "PageUp"):
        press(key)
        positions.append(position(figure, "rate"))
    assert positions[1:] == [3, 28, 3, 8]
    figure.locator("input").focus()
    press("ArrowRight")
    assert (talk.url[-8:], position(figure, "rate")) == ("#slide-4", 9)
    press("PageUp")
    assert (talk.url[-8:], position(figure, "rate")) == ("#slide-3", 9)

    touch = talk.context.new_cdp_session(talk)
    for kind, points in ("Start", [700]), ("Move", [500]), ("End", []):
        event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": 400} for x in points]}
        touch.send("Input.dispatchTouchEvent", event)
    talk.wait_for_url("**#slide-4")
    press("f")
    talk.wait_for_function("document.fullscreenElement")


def test_what_is_too_long_continues_and_nothing_is_lost(talk):
    def words():
        script = """main => { const copy = main.cloneNode(true);
          for (const added of copy.querySelectorAll(".running, thead, figure")) added.remove();
          return copy.textContent.replace(/\\s/g, ""); }"""
        return talk.locator("main").evaluate(script)

    assert talk.evaluate(FAULTS) == []
    first = words()
    assert first.count("emphasis") == 50
    assert talk.locator("table").count() == talk.locator("thead").count() > 1
    lists = talk.locator(".slide ol").evaluate_all(
        "all => all.map(l => [l.start, l.children.length])"
    )
    assert [n for start, count in lists for n in range(start, start + count)] == [*range(1, 25)]
    assert faults_at(talk, SCREENS[1]) == []
    assert words() == first


def test_a_long_section_breaks_evenly_and_a_plot_grows_whole_with_the_screen(
    project, scheduler, visit
):
    def lines(word, count):
        return f"{word}\n\n" * count

    circle = "plot.match_aspect = True\nplot.line([0, 1, 1], [0, 0, 1])"
    note = f"# T\n## A\n{lines('even', 15)}## B\n{lines('early', 9)}### C\n{lines('late', 7)}"
    project.write({"a.md": f"{note}## D\n{block('f.py')}", "f.py": figure_file(circle)})
    write_slides(project.root / "a.md", project.root / "a.html", scheduler, Overrides())
    reader = visit(
        f"{(project.root / 'a.html').as_uri()}#f", [project.root], width=1920, height=1080
    )
    slides = reader.page.locator(".slide").all_text_contents()
    counts = [
        [slide.count(word) for slide in slides if word in slide]
        for word in ("even", "early", "late")
    ]
    assert [sorted(counts[0]), *counts[1:]] == [[7, 8], [9], [7]]
    assert not any("early" in slide and "late" in slide for slide in slides)

    plot = reader.figure("f").evaluate("""async (figure) => {
      await settled();
      const [view] = plotsOf(figure), poster = figure.querySelector(".still > *").getBoundingClientRect();
      return {
        text: parseFloat(view.model.below[0].major_label_text_font_size),
        units: [view.frame.x_scale, view.frame.y_scale].map((scale) => Math.abs(scale.compute(1) - scale.compute(0))),
        heights: [view.bbox.height, poster.height]};
    }""")
    assert plot["text"] > 1.5 * 11
    for first, second in (plot["units"], plot["heights"]):
        assert first == pytest.approx(second, rel=0.03)


def test_on_paper_each_slide_is_a_sheet_with_all_its_steps_and_no_notes(folder, scheduler, talk):
    write_slides(folder / "talk.md", folder / "talk.pdf", scheduler, Overrides(), "letter")
    talk.keyboard.press("PageDown")
    printed = io.BytesIO(talk.pdf(prefer_css_page_size=True, outline=True, tagged=True))
    for pdf, size in (PdfReader(folder / "talk.pdf"), [792, 612]), (PdfReader(printed), [960, 540]):
        assert [*pdf.pages[0].mediabox[2:]] == size
        sheets = [sheet.extract_text() for sheet in pdf.pages]
        assert all(str(number) in text.split() for number, text in enumerate(sheets[1:], start=2))
        whole = " ".join(sheets)
        assert [whole.count(word) for word in ("Third.", "emphasis", "item", "hello")] == [
            1,
            50,
            24,
            0,
        ]
        assert [mark.title for mark in pdf.outline[1]] == ["Steps", "Tour", "Long"]
    assert seen(talk) == ["Steps", "First."]
