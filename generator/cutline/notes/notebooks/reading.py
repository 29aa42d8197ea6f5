"""A notebook's front matter and block tokens, from which it is written as any note is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import get_args

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells import showing
from cutline.notes.cells.html import closing_tags, with_blank_cells
from cutline.notes.cells.running_order import prose_blocks
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.front_matter.reading import FrontMatter, read_front_matter
from cutline.notes.model import SlideType
from cutline.notes.notebooks import pasted
from cutline.notes.notebooks.document import Notebook, StoredCell, table
from cutline.notes.syntax import Dialect, InlineRule
from cutline.notes.tokens import BlockStart
from cutline.notes.writing.markup import without_controls


def split_front_matter(notebook: Notebook, file: str) -> tuple[FrontMatter, Notebook]:
    """As in Quarto and MyST, it may open the first cell. The notebook is returned without it."""
    front = FrontMatter()
    if notebook.cells and (first := notebook.cells[0]).kind != "code":
        front, rest, line = read_front_matter(first.source, file, first.line)
        first = replace(first, source=rest, line=line)
        notebook = replace(notebook, cells=(first, *notebook.cells[1:]))
    title = notebook.metadata.get("title")
    title = front.title or (without_controls(title).strip() if isinstance(title, str) else "")
    meta = {**front.meta, "kernelspec": dict(table(notebook.metadata, "kernelspec"))}
    return replace(front, title=title, meta=meta), notebook


def prose(notebook: Notebook) -> str:
    return "\n\n".join(cell.source for cell in notebook.cells if cell.kind == "markdown")


def blocks(notebook: Notebook, context: Context) -> list[Token]:
    code = [cell for cell in notebook.cells if cell.kind == "code" and cell.source.strip()]
    if code and not context.options.run and not any(cell.was_run for cell in code):
        hint = "run and save it in Jupyter, or give --execute"
        tally(context, code[0].line, "a notebook has no stored outputs", hint)
    has_slides = any(cell.slide_type in get_args(SlideType) for cell in notebook.cells)
    found = []
    for answer, together in _groups(notebook, context):
        first = together[0]
        made = [token for cell in together for token in _tokens(cell, notebook, context)]
        if first.slide_type == "notes" and made:
            made = tokens.block(BlockStart("notes"), made, first.line)
        if has_slides:
            found.append(tokens.slide_mark(_slide_type(first), first.line))
        found += tokens.block(BlockStart(answer), made, first.line) if answer and made else made
    return found


def _groups(notebook: Notebook, context: Context) -> Iterator[tuple[str, list[StoredCell]]]:
    """Each cell alone, but answers that follow one another are one, and come with their kind."""
    for answer, group in groupby(notebook.cells, lambda c: showing.answer_kind(c.tags, context)):
        if answer:
            yield answer, list(group)
        else:
            yield from (("", [cell]) for cell in group)


def _slide_type(cell: StoredCell) -> SlideType:
    kinds: tuple[SlideType, ...] = get_args(SlideType)
    return next((kind for kind in kinds if kind == cell.slide_type), "-")


def _tokens(stored: StoredCell, notebook: Notebook, context: Context) -> list[Token]:
    tags = [tag for tag in stored.tags if not showing.answer_kind([tag], context)]
    line = stored.line
    if stored.kind == "code":
        source = stored.source + "\n"
        cell = showing.read_cell(notebook.language, source, line, line, {"tags": tags}, context)
        return showing.shown(cell, context, stored.outputs, notebook.widgets)
    if not stored.source.strip() or "remove-cell" in tags:
        return []
    made = _text(stored, context)
    is_hidden = "hide-cell" in tags or "hide-input" in tags
    return tokens.block(BlockStart("details"), made, line) if is_hidden and made else made


def _text(cell: StoredCell, context: Context) -> list[Token]:
    kind = "text/markdown" if cell.kind == "markdown" else cell.raw_type
    closers = closing_tags(cell.source)
    if kind == "text/html":
        return [tokens.html(f"{cell.source}{closers}\n", cell.line)]
    if kind != "text/markdown":  # a raw cell for another format, such as LaTeX, is not for pages
        return [] if kind else [tokens.code(cell.source.strip("\n") + "\n", "", cell.line)]
    made = prose_blocks(context.prepared(with_blank_cells(cell.source) + "\n"), cell.line, context)
    return [*made, tokens.html(closers, cell.line)] if closers else made


def attachments(notebook: Notebook) -> Dialect:
    rule = InlineRule("pasted image", "!", partial(pasted.sized_image, notebook))
    return Dialect("pasted", inline_rules=(rule,), finish=partial(pasted.attach_others, notebook))
