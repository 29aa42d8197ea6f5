"""What is published of a notebook or another source that a note links to or includes."""

import json
from urllib.request import urlopen

import nbformat
import pytest

from cutline.cells.kernel import open_session, own_kernel
from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout
from ipynb import code, display, image, notebook, printed, text
from support import Html, snapshot

REMOVED = {"tags": ["remove-cell"]}
LINK = {"index.md": "[a](a.ipynb)"}


def sources(project):
    copy = json.loads(project.text("a.ipynb"))
    nbformat.validate(copy)
    return ["".join(cell["source"]) for cell in copy["cells"]]


def errors(problems):
    return [problem for problem in problems if ": notice: " not in problem]


def test_a_notebook_with_nothing_private_is_copied_byte_for_byte(project):
    plain = notebook(text("A"), code("1", printed("1\n"), display({"image/png": image(2, 2)})))
    assert errors(project.build(LINK | {"a.ipynb": plain})) == []
    assert project.text("a.ipynb") == plain


def test_the_copy_keeps_the_removed_cells_that_it_needs_to_run(project):
    cells = [
        code("import math", **REMOVED),
        code("base = 2", **REMOVED),
        code("def scale(x):\n    return base * x", **REMOVED),
        code("x = 'a local name of the function, and unused'", **REMOVED),
        code("hidden = scale(8)", tags=["remove-input"]),
        code("%time result = math.sqrt(hidden)"),
    ]
    project.build(LINK | {"a.ipynb": notebook(*cells)})
    kept = sources(project)
    assert kept == ["".join(cell["source"]) for cell in cells[:3] + cells[4:]]
    with open_session(own_kernel(), project.root, project.root, 60) as session:
        assert [session.run(source).error for source in kept] == [None] * 5
        assert session.evaluate("result") == 4


def test_without_answers_a_needed_cell_that_does_more_than_import_has_to_be_settled(project):
    def build(*tags):
        cells = [code("import math", **REMOVED), code("key = 4", tags=["remove-cell", *tags])]
        sheet = notebook(*cells, code("math.sqrt(key)"))
        return errors(project.build(LINK | {"a.ipynb": sheet, "site.toml": "answers = 'omit'"}))

    (error,) = build()
    assert error.startswith("a.ipynb:cell 2:1: error: this removed cell may be an answer")
    assert not project.site.exists()
    assert build("not-answer") == [] and "key = 4" in sources(project)
    assert build("answer") == [] and sources(project) == ["import math", "math.sqrt(key)"]


def test_text_is_cut_exactly_and_takes_its_attachments_along(project):
    pasted = {name: {"image/png": image(size, 1)} for name, size in (("q.png", 1), ("a.png", 2))}
    source = (
        "1. It is [two]{.answer}, see ![](attachment:q.png) <!-- or\n   not --> here.\n\n"
        "   ::: answer\n   ![](attachment:a.png)\n   :::\n2. $x = \\class{answer}{2}$"
    )
    sheet = notebook(text(source, pasted))
    project.build({"index.md": "---\nanswers: omit\n---\n[a](a.ipynb)", "a.ipynb": sheet})
    assert sources(project) == ["1. It is , see ![](attachment:q.png)  here.\n\n2. $x = {\\ldots}$"]
    assert [*json.loads(project.text("a.ipynb"))["cells"][0]["attachments"]] == ["q.png"]


def test_a_copy_of_an_untidy_notebook_is_valid(project):
    cells = [text("A<!-- b -->", tags="one") | {"id": "same"}, code("1") | {"id": "same"}]
    del cells[1]["outputs"]
    for minor in (2, 5):
        stored = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": minor}
        project.build(LINK | {"a.ipynb": json.dumps(stored)})
        assert sources(project) == ["A", "1"]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.ipynb", '{"cells": [SECRET', "it cannot be read"),
        ("a.qmd", "::: notes\nSECRET\n:::", "a.qmd:1: speaker's note"),
        ("a.Rmd", "```{r, include=FALSE}\nSECRET\n```", "a.Rmd:1: hidden cell"),
        ("a.py", "### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS", "hidden tests"),
    ],
)
def test_a_source_that_cannot_be_cleaned_is_withheld_with_a_warning(project, name, source, cause):
    (warning,) = errors(project.build({"index.md": f"See [this]({name}).", name: source}))
    assert warning.startswith(f"index.md:1: warning: {name} is withheld") and cause in warning
    assert b"SECRET" not in b"".join(snapshot(project.site).values())
    assert "<p>See this.</p>" in project.text("index.html")


def test_a_text_source_is_copied_without_its_comments(project):
    source = "A <!-- SECRET --> B\n\n```{r}\n#| echo: false\n1\n```\n"
    assert errors(project.build({"index.md": "[a](a.qmd)", "a.qmd": source})) == []
    assert project.text("a.qmd") == source.replace("<!-- SECRET -->", "")


def test_a_handout_embeds_the_copy_and_not_the_file(project, scheduler):
    sheet = notebook(text("KEPT"), text("SECRET", **REMOVED))
    project.write({"a.md": '<object data="a.ipynb"></object>', "a.ipynb": sheet})
    write_handout(
        [project.root / "a.md"], file := project.site / "a.html", scheduler, Overrides(), ""
    )
    with urlopen(Html(file.read_text("utf-8")).values("object", "data")[0]) as embedded:
        assert [cell["source"] for cell in json.load(embedded)["cells"]] == [["KEPT"]]
