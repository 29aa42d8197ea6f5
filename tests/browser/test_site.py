"""The page around a note, and the page for a wrong address."""

import pytest

from reader import move, readouts
from support import EXPONENTIAL, block


@pytest.mark.parametrize("knows_its_url", [True, False])
def test_the_404_page_is_styled_and_leads_home_from_any_depth(project, visit, host, knows_its_url):
    root = host(project.site, "/notes/")
    own = {"404.md": "$x$\n\n" + block("f.py"), "f.py": EXPONENTIAL} if knows_its_url else {}
    project.build({"index.md": "# Welcome", **own}, base_url=root if knows_its_url else None)
    reader = visit(f"{root}x/y/z", [root])
    page = reader.page
    if own:
        move(figure := reader.figure("f"), "rate", 18)
        assert readouts(figure) == {"mean": pytest.approx(0.5)}
        assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(253, 252, 249)"
    page.locator('a[href*="/notes/index.html"]').click()
    assert page.locator("h1").inner_text() == "Welcome"
    reader.errors = [error for error in reader.errors if "404" not in error]


def test_no_line_starts_with_the_punctuation_after_a_formula(project, visit):
    project.build({"a.md": "".join(f"{'字' * (n % 7 + 1)}（$x_{n % 9}$），" for n in range(120))})
    page = visit(project.site / "a.html", [project.site], width=375).page
    astray = """(formulas) => formulas.filter((formula) => {
      const after = new Range(); after.setStartAfter(formula); after.setEnd(formula.nextSibling, 1);
      return after.getBoundingClientRect().right < formula.getBoundingClientRect().right;
    }).length"""
    assert page.locator("article math").evaluate_all(astray) == 0


def test_every_kind_of_block_is_centred_in_the_column(project, visit):
    blocks = ["text", "$$x$$", "$$x \\tag{1}$$", "> quote", "> [!TIP]\n> tip", "    code", "- item"]
    project.build({"a.md": "\n\n".join([*blocks, "|a|\n|-|\n|b|", "::: proof\nx\n:::", "---"])})
    page = visit(project.site / "a.html", [project.site]).page
    boxes = [block.bounding_box() for block in page.locator("article > *").all()]
    assert len({(box["x"], box["width"]) for box in boxes}) == 1


def test_the_language_switch_keeps_the_anchor_and_hebrew_mirrors_the_page(project, visit):
    note = "# T\n\n" + "text\n\n" * 40 + "## H {#shared}\n\n" + "text\n\n" * 40
    settings = "languages = ['en', 'he']"
    project.build({"site.toml": settings, "en/a.md": note, "he/a.md": note, "en/only.md": note})
    page = visit(f"{(project.site / 'en/only.html').as_uri()}#shared", [project.site]).page
    switch = page.locator(".languages a")
    assert switch.get_attribute("href") == "../he/index.html"

    def menu_is_on_the_left():
        return page.locator(".menu").bounding_box()["x"] < page.locator("main").bounding_box()["x"]

    page.goto((project.site / "en/a.html").as_uri())
    assert menu_is_on_the_left()
    page.locator(".toc a").click()
    switch.click()
    page.wait_for_url("**/he/a.html#shared")
    assert not menu_is_on_the_left()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
