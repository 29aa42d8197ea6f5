import pytest

from cutline.notes.front_matter.reading import read_front_matter


def front(text):
    return read_front_matter(text, "a.md").front


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("---\nDraft: true\n---\n", True),
        ("---\nDRAFT: Yes\n---\n", True),
        ("---\npublished: false\n---\n", True),
        ("---\npublish: no\n---\n", True),
        ("+++\ndraft = true\n+++\n", True),
        ("\n+++\n# From Hugo\nDraft = true\n[params]\na = 1\n+++", True),
        ("---\nDraft: false\npublished: true\n---\n", False),
        ("---\npublished: 2024-01-31\n---\n", False),
        ("+++\ndraft = false\n+++\n", False),
    ],
)
def test_other_tools_ways_to_hold_a_note_back(text, draft):
    assert (front(text).draft, front(text).problems) == (draft, ())


def test_toml_reads_like_yaml():
    toml = '+++\ntitle = "Bayes"\norder = 2.5\ndate = 2024-01-31\ntags = ["a", 1, true]\n+++\ntext'
    yaml = "---\ntitle: Bayes\norder: 2.5\ndate: 2024-01-31\ntags: [a, 1, true]\n---\ntext"
    assert read_front_matter(toml, "a.md") == read_front_matter(yaml, "a.md")
    assert (front(toml).title, front(toml).order) == ("Bayes", 2.5)


def test_cell_breaks_are_not_toml():
    text = "+++\n\nSome prose, where a = b.\n\n+++\n"
    assert read_front_matter(text, "a.md").markdown == text


def test_answers_and_bibliography():
    read = front("---\nanswers: Omit\nbibliography: [a.bib, ../b.bib]\n---\n")
    assert (read.answers, read.bibliography) == ("omit", ("a.bib", "../b.bib"))
    assert front("---\nbibliography: a.bib\n---\n").bibliography == ("a.bib",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("+++\na = 1\ntitle = Bayes\n+++\n", "a.md:3: error: bad front matter: not valid TOML"),
        ("+++\na = 1\norder = 'x'\n+++\n", "a.md:3: error: bad front matter: 'order' must be"),
        ("+++\ndraft = true\n\ntext", "a.md:1: error: the front matter is never closed"),
        ("---\nanswers: hide\n---\n", "a.md:2: error: bad front matter: 'answers' must be keep"),
        ("---\nbibliography: {a: b}\n---\n", "a.md:2: warning"),
    ],
)
def test_a_fault_is_named_with_its_line(text, expected):
    (problem,) = front(text).problems
    assert str(problem).startswith(expected)
