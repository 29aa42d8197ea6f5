"""What each of Quarto's fenced divs becomes: `::: {#thm-a}`, `::: {.callout-tip}` and the rest."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.quarto.conditions import is_shown
from cutline.notes.dialects.vocabulary import (
    ABBREVIATIONS,
    LISTING,
    STATEMENTS,
    start_of,
    tab,
    with_classes,
)
from cutline.notes.inline.attributes import Attributes, split_attributes
from cutline.notes.kinds import FEEDBACK, FIGURE, NOT_ANSWER, PLAIN, TABLE
from cutline.notes.private.answers import is_answer_name
from cutline.notes.tokens import BlockStart, line_of
from cutline.text import truth

DEFINES_MACRO = re.compile(r"\\(?:(?:re)?newcommand|providecommand|def|DeclareMathOperator)\b")

_CAPTIONED = {"fig": FIGURE, "tbl": TABLE, "lst": LISTING}
_CALLOUT_PREFIXES = ("tip", "nte", "wrn", "imp", "cau")
#: Classes that only arrange things on Quarto's wider page. Ours has one column.
_LAYOUT = re.compile(
    r"columns?|column-.*|aside|grid|g-(?:col|start)-.*|(?:non)?incremental|fragment|center|small"
    r"|smaller|smallcaps|underline|mark|content-(?:visible|hidden)|cell(?:-.*)?|panel-.*|lightbox"
)
_ARRANGING = ("columns", "column", "fragment", "incremental", "nonincremental")
_HEADING = _PARAGRAPH = 3  # tokens


@dataclass(frozen=True)
class Div:
    attributes: Attributes
    inside: list[Token]
    line: int
    last_line: int
    context: Context

    @property
    def prefix(self) -> str:
        """Of its id, such as `thm`."""
        prefix, dash, _ = self.attributes.id.partition("-")
        return prefix if dash else ""

    def block(self, start: BlockStart, inside: list[Token]) -> list[Token]:
        return tokens.block(
            replace(start, id=self.attributes.id, given=self.attributes),
            inside,
            self.line,
            self.last_line,
        )

    def with_title(self, attribute: str) -> tuple[str, "Div"]:
        """The title, from an attribute or a heading at the top, and the div without it."""
        title = self.attributes.values.get(attribute, "")
        if title or not self.inside or self.inside[0].type != "heading_open":
            return title, self
        title, given = split_attributes(self.inside[1].content)
        names = [tokens.label(given.id, line_of(self.inside[1]))] if given.id else []
        attributes = replace(self.attributes, classes=self.attributes.classes + given.classes)
        return title, replace(self, attributes=attributes, inside=names + self.inside[_HEADING:])


def translated(div: Div) -> list[Token]:
    if not is_shown(div.attributes.classes, div.attributes.values, div.context):
        div.context.builder.withhold_lines("hidden block", div.line, div.last_line)
        return _macros(div.inside)
    for translation in _TRANSLATIONS:
        if (made := translation(div)) is not None:
            return made
    return _other(div)


def _macros(hidden: list[Token]) -> list[Token]:
    """A hidden div is where Quarto's manual has authors define their macros."""
    return [
        tokens.math(token.content.strip().strip("$").replace("$", " "), line_of(token))
        for token in hidden
        if token.type in ("math", "inline") and DEFINES_MACRO.match(token.content.lstrip("$ \t\n"))
    ]


def _callout(div: Div) -> list[Token] | None:
    classes = div.attributes.classes
    names = [name[8:] or "note" for name in classes if name.partition("-")[0] == "callout"]
    if not names:
        return None
    title, div = div.with_title("title")
    classes = div.attributes.classes
    start = start_of(names[-1], title, div.context) or BlockStart("note", title)
    start = with_classes(start, *(name for name in classes if not name.startswith("callout")))
    if div.prefix in _CALLOUT_PREFIXES and isinstance(start.kind, str):
        kind = div.context.options.kinds[start.kind]
        start = replace(start, kind=replace(kind, counter=kind.name))
    folded = truth(div.attributes.values.get("collapse", ""))
    return div.block(replace(start, folded=folded), div.inside)


