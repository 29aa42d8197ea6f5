"""The cells of one note that could be run, in the order in which a `Run` has their outputs."""

from dataclasses import dataclass, field, replace

from markdown_it.token import Token

from cutline.notes.cells.model import Cell, Output
from cutline.notes.context import Context


@dataclass
class _Order:
    cells: list[Cell] = field(default_factory=list)
    in_sentences: list[Cell] = field(default_factory=list)
    is_open: bool = True


def _order(context: Context) -> _Order:
    order: _Order = context.memory.setdefault("cells", _Order())
    return order


def cells_of(context: Context) -> tuple[Cell, ...]:
    """Code in a sentence runs after the cells above it."""
    order = _order(context)
    waiting = sorted(order.in_sentences, key=lambda cell: position(cell.line, context))
    found = []
    for cell in order.cells:
        while waiting and position(waiting[0].line, context) < position(cell.line, context):
            found.append(waiting.pop(0))
        found.append(cell)
    return (*found, *waiting)


def block_cells(context: Context) -> list[Cell]:
    return _order(context).cells


def position(line: int, context: Context) -> list[int]:
    """It sorts as the note reads: the lines that include a line's file, and then that line."""
    lines = [line]
    for included in reversed(context.builder.included):
        if lines[0] >= included.first_line:
            lines.insert(0, included.at)
    return lines


def enter_inline(cell: Cell, context: Context) -> tuple[Output, ...] | None:
    """Like `enter`. Sentences are read last, so their outputs are found by name."""
    order, run = _order(context), context.options.run
    same = sum((one.line, one.source) == (cell.line, cell.source) for one in order.in_sentences)
    name = f"{cell.line} {same} {cell.source}"
    order.in_sentences.append(replace(cell, inline=name))
    return run.values.get(name) if run else None


def in_prose(context: Context) -> bool:
    return not _order(context).is_open


def enter(cell: Cell, context: Context) -> tuple[Output, ...] | None:
    """Count the cell among its note's, and return its outputs if it has been run."""
    order, run = _order(context), context.options.run
    if not order.is_open:
        return None
    index = len(order.cells)
    order.cells.append(cell)
    return run.outputs[index] if run and index < len(run.outputs) else None


def prose_blocks(markdown: str, line: int, context: Context) -> list[Token]:
    """Unpaired, for a notebook's text and for Markdown that a cell wrote. No code in it is run."""
    order = _order(context)
    was_open, order.is_open = order.is_open, False
    found = context.unpaired_blocks(context.prepared(markdown, line), line)
    order.is_open = was_open
    return found
