from xml.etree import ElementTree

import pytest

from cutline.commands.preview import Preview
from cutline.outputs.site_pages import SitePages
from support import EXPONENTIAL, PNG, Html, block, figure_file, snapshot


def test_a_page_loads_only_the_bundles_that_its_figures_need(project):
    files = {"w.py": EXPONENTIAL, "a.md": block("w.py"), "text.md": "$x$"}
    tex = figure_file("plot.line([0, 1], [0, 1])\nplot.title = '$$x$$'")
    project.build({**files, "tex.py": tex, "tex.md": block("tex.py")})
    bundles = {
        n: project.page(f"{n}.html").values("script", "data-bundle") for n in ("a", "tex", "text")
    }
    assert bundles == {"a": ["bokeh"], "tex": ["bokeh", "bokeh-mathjax"], "text": []}
    assert "runtime.js" not in project.text("text.html")


def test_the_font_comes_with_its_licence_and_only_with_math(project):
    project.build({"a.md": "text"})
    assert not [path for path in snapshot(project.site) if "math" in path or "bokeh" in path]
    project.build({"a.md": "$x$"})
    assert (project.site / "assets/cutline/math.woff2").read_bytes().startswith(b"wOF2")
    assert "Open Font License" in project.text("assets/cutline/math-licence.txt")


def test_a_base_url_adds_a_sitemap_and_tags_and_changes_no_link(project):
    project.build({"讲 义.md": "---\ndescription: a & b\n---\n[x](index.md)", "index.md": ""})
    links = project.page("讲 义.html").values("a", "href")
    assert "sitemap.xml" not in snapshot(project.site)

    project.build(base_url="https://example.org/n")
    page, url = project.page("讲 义.html"), "https://example.org/n/%E8%AE%B2%20%E4%B9%89.html"
    assert page.values("a", "href") == links
    assert page.values("link", "href", rel="canonical") == [url]
    assert page.values("meta", "content", property="og:description") == ["a & b"]
    listed = [entry[0].text for entry in ElementTree.fromstring(project.text("sitemap.xml"))]
    assert listed == ["https://example.org/n/index.html", url]


def test_each_page_has_a_raster_for_its_links_and_is_among_its_own_translations(project):
    root = "https://example.org/n/"
    notes = {
        "en/stated.md": "---\nimage: ../p/b c.png\n---\n![](/p/a.png) ![](<../p/b c.png>)",
        "en/remote.md": "---\nimage: https://example.com/x\n---\n",
        "en/first.md": "![](../p/v.svg) [x](<../p/b c.png>) ![](../p/a.png)",
        "en/private.md": "---\nimage: ../p/private.png\n---\n",
    }
    images = dict.fromkeys(["p/a.png", "p/b c.png", "p/private.png"], PNG) | {"p/v.svg": "<svg/>"}
    (notice,) = project.build({**notes, **images, "index.md": "", "zh/index.md": ""}, base_url=root)
    assert notice.startswith("en/private.md:1: notice: the image p/private.png is not published")
    found = [
        project.page(name.replace(".md", ".html")).values("meta", "content", property="og:image")
        for name in notes
    ]
    card = "assets/cutline/card.png"
    assert found == [
        [f"{root}p/b%20c.png"],
        ["https://example.com/x"],
        [f"{root}p/a.png"],
        [root + card],
    ]
    assert (project.site / card).read_bytes().startswith(b"\x89PNG")
    assert not (project.site / "p/private.png").exists()
    for url in ("index.html", "en/index.html", "zh/index.html"):
        alternates = project.page(url).values("link", "href", rel="alternate")
        assert (len(alternates), root + url in alternates) == (2, True)


def test_every_kind_of_page_has_the_direction_of_its_language(project):
    files = {"a.md": block("f.py"), "f.py": EXPONENTIAL, "b.md": "---\nlang: en\n---\n"}
    project.build({**files, "site.toml": "language = 'he'\nhandouts = true"})
    for url in ("a.html", "index.html", "404.html", "embed/a/f.html", "handouts/a.html"):
        assert project.page(url).values("html", "dir") == ["rtl"], url
    assert project.page("b.html").values("html", "dir") == ["ltr"]


