"""Formulas as Chromium lays them out, with only their own style sheet and font."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from axe import violations
from cutline.outputs.font import repertoire, subset
from parsed import TEX_CASES, filled, read

CSS = (Path(__file__).parents[2] / "templates" / "css" / "math.css").read_text(encoding="utf-8")
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Math</title><style>
@font-face {{ font-family: "Cutline Math"; src: url(math.woff2) }}
body {{ margin: 16px; font: 18px/1.6 serif }} {css}</style><main>{body}</main>"""
SUM = "+".join(f"a_{{{n}}}" for n in range(25))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("math")
    (folder / "math.woff2").write_bytes(subset(repertoire("")))
    return folder


@pytest.fixture
def show(browser, folder):
    page = browser.new_page()

    def show(text, width=360):
        note = read(text)
        assert note.problems == ()
        body = filled(note, "n-")
        (folder / "a.html").write_text(PAGE.format(css=CSS, body=body), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 600})
        page.goto((folder / "a.html").as_uri())
        assert page.evaluate("document.fonts.load('1em \"Cutline Math\"').then(f => f.length)")
        page.evaluate("document.fonts.ready")
        return page

    yield show
    page.close()


def ink(page, selector):
    """The left and right edges of what is painted in the rows that an element takes."""
    box = page.locator(selector).bounding_box()
    clip = {**box, "x": 0, "width": page.viewport_size["width"]}
    image = Image.open(io.BytesIO(page.screenshot(clip=clip)))
    left, _, right, _ = ImageOps.invert(image.convert("L")).getbbox()
    return left, right


def test_no_formula_widens_a_phones_page(show):
    long = [SUM, r"\text{总体中正例所占的比例与样本中正例所占的比例}", "W" * 20, r"a\hspace{30em}b"]
    text = "".join(f"- \\( {tex}\n  \\)\n\n$$\n{tex}\n$$\n\n" for tex in TEX_CASES[7:] + long)
    page = show(text.replace(r"\label{a}", ""), 375)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize(
    "tex", [SUM + r"\tag{4}", rf"\begin{{align}}x&={SUM}\\y&=\frac12\tag{{A.10}}\end{{align}}"]
)
def test_a_long_formula_scrolls_clear_of_its_number(show, tex):
    page = show(f"$${tex}$$")
    scroller = page.locator(".math")
    assert scroller.evaluate("e => e.scrollWidth > e.clientWidth")
    assert scroller.evaluate("e => e.scrollHeight <= e.clientHeight")
    box = scroller.bounding_box()
    assert page.locator("mi").first.bounding_box()["x"] >= box["x"]
    for offset in (0, 10_000):
        scroller.evaluate(f"e => e.scrollLeft = {offset}")
        for tag in page.locator(".tag").all():
            number = tag.bounding_box()
            assert box["x"] + box["width"] <= number["x"] <= 360 - number["width"]


def test_a_rows_number_is_level_with_its_row(show):
    page = show(r"\begin{align}a&=\frac{1}{\sum_i x}\\b&=c\end{align}")
    for tag, sign in zip(page.locator(".tag").all(), page.locator(".rhs > mo").all(), strict=True):
        middles = [
            box["y"] + box["height"] / 2 for box in (tag.bounding_box(), sign.bounding_box())
        ]
        assert middles[0] == pytest.approx(middles[1], abs=4)


@pytest.mark.parametrize("link", ["p > a", "math a"])
def test_a_reference_leads_to_its_equation(show, link):
    filler = "text\n\n" * 60
    page = show(f"\\eqref{{式}} $x=\\eqref{{式}}$\n\n{filler}$$a\\label{{式}}$$\n\n{filler}")
    page.click(link)
    assert page.locator(":target").inner_text() == "(1)"
    assert 0 <= page.locator(":target").bounding_box()["y"] < 600


def test_a_scrolling_inline_formula_keeps_the_baseline(show):
    page = show(r"$x$ ${x+a+b+c+d+e+f+g+h+i+j+\frac12}$", 800)
    short, long = (mi.bounding_box()["y"] for mi in page.locator("mi:text-is('x')").all())
    assert page.locator(".math-inline").count() == 1
    assert short == pytest.approx(long, abs=0.5)


@pytest.mark.parametrize("command", [r"\underbrace", r"\overrightarrow", r"\overline"])
def test_a_brace_arrow_or_bar_spans_what_it_covers(show, command):
    page = show(f"$${command}{{\\phantom{{\\rule{{30em}}{{1em}}}}}}$$", 800)
    left, right = ink(page, ".math")
    assert right - left == pytest.approx(page.locator(".rule").bounding_box()["width"], abs=6)


def test_a_vectors_arrow_is_over_its_letter(show):
    page = show(r"$$\vec{\phantom{x}}$$")
    left, right = ink(page, ".math")
    letter = page.locator("mi").bounding_box()
    assert (left + right) / 2 == pytest.approx(letter["x"] + letter["width"] / 2, abs=3)


def test_subscripts_are_level_whether_or_not_their_letter_descends(show):
    page = show("$x_i y_i$")
    first, second = (mi.bounding_box()["y"] for mi in page.locator("mi:text-is('i')").all())
    assert first == pytest.approx(second, abs=1.5)


def test_brackets_grow_with_a_matrix(show):
    page = show(r"$$\begin{pmatrix}1\\2\\3\\4\end{pmatrix}$$")
    bracket, table = (page.locator(name).first.bounding_box() for name in ("mo", "mtable"))
    assert bracket["height"] >= 0.95 * table["height"]


def test_axe_finds_nothing(show):
    page = show(
        f"# T\n## Head\n\n${SUM}$ a[^1]\n\n$${SUM}\\tag1$$\n\n- [x] done\n\n> [!TIP]\n> b\n\n"
        f"| | b |\n|-|-|\n| c | d |\n\n```python\n{'x' * 200}\n```\n\n"
        "::: proof\ne\n:::\n\n[^1]: f"
    )
    page.add_style_tag(content="pre { overflow: auto } .anchor::before { content: '#' }")
    faults = {found.split(":")[0] for found in violations(page, best_practice=True)}
    assert faults <= {"page-has-heading-one"}
