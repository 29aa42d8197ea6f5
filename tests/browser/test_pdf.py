"""A handout on paper: as a PDF from the command, and printed from a browser."""

import io
import re
import sys
import unicodedata

import pytest
from PIL import Image
from pypdf import PdfReader

from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout
from cutline.problems import ContentError
from support import EXPONENTIAL, block, write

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
    assert write_handout(notes, file, scheduler, Overrides(answers="omit"), "Term", "letter") == []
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
