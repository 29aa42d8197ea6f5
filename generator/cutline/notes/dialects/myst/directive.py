"""One of MyST's directives as it was written, and the options that all of them have."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects.vocabulary import with_classes
from cutline.notes.inline.attributes import Attributes
from cutline.notes.tokens import BlockStart


@dataclass(frozen=True)
class Directive:
    name: str
    argument: str
    options: Mapping[str, Any]
    body: str
    line: int
    body_line: int
    last_line: int
    context: Context

    def option(self, name: str) -> str:
        value = self.options.get(name) or ""
        return " ".join(map(str, value)) if isinstance(value, list) else str(value).strip()

    @property
    def id(self) -> str:
        return self.option("label") or self.option("name")

    @property
    def classes(self) -> list[str]:
        return [*self.option("class").split(), *self.option("figclass").split()]

    @property
    def is_hidden(self) -> bool:
        hides_solutions = self.context.options.defaults.hides_solutions
        return "hidden" in self.options or (hides_solutions and self.name.startswith("solution"))

    def withheld(self) -> list[Token]:
        """What stands for a directive that its own tool leaves out of a page."""
        if self.name != "toctree":
            self.context.builder.withhold_lines("hidden block", self.line, self.last_line)
        return []

    def content(self) -> list[Token]:
        return self.context.blocks(self.body, self.body_line)

    def all_as_content(self) -> list[Token]:
        """Of a directive that takes no argument, so that its text may start on the first line."""
        if self.argument and self.body_line == self.line + 1:
            return self.context.blocks(f"{self.argument}\n{self.body}", self.line)
        return self.context.blocks(self.argument, self.line) + self.content()

    def block(self, start: BlockStart, inside: list[Token]) -> list[Token]:
        """With the options that every directive may have."""
        classes = self.classes
        if "dropdown" in classes or "toggle" in classes:
            start = replace(start, folded=True)
        if start.folded and ("toggle-shown" in classes or {"open", "show"} & self.options.keys()):
            start = replace(start, folded=False)
        if "nonumber" in self.options or self.option("enumerated").lower() == "false":
            start = replace(start, numbered=False)
        start = with_classes(start, *(name for name in classes if name != "dropdown"))
        given = Attributes(values={name: self.option(name) for name in self.options})
        return tokens.block(replace(start, id=self.id, given=given), inside, self.line)

    def named(self, made: list[Token]) -> list[Token]:
        """Of a directive that makes no block of its own."""
        return [tokens.label(self.id, self.line), *made] if self.id else made


#: The names that each translation reads, with spaces between them.
Translations = dict[Callable[[Directive], list[Token]], str]
