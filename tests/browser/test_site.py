"""Search, and the page for a wrong address."""

from urllib.parse import unquote

import pytest


@pytest.mark.parametrize(
    ("start", "query", "best"),
    [
        ("index", "互信息", "zh/information.html"),
        ("index", "entropy", "en/information.html"),
        ("zh/lda", "度下", "zh/loss.html"),
        ("zh/roc", "GINI  impurity", "en/trees.html"),
    ],
)
def test_search_works_from_a_file_by_keyboard(course, visit, start, query, best):
    reader = visit(course / f"{start}.html", [course])
    page = reader.page
    assert not any("search-index" in url for url in reader.requests)
    page.keyboard.press("/")
    page.keyboard.insert_text(query)
    first = page.get_by_role("option").first
    assert first.locator("mark").first.inner_text().lower() in query.lower()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    assert first.get_attribute("aria-selected") == "true"
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{best}*")


def test_search_ranks_titles_over_headings_over_text_and_shows_text_as_text(project, visit):
    notes = {"a.md": "# A\n\nconvex `<img src=x>` c++", "b.md": "# B\n\n## 凸 Convex sets\n\nx"}
    project.build({**notes, "c d.md": "# Convexity\n\nx"})
    page = visit(project.site / "a.html", [project.site]).page
    box, options = page.locator('input[type="search"]'), page.get_by_role("option")
    box.fill("convex")
    options.first.wait_for()
    found = [unquote(option.get_attribute("href")) for option in options.all()]
    assert found == ["c d.html", "b.html#凸-convex-sets", "a.html"]
    assert "<img src=x>" in options.last.inner_text()
    box.fill("c++ (")
    page.get_by_text("Nothing found").wait_for()
    box.fill("sets")
    options.first.click()
    page.wait_for_url("**/b.html#*")


@pytest.mark.parametrize("knows_its_url", [True, False])
def test_the_404_page_is_styled_and_leads_home_from_any_depth(project, visit, host, knows_its_url):
    root = host(project.site, "/notes/")
    project.build({"index.md": "# Welcome"}, base_url=root if knows_its_url else None)
    reader = visit(f"{root}x/y/z", [root])
    page = reader.page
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
