"""Each kind of quiz, answered wrongly and rightly, in each kind of file."""

import pytest
from playwright.sync_api import expect

from axe import open_folds, violations
from reader import move, position
from support import EXPONENTIAL, Folder, block

FILLER = "Words that keep the figure far from its quiz. " * 40
NOTE = rf"""# Waiting

{block("wait.py")}
## One

{FILLER}

## Two

::: quiz
Which is the mean of $X$?

- [ ] $\lambda$
  > That is the *rate*.
- [x] $1/\lambda$
:::

## Three

::: quiz
Which are even?

- [x] 2
- [ ] 3
- [x] 4
:::

## Four

::: quiz {{answer=0.75 within=0.005}}
How likely is a head in two tosses?

::: feedback
Count the outcomes with none.
:::

::: answer
One in four has none.
:::
:::

## Five

::: quiz {{goal="wait.mean <= 0.5"}}
Halve the mean wait.
:::

## Six

::: quiz {{goal="inner.rate == 0.3"}}
Set the rate to 0.3.

{block("wait.py", id="inner")}
:::
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, scheduler):
    project = Folder(tmp_path_factory.mktemp("quizzes"), scheduler)
    files = {"a.md": NOTE, "wait.py": EXPONENTIAL, "site.toml": "handouts = true\nslides = true"}
    assert project.build(files) == []
    return project.site


def forms(page):
    return page.locator("form[data-quiz]").all()


def result(form):
    form.get_by_role("button", name="Check").click()
    return form.get_attribute("data-result")


def turn_to(page, form):
    for _ in range(30):
        if not form.is_visible():
            page.evaluate("document.activeElement.blur()")
            page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("file", ["a.html", "handouts/a.html", "slides/a.html"])
def test_each_kind_is_marked(visit, site, file):
    page = visit(site / file, [site]).page
    one, several, number, goal, inner = forms(page)

    turn_to(page, one)
    assert result(one) is None
    expect(one.get_by_role("status")).to_have_text("Choose an answer first.")
    one.get_by_role("radio", name="λ", exact=True).check()
    assert result(one) == "wrong"
    expect(one.get_by_text("That is the")).to_be_visible()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowDown")
    expect(one.get_by_text("That is the")).to_be_hidden()
    page.keyboard.press("Enter")
    assert one.get_attribute("data-result") == "right"

    turn_to(page, several)
    for name, said in (
        ("2", "Not yet: there is more to tick."),
        ("4", "Right."),
        ("3", "Not yet."),
    ):
        several.get_by_role("checkbox", name=name).check()
        assert result(several) == ("right" if name == "4" else "wrong")
        expect(several.get_by_role("status")).to_have_text(said)

    turn_to(page, number)
    number.get_by_role("textbox").fill("0.5")
    assert result(number) == "wrong"
    expect(number.get_by_text("Count the outcomes")).to_be_visible()
    expect(number.get_by_text("One in four")).to_be_hidden()
    number.get_by_role("textbox").fill("3/4")
    assert result(number) == "right"
    expect(number.get_by_text("One in four")).to_be_visible()

    turn_to(page, goal)
    assert result(goal) == "wrong"
    goal.get_by_role("button", name="Show me").click()
    figure = goal.locator("figure[data-ready]")
    assert position(figure, "rate") == 18  # 2.0, the slowest rate that does
    assert result(goal) == "right"
    move(figure, "rate", 17)
    assert result(goal) == "wrong"

    turn_to(page, inner)
    assert result(inner) == "wrong"
    move(page.locator("#inner"), "rate", 1)
    assert result(inner) == "right"


def test_a_number_may_be_typed_as_people_do(visit, site):
    right = [
        "0,75",
        ".75",
        "3/4",
        " 3 / 4 ",
        "75%",
        "75,4 %",
        "74.5%",
        "0.755",
        "7.5e-1",
        "０．７５",
    ]
    right += ["7.5×10^-1", "+0.750", "750/1 000", "750/1,000", "750/1.000,0"]
    wrong = ["75", "0.7551", "−0.75", "4/3", "0"]
    unread = ["", "three", "0.7.5", "3/0", "1/2/3", "0 3/4", "0x1", "Infinity"]
    script = """(form, typed) => typed.map((text) => {
      form.elements.number.value = text;
      form.requestSubmit();
      return form.dataset.result ?? null;
    })"""
    number = forms(visit(site / "a.html", [site]).page)[2]
    wanted = dict.fromkeys(right, "right") | dict.fromkeys(wrong, "wrong") | dict.fromkeys(unread)
    assert dict(zip(wanted, number.evaluate(script, [*wanted]), strict=True)) == wanted


def test_progress_is_kept_and_cleared_and_a_phone_shows_the_figure_with_its_quiz(visit, site):
    page = visit(site / "a.html", [site], width=375, height=667, color_scheme="dark").page
    one, _, number, goal, _ = forms(page)
    one.get_by_role("radio").first.check()
    number.get_by_role("textbox").fill("75%")
    assert [result(one), result(number)] == ["wrong", "right"]
    goal.get_by_role("button", name="Bring the figure here").click()
    for part in (".panels", "input[type=range]", "[type=submit]"):
        expect(goal.locator(part)).to_be_in_viewport(ratio=0.9)
    open_folds(page)
    assert violations(page, "main") == []
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("article > #wait")).to_be_in_viewport()

    page.reload()
    results = [form.get_attribute("data-result") for form in forms(page)]
    assert results == ["wrong", None, "right", None, None]
    expect(number.get_by_role("textbox")).to_have_value("75%")
    page.get_by_role("button", name="Clear my answers").click()
    page.reload()
    expect(page.locator("[data-result]")).to_have_count(0)


def test_on_paper_a_quiz_is_a_question_with_its_key(visit, site):
    page = visit(site / "handouts/a.html").page
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    _, several, _, goal, _ = forms(page)
    assert several.inner_text().split()[-6:] == ["2", "3", "4", "Answer", "(a),", "(c)"]
    assert goal.inner_text().endswith("For example: Rate λ = 2.0")
    expect(page.get_by_role("button", name="Check")).to_have_count(0)
