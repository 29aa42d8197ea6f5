import pytest

from parsed import filled, only_problem, read


def front(lines):
    return f"---\n{lines}\n---\ntext"


def block(lines, name="roc"):
    return f"```figure {name}\n{lines}\n```\n"


@pytest.mark.parametrize(
    "title", ["1.10", "No", "2023-01-01", "ROC: a story", "[draft] C #1", "<b> & *a*", "it's"]
)
def test_a_title_keeps_its_text(title):
    note = read(front(f"title: {title}"))
    assert (note.title, note.problems) == (title, ())
    assert "<" not in note.title_html


def test_known_keys_are_converted_and_unknown_ones_kept():
    note = read(
        front("order: 2.5\ndraft: yes\ndescription: 'D'\ntoc: false\nv: [1, 1.10, '2', no]")
    )
    assert (note.order, note.draft, note.description) == (2.5, True, "D")
    assert note.meta["toc"] is False
    assert note.meta["v"] == [1, "1.10", "2", "no"]


def test_a_pasted_space_after_the_colon_is_a_space():
    assert read(front("title:\xa0T\norder:\u30002")).order == 2


def test_aliases_and_merges_work():
    assert read(front("a: &x {k: v, l: w}\nb: {<<: *x, k: u}")).meta["b"] == {"k": "u", "l": "w"}


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("a: 1\norder: soon", 3, "must be a number"),
        ("order: nan", 2, "must be a number"),
        ("draft: maybe", 2, "true or false"),
        ("lang: 中文", 2, "language code"),
        ("a: 1\nb: 2\na: 3", 4, "given twice"),
        ("a: 1\nb: [1\nc: 2", 3, "expected"),
        ("a: 1\nb: c: d", 3, "not allowed"),
        ("oops\ndraft: true", 2, "key: value"),
        ("title:T", 2, "key: value"),
        ("title：标题", 2, "key: value"),
        ("title:\n  - a", 2, "must be text"),
    ],
)
def test_bad_front_matter_is_an_error_at_its_line(lines, line, cause):
    problem = only_problem(front(lines))
    assert problem.line == line
    assert cause in problem.message


def test_unclosed_front_matter_is_an_error_but_a_rule_is_not():
    assert "never closed" in only_problem("---\ntitle: T\n\ntext").message
    assert filled(read("---\n\nSome prose.\n\n---\n")) == "<hr>\n<p>Some prose.</p>\n<hr>\n"


def test_figure_options_are_the_text_that_was_written():
    options = "id: m\npositive: yes\nn: 01\nlabel: 2023-01-01\nnone:\nmany: [1.10, 'a']"
    note = read("intro\n\n" + block(options, "my figures/a b.py"))
    (figure,) = note.figures
    assert (figure.name, figure.id, figure.number, figure.line) == ("my figures/a b.py", "m", 1, 3)
    assert figure.options == {
        "positive": "yes",
        "n": "01",
        "label": "2023-01-01",
        "none": None,
        "many": ["1.10", "a"],
    }
    assert figure.option_lines == {"positive": 5, "n": 6, "label": 7, "none": 8, "many": 9}
    assert "[figure 0]" in filled(note)


@pytest.mark.parametrize(
    "caption",
    [
        r"*Left*: $\beta$ at [](#roc)",
        r'"*Left*: $\beta$ at [](#roc)"',
        r'"*Left*: $\\beta$ at [](#roc)"',
        r"'*Left*: $\beta$ at [](#roc)'",
        "*Left*: $\\beta$\n  at [](#roc)",
        ">\n  *Left*: $\\beta$\n  at [](#roc)",
    ],
)
def test_a_caption_is_markdown_however_it_is_quoted(caption):
    note = read(block(f"caption: {caption}\nn: 1"))
    assert note.problems == ()
    assert note.figures[0].caption.startswith("<em>Left</em>: <math>")
    assert note.figures[0].caption_text == note.sections[0].text == "Left: β at Figure 1"


def test_ids_come_from_names_and_give_way_to_explicit_ones():
    text = block("") + block("") + block("", "figs/My v1.2.py") + block("", "b") + block("id: b")
    assert [f.id for f in read(text).figures] == ["roc", "roc-1", "my-v1-2", "b-1", "b"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (block("id: a") + block("id: a"), 5),
        (block("id: a.b"), 2),
        (block("n: 1\nn: 2"), 3),
        (block("- a"), 2),
        (block("", ""), 1),
    ],
)
def test_a_bad_figure_block_is_an_error_at_its_line(text, line):
    assert only_problem(text).line == line


def test_bad_tex_is_marked_in_its_caption():
    note = read(block("n: 1\ncaption: |\n  one\n  $\\oops$"))
    assert [problem.line for problem in note.problems] == [5]
    assert 'class="error"' in note.figures[0].caption
