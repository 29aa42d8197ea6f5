"""The pages that a build writes for the project, and for the course."""

from functools import cache
from urllib.parse import unquote, urljoin

import pytest

from release.harness import figures, files_in, ids, read_page, readouts, recorded

BASE_URL = "https://example.org/notes/"
PROJECT = recorded("project")
COURSE = recorded("course")


@pytest.fixture(scope="module")
def page(held_site):
    return cache(lambda url: read_page(held_site / url))


def content(page):
    """The note itself, which the project's template marks."""
    return page.one("data-block", "content")


def paragraph(page, start):
    (found,) = [p for p in content(page).all("p") if p.text().startswith(start)]
    return found


def target(url, page_url):
    """Where a URL in a page leads, as a path from the site's root if it stays in the site."""
    return unquote(urljoin(BASE_URL + page_url, url)).removeprefix(BASE_URL)


def links(element, page_url):
    return [(a.text(), target(a["href"], page_url)) for a in element.all("a", "href")]


def variables(page):
    return {e["data-variable"]: e.text() for e in page.all(having="data-variable")}


def missing_anchors(site, record):
    missing = {url: set(names) - ids(read_page(site / url)) for url, names in record.items()}
    return {url: names for url, names in missing.items() if names}


def assert_same_figure(found, held):
    assert found["name"] == held["name"]
    assert set(held["controls"]) <= set(found["controls"])
    assert set(held["readouts"]) <= set(found["readouts"])


def assert_same_values(found, held):
    """A readout that is recorded as null is held by name only."""
    values = {name: value for name, value in held["readouts"].items() if value is not None}
    assert {name: found["readouts"][name] for name in values} == pytest.approx(values)


# URLs, anchors and readouts


def test_every_url_remains(held_site):
    assert set(PROJECT["urls"]) - files_in(held_site) == set()


def test_every_anchor_remains(held_site):
    assert missing_anchors(held_site, PROJECT["anchors"]) == {}


@pytest.mark.parametrize(
    ("url", "figure_id"), [(url, name) for url, held in PROJECT["figures"].items() for name in held]
)
def test_a_figure_keeps_its_controls_and_readouts(page, url, figure_id):
    found, held = figures(page(url))[figure_id], PROJECT["figures"][url][figure_id]
    assert_same_figure(found, held)
    assert_same_values(found, held)


def test_hidden_readouts_reach_the_prose(page):
    own = readouts(paragraph(page("en/figures.html"), "The mean is"))
    assert own == pytest.approx({"mean": 1, "median": 0.69314718})

    gallery = page("en/gallery.html")
    hidden = {
        "rank": 9.0,
        "prevalence": 0.4,
        "best_w": 1.20456073,
        "best_b": -1.239143307,
        "safe_rate": 1.679023963,
    }
    assert readouts(paragraph(gallery, "Hidden readouts")) == pytest.approx(hidden)
    assert readouts(paragraph(gallery, "One more")) == pytest.approx({"prevalence": 0.01})


def test_an_embed_and_a_handout_hold_the_same_figure(page):
    held = PROJECT["figures"]["en/figures.html"]["waiting"]
    for url in ["embed/en/figures/waiting.html", "handouts/en/figures.html"]:
        assert_same_values(figures(page(url))["waiting"], held)
    assert page("embed/en/figures/waiting.svg").all("svg")


def test_the_course_keeps_its_urls_anchors_and_figures(course):
    assert set(COURSE["urls"]) - files_in(course) == set()
    assert missing_anchors(course, COURSE["anchors"]) == {}
    for url, held in COURSE["figures"].items():
        found = figures(read_page(course / url))
        for figure_id in held:
            assert_same_figure(found[figure_id], held[figure_id])


# Settings and templates


def test_private_files_stay_private(held_site):
    words = ["draft", "private", "hidden", "node_modules", "plants", ".xlsx", ".py", ".md", ".toml"]
    assert [url for url in files_in(held_site) if any(word in url for word in words)] == []


def test_a_note_replaces_the_404_page(page):
    assert "a page of its own" in page("404.html").text()


