"""Notebooks as pages, from their stored outputs."""

import base64
import json
import os
import sys

import pandas as pd
import pytest

from cutline.notes import limits
from cutline.notes.reader import read_note
from ipynb import AS_PAGES, code, display, image, notebook, printed, text
from parsed import filled, read
from support import Html, cutline, snapshot

BIBLIOGRAPHY = "@book{cover, author={Thomas Cover}, title={Elements}, year=2006, publisher={Wiley}}"
SVG = '<svg width="72pt" height="36pt"><text y="9">hi</text></svg>'
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def show(project):
    """The page of a notebook with these cells, and the first line of each of its problems."""

    def build(*cells, **metadata):
        problems = project.build(AS_PAGES | {"a.ipynb": notebook(*cells, **metadata)})
        return project.page("a.html"), [problem.splitlines()[0] for problem in problems]

    return build


def problems_of(content):
    data = content if isinstance(content, bytes) else content.encode()
    return [str(problem) for problem in read_note(data, "a.ipynb").problems]


def test_a_notebook_has_math_references_citations_and_a_place_in_the_search(project):
    cells = [
        text("---\nbibliography: refs.bib\n---\n# Entropy\n\n$\\newcommand{\\h}{H}$"),
        text("## A Bound\n\n$$\\h \\ge 0 \\label{bound}$$\nas in [@cover]"),
        code("needle = 1", printed("haystack")),
    ]
    note = "By \\eqref{bound}, in [this part](a.ipynb#A-Bound)."
    files = {"a.ipynb": notebook(*cells), "b.ipynb": notebook(text(note)), "refs.bib": BIBLIOGRAPHY}
    assert project.build(AS_PAGES | files) == []
    page = project.page("a.html")
    assert page.values("math", "text") == ["H≥0"]
    assert "Cover 2006" in page.values("a", "text")
    assert project.page("b.html").values("a", "href", inside="p") == [
        "a.html#bound",
        "a.html#a-bound",
    ]
    index = next(project.site.rglob("search-index*")).read_text("utf-8")
    assert [word in index for word in ("Entropy", "needle", "haystack")] == [True] * 3


@pytest.mark.parametrize(
    ("pieces", "shown"),
    [
        (["<b>$x$</b> & [@a] *b* --"], "<b>$x$</b> & [@a] *b* --"),
        (["\r10%|#  ", "\r100%|###\n", "done\n"], "100%|###\ndone"),
        (["epoch 1\b2\b", "3"], "epoch 3"),
        (["outer 0\n", "inner\x1b[A", "\router 1\n"], "outer 1\ninner"),
        (["a\r\nb\r\n"], "a\nb"),
        (["\x1b[?25l\x1b[2Kplain\x1b]8;;file:///x\x1b\\"], "plain"),
    ],
)
def test_printed_text_is_what_a_terminal_is_left_showing(show, pieces, shown):
    page, problems = show(code("work()", *map(printed, pieces)))
    assert (page.values("samp", "text"), problems) == ([shown], [])


def test_colours_are_kept_and_an_editors_links_are_not(show):
    link = "<a href='vscode-notebook-cell:/home/me/a.ipynb#W0?line=0'>1</a>"
    lines = [f"----> {link} f(<lambda>)", "\x1b[0;31mZeroDivisionError\x1b[0m: by zero"]
    error = {"output_type": "error", "ename": "E", "evalue": "", "traceback": lines}
    page, _ = show(code("f()", printed("\x1b[1;32mgood\nstill\x1b[0m no"), error))
    assert page.values("samp", "text")[1] == "----> 1 f(<lambda>)\nZeroDivisionError: by zero"
    assert [(span["class"], span["text"]) for span in page.all("span", inside="samp")] == [
        ("ansi-bold ansi-2", "good"),
        ("ansi-bold ansi-2", "still"),
        ("ansi-1", "ZeroDivisionError"),
    ]


