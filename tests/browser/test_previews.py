"""What a reference refers to, shown in its place."""

import pytest
from playwright.sync_api import expect

from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout
from support import PNG, Folder

FILES = {
    "site.toml": "bibliography = 'refs.bib'\nanswers = 'omit'",
    "refs.bib": "@book{knuth, author = {D. Knuth}, title = {Concrete Mathematics}, year = 1989}",
    "a.md": "# A\n\nBy [](#gibbs), \\eqref{sum}, [](#task) and [@knuth].[^1]\n\n[^1]: An aside.",
    "deep/b.md": """\
# B

::: theorem Gibbs {#gibbs}
Never negative: ![dot](dot.png) <span id="inner">see</span> [this](#task).

$$x + y \\label{sum}$$
:::

::: exercise {#task}
Guess the word.

::: answer
Swordfish.
:::
:::
""",
    "deep/dot.png": PNG,
}
SHOWN = ["Never negative", "x+y", "Guess the word", "Concrete Mathematics", "An aside"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, scheduler):
    folder = Folder(tmp_path_factory.mktemp("previews"), scheduler)
    assert folder.build(FILES) == []
    notes = [folder.root / "a.md", folder.root / "deep/b.md"]
    assert (
        write_handout(notes, folder.root / "handout.html", scheduler, Overrides(), "").problems
        == []
    )
    return folder


@pytest.mark.parametrize("where", ["file", "server", "handout"])
def test_hover_and_focus_show_each_kind_of_reference(folder, visit, host, where):
    if where == "handout":
        page = visit(folder.root / "handout.html").page
    else:
        root = host(folder.site) if where == "server" else f"{folder.site.as_uri()}/"
        page = visit(f"{root}a.html", [root]).page
    links, box = page.locator("article p").first.locator("a"), page.get_by_role("tooltip")
    links.first.focus()
    for text in SHOWN:
        expect(box).to_contain_text(text)
        assert "Swordfish" not in box.text_content()
        ids = page.locator("[id]").evaluate_all("all => all.map((e) => e.id)")
        assert len(ids) == len(set(ids))
        page.keyboard.press("Tab" if text != SHOWN[-1] else "Escape")
    expect(box).to_be_hidden()

    links.first.hover()
    box.hover()
    expect(box.locator("img")).to_have_js_property("naturalWidth", 1)
    page.wait_for_function("[...document.fonts].some((font) => font.status === 'loaded')")
    assert page.locator("iframe").count() == 0
    box.get_by_role("link", name="this").click()
    page.wait_for_url("**/handout.html#n2-task" if where == "handout" else "**/deep/b.html#task")


def test_a_first_tap_shows_the_preview_within_the_screen_and_a_second_follows(folder, visit):
    page = visit(folder.site / "a.html", [folder.site], width=375, has_touch=True).page
    link, box = page.locator("article p a").first, page.get_by_role("tooltip")
    link.tap()
    expect(box).to_be_in_viewport(ratio=1)
    assert page.url.endswith("a.html")
    page.locator("h1").tap()
    expect(box).to_be_hidden()
    link.tap()
    expect(box.get_by_role("link", name="Go there")).to_be_visible()
    link.tap()
    page.wait_for_url("**/deep/b.html#gibbs")
