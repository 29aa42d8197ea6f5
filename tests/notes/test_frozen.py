"""Quarto's `_freeze`. The frozen texts have the form that Quarto 1.9 gives them."""

import json
from hashlib import md5

import pytest

from support import PNG, snapshot


def cell(code, options="", language="r"):
    return (
        f"```{{{language}}}\n"
        + "".join(f"#| {o}\n" for o in options.split(";") if o)
        + f"{code}\n```\n"
    )


def div(*inside, head=".cell"):
    return f"\n::: {{{head}}}\n" + "\n".join(inside) + "\n:::\n\n"


def code(text, language="r"):
    return f"\n```{{.{language} .cell-code}}\n{text}\n```\n"


def out(text):
    return div(f"```\n{text}\n```", head=".cell-output .cell-output-stdout")


def plot(name, caption=""):
    return div(
        f"![{caption}](a_files/figure-html/{name}.png){{width=672}}", head=".cell-output-display"
    )


def build(project, pairs, settings="", written=None, **files):
    """`pairs` has each piece of the source, and what it was frozen as."""
    source, frozen = ("\n".join(p if isinstance(p, str) else p[n] for p in pairs) for n in (0, 1))
    stored = {"hash": md5(source.encode()).hexdigest(), "result": {"markdown": frozen}}
    return project.build(
        {
            "_quarto.yml": "project:\n  type: website\n",
            "site.toml": f"pages = ['*.qmd']\n{settings}",
            "w/a.qmd": written or source,
            "_freeze/w/a/execute-results/html.json": json.dumps(stored),
            "_freeze/w/a/figure-html/p.png": PNG,
            "_freeze/w/a/figure-html/secret.png": PNG + b"SECRET",
            **files,
        }
    )


def text(project):
    return " ".join(project.page("w/a.html").values("article", "text")[0].split())


def is_published(project, word="SECRET"):
    return any(word.encode() in data for data in snapshot(project.site).values())


PAGE = [
    ("It is `r n`, or `{r} s`: $x = `r 2`$.\n", "It is 1,000, or a\\*b\\*: $x = 2$.\n"),
    (cell("setup()", "include: false"), ""),
    (cell("quiet()"), div(code("quiet()"))),
    (
        cell("print(1)\nplot(x)", 'label: fig-a;fig-cap: !expr paste("Of", n)'),
        div(code("print(1)"), out("[1] 1"), code("plot(x)"), plot("p", "Of 3")),
    ),
    (
        cell("kable(d)", "echo: false;label: tbl-a;tbl-cap: Cars"),
        div(div("| a |\n|---|\n| 4 |", head=".cell-output-display"), head="#tbl-a .cell"),
    ),
    (cell("cat(h)", "echo: false;results: asis"), "## Made\n"),
    "See @fig-a and @tbl-a.\n",
]


def test_a_page_shows_its_frozen_results(project):
    assert build(project, PAGE) == []
    assert text(project).replace(" Copy", "") == (
        "Made It is 1,000, or a*b*: x=2. quiet() print(1) plot(x) [1] 1 Figure 1 Of 3 "
        "Table 1 Carsa 4 See Figure 1 and Table 1."
    )
    (image,) = project.page("w/a.html").values("img", "src", "figure")
    assert (project.site / "w" / image).read_bytes() == PNG


def test_new_results_and_other_line_ends_are_taken(project):
    source = "\n".join(p if isinstance(p, str) else p[0] for p in PAGE)
    assert build(project, PAGE, written=source.replace("\n", "\r\n")) == []
    project.build({"_freeze/w/a/figure-html/p.png": PNG + b"new"})
    (image,) = project.page("w/a.html").values("img", "src", "figure")
    assert (project.site / "w" / image).read_bytes().endswith(b"new")


def test_stale_results_leave_boxes_and_one_warning(project):
    source = "\n".join(p if isinstance(p, str) else p[0] for p in PAGE)
    (warning,) = (p for p in build(project, PAGE, written=source + "More") if ": warning" in p)
    assert warning.startswith("w/a.qmd:1: ") and "quarto render w/a.qmd" in warning
    assert len(project.page("w/a.html").all("div", **{"class": "missing-output"})) == 3
    assert "[1] 1" not in text(project)


@pytest.mark.parametrize("stored", ["", "[]", '{"hash": 1, "result": {"markdown": 2}}'])
def test_damaged_results_are_a_warning(project, stored):
    files = {"_freeze/w/a/execute-results/html.json": stored}
    (warning,) = build(project, PAGE[2:3], **files)
    assert "results of w/a.qmd cannot be read" in warning


