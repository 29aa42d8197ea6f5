"""What is an answer, what only looks like one, and what stops a build until its author says."""

import pytest

from ipynb import code, notebook, text
from parsed import MYST, PLAIN, QUARTO, filled, read


def test_what_is_only_about_solutions_stays():
    for source in (
        "> [!note] Solution of the heat equation\n> KEPT",
        "::: definition Solution\nKEPT\n:::",
        "<details><summary>Why this answer matters</summary>KEPT</details>",
        "Answer all questions. KEPT",
        '<p class="answer-space">KEPT</p>',
        "```python\n# solution vector\nKEPT = 1\n```",
        "KEPT\n\n**Answer:**\n\n## Next",
        "**Answer:** _Type your answer here._\n\n**Answer:** ______\n\n---\n\nKEPT",
        "## Solution {.not-answer}\nKEPT",
        "::: details Solution {.not-answer}\nKEPT\n:::",
        "::: not-answer\n**Answer:** KEPT\n:::",
        '<details class="not-answer"><summary>Solution</summary>KEPT</details>',
        "```python {.not-answer}\n# Solution\nKEPT = 1 # SOLUTION\n```",
    ):
        note = read(source, answers="omit")
        assert "KEPT" in filled(note) and note.problems == (), source


@pytest.mark.parametrize(
    ("tools", "source", "fix"),
    [
        (PLAIN, "## Solution 2", "{.not-answer}"),
        (PLAIN, "### Exercise 3: Worked solution", "{.answer}"),
        (PLAIN, "**Solution.** Two.", "::: answer"),
        (PLAIN, "**Answer:**\n\nTwo.", "::: answer"),
        (PLAIN, "答案：二。", "::: answer"),
        (PLAIN, "/// details | Solution\nTwo.\n///", "::: answer"),
        (PLAIN, "![Solution](a.png){#a}", "{.answer}"),
        (PLAIN, "```python\n# Solution\nx = 2\n```", "{.answer}"),
        (PLAIN, '<div class="model-answer">Two.</div>', "blocks.model-answer.answer"),
        (PLAIN, "[Two]{.ans}", "blocks.ans.answer"),
        (PLAIN, "<div>\n=== BEGIN SOLUTION ===\nTwo\n=== END SOLUTION ===\n</div>", "own"),
        (PLAIN, "::: myanswers\nTwo.\n:::", "blocks.myanswers.answer"),
        (QUARTO, "::: myanswers\nTwo.\n:::", "blocks.myanswers.answer"),
        (MYST, "```{code-cell}\n:tags: [my-solution]\n2\n```", "blocks.my-solution.answer"),
        (MYST, "```{code-cell}\n# %load solutions/a.py\n2\n```", "`not-answer`"),
    ],
)
def test_what_may_be_an_answer_is_an_error_where_answers_are_omitted(tools, source, fix):
    kept, omitted = (read(f"Q\n\n{source}", tools=tools, answers=m) for m in ("keep", "omit"))
    (problem,) = set(omitted.problems) - set(kept.problems)
    assert problem.line in (3, 4) and problem.severity == "error" and fix in problem.hint


@pytest.mark.parametrize("start", ["::: answer-key", "::: solution-1", "::: {.answer-key}"])
def test_an_unknown_kind_that_is_named_as_an_answer_is_omitted(project, start):
    project.build({"a.md": f"---\nanswers: omit\n---\nKEPT\n\n{start}\nSECRET\n:::"})
    assert "KEPT" in project.text("a.html") and "SECRET" not in project.text("a.html")


def test_nothing_is_said_of_what_stands_inside_an_answer():
    source = '::: answer\n## Solution\n**Answer:** <b class="my-answer">two</b>\n:::'
    assert read(source, answers="omit").problems == ()


def test_each_doubt_is_named_and_nothing_is_written_until_all_are_settled(project):
    def sheet(*tags):
        cells = [text("## Solution\nTWO", tags=tags), code("# Answer\nx = 'THREE'", tags=tags)]
        return {"a.ipynb": notebook(text("# Week 1"), *cells)}

    project.write({"site.toml": "answers = 'omit'\npages = '*.ipynb'"})
    problems = project.build(sheet(), keep_going=True)
    assert [p.split(": error: ")[0] for p in problems] == ["a.ipynb:cell 2:1", "a.ipynb:cell 3:1"]
    assert not project.site.exists()
    for tag, is_shown in (("not-answer", True), ("answer", False)):
        assert project.build(sheet(tag)) == []
        assert [word in project.text("a.html") for word in ("TWO", "THREE")] == [is_shown] * 2


def test_the_settings_settle_a_class(project):
    note = {"a.md": '---\nanswers: omit\n---\n<p class="myanswers">TWO</p>'}
    for is_answer in ("true", "false"):
        assert project.build(note | {"site.toml": f"blocks.myanswers.answer = {is_answer}"}) == []
        assert ("TWO" in project.text("a.html")) == (is_answer == "false")


@pytest.mark.parametrize("line", ["Answers: omit", "answer: omit", "solutions: Omit"])
def test_a_near_miss_of_the_key_is_obeyed(project, line):
    assert project.build({"a.md": f"---\n{line}\n---\n::: answer\nTWO\n:::"}) == []
    assert "TWO" not in project.text("a.html")


@pytest.mark.parametrize("front", ["answers: hide\n---", "draft: true\na: [\n---", "draft: true"])
def test_going_on_past_bad_front_matter_publishes_nothing_private(project, front):
    files = {"a.md": f"---\n{front}\n\n::: answer\nTWO\n:::", "b.md": "Fine."}
    assert any(": error: " in problem for problem in project.build(files, keep_going=True))
    assert "b.html" in project.pages()
    assert not any("TWO" in project.text(page) for page in project.pages())


def test_an_element_that_is_never_closed_is_withheld_to_the_end_of_its_block():
    note = read('> <div class="answer">\n>\n> SECRET\n\nKEPT', answers="omit")
    assert "SECRET" not in filled(note)
    assert [problem.severity for problem in note.problems] == ["warning"]
