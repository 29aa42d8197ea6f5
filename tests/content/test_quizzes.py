import base64
import json
import random
from itertools import product

import pytest

from ipynb import notebook, text
from support import block, figure_file, snapshot

#: `top` has more positions as `n` grows, and `share` is undefined where `a` is 0.
FIGURE = figure_file("""
    a = fig.slider("a", np.linspace(0, 1, 11), value=0.5)
    n = fig.choice("n", [2, 4])
    top = fig.slider("top", lambda n: range(n), by=n)
    word = fig.choice("word", ["low", "high"])
    on = fig.toggle("on", False)
    fig.readouts(a, n, top)(lambda a, n, top: {"sum": a + top, "share": top / a if a else np.nan})
    fig.readouts(n)(lambda n: {"half": n // 2, "size": "big" if n > 2 else "small"})
    plot.line([0, 1], [0, 1])
""")
AXES = {"a": range(11), "n": range(2), "top": range(4), "word": range(2), "on": range(2)}


def quiz(attributes="", body="Q?"):
    return f"::: quiz {attributes}\n{body}\n:::\n\n"


def keys(project, page="a.html"):
    return list(map(json.loads, project.page(page).values("div", "data-key")))


def with_figure(project, *goals):
    quizzes = "".join(quiz(f'{{goal="{goal}"}}') for goal in goals)
    return project.build({"f.py": FIGURE, "a.md": block("f.py", id="my-f") + quizzes})


@pytest.mark.parametrize(
    ("attributes", "low", "high"),
    [
        ("answer=0.811 within=0.005", 0.806, 0.816),
        ("answer=0,811", 0.8105, 0.8115),
        ("answer=.80", 0.795, 0.805),
        ("answer=81.1%", 0.8105, 0.8115),
        ("answer=81% within=2%", 0.79, 0.83),
        ("answer=−200, within=5%", -210, -190),
        ("answer=1/4", 0.2495, 0.2505),
        ("answer=2.5e-3", 0.00245, 0.00255),
        ('answer="１２" within=0', 12, 12),
    ],
)
def test_a_number_is_right_within_its_tolerance(project, attributes, low, high):
    assert project.build({"a.md": quiz(f"{{{attributes}}}")}) == []
    assert [(key["low"], key["high"]) for key in keys(project)] == [(low, high)]


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        (quiz(body="Q?\n\n- [ ] a\n- [ ] b"), 3, "has no right choice"),
        (quiz(body="- [x] a\n- b"), 5, "this choice has no box"),
        (quiz(body="::: incremental\n- [x] a\n:::"), 3, "an [x] inside another block"),
        (quiz(), 3, "nothing to mark"),
        (quiz("{answer=1}", "- [x] a"), 3, "more than one kind of answer"),
        (quiz("{answer=pi}"), 3, "answer=pi cannot be read as a number"),
        (quiz("{answer=1/0}"), 3, "cannot be read as a number"),
        (quiz("{answer=}"), 3, "cannot be read as a number"),
        (quiz("{answer=1,500}"), 3, "write 1500 or 1.500"),
        (quiz("{answer=1 within=-1}"), 3, "is negative"),
        (quiz("{answer=1 withn=1}"), 3, "did you mean 'within'"),
        (quiz("{answer=1 / 3}"), 3, "attributes cannot be read"),
        (quiz("{goal=“a.b > 1”}"), 3, "attributes cannot be read"),
        (quiz('{goal="roc.tpr > 1"}'), 3, "no figure of this note"),
        ("::: exercise {points=many}\nQ\n:::", 3, "is no number of points"),
    ],
)
def test_a_quiz_that_cannot_be_marked_is_an_error_with_its_line(project, written, line, cause):
    (problem,) = project.build({"a.md": f"# A\n\n{written}"})
    assert problem.startswith(f"a.md:{line}: error: ")
    assert cause in problem


def test_a_goal_that_is_wrong_says_why(project):
    causes = {
        "my-f.sum > 4": "the nearest has a=1, n=4, top=3, sum=4",
        "my-f.summ > 1": "did you mean 'sum'",
        "my-f.word == 'hihg'": "did you mean 'high'",
        "my-f.size > 1": "is text, not a number",
        "my-f.a > 0 and g.a > 0": "names the figures my-f and g",
        "sum > 1": "write FIGURE.sum",
        "my-f.a + 1 > 1": "cannot be read",
        "my-f.a > __import__('os').getpid()": "cannot be read",
        "(" * 500 + "my-f.a > 1" + ")" * 500: "cannot be read",
        "my-f.a >= 0.5": "warning: 'my-f' meets the goal before the reader moves it",
    }
    problems = with_figure(project, *causes)
    assert len(problems) == len(causes)
    for n, (problem, cause) in enumerate(zip(problems, causes.values(), strict=True)):
        assert problem.startswith(f"a.md:{4 + 4 * n}: ")
        assert cause in problem


