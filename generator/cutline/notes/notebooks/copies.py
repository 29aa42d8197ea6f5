"""A student's copy of a notebook: what is left of it after the gate, as a notebook that runs."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from cutline.notes.cells.html import ForeignHtml
from cutline.notes.cells.model import Printed, joined, read_output, without_home
from cutline.notes.cells.outputs import kind_of
from cutline.notes.cells.slots import CellOutputs, CellSource
from cutline.notes.cells.stored_widgets import VIEW
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.model import Note
from cutline.notes.notebooks.names import needed_cells, only_imports
from cutline.notes.private.marks import Cut, without
from cutline.problems import CELL_LINES, line_in_cell

#: What a cell's metadata says to a grader, or of the person who ran it.
_PRIVATE_METADATA = ("nbgrader", "otter", "executionInfo", "solution", "solution2")
_HIDDEN_TEST = re.compile(r"hidden\W+true", re.IGNORECASE)
_LINK_DEFINITION = re.compile(r"^ {0,3}(\[[^\[\]^][^\[\]]*\]): .*\n?", re.MULTILINE)
_CELL_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
#: With these the outputs stay, less what was hidden.
_OF_CODE = ("hidden input", "hidden output")

Json = dict[str, Any]


class Copy(NamedTuple):
    text: str
    #: The lines of the removed cells that it has to keep, and that do more than import.
    doubts: list[int]


def students_copy(text: str, note: Note) -> Copy:
    """`note` is the notebook `text` after the gate. One with nothing private stays as it is."""
    stored = json.loads(text, strict=False)
    sources = {slot.line // CELL_LINES: slot for slot in note.all(CellSource)}
    outputs = {slot.line // CELL_LINES: slot for slot in note.all(CellOutputs)}
    for one in note.withheld:
        if one.reason not in _OF_CODE:
            outputs.pop(one.line // CELL_LINES, None)
    numbered = list(enumerate(stored["cells"], start=1))
    code = {n: sources[n] for n, cell in numbered if cell["cell_type"] == "code" and n in sources}
    needed = needed_cells(
        {n: slot.source for n, slot in code.items() if slot.is_removed},
        [slot.source for slot in code.values() if not slot.is_removed],
    )
    cuts, cells = note.cuts, []
    for number, cell in numbered:
        if cell["cell_type"] != "code":
            cells += _text_cell(cell, line_in_cell(number, 1), cuts)
        elif number in needed or (number in code and not code[number].is_removed):
            cells.append(_code_cell(cell, code[number], outputs.get(number)))
    if note.omitted:
        _drop_unused_links(cells)
    copy = _notebook(stored, cells)
    doubts = [
        code[number].line
        for number in sorted(needed)
        if not (code[number].is_settled or only_imports(code[number].source))
    ]
    if copy == stored:
        return Copy(text, doubts)
    return Copy(json.dumps(copy, indent=1, ensure_ascii=False) + "\n", doubts)


def _text_cell(cell: Json, line: int, cuts: Sequence[Cut]) -> list[Json]:
    written = re.sub(r"\r\n?", "\n", joined(cell.get("source")))
    source = without(written, line, cuts)
    if source != written and not source.strip():
        return []
    made = _cell(cell, source)
    attached = table(cell, "attachments")
    used = {n: image for n, image in attached.items() if n in source or quote(n) in source}
    return [made | {"attachments": used} if "attachments" in cell else made]


def _code_cell(cell: Json, source: CellSource, outputs: CellOutputs | None) -> Json:
    written, left = joined(cell.get("source")), source.source.removesuffix("\n")
    made = _cell(cell, written if left.strip() == written.strip() else left)
    stored = (cell.get("outputs") or ()) if outputs else ()
    kept = [one for each in stored for one in _output(each, outputs.hidden if outputs else ())]
    return made | {
        "execution_count": cell.get("execution_count") if outputs else None,
        "outputs": kept,
    }


def _cell(cell: Json, source: str) -> Json:
    metadata = {k: v for k, v in table(cell, "metadata").items() if k not in _PRIVATE_METADATA}
    if not isinstance(tags := metadata.get("tags", []), list) or len({*map(str, tags)}) < len(tags):
        del metadata["tags"]
    kind = cell["cell_type"] if cell["cell_type"] in ("code", "raw") else "markdown"
    is_same = "source" in cell and joined(cell["source"]) == source
    made = {"cell_type": kind, "metadata": metadata}
    made["source"] = cell["source"] if is_same else source.splitlines(keepends=True)
    return made | {"id": cell["id"]} if "id" in cell else made


def _output(stored: Json, hidden: Sequence[str]) -> list[Json]:
    """A widget is dead without its state, and its description quotes all that it holds."""
    output = read_output(stored)
    if VIEW in table(stored, "data") or kind_of(output) in hidden:
        return []
    if isinstance(output, Printed) and output.stream != "traceback":
        is_same = joined(stored.get("text")) == output.text
        return [stored if is_same else stored | {"text": output.text}] if output.text else []
    made: Json = _without_homes(stored)
    if "<!--" in (html := joined(table(made, "data").get("text/html"))):
        made["data"]["text/html"] = ForeignHtml(html).html
    return [made]


def _without_homes(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: v if k.startswith("image/") else _without_homes(v) for k, v in value.items()}
    if isinstance(value, list):
        return list(map(_without_homes, value))
    return without_home(value) if isinstance(value, str) else value


def _drop_unused_links(cells: list[Json]) -> None:
    """The definition of a link that only an answer had."""
    texts = [cell for cell in cells if cell["cell_type"] == "markdown"]
    prose = _LINK_DEFINITION.sub("", "\n".join(joined(cell["source"]) for cell in texts)).lower()
    for cell in texts:
        source = joined(cell["source"])
        left = _LINK_DEFINITION.sub(lambda one: one[0] if one[1].lower() in prose else "", source)
        if left != source:
            cell["source"] = left.splitlines(keepends=True)


def _notebook(stored: Mapping[str, Any], cells: list[Json]) -> Json:
    """From version 4.5 on every cell has an id of its own, and before it none may."""
    minor = stored.get("nbformat_minor")
    minor = min(minor, 5) if isinstance(minor, int) else 4
    ids = [str(cell.get("id", "")) for cell in cells]
    are_sound = len({*ids}) == len(ids) and all(map(_CELL_ID.fullmatch, ids))
    for number, cell in enumerate(cells, start=1):
        if minor < 5:
            cell.pop("id", None)
        elif not are_sound:
            cell["id"] = f"cell-{number}"
    metadata = {
        key: _without_homes(value)
        for key, value in table(stored, "metadata").items()
        if key != "widgets" and not (key == "otter" and _HIDDEN_TEST.search(json.dumps(value)))
    }
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": minor}
