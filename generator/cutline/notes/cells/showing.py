"""Code cells, in Quarto's and MyST's spellings, and how they are shown with their outputs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells import running_order
from cutline.notes.cells.model import Cell, Output
from cutline.notes.cells.outputs import OutputWriter, Shown
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.dialects.unread import diagram
from cutline.notes.dialects.vocabulary import LISTING
from cutline.notes.front_matter.yaml_entries import as_text, load_entries
from cutline.notes.kinds import FIGURE, TABLE, names_an_answer
from cutline.notes.model import Word
from cutline.notes.slots import Passage
from cutline.notes.tokens import BlockStart
from cutline.notes.writing.code import code_block
from cutline.notes.writing.markup import escape

_KNITR_OPTION = re.compile(r"""([\w.-]+)(?:\s*=\s*("(?:[^"\\]|\\.)*+"|'[^']*+'|[^,]*+))?""")
_OPTION_LINES = re.compile(r"\n*+(?:(?:#|//|%%|--) ?\|(?: .*|[a-z].*)?\n)++")
_OPTION_SIGN = re.compile(r"^(?:#|//|%%|--) ?\| ?", re.MULTILINE)
#: Jupyter Book's tags, as the options that mean the same.
_TAGS = {
    "remove-cell": ("include", "false"),
    "remove-input": ("echo", "false"),
    "remove-output": ("output", "false"),
    "remove-stdout": ("stdout", "false"),
    "remove-stderr": ("stderr", "false"),
    "hide-cell": ("cell-fold", "true"),
    "hide-output": ("output-fold", "true"),
    "hide-input": ("code-fold", "true"),
    "skip-execution": ("eval", "false"),
    "raises-exception": ("error", "true"),
}
#: What a cell can make, by the prefix of its label and of its options.
_CAPTIONED = {"fig": FIGURE, "tbl": TABLE}
#: MyST's cells name a highlighter and notebooks a kernel, so a language has several names.
_KERNELS = {
    **dict.fromkeys(("ipython", "ipython2", "ipython3", "python3", "py", "py3"), "python"),
    "ir": "r",
    "ojs": "javascript",
}


def read_cell(
    language: str, body: str, line: int, body_line: int, given: Mapping[str, Any], context: Context
) -> Cell:
    """The cell's own `#|` lines win over the options `given`, its note's, and its folder's."""
    options = {**context.options.cell_options, **_note_options(context.meta), **given}
    if match := _OPTION_LINES.match(body):
        written = _OPTION_SIGN.sub("", match[0])
        if re.match(r"\s*[\w.-]+ *=", written):
            options |= knitr_options(written.replace("\n", ","))
        else:
            options |= yaml_options(written, body_line, context)
        body, body_line = body[match.end() :], body_line + match[0].count("\n")
    options = {name.replace(".", "-"): value for name, value in options.items()}
    options = {"stderr": options.get("warning"), **options}
    written_tags = f"{given.get('tags') or ''} {options.get('tags') or ''}"
    tags = re.findall(r"[\w-]+", written_tags.replace("_", "-"))
    options |= dict(_TAGS[tag] for tag in tags if tag in _TAGS)
    language = _KERNELS.get(language.lower(), language.lower())
    return Cell(language, body, line, body_line, options | {"tags": tags})


def yaml_options(source: str, line: int, context: Context) -> dict[str, Any]:
    entries = load_entries(source, ("caption", "alt"), last_wins=True)
    for fault in entries.faults:
        message = f"these options cannot be read: {fault.message}"
        context.builder.report(line + fault.line, message, fault.hint, "warning")
    return dict(as_text(entries.values))


def _note_options(meta: Mapping[str, Any]) -> dict[str, str]:
    execute = meta.get("execute")
    if execute is False:
        return {"enabled": "false"}
    return {key: str(value) for key, value in execute.items()} if isinstance(execute, dict) else {}


def shown(
    cell: Cell,
    context: Context,
    stored: Sequence[Output] | None = None,
    widgets: Mapping[str, Any] = {},
) -> list[Token]:
    """The code and its outputs: those of this build if it was to run, else the `stored`."""
    if cell.language in DIAGRAMS:
        return _diagram(cell, context) if cell.says("include", True) else []
    fresh = running_order.enter(cell, context)
    was_due = context.options.run and cell.is_runnable
    outputs = fresh if was_due else stored
    if not cell.says("include", True):
        return []
    if outputs is None and cell.says("eval", True) and not was_due:
        tally(context, cell.line, "a code cell is not run, so it has no output")
    made = _code(cell, context) if cell.says("echo", True) and cell.source.strip() else []
    if cell.says("output", True):
        pieces = [*OutputWriter(cell, context, widgets).shown(outputs or ())]
        made += _folded(cell, "output-fold", _captioned(cell, pieces, context), "output", context)
    made = _folded(cell, "cell-fold", made, "code", context)
    answer = answer_kind(_marks(cell), context)
    return tokens.block(BlockStart(answer), made, cell.line) if answer and made else made


