"""An `.ipynb` file, checked and taken apart."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from cutline.notes import limits
from cutline.notes.cells.model import Output, joined, read_output
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.writing.markup import without_controls
from cutline.problems import CELL_LINES, ContentError, Problem, line_in_cell

_CONFLICT = re.compile(r"^(?:<{7} |={7}$|>{7} )", re.MULTILINE)
# Git's own marks break the JSON. nbdime writes its marks into the cells.
_CONFLICT_IN_CELL = re.compile(
    r'^(?:<span style="color:red">(?:<b>|\*\*))?<{7} (?:local|HEAD)\b', re.MULTILINE
)
_RESOLVE = "resolve it, as with `git mergetool` or nbdime, and save the notebook again"
_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


@dataclass(frozen=True)
class StoredCell:
    kind: str  # markdown, code or raw
    source: str
    line: int  # of its first line
    metadata: Mapping[str, Any]
    outputs: tuple[Output, ...]
    attachments: Mapping[str, Any]
    was_run: bool

    @property
    def last_line(self) -> int:
        return self.line + self.source.count("\n")

    @property
    def is_collapsed(self) -> bool:
        return table(self.metadata, "jupyter").get("source_hidden") is True

    @property
    def raw_type(self) -> str:
        """The media type that a raw cell is meant for; "" if it names none."""
        return str(self.metadata.get("raw_mimetype") or self.metadata.get("format") or "")

    @property
    def slide_type(self) -> str:
        return str(table(self.metadata, "slideshow").get("slide_type", ""))


@dataclass(frozen=True)
class Notebook:
    cells: tuple[StoredCell, ...]
    metadata: Mapping[str, Any]

    @property
    def language(self) -> str:
        named = table(self.metadata, "language_info").get("name")
        return str(named or table(self.metadata, "kernelspec").get("language") or "python")

    @property
    def widgets(self) -> Mapping[str, Any]:
        """The saved state of each widget, by its id. Jupyter stores it only if asked to."""
        saved = table(self.metadata, "widgets", _WIDGET_STATE)
        return table(saved, "state") or saved  # as Colab has it


def read_notebook(text: str, file: str) -> Notebook:
    """Raises `ContentError`."""

    def refuse(line: int, message: str, hint: str) -> NoReturn:
        raise ContentError(Problem(file, line, message, hint))

    stored = _json(text, file)
    if "worksheets" in table(stored):
        hint = "open it in Jupyter and save it, or run `jupyter nbconvert --to notebook --inplace`"
        refuse(0, "this notebook is in a format from before 2015", hint)
    if not isinstance(listed := table(stored).get("cells"), list):
        refuse(0, "this is JSON, but no notebook: it has no list of cells", "save it from Jupyter")
    cells = []
    for number, cell in enumerate(listed, start=1):
        line = line_in_cell(number, 1)
        try:
            cells.append(_cell(cell, line))
        except (AttributeError, KeyError, TypeError):
            refuse(line, "this cell is not stored as Jupyter does it", "open and save it there")
        source = cells[-1].source
        if mark := _CONFLICT_IN_CELL.search(source):
            refuse(line + source.count("\n", 0, mark.start()), "a merge conflict", _RESOLVE)
    if sum(len(cell.source) for cell in cells) > limits.NOTE_BYTES:
        message = f"the text of its cells is larger than {limits.NOTE_BYTES // 10**6} MB"
        refuse(0, message, "split the notebook, or keep its images in files of their own")
    return Notebook(tuple(cells), table(stored, "metadata"))


def _json(text: str, file: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise ContentError(_not_json(text, file, error)) from None
    except (RecursionError, ValueError) as error:
        raise ContentError(Problem(file, 0, f"the notebook cannot be read: {error}")) from None


def _not_json(text: str, file: str, error: json.JSONDecodeError) -> Problem:
    def at(line: int, message: str, hint: str) -> Problem:
        """A line so far down would be taken for one in a cell."""
        return Problem(file, line if line < CELL_LINES else 0, message, hint)

    restore = "restore it from version control or from .ipynb_checkpoints"
    if mark := _CONFLICT.search(text):
        return at(text.count("\n", 0, mark.start()) + 1, "a merge conflict", _RESOLVE)
    if not text.strip():
        return at(0, "the file is empty", restore)
    if text.lstrip().startswith("<"):
        return at(0, "this is a web page, not a notebook", "download the raw file instead")
    if text.startswith("version https://git-lfs"):
        return at(0, "this is a Git LFS pointer, not a notebook", "run `git lfs pull`")
    message = f"the notebook is not valid JSON: {error.msg.lower().removesuffix(' at')}"
    return at(error.lineno, message, f"{restore}, or mend this line")


def _cell(stored: Mapping[str, Any], line: int) -> StoredCell:
    source = re.sub(r"\r\n?", "\n", joined(stored.get("source")))
    return StoredCell(
        kind=str(stored["cell_type"]),
        source=without_controls(source),
        line=line,
        metadata=table(stored, "metadata"),
        outputs=tuple(map(read_output, stored.get("outputs") or ())),
        attachments=table(stored, "attachments"),
        was_run=bool(stored.get("execution_count") or stored.get("outputs")),
    )