def test_a_replaced_internal_file_is_used_with_a_warning(project):
    own = {
        "js/runtime.js": "// mine",
        "figure.html": "<b>mine</b>",
        "extra.html": "",
        "icon.svg": "",
    }
    project.write({f"templates/{name}": text for name, text in own.items()})
    problems = project.build({"content/a.md": block("f.py"), "content/f.py": EXPONENTIAL})
    assert [problem.split(",")[0] for problem in problems] == [
        f"templates/{name}: warning: this replaces an internal file"
        for name in ("figure.html", "js/runtime.js")
    ]
    assert project.page("a.html").values("b", "text") == ["mine"]
    assert project.text("assets/cutline/runtime.js").startswith("// mine")


def test_chapter_numbers_reach_titles_and_menus_and_an_edit_renders_only_its_page(
    project, monkeypatch
):
    notes = {"index.md": "", "b.md": "# B\n\n::: lemma {#l}\nx\n:::", "c.md": "# C\n\n[](#l)"}
    project.build({**notes, "site.toml": "numbering = 'chapter'"})
    project.build({"a.md": "# A"})
    page = project.page("c.html")
    assert page.values("a", "text", ".menu") == ["1 A", "2 B", "3 C"]
    assert page.values("h1", "text") + page.values("a", "text", ".pager") == ["3 C", "Previous2 B"]

    rendered, render = [], SitePages.page
    monkeypatch.setattr(
        SitePages, "page", lambda s, node: rendered.append(node.url) or render(s, node)
    )
    project.build({"b.md": notes["b.md"] + "\n\nMore."})
    assert rendered == ["b.html"]
    project.build({"b.md": notes["b.md"].replace(":::", "::: lemma\ny\n:::\n\n:::", 1)})
    assert "Lemma 2.2" in " ".join(project.page("c.html").values("a", "text", "article")[0].split())
    assert (
        project.text("assets/cutline/search-index.js").replace("\xa0", " ").count("Lemma 2.2") == 2
    )


def test_a_generated_index_follows_its_notes_descriptions(project):
    project.build({"x/a.md": "# A\n\nOld."})
    project.build({"x/a.md": "# A\n\nNew."})
    assert project.page("x/index.html").values("p", "text", ".listing") == ["New."]


def test_slides_are_offered_without_the_speakers_notes_which_only_a_preview_has(project, scheduler):
    note = "# A\n\n## B\n\nShown.\n\n::: notes\nWhisper.[^1]\n:::\n\n[^1]: Whisper too."
    note += "\n\n:::: theorem\n::: notes\nWhisper inside.\n:::\n::::"
    project.write({"x/a.md": note, "b.md": "", "slides/b.md": "Mine."})
    preview = Preview(project.root, scheduler, drafts=False)
    assert preview.rebuild().problems == []
    assert b"Whisper" in preview.content("slides/x/a.html")
    assert b"Mine." in preview.content("slides/b.html")
    for path in ("x/a.html", "assets/cutline/search-index.js"):
        assert b"Whisper" not in preview.content(path), path

    (project.root / "b.md").unlink()
    assert project.build({"site.toml": "slides = true"}) == []
    assert project.page("x/a.html").values("a", "href", ".download") == ["../slides/x/a.html"]
    assert len(project.page("slides/x/a.html").all("section")) == 2
    assert [path for path, data in snapshot(project.site).items() if b"Whisper" in data] == []


def test_a_preview_keeps_the_scripts_that_an_open_page_may_ask_for(project, scheduler):
    project.write({"w.py": EXPONENTIAL, "a.md": block("w.py"), "b.md": ""})
    preview = Preview(project.root, scheduler, drafts=False)
    preview.rebuild()
    (project.root / "a.md").unlink()
    preview.rebuild()
    assert not preview.has("a.html")
    assert b"Bokeh" in preview.content("assets/cutline/bokeh.min.js")


