"""A code cell and its outputs, whatever kind of file it stands in and wherever it was run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from cutline.text import truth

# VS Code stores a traceback's line numbers as links into the editor.
_EDITOR_LINK = re.compile(r"<a href='(?:vscode-notebook-cell|file):[^'\n]*'>([^<\n]*)</a>")


@dataclass(frozen=True)
class Cell:
    language: str
    source: str  # without its options
    line: int  # where the cell starts
    source_line: int
    options: Mapping[str, Any]  # by Quarto's names; each scalar is the text that was written

    @property
    def is_runnable(self) -> bool:
        return self.language == "python" and self.says("enabled", True) and self.says("eval", True)

    def says(self, option: str, default: bool) -> bool:
        """A word such as `fenced` or `asis` says more than "true", but says that too."""
        value = self.options.get(option)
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


Output = Printed | Display | Live


@dataclass(frozen=True)
class Run:
    """What came of running a note. Its `repr` is part of the note's key in the cache."""

    digest: str
    #: For each of `Note.cells`; None for one that was not run.
    outputs: tuple[tuple[Output, ...] | None, ...] = field(repr=False)


def read_output(stored: Mapping[str, Any]) -> Output:
    """From an output as a notebook stores it, or from the content of a kernel's message."""
    if "ename" in stored or "traceback" in stored:
        lines = stored.get("traceback") or [f"{stored.get('ename')}: {stored.get('evalue')}"]
        return Printed(_EDITOR_LINK.sub(r"\1", "\n".join(map(str, lines))), "traceback")
    if "data" not in stored:
        is_stderr = stored.get("name") == "stderr"
        return Printed(joined(stored.get("text")), "stderr" if is_stderr else "stdout")
    data = {
        kind: value if kind.endswith("json") else joined(value)
        for kind, value in stored["data"].items()
    }
    return Display(data, stored.get("metadata") or {})


def joined(text: object) -> str:
    """A notebook may store any text as a list of its lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text or "")
