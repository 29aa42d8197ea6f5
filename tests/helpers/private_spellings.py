"""Every way to keep something from students. `@@` stands for the secret, and no other word may.

Each table is by the tool whose folder the text stands in; "" is read in any.
"""

from ipynb import code, display, printed, text

ANSWERS = {
    "": [
        "::: answer\n@@\n:::",
        "::: tabs\n::: tab Question\nQ\n:::\n::: tab Solution\n@@\n:::\n:::",
        '=== "Question"\n    Q\n\n=== "Answer"\n    @@',
        "::: margin Answer\n@@\n:::",
        "::: answer\n![](https://youtu.be/@@)\n:::",
        "<p>Q</p>\n::: answer\n<div>@@</div>\n:::",
        "::: solutions\n@@\n:::",
        "::: quiz\n- [x] A\n\n  > @@\n  >\n  > @@[^q@@]\n- [ ] B\n> @@\n:::\n\n[^q@@]: @@",
        "::: quiz {answer=1}\nQ\n\n::: feedback\n@@\n:::\n\n::: answer\n@@\n:::\n:::",
        "::: proof {.answer}\n@@\n:::",
        "::: details Solution\n@@\n:::",
        "::: exercise\nQ\n\n(a) One\n\n    ::: soln\n    @@\n    :::\n\n(b) Two\n:::",
        "::: answer\nSee[^k@@] and [this][l@@].\n:::\n\n[^k@@]: @@\n\n[l@@]: https://example.org/@@",
        "\\begin{solution}\n@@\n\\end{solution}",
        "\\begin{solutionorbox}[1in]\n@@\n\\end{solutionorbox}",
        "Q? \\begin{solution} @@ \\end{solution}",
        "> [!tip]- Show the answer\n> @@",
        "> [!note] **Solution**: use Bayes\n> @@\n> ```\n> @@\n> ```",
        '??? success "Solution 2"\n    @@',
        '!!! example "Solution"\n    @@',
        "<details><summary>Worked solution</summary>\n\n@@\n\n</details>",
        "<details>\n\n<summary>💡 <b>Solution</b></summary>\n@@\n</details>",
        "<details><summary>Answer key</summary>@@</details>",
        '<div class="box solution-1"><div>a</div>\n\n@@\n\n</div>',
        '<pre>a = <span class="answer">@@</span></pre>',
        "It is [@@]{.answer}, `@@`{.answer} and [@@](https://example.org/@@){.answer}.",
        "- It is [one\n  @@\n  two]{.answer} so.",
        "| a | b |\n|---|---|\n| [@@]{.answer} | [@@]{.answer} |",
        "| a |\n|---|\n| @@ |\n\n: Values {.answer}",
        "```python {.solution}\n@@\n```",
        "```{.python .solution}\n@@\n```",
        "### Part {.solution}\n\n#### Under it\n\n@@\n\n### Next",
        "So $x = \\class{answer}{\\text{@@}} + 1$.",
        "$$\n\\frac{\\class{answer}{\n\\text{@@}}}{2}\n$$",
        "$\\newcommand{\\ans}[1]{\\class{answer}{#1}}$\n\nSo $\\ans{\\text{@@}}$.",
        "Q\n=== BEGIN SOLUTION ===\n@@\n=== END SOLUTION ===",
        "1. Q\n   === BEGIN SOLUTION ===\n   @@\n2. @@\n\n@@\n=== END SOLUTION ===",
        "```python\ndef f():\n    ### BEGIN SOLUTION\n    return '@@'\n    ### END SOLUTION\n```",
        "```python\nx = '@@' # SOLUTION\n```",
        '```python tags=["solution"]\n@@\n```',
        '<!-- #region tags=["solution"] -->\n@@\n<!-- #endregion -->',
        '<!-- #region nbgrader={"solution": true} -->\n@@\n<!-- #endregion -->',
        "```otter\n# BEGIN SOLUTION\n```\n\n@@\n\n```otter\n# END SOLUTION\n```",
        "<!-- # BEGIN SOLUTION -->\n\n@@\n\n<!-- # END SOLUTION -->",
    ],
    "quarto": [
        "::: {#sol-@@}\n@@\n:::",
        "::: {.box .answer-key}\n@@\n:::",
        '::: {.callout-tip collapse="true"}\n## Solution\n@@\n:::',
        "::: {.callout-tip}\n## Look {.solution}\n@@\n:::",
        "::: panel-tabset\n## Question\nQ\n\n## Answer\n@@\n\n## More\nM\n:::",
        "```{solution}\n@@\n```",
        "```{r}\n#| code-fold: true\n#| code-summary: Solution\n@@\n```",
        "```{r, solution=TRUE}\n@@\n```",
        "```{r}\nx <- '@@' # SOLUTION\n```",
    ],
    "myst": [
        "```{solution-start}\n```\n```{code-cell} r\n@@\n```\n```{solution-end}\n```",
        "```{dropdown} 答案\n@@\n```",
        ":::{admonition} Solution to Exercise 3\n:class: dropdown\n@@\n:::",
        "```{code-block} python\n:class: solution\n@@\n```",
        "```{math}\n:class: solution\n\\text{@@}\n```",
        '+++ {"tags": ["solution"]}\n\n@@\n\n+++',
        "+++\n---\ntags: [solution]\n---\n\n@@\n\n+++",
        "```{code-cell} r\n---\nnbgrader:\n  solution: true\n---\n@@\n```",
        "```{code-cell} r\n:tags: [soln]\n@@\n```",
    ],
    "obsidian": ["> [!answer]-\n> @@"],
}
SPEAKERS = {
    "": [
        "::: notes\n@@\n:::",
        '<aside class="notes">\n\n@@\n\n</aside>',
        '<div class="notes">@@</div>',
        '<details><summary>Solution</summary><aside class="notes">@@</aside></details>',
    ],
    "quarto": ["::: {.notes}\n@@\n:::"],
}
NEVER = {
    "": [
        "<!-- @@ -->",
        "A <!-- @@ --> B <!-- C\n\n* @@\n--> D",
        "<pre>a<!-- @@ --></pre>",
        "::: answer\nA <!-- @@ -->\n:::",
        "[//]: # (@@)",
        "Grader: BEGIN\xa0MARK\xa0SCHEME\n@@\nEND\xa0MARK\xa0SCHEME",
        "=== BEGIN MARK SCHEME ===\n@@\n\n```\n@@\n```\n=== END MARK SCHEME ===",
        "```python\nf()\n### BEGIN HIDDEN TESTS\n@@\n### END HIDDEN TESTS\n```",
        "```otter\n# ASSIGNMENT CONFIG\nname: @@\n```",
        "```otter\n# BEGIN TESTS\n```\n\n```python\n@@\n```\n\n```otter\n# END TESTS\n```",
        "<!-- #raw -->\n# BEGIN QUESTION\nname: @@\n<!-- #endraw -->",
        '```python tags=["remove-cell"]\n@@\n```',
        '<!-- #region tags=["remove_cell"] -->\n@@\n<!-- #endregion -->',
    ],
    "quarto": [
        "::: {.content-hidden}\n@@\n:::",
        '::: {.content-visible when-profile="teacher"}\n@@\n:::',
        '::: {.content-visible when-meta="key"}\n@@\n:::',
        '::: {.content-hidden when-meta="students"}\n@@\n:::',
        '::: {.content-hidden when-format="pdf" when-format="html"}\n@@\n:::',
        '<div class="content-hidden">\n\n@@\n\n</div>',
        'A [@@]{.content-visible when-format="pdf"} B `@@`{=latex}',
        '```{.python .content-hidden when-format="html"}\n@@\n```',
        '### Key {visibility="hidden"}\n\n@@\n\n#### Under it\n\n@@\n\n### Next',
        "### Key {.hidden}\n\n@@\n\n### Next",
        "```{=latex}\n@@\n```",
        "```{comment}\n@@\n```",
        "```{r}\n#| include: false\n@@\n```",
        "```{r}\n#| classes: content-hidden\n@@\n```",
        "```{r}\n#| tags: [hide-cell]\n@@\n```",
        "```{r, include=params$key}\n@@\n```",
    ],
    "myst": [
        "% @@",
        '+++ {"tags": ["remove-cell"]}\n\n@@\n\n+++',
        '+++ {"part": "key"}\n\n@@\n\n+++',
        "```{exercise}\n:hidden:\n@@\n```",
        "```{solution-start}\n:hidden:\n```\n@@\n```{solution-end}\n```",
        "```{only} latex\n@@\n```",
        "```{raw} latex\n@@\n```",
        "```{raw-cell}\n@@\n```",
        "```{code-cell} r\n:tags: [remove-cell]\n@@\n```",
    ],
    "obsidian": ["A %% @@ %% B", "%%\n\n@@\n\n%%"],
}


