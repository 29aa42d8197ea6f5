"""What each of MyST's directives becomes."""

import csv
import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects import cells
from cutline.notes.dialects.equations import labelled, unnumbered
from cutline.notes.dialects.foreign import linked_page, unknown
from cutline.notes.dialects.included import read_included, without_front_matter
from cutline.notes.dialects.lines import element, line_of
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.dialects.tables import from_lists, from_rows
from cutline.notes.dialects.unread import diagram
from cutline.notes.dialects.vocabulary import LISTING, plain, start_of, tab, titled, with_classes
from cutline.notes.includes import IncludedText
from cutline.notes.kinds import FIGURE, TABLE, names_an_answer
from cutline.notes.tokens import BlockStart, Image


@dataclass(frozen=True)
class Directive:
    name: str
    argument: str
    options: Mapping[str, Any]
    body: str
    line: int
    body_line: int
    context: Context

    def option(self, name: str) -> str:
        value = self.options.get(name) or ""
        return " ".join(map(str, value)) if isinstance(value, list) else str(value).strip()

    @property
    def id(self) -> str:
        return self.option("label") or self.option("name")

    def content(self) -> list[Token]:
        return self.context.blocks(self.body, self.body_line)

    def all_as_content(self) -> list[Token]:
        """Of a directive that takes no argument, so that its text may start on the first line."""
        if self.argument and self.body_line == self.line + 1:
            return self.context.blocks(f"{self.argument}\n{self.body}", self.line)
        return self.context.blocks(self.argument, self.line) + self.content()

    def block(self, start: BlockStart, inside: list[Token]) -> list[Token]:
        """With the options that every directive may have."""
        classes = self.option("class").split()
        if "dropdown" in classes or "toggle" in classes:
            start = replace(start, folded=True)
        if start.folded and ("toggle-shown" in classes or {"open", "show"} & self.options.keys()):
            start = replace(start, folded=False)
        if "nonumber" in self.options or self.option("enumerated").lower() == "false":
            start = replace(start, numbered=False)
        start = with_classes(start, *(name for name in classes if name != "dropdown"))
        return tokens.block(replace(start, id=self.id), inside, self.line)

    def named(self, made: list[Token]) -> list[Token]:
        """Of a directive that makes no block of its own, unless its class says it is an answer."""
        if names_an_answer(self.option("class").split(), self.context.options.kinds):
            return self.block(plain(), made)
        return [tokens.label(self.id, self.line), *made] if self.id else made


def translated(directive: Directive) -> list[Token]:
    name = directive.name.removeprefix("prf:").removesuffix("-start")
    if translation := _DIRECTIVES.get(name):
        return translation(directive)
    if start := start_of(name, directive.argument, directive.context):
        return directive.block(start, directive.content())
    unknown(directive.context, directive.line, f"the directive {{{directive.name}}}")
    return directive.block(plain(directive.name), directive.all_as_content())


def _admonition(directive: Directive) -> list[Token]:
    """Sphinx reads the first line as content, and mystmd as a title."""
    is_title = bool(directive.body.strip()) and not directive.argument.endswith((".", ",", ":"))
    is_title = is_title and len(directive.argument) < 60 and not directive.body[0].islower()
    start = start_of(directive.name, directive.argument if is_title else "", directive.context)
    assert start
    return directive.block(start, directive.content() if is_title else directive.all_as_content())


def _box(directive: Directive) -> list[Token]:
    """`{admonition} Title`, which takes its look from a class, and others with only a title."""
    context, title = directive.context, directive.argument
    starts = (start_of(name, title, context) for name in directive.option("class").split())
    start = next(filter(None, starts), titled("note", title) if title else plain(directive.name))
    return directive.block(replace(start, numbered=False), directive.content())


def _card(directive: Directive) -> list[Token]:
    body = re.sub(r"(?m)^\^{3,}[ \t]*$", "", directive.body)  # which ends the card's header
    return _box(replace(directive, body=body))


def _dropdown(directive: Directive) -> list[Token]:
    start = replace(titled("details", directive.argument), folded=True)
    return directive.block(start, directive.content())


def _tab(directive: Directive) -> list[Token]:
    return directive.block(tab(directive.argument), directive.content())


