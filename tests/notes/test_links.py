from dataclasses import astuple

import pytest

from parsed import filled, html, only_problem, read


@pytest.mark.parametrize("target", ["概率/第%201%20章.md", "<概率/第 1 章.md>", "概率\\第 1 章.md"])
def test_a_path_is_decoded_for_the_disk_and_encoded_once_for_the_page(target):
    url = "%E6%A6%82%E7%8E%87/%E7%AC%AC%201%20%E7%AB%A0.md"
    assert astuple(*read(f"a\n[x]({target})").links)[:5] == (url, "概率/第 1 章.md", "", 2, False)


def test_fragments_queries_definitions_and_images():
    note = read("[a](#推导) [b][r]\n![c *d*](100%.png 't')\n\n[r]: b.md?q#x")
    assert [astuple(link)[1:5] for link in note.links] == [
        ("", "推导", 1, False),
        ("b.md", "x", 1, False),
        ("100%.png", "", 2, True),
    ]
    assert '<img src="100%25.png" alt="c d" title="t">' in filled(note)


def test_of_other_hosts_only_what_the_page_loads_is_listed():
    note = read("[a](https://example.org) ![](//example.org/a.png) ![](data:image/png;base64,AA)")
    assert astuple(*note.links)[:5] == ("//example.org/a.png", None, "", 1, True)


def test_raw_html_is_treated_like_markdown():
    note = read(
        '<div id="top">\n<img alt="a > b"\n SRC=pic/a.png srcset="b.png 2x, c.png">\n'
        "<video poster='p.jpg'><source src=\"v.mp4\"></video></div>\n\n"
        'see <a name="old" href="b.md?a&amp;b#c">b</a> `<a href="no">`'
    )
    assert [(link.path, link.line, link.embedded) for link in note.links] == [
        ("pic/a.png", 3, True),
        ("b.png", 3, True),
        ("c.png", 3, True),
        ("p.jpg", 4, True),
        ("v.mp4", 4, True),
        ("b.md", 6, False),
    ]
    assert note.ids == {"top", "old"}
    body = filled(note, "p-")
    assert 'id="p-top"' in body
    assert 'srcset="b.png 2x, c.png"' in body
    assert '<a name="p-old" href="b.md?a&amp;b#c">' in body


def test_an_inline_drawing_keeps_its_own_references():
    body = filled(read('<svg><path id="a" fill="url(#g)"/><use href="#a"/></svg>'), "p-")
    assert '<path id="p-a" fill="url(#p-g)"/><use href="#p-a"/>' in body


def test_an_empty_link_refers_to_a_figure():
    note = read("[](#roc) [](#roc.auc)\n[](另.md#f)\n\n```figure roc\n```")
    assert [(one.path, one.name, one.line) for one in note.references] == [
        ("", "roc", 1),
        ("", "roc.auc", 1),
        ("另.md", "f", 2),
    ]
    assert note.description == "Figure 1 … …"


def test_a_hash_between_two_references_stays_a_hash():
    assert "1</a>#<a" in html("[](#a)#[](#a)\n```figure a\n```")


def test_a_path_on_the_authors_disk_is_a_warning():
    assert only_problem(r"![](C:\Users\me\a.png)").severity == "warning"


def test_a_script_is_not_a_link():
    assert "<a" not in html("[a](javascript:alert(1)) <javascript:x>")


def test_a_link_that_is_only_a_formula_is_named_by_its_text():
    assert 'aria-label="x=1"' in html("[$x=1$](b.md)")
    assert "aria-label" not in html("[at $x=1$](b.md)")
