"""Other tools' spellings give the page that our own spelling of the same thing gives."""

import json
import re

import pytest

from cutline.notes import dialects
from parsed import MYST, PLAIN, QUARTO, VAULT, filled, read
from support import cutline, write

TABLE = "| a | b |\n|---|---|\n| 1 | 2 |\n"


def page(text, tools=PLAIN, **options):
    """The body without space between tags, from a note whose only warnings are for its holes."""
    note = read(text, tools=tools, **options)
    warnings = [str(problem) for problem in note.problems if problem.severity != "notice"]
    assert len(warnings) == filled(note).count('"missing-output"'), warnings
    return re.sub(r"\s*(<[^>]*>)\s*", r"\1", filled(note)).replace(" unnumbered", "")


def words(text, tools=PLAIN, **options):
    body = re.sub(
        r"<button.*?</button>|</?(?:a|span|b|em|code)\b[^>]*>",
        "",
        filled(read(text, tools=tools, **options)),
    )
    return " ".join(re.sub(r"<[^>]*>", " ", body).split())


def messages(text, tools=PLAIN, **options):
    problems = read(text, tools=tools, **options).problems
    return [(one.line, one.severity, one.count, one.message) for one in problems]


THEOREM = "::: theorem Name {#thm-a}\nBody\n:::\n"
SAME = [
    (PLAIN, "\\begin{theorem}[Name]\\label{thm-a}\n    Body\n\\end{theorem}", THEOREM),
    (PLAIN, "\\begin{thm}[Name]\n\\label{thm-a} Body \\end{thm}", THEOREM),
    (PLAIN, "A\n\\begin{proof}B\\end{proof} C", "A\n\n::: proof\nB\n:::\nC"),
    (PLAIN, "\\begin{lemma*}\nB\n\\end{lemma*}", "::: lemma {-}\nB\n:::"),
    (PLAIN, "> [!THEOREM] Name {#thm-a}\n> Body", THEOREM),
    (PLAIN, "> [!example]\n> B", "::: example\nB\n:::"),
    (PLAIN, "> [!hint]\n> B", "::: tip Hint\nB\n:::"),
    (PLAIN, "::: {#thm-a}\n## Name\nBody\n:::\n@thm-a", f"{THEOREM}[](#thm-a)"),
    (PLAIN, "$$ x $$ {#eq-a}\n\n@eq-a", "$$\n\\label{eq-a} x\n$$\n\n[](#eq-a)", "blocks"),
    (PLAIN, '!!! note "T"\n\n    A\n\n        code\nB', "::: note T\nA\n\n    code\n:::\nB"),
    (PLAIN, "- a\n\n    !!! tip\n        B", "- a\n\n  ::: tip\n  B\n  :::"),
    (PLAIN, "```{prf:theorem} Name\n:label: thm-a\nBody\n```", THEOREM),
    (QUARTO, '::: {#thm-a name="Name"}\nBody\n:::', THEOREM),
    (QUARTO, "::: callout-warning\n## T\nB\n:::", "::: warning T\nB\n:::"),
    (QUARTO, '::: {.callout-note title="T"}\nB\n:::', "::: note T\nB\n:::"),
    (QUARTO, "::: {#fig-a}\n![](a.png)\n\nC\n:::", "::: figure C {#fig-a}\n![](a.png)\n:::"),
    (QUARTO, "![C](a.png)", "::: figure C {-}\n![C](a.png)\n:::", "blocks"),
    (QUARTO, "A^[B [c] $]$] D", "A[^1] D\n\n[^1]: B [c] $]$"),
    (QUARTO, "```{=html}\n<hr>\n```\n```{=latex}\n\\x\n```\n\\newpage", "<hr>"),
    (QUARTO, "`<br>`{=html}`\\x`{=tex} `a`{.r} [b](c.md){target=x}", "<br> `a` [b](c.md)"),
    (QUARTO, "2^10^ H~2~O ~~a~~ **b ** c", "2<sup>10</sup> H<sub>2</sub>O ~~a~~ **b** c"),
    (QUARTO, "```{.python}\nx\n```", "```python\nx\n```"),
    (QUARTO, "::: hidden\n$$\n\\def\\a{b}\n$$\nno\n:::\n$\\a$", "$b$"),
    (QUARTO, "\\newcommand{\\a}{\nb}\n$\\a$", "$b$"),
    (QUARTO, "---\nheader-includes: \\def\\a{b}\nx: {y: z}\n---\n$\\a$ {{< meta x.y >}}", "$b$ z"),
    (QUARTO, "+---+---+\n| a | b |\n+===+===+\n| 1 | 2 |\n+---+---+", TABLE),
    (QUARTO, "X\n\n a    b\n---  ---\n 1    2\n\nY", f"X\n\n{TABLE}\nY"),
    (QUARTO, "--------\na    b\n---  ---\n1    2\n3\n\n4    5\n--------", "a|b\n-|-\n1 3|2\n4|5"),
    (QUARTO, f"X\n\n: C {{#tbl-a}}\n\n{TABLE}", f"X\n\n{TABLE}\n: C {{#tbl-a}}"),
    (QUARTO, f"{TABLE}\nTable: C {{a=b}}", f"{TABLE}\n: C {{-}}"),
    (QUARTO, "a. A\n   i) B\n   ii) C\nb. D", "(a) A\n    (i) B\n    (ii) C\n(b) D"),
    (PLAIN, "| $ $ | b |\n|-|-|\n|1|2|", "| | b |\n|-|-|\n|1|2|"),
    (QUARTO, "```{lemma}\nB\n```", "::: lemma\nB\n:::"),
    (MYST, ":::{prf:Theorem} Name\n---\nlabel: thm-a\n---\nBody\n:::", THEOREM),
    (MYST, "````{note}\n```{tip} A short\ntext.\n```\n````",
     "::: note\n::: tip\nA short\ntext.\n:::\n:::"),
    (MYST, "```{admonition} T\n:class: warning\nB\n```", '::: {.warning .warning} T\nB\n:::'),
    (MYST, "```{math}\n:label: a\nx\n```\n{eq}`a`", "$$\n\\label{a}x\n$$\n\\eqref{a}"),
    (MYST, "$$\nx\n$$ (a)\n[](a)", "$$\n\\label{a}x\n$$\n[](#a)"),
    (MYST, "(thm-a)=\n```{prf:theorem} Name\n:label: thm-a\nBody\n```", THEOREM),
    (MYST, "% no\nA\n\n+++ {\"a\": 1}\n\nB", "A\n\nB"),
    (MYST, "```{image} a.png\n:alt: A\n:width: 50%\n```", "![A](a.png){width=50%}"),
    (MYST, "```{figure} a.png\n:name: f\n\nC\n```", "::: figure C {#f}\n![](a.png)\n:::"),
    (MYST, "```{csv-table} C\n:header: a, b\n1, \"2\"\n```", f"{TABLE}\n: C"),
    (MYST, "```{only} latex\nA\n```\n```{only} not latex\nB\n```\n```{raw} latex\nC\n```", "B"),
    (MYST, "```{code-block} python\n:linenos:\n  x\n```", "```python\nx\n```"),
    (MYST, "```{epigraph}\nA\n```\n```{index} a\n```", "> A"),
    (MYST, "{math}`x` {sub}`a` {term}`b <c>` $a \\times b $c", "$x$ <sub>a</sub> b $a\\times b$c"),
    (MYST, "---\nmath: {'\\a': '#1^2'}\nsubstitutions: {b: '*c*'}\n---\n$\\a x$ {{ b }}",
     "$x^2$ *c*"),
    (VAULT, "[[a b#C d|e]] ![[f.png]] ==g==", "[e](<a b#c-d>) ![](f.png) <mark>g</mark>"),
    (VAULT, "A %% b\n\nc %%\n\n`%%d%%`\n```\n%%\n```", "A\n\n`%%d%%`\n```\n%%\n```"),
]  # fmt: skip