def test_users_text_stays_text_in_every_file(project):
    text = '</title></script><img src=x onerror="a">'
    figure = figure_file(f"""
        k = fig.choice("k", [{text!r}, "b"], label={text!r})
        fig.readouts(k, labels={{"r": {text!r}}})(lambda k: {{"r": k}})
        plot.line([0, 1], [0, 1], legend_label={text!r})
        plot.title = {text!r}
        fig.legend()
    """)
    note = f"---\ndescription: {text!r}\n---\n{block('f.py', id='f')}[](#f.r)"
    settings = f"title = {text!r}\nhandouts = true\nbase_url = 'https://example.org'"
    assert project.build({"f.py": figure, "a.md": note, "site.toml": settings}) == []
    for path in (*project.pages(), "404.html", "embed/a/f.svg"):
        assert project.page(path).all("img") == [], path
    assert project.page("a.html").values("output", "text") == [text, text]


def test_a_template_can_extend_the_one_it_replaces_and_read_front_matter(project):
    template = """{% extends "cutline/page.html" %}
    {% block footer %}<i>{{ meta.author }} {{ site.extra.term }}</i>{% endblock %}"""
    files = {
        "templates/page.html": "\ufeff" + template,
        "templates/css/custom.css": "i{color:teal}",
    }
    project.write({**files, "content/site.toml": "extra.term = 'autumn'"})
    assert project.build({"content/a.md": "---\nauthor: <me>\n---\n{{ 1 + 1 }}"}) == []
    assert project.page("a.html").values("i", "text") == ["<me> autumn"]
    assert "{{ 1 + 1 }}" in project.text("a.html")
    assert project.text("assets/cutline/site.css").endswith("i{color:teal}")


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("\n{% if %}", "templates/page.html:2: error: Expected an expression"),
        ("\n\n{{ nothing.here }}", "templates/page.html:3: error: UndefinedError"),
        ("{% include 'gone.html' %}", "there is no template gone.html"),
        ("{% extends 'page.html' %}", 'name it "cutline/page.html"'),
    ],
)
def test_a_broken_template_is_an_error_and_the_site_stays(project, template, expected):
    project.build({"a.md": "# A"})
    before = snapshot(project.site)
    (problem,) = project.build({"templates/page.html": template})
    assert expected in problem
    assert snapshot(project.site) == before


def test_a_bad_macro_is_reported_once_where_it_is_defined(project):
    settings = "[macros]\nR = '\\mathbb{R}'\nbad = '\\frac{'"
    (problem,) = project.build({"site.toml": settings, "a.md": "$\\R$", "b.md": "$\\R$"})
    assert problem.startswith("site.toml:3: error: macro 'bad'")


def test_a_failed_figure_names_the_notes_line_and_a_wrong_option_its_own(project):
    figure = figure_file("fig.readouts(fig.slider('k', [1, 0]))(lambda k: {'a': 1 / k})")
    note = "# A\n\n" + block("f.py") + block("f.py", id="b", size=3)
    failed, option = project.build({"content/f.py": figure, "content/a.md": note})
    assert failed.startswith(
        "content/a.md:3: error: figure f.py: content/f.py:6: ZeroDivisionError"
    )
    assert "(with k=0)" in failed
    assert option.startswith("content/a.md:7: error: figure f.py: unknown option 'size'")


def test_keep_going_marks_each_error_where_it_stands(project):
    note = f"before $\\nosuch$\n\n{block('gone.py')}\n[](#nope) after"
    assert len(project.build({"a.md": note}, keep_going=True)) == 3
    marks = [e for e in project.page("a.html").elements if e.get("class") == "error"]
    assert [mark["tag"] for mark in marks] == ["span", "div", "span"]
    assert str(project.root) not in project.text("a.html")


def test_an_authors_404_page_links_from_the_root(project):
    project.build({"404.md": "# Lost\n\n[x](a.md)", "a.md": ""}, base_url="https://example.org/n/")
    assert project.page("404.html").values("a", "href", "p") == ["/n/a.html", "/n/index.html"]
    assert "404" not in project.text("sitemap.xml") + project.text("index.html")


def test_the_courses_packed_states_are_within_budget(course):
    for lang in ("en", "zh"):
        sizes = {
            page.stem: sum(
                map(len, Html(page.read_text("utf-8")).values("script", "text", data_part="states"))
            )
            for page in (course / lang).glob("*.html")
            if page.stem != "index"
        }
        assert len(sizes) == 6
        assert 0 < sizes["roc"] <= 200_000
        assert sum(sizes.values()) <= 850_000
