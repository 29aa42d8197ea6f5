"""What a screen reader finds in a PDF, and what a PDF does with things that paper cannot hold."""

import os
import re
import signal
import subprocess
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import psutil
import pytest
from PIL import Image
from pypdf import PdfReader

from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout, write_slides
from processes import is_gone
from support import COMMAND, EXPONENTIAL, block, until, write
from tagged import all_that_is_written, children, elements, kids_of

WIDE = [
    ["Name", *(f"Column{x}" for x in range(1, 30))],
    ["-"] * 30,
    *([f"row{y}", *(str(1000 * y + x) for x in range(1, 30))] for y in (1, 2)),
]
NOTE = rf"""---
lang: de
---
# Die Schätzung $x^2$

### Zu tief

**Fett** *schräg*, $\hat\beta = \phantom{{4242}}$, <span lang="fr">voilà</span>
und [die Quelle](https://example.org/).

1. Eins
2. Zwei

| | a |
|-|-|
| b | |

{block("f.py", id="f", alt="Eine Kurve", caption="Der Zerfall")}

::: figure Ein Kasten
![](box.png)
:::

<iframe src="http://HOST/lecture" title="Vorlesung"></iframe>

## Breit

{chr(10).join("|" + "|".join(row) + "|" for row in WIDE)}

<div class="gap" style="break-before: page; height: calc(100vh - 80px)"></div>

::: columns
Links

![Rechts](box.png)
:::
"""


@pytest.fixture(scope="module")
def host():
    """Of the video. It keeps the requests that it gets."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.name = [], f"127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(params=["handout", "slides"])
def pdf(request, tmp_path, scheduler, browser, host):
    text = NOTE if request.param == "handout" else re.sub('<div class="gap.*', "", NOTE)
    text = text.replace("HOST", host.name)
    folder = write(tmp_path, {"a.md": text, "f.py": EXPONENTIAL})
    Image.new("RGB", (300, 200), "teal").save(folder / "box.png")
    if request.param == "handout":
        write_handout([folder / "a.md"], folder / "a.pdf", scheduler, Overrides(), "")
    else:
        write_slides(folder / "a.md", folder / "a.pdf", scheduler, Overrides())
    return PdfReader(folder / "a.pdf")


def tags(found):
    return [element["/S"][1:] for element in found]


def assert_described(pdf, host):
    assert pdf.root_object["/Lang"] == "de"
    assert pdf.root_object["/ViewerPreferences"]["/DisplayDocTitle"].value is True
    assert pdf.root_object["/Metadata"]["/Subtype"] == "/XML"
    assert pdf.xmp_metadata.dc_title == {"x-default": "Die Schätzung x^2"}
    assert pdf.outline[0].title == "Die Schätzung 𝑥2"

    formulas = elements(pdf, "Formula")
    assert [formula["/Alt"] for formula in formulas] == ["x^2", "hat(β) ="]
    mathml = formulas[0]["/AF"][0].get_object()["/EF"]["/F"].get_data()
    assert b"<msup><mi>x</mi><mn>2</mn></msup>" in mathml
    assert "4242" not in all_that_is_written(pdf), "a phantom is a blank to fill"

    first, captioned, column = (figure["/Alt"] for figure in elements(pdf, "Figure"))
    assert (first, column) == ("Eine Kurve", "Rechts")
    assert captioned.endswith("Ein Kasten")
    assert [span["/Lang"] for span in elements(pdf, "Span")] == ["fr"]

    links = [kid["/Obj"] for link in elements(pdf, "Link") for kid in kids_of(link) if is_link(kid)]
    assert len(links) == sum(len(page.annotations or ()) for page in pdf.pages)
    assert {link["/A"]["/URI"]: link["/Contents"] for link in links} == {
        "https://example.org/": "die Quelle",
        f"http://{host.name}/lecture": f"Vorlesung {host.name}/lecture",
    }
    assert host.asked == []


def is_link(kid):
    return isinstance(kid, dict) and "/Obj" in kid


def assert_well_formed(pdf):
    assert [tag for tag in tags(elements(pdf)) if re.fullmatch(r"H\d", tag)][:2] == ["H1", "H2"]
    assert tags(children(elements(pdf, "LI")[0])) == ["Lbl", "LBody"]
    assert [len(children(row)) for row in children(elements(pdf, "Table")[0])] == [2, 2]
    index = pdf.root_object["/StructTreeRoot"]["/ParentTree"]
    for page in pdf.pages:
        owners, marked = number_tree(index).get(page.get("/StructParents")), []
        for operands, operator in page.get_contents().operations:
            if operator in (b"BMC", b"BDC"):
                mcid = operands[1].get("/MCID") if operands[1:] else None
                marked.append(operands[0] == "/Artifact" or mcid is not None)
                if mcid is not None:
                    kids = kids_of(owners[mcid].get_object())
                    assert mcid in [k.get("/MCID") if isinstance(k, dict) else k for k in kids]
            elif operator == b"EMC":
                marked.pop()
            elif operator in (b"Tj", b"TJ", b"f", b"S"):
                assert any(marked), "what is drawn is content or an artifact"


def number_tree(node):
    pairs = node.get("/Nums", [])
    found = {key: value.get_object() for key, value in zip(pairs[::2], pairs[1::2], strict=True)}
    for kid in node.get("/Kids", []):
        found |= number_tree(kid.get_object())
    return found


def assert_fit_for_paper(pdf):
    sizes = {}

    def note(text, cm, tm, font, size):
        sizes.update(dict.fromkeys(re.findall(r"\b[12]0\d\d\b", text), size * cm[0]))

    pages = [page.extract_text(visitor_text=note) for page in pdf.pages]
    assert sizes.keys() == {cell for row in WIDE[2:] for cell in row[1:]}
    assert min(sizes.values()) >= 7
    assert "".join(pages).count("row1") == len(elements(pdf, "Table")) - 1 > 1
    assert "Links" in pages[-1] and pdf.pages[-1].images, "columns stay together"


def test_a_pdf_can_be_read_aloud_and_on_paper(pdf, host):
    assert_described(pdf, host)
    assert_well_formed(pdf)
    assert_fit_for_paper(pdf)


def test_stopping_the_command_ends_the_browser_and_leaves_no_folder(tmp_path, browser):
    write(tmp_path, {"a.md": "# A\n\n<script>for (;;);</script>"})
    with TemporaryDirectory() as temporary:  # a socket's path must be short
        command = subprocess.Popen(
            [*COMMAND, "handout", "a.md", "-o", "a.pdf"],
            cwd=tmp_path,
            env={**os.environ, "TMPDIR": temporary},
        )

        def family():
            return psutil.Process(command.pid).children(recursive=True)

        def is_printing():
            with suppress(psutil.Error):
                return any("--type=renderer" in " ".join(one.cmdline()) for one in family())

        try:
            until(is_printing)
            started = [process.pid for process in family()]
        finally:
            command.send_signal(signal.SIGTERM)
        assert command.wait(60) == 128 + signal.SIGTERM
        until(lambda: all(map(is_gone, started)))
        assert list(Path(temporary).iterdir()) == []
    assert not (tmp_path / "a.pdf").exists()