def test_the_base_url_gives_a_sitemap_and_tags(held_site, page):
    url = BASE_URL + "en/markdown.html"
    assert url in (held_site / "sitemap.xml").read_text(encoding="utf-8")
    (head,) = page("en/markdown.html").all("head")
    assert head.one("rel", "canonical")["href"] == url
    assert head.one("property", "og:url")["content"] == url
    assert head.one("hreflang", "zh")["href"] == BASE_URL + "zh/markdown.html"


@pytest.mark.parametrize(
    ("url", "other"),
    [
        ("en/markdown.html", "zh/markdown.html"),
        ("zh/markdown.html", "en/markdown.html"),
        ("index.html", "zh/index.html"),
        ("en/math.html", "handouts/en/math.html"),
        ("en/loose/index.html", "en/loose/note.html"),
    ],
)
def test_a_page_links_to_its_translation_handout_or_children(page, url, other):
    assert other in [leads_to for _, leads_to in links(page(url), url)]


def test_every_block_can_be_overridden(page):
    note = page("en/markdown.html")
    blocks = {element["data-block"] for element in note.all(having="data-block")}
    assert blocks == {"meta", "head", "header", "content", "footer", "sidebar", "scripts"}
    assert note.all("title")[0].text().startswith("Held: Markdown")


def test_every_variable_reaches_the_template(page):
    index = page("en/part/index.html")
    found = variables(index)
    expected = {
        "site.title": "Held notes",
        "site.description": "Everything that the manual promises.",
        "site.base_url": BASE_URL,
        "site.extra": "Statistics 101",
        "page.description": "A part: three short notes",
        "page.url": "en/part/index.html",
        "page.previous": "en/gallery.html",
        "page.next": "en/part/opening.html",
        "page.parent": "index.html",
        "page.children": "en/part/opening.html en/part/2-short.html en/part/10-long.html",
        "meta": '["Ada", 3, false]',
        "lang": "en",
        "url": "../../pic/dot.svg",
        "body": "The body of the part. {{ Markdown is not a template }}",
    }
    assert {name: found[name] for name in expected} == expected
    assert index.one("data-variable", "page.title_html").all("math")
    assert index.one("data-variable", "body").all("p")


@pytest.mark.parametrize(
    ("note", "variable", "value"),
    [
        ("opening", "page.title", "ROC: ranking before deciding"),
        ("opening", "body", "Its order puts this note first."),
        ("2-short", "page.title", "1.10"),
        ("2-short", "page.description", "The first paragraph describes the note."),
        ("10-long", "page.title", "10-long"),
        ("10-long", "lang", "zh"),
        ("10-long", "site.title", "不变的讲义"),
    ],
)
def test_front_matter_and_its_defaults(page, note, variable, value):
    assert variables(page(f"en/part/{note}.html"))[variable] == value


# Markdown


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("stressed", {"em"}),
        ("strong", {"strong"}),
        ("struck", {"s", "del"}),
        ("literal", {"code"}),
        ("A quotation.", {"blockquote"}),
        ("A numbered item", {"ol"}),
        ("Heading cell", {"th"}),
        ("left|right", {"td"}),
        ("this|that", {"td"}),
        ("Last cell", {"td"}),
        ("coloured = 1", {"pre"}),
        ("indented code", {"pre"}),
        ("$x_{202}$", {"code"}),
        ("raw details", {"strong"}),
        ("201", {"math"}),
        ("203", {"math"}),
        ("204", {"math"}),
    ],
)
def test_markdown_becomes_its_element(page, text, tags):
    assert tags & content(page("en/markdown.html")).around(text).keys()


def test_tasks_footnotes_and_scripts(page):
    note = content(page("en/markdown.html"))
    assert ["checked" in box.attributes for box in note.all("input")] == [True, False]
    assert "The text of the footnote." in note.one("id", "fn-1").text()
    assert ("1", "en/markdown.html#fn-1") in links(note, "en/markdown.html")
    assert note.one("id", "own-script").children == ["window.ownScript = true;"]


