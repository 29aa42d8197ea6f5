"""A handout on paper: as a PDF from the command, and printed from a browser."""

import io
import re
import sys
import unicodedata

import pytest
from PIL import Image
from pypdf import PdfReader

from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout, write_slides
from cutline.problems import ContentError
from support import EXPONENTIAL, block, figure_file, write

TEXT = "Plain words that fill a line or two of the page, and then a few more. " * 4 + "\n\n"
WIDE = " + ".join(f"a_{{{n}}}" for n in range(50))
NOTES = {
    "a.md": f"# Alpha\n\n[Onward](b.md#late) [web](https://example.org/)\n\n{block('f.py')}\n"
    f"## Wide\n\n$${WIDE} + 777$$\n\n{'|column' * 20}|last|\n{'|-' * 21}|\n\n"
    "## Tall\n\n![](tall.png)\n\n::: answer\nSwordfish\n:::",
    "b.md": f"# Beta\n\n{TEXT * 18}## Late\n\nEnd.[^1]\n\n"
    '<p style="height: 5px; break-before: page"></p>\n\n'
    '<div style="height: calc(100vh - 90px)"></div>\n\nLast words.\n\n[^1]: An aside.',
    "c.md": "# 信息熵\n\n## 定义\n\n熵度量不确定性。",
}
HEADINGS = ["Alpha", "Wide", "Tall", "Beta", "Late", "信息熵", "定义"]


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("paper"), {**NOTES, "f.py": EXPONENTIAL})
    Image.new("RGB", (800, 3000), "teal").save(folder / "tall.png")
    return [folder / name for name in NOTES]


def texts(pdf):
    return [unicodedata.normalize("NFKC", page.extract_text()) for page in pdf.pages]


def bookmarks(pdf, outline):
    for item in outline:
        if isinstance(item, list):
            yield from bookmarks(pdf, item)
        else:
            yield item.title, pdf.get_destination_page_number(item) + 1


def assert_well_set(pdf):
    pages = texts(pdf)
    marks = dict(bookmarks(pdf, pdf.outline))
    assert list(marks)[1:] == HEADINGS
    listed = {name: int(page) for name, page in re.findall(r"(\w+) +(\d+)$", pages[0], re.M)}
    assert listed == {name: marks[name] for name in HEADINGS}
    assert marks["Late"] > marks["Beta"]
    for number, text in enumerate(pages, start=1):
        assert str(number) in (text.split()[0], text.split()[-1])

    whole = "\n".join(pages)
    assert all(words in whole for words in ("熵度量不确定性", "777", "last", "mean"))
    assert not any(words in whole for words in ("Swordfish", "↩"))
    assert "Last words" in next(text for text in pages if "An aside" in text)
    assert sum(len(page.images) for page in pdf.pages) == 1, "the figure is vector, the image whole"

    sizes = set()
    pdf.pages[marks["Beta"] - 1].extract_text(
        visitor_text=lambda text, cm, tm, font, size: "Plain" in text and sizes.add(size * cm[0])
    )
    assert max(sizes) == pytest.approx(13 * 1.125 * 72 / 96, rel=0.01), "the text has not shrunk"


def test_the_command_prints_a_pdf_with_numbers_bookmarks_and_links(notes, scheduler, browser):
    file = notes[0].parent / "all.pdf"
    assert (
        write_handout(notes, file, scheduler, Overrides(answers="omit"), "Term", "letter").problems
        == []
    )
    pdf = PdfReader(file)
    assert_well_set(pdf)
    assert (pdf.pages[0].mediabox.width, pdf.pages[0].mediabox.height) == (612, 792)
    onward, web = (link.get_object() for link in pdf.pages[1].annotations)
    assert (onward["/Dest"], web["/A"]["/URI"]) == ("/n2-late", "https://example.org/")


def test_a_browser_prints_the_handout_as_well(notes, scheduler, visit):
    file = notes[0].parent / "all.html"
    write_handout(notes, file, scheduler, Overrides(answers="omit"), "Term")
    page = visit(file, width=375).page
    assert_well_set(PdfReader(io.BytesIO(page.pdf(format="A4", outline=True, tagged=True))))
    page.wait_for_function("!document.querySelector('.fitted')")


