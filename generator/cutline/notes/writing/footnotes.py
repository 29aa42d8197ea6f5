"""A note's footnotes: their definitions, and the slots that mention them."""

from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.token import Token

from cutline.notes.model import Footnote, Mention
from cutline.notes.slots import Passage, joined
from cutline.notes.tokens import line_of
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.formulas import Formulas


@dataclass
class _Definition:
    tokens: list[Token]
    line: int
    footnote: Footnote | None = None  # once it is mentioned


class Footnotes:
    def __init__(self, builder: NoteBuilder, formulas: Formulas) -> None:
        self._builder, self._formulas = builder, formulas
        self._definitions: dict[str, _Definition] = {}
        self._mentioned: list[tuple[Footnote, list[Token]]] = []

    def extract(self, tokens: list[Token]) -> list[Token]:
        """`tokens` without the definitions among them."""
        stack: list[list[Token]] = [[]]
        for token in tokens:
            if token.type == "footnote_reference_open":
                name, line = token.meta["label"].lower(), line_of(token)
                stack.append([])
                if first := self._definitions.get(name):
                    defined = self._builder.name_line(first.line)
                    message = f"the footnote [^{name}] is already defined on {defined}"
                    self._builder.report(line, message, "give each its own label", "warning")
                    stack[-1] = first.tokens
                else:
                    self._definitions[name] = _Definition(stack[-1], line)
            elif token.type == "footnote_reference_close":
                stack.pop()
            else:
                stack[-1].append(token)
        return stack[0]

    def mention(self, name: str) -> str | None:
        """The slot for `[^name]`, if that is defined."""
        if not (definition := self._definitions.get(name.lower())):
            return None
        definition.footnote = definition.footnote or self._add(definition.tokens)
        return self._builder.add(Mention(definition.footnote))

    def mention_unnamed(self, tokens: list[Token]) -> str:
        """The slot for a footnote that is written where it is mentioned. It adds no text."""
        return self._builder.add(Mention(self._add(tokens)))

    @property
    def mentioned(self) -> list[Footnote]:
        return [footnote for footnote, _ in self._mentioned]

    def write(self, write: Callable[[list[Token]], list[Passage]]) -> None:
        """Give each mentioned footnote its body, and report the others."""
        for footnote, tokens in self._mentioned:  # which grows when one mentions another
            formulas = self._formulas.count
            footnote.body = joined(write(tokens))
            footnote.math_characters = self._formulas.take_characters(formulas)
        for name, definition in self._definitions.items():
            if not definition.footnote:
                message = f"the footnote [^{name}] is never mentioned, so it is not shown"
                hint = f"put [^{name}] in the text"
                self._builder.report(definition.line, message, hint, "warning")

    def _add(self, tokens: list[Token]) -> Footnote:
        footnote = Footnote(Passage("", ""))
        self._mentioned.append((footnote, tokens))
        return footnote
