"""The cells of one note that could be run, in the order in which a `Run` has their outputs."""

from dataclasses import dataclass, field

from markdown_it.token import Token

from cutline.notes.cells.model import Cell, Output
from cutline.notes.context import Context


@dataclass
class _Order:
    cells: list[Cell] = field(default_factory=list)
    is_open: bool = True


def _order(context: Context) -> _Order:
    order: _Order = context.memory.setdefault("cells", _Order())
    return order


def cells_of(context: Context) -> tuple[Cell, ...]:
    return tuple(_order(context).cells)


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
