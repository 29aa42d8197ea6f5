"""Three weeks of notes that use a textbook's whole apparatus, built with --strict."""

import shutil
from pathlib import Path

import pytest

from cutline.content.project import Overrides, open_project
from cutline.jobs.scheduler import open_scheduler
from cutline.outputs.build import build
from cutline.outputs.documents import write_handout
from support import EXPONENTIAL, Html, snapshot

#: What stands only in an answer or a comment: words, a citation, a formula's sign and a file.
WITHHELD = [
    "is geometric",
    "geometric series",
    "Huffman",
    "huffman",
    "☃",
    "ladder",
    "loaded coin",
    "tutorial",
    "two-bits",
]


@pytest.fixture(scope="module")
def scheduler():
    with open_scheduler(cached=False) as scheduler:
        yield scheduler


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("weeks")
    shutil.copytree(Path(__file__).with_name("weeks"), root, dirs_exist_ok=True)
    (root / "waiting.py").write_text(EXPONENTIAL, encoding="utf-8")
    return root


@pytest.fixture(scope="module")
def sites(root, scheduler):
    """Each is built over the one before, so the last has to remove what the others wrote."""
    built = {}
    for answers in ("keep", "last", "omit"):
        project = open_project(root, Overrides(answers=answers))
        report = build(project, scheduler, root / "site", strict=True)
        assert [str(problem) for problem in report.problems] == []
        built[answers] = snapshot(root / "site")
    return built


def links(site, path):
    page = Html(site[path].decode())
    return {a["text"]: a for a in page.all("a", "article") + page.all("a", "figure")}


def test_blocks_share_counters_and_start_with_the_chapter(sites):
    page = Html(sites["keep"]["entropy.html"].decode())
    assert page.values("b", "text", "article") == [
        "Axiom 1.1",
        "Definition 1.2",
        "Table 1.1",
        "Theorem 1.3",
        "Exercise 1.1",
        "Figure 1.1",
    ]
    assert page.values("h2", "text", "article")[:2] == ["1.1 Surprise", "Exercises"]
    assert page.values("span", "text", **{"class": "tag"}) == ["(1.1)", "(1.2)"]
    assert page.values("summary", "text") == ["Proof", "Answer", "Solution"]
    assert page.values("div", "id", **{"class": "block theorem"}) == ["bound"]
    assert page.all("img")[0]["style"] == "width:40%"


@pytest.mark.parametrize(
    ("path", "text", "url"),
    [
        ("index.html", "Entropy", "entropy.html"),
        ("index.html", "Corollary 3.3", "codes.html#source-coding"),
        ("entropy.html", "Theorem 2.2", "divergence.html#gibbs"),
        ("entropy.html", "Table 1.1", "#sources"),
        ("divergence.html", "(2.1)", "#expand"),
        ("divergence.html", "Section 1.1.1", "entropy.html#a-bound"),
        ("codes.html", "(1.1)", "entropy.html#entropy-sum"),
        ("codes.html", "Figure 3.1", "#small-tree"),
        ("codes.html", "Figure 2.1", "divergence.html#wait"),
        ("codes.html", "Exercise 1.1", "entropy.html#coins"),
        ("codes.html", "Shannon 1948", "#ref-shannon1948"),
        # The rates run from 0.2 in steps of 0.1, so 1 is at position 8.
        ("codes.html", "This wait", "divergence.html?wait.rate=8#wait"),
        ("embed/divergence/wait.html", "(1.1)", "../../entropy.html#entropy-sum"),
    ],
)
def test_references_lead_across_notes(sites, path, text, url):
    assert links(sites["keep"], path)[text]["href"] == url


def test_prose_drives_the_figure(sites):
    page = Html(sites["keep"]["divergence.html"].decode())
    assert page.values("a", "data-set", ".steps") == ["rate=3", "rate=18"]
    assert [e["tag"] for e in page.elements if ".tour" in e["inside"]][0] == "figure"  # noqa: RUF015
    assert page.values("output", "data-figure", "math") == ["wait"]
    assert "data-preview" in links(sites["keep"], "divergence.html")["Lemma 2.1"]


def test_an_embed_carries_its_captions_footnote(sites):
    page = Html(sites["keep"]["embed/divergence/wait.html"].decode())
    assert "nats" in page.values("li", "text", ".footnotes")[0]


def test_answers_can_be_gathered_at_the_end(sites):
    page = Html(sites["last"]["entropy.html"].decode())
    names = ["Answer to Exercise 1.1 (a)", "Solution to Exercise 1.1"]
    assert page.values("a", "text", ".to-answer") == names
    assert page.values("a", "text", ".block-head") == names
    assert page.values("a", "href", ".to-answer") == ["#answer-1", "#answer-2"]
    assert page.values("div", "id", ".answers")[:2] == ["answer-1", "answer-2"]
    questions, _, answers = sites["last"]["entropy.html"].decode().partition('class="answers"')
    assert "geometric" not in questions
    assert "Differentiate the geometric series" in answers
    assert "Answer 3.1" in links(sites["last"], "codes.html")


@pytest.mark.parametrize("words", WITHHELD)
def test_omitted_answers_leave_no_trace(sites, words):
    def holders(site):
        own = (path for path in site if not path.endswith(".min.js"))
        return [path for path in own if words in path or words.encode() in site[path]]

    assert bool(holders(sites["keep"])) == (words != "tutorial")  # which is in a comment
    assert holders(sites["omit"]) == []


def test_a_handout_of_one_week_has_the_numbers_of_the_course(root, scheduler, tmp_path):
    problems = write_handout(
        [root / "codes.md"], tmp_path / "a.html", scheduler, Overrides(), ""
    ).problems
    assert {problem.severity for problem in problems} <= {"notice"}
    (article,) = Html((tmp_path / "a.html").read_text("utf-8")).values("article", "text")
    assert "Corollary 3.3" in article
    assert "The bound of Theorem 1.3" in article