def _layout(directive: Directive) -> list[Token]:
    return directive.named(directive.content())


def _container(directive: Directive) -> list[Token]:
    return directive.block(plain(*directive.argument.split()), directive.content())


def _quote(directive: Directive) -> list[Token]:
    return directive.named(element("blockquote", directive.all_as_content()))


def _rubric(directive: Directive) -> list[Token]:
    return directive.named(tokens.paragraph(f"**{directive.argument}**", directive.line))


def _solution(directive: Directive) -> list[Token]:
    return directive.block(BlockStart("solution", about=directive.argument), directive.content())


def _math(directive: Directive) -> list[Token]:
    tex = f"{directive.argument}\n{directive.body}".rstrip()
    line = directive.body_line - 1
    return [tokens.math(labelled(unnumbered(tex), directive.id), line)]


def _picture(directive: Directive) -> list[Token]:
    if directive.argument.startswith("#") or directive.name.startswith("glue:"):
        return [cells.not_run(directive.line, directive.context)]  # the output of a cell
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
        included = _included(replace(directive, argument=path))
        body = included.text if included else ""
    lines = f"{header}\n{body}".splitlines()
    rows = [row for row in csv.reader(lines, skipinitialspace=True) if row]
    has_header = bool(header) or directive.option("header-rows") not in ("", "0")
    table = [from_rows(rows, has_header, directive.body_line)] if rows else []
    return _captioned_table(directive, table)


def _listing(directive: Directive, source: str, language: str) -> list[Token]:
    code = [tokens.code(source.strip("\n") + "\n", language, directive.body_line)]
    if caption := directive.option("caption"):
        return directive.block(BlockStart(LISTING, caption, numbered=bool(directive.id)), code)
    return directive.named(code)


def _code(directive: Directive) -> list[Token]:
    return _listing(directive, directive.body, directive.argument)


def _cell(directive: Directive) -> list[Token]:
    options = dict(directive.options)
    figure = _nested(options, "mystnb", "figure") or _nested(options, "render", "figure") or options
    if isinstance(figure, dict) and (figure is not options or "caption" in figure):
        name = figure.get("name") or figure.get("label")
        options |= {"fig-name": name, "fig-cap": figure.get("caption")}
    context, line = directive.context, directive.line
    language = directive.argument or _nested(context.meta, "kernelspec", "language") or "python"
    cell = cells.read_cell(
        str(language), directive.body, line, directive.body_line, options, context
    )
    name = cell.text("label") or cell.text("name")
    is_figure = name == cell.text("fig-name") or name.startswith(("fig-", "tbl-"))
    made = cells.shown(cell, context)
    return made if not name or is_figure else [tokens.label(name, line), *made]


def _nested(values: Mapping[str, Any], outer: str, inner: str) -> object:
    return values[outer].get(inner) if isinstance(values.get(outer), dict) else None


def _included(directive: Directive) -> IncludedText | None:
    """The part of the file that the options choose."""
    context, line = directive.context, directive.line
    whole = read_included(directive.argument, context.includes.file_at(line), line, context)
    if not whole:
        return None
    lines = whole.text.splitlines(keepends=True)
    first, last = directive.option("start-line"), directive.option("end-line")
    start = int(first) if first.isdecimal() else 0
    text = "".join(lines[start : int(last) if last.isdecimal() else None])
    for option in ("start-after", "start-at", "end-before", "end-at"):
        if not (mark := directive.option(option)):
            continue
        before, found, after = text.partition(mark)
        if not found:
            message = f"{directive.argument} does not hold '{mark}'"
            context.builder.report(line, message, f"correct :{option}:")
            return None
        if option.startswith("start"):
            start += before.count("\n")
        text = {
            "start-after": after,
            "start-at": before.rpartition("\n")[2] + found + after,
            "end-before": before,
            "end-at": before + found + after.partition("\n")[0],
        }[option]
    return IncludedText(text, whole.first_line + start)


def _include(directive: Directive) -> list[Token]:
    if {"literal", "code", "lang", "language"} & directive.options.keys():
        return _literal_include(directive)
    included = _included(directive)
    return directive.context.blocks(*without_front_matter(included)) if included else []


