"""A different word is planted in every private spelling, and looked for in every output."""

import base64
import json
import random
import re
import zlib
from contextlib import suppress
from datetime import datetime
from hashlib import md5
from html import unescape
from io import BytesIO
from itertools import count
from zipfile import ZipFile

import nbformat
import pytest
from pypdf import PdfReader

import private_spellings as spellings
from cutline.content.project import Overrides, open_project
from cutline.outputs import build as building
from cutline.outputs.documents import write_handout, write_slides
from cutline.outputs.embed import embed_snippet
from cutline.outputs.package import write_package
from ipynb import code, display, notebook, text
from support import PNG, snapshot
from tagged import all_that_is_written

FOLDERS = {
    "": ({}, ".md"),
    "quarto": ({"_quarto.yml": "students: true\nkey: false\n"}, ".qmd"),
    "myst": ({"myst.yml": "version: 1\n"}, ".md"),
    "obsidian": ({".obsidian/app.json": "{}"}, ".md"),
}
SETTINGS = """
pages = ["page*", "run*", "draft*", "_drafts/*"]
include = ["*.ipynb", "*.qmd", "*.png", "*.py"]
handouts = true
slides = true
base_url = "https://example.org/"
"""
WORD = re.compile(r"zq[a-z]{5,}\d+z")
SETUP = """#| echo: false
import ipywidgets as w, matplotlib.pyplot as plt
from IPython.display import Markdown
FOLD = ":" * 3 + " answer"
"""


class Words:
    """By who may read them. Each is known with the spelling that it stands in."""

    def __init__(self, seed):
        self.random, self._numbers, self.places = random.Random(seed), count(), {}

    def plant(self, audience, spelling):
        word = f"zq{audience}{next(self._numbers)}z"
        self.places[word] = spelling
        return json.loads(json.dumps(spelling).replace("@@", word))

    def of(self, audience, among=None):
        words = self.places if among is None else among
        return {word: self.places[word] for word in words if word.startswith(f"zq{audience}")}

    def shuffled(self, tool, tables, public):
        """Each spelling that `tool` reads, in some order and between public words."""
        found = [
            (audience, spelling)
            for audience, table in zip(("answer", "speaker", "never"), tables, strict=True)
            for spelling in table[""] + (table.get(tool, []) if tool else [])
        ]
        self.random.shuffle(found)
        return [x for one in found for x in (self.plant(*one), self.plant("public", public))]


def words_in(data):
    """Also in a PDF's text, tags and metadata, in formulas, and in whatever is packed."""
    if data.startswith(b"%PDF"):
        data = all_that_is_written(PdfReader(BytesIO(data))).encode()
    content = unescape(data.decode(errors="replace"))
    found = set(WORD.findall(content))
    for packed in re.findall(r"[A-Za-z0-9+/]{24,}={0,2}", content):
        with suppress(ValueError, zlib.error):
            data = base64.b64decode(packed)
            found |= set(WORD.findall(data.decode(errors="replace")))
            found |= words_in(zlib.decompress(data))
    return found


def sources(tool, words):
    marks, suffix = FOLDERS[tool]
    in_text = (spellings.ANSWERS, spellings.SPEAKERS, spellings.NEVER)
    in_cells = (spellings.CELL_ANSWERS, spellings.CELL_SPEAKERS, spellings.CELL_NEVER)

    def prose():
        return words.shuffled(tool, in_text, "So @@.")

    def cells():
        runs = words.shuffled(tool, in_cells, [text("So @@.")])
        return notebook(*(cell for run in runs for cell in run))

    def picture(audience):
        return words.plant(audience, "@@.png")

    pictures = [picture("answer"), picture("never")]
    answer = words.plant("answer", "::: answer\n@@\n:::")
    files = {
        f"page{suffix}": "\n\n".join(["# A", *prose(), f"![]({pictures[0]}){{.answer}}"]),
        "page-of-text.ipynb": notebook(*map(text, prose())),
        "page-of-cells.ipynb": cells(),
        "page-of-outputs.ipynb": notebook(
            *(code("show()", display({"text/markdown": one})) for one in prose())
        ),
        "only-text.ipynb": notebook(text("\n\n".join(prose()))),
        "only-cells.ipynb": cells(),
        "index.md": "[a](only-text.ipynb) [b](draft.md) [c](exam.ipynb) [d](key.qmd) [e](key.py)",
        "draft.md": words.plant("never", f"---\ndraft: true\n---\n# @@\n![]({pictures[1]})"),
        "_drafts/a.md": words.plant("never", "# @@"),
        "draft-too.ipynb": notebook(
            code("1"), *words.plant("never", [text("---\ndraft: true\n---\n@@")])
        ),
        "exam.ipynb": notebook(*words.plant("never", [text("---\ndraft: true\n---\n@@")])),
        "key.qmd": answer,
        "key.py": words.plant("answer", "x = '@@' # SOLUTION"),
    }
    return marks | files | dict.fromkeys(pictures, PNG)