def raw(source, **metadata):
    return text(source, **metadata) | {"cell_type": "raw"}


def result(source, **metadata):
    return code(source, printed("@@\n"), **metadata)


def otter(name, *cells):
    question = [raw("# BEGIN QUESTION\nname: q"), raw(f"# BEGIN {name}"), *cells]
    return [*question, raw(f"# END {name}"), raw("# END QUESTION")]


_NOTES = {"slideshow": {"slide_type": "notes"}}
_VIEW = {"application/vnd.jupyter.widget-view+json": {"model_id": "fold"}}
_CHART = {"application/vnd.plotly.v1+json": {"data": [{"y": [1], "name": "@@"}]}}
_TRACEBACK = ["Cell In[1], line 2, in f()", "      1 def f():", "----> 2     1 / '@@'", "", "E: e"]
_ERROR = {"output_type": "error", "ename": "E", "evalue": "e", "traceback": _TRACEBACK}

#: These are runs of a notebook's cells.
CELL_ANSWERS = {
    "": [
        [text("@@", tags=["Solution"]), result("'@@'", tags=["answer"])],
        [text("@@", tags=["solution-1"])],
        [result("'@@'", tags=["answer_key", "remove-input"])],
        [text("Q", solution2="hidden", solution2_first=True), result("'@@'", solution2="hidden")],
        [result("#@title Solution { display-mode: 'form' }\n'@@'", cellView="form")],
        [result("#| code-summary: Solution\n#| code-fold: true\n'@@'")],
        [text("<details><summary>Solution</summary>"), result("'@@'"), text("@@\n</details>")],
        [text("::: answer"), result("'@@'"), text("@@\n:::")],
        [text("### Part {.answer}"), result("'@@'"), text("@@"), text("### Next")],
        [code("show()", display(_CHART), tags=["answer"])],
        [code("show()", display({"text/markdown": "Q\n\n> [!answer]\n> @@"}))],
        [code("show('::: answer\\n@@\\n:::')", tags=["remove-input"]), text("[@@]{.answer}")],
        [code("def f():\n    1 / '@@'", tags=["solution"]), code("f()", _ERROR)],
        [
            code("def g():\n    warn('w')  # @@", tags=["solution"]),
            code("g()", printed("1.py:2: UserWarning: w\n  warn('w')  # @@\n", "stderr")),
        ],
        [result("def f(n):\n    ### BEGIN SOLUTION\n    return '@@'\n    ### END SOLUTION")],
        [result("'@@'", nbgrader={"solution": True}), result("later()")],
        [text("@@", nbgrader={"solution": True})],
        [result("x = '@@' #\xa0SOLUTION")],
        [text("@@", tags=["otter_assign_solution_cell"])],
        otter(
            "SOLUTION", text("@@"), result("'@@'"), text("Q", tags=["otter_include"]), text("@@")
        ),
    ],
    "quarto": [[text("::: {.solution}"), result("'@@'"), text("@@"), text(":::")]],
    "myst": [[text("```{solution-start}\n```"), result("'@@'"), text("```{solution-end}\n```")]],
}
CELL_SPEAKERS = {
    "": [
        [text("@@", **_NOTES)],
        [text("A", tags=["answer"]), result("'@@'", tags=["answer"], **_NOTES)],
    ]
}
CELL_NEVER = {
    "": [
        [text("@@", tags=["remove-cell"])],
        [result("'@@'", tags=["remove-cell"])],
        [result("# HIDDEN\n'@@'")],
        [result("shown()", tags=["remove-output"])],
        [result("shown()", output=False)],
        [code("shown()", printed("@@", "stderr"), tags=["remove-stderr"])],
        [code("shown()", printed("/Users/@@/a.py:1: W\nC:\\Users\\A @@\\a.py: W", "stderr"))],
        [code("shown()", display({"text/html": "<b>A</b><!-- @@ -->"}))],
        [code("shown()", display(_VIEW | {"text/plain": "Accordion('@@')"}))],
        [code("shown()", display(_CHART), tags=["remove-output"])],
        [raw("@@", raw_mimetype="text/latex")],
        [result("f()\n### BEGIN HIDDEN TESTS\n'@@'\n### END HIDDEN TESTS")],
        [raw("# ASSIGNMENT CONFIG\nname: @@"), code("# IGNORE\n'@@'"), code("a()\n'@@' # IGNORE")],
        otter("TESTS", result("# HIDDEN\n'@@'")),
    ],
    "quarto": [
        [text("::: content-hidden"), result("'@@'"), text("@@\n:::")],
        [
            code("#| output: asis\nopen()", printed("::: {.content-hidden}\n")),
            text("@@"),
            code("#| output: asis\nclose()", printed(":::\n")),
        ],
    ],
}