def test_images_are_files_with_their_sizes(show, project):
    png, sharp = image(40, 20), {"image/png": {"width": 20}}
    pasted = f"![a](attachment:my%20a.png) ![b](data:image/png;base64,{image(7, 5)})"
    attached = {"my a.png": {"image/png": image(12, 6)}}
    page, problems = show(
        code("plot()", display({"image/png": png, "text/plain": "<Figure>"})),
        code("sharp()", display({"image/png": png}, **sharp)),
        code("photo()", display({"image/jpeg": image(30, 10, "jpeg")})),
        code("drawing()", display({"image/svg+xml": [SVG]})),
        text(f'{pasted} <img src="attachment:my a.png" width="9" height="3">', attached),
    )
    images = page.all("img")
    assert [(i["src"][-3:], int(i["width"]), int(i["height"])) for i in images] == [
        ("png", 40, 20),
        ("png", 20, 10),
        ("jpg", 30, 10),
        ("svg", 96, 48),
        ("png", 12, 6),
        ("png", 7, 5),
        ("png", 9, 3),
    ]
    files = [(project.site / i["src"]).read_bytes() for i in images]
    assert (files[0], files[4], problems) == (base64.b64decode(png), files[6], [])
    assert b'xmlns="http://www.w3.org/2000/svg"' in files[3]


def test_latex_markdown_json_and_sound(show, project):
    sound = base64.b64encode(b"RIFF").decode()
    player = f'<audio controls><source src="data:audio/wav;base64,{sound}"></audio>'
    outputs = [
        {"text/latex": "$\\displaystyle x^{2}$", "image/png": image(1, 1), "text/plain": "x**2"},
        {"text/markdown": "**bold** $y$", "text/plain": "<Markdown object>"},
        {"application/json": {"é": 1}, "text/plain": "<JSON object>"},
        {"text/html": player},
        {"text/latex": "$\\nosuch$", "text/plain": "in words"},
    ]
    page, problems = show(code("all()", *map(display, outputs)))
    assert (page.values("math", "text"), page.all("img")) == (["x2", "y"], [])
    assert page.values("strong", "text") == ["bold"]
    assert page.values("samp", "text") == ['{\n  "é": 1\n}', "in words"]
    assert (project.site / page.values("source", "src")[0]).read_bytes() == b"RIFF"
    (problem,) = problems
    assert problem.startswith("a.ipynb:cell 1:1: warning: an output is shown as text")


COLAB = (
    '<div class="colab-df">{}<button>Convert</button><style>button {{ fill: red }}</style>'
    "<script>const help = '<a href=https://example.org>help</a>';</script></div>"
)


@pytest.mark.parametrize("around", ["{}", COLAB])
def test_a_data_frame_is_a_plain_table_whose_text_stays_text(show, around):
    values = ["$5 to $10", "<b>a_b_</b>", "[@x] -- y", "$\\nosuch$"]
    html = around.format(pd.DataFrame({"$n$": values})._repr_html_())
    page, problems = show(code("df", display({"text/html": html, "text/plain": "…"})))
    assert (page.values("td", "text", inside=".scroll"), problems) == (values, [])
    assert page.values("math", "text", inside="th") == ["n"]
    assert not any(page.all(tag, inside=".cell-output") for tag in ("style", "script", "button"))


def test_an_output_with_a_script_from_elsewhere_is_its_picture_or_a_warning(show, project):
    chart = {"text/html": '<div></div><script src="https://example.org/chart.js"></script>'}
    font = '<link rel="stylesheet" href="https://example.org/font-awesome.css">'
    animation = {"text/html": f'{font}<div class="anim-buttons"></div><script>play()</script>'}
    page, problems = show(
        code("a", display(chart | {"image/png": image(4, 4)})),
        code("b", display(chart)),
        code("c", display({"application/javascript": "element.append(1)"})),
        code("d", display(animation)),
    )
    assert (len(page.all("img")), "play()" in page.values("script", "text")) == (1, True)
    assert "example.org" not in project.text("a.html")
    (warning,) = problems
    assert warning.startswith("a.ipynb:cell 2:1: warning: an output is left out")
    assert "(2 times" in warning


