import re
from html import unescape

import pytest

from parsed import filled, html, only_problem, read, sketch


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**定义：**若", "<strong>定义：</strong>若"),
        ("叫**召回率（recall）**的", "叫<strong>召回率（recall）</strong>的"),
        ("是*“好”*的~~（旧）~~话", "是<em>“好”</em>的<del>（旧）</del>话"),
        ("**注意：**ROC", "<strong>注意：</strong>ROC"),
        ("梯度\n下降", "梯度下降"),
        ("**梯度**\n[下降](a.md)\n法", '<strong>梯度</strong><a href="a.md">下降</a>法'),
        ("他说\n“好”", "他说“好”"),
        ("see\n*this*", "see <em>this</em>"),
        ("叫\nrecall", "叫 recall"),
        ("한국\n어", "한국 어"),
    ],
)
def test_chinese_needs_no_spaces(text, expected):
    assert sketch(text) == expected


@pytest.mark.parametrize("text", ["::: proof\n*a* $x$\n:::", "> [!PROOF]\n> *a* $x$"])
def test_a_proof_folds(text):
    assert sketch(text) == (
        '<details class="proof"><summary>Proof</summary> <em>a</em> ⟨x⟩ </details>'
    )
    assert "<summary>证明</summary>" in html(text, lang="zh")


def test_folds_nest_take_titles_and_ignore_colons_in_code():
    body = sketch("::: answer Why $x$?\n- a\n::: details [More]\n```\n:::\n```\n:::\n:::\nend")
    assert body.startswith('<details class="answer"><summary>Why ⟨x⟩?</summary>')
    assert '</ul> <details class="details"><summary>More</summary>' in body
    assert body.endswith("::: </code></pre> </details> </details> end")


def test_a_fold_that_is_unclosed_unopened_or_unknown_is_reported():
    assert only_problem("a\n\n> ::: proof\n> b\n\nc").line == 3
    assert only_problem("a\n:::").line == 2
    assert only_problem("::: prof\na\n:::").hint == "did you mean 'proof'?"


@pytest.mark.parametrize(
    "text",
    [
        "<details>\n<summary>Why $x$</summary>\n**a**\n$$\nb\n$$\n</details>",
        "<details><summary>Why $x$</summary>\n\n**a**\n\n$$b$$\n\n</details>",
        "<details>\n    <summary>\nWhy $x$\n</summary>\n**a**\n$$b$$\n</details>",
    ],
)
def test_raw_details_hold_markdown_and_math(text):
    assert sketch(text).replace(" ", "") == (
        '<detailsclass="details"><summary>Why⟨x⟩</summary><strong>a</strong>⟦b⟧</details>'
    )


def test_an_alert_has_a_title_and_keeps_its_lines():
    assert html("> [!WARNING]\n> Hot") == (
        '<div class="alert alert-warning" role="note"><p class="alert-title">Warning</p>\n'
        "<p>Hot</p>\n</div>"
    )
    assert only_problem("> [!NOTE]\n> a\n> $\\x$").line == 3
    assert filled(read("> [!OTHER]\n> a")).startswith("<blockquote><p>[!OTHER]")


def test_a_table_scrolls_aligns_and_loses_no_cell():
    body = html("a | b\n:-: | -\n`x|y` | c \\| d\ne |")
    assert body.startswith('<div class="scroll" tabindex="0"><table>')
    assert '<td style="text-align:center"><code>x|y</code></td><td>c | d</td>' in body
    long_row = "| a |\n|-|\n| b | c |"
    assert only_problem(long_row).line == 3
    assert "b | c" in filled(read(long_row))


def test_task_boxes_have_names():
    body = html("- [ ] a\n- [x] b")
    assert 'disabled aria-label="To do"> a' in body
    assert 'disabled checked aria-label="Done"> b' in body


def test_footnotes_are_numbered_as_they_are_mentioned():
    note = read("x[^b] y[^a] z[^b]\n\n[^a]: First $a$\n[^b]: Second\n\n    more[^c]\n\n[^c]: Third")
    body = filled(note, "p-")
    assert note.problems == ()
    assert body.index('<section class="footnotes">') < body.index("Second") < body.index("First")
    assert '<li id="p-fn-3"><p>Third' in body
    assert (body.count('href="#p-fn-1"'), body.count('id="p-fnref-1"')) == (2, 1)
    assert note.sections[0].text.startswith("x y z")