def test_each_spelling_gives_what_ours_gives():
    for tools, theirs, ours, *unlike in SAME:
        if unlike:  # a formula inside a paragraph has other elements round it
            assert words(theirs, tools) == words(ours)
        else:
            assert page(theirs, tools) == page(ours), theirs


SHOWN = [
    (QUARTO, "::: {#thm-a}\nA\n:::\n::: {#lem-b}\nB\n:::\n::: lemma\nC\n:::\n@Lem-b.",
     "Theorem 1 A Lemma 1 B Lemma C Lemma 1."),
    (QUARTO, "::: {#thm-a}\nA\n:::\n[-@thm-a], [Thm @thm-a], [@thm-a; @thm-a], 见@thm-a和",
     "Theorem 1 A 1, Thm 1, Theorem 1, Theorem 1, 见Theorem 1和"),
    (QUARTO, "\\begin{align}a\\\\b\\end{align}\n\nSo $$c$$ {#eq-c} and $$d$${#eq-d}, by @eq-d",
     "a b So c (1) and d (2), by (2)"),
    (QUARTO, "::: {#fig-a}\n![](a.png){#fig-b}\n![](a.png){#fig-c}\n\nC\n:::\n@fig-c",
     "Figure 1 C Figure 1"),
    (QUARTO, "::: {#tip-a .callout-tip}\nA\n:::\n@tip-a", "Tip 1 A Tip 1"),
    (QUARTO, '::: {.content-visible when-format="pdf"}\nA\n:::\n::: {.content-hidden '
     'unless-format="html"}\nB\n:::\n::: {.content-visible when-profile="key"}\nC\n:::\n'
     '[D]{.content-hidden when-format="html"}', "B"),
    (QUARTO, "::: panel-tabset\n## A\na\n### B\n## C\nc\n:::", "A a B C c"),
    (QUARTO, "```{r}\n#| label: fig-a\n#| fig-cap: C\n#| echo: false\nx\n```\n@fig-a",
     "The code that makes this has not been run. Figure 1 C Figure 1"),
    (QUARTO, "```{r a, include=FALSE}\nx\n```\n```{r}\n#| code-fold: true\ny\n```", "Code y"),
    (QUARTO, "$a = `r b$c`$ and `{python} d`", "a = b$c and d"),
    (MYST, "```{code-cell}\n---\ntags: [remove-input]\nmystnb:\n  figure: {name: a, caption: C}\n"
     "---\nx\n```\n{numref}`a`, {numref}`Fig. %s <a>`, {ref}`this <A>`, [that](a)",
     "The code that makes this has not been run. Figure 1 C Figure 1, Fig. 1, this, that"),
    (MYST, "(a/b)=\n## Head\n{ref}`a/b` [c](a/b)", "Head c"),
    (MYST, "```{prf:axiom} T\n:label: a\nA\n```\n{prf:ref}`a`", "Axiom 1 T A Axiom 1"),
    (MYST, "```{exercise}\n:hidden:\nA\n```\nB", "B"),
    (MYST, "{doc}`the tour <other:tour>` {py:func}`~numpy.mean`", "the tour mean"),
    (VAULT, "[[1, 2]] [[a#b]] end ^c1", "[[1, 2]] a &gt; b end"),
]  # fmt: skip