def test_what_cannot_be_shown_leaves_a_box_that_says_why_and_a_warning(show):
    widget = {WIDGET: {"model_id": "gone"}, "text/plain": "Map(center=[0, 0])"}
    page, problems = show(
        code("a", display({"image/png": "no image"})),
        code("b", display({"model/gltf+json": {}, "text/plain": "<Model>"})),
        code("c", display(widget)),
        code("d", display(widget | {"text/plain": "  0%|   | 0/9 [00:00<?, ?it/s]"})),
        code("#| fig-cap: C\ne"),
    )
    assert page.values("div", "text", **{"class": "missing-output"}) == [
        "This output is damaged.",
        "This output cannot be shown here.",
        "This output needs Jupyter, or a script from another site.",
        "The code that makes this has not been run.",
    ]
    assert [problem.split(": ")[:2] for problem in problems] == [
        [f"a.ipynb:cell {number}:1", "warning"] for number in (1, 2, 3, 5)
    ]


def test_search_finds_all_of_a_long_output_and_a_summary_is_not_folded(show, project):
    log = "".join(f"epoch{n}x\n" for n in range(100))
    summary = "OLS Regression Results\n" + "=" * 78 + "\n" + "x1  0.5\n" * 40
    page, _ = show(code("fit()", printed(log)), code("summary()", printed(summary)))
    (hidden,) = page.values("samp", "text", inside="details")
    assert hidden.split() == log.split()[12:-8]
    assert "epoch50x" in next(project.site.rglob("search-index*")).read_text("utf-8")


def test_each_picture_has_its_own_caption_and_description(show):
    first, second = (display({"image/png": image(n, n)}) for n in (4, 5))
    described = display({"image/png": image(6, 6)}, **{"image/png": {"alt": 'A "dot"'}})
    page, problems = show(
        code("#| label: fig-a\n#| fig-cap: [One, Two]\n#| fig-alt: [p, q]", first, second),
        code("#| label: fig-b\n#| fig-cap: All\n#| fig-subcap: [Left, Right]", first, described),
        text("[](#fig-a-2), [](#fig-b-1), [](#fig-a)"),
    )
    captions = ["Figure 1 One", "Figure 2 Two", "(a) Left", "(b) Right", "Figure 3 All"]
    assert (page.values("figcaption", "text"), problems) == (captions, [])
    assert page.values("img", "alt") == ["p", "q", "A plot made by the code", 'A "dot"']
    assert page.values("a", "text", inside="p") == ["Figure 2", "Figure 3", "Figure 1"]


def test_colabs_saved_widgets_keep_their_tabs_and_what_they_hide(show, project):
    def output(words, **state):
        return {"model_name": "OutputModel", "state": {"outputs": [printed(words)], **state}}

    tabs = {"children": ["IPY_MODEL_a", "IPY_MODEL_b"], "_titles": {"0": "Seen", "1": "Unseen"}}
    states = {
        "box": {"model_name": "TabModel", "state": tabs},
        "a": output("SHOWN"),
        "b": output("HIDDEN", layout="IPY_MODEL_none"),
        "none": {"state": {"display": "none"}},
    }
    saved = {"application/vnd.jupyter.widget-state+json": states}
    page, _ = show(code("tabs", display({WIDGET: {"model_id": "box"}})), widgets=saved)
    assert page.values("samp", "text") == ["SHOWN"]
    assert [title["text"] for title in page.all("p", **{"class": "tab-title"})] == ["Seen"]


def test_a_stored_widget_shows_its_saved_picture_and_says_how_to_bring_it_to_life(show, project):
    states = {
        "box": {"state": {"children": ["IPY_MODEL_out"]}},
        "out": {"state": {"outputs": [display({"image/png": image(8, 8)})]}},
    }
    widget = {WIDGET: {"model_id": "box"}, "text/plain": "interactive(children=(IntSlider(…"}
    saved = {"application/vnd.jupyter.widget-state+json": {"state": states}}
    page, (notice,) = show(code("interact(f)", display(widget)), widgets=saved)
    assert page.values("img", "width") == ["8"]
    assert "children=" not in project.text("a.html")
    assert "notice: a widget is shown without its controls" in notice