def test_links_lead_where_they_did(page):
    found = dict(links(content(page("en/markdown.html")), "en/markdown.html"))
    expected = {
        "to a heading": "en/math.html#numbers",
        "to an equation": "en/math.html#entropy",
        "to this note": "en/markdown.html#steps",
        "from the top": "en/figures.html",
        "in brackets": "en/第 1 章.html",
        "escaped": "en/第 1 章.html",
        "with spaces": "en/第 1 章.html",
        "to a file": "data/scores.csv",
        "by reference": "en/part/index.html",
        "in raw HTML": "en/gallery.html",
        "https://example.org/linked": "https://example.org/linked",
    }
    assert {text: found.get(text) for text in expected} == expected
    assert "https://example.org/bare" not in found


def test_images_have_relative_urls(page):
    note = content(page("en/markdown.html"))
    assert note.one("alt", "A dot")["src"] == "../pic/dot.svg"
    assert note.one("alt", "A raw dot")["src"] == "../pic/raw.svg"
    assert note.one("alt", "A raw dot")["srcset"] == "../pic/large.svg 2x"
    assert note.all("video")[0]["poster"] == "../pic/still.svg"


@pytest.mark.parametrize("form", ["Fenced", "Quoted"])
def test_proofs_and_answers_are_closed_and_alerts_are_not(page, form):
    note = content(page("en/markdown.html"))
    for kind in ["proof", "answer", "solution", "details"]:
        assert "open" not in note.around(f"{form} {kind}.")["details"].attributes
    for kind in ["note", "info", "tip", "important", "warning", "caution", "danger"]:
        assert "details" not in note.around(f"{form} {kind}.")


def test_blocks_take_titles_and_nest(page):
    note = content(page("en/markdown.html"))
    (summary,) = note.around("Nested tip.")["details"].all("summary")
    assert "Why" in summary.text()
    assert summary.all("math")
    assert "Imbalanced classes" in note.text()
    assert ":::" not in note.text()
    assert "[!" not in note.text()


def test_chinese_text(page):
    note = content(page("zh/markdown.html"))
    assert "strong" in note.around("定义：")
    assert "若两行汉字相接，中间没有空格。月费$3，年费$30。" in note.text()
    assert "证明" in note.around("显然成立")["details"].text()
    assert "里面的文字应当照常显示出来" in content(page("zh/gbk.html")).text()
    assert "正文。" in content(page("zh/utf-16.html")).text()


def test_figures_have_captions_and_references(page):
    note = page("en/figures.html")
    caption = note.one("id", "waiting")
    assert "em" in caption.around("rate")
    assert caption.all("math")
    assert ("the scores", "en/figures.html#scores") in links(caption, "en/figures.html")

    first, last, elsewhere = links(paragraph(note, "References"), "en/figures.html")
    assert first == ("Figure 1", "en/figures.html#waiting")
    assert last == ("Figure 4", "en/figures.html#layout")
    assert elsewhere[1] == "en/gallery.html#roc"


# Mathematics


def test_formulas_are_inline_or_displayed(page):
    note = content(page("en/math.html"))
    for number in range(101, 106):
        assert note.around(str(number))["math"].attributes.get("display") != "block", number
    for number in range(111, 116):
        assert note.around(str(number))["math"]["display"] == "block", number


def test_environments_macros_and_commands_are_rendered(page):
    note = content(page("en/math.html"))
    for text in [*range(121, 129), *range(131, 137), *range(141, 150), "sixth", "ℝ"]:
        assert "math" in note.around(str(text)), text
    assert "\\" not in note.text()


def test_prices_and_brackets_stay_text(page):
    prices = paragraph(page("en/math.html"), "Prices")
    assert prices.text() == "Prices stay text: $5 and $10, or $20. So do [1] and [see below]."


def test_equations_keep_their_numbers(page):
    note = page("en/math.html")
    assert links(paragraph(note, "Ahead of"), "en/math.html") == [("(1)", "en/math.html#entropy")]
    assert links(paragraph(note, "References"), "en/math.html") == [
        ("3", "en/math.html#first-row"),
        ("(4)", "en/math.html#last-row"),
        ("(5)", "en/math.html#long"),
        ("(7)", "en/math.html#gathered"),
        ("(A)", "en/math.html#tagged"),
        ("(11)", "en/math.html#熵"),
    ]
    assert "(1)" in paragraph(note, "In a formula").text()
    assert "(B)" not in content(note).text()