def _marks(cell: Cell) -> list[str]:
    """The words that may make it an answer: tags, classes, and options such as `solution=TRUE`."""
    classes = " ".join(cell.text(option) for option in ("classes", "class", "class-source"))
    switches = (option for option in cell.options if cell.says(option, False))
    return [*cell.options["tags"], *re.findall(r"[\w-]+", classes), *switches]


def answer_kind(tags: Iterable[str], context: Context) -> str:
    """The kind of block that one of a cell's tags names, if that is an answer."""
    return next((tag.lower() for tag in tags if names_an_answer([tag], context.options.kinds)), "")


def _diagram(cell: Cell, context: Context) -> list[Token]:
    source = diagram(cell.language, cell.source, cell.line, context)
    start = _caption(cell)
    return tokens.block(start, [source], cell.line) if start else [source]


def _folded(cell: Cell, option: str, made: list[Token], word: str, context: Context) -> list[Token]:
    if not (made and cell.says(option, False)):
        return made
    title = (word == "code" and cell.text("code-summary")) or context.builder.add(Word(word))
    start = BlockStart("details", title, folded=cell.text(option) != "show")
    return tokens.block(start, made, cell.line)


def _captioned(cell: Cell, pieces: list[Shown], context: Context) -> list[Token]:
    """A caption is about what the cell shows. What it prints beside that comes first."""

    def flat(some: list[Shown]) -> list[Token]:
        return [token for piece in some for token in piece.tokens]

    if not (start := _caption(cell)):
        return flat(pieces)
    pictured = [piece for piece in pieces if not piece.is_printed] or pieces
    made = flat([piece for piece in pieces if piece not in pictured])
    if len(pictured) == 1 and pictured[0].live:
        given = {key: value for key, value in (("id", start.id), ("caption", start.title)) if value}
        return [*made, tokens.figure(pictured[0].live, given, cell.line)]
    parts = cell.options.get("fig-subcap") or cell.options.get("tbl-subcap")
    if start.id and isinstance(parts, list):
        made += [tokens.label(f"{start.id}-{n + 1}", cell.line) for n in range(len(parts))]
    return made + tokens.block(start, flat(pictured) or [not_run(cell.line, context)], cell.line)


def not_run(line: int, context: Context) -> Token:
    return tokens.html(f'<p class="not-run">{context.builder.add(Word("not_run"))}</p>\n', line)


def unevaluated(code: str, line: int, context: Context) -> Passage:
    tally(context, line, "code in a sentence is not run, so it is shown in place of its value")
    return Passage(f"<code>{escape(code)}</code>", code)


def _code(cell: Cell, context: Context) -> list[Token]:
    source = cell.source.strip("\n") + "\n"
    copy, copied = (context.builder.add(Word(key)) for key in ("copy_it", "copied"))
    button = f'<button class="copy" type="button" data-copied="{copied}" hidden>{copy}</button>'
    html = f'<div class="cell-code">{code_block(source, cell.language)}{button}</div>\n'
    code = tokens.written(lambda: Passage(html, source), cell.source_line)
    made = _folded(cell, "code-fold", [code], "code", context)
    if name := cell.text("lst-label"):
        made = tokens.block(BlockStart(LISTING, cell.text("lst-cap"), name), made, cell.line)
    return made


def _caption(cell: Cell) -> BlockStart | None:
    if name := cell.text("fig-name"):  # MyST's, which needs no prefix
        return BlockStart(FIGURE, cell.text("fig-cap"), name)
    for prefix, kind in _CAPTIONED.items():
        start = BlockStart(kind, cell.text(f"{prefix}-cap"))
        name = cell.text("label")
        if start.title or name.startswith(f"{prefix}-"):
            return replace(start, id=name, numbered=bool(name))
    return None


def knitr_options(header: str) -> dict[str, str]:
    """`{r name, echo=FALSE}`"""
    options = {}
    for match in _KNITR_OPTION.finditer(header):
        if (value := match[2]) is None:
            options["label"] = match[1]
        elif value.startswith(('"', "'")):
            options[match[1]] = re.sub(r"\\([\\\"])", r"\1", value[1:-1])
        else:
            options[match[1]] = value.strip()
    return options
