"""Small things in real courses, each of which once cost a whole build or went wrong in silence."""

import re

import pytest

from parsed import QUARTO, filled, html, only_problem, read, sketch
from support import EXPONENTIAL, PNG, block, cutline


@pytest.mark.parametrize(
    "words", ["Costs in '$/Apple,' '$/Lemon'", "In $ and #1 in $", "A $a^b^c$ b", "Cost in $"]
)
def test_dollars_in_the_words_of_an_image_are_text(words):
    assert html(f"![{words}](p.png) ![k$](q.png)").count(f'alt="{words}"') == 1


def test_prices_by_the_unit_are_text_and_a_caption_keeps_its_formulas():
    assert sketch("In $/kg,$/lb or $a/b$") == "In $/kg,$/lb or ⟨a/b⟩"
    assert "<figcaption>Of <math" in re.sub("<span[^>]*>", "", html("![Of $x$](p)", tools=QUARTO))
    assert only_problem(r"![Of $\nosuch$](p.png)").severity == "warning"


@pytest.mark.parametrize(
    ("colour", "value"),  # by the xcolor manual's rule for a mixture
    [
        ("red!50", "FF8080"),
        ("green!50!black", "008000"),
        ("red!20!blue", "3300CC"),
        ("red!40!blue!50", "B280CC"),
        ("-red", "00FFFF"),
    ],
)
def test_xcolor_s_mixtures(colour, value):
    for tex in (r"\textcolor{@}{x}", r"\color{@} x", r"\colorbox{@}{x}", r"\text{\color{@} x}"):
        assert f"#{value}" in html(f"${tex.replace('@', colour)}$")
    assert "is not a colour" in only_problem(r"$\color{nosuch!50} x$").message


def test_names_that_differ_in_capitals_are_a_warning_where_the_disk_holds_both(project):
    project.write({"a.png": PNG, "A.png": PNG + b"A"})
    if (project.root / "a.png").read_bytes() != PNG:
        pytest.skip("this disk cannot hold both")
    (problem,) = project.build({"n.md": "![](a.png) ![](A.png)"})
    assert "warning: the site would have both" in problem
    assert [(project.site / f"{n}.png").read_bytes() for n in "aA"] == [PNG, PNG + b"A"]


GROUP = r"""\begin{subequations}\label{all}
\begin{align} a &= 1 \label{one} \\ b &= 2 \notag \\ c &= 3 \end{align}
and *so*
\begin{equation} d = 4 \label{four} \end{equation}
\end{subequations}"""


@pytest.mark.parametrize(
    "group", [GROUP, f"$$\n{GROUP}\n$$", GROUP.replace("\nand", "\n\nand then")]
)
def test_subequations_share_a_number(group):
    after = r"$$y \label{y}$$" + "\n\n" + r"See \eqref{all} \eqref{one} \eqref{four}"
    page = html(f"$$x \\label{{x}}$$\n\n{group}\n\n{after}")
    assert re.findall(r'class="tag"[^>]*>([^<]*)', page) == ["(1)", "(2a)", "(2b)", "(2c)", "(3)"]
    assert re.findall(r'href="#(\w+)">([^<]*)', page) == [
        ("all", "(2)"),
        ("one", "(2a)"),
        ("four", "(2c)"),
    ]
    assert 'id="all"' in page and "<em>so</em>" in page


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("1. Newton's method", "1.-Newton's-method"),
        ("What is **it**?", "What-is-it?"),
        (r"The $\alpha$ level (a)", r"The-$%5Calpha$-level-(a)"),
        ("Step 1: `fit()`", "Step-1:-fit()"),
    ],
)
def test_jupyter_s_anchors(heading, anchor):
    note = read(f"# T\n\n## {heading}\n\n[go](#{anchor})")
    assert note.problems == ()
    assert f'<a href="#{note.headings[0].id}">go' in filled(note)


def test_links_to_slides_handouts_and_embeds(project):
    urls = ["slides/w/a.html#3", "handouts/w/a.html", "embed/w/a/e.html", "embed/w/a/e.svg"]
    files = {
        "w/a.md": block("e.py", id="e"),
        "w/e.py": EXPONENTIAL,
        "d.md": "---\ndraft: true\n---",
    }
    files["index.md"] = " ".join(f"[x]({url})" for url in urls)
    assert project.build({**files, "site.toml": "slides = true\nhandouts = true"}) == []
    assert project.page("index.html").values("a", "href", "p")[:4] == urls
    assert all((project.site / url.partition("#")[0]).exists() for url in urls)
    more = "\n[x](embed/w/a/f.html)\n[x](slides/d.html)\n[x](slides/none.html)"
    problems = "\n".join(project.build({"site.toml": "", "index.md": files["index.md"] + more}))
    for said in ("set slides = true", "has no figure at", "to a draft", "no file slides/none"):
        assert said in problems


def test_each_kind_of_restructured_text_has_one_notice():
    note = read(":numref:`a` and :numref:`b`\n:label:`c`\n\n.. note:: x\n\nUse a:b:`c`, `:a:`")
    assert [(p.severity, p.count, p.message.split()[2]) for p in note.problems] == [
        ("notice", 2, ":numref:"),
        ("notice", 1, ":label:"),
        ("notice", 1, "note::"),
    ]


@pytest.mark.parametrize("tools", [(), QUARTO])
def test_a_line_of_colons_ends_raw_html(tools):
    note = read(
        "<p>Q</p>\n::: answer\n<div>\nsecret\n</div>\n:::\nAfter", answers="omit", tools=tools
    )
    assert note.problems == ()
    assert "secret" not in filled(note) and "After" in filled(note)
    assert ":::" in html("<div><pre>\n:::\n</pre></div>", tools=tools)


def test_a_missing_note_is_said_to_be_missing(tmp_path):
    done = cutline("slides", "missing.ipynb", "-o", "a.html", cwd=tmp_path)
    assert done.returncode == 2 and "there is no file missing.ipynb" in done.stderr
