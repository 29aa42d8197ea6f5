"""A table's token as HTML and text."""

from markdown_it.token import Token

from cutline.notes.barriers import BareTable
from cutline.notes.context import Context
from cutline.notes.slots import Passage
from cutline.notes.tokens import line_of

_BLANK_FORMULA = "$ $"  # how a notebook leaves a header empty


def write_table(context: Context, token: Token) -> Passage:
    line = line_of(token)
    styles = [f' style="text-align:{a}"' if a else "" for a in token.meta["alignments"]]
    header, *others = token.meta["rows"]
    header = ["" if cell == _BLANK_FORMULA else cell for cell in header]
    head = _row(context, header, styles, "th", line)
    rows = [_row(context, cells, styles, "td", at) for at, cells in enumerate(others, line + 2)]
    body = f"<tbody>{''.join(row.html for row in rows)}</tbody>" if rows else ""
    top = f"<thead>{head.html}</thead>" if any(header) or not rows else ""
    top = top or context.builder.add(BareTable(line))
    table = f"<table>{top}{body}</table>"
    text = " ".join(row.text for row in (head, *rows))
    return Passage(f'<div class="scroll" tabindex="0">{table}</div>\n', text)


def _row(context: Context, cells: list[str], styles: list[str], tag: str, line: int) -> Passage:
    if any(cells[len(styles) :]):
        message = f"this row has {len(cells)} cells, but the table has {len(styles)}"
        context.builder.report(line, message, r"write \| for a bar inside a cell", "warning")
        cells = [*cells[: len(styles) - 1], " | ".join(cells[len(styles) - 1 :])]
    contents = [context.inline(cell, line) for cell in cells[: len(styles)]]
    html = "".join(
        # An empty header would have no name.
        f"<{tag}{style}>{content.html}</{tag}>" if content else "<td></td>"
        for content, style in zip(contents, styles, strict=False)
    )
    if len(cells) < len(styles):
        html += f'<td colspan="{len(styles) - len(cells)}"></td>'
    return Passage(f"<tr>{html}</tr>\n", " ".join(content.text for content in contents))
