"""What every rule can reach while one note is parsed."""

from collections.abc import Mapping, Sequence
from typing import Any

from markdown_it.token import Token

from cutline.notes import limits, tokens
from cutline.notes.blocks import parse_blocks
from cutline.notes.builder import NoteBuilder
from cutline.notes.footnotes import Footnotes
from cutline.notes.formulas import Formulas
from cutline.notes.includes import Includes
from cutline.notes.inline import RULES
from cutline.notes.kinds import Kind
from cutline.notes.model import Block
from cutline.notes.options import Options
from cutline.notes.scanner import Scanner, grammars
from cutline.notes.slots import Passage
from cutline.notes.syntax import Dialect, Mode


class Context:
    def __init__(
        self,
        builder: NoteBuilder,
        options: Options,
        meta: Mapping[str, Any],
        dialects: Sequence[Dialect],
        last_line: int,
    ) -> None:
        self.builder, self.options, self.meta = builder, options, meta
        self.formulas = Formulas(builder, options.macros)
        self.footnotes = Footnotes(builder, self.formulas)
        self.includes = Includes(builder, options.root, last_line)
        self.definitions: dict[str, Any] = {}  # of links, as markdown-it lists them
        #: For each dialect, by its name, whatever it needs to remember about this note.
        self.memory: dict[str, Any] = {}
        self._dialects = dialects
        self._block_rules = tuple(rule for dialect in dialects for rule in dialect.block_rules)
        self._grammars = grammars((*(r for d in dialects for r in d.inline_rules), *RULES))
        self._depth = 0

    def blocks(self, text: str, line: int) -> list[Token]:
        """The block tokens of `text`, which starts on `line`. A token's `map` has true lines."""
        if self._depth > limits.NESTING:
            return [tokens.too_deep(text, line)]
        self._depth += 1
        found = parse_blocks(text, line, self.definitions, self._block_rules)
        for dialect in self._dialects:
            if dialect.translate:
                found = dialect.translate(found, self)
        self._depth -= 1
        return found

    def inline(self, text: str, line: int, mode: Mode = "markdown") -> Passage:
        grammar = self._grammars[mode]
        if not grammar.signs.search(text):
            return Passage(text, text)
        if self._depth > limits.NESTING:
            message = f"inline text is nested more than {limits.NESTING} deep"
            return self.builder.error(line, message, "", text)
        self._depth += 1
        passage = Scanner(self, text, line, grammar).scan()
        self._depth -= 1
        return passage

    def block(self, kind: Kind, start: tokens.BlockStart, title: Passage, line: int) -> Block:
        """A block with its id claimed and no body yet."""
        own = start.id if start.id and self.builder.claim(start.id, line) else ""
        kinds = self.options.kinds
        named = [kind, *(kinds[name] for name in start.classes if name in kinds)]
        return Block(
            own,
            line,
            kind,
            title,
            Passage("", ""),
            classes=start.classes,
            numbered=start.numbered,
            is_answer=any(one.is_answer for one in named),
            folded=start.folded,
            chosen=True,
        )

    def finish(self) -> None:
        for dialect in self._dialects:
            if dialect.finish:
                dialect.finish(self)