def site_words(project):
    files = snapshot(project.site)
    own = (path for path in files if not path.endswith((".min.js", ".woff2", "math.css")))
    return {word for path in own for word in words_in(path.encode() + b" " + files[path])}


def build(project, answers, more=""):
    problems = project.build({"site.toml": f"{SETTINGS}{more}answers = '{answers}'"})
    assert [problem for problem in problems if ": error: " in problem] == []
    return site_words(project)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("tool", FOLDERS)
def test_no_private_word_is_in_a_site_or_left_from_an_earlier_one(project, tool, seed):
    files = sources(tool, words := Words(f"{tool} {seed}"))
    exposed = {n: " ".join(WORD.findall(t)) for n, t in files.items() if isinstance(t, str)}
    exposed = {n: notebook(text(t)) if n.endswith("ipynb") else t for n, t in exposed.items()}
    project.write(files | {name: one for name, one in exposed.items() if WORD.search(one)})
    assert words.of("never", build(project, "keep"))

    kept = build(project.write(files), "keep")
    assert words.of("never", kept) == words.of("speaker", kept) == {}
    assert words.of("answer", words.places.keys() - kept) == {}
    assert words.of("never", build(project, "last")) == {}

    left = build(project, "omit")
    assert {word: words.places[word] for word in left} == words.of("public")
    for copy in project.site.glob("*.ipynb"):
        nbformat.validate(json.loads(copy.read_bytes()))
        if copy.name != "page-of-outputs.ipynb":  # a cell's outputs stay or go together
            public = words.of("public", WORD.findall(files[copy.name]))
            assert words_in(copy.read_bytes()) == public.keys()


@pytest.mark.usefixtures("browser")
def test_no_private_word_is_in_a_handout_a_deck_or_a_pdf(project, scheduler):
    files = sources("quarto", words := Words(seed=1))
    project.write(files | {"site.toml": SETTINGS})
    names = ["page.qmd", "page-of-cells.ipynb"]
    notes, omit = [project.root / name for name in names], Overrides(answers="omit")

    def among(audience, *chosen):
        return words.of(audience, WORD.findall("".join(files[name] for name in chosen))).keys()

    for suffix in (".html", ".pdf"):
        out = project.root.parent / f"out{suffix}"
        write_handout(notes, out, scheduler, Overrides(answers="keep"), "")
        assert words.of("answer", words_in(out.read_bytes()))
        write_handout(notes, out, scheduler, omit, "")
        assert words_in(out.read_bytes()) == among("public", *names)
        write_slides(notes[0], out, scheduler, omit)
        found = words_in(out.read_bytes())
        speakers = words.of("speaker", found).keys()
        assert found - speakers == among("public", names[0])
        assert bool(speakers) == (suffix == ".html")


def test_no_private_word_is_in_a_widgets_states_or_its_embed(project, scheduler):
    words = Words(seed=2)
    cells = [code(SETUP)]
    for audience, table in (("answer", spellings.RUN_ANSWERS), ("never", spellings.RUN_NEVER)):
        for source in table:
            word = words.plant(audience, f"@@ in {source}").split()[0]
            cells += [code(f"SECRET = {word[::-1]!r}[::-1]"), code(source)]
    project.write({"run.ipynb": notebook(*cells)})

    def embeds(answers):
        overrides, ids = Overrides(answers=answers), project.page("run.html").values("figure", "id")
        note = project.root / "run.ipynb"
        snippets = (embed_snippet(note, one, "inline", scheduler, overrides)[0] for one in ids)
        return words_in("".join(snippets).encode())

    assert build(project, "keep", "execute = true\n") == words.of("answer").keys()
    assert words.of("answer", embeds("keep"))
    assert build(project, "omit", "execute = true\n") == embeds("omit") == set()
    assert len(project.page("run.html").all("figure")) == 5  # all but the accordion's


