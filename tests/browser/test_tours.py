"""Prose that drives a figure: links that set it, readouts in formulas, and tours."""

import pytest
from playwright.sync_api import expect

from reader import readouts
from support import Folder, block, cutline

FIGURE = """
def draw(fig):
    a = fig.slider("a", [0, 0.5, 1, 1.5])
    double = fig.toggle("double")
    free = fig.choice("free", [0, 10])
    fig.readouts(a, double, free)(lambda a, double, free: {"v": a * (2 if double else 1) + free})

    @fig.picture()
    def panel():
        return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 330"><circle r="9"/></svg>'

    return panel
"""
FILLER = "Some text.\n\n" * 30
TOUR = f"""# Tour

{FILLER}
::: tour
{block("f.py", id="图", caption="A long caption. " * 12)}
First [a half](#图?a=0.5), not [this](#图?a=1.5).

A paragraph with no link.

Then [double](#图?double=true) it, as a <b id="doubling">needle</b> would.

Last, [more](#图?a=1.5).
:::

{FILLER}
[Try one](#图?a=1&double=true), and see [the figure](#图) or [a step](#doubling)."""
LINKS = rf"""# Links

{block("f.py", id="g")}
{FILLER}
[here](#g?a=1&double=on) [there](a.md#图?a=1) $\frac{{\live{{g.v}}}}{{2}}$
"""
ON_TOP = """(element) => { const { left, top } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + 10, top + 8)); }"""
END_COMES_INTO_VIEW = """async (part) => {
  part.closest(".tour").scrollIntoView();
  await settled();
  scrollBy(0, Math.max(0, part.getBoundingClientRect().bottom - innerHeight));
  await settled();
  const { left, bottom } = part.getBoundingClientRect();
  return part.contains(document.elementFromPoint(left + 30, bottom - 8));
}"""


@pytest.fixture(scope="module")
def project(tmp_path_factory, scheduler):
    project = Folder(tmp_path_factory.mktemp("tours"), scheduler)
    assert project.build({"f.py": FIGURE, "a.md": TOUR, "b.md": LINKS}) == []
    assert cutline("handout", "b.md", "a.md", "-o", "site/h.html", cwd=project.root).returncode == 0
    return project


def arrive(step):
    step.evaluate("async (step) => { step.scrollIntoView({ block: 'center' }); await settled(); }")


def wait_until_in_view(figure):
    script = "f => { const box = f.getBoundingClientRect(); return box.top > -1 && box.top < 300 }"
    figure.page.wait_for_function(script, arg=figure.element_handle())


@pytest.mark.parametrize(("file", "here", "there"), [("b", "g", "图"), ("h", "n1-g", "n2-图")])
def test_a_link_sets_a_figure_and_brings_it_into_view(project, visit, file, here, there):
    reader = visit(project.site / f"{file}.html", [project.site], reduced_motion="reduce")
    page, figure = reader.page, reader.figure(here)
    link = page.get_by_role("link", name="here", exact=True)
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    assert figure.bounding_box()["y"] >= 0, "with reduced motion, at once"
    assert (readouts(figure), page.locator("mfrac output").inner_text()) == ({"v": 2}, "2.0")
    page.go_back()
    page.wait_for_function("place => scrollY === place", arg=place)

    page.get_by_role("link", name="there").click()
    other = page.locator(f'figure[id="{there}"][data-ready]')
    wait_until_in_view(other)
    assert readouts(other) == {"v": 1}


