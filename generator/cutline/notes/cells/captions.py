"""The captions that a cell's options give to its outputs."""

from dataclasses import replace
from string import ascii_lowercase

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells.missing import missing_output
from cutline.notes.cells.model import Cell
from cutline.notes.cells.outputs import Shown
from cutline.notes.context import Context
from cutline.notes.kinds import FIGURE, TABLE
from cutline.notes.tokens import BlockStart

#: What a cell can make, by the prefix of its label and of its options.
_CAPTIONED = {"fig": FIGURE, "tbl": TABLE}


def caption_of(cell: Cell) -> BlockStart | None:
    if name := cell.text("fig-name"):  # MyST's, which needs no prefix
        return BlockStart(FIGURE, cell.text("fig-cap"), name)
    for prefix, kind in _CAPTIONED.items():
        start = BlockStart(kind, cell.text(f"{prefix}-cap"))
        name = cell.text("label")
        if start.title or name.startswith(f"{prefix}-") or cell.says(f"{prefix}-subcap", False):
            return replace(start, id=name, numbered=bool(name))
    return None


def captioned(cell: Cell, pieces: list[Shown], has_run: bool, context: Context) -> list[Token]:
    """A caption is about what the cell shows. What it prints beside that comes first."""
    if not (start := caption_of(cell)):
        return _flat(pieces)
    pictured = [piece for piece in pieces if not piece.is_printed] or pieces
    made = _flat([piece for piece in pieces if piece not in pictured])
    if not _flat(pictured):
        pictured = [Shown([_nothing(cell, has_run, context)])]
    prefix = "tbl" if start.kind is TABLE else "fig"
    captions, parts = (cell.options.get(f"{prefix}-{name}") for name in ("cap", "subcap"))
    if isinstance(captions, list) and len(captions) > 1:
        return made + _several(start, captions, pictured, cell.line)
    if isinstance(parts, list) or cell.says(f"{prefix}-subcap", False):
        titles = parts if isinstance(parts, list) else [""] * len(pictured)
        return made + _lettered(start, titles, pictured, cell.line)
    return made + _figure(start, pictured, cell.line)


def _flat(pieces: list[Shown]) -> list[Token]:
    return [token for piece in pieces for token in piece.tokens]


def _figure(start: BlockStart, pieces: list[Shown], line: int) -> list[Token]:
    if len(pieces) == 1 and pieces[0].live:
        given = {key: value for key, value in (("id", start.id), ("caption", start.title)) if value}
        return [pieces[0].live(given)]
    return tokens.block(start, _flat(pieces), line)


def _part_names(start: BlockStart, numbers: range, line: int) -> list[Token]:
    return [tokens.label(f"{start.id}-{n + 1}", line) for n in numbers] if start.id else []


def _several(start: BlockStart, titles: list[str], pieces: list[Shown], line: int) -> list[Token]:
    """As in Quarto, `fig-a` gives `fig-a-1`, `fig-a-2` and so on. The last takes what is left."""
    last = min(len(titles), len(pieces)) - 1
    made = [tokens.label(start.id, line)] if start.id else []
    for n in range(last):
        own = replace(start, title=str(titles[n]), id=start.id and f"{start.id}-{n + 1}")
        made += _figure(own, [pieces[n]], line)
    made += _part_names(start, range(last + 1, len(titles)), line)
    title = " ".join(map(str, titles[last:]))
    own = replace(start, title=title, id=start.id and f"{start.id}-{last + 1}")
    return made + _figure(own, pieces[last:], line)


def _lettered(start: BlockStart, titles: list[str], pieces: list[Shown], line: int) -> list[Token]:
    """One figure, whose parts are (a), (b) and so on. The last takes the titles that are left."""
    lettered = [
        f"({letter}) {title}" for letter, title in zip(ascii_lowercase, titles, strict=False)
    ]
    last, inside = len(pieces) - 1, []
    for n, piece in enumerate(pieces):
        title = " ".join(lettered[n:] if n == last else lettered[n : n + 1]).strip()
        part = BlockStart(start.kind, title, classes=("part",), numbered=False)
        inside += tokens.block(part, piece.tokens, line)
    names = _part_names(start, range(max(len(titles), len(pieces))), line)
    return names + tokens.block(start, inside, line)


def _nothing(cell: Cell, has_run: bool, context: Context) -> Token:
    if has_run:
        message = "a cell has a caption, but shows nothing"
        hint = "end it with its plot or table and run it, or take the caption out"
        return missing_output(context, cell.line, "no_output", message, hint)
    message, hint = "a cell has a caption, but is not run", "give --execute, or set execute = true"
    if cell.language != "python":
        hint = "only Python is run: store its output with `freeze: true` and `quarto render`"
    elif not cell.is_runnable:
        hint = "let it run, or take the caption out"
    return missing_output(context, cell.line, "not_run", message, hint)