@pytest.mark.parametrize(
    ("metadata", "present", "folded"),
    [
        ({"tags": ["remove-input"]}, "OUT", ""),
        ({"tags": ["remove_output"]}, "IN", ""),
        ({"tags": ["remove-cell"]}, "", ""),
        ({"tags": ["hide-input"]}, "IN OUT", "IN"),
        ({"tags": ["hide-output"]}, "IN OUT", "OUT"),
        ({"tags": ["hide-cell"]}, "IN OUT", "IN OUT"),
        ({"tags": ["answer"]}, "IN OUT", "IN OUT"),
        ({"jupyter": {"source_hidden": True}}, "IN OUT", "IN"),
        ({"cellView": "form"}, "IN OUT", "IN"),
    ],
)
def test_tags_hide_or_remove(show, metadata, present, folded):
    page, _ = show(text("Prose."), code("IN", printed("OUT"), **metadata))
    assert "".join(page.values("pre", "text")).replace("\n", " ").strip() == present
    assert " ".join(t.strip() for t in page.values("pre", "text", inside="details")) == folded


def test_omitted_answers_leave_no_trace_even_of_an_earlier_build(project):
    plot, pasted = image(31, 17), image(29, 13)
    attached = {"a.png": {"image/png": pasted}}
    sheet = notebook(
        text("# Sheet\n\nWhat is it? <!-- SECRET -->"),
        text("SECRET ![](attachment:a.png)", attached, tags=["solution"]),
        code("SECRET", printed("SECRET"), display({"image/png": plot}), tags=["Solution"]),
        code("SECRET", nbgrader={"solution": True}),
        code("#| tags: [answer]\nSECRET"),
        code("#| classes: wide solution\nSECRET"),
    )
    knitr = '```{r, solution=TRUE}\nSECRET\n```\n```{r, class.source="answer"}\nSECRET\n```\n'
    files = {"sheet.ipynb": sheet, "index.md": f"[The sheet](sheet.ipynb)\n\n{knitr}"}
    settings = AS_PAGES["site.toml"] + "handouts = true\nslides = true\n"
    secrets = [b"SECRET", plot.encode(), pasted.encode(), *map(base64.b64decode, (plot, pasted))]

    def traces(answers):
        problems = project.build(files | {"site.toml": f"{settings}answers = '{answers}'"})
        assert all("notice: a code cell is not run" in problem for problem in problems)
        everything = b"".join(snapshot(project.site).values())
        assert b"What is it?" in everything
        return {secret in everything for secret in secrets}

    assert (traces("keep"), traces("omit")) == ({True}, {False})
    assert "sheet.html" in project.page("index.html").values("a", "href", inside="p")


def test_only_real_elements_are_closed_at_the_end_of_a_cell():
    sources = ["Run\n\n    SELECT x FROM <table>", "~~~\n<div>\n~~~\n$a<b>c$", "</div>", "<b>Open"]
    page = filled(read(notebook(*map(text, [*sources, "Plain"])), file="a.ipynb"))
    assert "</table>" not in page and page.count("</div>") == page.count("<div")
    assert page.count("</b>") == 1 and page.endswith("</b><p>Plain</p>\n")


