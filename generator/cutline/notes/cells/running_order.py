"""The cells of one note that could be run, in the order in which a `Run` has their outputs."""

from dataclasses import dataclass, field

from markdown_it.token import Token

from cutline.notes.cells.model import Cell, Output
from cutline.notes.context import Context


@dataclass
class _Ledger:
    cells: list[Cell] = field(default_factory=list)
    is_open: bool = True


def _ledger(context: Context) -> _Ledger:
    ledger: _Ledger = context.memory.setdefault("cells", _Ledger())
    return ledger


def cells_of(context: Context) -> tuple[Cell, ...]:
    return tuple(_ledger(context).cells)


def enter(cell: Cell, context: Context) -> tuple[Output, ...] | None:
    """Count the cell among its note's, and return its outputs if it has been run."""
    ledger, run = _ledger(context), context.options.run
    if not ledger.is_open:
        return None
    index = len(ledger.cells)
    ledger.cells.append(cell)
    return run.outputs[index] if run and index < len(run.outputs) else None


def prose_blocks(markdown: str, line: int, context: Context) -> list[Token]:
    """For a notebook's text and for Markdown that a cell wrote, in which no code is ever run."""
    ledger = _ledger(context)
    was_open, ledger.is_open = ledger.is_open, False
    found = context.blocks(markdown, line)
    ledger.is_open = was_open
    return found
