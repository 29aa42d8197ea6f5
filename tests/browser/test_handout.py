"""Handouts: alone in an empty folder, without JavaScript, and on paper."""

import io
import shutil

import pytest
from pypdf import PdfReader

from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout
from reader import move, pixels, position, readouts
from support import NOTES, REPOSITORY, Html


@pytest.fixture(scope="module")
def handouts(course, scheduler, tmp_path_factory):
    one, six = (tmp_path_factory.mktemp("alone") / name for name in ("roc.html", "all.html"))
    shutil.copy(course / "handouts/en/roc.html", one)
    notes = [REPOSITORY / f"content/en/{note}.md" for note in NOTES]
    problems = write_handout(notes, six, scheduler, Overrides(), "").problems
    assert {problem.severity for problem in problems} <= {"notice"}
    return {"one": (one, NOTES[:1], 1_250_000), "six": (six, NOTES, 2_820_000)}


@pytest.mark.parametrize("which", ["one", "six"])
def test_a_handout_is_small_works_alone_and_makes_no_request(handouts, visit, which):
    file, _, budget = handouts[which]
    assert file.stat().st_size <= budget
    reader = visit(file)
    # The first figure of its first note and of its last; the decks' test moves all the others.
    firsts = (
        "all => all.map((note) => note.querySelector('figure[data-cutline]')?.id).filter(Boolean)"
    )
    ids = reader.page.locator("article").evaluate_all(firsts)
    for figure in map(reader.figure, dict.fromkeys([ids[0], ids[-1]])):
        slider = figure.locator('input[type="range"]').last
        name, before = slider.get_attribute("name"), pixels(figure)
        move(figure, name, 0 if position(figure, name) else 1)
        assert pixels(figure) != before
    assert reader.page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]
    assert reader.requests == [file.as_uri()]


def test_without_javascript_every_formula_figure_and_readout_is_there(handouts, course, visit):
    file, notes, _ = handouts["six"]
    site = [Html((course / f"en/{note}.html").read_text("utf-8")) for note in notes]
    page = visit(file, java_script_enabled=False).page
    visible = """all => all
      .filter((e) => e.closest("details, .feedback")
        || e.checkVisibility({ opacityProperty: true }))
      .map((e) => e.textContent)"""

    def shown(selector):
        return page.locator(selector).evaluate_all(visible)

    assert len(shown("article math")) == sum(len(note.all("math", "article")) for note in site)
    assert len(shown(".poster")) == sum(
        len(note.all("div", **{"class": "poster"})) for note in site
    )
    assert shown("output") == [text for note in site for text in note.values("output", "text")]
    assert shown("input[type=range]") == []


def test_paper_gets_the_posters_state_whole_with_proofs_and_no_controls(course, visit):
    reader = visit(course / "en/roc.html", [course], color_scheme="dark")
    page, figure = reader.page, reader.figure("roc")
    first = readouts(figure)
    move(figure, "separation", 6)
    move(figure, "cutoff", 1)

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})
    page.evaluate("settled()")
    assert readouts(figure) == first
    assert page.locator(":is(input, button, nav, canvas):visible").count() == 0
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    for box in (poster.bounding_box() for poster in page.locator(".poster").all()):
        assert 0 <= box["x"] < box["x"] + box["width"] <= 680
    page.emulate_media(media="null")
    page.evaluate("settled()")
    assert (position(figure, "separation"), position(figure, "cutoff")) == (6, 1)

    def words(text):
        return "".join(filter(str.isalnum, text))

    answer = page.locator("details p").last.evaluate("p => p.firstChild.textContent")
    pdf = PdfReader(io.BytesIO(page.pdf(format="A4")))
    text = words("".join(sheet.extract_text() for sheet in pdf.pages))
    assert words(answer) in text
    assert words(f"AUC{first['auc']:.3f}") in text
    assert not any(sheet.images for sheet in pdf.pages), "all of it is vector"
    assert position(figure, "cutoff") == 1


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_measures_print_on_two_pages(course, visit, lang):
    page = visit(course / lang / "measures.html", [course]).page
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    # The last paragraph before the quizzes names softmax.
    assert any("softmax" in sheet.extract_text() for sheet in sheets[:2])
