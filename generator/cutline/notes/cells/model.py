"""A code cell and its outputs, whatever kind of file it stands in and wherever it was run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from cutline.descriptions import PlotFacts
from cutline.text import truth

# VS Code stores a traceback's line numbers as links into the editor.
_EDITOR_LINK = re.compile(r"<a href='(?:vscode-notebook-cell|file):[^'\n]*'>([^<\n]*)</a>")


_HIDING = ("echo", "include", "output", "eval")
# After a colour code too, and in a `file:` URL. On Windows a user's name may hold spaces.
_HOME = re.compile(
    r"""(?:(?<![\w./\\~:-])|(?<=[\d\[]m)|(?<=file://)|(?<=file:///))(?:"""
    r"""(?:/mnt)?(?:/[a-z])?/(?:Users|home)/[^/\s"'<>:,;)\x1b]+"""
    r"""|(?i:[a-z]:[\\/]+Users)[\\/]+(?:[^\\/\n"<>:\x1b]{1,40}(?=[\\/])|[^\\/\s"'<>:\x1b]+))"""
)
_FONT_CACHE = re.compile(r"^.*Matplotlib is building the font cache.*\n?", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    language: str
    source: str  # without its options
    line: int  # where the cell starts
    source_line: int
    options: Mapping[str, Any]  # by Quarto's names; each scalar is the text that was written
    option_lines: str = ""
    #: For code in a sentence, which is a cell too, its name among the `Run.values`.
    inline: str = ""

    @property
    def is_runnable(self) -> bool:
        return self.language == "python" and self.says("enabled", True) and self.says("eval", True)

    def says(self, option: str, default: bool) -> bool:
        """A word such as `fenced` or `asis` says more than "true", but says that too.

        What hides a cell may be an R expression, or a choice of lines, and then it hides all.
        """
        value = self.options.get(option)
        if option in _HIDING and value is not None:
            return truth(str(value)) or value in ("T", "fenced", "asis")
        if not isinstance(value, str):
            return default
        return value != "F" and truth(value) is not False

    def text(self, option: str) -> str:
        value = self.options.get(option) or ""
        return " ".join(map(str, value)) if isinstance(value, list) else str(value).strip()


@dataclass(frozen=True)
class Printed:
    """Text as a terminal gets it, with its colour codes and carriage returns."""

    text: str
    stream: Literal["stdout", "stderr", "traceback"] = "stdout"


@dataclass(frozen=True)
class Display:
    """One thing in several forms, by media type. As in a notebook, binary data is in base 64."""

    data: Mapping[str, Any]
    metadata: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Live:
    """A figure that running the cell made. It becomes a `FigureRequest` of this name."""

    name: str
    #: For a widget, all that it can display, the starting state first. The page writes them.
    states: tuple[tuple["Output", ...], ...] = ()


@dataclass(frozen=True)
class Plot:
    """In a widget's state, as markup that follows the page's theme."""

    html: str
    #: In the starting state, as SVG for a file of its own, and its height there.
    for_file: str = ""
    height: int = 0
    #: In any other state, `html` only names a text of this store, which all of them share.
    store: str = field(default="", repr=False, compare=False)
    facts: tuple[PlotFacts, ...] = ()


@dataclass(frozen=True)
class AnswerEdge:
    """With a title, it starts a widget's tab or fold that is an answer; with none, it ends one."""

    title: str = ""


@dataclass(frozen=True)
class Missing:
    """Outputs that are not known. It has what `missing_output` takes."""

    why: str
    message: str
    hint: str


@dataclass(frozen=True)
class PaneEdge:
    """With a title, it starts any other tab or fold of a widget; with none, it ends one."""

    title: str = ""
    is_open: bool = False
    is_tab: bool = False
    is_first: bool = False  # of its box


Output = Printed | Display | Live | Plot | AnswerEdge | PaneEdge | Missing


@dataclass(frozen=True)
class Run:
    """What came of running a note. Its `repr` is part of the note's key in the cache."""

    digest: str
    #: For each of `Note.cells`; None for one that was not run.
    outputs: tuple[tuple[Output, ...] | None, ...] = field(repr=False)
    #: Those of the code in sentences, once `with_values_apart` has set them apart.
    values: Mapping[str, tuple[Output, ...] | None] = field(default_factory=dict, repr=False)

    def with_values_apart(self, cells: Sequence[Cell]) -> "Run":
        """A parser meets a note's cells before any of its sentences."""
        pairs = list(zip(cells, self.outputs, strict=True))
        outputs = tuple(made for cell, made in pairs if not cell.inline)
        return Run(self.digest, outputs, {cell.inline: made for cell, made in pairs if cell.inline})


def read_output(stored: Mapping[str, Any]) -> Output:
    """From an output as a notebook stores it, or from the content of a kernel's message."""
    if "ename" in stored or "traceback" in stored:
        lines = stored.get("traceback") or [f"{stored.get('ename')}: {stored.get('evalue')}"]
        return Printed(
            without_home(_EDITOR_LINK.sub(r"\1", "\n".join(map(str, lines)))), "traceback"
        )
    if "data" not in stored:
        text = without_home(joined(stored.get("text")))
        if stored.get("name") == "stderr":
            return Printed(_FONT_CACHE.sub("", text), "stderr")
        return Printed(text)
    data = {
        kind: value if kind.endswith("json") else joined(value)
        for kind, value in stored["data"].items()
    }
    data |= {kind: without_home(text) for kind, text in data.items() if kind.startswith("text/")}
    return Display(data, stored.get("metadata") or {})


def without_home(text: str) -> str:
    """A path names its user, whichever machine the notebook ran on."""
    return _HOME.sub("~", text) if "/home/" in text or "sers" in text else text


def joined(text: object) -> str:
    """A notebook may store any text as a list of its lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text or "")