def test_numbers_references_and_conditions_read_as_in_their_own_tool():
    for tools, text, shown in SHOWN:
        page(text, tools)
        assert words(text, tools) == shown, text


MARKUP = [
    (PLAIN, "> [!tip]- T\n> B", '<details class="alert alert-tip"><summary>T'),
    (PLAIN, "> [!answer]+\n> B", '<details class="answer" open>'),
    (PLAIN, "??? tip\n    B", '<details class="alert alert-tip"><summary>Tip'),
    (PLAIN, '=== "R"\n    B', '<div class="tab"><p class="tab-title">R</p><p>B'),
    (QUARTO, "::: proof\nB\n:::", '<details class="proof" open>'),
    (QUARTO, "T\n\n:   A\n\n    B\n\nU\n: C",
     "<dt>T</dt><dd><p>A</p><p>B</p></dd><dt>U</dt><dd>C</dd>"),
    (QUARTO, "::: {.a .b #c}\nB\n:::\n[d]{.e}",
     '<div class="a b" id="c"><p>B</p></div><p><span class="e">d'),
    (MYST, "````{list-table}\n:header-rows: 1\n* - a\n* - ```\n    b\n    ```\n````",
     '<table><tr><th>a</th></tr><tr><td><pre tabindex="0"><code>b</code></pre></td></tr></table>'),
    (MYST, "{download}`it <a.csv>`", '<a href="a.csv" download>it</a>'),
    (VAULT, "![[a.png|A|300]]", '<img src="a.png" alt="A" width="300">'),
]  # fmt: skip