@pytest.mark.parametrize(("width", "height"), [(1280, 900), (375, 560)])
def test_a_tour_follows_the_scroll_in_both_directions(project, visit, width, height):
    reader = visit(project.site / "a.html", [project.site], width=width, height=height)
    page, figure = reader.page, reader.figure("图")
    figure.get_by_role("radio", name="10").check()
    steps = page.locator(".steps > :has(a)")
    assert figure.locator("figcaption").evaluate(END_COMES_INTO_VIEW)
    for step, expected in [(0, 10.5), (1, 11), (2, 13), (1, 11), (0, 10.5), (2, 13)]:
        arrive(steps.nth(step))
        assert readouts(figure) == {"v": expected}
        assert figure.bounding_box()["y"] == pytest.approx(0, abs=1) or step == 0
        assert steps.nth(step).evaluate(ON_TOP)
        assert figure.locator(".panels").evaluate(ON_TOP)

    place = page.evaluate("scrollY")
    page.mouse.wheel(0, 1500)
    page.wait_for_function("place => scrollY > place + 900", arg=place)
    assert figure.bounding_box()["y"] < -height / 2
    page.evaluate("async () => { scrollTo(0, 0); await settled(); }")
    assert readouts(figure) == {"v": 10}


def test_a_share_link_outranks_a_step_until_the_reader_scrolls_on(project, visit):
    link = (project.site / "a.html").as_uri() + "?图.a=2#图"
    reader = visit(link, [project.site], height=600)
    figure = reader.figure("图")
    reader.page.set_viewport_size({"width": 1280, "height": 1300})  # which brings steps into view
    reader.page.locator(".steps > .current").wait_for()
    assert readouts(figure) == {"v": 1}
    reader.page.set_viewport_size({"width": 1280, "height": 600})
    reader.page.evaluate("settled()")
    arrive(reader.page.locator(".steps > :has(a)").last)
    assert readouts(figure) == {"v": 3}


@pytest.mark.parametrize(("width", "height"), [(1280, 900), (375, 560)])
def test_a_reader_who_is_taken_into_a_tour_sees_what_they_came_for(project, visit, width, height):
    options = {"width": width, "height": height, "reduced_motion": "reduce"}
    reader = visit(project.site / "a.html", [project.site], **options)
    page, figure = reader.page, reader.figure("图")

    def shows(selector, value):
        page.evaluate("settled()")
        return page.locator(selector).evaluate(ON_TOP) and readouts(figure) == {"v": value}

    exercise = page.get_by_role("link", name="Try one")
    exercise.press("Enter")
    assert shows(".controls", 2)
    page.keyboard.press("Tab")
    expect(figure.get_by_role("slider")).to_be_focused()
    page.go_back()
    expect(exercise).to_be_focused()
    for _ in range(2):  # the second time, the address does not change
        page.get_by_role("link", name="the figure").click()
        assert shows(".controls", 2)

    page.get_by_role("link", name="a step").click()
    assert shows("#doubling", 1)
    for link, value in [("more", 3), ("a half", 0.5), ("double", 1)]:
        page.get_by_role("link", name=link).focus()
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Tab")
        assert shows("a:focus", value)

    for start in ("a.html", "b.html"):
        page.goto((project.site / start).as_uri())
        page.keyboard.press("/")
        page.keyboard.insert_text("needle")
        page.get_by_role("option").click()
        page.wait_for_selector(".tour [data-ready] ~ * .found:focus")
        assert shows(".found", 1)


def test_a_links_setting_outlasts_a_slow_scroll_through_the_steps(project, visit):
    reader = visit(project.site / "a.html", [project.site])
    page, figure = reader.page, reader.figure("图")
    page.evaluate("let hours = 0; performance.now = () => ++hours * 3.6e6; null")  # a slow phone
    page.get_by_role("link", name="Try one").click()
    page.wait_for_function(
        "Math.abs(document.querySelector('.tour').getBoundingClientRect().y) < 1"
    )
    assert readouts(figure) == {"v": 2}


def test_on_paper_and_without_scripts_a_tour_is_the_figure_then_the_paragraphs(project, visit):
    printed = visit(project.site / "a.html", [project.site]).page
    arrive(printed.locator(".steps > *").last)
    printed.emulate_media(media="print")
    plain = visit(project.site / "a.html", [project.site], java_script_enabled=False).page
    for page in (printed, plain):
        page.mouse.wheel(0, 1400)
        figure, text = (page.locator(part).bounding_box() for part in ("figure", ".steps"))
        assert figure["y"] + figure["height"] <= text["y"]
        assert text["height"] < 250
        assert page.locator("figure output").inner_text() == "0.0"
