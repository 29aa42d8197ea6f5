import re

import pytest

from cutline.notes import reader
from parsed import filled, read
from support import EXPONENTIAL, PNG, block

LEMMA = "::: lemma {#%s}\nx\n:::\n"


def words(project, path):
    return project.page(path).values("p", "text", "article")[0]


def test_where_numbers_restart_the_other_note_is_named(project):
    a = "# Loss\n## Hinge\n![x](x.png){#f}\n\n$$y\\label{e}$$"
    b = "# B\n[](a.md#f), [](#f), \\eqref{e}, [](#hinge), [](a.md#loss), [x](#e)\n\n![y](x.png){#f}"
    assert project.build({"a.md": a, "b.md": b, "x.png": PNG}) == []
    assert words(project, "b.html") == (
        "Figure 1 in “Loss”, Figure 1, (1) in “Loss”, Hinge in “Loss”, Loss, x"
    )
    assert project.page("b.html").values("a", "href", "p")[-1] == "a.html#e"


def test_a_label_is_looked_for_in_the_notes_own_language(project):
    files = {"en/a.md": LEMMA % "x", "zh/a.md": LEMMA % "y" + LEMMA % "x", "zh/b.md": "[](#x)"}
    assert project.build(files) == []
    assert words(project, "zh/b.html") == "《a》中的引理 2"


def test_a_missing_repeated_or_ambiguous_label_is_reported_with_its_candidates(project):
    files = {"a.md": LEMMA % "gibbs" + LEMMA % "two", "b.md": "\n" + LEMMA % "two" * 2}
    note = '[](#gibs)\n[](#two)\n\\eqref{gibbs}\n[](a.md#tow)\n[](#raw) <a id="raw"></a>'
    assert project.build({**files, "c.md": note}) == [
        "b.md:5: error: the id 'two' is already used on line 2\n  hint: give each its own id",
        "c.md:1: error: nothing has the label 'gibs'\n  hint: did you mean 'gibbs'?",
        "c.md:2: error: the label 'two' is in 2 notes: a.md:4, b.md:2\n"
        "  hint: name the note, as in [](a.md#two), or rename a label",
        "c.md:3: error: no equation has the label 'gibbs'\n"
        "  hint: give it one with {#gibbs}, or with \\label{gibbs} in an equation",
        "c.md:4: error: nothing in a.md has the label 'tow'\n  hint: did you mean 'two'?",
        "c.md:5: error: 'raw' has no number or title that an empty link could show\n"
        "  hint: give the link some words: [this](#raw)",
    ]


def test_only_the_edited_note_is_parsed_again(project, monkeypatch):
    settings = 'numbering = "chapter"\nbibliography = "r.bib"\n'
    entry = "@book{k, author={Ann Lee}, title={T}, year=%d}"
    b = "[](#x) [@k]\n\n::: answer\nsecret\n:::\n" + LEMMA % "y"
    project.build({"site.toml": settings, "r.bib": entry % 2001, "a.md": LEMMA % "x", "b.md": b})
    assert words(project, "b.html") == "Lemma 1.1 (Lee 2001)"

    parsed, read_note = [], reader.read_note
    monkeypatch.setattr(reader, "read_note", lambda *a: parsed.append(a[1]) or read_note(*a))
    changes = {
        "site.toml": settings + 'answers = "omit"',
        "r.bib": entry % 2002,
        "a.md": LEMMA % "new" + LEMMA % "x",
        "templates/words/en.toml": 'lemma = "Hilfssatz"',
        "templates/block.html": '{% extends "cutline/block.html" %}'
        "{% block statement %}<aside>{{ kind }} {{ number }}</aside>{% endblock %}",
    }
    assert project.build(changes) == []
    assert parsed == ["a.md"]
    assert words(project, "b.html") == "Hilfssatz 1.2 (Lee 2002)"
    assert project.page("b.html").values("aside", "text") == ["lemma 2.1"]
    assert "secret" not in project.text("b.html")


def test_settings_add_kinds_and_change_counters(project):
    blocks = (
        '[blocks]\nproblem = "Problem"\nkey-idea = { numbered = false }\n'
        'claim = { counter = "lemma" }\nexample = { counter = "example" }\n'
    )
    kinds = ["theorem", "problem", "key-idea", "claim", "example", "problem {-}", "lemma"]
    note = "".join(f"::: {kind}\nx\n:::\n" for kind in kinds)
    assert project.build({"site.toml": blocks, "a.md": note}) == []
    assert ", ".join(project.page("a.html").values("b", "text", "article")) == (
        "Theorem 1, Problem 1, Key idea, Claim 2, Example 1, Problem, Lemma 3"
    )
    (problem,) = project.build({"site.toml": blocks.replace('"lemma"', '"lema"')})
    assert problem.startswith("site.toml:4: error")
    assert "did you mean 'lemma'?" in problem


def test_a_link_that_sets_what_a_figure_lacks_is_an_error(project):
    note = "[a](#w?rat=1)\n[b](#w?rate=99)\n[c](#v?rate=1)\n$\\live{w.men}$\n\n::: tour\n:::\n"
    problems = project.build({"w.py": EXPONENTIAL, "a.md": note + block("w.py")})
    assert [p.split(": ")[:2] for p in problems] == [
        [f"a.md:{n}", "error"] for n in (1, 2, 3, 4, 6)
    ]
    assert "'rate'" in problems[0]
    assert "'mean'" in problems[3]


def test_a_failed_figure_shows_no_path_of_this_machine(project):
    code = "from pathlib import Path\ndef draw(fig): Path(__file__).with_name('x.csv').read_text()"
    project.build({"f.py": code, "a.md": block("f.py")}, keep_going=True)
    assert "x.csv" in project.text("a.html")
    assert project.root.name not in project.page("a.html").values("article", "text")[0]


@pytest.mark.parametrize(
    "answer",
    [
        "::: answer\n%s\n:::",
        "> [!SOLUTION]\n> %s",
        "- a\n  ::: proof {.answer}\n  %s\n  :::",
        '<details class="answer"><summary>Why</summary>\n\n%s\n\n</details>',
        '<div><div class="x solution"><div>a</div>\n\n%s\n\n</div></div>',
        'a <span class="answer"><span>b</span> %s</span>',
        "## Part {.solution}\n### Under it\n%s\n## Next",
        "![%s](secret.png){.answer}",
        "<!-- %s -->",
        "<pre>a<!-- %s --></pre>",
        "::: notes\n%s\n:::",
    ],
)
def test_every_way_to_write_an_answer_is_omitted_whole(answer):
    secret = "secret $\\xi$ [secret](secret.pdf)"
    text = f"# T\n\n{answer % secret}\n\nshown $y$"
    note = read(text, answers="omit")
    assert note.problems == ()
    assert "shown" in filled(note)
    assert "secret" not in repr([filled(note), note.sections, note.description, note.links])
    assert note.math_characters == " "  # and not ξ
    assert ("secret" in filled(read(text, answers="last"))) == (not re.search("notes|<!--", answer))


def test_a_reference_into_an_omitted_answer_shows_nothing_of_it():
    text = (
        "[](#s) \\eqref{e} [it](#s)\n\n::: solution Forty-two {#s}\n$$x\\tag{42}\\label{e}$$\n:::"
    )
    note = read(text, answers="omit")
    assert filled(note) == '<p>Answer … <a href="#">it</a></p>\n'
    assert [problem.severity for problem in note.problems] == ["notice"]
