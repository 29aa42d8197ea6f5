"""`` `{python} n` `` and `` {eval}`n` `` in a note that has cells, and is of neither tool."""

import re

from cutline.notes.cells.running_order import block_cells
from cutline.notes.cells.values import in_sentence, unevaluated
from cutline.notes.inline.scanner import Scanner
from cutline.notes.syntax import Dialect, InlineRule

_CODE = re.compile(r"(?<!`)`\{python\} +([^`]+)`(?!`)|\{eval\}`([^`]+)`(?!`)")


def _value(scanner: Scanner, at: int) -> int | None:
    match, context = _CODE.match(scanner.text, at), scanner.context
    if not match or not any(cell.language == "python" for cell in block_cells(context)):
        return None
    code, line = (match[1] or match[2]).replace("\n", " "), scanner.line(at)
    value = in_sentence("python", code, line, context)
    shown = unevaluated(code, line, context) if value is None else value
    return scanner.add_passage(shown, match.end())


INLINE_CODE = Dialect("inline code", inline_rules=(InlineRule("inline code", "`{", _value),))
