"""Running the command and reading its pages, with no knowledge of cutline's insides."""

import csv
import json
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import xlsxwriter

HERE = Path(__file__).parent
COMMAND = [sys.executable, "-m", "cutline"]
VOID_TAGS = {"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
UNSEEN_TAGS = {"annotation", "script", "style", "template", "textarea"}


def cutline(*arguments, cwd=None, status=0):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def recorded(name):
    return json.loads((HERE / "recorded" / f"{name}.json").read_text(encoding="utf-8"))


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def write_workbook(path, sheets):
    with xlsxwriter.Workbook(path, {"strings_to_numbers": True}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)


def copy_project(folder):
    """The project, with the files that git would not keep, or not as readable text."""
    project = shutil.copytree(HERE / "project", folder / "project")
    content = project / "content"
    scores = (content / "data/scores.csv").read_text(encoding="utf-8").splitlines()
    write_workbook(
        content / "data/scores.xlsx",
        {"Other": [["a", "b"], [1, 2], [3, 4]], "Scores": csv.reader(scores)},
    )
    legacy = "# 旧的编码\n\n这一篇讲义是用旧的编码保存的，里面的文字应当照常显示出来。\n"
    files = {
        "zh/gbk.md": legacy.encode("gbk"),
        "zh/utf-16.md": "# 宽的编码\r\n\r\n正文。\r\n".encode("utf-16"),
        "favicon.ico": b"\0\0\1\0\0\0",
        "node_modules/package/README.md": "# Not a note\n",
        "index.md~": "# A backup\n",
    }
    write_files(content, files)
    return project


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag = tag
        self.attributes = attributes
        self.parent = parent
        self.children = []

    def __getitem__(self, name):
        return self.attributes[name]

    def descendants(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.descendants()

    def all(self, tag=None, having=None):
        """The descendants with this tag, or this attribute, or both."""
        return [
            element
            for element in self.descendants()
            if tag in (None, element.tag) and (having is None or having in element.attributes)
        ]

    def one(self, attribute, value):
        (element,) = [e for e in self.all(having=attribute) if e[attribute] == value]
        return element

    def around(self, text):
        """The elements that hold `text`, by their tags."""
        holders = {e.tag: e for e in self.descendants() if text in e.text()}
        assert holders, f"{text!r} is not in the page"
        return holders

    def text(self):
        """What a reader sees, with each run of white space as one space."""
        return " ".join(self._raw_text().split())

    def _raw_text(self):
        if self.tag in UNSEEN_TAGS:
            return ""
        return "".join(c if isinstance(c, str) else c._raw_text() for c in self.children)


class _TreeBuilder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.root = self.current = Element("document", {}, None)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs), self.current)
        self.current.children.append(element)
        if tag not in VOID_TAGS:
            self.current = element

    def handle_endtag(self, tag):
        element = self.current
        while element.parent and element.tag != tag:
            element = element.parent
        if element.parent:
            self.current = element.parent

    def handle_data(self, data):
        self.current.children.append(data)


def parse(html):
    builder = _TreeBuilder()
    builder.feed(html)
    return builder.root


def read_page(path):
    return parse(path.read_text(encoding="utf-8"))


def ids(page):
    return {element["id"] for element in page.all(having="id")}


def readouts(element):
    """Each readout's `data-value`, as a number where it is one."""
    return {o["name"]: _value(o["data-value"]) for o in element.all("output", "data-value")}


def _value(text):
    if text in ("NaN", "Infinity", "-Infinity"):
        return text
    try:
        return float(text)
    except ValueError:
        return text


def figures(page):
    """What the page contract says of each figure, by its id."""
    return {
        figure["id"]: {
            "name": figure["data-cutline"],
            "controls": sorted({control["name"] for control in figure.all("input", "name")}),
            "readouts": readouts(figure),
        }
        for figure in page.all("figure", "data-cutline")
    }