#: Code that is run, and computes its secret, so that only its outputs have it.
RUN_ANSWERS = [
    "n = w.IntSlider(1, 1, 2, description=SECRET)\n"
    "display(w.interactive_output(lambda n: print(n), {'n': n}))\n"
    "w.Accordion([w.VBox([n, w.Label('Move it')])], titles=('Answer',))",
    'w.interact(lambda n: display(Markdown(f"Q {n}\\n\\n{FOLD}\\n{SECRET} {n}\\n:::")), n=(1, 3));',
    'w.Accordion([w.HTML(SECRET), w.HTML("Hint")], titles=("Solution", "Hint"))',
    "w.Accordion([w.interactive(lambda n: print(SECRET, n), n=(1, 2))], titles=('Answer',))",
    "def show(n):\n"
    "    plt.plot([0, n]); plt.show()\n"
    "    display(Markdown(FOLD)); plt.plot([n, 0]); plt.title(SECRET); plt.show()\n"
    "    display(Markdown(':::'))\n"
    "w.interact(show, n=(1, 2));",
    "def tabs(n):\n"
    "    display(w.Tab([w.Label(f'Q {n}'), w.Label(f'{SECRET} {n}')], titles=('Q', 'Solution')))\n"
    "w.interact(tabs, n=(1, 2));",
    "def charts(n):\n"
    "    show = lambda x: display({'application/vnd.plotly.v1+json': {'data': [x]}}, raw=True)\n"
    "    show({'y': [n]}); display(Markdown(FOLD)); show({'text': [SECRET] * 30})\n"
    "    display(Markdown(':::'))\n"
    "w.interact(charts, n=(1, 2));",
]
RUN_NEVER = [
    'w.interact(lambda n: display(Markdown(f"Q {n} <!-- {SECRET} -->")), n=(1, 2));',
    "print('public')\n### BEGIN HIDDEN TESTS\nprint(SECRET)\n### END HIDDEN TESTS",
]
