"""MyST's directives for images, figures and tables."""

import csv
from dataclasses import replace

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.cells.missing import missing_output
from cutline.notes.dialects.myst.code import included_part
from cutline.notes.dialects.myst.directive import Directive, Translations
from cutline.notes.dialects.tables import from_lists, from_rows
from cutline.notes.kinds import FIGURE, TABLE
from cutline.notes.tokens import BlockStart, Image, line_of


def _borrowed_output(directive: Directive) -> Token:
    message = "the output of a cell is not shown in a second place"
    hint = "give the cell itself a `label` and a `fig-cap`, and refer to that"
    return missing_output(directive.context, directive.line, "unshown_output", message, hint)


def _picture(directive: Directive) -> list[Token]:
    if directive.argument.startswith("#") or directive.name.startswith("glue:"):
        return [_borrowed_output(directive)]
    if not directive.argument:
        return []
    sizes = {name: directive.option(name) for name in ("width", "height") if directive.option(name)}
    image = Image(directive.argument, directive.option("alt"), attributes=sizes)
    return [tokens.image(image, directive.line)]


def _image(directive: Directive) -> list[Token]:
    return directive.named(_picture(directive))


def _figure(directive: Directive) -> list[Token]:
    """The first paragraph that is not an image is the caption."""
    inside, start = directive.content(), BlockStart(FIGURE)
    for index, token in enumerate(inside):
        is_text = token.type == "inline" and not token.content.startswith(("![", "<img"))
        if is_text and inside[index - 1].type == "paragraph_open" and not inside[index - 1].level:
            start = replace(start, title=token.content, title_line=line_of(token))
            del inside[index - 1 : index + 2]
            break
    start = replace(start, numbered=bool(start.title or directive.id))
    return directive.block(start, _picture(directive) + inside)


def _markdown_figure(directive: Directive) -> list[Token]:
    options = {"name": directive.argument, **directive.options}
    return _figure(replace(directive, argument="", options=options))


def _captioned_table(directive: Directive, table: list[Token]) -> list[Token]:
    if not directive.argument and not directive.id:
        return directive.named(table)
    return directive.block(BlockStart(TABLE, directive.argument), table)


def _table(directive: Directive) -> list[Token]:
    return _captioned_table(directive, directive.content())


def _list_table(directive: Directive) -> list[Token]:
    table = from_lists(directive.content(), directive.option("header-rows") not in ("", "0"))
    return _captioned_table(directive, table)


def _csv_table(directive: Directive) -> list[Token]:
    body, header = directive.body, directive.option("header")
    if path := directive.option("file"):
        included = included_part(replace(directive, argument=path))
        body = included.text if included else ""
    lines = f"{header}\n{body}".splitlines()
    rows = [row for row in csv.reader(lines, skipinitialspace=True) if row]
    has_header = bool(header) or directive.option("header-rows") not in ("", "0")
    table = [from_rows(rows, has_header, directive.body_line)] if rows else []
    return _captioned_table(directive, table)


def _glued(directive: Directive) -> list[Token]:
    return directive.named([_borrowed_output(directive)])


TRANSLATIONS: Translations = {
    _image: "image",
    _figure: "figure glue:figure",
    _glued: "glue glue: glue:any glue:math glue:md",
    _markdown_figure: "figure-md",
    _table: "table",
    _list_table: "list-table",
    _csv_table: "csv-table",
}
