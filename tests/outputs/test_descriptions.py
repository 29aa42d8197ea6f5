"""What a figure is called: its `alt`, or what is in its plots."""

import pytest

from cutline.descriptions import Axis, PlotFacts, describe, ends_of
from cutline.words import for_language

POWER = PlotFacts(
    "Is it real?",
    (Axis("horizontal", "z", ("−4", "8")), Axis("vertical", is_log=True), Axis("colour")),
    ("null", "alternative", "null", " "),
)


def test_facts_are_worded_in_the_language_of_the_note():
    assert describe([POWER], for_language("en")) == (
        "Plot: Is it real? Horizontal axis: z, from −4 to 8. Vertical axis: logarithmic. "
        "Series: null, alternative."
    )
    assert describe([POWER._replace(title="{功效}", series=())], for_language("zh")) == (
        "图表：{功效}。横轴：z，从 −4 到 8。纵轴：对数刻度。"
    )
    many = describe([PlotFacts(series=tuple("abcdefghij"))] * 25, for_language("en"))
    assert many.endswith(
        "Plot 6 of 25. Series: a, b, c, d, e, f, g, h, and 2 more. Other plots: 19."
    )


@pytest.mark.parametrize(
    ("ends", "texts"),
    [
        ((-0.0004, 1.0500001), ("0", "1.05")),
        ((2019.95, 2021.05), ("2019.95", "2021.05")),
        ((1234, 987654), ("1000", "988000")),
        ((0.00123456, 1000, True), ("0.00123", "1000")),
        ((5, -5), ("5", "−5")),
        ((1, 1), ()),
        ((0, float("inf")), ()),
    ],
)
def test_the_ends_of_a_range_keep_the_digits_that_tell_them_apart(ends, texts):
    assert ends_of(*ends) == texts


def test_an_alt_is_plain_text_that_quotes_readouts_and_keeps_answers_private(project):
    note = (
        '---\nanswers: omit\n---\n```figure surprise\nid: s\nalt: A *curve*: "$x^2$" & a<b. '
        "[SECRET]{.answer}\n```\n\n```figure roc\nid: r\nalt: Of $\\live{r.tp}+[]$, [](#r.tp).\n```"
    )
    project.build({"a.md": note})
    page = project.page("a.html")
    tp = page.values("output", "text", name="tp")[0]
    assert page.values("div", "aria-label", role="img") == [
        'A curve: "x^2" & a<b.',
        f"Of {tp}+[], {tp}.",
    ]
    assert "SECRET" not in project.text("a.html")


def test_a_fault_in_an_alt_has_its_line(project):
    note = "# A\n\n```figure roc\nid: r\nalt: |\n  It is [](#r.nothing).\n```\n"
    (problem,) = project.build({"a.md": note})
    assert "a.md:6: error: figure 'r' has no readout 'nothing'" in problem
