"""What every rule can reach while one note is parsed."""

from collections.abc import Mapping, Sequence
from typing import Any

from markdown_it.token import Token

from cutline.notes import limits, tokens
from cutline.notes.blocks.parser import parse_blocks
from cutline.notes.includes import Includes
from cutline.notes.inline import punctuation
from cutline.notes.inline.attributes import Attributes
from cutline.notes.inline.rules import RULES
from cutline.notes.inline.scanner import Scanner, grammars
from cutline.notes.kinds import PLAIN, Kind, names_an_answer
from cutline.notes.model import Block, Reference
from cutline.notes.options import Options
from cutline.notes.private.answers import is_answer_title, is_box, undeclared_classes
from cutline.notes.private.elements import RawAnswers
from cutline.notes.slots import Passage
from cutline.notes.syntax import Dialect, Mode
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.footnotes import Footnotes
from cutline.notes.writing.formulas import Formulas
from cutline.problems import Severity


class Context:
    def __init__(
        self,
        builder: NoteBuilder,
        options: Options,
        meta: Mapping[str, Any],
        lang: str,
        dialects: Sequence[Dialect],
        last_line: int,
    ) -> None:
        self.builder, self.options, self.meta, self.lang = builder, options, meta, lang
        self.formulas = Formulas(builder, options.macros)
        self.footnotes = Footnotes(builder, self.formulas)
        self.raw_answers = RawAnswers(builder, self.formulas, options.kinds)
        self.includes = Includes(builder, options.root, last_line)
        self.definitions: dict[str, Any] = {}  # of links, as markdown-it lists them
        #: For each dialect, by its name, whatever it needs to remember about this note.
        self.memory: dict[str, Any] = {}
        self._dialects = dialects
        self.captions_images = any(dialect.captions_images for dialect in dialects)
        self._block_rules = tuple(rule for dialect in dialects for rule in dialect.block_rules)
        added = [rule for dialect in dialects for rule in dialect.inline_rules]
        smart = punctuation.RULES if options.smart_punctuation else ()
        self._grammars = grammars((*added, *RULES, *smart))
        self._depth = 0
        self._withholding = 0  # open answers and speaker's notes
        self._has_long_comments = any(dialect.has_long_comments for dialect in dialects)

    @property
    def may_be_withheld(self) -> bool:
        """Whether what is being written stands in an answer or a speaker's note."""
        return bool(self._withholding) or self.raw_answers.is_open

    def unmarked(self, line: int, what: str, hint: str, severity: Severity = "notice") -> None:
        """Say, if answers are omitted, that something which may be one is not."""
        if not self.may_be_withheld:
            message = f"{what} is published, although answers are omitted"
            self.builder.report_if_omitted(line, message, hint, severity)

    def check_classes(self, classes: Sequence[str], line: int) -> None:
        for name in undeclared_classes(classes, self.options.kinds):
            hint = f"if it holds answers, set blocks.{name}.answer = true in site.toml"
            self.unmarked(line, f"the class .{name}", hint, "warning")

    def prepared(self, markdown: str) -> str:
        for dialect in self._dialects:
            if dialect.prepare:
                markdown = dialect.prepare(markdown, self)
        return markdown

    def blocks(self, text: str, line: int) -> list[Token]:
        """The block tokens of `text`, which starts on `line`. A token's `map` has true lines."""
        if self._depth > limits.NESTING:
            return [tokens.too_deep(text, line)]
        self._depth += 1
        found = parse_blocks(
            text, line, self.definitions, self._block_rules, self._has_long_comments
        )
        for dialect in self._dialects:
            if dialect.translate:
                found = dialect.translate(found, self)
        self._depth -= 1
        return found

    def inline(
        self, text: str, line: int, mode: Mode = "markdown", is_paragraph: bool = False
    ) -> Passage:
        grammar = self._grammars[mode]
        if not grammar.signs.search(text):
            return Passage(text, text)
        if self._depth > limits.NESTING:
            message = f"inline text is nested more than {limits.NESTING} deep"
            return self.builder.error(line, message, "", text)
        self._depth += 1
        passage = Scanner(self, text, line, grammar, is_paragraph).scan()
        self._depth -= 1
        return self.raw_answers.gather(passage, is_whole=False)

    def block(self, kind: Kind, start: tokens.BlockStart, title: Passage, line: int) -> Block:
        """A block with its id claimed and no body yet."""
        own = start.id if start.id and self.builder.claim(start.id, line) else ""
        about = self.builder.passage(Reference("", start.about, line)) if start.about else None
        is_answer = (
            kind.is_answer
            or names_an_answer(start.classes, self.options.kinds)
            or (bool(title) and is_box(kind, start.folded) and is_answer_title(title.text))
        )
        block = Block(
            own,
            line,
            kind,
            title,
            Passage("", ""),
            classes=start.classes,
            numbered=start.numbered,
            is_answer=is_answer,
            folded=start.folded,
            about=about,
            chosen=True,
        )
        if block.may_be_withheld:
            self._withholding += 1
        self.check_classes(start.classes, line)
        return block

    def complete(self, block: Block, body: Passage, formulas: int) -> None:
        """`formulas` is what `Formulas.count` was when the block started."""
        block.body = body
        if block.may_be_withheld:
            self._withholding -= 1
            block.math_characters = self.formulas.take_characters(formulas)

    def span(self, attributes: Attributes, body: Passage, formulas: int, line: int) -> Passage:
        """Inline text with an id or classes, which may make it an answer."""
        start = tokens.BlockStart(PLAIN, id=attributes.id, classes=attributes.classes)
        block = self.block(PLAIN, start, Passage("", ""), line)
        block.inline = True
        self.complete(block, body, formulas)
        return self.builder.passage(block)

    def finish(self) -> None:
        for dialect in self._dialects:
            if dialect.finish:
                dialect.finish(self)
