"""A notebook's page, as a reader uses it."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from ipynb import AS_PAGES, code, display, image, notebook, printed, text
from processes import serving
from support import Folder, cutline

CODE = 'for n in range(100):\n    print("<line>", n)  # it\'s -- "so"'
COLOURED = [
    '<div style="background:#eef"><i>pale</i></div>',
    '<font color="navy"><i>navy</i></font>',
    pd.DataFrame([["<i>most</i>"]]).style.highlight_max().to_html(),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory, scheduler):
    table = pd.DataFrame(np.arange(50 * 15).reshape(50, 15) / 7)._repr_html_()
    cells = [
        text("# Lecture"),
        code(CODE, printed("".join(f"<line> {n}\n" for n in range(100)))),
        code("frame", display({"text/html": table})),
        code("plot()", display({"image/png": image(1200, 400)}), printed("wide " * 80)),
        code("", *(display({"text/html": html}) for html in COLOURED)),
    ]
    folder = Folder(tmp_path_factory.mktemp("notebook"), scheduler)
    assert folder.build(AS_PAGES | {"a.ipynb": notebook(*cells)}) == []
    return folder.site


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_long_output_folds(site, visit, has_scripts):
    page = visit(site / "a.html", [site], java_script_enabled=has_scripts).page
    expect(page.get_by_text("<line> 11")).to_be_visible()
    expect(page.get_by_text("<line> 99")).to_be_visible()
    expect(page.get_by_text("<line> 50")).to_be_hidden()
    page.get_by_text("More lines (80)").click()
    expect(page.get_by_text("<line> 50")).to_be_visible()
    assert page.get_by_role("button", name="Copy").count() == (3 if has_scripts else 0)


def test_the_button_copies_the_code_as_it_was_written(site, visit, host):
    url = host(site)
    page = visit(f"{url}a.html", [url], permissions=["clipboard-read", "clipboard-write"]).page
    button = page.locator(".cell-code button").first
    button.press("Enter")
    expect(button).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == CODE


def test_on_a_phone_a_table_scrolls_and_the_page_does_not(site, visit):
    page = visit(site / "a.html", [site], width=375, height=667, color_scheme="dark").page
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    last = page.locator(".dataframe td").last
    page.locator(".cell-output .scroll").first.evaluate(
        "box => box.scrollIntoView({block: 'center'})"
    )
    expect(last).not_to_be_in_viewport()
    page.locator(".cell-output .scroll").first.evaluate("box => box.scrollTo(1e5, 1e5)")
    expect(last).to_be_in_viewport()
    expect(last).to_have_css("color", page.evaluate("getComputedStyle(document.body).color"))
    plot = page.locator(".cell-output img").bounding_box()
    assert plot["width"] / plot["height"] == pytest.approx(3, abs=0.02)


def test_html_with_colours_of_its_own_is_legible_in_the_dark_theme(site, visit):
    page = visit(site / "a.html", [site], color_scheme="dark").page
    words = page.locator(".cell-output i").all()
    assert len(words) == len(COLOURED)
    for word in words:
        with Image.open(BytesIO(word.screenshot())) as shot:
            darkest, lightest = shot.convert("L").getextrema()
        assert lightest - darkest > 130, word.text_content()


def test_outputs_keep_their_styles_and_scripts_in_a_handout_of_several_notes(project, visit):
    def lecture(colour):
        styled = pd.DataFrame([[1]]).style.set_uuid("same").set_properties(color=colour).to_html()
        script = f"<p id='out-1'></p><script>document.getElementById('out-1').append('{colour}')"
        return notebook(code("", display({"text/html": f"{styled}{script}</script>"})))

    project.write({"a.ipynb": lecture("red"), "b.ipynb": lecture("blue")})
    cutline("handout", "a.ipynb", "b.ipynb", "-o", "h.html", cwd=project.root)
    page = visit(project.root / "h.html").page
    expect(page.locator(".cell-output p")).to_have_text(["red", "blue"])
    colours = page.locator("td").evaluate_all("all => all.map(td => getComputedStyle(td).color)")
    assert colours == ["rgb(255, 0, 0)", "rgb(0, 0, 255)"]


def test_the_preview_follows_a_saved_notebook(project, visit):
    def save(width, prose="Fine."):
        plot = code("plot()", display({"image/png": image(width, 10)}))
        project.write({"a.ipynb": notebook(plot, text(prose))})

    save(10)
    with serving(project.root, "--pages", "*.ipynb") as server:
        page = visit(f"{server.url}a.html", [server.url]).page
        expect(page.locator("article img")).to_have_js_property("naturalWidth", 10)
        save(20, "\n$\\nosuch$")
        expect(page.locator("#_problems")).to_contain_text("a.ipynb:cell 2:2", timeout=60_000)
        expect(page.locator("article img")).to_have_js_property("naturalWidth", 20)
        page.goto("about:blank")  # before it can miss the server
