"""What many tests share: small projects, the command line, and a reader of packed states."""

import base64
import json
import os
import subprocess
import sys
import time
import zlib
from html.parser import HTMLParser
from pathlib import Path
from textwrap import dedent

import numpy as np

from cutline.content.project import Overrides, open_project
from cutline.outputs.build import build

REPOSITORY = Path(__file__).parents[2]
NOTES = ("roc", "information", "loss", "trees", "lda", "measures")
COMMAND = [sys.executable, "-m", "cutline"]

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)

EXPONENTIAL = """\
import numpy as np
from bokeh.plotting import figure

from cutline import Figure


def draw(fig: Figure, *, until: float = 5.0):
    rate = fig.slider("rate", np.linspace(0.2, 3, 29), value=1.0, label="Rate λ")
    t = np.linspace(0, until, 200)

    @fig.source(rate)
    def curve(rate):
        return {"t": t, "density": rate * np.exp(-rate * t)}

    @fig.readouts(rate)
    def summary(rate):
        return {"mean": 1 / rate}

    plot = figure(x_axis_label="t", y_range=(0, 3))
    plot.line("t", "density", source=curve)
    return plot
"""


def figure_file(body, signature="fig"):
    """A figure whose `draw` runs `body`, from line 6 on, and returns `plot`."""
    lines = "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())
    return (
        "import numpy as np, typing; from pathlib import Path\n"
        "from bokeh.plotting import figure\n"
        "from cutline import palette\n"
        f"def draw({signature}):\n    plot = figure()\n{lines}    return plot\n"
    )


def said(figure, severity):
    """The texts of a figure's warnings, or of its notices."""
    return [message.text for message in figure.messages if message.severity == severity]


def block(name, **options):
    return f"```figure {name}\n" + "".join(f"{k}: {v}\n" for k, v in options.items()) + "```\n"


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def cutline(*arguments, cwd=None, **environment):
    """Run the command as a user does. Whatever happens, there must be no traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        # With that variable, ipykernel treats its standard streams otherwise than for a user.
        env={k: v for k, v in (os.environ | environment).items() if k != "PYTEST_CURRENT_TEST"},
        capture_output=True,
        encoding="utf-8",
        timeout=240,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def until(condition):
    """Wait for something that another process does, and return it."""
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, "-C", folder, *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.strip()


class Folder:
    """A project on disk."""

    def __init__(self, root, scheduler):
        self.root, self.site, self._scheduler = root, root / "site", scheduler

    def write(self, files):
        write(self.root, files)
        return self

    def build(self, files=None, out=None, base_url=None, **options):
        """The problems, as they are printed."""
        project = open_project(self.write(files or {}).root, Overrides(base_url))
        report = build(project, self._scheduler, out or self.site, **options)
        return [str(problem) for problem in report.problems]

    def text(self, path):
        return (self.site / path).read_text("utf-8")

    def page(self, path):
        return Html(self.text(path))

    def pages(self):
        return {path for path in snapshot(self.site) if path.endswith(".html")} - {"404.html"}


class Html(HTMLParser):
    """The elements of a page, each a dict of its attributes with `tag`, `text` and `inside`."""

    def __init__(self, text):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        inside = {name for e in self._open for name in (e["tag"], f".{e.get('class')}")}
        self.elements.append({**dict(attrs), "tag": tag, "text": "", "inside": inside})
        if tag not in ("meta", "link", "img", "input", "base", "br", "hr"):
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        if self._open and self._open[-1]["tag"] == tag:
            self._open.pop()

    def handle_data(self, data):
        for element in self._open:
            if element["tag"] not in ("html", "body"):
                element["text"] += data

    def all(self, tag, inside=None, **attributes):
        return [
            element
            for element in self.elements
            if element["tag"] == tag and (inside is None or inside in element["inside"])
            if all(element.get(k.replace("_", "-")) == v for k, v in attributes.items())
        ]

    def values(self, tag, key, inside=None, **attributes):
        return [e[key] for e in self.all(tag, inside, **attributes) if key in e]


class Packed:
    """Packed states, read by the format's description rather than by the packer's code."""

    def __init__(self, text):
        header, _, data = zlib.decompress(base64.b64decode(text)).partition(b"\n")
        self.header, parts = json.loads(header), [np.empty(0)]
        for entry in self.header["blocks"]:
            width = int(entry["type"][1])
            size = width * entry["count"]
            planes, data = np.frombuffer(data[:size], np.uint8), data[size:]
            words = planes.reshape(width, -1).T.copy().view(f"<u{width}").ravel()
            for _ in range(entry["order"]):
                words = np.cumsum(words, dtype=words.dtype)
            values = words.view(f"<{entry['type']}").astype(float)
            if "gap" in entry:
                scaled = entry["low"] + values * entry["step"]
                values = np.where(values == entry["gap"], np.nan, scaled)
            parts.append(values)
        self.numbers = np.concatenate(parts)

    def column(self, name, state, source=0):
        column = dict(self.header["sources"][source]["columns"])[name]

        def at(table, index):
            return int(self.numbers[column[table] + index])

        parts = [
            self.numbers[at("starts", i) :][: at("lengths", i)]
            for i in range(at("firsts", state), at("firsts", state + 1))
        ]
        if column["kind"] == "items":
            return [column["items"][int(code)] for part in parts for code in part]
        return np.concatenate([[], *parts]) if column["kind"] == "numbers" else parts

    def readout(self, name):
        """Its values and its texts, for all states."""
        (entry,) = (r for r in self.header["readouts"] if r["name"] == name)
        return self.numbers[entry["values"] :][: len(entry["texts"])], entry["texts"]
