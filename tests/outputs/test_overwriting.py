"""`-o` never destroys a file that the notes use, unless cutline wrote it."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter

from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout, write_slides
from cutline.outputs.lone_figure import LoneFigure
from cutline.outputs.stamps import is_stamped, stamped
from cutline.problems import ContentError
from support import PNG, block, cutline, figure_file, snapshot, write

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
READS = figure_file("(Path(__file__).parent / ('x.' + 'html')).read_text()")
USES = {
    "a.md:3 links to it": {"a.md": "# A\n\n[mine](x.html)"},
    "a.md:1 shows it": {"a.md": '<iframe src="x.html"></iframe>'},
    "a.md:2 links to it": {"a.md": "::: answer\n[key](x.html)\n:::"},
    "a.md includes it": {"a.md": "```{literalinclude} x.html\n```"},
    "a figure of a.md reads it": {"a.md": block("f.py"), "f.py": READS},
    "b.md:1 links to it": {"a.md": "# A", "b.md": "[mine](x.html)"},
    "one/two/b.md:4 links to it": {
        "site.toml": "",
        "a.md": "# A",
        "one/two/b.md": "---\ndraft: true\n---\n[mine](../../x.html)",
    },
}


@pytest.mark.parametrize("use", USES)
def test_a_file_that_a_note_uses_is_not_replaced(tmp_path, scheduler, use):
    before = snapshot(write(tmp_path, {**USES[use], "x.html": "mine"}))
    note, file, omit = tmp_path / "a.md", tmp_path / "x.html", Overrides(answers="omit")
    with pytest.raises(ContentError, match=f"x.html: error: not replaced: {use}"):
        write_handout([note], file, scheduler, omit, "")
    with pytest.raises(ContentError, match=use):
        write_slides(note, file, scheduler, omit)
    assert snapshot(tmp_path) == before


def test_an_unused_file_is_replaced_and_so_is_our_own_until_it_is_edited(tmp_path, scheduler):
    note, file = tmp_path / "a.md", tmp_path / "a.html"
    write(tmp_path, {"a.md": "First", "a.html": "old"})
    write_handout([note], file, scheduler, Overrides(), "")
    write(tmp_path, {"a.md": "Second [copy](a.html)", "a.html": _with_crlf(file)})
    write_handout([note], file, scheduler, Overrides(), "")
    file.write_bytes(file.read_bytes().replace(b"Second", b"Edited"))
    with pytest.raises(ContentError, match="not as cutline wrote it"):
        write_handout([note], file, scheduler, Overrides(), "")
    assert b"Edited" in file.read_bytes()


def _with_crlf(file):
    return file.read_bytes().replace(b"\n", b"\r\n")


def test_the_command_keeps_a_linked_pdf_but_prints_its_own_again(tmp_path, browser):
    write(tmp_path, {"a.md": "[scan](a.pdf)", "a.pdf": "%PDF-1.4 a scan"})
    refused = cutline("handout", "a.md", "-o", "a.pdf", cwd=tmp_path)
    assert (refused.returncode, "a.md:1 links to it" in refused.stderr) == (1, True)
    assert (tmp_path / "a.pdf").read_text() == "%PDF-1.4 a scan"

    write(tmp_path, {"a.pdf": stamped(_pdf(), ".pdf")})
    assert cutline("handout", "a.md", "-o", "a.pdf", cwd=tmp_path).returncode == 0
    assert "scan" in PdfReader(tmp_path / "a.pdf", strict=True).pages[0].extract_text()
    assert is_stamped((tmp_path / "a.pdf").read_bytes(), ".pdf")


def test_a_figure_replaces_neither_a_notes_image_nor_its_own_input(
    tmp_path, scheduler, monkeypatch
):
    files = {"en/a.md": "![](../img/p.svg)", "img/p.svg": SVG, "f.py": READS, "x.html": "mine"}
    monkeypatch.chdir(write(tmp_path, files))
    figure = LoneFigure("f.py", {}, "en", 60, scheduler)
    for name, use in {"img/p.svg": "en/a.md:1 shows it", "x.html": "the figure reads it"}.items():
        with pytest.raises(ContentError, match=use):
            figure.write(tmp_path / name)
    (tmp_path / "img/p.svg").unlink()
    figure.write(tmp_path / "img/p.svg")
    figure.write(tmp_path / "img/p.svg")
    assert ElementTree.parse(tmp_path / "img/p.svg").getroot().tag.endswith("svg")


def test_a_stamped_png_is_sound():
    data = stamped(PNG, ".png")
    Image.open(io.BytesIO(data)).verify()
    assert (is_stamped(data, ".png"), is_stamped(PNG, ".png")) == (True, False)


def _pdf():
    writer, data = PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    writer.write(data)
    return data.getvalue()
