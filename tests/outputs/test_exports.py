"""Handouts and embed snippets, as files. The browser tests open them."""

from collections import Counter
from urllib.parse import unquote

import pytest

from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout
from cutline.outputs.embed import embed_snippet
from cutline.problems import CallError, ContentError
from support import EXPONENTIAL, PNG, Html, block, write


@pytest.fixture
def handout(tmp_path, scheduler):
    def make(files, *notes, base_url=None):
        write(tmp_path, files)
        paths, out = [tmp_path / note for note in notes], tmp_path / "out.html"
        problems = write_handout(paths, out, scheduler, Overrides(base_url), "").problems
        return Html(out.read_text("utf-8")), [str(problem) for problem in problems]

    return make


def test_a_dead_link_is_text_top_is_the_chapters_and_each_has_its_direction(handout):
    links = "[top](#top) [gone](gone.md) [none](#none)"
    page, _ = handout(
        {"a.md": links, "b.md": f"---\nlang: he\n---\n# B\n\n{links}"}, "a.md", "b.md"
    )
    assert page.values("a", "href", "article") == ["#n1-top", "#n2-b"]
    assert page.values("h1", "id") == ["n1-top", "n2-b"]
    assert page.values("article", "dir") == ["ltr", "rtl"]


def test_two_notes_keep_their_ids_apart_and_link_by_anchors(handout):
    body = "\n\ntext[^1] \\eqref{e}\n\n$$x \\label{e}$$\n\n## 小结\n\n[^1]: note\n\n" + block(
        "w.py"
    )
    files = {"a.md": f"# A\n\n[b](b.md#小结){body}", "b.md": f"# B\n\n[a](a.md) [](a.md#w){body}"}
    page, problems = handout({**files, "w.py": EXPONENTIAL}, "a.md", "b.md")
    ids = Counter(element["id"] for element in page.elements if "id" in element)
    assert (problems, max(ids.values())) == ([], 1)
    targets = [unquote(href) for href in page.values("a", "href")]
    assert {"#n2-小结", "#n1-a", "#n1-w"} <= set(targets) <= {f"#{name}" for name in ids}
    assert len(page.all("a", "nav")) == 4
    assert page.values("script", "data-bundle") == ["bokeh"]


def test_a_handout_holds_its_images_and_no_more_than_it_needs(handout):
    page, problems = handout({"notes/a.md": "![](../pic/p.png)", "pic/p.png": PNG}, "notes/a.md")
    assert problems == []
    assert page.values("img", "src")[0].startswith("data:image/png;base64,iVBOR")
    assert page.values("script", "data-bundle") == []
    assert not any("@font-face" in style for style in page.values("style", "text"))


def test_a_handout_says_what_will_be_missing_offline(handout):
    files = {"a.md": "![](https://example.org/p.png)\n[b](b.md)", "b.md": "$\\nosuch$"}
    page, (image, link) = handout(files, "a.md")
    assert image.startswith("a.md:1: warning: https://example.org/p.png will be missing offline")
    assert link.startswith("a.md:2: notice: b.md is not in the handout")
    assert page.all("a") == [] and page.values("p", "text")[0].endswith("b")


def test_a_note_in_a_project_gets_its_macros_and_links_to_its_site(handout):
    settings = "base_url = 'https://example.org/n'\n[macros]\nhalf = '\\frac12'"
    files = {"content/site.toml": settings, "content/zh/a.md": "$\\half$ [b](b.md)"}
    page, problems = handout({**files, "content/zh/b.md": ""}, "content/zh/a.md")
    assert (problems, page.values("html", "lang"), len(page.all("mfrac"))) == ([], ["zh"], 1)
    assert page.values("a", "href") == ["https://example.org/n/zh/b.html"]


def test_a_handout_with_errors_leaves_the_old_file(handout, tmp_path):
    with pytest.raises(ContentError, match=r"a\.md:1: error"):
        handout({"a.md": "$\\nosuch$", "out.html": "old"}, "a.md")
    assert (tmp_path / "out.html").read_text() == "old"


def test_the_build_offers_each_notes_handout_when_asked(project):
    project.build({"x/a.md": "# A", "site.toml": "handouts = true"})
    assert project.page("x/a.html").values("a", "href", ".download") == ["../handouts/x/a.html"]
    assert project.page("handouts/x/a.html").values("link", "href") == ["data:,"]


@pytest.fixture
def embed(project, scheduler):
    note = block("../w.py", id="等待", caption='Say "{{ hi }}" & <3')
    project.build({"content/w.py": EXPONENTIAL, "content/zh/a b.md": note})
    path = project.root / "content/zh/a b.md"
    return lambda form, url=None: embed_snippet(path, "等待", form, scheduler, Overrides(url))[0]


def test_snippets_point_at_files_that_the_build_writes(embed, project):
    url = "https://example.org/n/embed/zh/a%20b/%E7%AD%89%E5%BE%85"
    (frame,) = Html(embed("iframe", "https://example.org/n")).all("iframe")
    assert (frame["src"], frame["loading"]) == (f"{url}.html", "lazy")
    assert frame["title"] == 'Say "{{ hi }}" & <3'
    image = Html(embed("image", "https://example.org/n"))
    assert (image.values("a", "href"), image.values("img", "src")) == (
        [f"{url}.html"],
        [f"{url}.svg"],
    )
    assert sorted(p.name for p in (project.site / "embed/zh/a b").iterdir()) == [
        "等待.html",
        "等待.svg",
    ]


@pytest.mark.parametrize("form", ["iframe", "inline", "image"])
def test_a_snippet_has_nothing_for_markdown_or_a_template_engine_to_act_on(embed, form):
    snippet = embed(form, "https://example.org")
    assert not any(mark in snippet for mark in ("{{", "{%", "{#", "\n\n"))


def test_only_the_inline_form_needs_no_site(embed):
    (frame,) = Html(embed("inline")).all("iframe")
    assert Html(frame["srcdoc"]).values("script", "data-bundle") == ["bokeh"]
    with pytest.raises(CallError, match="give --base-url"):
        embed("iframe")