@pytest.mark.usefixtures("browser")
def test_no_private_word_is_in_a_chart_a_diagram_or_a_frozen_result(project, scheduler):
    words = Words(seed=3)
    bars = {"mark": "bar", "title": "@@", "data": {"values": [{"a": 1}]}}
    line = {"y": [1, 2], "name": "@@"}
    charts = [
        {"application/vnd.plotly.v1+json": {"data": [line], "layout": {"showlegend": True}}},
        {"application/vnd.vegalite.v5+json": bars},
    ]
    shown = "::: {.cell}\n::: {.cell-output .cell-output-stdout}\n```\n@@\n```\n:::\n:::"
    cells, diagrams, source, frozen = [], [], [], []
    for audience, tags, opening, closing in (
        ("public", [], "", ""),
        ("answer", ["answer"], "::: answer", ":::"),
        ("never", ["remove-cell"], "<!--", "-->"),
    ):
        cells += [code("show()", display(words.plant(audience, c)), tags=tags) for c in charts]
        for diagram in ("```dot\ndigraph { @@ }\n```", "```mermaid\ngraph LR\n  a[@@]\n```"):
            diagrams += [opening, words.plant(audience, diagram), closing]
        # A PDF has these only in its tags and links.
        for unseen in ("A ![@@](a.png)", "[A link](https://example.org/@@)"):
            diagrams += [opening, words.plant(audience, unseen), closing]
        source += [f"Of {audience}", opening, "```{r}\n#| echo: false\nx\n```", closing]
        frozen += [f"Of {audience}", opening, words.plant(audience, shown), closing]
    written = "\n\n".join(source) + "\n"
    result = {"markdown": "\n\n".join(frozen) + "\n"}
    files = {
        "_quarto.yml": "project:\n  type: website\n",
        "page-of-charts.ipynb": notebook(*cells),
        "page-of-diagrams.md": "\n\n".join(diagrams),
        "a.png": PNG,
        "page.qmd": written,
        "_freeze/page/execute-results/html.json": json.dumps(
            {"hash": md5(written.encode()).hexdigest(), "result": result}
        ),
    }
    assert build(project.write(files), "keep") == {*words.of("public"), *words.of("answer")}
    assert build(project, "omit") == words.of("public").keys()

    notes, out = sorted(project.root.glob("page*")), project.root.parent / "out.pdf"
    write_handout(notes, out, scheduler, Overrides(answers="omit"), "")
    assert words_in(out.read_bytes()) == words.of("public").keys()


def test_nothing_is_in_any_output_a_minute_before_its_release(project, scheduler):
    """On that day Berlin's clocks go forward, so that 09:00 there is 07:00 in UTC."""
    words, out = Words(seed=4), project.root.parent
    when = "2027-03-28 09:00"
    answers = "\n\n".join(words.plant("answer", one) for one in spellings.ANSWERS[""])
    picture, solved = words.plant("later", "@@.png"), words.plant("answer", "x = '@@' # SOLUTION")
    early = words.plant("later", f"---\navailable_from: {when}\n---\n# @@\n\n@@")
    sheet = f"---\nanswers_from: {when}\n---\n"
    files = {
        "index.md": "[Next week](week.md) [](week.md) [Its data](run.ipynb) [More](more.ipynb)",
        "week.md": f"{early}\n\n![]({picture})",
        picture: PNG,
        "run.ipynb": notebook(code("1"), text(early)),
        "more.ipynb": notebook(text(words.plant("later", "@@")), available_from=when),
        "sheet.md": f"{sheet}[Code](key.py) [Notebook](key.ipynb)\n\n{answers}",
        "key.py": solved,
        "key.ipynb": notebook(code(solved)),
        "page.ipynb": notebook(text(sheet), code(words.plant("answer", "'@@'"), tags=["answer"])),
        "site.toml": f"{SETTINGS}timezone = 'Europe/Berlin'\ndownloads = true\nanswers = 'keep'",
    }
    project.write(files)

    def published(date):
        overrides = Overrides(date=datetime.fromisoformat(date))
        opened = open_project(project.root, overrides)
        assert building.build(opened, scheduler, project.site).written
        write_package(opened, out / "course.zip", scheduler, strict=False)
        write_handout([project.root / "sheet.md"], out / "sheet.html", scheduler, overrides, "")
        with ZipFile(out / "course.zip") as package:
            own = (name for name in package.namelist() if not name.endswith((".woff2", "math.css")))
            packed = b" ".join(name.encode() + b" " + package.read(name) for name in own)
        return site_words(project), words_in(packed), words_in((out / "sheet.html").read_bytes())

    site, package, handout = published("2027-03-28T07:01+00:00")
    assert site == package == words.places.keys()
    assert handout == set(WORD.findall(answers))
    assert published("2027-03-28T06:59+00:00") == (set(), set(), set())
