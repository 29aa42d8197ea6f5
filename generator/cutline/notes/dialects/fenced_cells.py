"""Code cells as Quarto and R Markdown write them: a fence with its language in braces."""

import re

from markdown_it.token import Token

from cutline.notes.cells.options import knitr_options, read_cell
from cutline.notes.cells.running_order import in_prose
from cutline.notes.cells.showing import shown
from cutline.notes.context import Context
from cutline.notes.dialects.lines import ByType
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.syntax import Dialect
from cutline.notes.tokens import line_of

#: The languages of cells outside Quarto, where braces may also hold the name of a directive.
LANGUAGES = ("python", "r", "julia", "ojs", "bash", "sh", "sql", *DIAGRAMS)

_HEADER = re.compile(r"\{([A-Za-z]\w*)(?:[ ,]+(.*))?\}")


def _fence(token: Token, context: Context) -> list[Token]:
    match = _HEADER.fullmatch(token.info.strip())
    if not match or not (match[1].lower() in LANGUAGES or "quarto" in context.options.tools):
        return [token]
    line, given = line_of(token), knitr_options(match[2] or "")
    cell = read_cell(match[1], token.content, line, line + 1, given, context)
    is_run = context.options.run and cell.is_runnable
    if not context.frozen or is_run or in_prose(context) or cell.language in DIAGRAMS:
        return shown(cell, context)
    cell, outputs = context.frozen.of_cell(cell)
    return shown(cell, context, outputs)


CELLS = Dialect("cells", translate=ByType({"fence": _fence}))
