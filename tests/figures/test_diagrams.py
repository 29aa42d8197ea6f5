"""Mermaid and Graphviz blocks. tests/browser/test_parts.py looks at what is drawn."""

import pytest

from cutline.content import diagrams
from cutline.figures.diagrams.mermaid import _true_line
from support import snapshot

GRAPH = "digraph { a -> b; b [label=乙] }"
SPELLINGS = {
    "own.md": f"```dot\nid: fig-a\ncaption: A *graph*\n{GRAPH}\n```",
    "attributes.md": f'```graphviz {{#fig-a caption="A *graph*"}}\n{GRAPH}\n```',
    "block.md": f"::: figure A *graph* {{#fig-a}}\n```dot\n{GRAPH}\n```\n:::",
    "cell.qmd": f"```{{dot}}\n//| label: fig-a\n//| fig-cap: A *graph*\n{GRAPH}\n```",
    "file.qmd": "```{dot}\n//| label: fig-a\n//| fig-cap: A *graph*\n//| file: g.dot\n```",
    "div.qmd": f"::: {{#fig-a}}\n```{{.dot}}\n{GRAPH}\n```\n\nA *graph*\n:::",
    "myst.md": f"(x)=\n# T\n\n```{{graphviz}}\n:name: fig-a\n:caption: A *graph*\n\n{GRAPH}\n```",
}


def test_every_spelling_is_a_numbered_picture(project):
    files = {name: f"{text}\n\n[](#fig-a)" for name, text in SPELLINGS.items()}
    assert project.build({**files, "g.dot": GRAPH, "site.toml": "pages = ['*.qmd']"}) == []
    for name in SPELLINGS:
        page = project.page(name.partition(".")[0] + ".html")
        assert page.values("text", "text", "figure") == ["a", "乙"], name
        assert page.values("figcaption", "text") == ["Figure 1 A graph"], name
        assert page.values("svg", "aria-label", "figure") == ["a; 乙"]
    assert "a; 乙" in next(project.site.rglob("search-index*")).read_text("utf-8")


def test_a_syntax_error_has_its_line(project):
    files = {
        "d.md": "# T\n\n```dot\nid: a\ndigraph {\n  a -> b\n  a -> -> c\n}\n```",
        "m.md": "```mermaid\n---\ntitle: T\n---\ngraph LR\n\n%% why\n A-->B\n B-->[[\n C-->D\n```",
    }
    dot, mermaid = project.build(files)
    assert dot.startswith("d.md:7: error: bad dot diagram: syntax error near '->'")
    assert mermaid.startswith("m.md:9: error: bad mermaid diagram") and "B-->[[" in mermaid


@pytest.mark.parametrize(("counted", "line"), [(1, 2), (2, 3), (3, 6), (99, 6)])
def test_the_lines_that_mermaid_does_not_count(counted, line):
    assert _true_line(counted, "%%{init: {}}%%\n\ngraph LR\n A{a}\n\n\n B\n") == line


def test_without_the_extra_the_source_is_shown_with_the_command(project, monkeypatch):
    monkeypatch.setattr(diagrams, "find_spec", lambda name: None)
    (warning,) = project.build({"a.md": "```mermaid\ngraph TD; x-->y\n```\n" * 2})
    assert warning.startswith("a.md:1: warning") and "cutline[diagrams]" in warning
    assert project.page("a.html").values("code", "text")[:2] == [
        'pip install "cutline[diagrams]"',
        "graph TD; x-->y\n",
    ]


def test_a_private_diagram_is_never_drawn_and_a_comment_is_not_published(project):
    bad = "digraph { SECRET -> -> }"
    note = (
        f"::: answer\n```dot\n{bad}\n```\n:::\n\n```dot {{.solution}}\n{bad}\n```\n\n"
        f"```{{dot}}\n//| tags: [solution]\n{bad}\n```\n\n"
        f"```{{dot}}\n//| include: false\n{bad}\n```\n\n"
        '```dot\n// SECRET\ndigraph { SECRET [label="<b>" URL="javascript:SECRET"] }\n```'
    )
    assert project.build({"a.md": note, "site.toml": "answers = 'omit'\nhandouts = true"}) == []
    assert not any(b"SECRET" in data for data in snapshot(project.site).values())
    assert project.page("a.html").values("text", "text") == ["<b>"]