def test_folds_lists_and_classes_keep_their_form():
    for tools, text, markup in MARKUP:
        assert markup in page(text, tools), text


MESSAGES = [
    (MYST, "A\n\n{x}`a`\n\n```{note}\n{x}`b`\n```", (3, "warning", 2, "the role {x}")),
    (MYST, "```{x} a\n:b: c\nd\n```", (1, "warning", 1, "the directive {x}")),
    (MYST, "````{note}\n:name: a\n\n:::{tip}\n$\\x$\n:::\n````", (5, "error", 0, "bad TeX")),
    (MYST, "```{math}\n:label: a\n\nb\n\\x\n```", (5, "error", 0, "bad TeX")),
    (MYST, "A\n```{solution-start}\n```", (2, "error", 0, "{solution-start} is never closed")),
    (MYST, "```{exercise-end}\n```", (1, "error", 0, "{exercise-end} ends nothing")),
    (MYST, "{ref}`nowhere/a`\n{doc}`a:b` {doc}`a:c`", (2, "notice", 2, "another site")),
    (QUARTO, "::: a\n::: a\nB\n:::\n:::", (1, "notice", 2, "the div .a")),
    (QUARTO, "A\n\n(@) B\n(@) C", (3, "notice", 1, "a list that is marked (@)")),
    (QUARTO, "| A\n| B", (1, "notice", 1, "a line block")),
    (QUARTO, "\\emph{A} $\\text{B}$ `\\emph{C}`\n\\emph{D}", (1, "notice", 2, "LaTeX's \\emph")),
    (QUARTO, "Figure \\@ref(fig:a)", (1, "notice", 1, "bookdown")),
    (MYST, "{#a}\nB", (1, "notice", 1, "attributes above a block")),
    (MYST, "<project:#a> [b](project:#a)", (1, "notice", 2, "a link to project:")),
    (QUARTO, "A\n{{< x y >}}", (2, "warning", 1, "the shortcode 'x'")),
    (QUARTO, "A\n\n::: callout-tip\nB", (3, "warning", 0, "never closed")),
    (PLAIN, "\\begin{proof}\nA\n\n$\\x$\n\\end{proof}", (4, "error", 0, "bad TeX")),
    (PLAIN, "!!! note\n\n    $\\x$", (3, "error", 0, "bad TeX")),
    (PLAIN, "\\begin{proof}\nA", (1, "warning", 0, "never closed")),
    (PLAIN, "\\begin{itemize}\n\\item a\n\\end{itemize}", (1, "notice", 1, "\\begin{itemize}")),
    (PLAIN, "A \\\\( x \\\\) and \\\\(y\\\\)", (1, "notice", 2, "mdBook")),
    (PLAIN, "```tikz\na\n```", (1, "notice", 1, "a tikz diagram is shown as its source")),
    (PLAIN, "> [!other]\n> A", (1, "notice", 1, "[!other] is not known")),
    (PLAIN, 'A\n--8<-- "b.md"', (2, "notice", 1, "--8<--")),
    (PLAIN, "{{#include a.rs}}", (1, "notice", 1, "mdBook's {{#include …}}")),
    (PLAIN, "{{< include a.md >}}", (1, "notice", 1, "the shortcode 'include'")),
    (PLAIN, "![[die.png]]", (1, "notice", 1, "only in an Obsidian vault")),
    (PLAIN, "```tikz\na\n```", (1, "notice", 1, "a tikz diagram")),
    (PLAIN, "A\n%% private %%", (2, "error", 1, "a private comment")),
    (PLAIN, "%%\nprivate\n\nand more\n%%", (1, "error", 1, "a private comment")),
    (VAULT, "A\n\nB %% private\n\nC", (3, "warning", 0, "%% is never closed")),
]


