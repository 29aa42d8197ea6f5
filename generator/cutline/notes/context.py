"""What every rule can reach while one note is parsed."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from markdown_it.token import Token

from cutline.notes import limits, tokens
from cutline.notes.blocks.parser import parse_blocks
from cutline.notes.includes import Includes
from cutline.notes.inline import punctuation
from cutline.notes.inline.attributes import Attributes
from cutline.notes.inline.rules import RULES
from cutline.notes.inline.scanner import Scanner, grammars
from cutline.notes.kinds import HIDDEN, NOT_ANSWER, PLAIN, SPEAKER, Kind
from cutline.notes.model import Block, Reference, place_of
from cutline.notes.options import Options
from cutline.notes.private.answers import doubtful_names, is_answer_name, is_answer_title, is_box
from cutline.notes.private.elements import PrivateElements
from cutline.notes.private.formulas import with_answers_marked
from cutline.notes.private.marks import Cut
from cutline.notes.slots import Passage
from cutline.notes.syntax import Dialect, Mode
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.footnotes import Footnotes
from cutline.notes.writing.formulas import Formulas
from cutline.problems import Problem

if TYPE_CHECKING:
    from cutline.notes.frozen.results import Results

SETTLE_BY_CLASS = "mark it {.answer} to omit it, or {.not-answer} to publish it"
_WIDTH = re.compile(r"[0-9]*\.?[0-9]+(?:%|px|pt|r?em|in|[cm]m)")


def is_private(block: Block) -> bool:
    return block.may_be_withheld or block.kind is HIDDEN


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
        self.formulas = Formulas(
            builder,
            options.macros,
            partial(with_answers_marked, builder, options.kinds),
            self.inline,
        )
        self.footnotes = Footnotes(builder)
        self.private_elements = PrivateElements(builder, options.kinds)
        #: The raw elements that are open, where the end of a cell or an output closes them.
        self.open_elements: list[str] | None = None
        self.includes = Includes(builder, options.root, last_line)
        self.definitions: dict[str, Any] = {}  # of links, as markdown-it lists them
        #: For each dialect, by its name, whatever it needs to remember about this note.
        self.memory: dict[str, Any] = {}
        self.frozen: Results | None = None
        self._dialects = dialects
        self.captions_images = any(dialect.captions_images for dialect in dialects)
        self._block_rules = tuple(rule for dialect in dialects for rule in dialect.block_rules)
        added = [rule for dialect in dialects for rule in dialect.inline_rules]
        smart = punctuation.RULES if options.smart_punctuation else ()
        self._grammars = grammars((*added, *RULES, *smart))
        self._depth = 0
        self._settled = 0  # open blocks that are said to be no answer
        self._withholding = 0  # and those that are private
        for dialect in dialects:
            if dialect.start:
                dialect.start(self)

    @property
    def may_be_withheld(self) -> bool:
        """Whether what is being written stands in something private."""
        return bool(self._withholding) or self.private_elements.is_open

    def doubt(self, line: int, what: str, hint: str) -> None:
        """Something may be an answer. If answers are omitted, its author has to say."""
        if not (self._settled or self.may_be_withheld):
            builder, message = self.builder, f"{what} may be an answer, and answers are omitted"
            place = place_of(line, builder.file, builder.included)
            builder.doubts.append(Problem(*place, message, hint))

    def check_names(self, names: Sequence[str], line: int, noun: str = "class") -> None:
        for name in doubtful_names(names, self.options.kinds) if NOT_ANSWER not in names else ():
            hint = f"in site.toml, set blocks.{name}.answer to true or false"
            self.doubt(line, f"the {noun} '{name}'", hint)

    def prepared(self, markdown: str, line: int) -> str:
        """For each text that is read from a file, a cell or an output."""
        if self.frozen:
            markdown = self.frozen.with_values(markdown, line)
        for dialect in self._dialects:
            if dialect.prepare:
                markdown = dialect.prepare(markdown, line, self)
        return markdown

    def blocks(self, text: str, line: int) -> list[Token]:
        """The block tokens of `text`, which starts on `line`. A token's `map` has true lines."""
        return self.paired(self.unpaired_blocks(text, line))

    def unpaired_blocks(self, text: str, line: int) -> list[Token]:
        if self._depth > limits.NESTING:
            return [tokens.too_deep(text, line)]
        self._depth += 1
        found = parse_blocks(text, line, self.definitions, self._block_rules)
        for dialect in self._dialects:
            if dialect.translate:
                found = dialect.translate(found, self)
        self._depth -= 1
        return found

    def paired(self, found: list[Token]) -> list[Token]:
        self._depth += 1
        for dialect in self._dialects:
            if dialect.pair:
                found = dialect.pair(found, self)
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
        return self.private_elements.gather(passage, is_whole=False)

    def claim(self, name: str, line: int) -> bool:
        """The other tools only warn of an id that is used twice, so their courses have some."""
        return self.builder.claim(name, line, "warning" if self.options.tools else "error")

    def block(self, kind: Kind, start: tokens.BlockStart, title: Passage, line: int) -> Block:
        """A block with its id claimed and no body yet."""
        own = start.id if start.id and self.claim(start.id, line) else ""
        about = self.builder.passage(Reference("", start.about, line)) if start.about else None
        classes = start.classes
        is_titled = bool(title) and NOT_ANSWER not in classes and is_answer_title(title.text)
        is_answer = (
            kind.is_answer
            or (bool(classes) and is_answer_name(classes, self.options.kinds))
            or (is_titled and is_box(kind, start.folded))
        )
        block = Block(
            own,
            line,
            SPEAKER if "notes" in classes and kind.style != "raw" else kind,
            title,
            Passage("", ""),
            classes=classes,
            numbered=start.numbered and not self.builder.in_state,
            is_answer=is_answer,
            folded=start.folded,
            width=self._width(start.given, line) if kind.name == "column" else "",
            about=about,
            chosen=True,
            stub=f"<p>{self.inline(start.stub, line).html}</p>\n" if start.stub else "",
        )
        self._enter(block, 1)
        if classes:
            self.check_names(classes, line)
        if is_titled and kind.style != "statement":
            self.doubt(line, f"what has the title '{title.text}'", SETTLE_BY_CLASS)
        return block

    def _width(self, given: Attributes, line: int) -> str:
        if not (written := given.values.get("width", "")) or _WIDTH.fullmatch(written):
            return written
        message = f"'{written}' is not a column's width"
        self.builder.report(line, message, 'write a share, such as width="40%"', "warning")
        return ""

    def complete(self, block: Block, body: Passage, cut: Cut | None) -> None:
        """`cut` is needed only if the block `is_private`."""
        block.body, block.cut = body, cut
        self._enter(block, -1)

    def _enter(self, block: Block, step: int) -> None:
        if is_private(block):
            self._withholding += step
        if NOT_ANSWER in block.classes or block.kind.name == NOT_ANSWER:
            self.settle(step)

    def settle(self, step: int) -> None:
        """From a step of 1 to one of -1, nothing is in doubt."""
        self._settled += step

    def span(self, attributes: Attributes, body: Passage, cut: Cut) -> Passage:
        """Inline text with an id or classes, which may make it an answer."""
        classes = tuple(name for name in attributes.classes if name != "notes")
        start = tokens.BlockStart(PLAIN, id=attributes.id, classes=classes)
        block = self.block(PLAIN, start, Passage("", ""), cut.first)
        block.inline = True
        self.complete(block, body, cut)
        return self.builder.passage(block)

    def finish(self) -> None:
        for dialect in self._dialects:
            if dialect.finish:
                dialect.finish(self)
