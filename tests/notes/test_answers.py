"""However an answer is spelt, `omit` leaves it out, or says that it has not."""

from parsed import MYST, PLAIN, QUARTO, filled, read

ANSWERS = [
    (PLAIN, "\\begin{solution}\nSECRET\n\\end{solution}"),
    (PLAIN, "> [!tip]- Show the answer\n> SECRET"),
    (PLAIN, '??? success "Solution 2"\n    SECRET'),
    (PLAIN, "!!! solution\n    SECRET"),
    (QUARTO, "::: {#sol-a}\nSECRET\n:::"),
    (QUARTO, "::: {.box .solution}\nSECRET\n:::"),
    (QUARTO, "::: {.callout-note .answer}\nSECRET\n:::"),
    (QUARTO, '::: {.callout-tip collapse="true"}\n## Solution\nSECRET\n:::'),
    (QUARTO, "::: {.callout-tip}\n## Look {.solution}\nSECRET\n:::"),
    (QUARTO, "::: panel-tabset\n## Question\nQ\n\n## Answer\nSECRET\n:::"),
    (QUARTO, "It is [SECRET]{.answer}."),
    (QUARTO, "```{.python .solution}\nSECRET\n```"),
    (MYST, "```{exercise}\n:label: a\nQ\n```\n```{solution} a\nSECRET\n```"),
    (MYST, "```{solution-start}\n```\n```{code-cell}\nSECRET\n```\n```{solution-end}\n```"),
    (MYST, ":::{admonition} Solution to {ref}`a`\n:class: dropdown\nSECRET\n:::\n(a)=\n# A"),
    (MYST, "```{dropdown} 答案\nSECRET\n```"),
    (MYST, "```{code-block} python\n:class: solution\nSECRET\n```"),
    (MYST, "```{image} SECRET.png\n:class: answer\n```"),
    (PLAIN, "::: answers\nSECRET\n:::\n::: solutions\nSECRET\n:::\n::: sol\nSECRET\n:::"),
    (PLAIN, "::: details Solution\nSECRET\n:::\n::: proof Answer (a)\nSECRET\n:::"),
    (PLAIN, "<details><summary>Solution</summary>\n\nSECRET\n\n</details>"),
    (PLAIN, "<details>\n\n<summary>Show <b>answer</b></summary>\nSECRET\n</details>"),
    (PLAIN, "> [!note] **Solution**: use Bayes\n> SECRET"),
    (PLAIN, '> [!example]- Solution\n> SECRET\n\n!!! example "Solution"\n    SECRET'),
    (PLAIN, "Q? \\begin{solution} SECRET \\end{solution}"),
    (PLAIN, "\\begin{solutionorbox}[1in]\nSECRET\n\\end{solutionorbox}"),
    (PLAIN, '<pre>a = <span class="answer">SECRET</span></pre>'),
    (PLAIN, '![It is <span class="answer">SECRET</span>](a.png){#a}'),
    (PLAIN, "[SECRET]{.answer}, `SECRET`{.answer} and [SECRET](SECRET.csv){.answer}"),
    (PLAIN, "```python {.solution}\nSECRET\n```\n```{.python .solution}\nSECRET\n```"),
    (PLAIN, "```{toggle}\n:class: solution\nSECRET\n```"),
    (QUARTO, "`SECRET`{.answer} and [SECRET](SECRET.csv){.answer}"),
    (QUARTO, '::: {class="box solution"}\nSECRET\n:::'),
    (QUARTO, "```{solution}\nSECRET\n```"),
    (QUARTO, "A <!-- B\n\n* SECRET\n--> C <!-- D\n\nSECRET --> E"),
    (MYST, "```{math}\n:class: solution\n\\text{SECRET}\n```"),
    (MYST, "```{figure} SECRET.png\n:figclass: solution\n```"),
    (MYST, "```{code-cell}\n:class: solution\nSECRET\n```"),
]


def test_an_answer_in_any_spelling_is_omitted():
    for tools, text in ANSWERS:
        kept, omitted = (read(text, tools=tools, answers=mode) for mode in ("keep", "omit"))
        assert "SECRET" in filled(kept), text
        assert "SECRET" not in filled(omitted) + str(omitted.sections) + omitted.description, text
        assert [p for p in omitted.problems if "cell is not run" not in p.message] == [], text


def test_what_is_only_about_solutions_stays():
    for text in (
        "> [!note] Solution of the heat equation\n> KEPT",
        "::: definition Solution\nKEPT\n:::",
        "<details><summary>Why this answer matters</summary>KEPT</details>",
        "Answer all questions. KEPT",
        '<p class="answer-space">KEPT</p>',
    ):
        note = read(text, answers="omit")
        assert "KEPT" in filled(note) and note.problems == (), text


UNMARKED = [
    (PLAIN, "## Solution 2", "notice", "{.answer}"),
    (PLAIN, "**Solution.** Two.", "notice", "::: answer"),
    (PLAIN, "答案：二。", "notice", "::: answer"),
    (PLAIN, "/// details | Solution\nTwo.\n///", "notice", "::: answer"),
    (PLAIN, "A <!-- B\n\nC -->", "warning", "a line of its own"),
    (PLAIN, '<div class="model-answer">Two.</div>', "warning", "blocks.model-answer.answer"),
    (PLAIN, '<ul><li class="answer">A<li>B</ul>', "warning", "</li>"),
    (QUARTO, "::: myanswers\nTwo.\n:::", "warning", "blocks.myanswers.answer"),
]


def test_a_sheet_names_what_may_be_an_answer_and_is_published():
    for tools, text, severity, fix in UNMARKED:
        kept, omitted = (read(f"Q\n\n{text}", tools=tools, answers=m) for m in ("keep", "omit"))
        (problem,) = set(omitted.problems) - set(kept.problems)
        assert (problem.line, problem.severity) == (3, severity) and fix in problem.hint, text


def test_nothing_is_said_of_what_stands_inside_an_answer():
    text = '::: answer\n## Solution\n**Answer:** <b class="my-answer">two</b>\n:::'
    assert read(text, answers="omit").problems == ()
