"""Estimates, in CSS pixels, of the room that `figure.css` gives the parts of a figure."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from cutline.figures.compiled import Compiled, ControlView, Panel, Table
from cutline.text import display_width

_LINE = 32
_BOX = 16  # the margin and padding round all of them
_LETTER = 7
_MARK = 32  # a radio button or checkbox, with its gaps
_LABELS_SHARE = 0.32
_GAP = 12
_TEXT_LINE = 22
_DATA_BUTTON = 30
_TABLE_ROW, _TABLE_CELL = 28, 90
_READOUT_HEIGHT, _READOUT_WIDTH = 46, 110
_LABEL_LINE = 17
_LEAST_READOUTS_WIDTH = 334  # beside a table
_ROOMIER = 1.2  # controls are, on a wide screen


def figure_height(figure: Compiled, caption: str, width: int) -> int:
    rows = panel_rows(figure.panels, width)
    text_lines = _lines((label for label, _ in figure.key), width)
    text_lines += math.ceil(_LETTER * display_width(caption) / (0.92 * width))
    parts = [
        *(max(panel.height for panel in row) for row in rows),
        _TEXT_LINE * text_lines + _DATA_BUTTON * figure.has_data_table,
        round(_ROOMIER * controls_height(figure.controls, width)) - _GAP,
        _readouts_height(figure, width),
    ]
    return sum(part + _GAP for part in parts if part > 0)


def panel_rows(panels: Iterable[Panel], width: int) -> list[list[Panel]]:
    rows: list[list[Panel]] = []
    room = 0
    for panel in panels:
        if panel.width > room:
            rows.append([])
            room = width
        room -= panel.width + _GAP
        rows[-1].append(panel)
    return rows


def controls_height(controls: Sequence[ControlView], width: int = 343) -> int:
    lines = 0
    for inline, run in groupby((c for c in controls if not c.hidden), lambda c: c.inline):
        if inline:
            lines += _lines((f"{c.label} {c.texts[-1]}" for c in run), width - _BOX)
        else:
            beside = math.floor(width * (1 - _LABELS_SHARE))
            lines += sum(
                _lines(c.texts, beside) if c.kind in ("choice", "question") else 1 for c in run
            )
    return lines and _BOX + _LINE * lines


def _readouts_height(figure: Compiled, width: int) -> int:
    tables = [_TABLE_ROW * (len(table.cells) + 1) for table in figure.tables]
    labels = [readout.label for readout in figure.readouts.values() if readout.listed]
    beside = width - sum(map(_table_width, figure.tables))
    if beside >= _LEAST_READOUTS_WIDTH:
        return max([*tables, _list_height(labels, beside)])
    return sum(tables) + _list_height(labels, width)


def _list_height(labels: Sequence[str], width: int) -> int:
    """A label may wrap where its row is full."""
    columns = width // _READOUT_WIDTH
    rows = [labels[first : first + columns] for first in range(0, len(labels), columns)]
    wrapped = [row for row in rows if _LETTER * max(map(display_width, row)) > width / len(row)]
    return _READOUT_HEIGHT * len(rows) + _LABEL_LINE * len(wrapped)


def _table_width(table: Table) -> int:
    names = _LETTER * max(map(display_width, [table.title, *table.rows])) if table.rows else 0
    return names + _TABLE_CELL * max(map(len, table.cells), default=0)


def _lines(texts: Iterable[str], width: int) -> int:
    lines = room = 0
    for text in texts:
        needed = _MARK + _LETTER * display_width(text)
        if needed > room:
            lines, room = lines + 1, width
        room -= needed
    return lines
