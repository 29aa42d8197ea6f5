"""Environments and bare line breaks, as the few tables that math-core has, with their numbers."""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cutline.tex.diagrams import diagram_row
from cutline.tex.output import AUTOMATIC, Mark, Output, number_for
from cutline.tex.tree import Group, Node, argument, option, optional_length, source, take

#: Environments that make a display formula and, without a star, number it.
DISPLAYS = {"equation", "multline", "align", "alignat", "xalignat", "flalign", "gather", "eqnarray"}
_COUNTED = ("alignat", "alignedat", "xalignat", "xxalignat")  # they take a number of columns
_TABLES = {
    **dict.fromkeys(["align", "flalign", "split", *_COUNTED], "aligned"),
    **dict.fromkeys(["gather", "multline", "multlined"], "gathered"),
    "eqnarray": "darray",
}
_FENCES = {
    "": (".", "."),
    "p": ("(", ")"),
    "b": ("[", "]"),
    "B": (r"\{", r"\}"),
    "v": ("|", "|"),
    "V": (r"\|", r"\|"),
}
_MATRIX = re.compile("(?P<fence>[pbBvV]?)(?P<small>small)?matrix")
_POSITION = re.compile("[tbc]")
_STRUCTURE = re.compile(r"(\\begin|\\end|\\\\)(?:\{([^{}]*)\})?(\s*[\[*])?")
_NESTING = {r"\begin": 1, r"\end": -1}
_NATIVE = re.compile(r"[pbBvV]?matrix|[dr]?cases|aligned|gathered|array|align\*|gather\*")

WriteRow = Callable[[Output, list[Node]], None]


class Row(NamedTuple):
    nodes: list[Node]
    gap: str | None  # extra space below


def with_native_tables(tex: str, display: bool) -> str | None:
    """`tex` for math-core, unless one of its environments or line breaks needs the rewriter."""
    if "\\begin" not in tex and "\\\\" not in tex:
        return tex
    depth = 0
    for command, name, optional in _STRUCTURE.findall(tex):
        depth += _NESTING.get(command, 0)
        if optional or not (depth if command == "\\\\" else _NATIVE.fullmatch(name)):
            return None
    if "*}" in tex and not display:
        return None
    return tex.replace("{align*}", "{aligned}").replace("{gather*}", "{gathered}")


def split_rows(nodes: list[Node]) -> list[Row]:
    rows = []
    row: list[Node] = []
    rest = deque(nodes)
    while rest:
        if (node := rest.popleft()).text == "\\\\":
            if rest and rest[0].text == "*":
                take(rest, "*")
            rows.append(Row(row, optional_length(rest)))
            row = []
        else:
            row.append(node)
    if not rows or any(node.text != " " for node in row):
        rows.append(Row(row, None))
    return rows


def write_lines(out: Output, nodes: list[Node], write_row: WriteRow) -> None:
    """Stack lines that stand in no environment; math-core would run them together."""
    rows = [row for row in split_rows(nodes) if any(node.text != " " for node in row.nodes)]
    if len(rows) > 1:
        name = "aligned" if any(node.text == "&" for node in nodes) else "gathered"
        _table(out, name, "", rows, False, write_row, nodes[0].at)
    elif rows:
        write_row(out, rows[0].nodes)


def write_environment(out: Output, group: Group, write_row: WriteRow) -> None:
    name, at = group.name.removesuffix("*"), group.at
    numbered = group.name in DISPLAYS
    rest = deque(group.children)
    out.display |= name in DISPLAYS
    if numbered and name in ("equation", "multline"):
        out.marks.append(Mark(AUTOMATIC, "", at))
        numbered = False
    if name in ("equation", "displaymath"):
        out.rewrite(out, group.children)
        return
    if name in ("aligned", "alignedat", "gathered", "array"):
        option(rest, _POSITION)
    columns = "{rcl}" if name == "eqnarray" else ""
    if name in _COUNTED:
        argument(rest, group)
    elif name in ("array", "darray", "subarray"):
        columns = _columns(source(argument(rest, group)))
    matrix = _MATRIX.fullmatch(name)
    side = option(rest, re.compile("[lcr]")) if matrix and name != group.name else None
    rows = split_rows(list(rest))
    if name == "CD":
        name = "matrix"
        rows = [Row(diagram_row(row.nodes, n % 2 == 0), row.gap) for n, row in enumerate(rows)]
    if matrix and (side or matrix["small"]):
        _matrix_as_array(out, matrix, side or "c", rows, write_row, at)
    else:
        _table(out, _TABLES.get(name, name), columns, rows, numbered, write_row, at)


def _matrix_as_array(
    out: Output, name: re.Match[str], side: str, rows: list[Row], write_row: WriteRow, at: int
) -> None:
    """math-core has no small matrices, and none with aligned columns."""
    width = 1 + max(sum(node.text == "&" for node in row.nodes) for row in rows)
    left, right = _FENCES[name["fence"]]
    out.emit(rf"\left{left}", at)
    out.open('<mrow class="small">' if name["small"] else "<mrow>", at)
    _table(out, "array", f"{{{side * width}}}", rows, False, write_row, at)
    out.close("</mrow>", at)
    out.emit(rf"\right{right}", at)


def _columns(spec: str) -> str:
    """Keep the alignments and rules of a column specification, and let the spacing go."""
    spec = re.sub(r"[@!<>]\{[^{}]*\}", "", spec.replace(" ", ""))
    spec = re.sub(r"[pmb]\{[^{}]*\}", "l", spec)
    spec = re.sub(r"\*\{?(\d\d?)\}?\{([lcr|:]{1,9})\}", lambda m: m[2] * int(m[1]), spec)
    return f"{{{spec or 'c'}}}"


def _table(
    out: Output,
    name: str,
    columns: str,
    rows: list[Row],
    numbered: bool,
    write_row: WriteRow,
    at: int,
) -> None:
    out.emit(f"\\begin{{{name}}}{columns}", at)
    first = len(out.marks)
    ends = []
    for index, row in enumerate(rows):
        if index:
            out.emit("\\\\", at)
        start = len(out.marks)
        write_row(out, row.nodes)
        if row.gap and row.gap[0] != "-":
            out.markup(f'<mspace depth="0.3em" style="padding-bottom:{row.gap}"/>', at)
        if numbered:
            out.marks.append(Mark(AUTOMATIC, "", at))
        if number := number_for(out.marks[start:]):
            ends.append((len(out.tokens), number))
            out.emit("", at)
    out.emit(f"\\end{{{name}}}", at)
    # One tag in an `aligned` belongs to the whole formula; several belong to their rows.
    if len(ends) > 1 or (numbered and len(rows) > 1):
        del out.marks[first:]
        for place, number in ends:
            out.insert(number, at)
            out.tokens[place] = out.tokens.pop()
