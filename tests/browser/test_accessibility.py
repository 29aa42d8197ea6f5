"""WCAG 2.2 AA on each kind of page, and the menus, on one small site with some of everything."""

import io

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from axe import open_folds, violations
from ipynb import code, display, image, notebook, printed, text
from support import EXPONENTIAL, Folder, block

WIDE_SUM = "+".join(f"x_{{{n}}}" for n in range(40))
ALERTS = "\n\n".join(f"> [!{kind}]\n> A [link](#one)." for kind in ("NOTE", "TIP", "WARNING"))
NOTE = f"""---
subtitle: A subtitle
author: Ada
date: 2026-03-05
---
# A note

## One

See [](#bound), [the notebook](cells.ipynb) and @book, with $x^2$.[^why]

$$ {WIDE_SUM} \\label{{sum}} $$

::: theorem {{#bound}}
By \\eqref{{sum}}, `{"unbroken" * 12}`.
:::

::: proof
Plain.
:::

### Inner one

{ALERTS}

- [x] done
- [ ] to do

## Two

{"| heading " * 12}|
{"|-" * 12}|
{"| cell " * 12}|

```python
print("{"wide " * 40}", 1)  # a comment
```

### Inner two

=== "R"
    One tab.

=== "Python"
    Another.

## Three

{block("f.py", caption="A caption.")}
::: exercise
Ask.

::: answer
Tell.
:::
:::

::: quiz {{points=2}}
Which?

- [ ] This
  > No.
- [x] That
:::

::: quiz {{answer=2}}
How many?
:::

[^why]: A footnote.
"""
CELLS = [
    text("# A notebook"),
    code("print(1)", printed(f"{'wide ' * 40}\n" * 40), printed("\x1b[33mcareful", "stderr")),
    code("frame", display({"text/html": pd.DataFrame([[1 / 7] * 15] * 3)._repr_html_()})),
    code("plot()", display({"image/png": image(900, 200)})),
]
SETTINGS = """
title = "A course with a long name"
logo = "logo.svg"
accent = "gold"
handouts = true
slides = true
pages = "*.ipynb"
bibliography = "refs.bib"
"""
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
SHOW_ALL_SLIDES = """async () => {
  await settled();
  for (const slide of document.querySelectorAll(".slide")) slide.hidden = false;
  for (const step of document.querySelectorAll(".later")) step.classList.remove("later");
}"""
#: Nothing, if some of the focused element is on the screen and under nothing else.
COVERED = """async () => {
  await settled();
  const focus = document.activeElement;
  const isSeen = (box) => [0.1, 0.5, 0.9].some((x) => [0.1, 0.5, 0.9].some((y) => {
    const top = document.elementFromPoint(
      Math.max(box.left, 0) + x * Math.min(box.width, innerWidth),
      Math.max(box.top, 0) + y * Math.min(box.height, innerHeight));
    return focus.contains(top);
  }));
  return [...focus.getClientRects()].some(isSeen) ? "" : focus.outerHTML.slice(0, 200);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, scheduler):
    folder = Folder(tmp_path_factory.mktemp("accessible"), scheduler)
    files = {
        "site.toml": SETTINGS,
        "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 9"/>',
        "refs.bib": "@book{book, author = {A. Author}, title = {A Book}, year = 2000}",
        "en/index.md": "# Home",
        "en/week/note.md": NOTE,
        "en/week/f.py": EXPONENTIAL,
        "en/week/cells.ipynb": notebook(*CELLS),
        "zh/index.md": "# 首页",
        **{f"en/z/{n}.md": "" for n in range(24)},
    }
    assert folder.build(files, base_url="https://example.org/") == []
    return folder.site


def search(page):
    page.get_by_role("combobox").fill("wide")
    expect(page.get_by_role("option")).to_have_count(2)


def open_drawer(page):
    if (link := page.locator(".to-menu")).is_visible():
        link.click()


@pytest.mark.parametrize(
    ("path", "use"),
    [
        ("en/week/note", None),
        ("en/week/cells", None),
        ("handouts/en/week/note", None),
        ("slides/en/week/note", None),
        ("embed/en/week/note/f", None),
        ("404", None),
        ("en/z/index", search),
        ("en/index", open_drawer),
    ],
)
def test_axe_finds_nothing_and_the_page_reflows(site, visit, path, use):
    reader = visit(site / f"{path}.html", [site])
    page = reader.page
    page.evaluate(SHOW_ALL_SLIDES)
    list(reader.figures())
    open_folds(page)
    found = []
    for width in (1280, 320):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate(SHOW_ALL_SLIDES)
        if use:
            use(page)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            found += (f"{width} px, {scheme}: {one}" for one in violations(page))
        assert page.evaluate(OVERFLOW) == 0, width
    assert found == []
    # As the browser's own setting does, which moves the breakpoints too.
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for width in (1280, 640):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("settled()")
        assert page.evaluate(OVERFLOW) == 0, width


def test_what_is_drawn_without_text_shows_in_forced_colours(site, visit):
    page = visit(site / "en/index.html", [site], width=320, forced_colors="active").page
    for name in (".to-menu", ".theme", ".menu summary"):
        shot = Image.open(io.BytesIO(page.locator(name).first.screenshot())).convert("L")
        darkest, lightest = shot.crop((11, 11, 21, 21)).getextrema()
        assert lightest - darkest > 150, name


def test_the_masthead_comes_back_to_a_hand_and_never_covers_the_focus(site, visit):
    reader = visit(site / "en/week/note.html", [site], width=320, height=480)
    page = reader.page
    reader.figure("f")
    # Backwards, the browser brings each stop to the top, where a hand has brought the masthead.
    page.locator(".shortcut input").focus()
    page.mouse.move(200, 300)
    page.mouse.wheel(0, -200)
    expect(page.locator(".masthead.held")).to_have_count(1)
    stops = 0
    while not page.locator(".skip:focus").count():
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(COVERED) == ""
        assert (stops := stops + 1) < 100
    assert stops > 25


def test_tab_goes_only_to_what_a_slide_shows(site, visit):
    page = visit(site / "slides/en/week/note.html", [site], height=720).page
    count, stops = int(page.locator(".steering .count").inner_text().split("/")[1]), 0
    for number in range(count):
        page.evaluate("(n) => (location.hash = `slide-${n}`)", number + 1)
        expect(page.locator(".steering .count")).to_have_text(f"{number + 1} / {count}")
        page.locator(".steering button").first.focus()
        page.keyboard.press("Shift+Tab")
        while page.locator("main :focus").count():
            assert page.evaluate(COVERED) == ""
            page.keyboard.press("Shift+Tab")
            stops += 1
    assert stops > 10


def test_the_contents_open_only_the_section_being_read(site, visit):
    page = visit(site / "en/week/note.html", [site], height=500).page
    inner = page.locator(".toc ul ul a:visible")
    page.locator("#two").evaluate("heading => heading.scrollIntoView()")
    expect(inner).to_have_text(["Inner two"])
    expect(page.locator(".toc [aria-current]")).to_have_text("Two")
    page.locator(".menu summary").last.focus()
    for name in ("One", "Inner one"):
        page.keyboard.press("Tab")
        expect(page.locator(".toc :focus")).to_have_text(name)
    page.keyboard.press("Enter")
    expect(inner).to_have_text(["Inner one"])

    # The masthead's other buttons work where search has brought it, and "/" can be turned off.
    place = page.evaluate("scrollY")
    page.keyboard.press("/")
    page.locator(".theme").click()
    assert page.evaluate("[document.documentElement.dataset.theme, scrollY]") == ["dark", place]
    page.locator(".shortcut input").press("Space")
    page.reload()
    page.keyboard.press("/")
    expect(page.get_by_role("combobox")).not_to_be_focused()


def test_on_a_phone_the_menus_open_over_the_text(site, visit):
    page = visit(site / "en/week/note.html", [site], width=320, height=600).page
    link, drawer = page.locator(".to-menu"), page.locator(".sidebar:popover-open")
    link.press("Enter")
    expect(drawer.locator("[aria-current=page]")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(link).to_be_focused()
    expect(link).to_have_attribute("aria-expanded", "false")
    assert page.evaluate("scrollY") == 0
    link.click()
    drawer.get_by_text("Inner two").click()
    expect(drawer).to_have_count(0)
    expect(page.locator("#inner-two")).to_be_in_viewport()
    page.go_back()
    link.click()
    drawer.locator("summary").last.click()
    drawer.get_by_text("23", exact=True).click()
    page.wait_for_url("**/z/23.html")