def test_a_problem_names_the_cell_and_the_line_in_it(project):
    cells = [
        code("1", display({"image/png": "not an image"})),
        text("Fine.\n\n$$\na\n\\nosuch\n$$"),
        text("\n![](attachment:gone.png)"),
    ]
    problems = project.build(AS_PAGES | {"a.ipynb": notebook(*cells)})
    assert [problem.split(": ")[:2] for problem in problems] == [
        ["a.ipynb:cell 1:1", "warning"],
        ["a.ipynb:cell 2:5", "error"],
        ["a.ipynb:cell 3:2", "warning"],
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{\n "cells": [\n  {"source": "cut', "a.ipynb:3: error: the notebook is not valid JSON"),
        ('{\n<<<<<<< HEAD\n"a": 1\n=======\n>>>>>>> b\n}', "a.ipynb:2: error: a merge conflict"),
        (notebook(code("a\n<<<<<<< local\nb")), "a.ipynb:cell 1:2: error: a merge conflict"),
        ("", "the file is empty"),
        ("<!DOCTYPE html><html>", "this is a web page"),
        ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("[1, 2]", "this is JSON, but no notebook"),
        ('{"nbformat": 3, "worksheets": []}', "jupyter nbconvert --to notebook"),
        ('{"cells": [{"source": "x"}]}', "a.ipynb:cell 1:1: error: this cell is not stored"),
        ("[" * 100_000, "cannot be read"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_gets_one_error_with_its_cause(content, expected):
    (problem,) = problems_of(content)
    assert expected in problem


def test_limits(show):
    assert "larger than 100 MB" in problems_of(bytes(limits.NOTEBOOK_BYTES + 1))[0]
    assert "larger than 5 MB" in problems_of(notebook(text("a" * 5_000_001)))[0]
    page, (notice,) = show(code("train()", printed("".join(f"{n}\n" for n in range(5000)))))
    lines = "\n".join(page.values("samp", "text")).split("\n")
    assert lines == [*map(str, range(1000)), "⋮", *map(str, range(4000, 5000))]
    assert "of 5,000 printed lines" in notice


def test_the_way_a_notebook_is_saved_changes_nothing():
    def parts(data):
        return read_note(data, "a.ipynb").text

    usual = notebook(text("# Café\n\nOne\n\n- two"), code("a\nb", printed("c\nd")))
    as_strings = json.loads(usual)
    for cell in as_strings["cells"]:
        cell["source"] = "".join(cell["source"]).replace("\n", "\r\n")
    compact = json.dumps(as_strings, ensure_ascii=False)
    forms = [usual.replace("\n", "\r\n").encode("utf-8-sig"), compact.encode("utf-16")]
    assert [parts(form) for form in forms] == [parts(usual.encode())] * 2
    assert "One two a b c d" in parts(usual.encode())


def test_an_element_that_a_cell_leaves_open_ends_with_it(show):
    page, _ = show(text("<center>In the middle"), text("After."))
    assert [text.strip() for text in page.values("center", "text")] == ["In the middle"]


def test_an_older_site_publishes_no_notebook_and_runs_no_code(project):
    writes = "open('ran', 'w')"
    linked = notebook(code(writes))
    note = f"---\nexecute: true\n---\n[Get it](linked.ipynb)\n\n```{{python}}\n{writes}\n```"
    files = {"index.md": note, "linked.ipynb": linked, "private.ipynb": notebook(text("PRIVATE"))}
    problems = project.build(files)
    assert "2 files (linked.ipynb, private.ipynb) are not made into pages" in problems[0]
    assert project.pages() == {"index.html"}
    assert b"PRIVATE" not in b"".join(snapshot(project.site).values())
    for settings in ({}, AS_PAGES):  # it stays a download once it is a page too
        project.build(settings)
        assert project.text("linked.ipynb") == linked
    assert not (project.root / "ran").exists()


def test_without_jupyter_stored_outputs_show_and_execution_says_what_to_install(project):
    absent = ("jupyter_client", "ipykernel", "ipywidgets", "IPython", "nbformat", "matplotlib")
    hide = f"import sys; sys.modules.update(dict.fromkeys({absent}))"
    stored = notebook(code("1", printed("STORED"), display({"image/png": image(3, 3)})))
    project.write({"a.ipynb": stored, ".path/sitecustomize.py": hide})
    paths = [str(project.root / ".path"), *sys.path]

    def handout(*flags):
        command = ["handout", "a.ipynb", "-o", "a.html", *flags]
        return cutline(*command, cwd=project.root, PYTHONPATH=os.pathsep.join(paths))

    refused = handout("--execute")
    assert (refused.returncode, (project.root / "a.html").exists()) == (1, False)
    assert "pip install ipykernel ipywidgets matplotlib" in refused.stderr
    assert handout().returncode == 0
    page = Html((project.root / "a.html").read_text("utf-8"))
    assert page.values("samp", "text") == ["STORED"]
    assert page.values("img", "src") == [f"data:image/png;base64,{image(3, 3)}"]