def test_the_states_that_pass_are_those_where_python_finds_the_goal_true(project):
    """Python judges on whole tenths, so that no rounding enters. An undefined share meets
    neither a comparison nor its denial."""
    atoms = {
        "my-f.a == 0.3": lambda a, n, top, word, on: a == 3,
        "my-f.sum ≥ 17/10": lambda a, n, top, word, on: a + 10 * top >= 17,
        "20% < my-f.a <= 0.7": lambda a, n, top, word, on: 2 < a <= 7,
        "my-f.top = my-f.half": lambda a, n, top, word, on: top == n + 1,
        "my-f.size != 'big'": lambda a, n, top, word, on: n == 0,
        "not (my-f.word == 'low' or my-f.on == True)": lambda a, n, top, word, on: word > on,
        "not my-f.share < 5": lambda a, n, top, word, on: a > 0 and 2 * top >= a,
    }
    chance, goals = random.Random(1), dict(atoms)
    for _ in range(12):
        (p, f), (q, g), (r, h) = chance.sample([*atoms.items()], 3)
        goals[f"{p} and {q} or {r}"] = lambda *at, f=f, g=g, h=h: (f(*at) and g(*at)) or h(*at)
    assert all(": warning: " in problem for problem in with_figure(project, *goals))
    for key, is_met in zip(keys(project), goals.values(), strict=True):
        bits = int.from_bytes(base64.b64decode(key["meets"]), "little")
        for positions in product(*AXES.values()):
            at, number = dict(zip(AXES, positions, strict=True)), 0
            for name, size in key["sizes"]:
                number = number * size + at[name]
            if at["top"] < 2 * (at["n"] + 1):
                assert bool(bits >> number & 1) == is_met(*positions)
        assert is_met(*(dict.fromkeys(AXES, 0) | dict(key["example"])).values())


@pytest.mark.parametrize("tool", ["notes.txt", "myst.yml", "_quarto.yml"])
def test_with_answers_omitted_no_file_depends_on_a_key(project, tool):
    def site(boxes, word, number, goal, answers="omit", more=""):
        written = (
            quiz(more, f"Q?\n\n- [{boxes[0]}] E[x]\n  > {word}\n- [{boxes[1]}] b\n> {word}")
            + quiz(f"{{answer={number} within=0.{number}}}", f"Q?\n::: feedback\n{word}\n:::")
            + f'::: {{.quiz goal="f.a > {goal}" points=2}}\nQ?\n:::\n\n'
        )
        myst = f"```{{quiz}}\n:answer: {number}\nQ?\n```" if tool == "myst.yml" else "More"
        settings = f"answers = '{answers}'\nhandouts = true\nslides = true\n"
        settings += "pages = ['*.ipynb']\ninclude = ['*.ipynb']"
        files = {"a.md": block("f.py") + written, "b.ipynb": notebook(text(written), text(myst))}
        files |= {"f.py": FIGURE, "site.toml": settings, tool: "project: {}"}
        assert project.build(files) == []
        return snapshot(project.site)

    first = site("x ", "because", 17, 0.6)
    assert first == site("Xx", "since", 23, 0.8)
    assert keys(project) == project.page("a.html").values("form", "data-quiz") == []
    assert [
        item["text"].strip() for item in project.page("a.html").all("li", ".choices lettered")
    ] == ["E[x]", "b"]
    assert "- [ ] E[x]" in project.text("b.ipynb")
    site("x ", "because", 17, 0.6, more="{.not-answer}")
    assert keys(project) == [{"right": [0]}]
    assert "because" in project.text("a.html")


def test_keys_go_to_the_end_with_the_answers_and_search_has_only_the_question(project):
    written = quiz(body="Which?\n\n- [ ] apple\n  > hint\n- [x] pear") + quiz(
        "{answer=1/2}", "How much?\n\n::: answer\nHalf.\n:::"
    )
    assert project.build({"a.md": f"---\nanswers: last\n---\n{written}"}) == []
    gathered = project.page("a.html").all("div", **{"class": "block gathered answer only-key"})
    gathered += project.page("a.html").all("div", **{"class": "block gathered answer"})
    assert [one["text"].split() for one in gathered] == [
        ["Answer", "to", "Quiz", "1", "(b)"],
        ["Answer", "to", "Quiz", "2", "1/2", "Half."],
    ]
    assert len(keys(project)) == 2


def test_a_quizs_id_changes_only_with_the_quiz(project):
    def ids(*parts):
        assert project.build({"a.md": "".join(parts)}) == []
        return project.page("a.html").values("form", "data-quiz")

    own = quiz("{answer=2}", "See [this](#top) and $x$.")
    (first,) = ids(own)
    assert ids("# [New](#top)\n\n", quiz("{answer=3}"), own)[1] == first
    assert len({*ids(own, own, own.replace("=2", "=3"))}) == 3


def test_points_are_shown_and_totalled_once(project):
    part = quiz("{answer=1 points=1}")
    whole = f":::: exercise Both {{points=2,5}}\n{part}::::\n\n"
    files = {"a.md": f"{whole}::: {{.exercise points=10}}\nQ\n:::\n\n{part}", "b.md": "No points"}
    assert project.build(files) == []
    page = project.page("a.html")
    shown = page.values("span", "text", **{"class": "points"})
    assert shown == ["[2.5 points]", "[1 point]", "[10 points]", "[1 point]"]
    assert page.values("p", "text", **{"class": "total-points"}) == ["Total: 13.5 points"]
    assert "total-points" not in project.text("b.html")
    assert "quizzes" not in project.text("b.html")


def test_a_projects_own_kind_of_quiz_needs_nothing_to_mark(project):
    assert project.build({"site.toml": "[blocks]\nquiz = 'Puzzle'", "a.md": quiz()}) == []
    assert project.page("a.html").values("b", "text") == ["Puzzle 1"]


@pytest.mark.parametrize("kind", ["quizz", "solutoin", "anwser"])
def test_a_misspelt_block_stops_a_build_that_omits_answers(project, kind):
    problems = project.build({"a.md": f"---\nanswers: omit\n---\n::: {kind}\n- [x] a\n:::"})
    assert f"a.md:4: error: the block '{kind}' may be an answer" in "".join(problems)
