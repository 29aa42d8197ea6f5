"""Every kind of control, by keyboard, finger and link, on paper and without scripts."""

import pytest

from axe import violations
from reader import move, readouts
from support import Folder, block
from touch import swipe

FIGURE = r"""
from cutline import PlainText

def draw(fig):
    halves = [r"$\frac12$", "$1$", "US$/CA$", PlainText("$<b>$")]
    k = fig.slider("k", [0.5, 1, 1.5, 2], value=1, texts=halves, label=r"Shape $\alpha$", play=True)
    sign = fig.choice("sign", {1: "$+1$", -1: "$-1$"}, label="Cost ($) per unit ($)")
    double = fig.toggle("double", label="Times $2$")
    seed = fig.button("seed", [10, 20, 30], label="Draw again")
    x = fig.slider("x", lambda double: range(5 if double else 3), by=double, hidden=True)

    @fig.readouts(k, sign, double, seed, x, labels={"total": r"$\Sigma$"})
    def summary(k, sign, double, seed, x):
        return {"total": sign * k * (2 if double else 1) + seed + 100 * x}

    fig.readouts(seed)(lambda seed: {"law": f"$x^{{{seed}}}$"})
    fig.table([["law"]], rows=["$H_0$"], columns=["$y$"], title="$n$")

    @fig.picture()
    def panel():
        return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200"><circle r="9"/></svg>'

    return panel
"""
SET = "(figure, detail) => figure.dispatchEvent(new CustomEvent('cutline:set', { detail }))"


@pytest.fixture(scope="module")
def site(tmp_path_factory, scheduler):
    project = Folder(tmp_path_factory.mktemp("controls"), scheduler)
    note = "# Controls\n" + block("f.py") + "The law is [](#f.law).\n\n" + "text\n\n" * 40
    [notice] = project.build({"f.py": FIGURE, "a.md": note})
    assert "slider 'x' is hidden and no fig.drag moves it" in notice
    return project.site


def total(figure):
    return readouts(figure)["total"]


def test_the_keyboard_works_each_control_and_resets_them(site, visit):
    reader = visit(site / "a.html", [site])
    figure, keyboard = reader.figure("f"), reader.page.keyboard
    reset = figure.get_by_role("button", name="Reset")
    assert (total(figure), reset.count()) == (11, 0)
    height = figure.bounding_box()["height"]

    figure.get_by_role("slider", name="Shape α").focus()
    for key, expected in [
        ("End", 12),
        ("Tab", 12),
        ("ArrowRight", 8),
        ("Tab", 8),
        ("Space", 6),
        ("Tab", 6),
        ("Enter", 16),
        ("Space", 26),
        ("Enter", 6),
        ("Tab", 6),
    ]:
        keyboard.press(key)
        assert total(figure) == expected, key
    assert reset.evaluate("button => button === document.activeElement")
    assert figure.bounding_box()["height"] == height
    faults = {one.split(":")[0] for one in violations(reader.page, "figure", best_practice=True)}
    assert faults <= {"empty-table-header"}, "axe reads no MathML, so only that may be found"
    keyboard.press("Enter")
    assert (total(figure), reset.count()) == (11, 0)


def test_tex_is_mathml_in_every_state_and_the_rest_stays_text(site, visit):
    reader = visit(site / "a.html", [site])
    figure, page = reader.figure("f"), reader.page
    for place in ("label[for]", ".options", ".switches", "dt", ".corner", "th", "td output"):
        assert figure.locator(f"{place} math").count(), place
    assert "Cost ($) per unit ($)" in figure.inner_text()
    assert page.evaluate("""document.fonts.load('1em "Cutline Math"').then(all => all.length)""")

    position, slider = figure.locator(".position").first, figure.get_by_role("slider")
    for index, tags, text in [(0, 1, "1/2"), (2, 0, "US$/CA$"), (3, 0, "$<b>$")]:
        move(figure, "k", index)
        assert position.locator("mfrac, b").count() == tags
        assert slider.get_attribute("aria-valuetext") == text
    figure.get_by_role("button", name="Draw again").click()
    assert page.locator("output[name=law] msup mn").all_text_contents() == ["20", "20"]


def test_a_share_link_holds_every_control_and_follows_play(site, visit):
    query = "?f.k=0&f.sign=1&f.double=1&f.seed=2&f.x=4"
    reader = visit((site / "a.html").as_uri() + query, [site])
    figure = reader.figure("f")
    assert total(figure) == -1 + 30 + 400
    figure.get_by_role("button", name="Embed").click()
    link = figure.locator("input[type=url]")
    assert link.input_value().endswith(f"a.html{query}#f")
    figure.get_by_role("button", name="Play").click()
    reader.page.wait_for_function("link => link.value.includes('f.k=3')", arg=link.element_handle())


def test_controls_are_read_and_set_by_value(site, visit):
    reader = visit(site / "a.html", [site])
    figure = reader.figure("f")
    figure.evaluate(SET, "k=1.6&x=4&double=true&seed=20&sign=oops&gone=1")
    assert total(figure) == 3 + 20 + 400
    assert figure.get_attribute("data-moved") == "k=1.5&double=true&seed=20&x=4"


def test_paper_and_a_page_without_scripts_only_name_the_first_state(site, visit):
    printed = visit((site / "a.html").as_uri() + "?f.double=1&f.seed=1", [site])
    printed.figure("f")
    printed.page.emulate_media(media="print")
    printed.page.wait_for_function("!document.querySelector('[name=double]').checked")
    for page in (printed.page, visit(site / "a.html", [site], java_script_enabled=False).page):
        assert page.locator("figure :is(input, button):visible").count() == 0
        assert page.locator(".options label:visible").count() == 1
        assert page.locator(".control:visible").count() == 3
        assert float(page.locator("output[name=total]").get_attribute("data-value")) == 11


def test_a_finger_moves_a_slider_only_by_a_tap_or_sideways(site, visit):
    reader = visit(site / "a.html", [site], width=375, height=667, has_touch=True, is_mobile=True)
    figure, page = reader.figure("f"), reader.page
    slider = figure.get_by_role("slider")

    def at(share, down=0):
        box = slider.bounding_box()
        return {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2 + down}

    page.touchscreen.tap(**at(0.97))
    assert total(figure) == 12
    swipe(page, at(0.95), at(0.02))
    assert total(figure) == 10.5
    figure.get_by_role("checkbox").tap()
    figure.get_by_role("button", name="Draw again").tap()
    assert total(figure) == 21

    figure.evaluate(
        "figure => new MutationObserver(() => (window.jumped = true))"
        ".observe(figure, { attributeFilter: ['data-query'] })"
    )
    before = page.evaluate("scrollY")
    swipe(page, at(0.7), at(0.72, -150))
    assert page.evaluate("scrollY") > before + 50
    assert (slider.input_value(), page.evaluate("window.jumped")) == ("0", None)