def test_what_is_not_read_gets_one_message_with_its_count_and_first_line():
    for tools, text, (*place, cause) in MESSAGES:
        (found,) = messages(text, tools)
        assert list(found[:3]) == place and cause in found[3], (text, found)


def test_what_is_not_known_keeps_its_content_and_its_classes():
    body = filled(read("```{x} a\n:class: y\nb\n```\n{z}`c`", tools=MYST))
    assert re.search(r'class="x y">\s*<p>a</p>\s*<p>b</p>.*<span class="z">c<', body, re.DOTALL)


ORDINARY = """\
% of cases, [[1, 2]], [[variance]], a ==b== c, 2^10^, H~2~O, x^[1], [a]{.b}, {x}`y` and {{ z }}.
Write to a@fig-tree.org, at 5%% or 6%%.

Term
: not a definition

+++

!!! and so on

!!! what a pity

    code

We have f
(x)=
3, with %%time and %%bash.

\\begin{proof} starts a proof.

a. A
b. B

````markdown
```{math}
::: {#thm-a}
```
````
"""


def test_text_that_only_looks_foreign_keeps_its_meaning(monkeypatch):
    ours = page(ORDINARY)
    assert [severity for _, severity, *_ in messages(ORDINARY)] == ["notice"]  # of \begin{proof}
    monkeypatch.setattr(dialects, "choose", lambda *arguments, **keywords: ())
    assert ours == page(ORDINARY)


def test_text_that_only_looks_like_our_own_syntax_keeps_its_meaning():
    for text, markup in {
        "# T\n## The set {#A, #B}": 'id="the-set-a-b">The set {#A, #B}',
        "# T\n## Ask @fig-newton": 'id="ask-fig-newton"',
        "(a) Left. (b) Right.\n\n(b) again": "<p>(a) Left. (b) Right.</p><p>(b) again</p>",
        f"{TABLE}: x | y": "<td>: x</td><td>y</td>",
        "//a[@id='b']": "//a[@id='b']",
    }.items():
        assert markup in page(text), text


def test_a_notebook_has_formulas_between_doubled_backslashes():
    def notebook(source):
        cells = [{"cell_type": "markdown", "source": source}]
        return page(json.dumps({"nbformat": 4, "cells": cells}), file="a.ipynb")

    assert notebook(r"A \\(x_1\\) B \\[y_2\\] C") == notebook(r"A \(x_1\) B \[y_2\] C")


def test_a_note_with_no_foreign_sign_is_read_in_no_dialect():
    text = "# A\n\n$$\n\\begin{aligned} a \\\\[2pt] b \\end{aligned}\n$$\n\n::: proof\n[@b]\n:::\n"
    assert dialects.choose(text, {}, (), has_outputs=False) == ()