def test_a_missing_or_unused_footnote_is_a_warning():
    assert only_problem("a\nb[^1]").line == 2
    assert only_problem("a\n\n[^1]: b").line == 3
    assert sketch("the class [^a-z]") == "the class [^a-z]"


def test_code_is_coloured_and_escaped():
    body = html("```python\nif a < 1: pass\n```")
    assert body.startswith('<pre tabindex="0"><code class="language-python"><span class="k">if<')
    assert "&lt;" in body
    assert html('```no"such\n<b>\n```') == (
        '<pre tabindex="0"><code class="language-no&quot;such">&lt;b&gt;\n</code></pre>'
    )


def test_control_characters_cannot_forge_a_slot():
    note = read('---\ntitle: "\\0link0\\0\\x01"\n---\n\0link0\0 \1 0\1 \2 0\2 \3 &#0; $x$')
    assert not set(note.title + filled(note)) & set("\0\1\2\3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Show:\n(a) x\n(b) y", "Show: <a><li> x </li> <li> y </li> </ol>"),
        ("(a) x\n\n$$b$$\n\n(b) y", '<a><li> x </li> </ol> ⟦b⟧ <a start="2"><li> y </li> </ol>'),
        ("(i) x\n\n  more\n(ii) y", "<i><li> x more </li> <li> y </li> </ol>"),
        ("> (a) x\n> (b) y", "<blockquote><a><li> x </li> <li> y </li> </ol> </blockquote>"),
        ("(a) is enough", "(a) is enough"),
        ("(a) x\n\n(c) 2020", "(a) x (c) 2020"),
        ("(a) x (b) y", "(a) x (b) y"),
    ],
)
def test_letters_in_sequence_make_a_list(text, expected):
    assert re.sub(r'ol type="(.)" class="lettered"', r"\1", sketch(text)) == expected


@pytest.mark.parametrize(
    ("typed", "lang", "expected"),
    [
        ('"It\'s \'so\'," ("she") said', "en", "“It’s ‘so’,” (“she”) said"),
        ("**\"a\"** $x$'s Bayes' '90s", "en", "<strong>“a”</strong> ⟨x⟩’s Bayes’ ’90s"),
        ("1--2 -- a---b", "en", "1–2 – a—b"),
        ('a 5" disk, --strict, x --> y', "en", 'a 5" disk, --strict, x --> y'),
        ('`"--"` \\"a\\" http://a.b/c--d', "en", '<code>"--"</code> "a" http://a.b/c--d'),
        ('他说"好"。', "zh", "他说“好”。"),
        ('"gut"', "de", "„gut“"),
        ('l\'"oui"', "fr", "l’«\u202foui\u202f»"),
    ],
)
def test_smart_punctuation(typed, lang, expected):
    assert unescape(sketch(typed, lang=lang, smart_punctuation=True)) == expected


def test_smart_punctuation_is_off_by_default_and_changes_no_id():
    text = '# T\n## "Kullback--Leibler" isn\'t'
    plain, smart = read(text, lang="fr"), read(text, lang="fr", smart_punctuation=True)
    assert plain.sections[1].heading == '"Kullback--Leibler" isn\'t'
    assert plain.ids == smart.ids == {"t", "kullback--leibler-isnt"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[@a]", [[("", "a", "", False)]]),
        ("[see @a, p. 3; -@b:1]", [[("see", "a", "p. 3", False), ("", "b:1", "", True)]]),
        ("As @a [ch. 2] and @{x.} say.", [[("", "a", "ch. 2", False)], [("", "x.", "", False)]]),
        ("据@a2020指出[见@b]", [[("", "a2020", "", False)], [("见", "b", "", False)]]),
        ("me@a.org [me@a.org] [张三@a.org] `@a` [`@a`] $@a$ \\@a [@a](b) x/@a", []),
    ],
)
def test_pandocs_citations_are_found(text, expected):
    found = [
        [(i.prefix.text, i.key, i.suffix.text, i.suppress_author) for i in citation.items]
        for citation in read(text).citations
        if citation.items[0].key != "a.org"  # in a sentence, it would have to be a key
    ]
    assert found == expected


def test_a_name_with_an_at_sign_stays_text_everywhere():
    note = read("# The @property rule\n## Use @cache\n_@a_ ![@b](c.png)")
    assert (note.title, note.ids) == ("The @property rule", {"the-property-rule", "use-cache"})
    assert '<em>@a</em> <img src="c.png" alt="@b">' in filled(note)
