"""What the rewriter writes: TeX for math-core, and markup that math-core has no command for."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from cutline.tex.tokens import Token
from cutline.tex.tree import Node, Nodes


class Mark(NamedTuple):
    """A `\\tag`, `\\tag*`, `\\label` or `\\notag`, or the number that an environment gives."""

    command: str
    value: str
    at: int


class Number(NamedTuple):
    """The marks of one numbered line."""

    marks: tuple[Mark, ...]


class Citation(NamedTuple):
    label: str
    parentheses: bool
    at: int


class Live(NamedTuple):
    """A figure's readout, named as in `\\live{figure.readout}`."""

    name: str
    at: int


Insert: TypeAlias = Number | Citation | Live
AUTOMATIC = "automatic"

# With the closing tags up to the end of its cell: a row's number goes in a cell after those.
_MARKER = re.compile("<mtext>\x01(\\d+)\x02</mtext>((?:</\\w+>)*?</mtd>|)")
_MARKER_IN_TEXT = re.compile("\x01(\\d+)\x02")


def fill_markup(html: str, inserts: Sequence[Insert], contents: Sequence[str]) -> str:
    """Put the HTML `contents[n]` where `inserts[n]` stands."""

    def fill(match: re.Match[str]) -> str:
        insert, content, closers = inserts[int(match[1])], contents[int(match[1])], match[2]
        if isinstance(insert, Number):
            return f'{closers}<mtd class="row-tag"><mtext>{content}</mtext></mtd>'
        if isinstance(insert, Citation):
            return f"<mtext>{content}</mtext>{closers}"
        return f"<mn>{content}</mn>{closers}"

    return _MARKER.sub(fill, html)


def fill_text(text: str, contents: Sequence[str]) -> str:
    """The same for a formula's line of text."""
    return _MARKER_IN_TEXT.sub(lambda match: contents[int(match[1])], text)


def number_for(marks: Iterable[Mark]) -> Number | None:
    """A tag or a label always numbers its line; an environment does unless `\\notag` objects."""
    marks = tuple(marks)
    commands = {mark.command for mark in marks}
    wanted = commands == {AUTOMATIC} or commands - {AUTOMATIC, r"\notag"}
    return Number(marks) if wanted else None


@dataclass
class Output:
    #: Rewrites nodes as mathematics. It is a field so that commands need not import the rewriter.
    rewrite: "Callable[[Output, list[Node]], None]"
    display: bool
    tokens: list[Token] = field(default_factory=list)
    inserts: list[Insert] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)  # markup, which `mathml.convert` puts in
    marks: list[Mark] = field(default_factory=list)  # those that no row has claimed

    def emit(self, text: str, at: int) -> None:
        self.tokens.append(Token(text, at))

    def group(self, nodes: list[Node], at: int) -> None:
        self.emit("{", at)
        self.rewrite(self, nodes)
        self.emit("}", at)

    def insert(self, item: Insert, at: int) -> None:
        """Leave a marker, which math-core hands through as an `<mtext>`, for `item`."""
        self.emit(f"\\text{{\1{len(self.inserts)}\2}}", at)
        self.inserts.append(item)

    def markup(self, tag: str, at: int) -> None:
        """The same for markup that is known now."""
        self.emit(f"\\text{{\3{len(self.tags)}\2}}", at)
        self.tags.append(tag)

    def open(self, markup: str, at: int) -> None:
        """Start an element. The braces keep both markers in one row, so that the tags balance."""
        self.emit("{", at)
        self.markup(markup, at)
        self.emit("{", at)

    def close(self, markup: str, at: int) -> None:
        self.emit("}", at)
        self.markup(markup, at)
        self.emit("}", at)

    def wrap(self, before: str, nodes: list[Node], after: str, at: int) -> None:
        self.open(before, at)
        self.rewrite(self, nodes)
        self.close(after, at)


#: Translates the command that it is given, and takes its arguments from the nodes that follow.
Handler: TypeAlias = Callable[[Output, Node, Nodes], None]