def tall_note():
    """Formulas of more than a page each. Row n of them all holds the number 1000 + n."""
    numbers = iter(range(1001, 9999))

    def rows(name, count, row=r"S &= \sum_{k=1}^n \frac{x_k}{N}"):
        lines = (row.replace("N", str(next(numbers))) for _ in range(count))
        return f"\\begin{{{name}}}" + r" \\ ".join(lines) + f"\\end{{{name}}}"

    formulas = [
        rows("align", 21),
        rows("gather", 30, r"\sum_{k=1}^n \frac{x_k}{N}"),
        rows("eqnarray", 21, r"S &=& \sum_{k=1}^n \frac{x_k}{N}"),
        "::: proof\n"
        + rows("align", 40, r"S &= \sum_{k=1}^n \frac{x_k}{N}" + "+ a" * 40)
        + "\n:::",
        rf"\begin{{equation}}{rows('aligned', 21)}\end{{equation}}",
        rows("align*", 21),
        f"$$A = {rows('pmatrix', 70, 'N & x')}$$",
        f"In a line, ${rows('cases', 70, 'N & x')}$",
    ]
    return "\n\n".join(["# Tall", *formulas, "The end."]), next(numbers) - 1001


def assert_every_row_is_printed(pdf, count):
    pages = texts(pdf)
    assert sorted(map(int, re.findall(r"1\d{3}", " ".join(pages)))) == [*range(1001, 1001 + count)]
    assert "The end." in pages[-1]
    for page in pdf.pages:
        heights = heights_of_words(page)
        for number in range(1, 21 + 30 + 21 + 40 + 1):
            row, tag = heights.get(str(1000 + number)), heights.get(f"({number})")
            assert (row is None) == (tag is None), number
            assert row is None or 0 <= tag - row < 15, "a denominator hangs just below its line"


def heights_of_words(page):
    """In points from the bottom of the page."""
    heights = {}

    def note(text, cm, tm, font, size):
        heights[text.strip()] = tm[5] * cm[3] + cm[5]

    page.extract_text(visitor_text=note)
    return heights


@pytest.mark.parametrize("output", ["handout", "slides", "site"])
def test_a_formula_taller_than_a_page_prints_every_row_by_its_number(
    project, scheduler, visit, output
):
    text, count = tall_note()
    note, file = project.write({"a.md": text}).root / "a.md", project.root / "a.pdf"
    if output == "handout":
        write_handout([note], file, scheduler, Overrides(), "")
    elif output == "slides":
        write_slides(note, file, scheduler, Overrides())
    else:
        project.build()
        page = visit(project.site / "a.html", [project.site]).page
        page.pdf(path=file, format="A4")
        page.wait_for_function("!document.querySelector('.strips')")
    assert_every_row_is_printed(PdfReader(file), count)


def test_a_plot_taller_than_a_page_is_fitted_to_one(project, scheduler, browser):
    bars = """
        names = [str(1001 + i) for i in range(60)]
        plot = figure(y_range=names, height=1800)
        plot.hbar(y=names, right=1, height=0.5)
    """
    root = project.write({"a.md": block("f.py"), "f.py": figure_file(bars)}).root
    write_handout([root / "a.md"], root / "a.pdf", scheduler, Overrides(), "")
    (page,) = texts(PdfReader(root / "a.pdf"))
    assert sorted(map(int, re.findall(r"1\d{3}", page))) == [*range(1001, 1061)]


@pytest.mark.parametrize(
    ("program", "expected"),
    [("", "none was found"), ("no-such", "names no-such, which is not a program")],
)
def test_with_no_browser_the_message_says_what_to_do(
    notes, scheduler, monkeypatch, program, expected
):
    monkeypatch.setenv("CUTLINE_BROWSER", program)
    monkeypatch.setattr("shutil.which", lambda _: None)
    with pytest.raises(ContentError, match=f"(?s)none.pdf: error: .*{expected}.*write .html"):
        write_handout(notes, notes[0].parent / "none.pdf", scheduler, Overrides(), "")


def test_a_browser_that_fails_leaves_the_last_pdf(notes, scheduler, monkeypatch):
    file = write(notes[0].parent, {"old.pdf": "old"}) / "old.pdf"
    monkeypatch.setenv("CUTLINE_BROWSER", sys.executable)
    with pytest.raises(ContentError, match="did not print it"):
        write_handout(notes[2:], file, scheduler, Overrides(), "")
    assert file.read_text() == "old"
