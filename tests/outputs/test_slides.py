import json

from cutline.content.project import Overrides
from cutline.outputs.documents import write_slides
from support import PNG, Html, snapshot


def slides_of(project, scheduler, name):
    """The words of each slide, with | for a pause and the speaker's in brackets."""
    file = project.root / "deck.html"
    assert write_slides(project.root / name, file, scheduler, Overrides()).problems == []
    html = file.read_text("utf-8").replace('<span class="pause" hidden></span>', " | ")
    html = html.replace('<aside class="notes">', " [ ").replace("</aside>", " ] ")
    sections = Html(html).all("section", "main")
    return [" ".join(s["text"].split()) for s in sections if "slide" in s["class"]]


def test_a_note_is_cut_at_headings_and_rules(project, scheduler):
    note = (
        "---\nauthor: [{name: Ada}, <b>]\ndate: 2026-01-02\n---\n"
        "# T\nby me\n\n---\n\n## A\na\n\n. . .\n\n### Sub\n"
        "::: notes\nsecret[^2] ![](s.png)\n:::\n\n"
        "---\n\nb[^1]\n\n---\n<!-- c -->\n\n[^1]: f\n\n[^2]: secret"
    )
    assert project.build({"a.md": note, "s.png": PNG}) == []
    assert slides_of(project, scheduler, "a.md") == [
        "T Ada, <b> 2 January 2026 by me",
        "A a | Sub [ secret2 secret ↩\ufe0e ]",
        "b1",
        "Footnotes f ↩\ufe0e",
    ]
    assert ". . ." not in project.text("a.html")
    assert "secret" not in project.text("a.html") + project.text("assets/cutline/search-index.js")
    assert not (project.site / "s.png").exists()


def test_a_notebook_is_cut_by_its_slide_types(project, scheduler):
    cells = [
        ("slide", "# T"),
        ("-", "by me"),
        ("slide", "## A"),
        ("fragment", "## B"),
        ("notes", "whisper"),
        ("skip", "not this"),
        ("subslide", "c"),
        ("-", "### D {.solution}\nd"),
        ("slide", "e"),
    ]
    notebook = {
        "nbformat": 4,
        "metadata": {},
        "cells": [
            {
                "cell_type": "markdown",
                "source": text,
                "metadata": {"slideshow": {"slide_type": kind}},
            }
            for kind, text in cells
        ],
    }
    project.write({"a.ipynb": json.dumps(notebook)})
    assert slides_of(project, scheduler, "a.ipynb") == [
        "T by me",
        "A | B [ whisper ]",
        "c D d",
        "e",
    ]
    assert project.build({"site.toml": "pages = ['*.ipynb']\nslides = true\nhandouts = true"}) == []
    assert "not this" in project.text("a.html")
    assert [path for path, data in snapshot(project.site).items() if b"whisper" in data] == []


def test_quartos_lists_fragments_and_widths_reach_the_deck(project, scheduler):
    note = (
        "---\ntitle: T\nformat:\n  revealjs:\n    incremental: true\n---\n"
        ':::: {.columns}\n::: {.column width="40%"}\n### Left\n:::\n'
        '::: {.column width="1;color:red"}\n::: {.fragment .theorem}\nt\n:::\n:::\n::::\n'
    )
    project.write({"a.qmd": note})
    file = project.root / "deck.html"
    [problem] = write_slides(project.root / "a.qmd", file, scheduler, Overrides()).problems
    assert (problem.line, problem.message) == (11, "'1;color:red' is not a column's width")
    html = file.read_text("utf-8")
    assert '<main class="incremental"' in html
    assert '<div class="column sized" style="--column-width:40%"><h3' in html
    assert '<div class="column"><div class="block theorem fragment"' in html
