"""How a code cell is shown with its outputs, and what of it is private."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells import running_order
from cutline.notes.cells.captions import captioned
from cutline.notes.cells.model import Cell, Output
from cutline.notes.cells.outputs import OutputWriter, is_hidden
from cutline.notes.cells.slots import CellOutputs, CellSource
from cutline.notes.cells.values import refuse_if_it_hides
from cutline.notes.context import Context
from cutline.notes.dialects.diagrams import diagram
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.dialects.vocabulary import LISTING
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.kinds import (
    NOT_ANSWER,
    REVEALING_INPUT,
    REVEALING_OUTPUT,
)
from cutline.notes.model import Word
from cutline.notes.private import graders, otter, tags
from cutline.notes.private.answers import (
    is_answer_title,
    starts_with_answer_comment,
    writes_an_answer,
)
from cutline.notes.private.graders import Graded, Role
from cutline.notes.private.marks import Cut
from cutline.notes.slots import Passage
from cutline.notes.tokens import BlockStart
from cutline.notes.writing.code import code_block

_COLAB_TITLE = re.compile(r"^# ?@title (.*?)(?:\{.*)?$", re.MULTILINE)
# Jupyter Book's first version hid a cell by this line, and Otter marks a test with it.
_HIDDEN = re.compile(r"\s*# *HIDDEN *\n")
_HIDDEN_LINE = re.compile(r"^.*#\| ?hide_line *\n", re.MULTILINE)


def shown(
    cell: Cell,
    context: Context,
    stored: Sequence[Output] | None = None,
    widgets: Mapping[str, Any] = {},
) -> list[Token]:
    """The code and its outputs: those of this build if it was to run, else the `stored`."""
    builder, line, lines = context.builder, cell.line, _lines(cell)
    if reason := otter.reason_against(cell.source, context):
        builder.is_graded = True
        builder.withhold(reason, line, lines)
        return []
    graded = _graded(cell, context)
    solved = _with_source(cell, graded.solved)
    fresh = running_order.enter(_with_source(cell, graded.runnable), context)
    outputs: Sequence[Output] | None
    if was_due := bool(context.options.run and cell.is_runnable):
        outputs = fresh
    else:  # what is stored came of the hidden tests too
        outputs = () if stored and graded.removed else stored
    if outputs is None and cell.says("eval", True) and not (was_due or _is_removed(cell)):
        _note_unrun(cell, context)
    made = _code_and_outputs(solved, outputs, widgets, graded, context)
    marks = _marks(cell)
    answer = tags.answer_kind(marks, context) or ("solution" if _is_titled_answer(cell) else "")
    if not graded.has_solution:
        made = tags.checked(marks, made, line, context)
        return tags.as_answer(answer, made, line, lines.last)
    builder.is_graded = True
    if stored is not None or (cell.says("eval", True) and not running_order.in_prose(context)):
        context.memory.setdefault("solved", line)  # later outputs may have come of it
    stub = _with_source(cell, graded.stubbed)
    question = [] if answer or _hides_code(cell) else _code(stub, context, is_stub=True)
    question += [] if answer else [_source_slot(stub, context)]
    made = question + tags.as_answer(answer or "solution", made, line, lines.last)
    return [tokens.group(made, line, lines.last, is_public=True)]


def report_unpaired(mark: str, line: int, context: Context) -> None:
    message, hint = f"{mark} has no BEGIN above it", "add one, or remove this line"
    if mark.startswith("BEGIN"):
        message = f"{mark} is never closed, so all that follows it is private"
        hint = f"end it with {mark.replace('BEGIN', 'END')}"
    context.builder.report(line, message, hint, "warning")


def _lines(cell: Cell) -> Cut:
    """With its closing fence, if it stands in Markdown."""
    return Cut(cell.line, cell.source_line + cell.source.count("\n"))


def _with_source(cell: Cell, lines: list[str]) -> Cell:
    return replace(cell, source="".join(f"{line}\n" for line in lines))


def _graded(cell: Cell, context: Context) -> Graded:
    grading, state = table(cell.options, "nbgrader"), otter.otter_of(context)
    is_otters = state.block == "solution" or "otter-assign-solution-cell" in cell.options["tags"]
    role = Role(
        is_solution=is_otters or str(grading.get("solution")).lower() == "true",
        is_otter=is_otters or state.is_used,
        is_nbgrader=bool(grading),
        is_released="checksum" in grading,
        seed=state.seed,
    )
    graded = graders.graded(cell.source, cell.language, role)
    for reason, line in graded.removed:
        context.builder.is_graded = True
        context.builder.withhold(reason, cell.source_line + line, _lines(cell))
    if graded.unpaired:
        report_unpaired(graded.unpaired[0], cell.source_line + graded.unpaired[1], context)
    return graded


def _note_unrun(cell: Cell, context: Context) -> None:
    if cell.language not in DIAGRAMS:
        tally(context, cell.line, "a code cell is not run, so it has no output")


def _is_removed(cell: Cell) -> bool:
    is_hidden = {"hidden", "content-hidden"} & set(re.findall(r"[\w-]+", cell.text("classes")))
    return bool(is_hidden or _HIDDEN.match(cell.source)) or not cell.says("include", True)


def _hides_code(cell: Cell) -> bool:
    return _is_removed(cell) or not cell.says("echo", True) or not cell.source.strip()


def _source_slot(cell: Cell, context: Context) -> Token:
    slot = CellSource(cell.line, cell.option_lines + cell.source, _is_removed(cell))
    slot.is_settled = NOT_ANSWER in _marks(cell)
    return tokens.unseen(partial(context.builder.add, slot))


def _code_and_outputs(
    cell: Cell,
    outputs: Sequence[Output] | None,
    widgets: Mapping[str, Any],
    graded: Graded,
    context: Context,
) -> list[Token]:
    builder, line, lines = context.builder, cell.line, _lines(cell)
    if _is_removed(cell):
        builder.withhold("hidden cell", line, lines)
        return [_source_slot(cell, context)]
    if cell.language in DIAGRAMS:
        # A folder's `eval: false` is about its code, and `shown` sees to the cell's own marks.
        options = {k: v for k, v in cell.options.items() if k not in ("tags", "class", "classes")}
        options["eval"] = options.get("eval") if "eval" in cell.option_lines else ""
        return diagram(cell.language, cell.source, cell.source_line, options, context)
    code = [] if _hides_code(cell) else _code(cell, context)
    if not code and cell.source.strip():
        builder.withhold("hidden input", line, lines)
    if starts_with_answer_comment(cell.source) and not graded.has_solution:
        hint = "tag the cell `answer` to omit it, or `not-answer` to publish it"
        code.append(
            tokens.unseen(partial(context.doubt, line, "a cell with this first comment", hint))
        )
    code.append(_source_slot(cell, context))
    if writes_an_answer(cell.source) and NOT_ANSWER not in _marks(cell):
        code = tokens.block(BlockStart(REVEALING_INPUT), code, line)
    made = _outputs(cell, outputs, widgets, context)
    is_only_fences = {token.type for token in made} - {"unseen"} in ({"div"}, {"block_end"})
    if outputs and context.memory.get("solved") and not (graded.has_solution or is_only_fences):
        made = tokens.block(BlockStart(REVEALING_OUTPUT), made, line)
    if cell.text("column") == "margin" and tokens.shows_something(made):
        made = tokens.block(BlockStart("margin"), made, line)
    return _folded(cell, "cell-fold", code + made, "code", context)


def _outputs(
    cell: Cell, outputs: Sequence[Output] | None, widgets: Mapping[str, Any], context: Context
) -> list[Token]:
    kept = [output for output in outputs or () if not is_hidden(output, cell)]
    if len(kept) < len(outputs or ()):
        context.builder.withhold("hidden output", cell.line)
    if not cell.says("output", True):
        return []
    if outputs is None and "asis" in (cell.text("output"), cell.text("results")):
        refuse_if_it_hides(cell.source, cell.line, context)
    pieces = [*OutputWriter(cell, context, widgets).shown(kept)]
    # A notebook stores no outputs for a cell that was never run, as for one that showed nothing.
    has_run = bool(outputs) or (outputs is not None and bool(context.options.run))
    made = captioned(cell, pieces, has_run, context)
    # What an `asis` cell prints is the note's own text, so a later cell may close its block.
    if cell.text("output") != "asis" or tags.answer_kind(_marks(cell), context):
        made = context.paired(made)
    made = _folded(cell, "output-fold", made, "output", context)
    hidden = tuple(
        name for name in ("stdout", "stderr", "result", "plots") if not cell.says(name, True)
    )
    return [*made, tokens.unseen(partial(context.builder.add, CellOutputs(cell.line, hidden)))]


def _marks(cell: Cell) -> list[str]:
    """The words that may make it an answer: tags, classes, and options such as `solution=TRUE`."""
    classes = " ".join(cell.text(option) for option in ("classes", "class", "class-source"))
    switches = (option for option in cell.options if cell.says(option, False))
    return [*cell.options["tags"], *re.findall(r"[\w-]+", classes), *switches]


def _is_titled_answer(cell: Cell) -> bool:
    titles = [cell.text("code-summary"), *_COLAB_TITLE.findall(cell.source)]
    return NOT_ANSWER not in _marks(cell) and any(map(is_answer_title, filter(None, titles)))


def _folded(cell: Cell, option: str, made: list[Token], word: str, context: Context) -> list[Token]:
    if not (cell.says(option, False) and tokens.shows_something(made)):
        return made
    title = (word == "code" and cell.text("code-summary")) or context.builder.add(Word(word))
    # Whether the cell is an answer has been settled for all of it.
    classes = (NOT_ANSWER,) if is_answer_title(title) else ()
    start = BlockStart("details", title, classes=classes, folded=cell.text(option) != "show")
    return tokens.block(start, made, cell.line)


def _code(cell: Cell, context: Context, is_stub: bool = False) -> list[Token]:
    source = _HIDDEN_LINE.sub("", cell.source).strip("\n") + "\n"
    copy, copied = (context.builder.add(Word(key)) for key in ("copy_it", "copied"))
    button = f'<button class="copy" type="button" data-copied="{copied}" hidden>{copy}</button>'
    html = f'<div class="cell-code">{code_block(source, cell.language)}{button}</div>\n'
    code = tokens.written(lambda: Passage(html, source), cell.source_line)
    if is_stub:
        return [code]
    made = _folded(cell, "code-fold", [code], "code", context)
    if name := cell.text("lst-label"):
        made = tokens.block(BlockStart(LISTING, cell.text("lst-cap"), name), made, cell.line)
    return made
