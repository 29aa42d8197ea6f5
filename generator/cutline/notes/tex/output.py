"""What the rewriter writes: TeX for math-core, and markup that math-core has no command for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from cutline.notes.tex.tokens import Token
from cutline.notes.tex.tree import Node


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


Insert: TypeAlias = str | Number | Citation
AUTOMATIC = "automatic"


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

    def open(self, markup: str, at: int) -> None:
        """Start an element. The braces keep both markers in one row, so that the tags balance."""
        self.emit("{", at)
        self.insert(markup, at)
        self.emit("{", at)

    def close(self, markup: str, at: int) -> None:
        self.emit("}", at)
        self.insert(markup, at)
        self.emit("}", at)

    def wrap(self, before: str, nodes: list[Node], after: str, at: int) -> None:
        self.open(before, at)
        self.rewrite(self, nodes)
        self.close(after, at)
