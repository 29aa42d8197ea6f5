"""A notebook's front matter and block tokens, from which it is written as any note is."""

import re
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import get_args

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells import options, showing
from cutline.notes.cells.running_order import prose_blocks
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.front_matter.reading import (
    FrontMatter,
    dates_in,
    later_front_matter,
    read_front_matter,
)
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.model import SlideType
from cutline.notes.notebooks import pasted
from cutline.notes.notebooks.document import Notebook, StoredCell
from cutline.notes.private import otter, tags
from cutline.notes.private.graders import OTTER_TEXT_STUB
from cutline.notes.slots import Passage
from cutline.notes.syntax import Dialect, InlineRule
from cutline.notes.tokens import BlockStart
from cutline.notes.writing.markup import without_controls
from cutline.problems import CELL_LINES

_EMPTY_FORMULA = re.compile(r"(?<![^|\n]) *\$ +\$(?= *\|)")
#: What a notebook's own metadata may say in place of front matter.
_SETTINGS = ("kernelspec", "mystnb", "settings")


def split_front_matter(notebook: Notebook, file: str) -> tuple[FrontMatter, Notebook]:
    """As in Quarto, it may open any text cell. The notebook is returned without it."""
    front, cells = FrontMatter(), list[StoredCell]()
    for cell in notebook.cells:
        split = None
        if cell.kind != "code":
            read = later_front_matter if cells else read_front_matter
            split = read(cell.source, file, cell.line)
        if split:
            front = front.merged(split.front)
            cell = replace(cell, source=split.markdown, line=split.first_line)
        cells.append(cell)
    metadata = notebook.metadata
    front = front.merged(dates_in(metadata, file, {}))
    title = metadata.get("title")
    title = front.title or (without_controls(title).strip() if isinstance(title, str) else "")
    meta = {
        **{key: dict(table(metadata, key)) for key in _SETTINGS if key in metadata},
        **front.meta,
    }
    meta["kernelspec"] = dict(table(metadata, "kernelspec"))
    draft = front.draft or str(metadata.get("draft")).lower() == "true"
    return replace(front, title=title, meta=meta, draft=draft), replace(notebook, cells=(*cells,))


def prose(notebook: Notebook) -> str:
    return "\n\n".join(cell.source for cell in notebook.cells if cell.kind == "markdown")


def blocks(notebook: Notebook, context: Context) -> list[Token]:
    """A block may open in one cell and close in another, as it may in Quarto and MyST."""
    code = [cell for cell in notebook.cells if cell.kind == "code" and cell.source.strip()]
    if code and not context.options.run and not any(cell.was_run for cell in code):
        hint = "run and save it in Jupyter, or give --execute"
        tally(context, code[0].line, "a notebook has no stored outputs", hint)
    context.open_elements = []
    raw = (cell.source for cell in notebook.cells if cell.kind == "raw")
    otter.otter_of(context).is_used = any(map(otter.is_boundary, raw))
    has_slides = any(cell.slide_type in get_args(SlideType) for cell in notebook.cells)

    def privacy(cell: StoredCell) -> tuple[str, bool, int]:
        """Answers that follow one another are one. Any other cell stands alone."""
        answer = tags.answer_kind(tags.tags_in(cell.metadata), context)
        return answer, tags.is_for_speaker(cell.metadata), 0 if answer else cell.line

    found = []
    for (answer, is_notes, _), group in groupby(notebook.cells, privacy):
        cells = list(group)
        first, last = cells[0].line, cells[-1].last_line
        made = [token for cell in cells for token in _tokens(cell, notebook, context)]
        if has_slides:
            found.append(tokens.slide_mark(_slide_type(cells[0]), first))
        if made and (answer or is_notes):
            made = tags.as_answer(answer, context.paired(made), first, last)
            made = tokens.block(BlockStart("notes"), made, first, last) if is_notes else made
            made = [tokens.group(made, first, last)]
        found += made
    return context.paired(found)


def _slide_type(cell: StoredCell) -> SlideType:
    kinds: tuple[SlideType, ...] = get_args(SlideType)
    return next((kind for kind in kinds if kind == cell.slide_type), "-")


def _tokens(cell: StoredCell, notebook: Notebook, context: Context) -> list[Token]:
    first, last, own_tags = cell.line, cell.last_line, tags.tags_in(cell.metadata)
    end = Token("cell_end", "", 0, meta={"write": partial(_closers, cell, notebook, context)})
    if cell.slide_type == "skip" and "revealjs" in options.format_of(context):
        own_tags.append("remove-cell")
    if cell.kind == "code":
        public_tags = [tag for tag in own_tags if not tags.answer_kind([tag], context)]
        given = {**options.of_metadata(cell.metadata), "tags": public_tags}
        code = options.read_cell(
            notebook.language, cell.source + "\n", first, first, given, context
        )
        made = showing.shown(code, context, cell.outputs, notebook.widgets)
        return [*made, end] if made else []
    if not cell.source.strip():
        return []
    if (
        cell.kind == "raw"
        and (edge := otter.boundary(cell.source, first, last, context)) is not None
    ):
        return edge
    if reason := otter.reason_against(cell.source, context):
        context.builder.withhold_lines(reason, first, last)
        return []
    made = [] if "remove-cell" in own_tags else _text(cell, context)
    if otter.is_old_solution(cell.source, context):
        start = BlockStart("solution", stub=OTTER_TEXT_STUB)
        made = tokens.block(start, context.paired(made), first, last)
    metadata = {**cell.metadata, "tags": own_tags + ["hide-input"] * cell.is_collapsed}
    made = tags.text_cell(metadata, [*made, end] if made else [], first, last, context)
    if "otter-include" in own_tags:
        return [tokens.group(context.paired(made), first, last, is_public=True)]
    return made


def _text(cell: StoredCell, context: Context) -> list[Token]:
    kind = "text/markdown" if cell.kind == "markdown" else cell.raw_type
    if kind == "text/markdown":
        # In Jupyter an empty formula, `$ $`, keeps a table's cell blank.
        return prose_blocks(_EMPTY_FORMULA.sub("&nbsp;", cell.source) + "\n", cell.line, context)
    if kind == "text/html":
        return [tokens.html(f"{cell.source}\n", cell.line)]
    if kind or "myst" in context.options.tools:  # for another format, such as LaTeX
        context.builder.withhold_lines("hidden cell", cell.line, cell.last_line)
        return []
    return [tokens.code(cell.source.strip("\n") + "\n", "", cell.line)]


def _closers(cell: StoredCell, notebook: Notebook, context: Context) -> Passage:
    """As in Jupyter, elements end with their cell. A private one goes on until one closes it."""
    names, private = context.open_elements or [], context.private_elements.open_names
    later = notebook.cells[cell.line // CELL_LINES :] if private else ()
    texts = [other.source.lower() for other in later if other.kind != "code"]
    lasting = {n for n in private if any(t.count(f"</{n}") > t.count(f"<{n}") for t in texts)}
    count = next((place for place, name in enumerate(names) if name in lasting), len(names))
    closers = "".join(f"</{name}>" for name in names[:count])
    return context.inline(closers, cell.last_line + 1, "html")


def attachments(notebook: Notebook) -> Dialect:
    rule = InlineRule("pasted image", "!", partial(pasted.sized_image, notebook))
    return Dialect("pasted", inline_rules=(rule,), finish=partial(pasted.attach_others, notebook))
