"""Code in a sentence or a formula, and the value that takes its place."""

import ast
import re
from contextlib import suppress
from dataclasses import replace

from cutline.notes.cells import running_order
from cutline.notes.cells.model import Cell, Display
from cutline.notes.cells.options import read_cell
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.kinds import REVEALING_OUTPUT
from cutline.notes.slots import Passage
from cutline.notes.tokens import BlockStart
from cutline.notes.writing.markup import escape, without_controls
from cutline.problems import CELL_LINES, cell_and_line

_NUMPY_SCALAR = re.compile(r"np\.\w+\((.*)\)|np\.(True|False)_", re.DOTALL)
_HIDES = re.compile(r"<!--(?!.*-->)|content-(?:hidden|visible)|\{ *\.hidden\b")
#: These may open an answer. `hide()` is that of webexercises.
_MAY_HIDE = re.compile(r"""["']\s*(?:\\n)*:::|\bhide\(""")
_NUMBER = re.compile(r"[-+]?[\d.]+")
_TEX_SIGNS = {"\\": r"\textbackslash{}", "^": "ˆ", "~": "˜", **{s: f"\\{s}" for s in "$%&#_{}"}}


def in_sentence(language: str, code: str, line: int, context: Context) -> Passage | None:
    """None if it has no value."""
    if not (value := _value(language, code, line, context)):
        return None
    if rich := _marked_up(value):
        shown = context.inline(rich, line)
    else:
        shown = Passage(escape(_text(value)), _text(value))
    if not _follows_solution(line, context):
        return shown
    block = context.block(REVEALING_OUTPUT, BlockStart(REVEALING_OUTPUT), Passage("", ""), line)
    block.inline, block.stub = True, "…"
    context.complete(block, shown, None)
    return context.builder.passage(block)


def in_formula(language: str, code: str, line: int, context: Context) -> str:
    """As TeX."""
    if not (value := _value(language, code, line, context)):
        return f"{{\\texttt{{{_as_tex(unevaluated(code, line, context).text)}}}}}"
    tex = _marked_up(value).strip("$") or _text(value)
    if not (_marked_up(value) or _NUMBER.fullmatch(tex)):
        tex = f"\\text{{{_as_tex(tex)}}}"
    return f"\\class{{answer}}{{{tex}}}" if _follows_solution(line, context) else f"{{{tex}}}"


def refuse_if_it_hides(code: str, line: int, context: Context) -> None:
    """For code that writes Markdown and is not run, so that what it would hide is in view."""
    if _HIDES.search(code):
        message = "this code is not run, and it may hide the text that follows it"
        hint = "give --execute, or freeze it with `quarto render`; or write the block out"
        context.builder.report(line, message, hint)
        context.builder.may_leak = True


def unevaluated(code: str, line: int, context: Context) -> Passage:
    refuse_if_it_hides(code, line, context)
    if _MAY_HIDE.search(code):
        hint = "render the note with Quarto to freeze it, or put the text in ::: answer"
        context.doubt(line, "the text that this code would hide", hint)
    tally(context, line, "code in a sentence is not run, so it is shown in place of its value")
    return Passage(f"<code>{escape(code)}</code>", code)


def _value(language: str, code: str, line: int, context: Context) -> Display | None:
    """With no `language`, it is that of the note's cells."""
    cells = running_order.block_cells(context)
    language = language or next((cell.language for cell in cells), "python")
    if language == "python" and not _is_in_output(code, line, context):
        usual = read_cell(language, "", line, line, {}, context)
        options = {
            name: usual.options[name] for name in ("eval", "enabled") if name in usual.options
        }
        cell = replace(usual, source=code.strip(), options=options | {"tags": []})
        if (outputs := running_order.enter_inline(cell, context)) is not None:
            displays = [output for output in outputs if isinstance(output, Display)]
            return displays[-1] if displays else Display({})
    return context.frozen.value(code, line) if context.frozen else None


def _is_in_output(code: str, line: int, context: Context) -> bool:
    """What a cell displays is never run. Its captions are the author's own words."""
    return any(
        (line == cell.line or (cell.line < line and _last_line(cell, context) >= line))
        and not any(code in cell.text(option) for option in cell.options)
        for cell in running_order.block_cells(context)
    )


def _last_line(cell: Cell, context: Context) -> int:
    """An output's lines are counted on from its cell's first."""
    if cell_and_line(context.builder.file, cell.line)[0]:
        return cell.line + CELL_LINES // 2
    return cell.source_line + cell.source.count("\n")


def _follows_solution(line: int, context: Context) -> bool:
    solved, position = context.memory.get("solved"), running_order.position
    return solved is not None and position(solved, context) <= position(line, context)


def _marked_up(value: Display) -> str:
    """IPython's `Markdown` and `Math`, and SymPy's expressions, say how they are to be shown."""
    text = value.data.get("text/markdown") or value.data.get("text/latex") or ""
    return without_controls(text).replace("\\displaystyle ", "").strip()


def _text(value: Display) -> str:
    """As `print` would show it, on one line."""
    text = str(value.data.get("text/plain", ""))
    if scalar := _NUMPY_SCALAR.fullmatch(text):
        text = scalar[1] or scalar[2]
    with suppress(ValueError, SyntaxError):
        if text.startswith(("'", '"')) and isinstance(string := ast.literal_eval(text), str):
            text = string
    return without_controls(re.sub(r"\s*\n\s*", " ", text))


def _as_tex(text: str) -> str:
    return text.translate(str.maketrans(_TEX_SIGNS))
