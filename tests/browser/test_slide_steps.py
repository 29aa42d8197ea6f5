# ruff: noqa: E501
"""What a deck holds back, how it sets columns and derivations, and whether everyone can use it."""

import re

import pytest

import axe
from cutline.content.project import Overrides
from cutline.outputs.documents import write_slides
from support import block, write

PICTURE = """
import matplotlib.pyplot as plt

def draw(fig):
    n = fig.slider("n", [1, 2], label="Tosses")
    fig.readouts(n, labels={"far": "Chance of missing a half by 0.1 or more"})(lambda n: {"far": 1 / n})

    @fig.picture(n)
    def shares(n):
        plt.plot([0, n])

    return shares
"""
CAPTION = "The share of heads. Orange bars miss a half by 0.1 or more."
ROWS = "".join(rf"S_{{{n}}} &= \sum_{{i=1}}^n \frac{{x_i}}{{{n}}} \\" for n in range(1, 15))
CODE = "".join(f"def f{n}():\n" + "    pass\n" * 4 + "\n" for n in range(5))

NOTE = rf"""# Steps

## Answers
We need [secret1]{{.answer}}, `secret2`{{.answer}} or $\class{{answer}}{{\text{{secret3}}}}$. See [](#ex).

<details><summary>Why?</summary>secret4</details>

```python {{.solution}}
secret5
```

<div class="solution">secret6</div>

## Exercise
::: exercise {{#ex}}
How many?

::: solution
secret7 [back](#answers)
:::
:::

### Worked {{.solution}}
secret8

## Section {{.solution}}
secret9

---

secret10

## Fragments
::: {{.incremental}}
- one
- two
:::

::: fragment
three
:::

always [four]{{.fragment}}

<div>

. . .

</div>five

## Columns
:::: columns
::: column {{width=30%}}
narrow
:::
::: {{.column width="70%"}}
wide
:::
::::

## Figures
:::: columns
{block("p.py", id="left", caption=CAPTION)}
{block("p.py", id="right", caption=CAPTION)}
::::

## Derivation
Expand:

$$\begin{{align*}}{ROWS}\end{{align*}}$$

## Code
Five functions.

```python
{CODE}```

## Quiz
::: quiz
Which?

- [ ] this
  > Not this.
- [x] that
:::

<input type="number" aria-label="Guess">

::: notes
Ask them.
:::
"""

FOCUS_FAULT = """() => {
  const focused = document.activeElement, box = [...focused.getClientRects()][0];
  if (focused === document.body) return "left";
  if (!box || !focused.checkVisibility({opacityProperty: true, visibilityProperty: true})) return `hidden: ${focused.outerHTML}`;
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + Math.min(box.height / 2, 12));
  return focused.contains(top) ? "" : `covered: ${focused.outerHTML}`;
}"""


@pytest.fixture(scope="module")
def deck(scheduler, tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("steps"), {"a.md": NOTE, "p.py": PICTURE})
    assert write_slides(folder / "a.md", folder / "a.html", scheduler, Overrides()).problems == []
    return folder / "a.html"


def seen(page):
    return page.locator(".slide:visible").inner_text()


def secrets(page):
    return [int(number) for number in re.findall(r"secret(\d+)", seen(page))]


def turn_to(page, label):
    page.evaluate("label => { location.hash = label; }", label)
    page.locator(f"#{label}").wait_for()