def _statement(div: Div) -> list[Token] | None:
    """A theorem by its id, or any kind that we know by its class."""
    kinds, classes = div.context.options.kinds, div.attributes.classes
    by_class = (
        name
        for name in classes
        if name.lower() in kinds or name in STATEMENTS
        if name != NOT_ANSWER
    )
    # In `{.fragment .theorem}` the theorem is the kind.
    first = min(by_class, key=lambda name: name in _ARRANGING, default="")
    if not (name := ABBREVIATIONS.get(div.prefix) or first):
        return None
    # A heading at the top of these is their content, and no title.
    title, div = ("", div) if name in _ARRANGING else div.with_title("name")
    start = start_of(name, title or div.attributes.values.get("title", ""), div.context)
    assert start
    start = with_classes(start, *(other for other in div.attributes.classes if other != name))
    start = replace(start, given=div.attributes)
    is_numbered = bool(div.attributes.id) or not div.context.options.tools
    return div.block(replace(start, numbered=is_numbered and div.attributes.numbered), div.inside)


def _captioned(div: Div) -> list[Token] | None:
    """Its last paragraph is the caption."""
    if not (kind := _CAPTIONED.get(div.prefix)):
        return None
    start, inside = BlockStart(kind, classes=div.attributes.classes), div.inside
    ends_in_paragraph = len(inside) > _PARAGRAPH and inside[-1].type == "paragraph_close"
    if ends_in_paragraph and not inside[-2].content.startswith("!["):
        start = replace(start, title=inside[-2].content, title_line=line_of(inside[-2]))
        inside = inside[:-_PARAGRAPH]
    return _labels_of_parts(inside, div) + div.block(start, inside)


def _labels_of_parts(inside: list[Token], div: Div) -> list[Token]:
    """A subfigure takes no number of its own, and its id comes to mean the whole figure."""
    image_id = re.compile(rf"(\)\{{[^{{}}]*?)#({div.prefix}-[^\s{{}}]+)")
    labels = []
    for token in inside:
        if token.type == "inline":
            labels += [tokens.label(m[2], line_of(token)) for m in image_id.finditer(token.content)]
            token.content = image_id.sub(r"\1.part", token.content)
        elif token.type == "block_start" and token.meta["start"].id.startswith(f"{div.prefix}-"):
            labels.append(tokens.label(token.meta["start"].id, line_of(token)))
            token.meta["start"] = replace(token.meta["start"], id="", numbered=False)
    return labels


def _tabs(div: Div) -> list[Token] | None:
    """Each heading at the level of the first starts a tab."""
    if not {"panel-tabset", "tabset"} & set(div.attributes.classes):
        return None
    made: list[Token] = []
    level, depth, index = "", 0, 0
    while index < len(div.inside):
        token = div.inside[index]
        if token.type == "heading_open" and depth == 0 and level in ("", token.tag):
            line = line_of(div.inside[index + 1])
            title, given = split_attributes(div.inside[index + 1].content)
            made += [tokens.block_end(line - 1)] if level else []
            start = replace(with_classes(tab(title), *given.classes), id=given.id)
            made.append(tokens.block_start(start, line))
            level, index = token.tag, index + _HEADING
        else:
            depth += {"block_start": 1, "block_end": -1}.get(token.type, token.nesting)
            made.append(token)
            index += 1
    made += [tokens.block_end(div.last_line - 1)] if level else []
    return div.block(BlockStart(PLAIN, classes=div.attributes.classes), made)


def _works_cited(div: Div) -> list[Token] | None:
    return [*div.inside, tokens.bibliography(div.line)] if div.attributes.id == "refs" else None


def _other(div: Div) -> list[Token]:
    classes = div.attributes.classes
    note_classes(classes, "div", div.line, div.context)
    if not div.attributes.id and classes in (("content-visible",), ("content-hidden",)):
        return div.inside  # so that its headings are the note's own sections
    return div.block(BlockStart(PLAIN, classes=classes), div.inside)


def note_classes(classes: tuple[str, ...], element: str, line: int, context: Context) -> None:
    kinds = context.options.kinds
    for name in classes:
        is_known = name.lower() in (*kinds, FEEDBACK.name) or is_answer_name([name], kinds)
        if not (is_known or _LAYOUT.fullmatch(name)):
            message = f"the {element} .{name} is not known, so it keeps only its content and class"
            hint = f"style it in custom.css; if it holds answers, set blocks.{name}.answer = true"
            tally(context, line, message, hint)


#: The first that knows a div translates it.
_TRANSLATIONS: tuple[Callable[[Div], list[Token] | None], ...] = (
    _callout,
    _captioned,
    _tabs,
    _statement,
    _works_cited,
)