SOLVED = "f <- 1\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION"
TESTED = "ok()\n### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS"
HIDING = {
    "a tag": [
        (cell("SECRET", "tags: [solution]"), div(code("SECRET"), out("SECRET"), plot("secret")))
    ],
    "a div": ["::: answer\n", (cell("x"), div(code("x"), plot("secret"))), ":::\n"],
    "a region": [
        (cell(SOLVED), div(code(SOLVED), out("SECRET"))),
        (cell("f"), div(code("f"), out("SECRET"))),
        ("So `r f` and $`r f`$.\n", "So SECRET and $SECRET$.\n"),
    ],
    "hidden tests": [(cell(TESTED), div(code(TESTED), out("SECRET")))],
    "a tag that knitr ignores": [(cell("SECRET", "tags: [remove-input]"), div(code("SECRET")))],
    "code that only Quarto knew to hide": [(cell("SECRET"), div(out("1")))],
    "a comment": ["<!--\n", (cell("x"), div(code("x"), out("SECRET"))), "-->\n"],
    "a comment that code opens": [("`r a`\n\nSECRET\n\n`r b`\n", "<!--\n\nSECRET\n\n-->\n")],
    "a div that a cell opens": [
        (cell("a", "echo: false;results: asis"), "::: {.content-hidden}\n"),
        "SECRET\n",
        (cell("b", "echo: false;results: asis"), ":::\n"),
    ],
    "an answer that a cell writes": [
        (
            cell("a", "echo: false;results: asis"),
            div("SECRET", "![](a_files/figure-html/secret.png)", head=".answer"),
        )
    ],
    "outputs that could be either cell's": [
        (cell("a", "results: asis"), code("a") + "\nPublic\n"),
        (cell("b", "echo: false;results: asis;tags: [solution]"), "SECRET\n"),
    ],
    "an output above a value": [
        (cell("b", "echo: false;results: asis;tags: [solution]"), "SECRET\n"),
        ("`r n` rows\n", "3 rows\n"),
    ],
    "Jupyter's silent cell": [
        (cell("a = 1", "echo: false", "python"), ""),
        (
            cell("b", "echo: false;solution: true", "python"),
            div(out("SECRET"), head="#1a .cell execution_count=2"),
        ),
    ],
}


@pytest.mark.parametrize("name", HIDING)
def test_what_the_source_keeps_private_stays_so(project, name):
    pairs = ["Start\n", *HIDING[name], "Then\n", (cell("1"), div(code("1"), out("shown")))]
    problems = build(project, pairs, "answers = 'omit'")
    assert not any(": error" in problem for problem in problems)
    assert not is_published(project)
    assert ("shown" in text(project)) == (name != "a region")  # which clears all later outputs


def test_a_kept_answer_has_its_outputs_and_values(project):
    assert build(project, HIDING["a region"], "answers = 'keep'") == []
    assert "So SECRET and SECRET." in text(project)


def test_cells_in_an_included_file_and_in_a_list(project):
    def indented(lines):
        return "".join(f"   {line}\n" for line in lines.split("\n"))

    pairs = [
        ("{{< include _part.qmd >}}\n", "Of 5\n" + div(code("x"), out("one"))),
        "1. Item\n",
        (indented(cell("y")), indented(div(code("y"), out("two")))),
        "\n$\\nosuch$",
    ]
    (error,) = build(project, pairs, **{"w/_part.qmd": "Of `r 5`\n\n" + cell("x")})
    assert error.startswith("w/a.qmd:11: error: bad TeX")
    assert build(project, pairs[:-1]) == []
    assert text(project).replace(" Copy", "") == "a Of 5 x one Item y two"


def test_code_that_would_have_hidden_text_stops_the_build(project):
    pairs = [('`r if (!key) "<!--"`\n\nSECRET\n\n`r if (!key) "-->"`', "")]
    problems = build(project, pairs, written=pairs[0][0] + "\nNew")
    assert "w/a.qmd:1: error: this code is not run, and it may hide" in "\n".join(problems)
    assert not project.site.exists()


def test_captions_that_r_worked_out_and_widgets_that_cannot_be_shown(project):
    table = div("Table: Of 2\n\n| a |\n|---|\n| 4 |", head=".cell-output-display")
    widget = '<div class="leaflet html-widget"></div>\n<script type="application/json">{}</script>'
    pairs = [
        ("```{r tbl-a, echo=FALSE}\nkable(d)\n```", div(table, head="#tbl-a .cell")),
        (
            "```{r, echo=FALSE, fig.cap=c(paste('A', 1), 'B')}\nplots()\n```",
            div(plot("p", "A 1"), plot("p", "B")),
        ),
        (
            cell("map()"),
            div(code("map()"), div(f"```{{=html}}\n{widget}\n```", head=".cell-output-display")),
        ),
    ]
    (warning,) = build(project, pairs)
    page = project.page("w/a.html")
    assert page.values("figcaption", "text") == ["Table 1 Of 2", "A 1", "B"]
    assert warning.startswith("w/a.qmd:7: warning")
    assert len(page.all("div", **{"class": "missing-output"})) == 1