def _literal_include(directive: Directive) -> list[Token]:
    if not (included := _included(directive)):
        return []
    lines = included.text.splitlines()
    if spans := re.findall(r"(\d{1,9})(-?)(\d{0,9})", directive.option("lines")):
        lines = [
            text
            for first, dash, last in spans
            for text in lines[int(first) - 1 : int(last or len(lines)) if dash else int(first)]
        ]
    named = (directive.option(name) for name in ("language", "lang", "code"))
    language = next(filter(None, named), posixpath.splitext(directive.argument)[1][1:])
    return _listing(directive, "\n".join(lines), language)


def _only(directive: Directive) -> list[Token]:
    """`html`, `not latex`, `html or epub`. Any other tag is unset, as it is in a plain build."""

    def holds(condition: str) -> bool:
        words = re.findall(r"[\w-]+", condition)
        return ("not" in words) != any(word.endswith("html") for word in words)

    choices = re.split(r"\bor\b", directive.argument)
    is_shown = any(all(map(holds, re.split(r"\band\b", choice))) for choice in choices)
    return directive.content() if is_shown else []


def _raw(directive: Directive) -> list[Token]:
    is_html = "html" in directive.argument.lower().split()
    return [tokens.html(directive.body, directive.body_line)] if is_html else []


def _bibliography(directive: Directive) -> list[Token]:
    return [tokens.bibliography(directive.line)]


def _glossary(directive: Directive) -> list[Token]:
    """Sphinx's form has each meaning indented under its term, with no colon."""
    body = re.sub(r"(?m)^([^\s:].*\n) +(?=[^\s:])", r"\1: ", directive.body)
    body = re.sub(r"(?m)^([^\s:].*)\n(?=(?:[^\s:].*\n){1,9}:)", r"\1, ", body)  # its synonyms
    return replace(directive, body=body).content()


def _diagram(directive: Directive) -> list[Token]:
    return directive.named(
        [diagram(directive.name, directive.body, directive.line, directive.context)]
    )


def _other_page(directive: Directive) -> list[Token]:
    url = directive.argument or directive.body.strip()
    if "/" not in url and directive.name == "youtube":
        url = f"https://www.youtube.com/watch?v={url}"
    link = tokens.paragraph(linked_page(directive.context, directive.line, url), directive.line)
    return directive.named(link + (directive.content() if directive.argument else []))


def _restructured_text(directive: Directive) -> list[Token]:
    unknown(directive.context, directive.line, "reStructuredText", "its source is shown")
    return [tokens.code(directive.body, "rst", directive.body_line)]


def _nothing(directive: Directive) -> list[Token]:
    return directive.named([])


def _glued(directive: Directive) -> list[Token]:
    return directive.named([cells.not_run(directive.line, directive.context)])


_NAMES: dict[Callable[[Directive], list[Token]], str] = {
    _admonition: "attention caution danger error hint important note seealso tip todo warning",
    _box: "admonition aside margin sidebar topic",
    _card: "card grid-item-card",
    _dropdown: "dropdown toggle",
    _tab: "tab tab-item tabbed",
    _layout: "card-carousel grid grid-item tab-set tab-set-code tabs",
    _container: "container div",
    _quote: "blockquote epigraph highlights pull-quote",
    _rubric: "centered rubric",
    _solution: "solution",
    _math: "math",
    _image: "image",
    _figure: "figure glue:figure",
    _glued: "glue glue: glue:any glue:math glue:md",
    _markdown_figure: "figure-md",
    _table: "table",
    _list_table: "list-table",
    _csv_table: "csv-table",
    _code: "code code-block sourcecode",
    _cell: "code-cell",
    _include: "include",
    _literal_include: "literalinclude",
    _only: "only",
    _raw: "raw",
    _bibliography: "bibliography footbibliography",
    _glossary: "glossary",
    _diagram: " ".join(DIAGRAMS),
    _other_page: "iframe video youtube",
    _restructured_text: "eval-rst",
    # Every page has its own navigation and search.
    _nothing: "contents index raw-cell tableofcontents toc toctree",
}
_DIRECTIVES = {name: read for read, names in _NAMES.items() for name in names.split()}
