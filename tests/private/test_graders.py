"""The stubs are those that nbgrader 0.9 and Otter 7 write, by their manuals and their output."""

import json

import pytest

from ipynb import AS_PAGES, code, notebook, printed, text
from private_spellings import otter, raw

NBGRADER = "# YOUR CODE HERE\nraise NotImplementedError()"
GRADED = {"nbgrader": {"solution": True}}


def students(project, *cells, **metadata):
    """With no settings: the sources of the copy's cells, and the page's text."""
    files = {"a.ipynb": notebook(*cells, **metadata), "index.md": "[a](a.ipynb)"}
    assert project.build(AS_PAGES | files) == []
    copy = json.loads(project.text("a.ipynb"))
    (page,) = project.page("a.html").values("article", "text")
    return ["".join(cell["source"]) for cell in copy["cells"]], page


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (
            [
                code(
                    'def f(n):\n    """Doc."""\n    ### BEGIN SOLUTION\n    1\n    ### END SOLUTION'
                )
            ],
            ['def f(n):\n    """Doc."""\n    # YOUR CODE HERE\n    raise NotImplementedError()'],
        ),
        ([code("x = 1", **GRADED), text("One.", **GRADED)], [NBGRADER, "YOUR ANSWER HERE"]),
        (
            [text("Why?\n=== BEGIN SOLUTION ===\nSo.\n=== END SOLUTION ===\nMore.", **GRADED)],
            ["Why?\nYOUR ANSWER HERE\nMore."],
        ),
        ([code("a()\n### BEGIN HIDDEN TESTS\nb()\n### END HIDDEN TESTS\nc()")], ["a()\nc()"]),
        ([code("a()\n### AUTOTEST b()")], ["a()"]),
        (  # a student's version is not stubbed again
            [code(f"x = 1\n{NBGRADER}", nbgrader={"solution": True, "checksum": "0"})],
            [f"x = 1\n{NBGRADER}"],
        ),
        (
            otter("SOLUTION", code("a, b[0] = 1, 2 # SOLUTION\nif a:\n    f(x=1) # SOLUTION")),
            ["a, b[0] = ...\nif a:\n    ..."],
        ),
        (
            otter("SOLUTION", code("seed(1) # SEED\n# BEGIN SOLUTION\n1\n# END SOLUTION\ng()")),
            ["...\ng()"],
        ),
        (
            otter(
                "SOLUTION",
                code('f(1) # SOLUTION NO PROMPT\n""" # BEGIN PROMPT\nf(…)\n""" # END PROMPT'),
            ),
            ["f(…)"],
        ),
        (
            [
                raw("# BEGIN QUESTION\nmanual: true"),
                text("Why?"),
                *otter("SOLUTION", text("So."))[1:],
            ],
            ["Why?", "_Type your answer here, replacing this text._"],
        ),
        (
            [raw("# ASSIGNMENT CONFIG\nseed:\n  variable: s\n  student_value: 9"), code("s = 4")],
            ["s = 9"],
        ),
        (
            [
                text("Q\n\n```\nBEGIN QUESTION\nname: q\n```"),
                code("## Test ##\nf()"),
                text("**SOLUTION:** So."),
            ],
            ["Q\n", "_Type your answer here, replacing this text._"],
        ),
    ],
)
def test_students_get_what_the_grader_gives_them(project, cells, expected):
    sources, page = students(project, *cells)
    assert sources == expected
    assert all(line.strip("_ ") in page for line in "\n".join(expected).split("\n"))


def test_r_has_its_own_stubs(project):
    cells = otter("SOLUTION", code("x <- 2 # SOLUTION"))
    sources, _ = students(project, *cells, code("1", **GRADED), kernelspec={"language": "R"})
    assert sources[0] == "x <- NULL # YOUR CODE HERE"


def test_outputs_are_cleared_from_the_first_solution_on(project):
    cells = [
        code(source, printed(word))
        for source, word in (("a", "ONE"), ("b = 2 # SOLUTION", "TWO"), ("b", "THREE"))
    ]
    _, page = students(project, *cells)
    for shown in (page, project.text("a.ipynb")):
        assert [word in shown for word in ("ONE", "TWO", "THREE")] == [True, False, False]
    assert project.build({"site.toml": AS_PAGES["site.toml"] + "answers = 'keep'"}) == []
    kept = project.page("a.html")
    assert "b = ..." in kept.values("pre", "text")[2]
    assert [one.strip() for one in kept.values("pre", "text", "details")] == ["b = 2", "TWO"]
    assert "THREE" in project.text("a.html")


def test_a_region_that_is_never_closed_is_private_to_the_end_of_its_cell(project):
    cells = [code("a\n### BEGIN SOLUTION\nSECRET"), code("SECRET\n### END SOLUTION"), text("KEPT")]
    problems = project.build(AS_PAGES | {"a.ipynb": notebook(*cells)})
    assert [p.split(": warning: ")[0] for p in problems] == ["a.ipynb:cell 1:2", "a.ipynb:cell 2:2"]
    assert "SECRET" not in project.text("a.html") and "KEPT" in project.text("a.html")


def test_marks_that_the_course_has_renamed_are_read(project):
    config = """c.ClearHiddenTests.begin_test_delimeter = "DÉBUT"
c.ClearHiddenTests.end_test_delimeter = 'FIN DU TEST'
# c.ClearSolutions.begin_solution_delimeter = 'a()'"""
    sheet = json.dumps(
        json.loads(notebook(code("a()\n# DÉBUT\nb()\n# FIN DU TEST"))), ensure_ascii=False
    )
    project.build({"nbgrader_config.py": config, "a.ipynb": sheet, "index.md": "[a](a.ipynb)"})
    assert json.loads(project.text("a.ipynb"))["cells"][0]["source"] == ["a()"]