@pytest.fixture
def root(tmp_path):
    files = {
        "secret.md": "SECRET",
        "course/dir/_a.md": "---\ntitle: Not shown\n---\nA\n\n$\\x$\n",
        "course/dir/_loop.qmd": "{{< include _loop.qmd >}}",
        "course/parts/b.md": "```{include} c.md\n```",
        "course/parts/c.md": "one\nSTART\ntwo\nEND\nthree\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / "course"


def test_includes_keep_their_own_lines_and_stay_in_the_project(root):
    for tools, form in ((QUARTO, "{{< include %s >}}"), (MYST, "```{include} %s\n```")):
        (problem,) = read("X\n\n" + form % "_a.md", tools=tools, root=root).problems
        assert problem.place == "dir/_a.md:6"
        assert words(form % "/parts/c.md", tools, root=root) == "one START two END three"
        for path in ("../../secret.md", "/../secret.md", "..\\..\\secret.md"):
            note = read(form % path, tools=tools, root=root)
            assert "outside the project" in note.problems[0].message
            assert "SECRET" not in filled(note)
    assert "itself" in messages("{{< include _loop.qmd >}}", QUARTO, root=root)[0][3]


def test_an_include_takes_the_part_that_its_options_choose(root):
    for directive, shown in {
        "{include} ../parts/b.md": "one START two END three",
        "{include} ../parts/c.md\n:start-after: START\n:end-before: END": "two",
        "{literalinclude} ../parts/c.md\n:lines: 1,4-": "one END three",
    }.items():
        assert words(f"```{directive}\n```", MYST, root=root) == shown


def test_references_links_and_counts_cross_the_notes_of_a_site(tmp_path):
    files = {
        "a.qmd": "# A\n\n@thm-b\n\n::: box\n{{< include _part.qmd >}}\n:::\n",
        "_part.qmd": "::: box\nPart\n:::\n",
        "b.qmd": "# B\n\n::: {#thm-b}\nB\n:::\n\n::: box\n:::\n",
        "c.md": "# C\n\n{ref}`that <Thm-B>`, {doc}`b`, @fig-handle\n",
        ".obsidian/app.json": "{}",
        "d.md": "# D\n\n[[variance]] ![[die.png]] %% PRIVATE %%\n",
        "deep/Variance.md": "# V\n",
        "img/die.png": "",
    }
    done = cutline("build", write(tmp_path, files), "--pages", "*.qmd", "--strict")
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("the div .box") == 1 and "3 times" in done.stderr
    pages = {path.stem: path.read_text("utf-8") for path in (tmp_path / "site").glob("*.html")}
    assert re.search(r'href="b.html#thm-b"[^>]*>Theorem\s1', pages["a"]) and "Part" in pages["a"]
    assert re.search(
        r'href="b.html#thm-b"[^>]*>that</a>, <a href="b.html">B</a>, @fig-h', pages["c"]
    )
    assert 'href="deep/Variance.html"' in pages["d"] and 'src="img/die.png"' in pages["d"]
    assert "PRIVATE" not in pages["d"] and "_part" not in pages


def test_cells_are_listed_in_reading_order_wherever_they_stand(root):
    def cell(number):
        return f"```{{python}}\n{number}\n```\n"

    (root / "dir/_cell.qmd").write_text(cell(2))
    quarto = (
        f"{cell(1)}{{{{< include _cell.qmd >}}}}\n::: hidden\n{cell(3)}:::\n"
        f"\\begin{{proof}}\n{cell(4)}\\end{{proof}}\n{cell(5)}"
    )
    myst = f"{cell(1)}````{{note}}\n{cell(2)}````\n{cell(3)}```{{code-cell}}\n4\n```\n{cell(5)}"
    for tools, text in ((QUARTO, quarto), (MYST, myst)):
        cells = read(text, tools=tools, root=root).cells
        assert [cell.source.strip() for cell in cells] == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize("name", ["", "python", "python3", "Python", "py", "ipython", "ipython3"])
def test_a_cell_is_python_under_any_of_its_names(name):
    (cell,) = read(f"```{{code-cell}} {name}\n1\n```", tools=MYST).cells
    assert cell.is_runnable
