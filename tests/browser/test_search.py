"""The search box, and what choosing a result does."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from support import Folder

FILLER = "Some text.\n\n" * 60
#: What is typed, what the note has, and what is marked there.
SPELLINGS = [
    ("ROC曲线", "画出 ROC 曲线。", "ROC 曲线"),
    ("KL 散度", "所谓KL散度", "KL散度"),
    ("H(X|Y)", r"So $H(X \mid Y)$ falls", "H(X∣Y)"),
    ("Cramer", "The Cramér bound", "Cramér"),
    ("Poincaré", "After Poincare", "Poincare"),
    ("Bayes’ rule", "By Bayes' rule", "Bayes' rule"),
    ("Kullback-Leibler", "The *Kullback*–Leibler divergence", "Kullback–Leibler"),
    ("gauss", "Nach Gauß gilt", "Gauß"),
    ("ＡＵＣ", "the AUC", "AUC"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory, scheduler):
    folder = Folder(tmp_path_factory.mktemp("search"), scheduler)
    proof = "::: proof\nA needle in a proof.\n:::\n\n"
    notes = {
        "index.md": f"# Home\n\n{FILLER}",
        "long.md": f"# Long\n\n## Part\n\n{FILLER}{proof}{FILLER}zero class",
        "spellings.md": "\n\n".join(text for _, text, _ in SPELLINGS),
    }
    assert folder.build(notes) == []
    return folder.site


@pytest.mark.parametrize(
    ("start", "query", "best"),
    [
        ("index", "互信息", "zh/information.html"),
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
    assert first.locator("mark").first.inner_text().lower() in " ".join(query.lower().split())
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


def test_text_is_found_and_marked_however_it_is_spelt(site, visit):
    page = visit(site / "spellings.html", [site]).page
    for typed, _, marked in SPELLINGS:
        page.get_by_role("combobox").fill(typed)
        expect(page.get_by_role("option").locator("mark")).to_have_count(1)
        page.keyboard.press("Enter")
        assert "".join(page.locator("main .found").all_text_contents()) == marked
    page.get_by_role("combobox").fill("zeroclass")
    expect(page.get_by_role("status")).to_have_text("Nothing found")


@pytest.mark.parametrize("start", ["index.html", "long.html"])
def test_a_result_shows_its_match_and_back_returns_to_the_readers_place(site, visit, start):
    page = visit(site / start, [site]).page
    page.evaluate("scrollTo(0, 700)")
    page.keyboard.press("/")
    page.keyboard.type("needle")
    expect(page.get_by_role("option")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("details[open] mark")).to_be_in_viewport()
    assert page.url.endswith("/long.html#part")
    page.go_back()
    page.wait_for_function("scrollY === 700")
    assert page.url.endswith(start)


def test_the_box_on_a_phone_with_a_failing_then_slow_index_and_an_input_method(site, visit, host):
    root = host(site)
    reader = visit(f"{root}index.html", [root], width=375)
    page, waiting = reader.page, []
    box, options = page.get_by_role("combobox"), page.get_by_role("option")
    page.route("**/search-index.js", lambda route: route.abort(), times=1)
    box.click()
    assert box.bounding_box()["width"] > 340
    expect(page.get_by_role("status")).to_contain_text("could not be loaded")
    reader.errors.clear()

    page.route("**/search-index.js", lambda route: waiting.append(route))
    with page.expect_request("**/search-index.js"):
        box.fill("needle")
    page.mouse.click(200, 600)
    waiting[0].continue_()
    page.wait_for_function("window.cutlineIndex")
    page.evaluate("settled()")
    assert options.count() == 0

    box.click()
    expect(options).to_have_count(1)
    box.evaluate("e => e.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', keyCode: 229}))")
    page.evaluate("settled()")
    assert (page.url, options.count()) == (f"{root}index.html", 1)
