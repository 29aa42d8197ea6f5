"""A note's footnotes: their definitions, and the slots that mention them."""

from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.token import Token

from cutline.notes.model import Footnote, Mention
from cutline.notes.private.marks import Cut
from cutline.notes.slots import Passage, joined
from cutline.notes.tokens import last_line_of, line_of, ungrouped
from cutline.notes.writing.builder import NoteBuilder


@dataclass
class _Definition:
    tokens: list[Token]
    cut: Cut
    footnote: Footnote | None = None  # once it is mentioned


class Footnotes:
    def __init__(self, builder: NoteBuilder) -> None:
        self._builder = builder
        self._definitions: dict[str, _Definition] = {}
        self._mentioned: list[tuple[Footnote, list[Token]]] = []

    def extract(self, tokens: list[Token]) -> list[Token]:
        """`tokens` without the definitions among them."""
        stack: list[list[Token]] = [[]]
        for token in ungrouped(tokens):
            if token.type == "footnote_reference_open":
                name, line = token.meta["label"].lower(), line_of(token)
                stack.append([])
                if first := self._definitions.get(name):
                    defined = self._builder.name_line(first.cut.first)
                    message = f"the footnote [^{name}] is already defined on {defined}"
                    self._builder.report(line, message, "give each its own label", "warning")
                    stack[-1] = first.tokens
                else:
                    self._definitions[name] = _Definition(stack[-1], Cut(line, last_line_of(token)))
            elif token.type == "footnote_reference_close":
                stack.pop()
            else:
                stack[-1].append(token)
        return stack[0]

    def mention(self, name: str) -> str | None:
        """The slot for `[^name]`, if that is defined."""
        if not (definition := self._definitions.get(name.lower())):
            return None
        definition.footnote = definition.footnote or self._add(definition.tokens, definition.cut)
        return self._mark(definition.footnote)

    def mention_unnamed(self, tokens: list[Token]) -> str:
        """The slot for a footnote that is written where it is mentioned. It adds no text."""
        return self._mark(self._add(tokens))

    @property
    def mentioned(self) -> list[Footnote]:
        return [footnote for footnote, _ in self._mentioned]

    def write(self, write: Callable[[list[Token]], list[Passage]]) -> None:
        """Give each mentioned footnote its body, and report the others."""
        for footnote, tokens in self._mentioned:  # which grows when one mentions another
            footnote.body = joined(write(tokens))
        for name, definition in self._definitions.items():
            if not definition.footnote:
                message = f"the footnote [^{name}] is never mentioned, so it is not shown"
                hint = f"put [^{name}] in the text"
                self._builder.report(definition.cut.first, message, hint, "warning")
                self._builder.withhold("hidden block", definition.cut.first, definition.cut)

    def _mark(self, footnote: Footnote) -> str:
        return self._builder.add(Mention(footnote))

    def _add(self, tokens: list[Token], cut: Cut | None = None) -> Footnote:
        footnote = Footnote(Passage("", ""), cut)
        self._mentioned.append((footnote, tokens))
        return footnote


class StateFootnotes(Footnotes):
    """Those of a widget's state stand in that state, with numbers of their own."""

    def listed(self, write: Callable[[list[Token]], list[Passage]]) -> list[Passage]:
        self.write(write)
        items = "".join(f"<li>{footnote.body.html}</li>" for footnote in self.mentioned)
        return [Passage(f'<ol class="footnotes">{items}</ol>', "")] if items else []

    def _mark(self, footnote: Footnote) -> str:
        return f"<sup>{self.mentioned.index(footnote) + 1}</sup>"