def test_answers_and_fragments_wait_for_a_key(deck, visit):
    page = visit(deck, height=720).page
    press, status = page.keyboard.press, page.locator(".heard")
    press("ArrowRight")
    assert (secrets(page), "Why?" in seen(page)) == ([], True)
    assert re.fullmatch(r"Slide 2 / \d+: Answers", status.text_content())

    page.get_by_role("link", name="Exercise 1").focus()
    assert page.locator("#_preview").inner_text().split()[-2:] == ["many?", "Solution"]
    press("Enter")
    page.locator("#ex").wait_for()
    assert (secrets(page), "Worked" in seen(page)) == ([], True)
    assert page.evaluate("document.activeElement.ariaLabel") == "Slide 3"
    press("ArrowLeft")
    assert (secrets(page), "We need" in seen(page)) == ([], True)

    shown = []
    for _ in range(13):
        press("ArrowRight")
        shown.append(secrets(page))
    answers = [[*range(1, n + 1)] for n in range(1, 7)]
    assert shown == [*answers, [], [7], [7, 8], [], [9], [], [10]]
    assert status.text_content() == "secret10"

    shown = []
    for _ in range(6):
        press("ArrowRight")
        shown.append(" ".join(seen(page).split()[1:]))
    assert shown == [
        *("always", "one always", "one two always", "one two three always"),
        *("one two three always four", "one two three always four five"),
    ]

    turn_to(page, "quiz")
    address, right = page.url, page.locator(".is-right > label")
    for field, keys in ("radio", ["ArrowDown", "ArrowLeft", "Space"]), ("spinbutton", [*"n1 "]):
        page.get_by_role(field).first.focus()
        for key in keys:
            press(key)
    assert (page.url, page.locator(".speaker").is_visible()) == (address, False)
    assert right.evaluate("label => getComputedStyle(label).outlineStyle") == "none"
    right.click()
    page.get_by_role("button", name="Check").click()
    assert right.evaluate("label => getComputedStyle(label).outlineStyle") == "solid"

    page.get_by_role("button", name="F and N").press("Enter")
    press("n")
    assert not page.locator(".speaker").is_visible()


def test_columns_keep_their_widths_and_a_derivation_its_size(deck, visit):
    page = visit(deck, height=720).page
    turn_to(page, "columns")
    narrow, wide = (one.bounding_box()["width"] for one in page.locator(".column").all())
    assert narrow / wide == pytest.approx(3 / 7, abs=0.01)

    turn_to(page, "figures")
    for figure in page.locator("#left, #right").all():
        column, plot = figure.bounding_box(), figure.locator(".picture svg:visible").bounding_box()
        assert plot["width"] > 0.85 * column["width"] > 0.85 * 560

    turn_to(page, "derivation")
    assert "Expand:" in seen(page)
    rows = page.locator(".slide:has(mtr)").evaluate_all(
        "all => all.map(slide => [...slide.querySelectorAll('mtr')].map(row => row.querySelector('mn').textContent))"
    )
    assert [int(n) for slide in rows for n in slide] == [*range(1, 15)]
    assert min(map(len, rows)) >= 3
    size = "row => parseFloat(getComputedStyle(row).fontSize) * row.currentCSSZoom"
    assert page.locator("mtr").first.evaluate(size) >= 21

    turn_to(page, "code")
    assert "def f0" in seen(page)
    assert [part[:4] for part in page.locator(".slide pre").all_text_contents()[-2:]] == [
        "def "
    ] * 2


@pytest.mark.parametrize(
    ("width", "height", "scheme"), [(1280, 720, "light"), (320, 256, "dark")], ids=["hall", "400%"]
)
def test_the_keyboard_reaches_only_what_is_in_view(deck, visit, width, height, scheme):
    page = visit(deck, width=width, height=height, color_scheme=scheme).page
    stops = 0
    for label in ("answers", "exercise", "figures", "derivation", "quiz"):
        turn_to(page, label)
        if label == "quiz":
            page.keyboard.press("n")
        page.locator(".slide:visible").evaluate("slide => { slide.tabIndex = -1; slide.focus(); }")
        while page.keyboard.press("Tab") or (fault := page.evaluate(FOCUS_FAULT)) != "left":
            assert fault == ""
            stops += 1
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert axe.violations(page) == []
    assert stops > 5 * 5
    assert page.get_by_text("Which?").evaluate("p => parseFloat(getComputedStyle(p).fontSize)") > 16
