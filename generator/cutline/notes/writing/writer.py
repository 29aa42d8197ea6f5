"""Block tokens to HTML and text: paragraphs, headings, and what holds other blocks."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from cutline.notes import limits
from cutline.notes.context import Context
from cutline.notes.inline.attributes import split_attributes
from cutline.notes.kinds import RAW, Kind, names_an_answer
from cutline.notes.model import (
    Anchor,
    Block,
    FigureRequest,
    Heading,
    Label,
    SlideMark,
    Word,
)
from cutline.notes.private.answers import is_answer_title, starts_like_an_answer
from cutline.notes.slots import MARK, Passage
from cutline.notes.tokens import BlockStart, line_of
from cutline.notes.writing.blocks import known_kind, lift_figure
from cutline.notes.writing.builder import marked
from cutline.notes.writing.leaves import LEAVES, too_deep

_PAUSE = ". . ."
_TASK = re.compile(r"\[([ xX])\][ \t]+")


@dataclass
class _Open:
    """An element or a block that has started and not ended."""

    closer: str = ""  # of an element
    block: Block | None = None
    start: Token | None = None  # the token that opened it, if a `block_end` is to close it
    piece: int = 0  # the index in the output of the block's first piece
    formulas: int = 0  # formulas of the note before the block
    level: int = 0  # of the heading whose section the block is
    mark: str = ""  # of a numbered or lettered list item


class Writer:
    def __init__(self, context: Context) -> None:
        self._context, self._builder = context, context.builder
        self._html: list[str] = []
        self._text: list[str] = []
        self._open: list[_Open] = []
        self._anchors: list[Anchor] = []  # the labels that wait for what they name
        self._question: Block | None = None  # the numbered block that has just ended
        #: The first paragraph that has words and stands in no answer or speaker's note.
        self.opening: Passage | None = None

    def write(self, tokens: list[Token]) -> list[Passage]:
        """Each top-level block."""
        parts = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            if self._open and self._open[-1].level:
                self._end_sections(token)
            question = self._question
            index += self._write_at(tokens, index)
            if self._question is question and not self._open and not token.type.startswith("block"):
                self._question = None
            if token.type != "label":
                self._anchors.clear()
                if not (self._open or self._context.raw_answers.is_open):
                    parts.append(self._take(0))
        self._close_unclosed()
        parts.append(self._take(0))
        return [part for part in parts if part]

    def _write_at(self, tokens: list[Token], index: int) -> int:
        """Returns how many tokens were used."""
        token = tokens[index]
        if token.type == "paragraph_open":
            starts_item = index > 0 and tokens[index - 1].type == "list_item_open"
            self._paragraph(tokens[index + 1], token.hidden, starts_item)
            return 3
        if token.type == "heading_open":
            self._heading(tokens[index + 1], int(token.tag[1]))
            return 3
        if token.nesting > 0:
            self._container(token)
        elif token.nesting < 0:
            self._close_unclosed()
            self._close()
        elif token.type == "block_start":
            self._block_start(token)
        elif token.type == "block_end":
            self._block_end(token)
        elif token.type == "label":
            self._label(token)
        else:
            self._leaf(token)
        return 1

    def _add(self, html: str, text: str = "") -> None:
        self._html.append(html)
        self._text.append(text)

    def _add_passage(self, passage: Passage) -> None:
        self._add(passage.html, passage.text)

    def _add_label(self, label: Label) -> None:
        self._name(label)
        self._add_passage(self._builder.passage(label))

    def _name(self, label: Label) -> None:
        for anchor in self._anchors:
            anchor.stands_for, label.chosen = label, True

    def _take(self, first: int) -> Passage:
        passage = Passage("".join(self._html[first:]), " ".join(self._text[first:]))
        del self._html[first:], self._text[first:]
        return self._context.raw_answers.gather(passage, is_whole=True)

    def _fault(self, token: Token, message: str, hint: str, shown: str) -> None:
        self._add_passage(self._builder.error(line_of(token), message, hint, shown, "div"))

    def _leaf(self, token: Token) -> None:
        leaf = LEAVES[token.type](self._context, token)
        if isinstance(leaf, FigureRequest):
            self._add_label(leaf)
            self._add("\n")
        else:
            self._add_passage(leaf)

    def _paragraph(self, token: Token, tight: bool, starts_item: bool) -> None:
        text, box = token.content, ""
        if text == _PAUSE and not tight:
            self._add(self._builder.add(SlideMark("pause")))
            return
        if starts_item and (task := _TASK.match(text)):
            state, word = ("", "to_do") if task[1] == " " else (" checked", "done")
            name = self._builder.add(Word(word))
            box = f'<input class="task" type="checkbox" disabled{state} aria-label="{name}"> '
            text = text[task.end() :]
        if starts_like_an_answer(text):
            hint = "put it between ::: answer and :::"
            self._context.unmarked(line_of(token), "a paragraph that starts like an answer", hint)
        content = self._context.inline(text, line_of(token), is_paragraph=True)
        html = box + content.html
        if tight or self._is_block(html):
            self._add(f"{html}\n", content.text)
        elif html.strip():
            self._add(f"<p>{html}</p>\n", content.text)
            if not self.opening and content.text.strip() and not self._context.may_be_withheld:
                self.opening = content

    def _is_block(self, html: str) -> bool:
        """Whether a paragraph is only the slot of a captioned image."""
        slot = self._builder.slots.get(html[1:-1]) if html.startswith(MARK) else None
        if not isinstance(slot, Block) or slot.inline:
            return False
        self._name(slot)
        return True

    def _heading(self, token: Token, level: int) -> None:
        (text, given), line = split_attributes(token.content), line_of(token)
        if names_an_answer(given.classes, self._context.options.kinds):
            self._open_block(RAW, BlockStart(RAW), line, None)
            self._open[-1].level = level
        own = given.id if given.id and self._builder.claim(given.id, line) else ""
        content = self._context.inline(text, line)
        if is_answer_title(content.text):
            hint = "end the heading with {.answer} to omit its section"
            self._context.unmarked(line, "a section that is headed like an answer", hint)
        nested = bool(self._open) or self._context.raw_answers.is_open
        self._add_label(
            Heading(own, line, level, content, nested, given.numbered, chosen=bool(own))
        )
        if given.id and not own:
            self._add_passage(marked("this id is already used", f"{{#{given.id}}}", "div"))

    def _end_sections(self, token: Token) -> None:
        """A section that is an answer runs to the next heading that is not under its own."""
        while self._open and (level := self._open[-1].level):
            is_peer = token.type == "heading_open" and int(token.tag[1]) <= level
            if not is_peer and token.type != "block_end":
                break
            self._close()

    def _container(self, token: Token) -> None:
        mark = f"({token.info})" if token.info else ""
        self._open.append(_Open(closer=f"</{token.tag}>\n", mark=mark))
        attributes = "".join(f' {name}="{value}"' for name, value in token.attrs.items())
        self._add(f"<{token.tag}{attributes}>")

    def _block_start(self, token: Token) -> None:
        if len(self._open) >= limits.NESTING:
            self._open.append(_Open(start=token))
            self._add_passage(too_deep(self._context, token))
            return
        kind, start = known_kind(self._context, token.meta["start"], line_of(token))
        self._open_block(kind, start, line_of(token), token)

    def _open_block(self, kind: Kind, start: BlockStart, line: int, token: Token | None) -> None:
        formulas = self._context.formulas.count
        title = self._context.inline(start.title.strip(), start.title_line or line)
        block = self._context.block(kind, start, title, line)
        self._name(block)
        if block.is_answer:
            self._find_question(block)
        self._open.append(_Open("", block, token, len(self._html), formulas))

    def _find_question(self, answer: Block) -> None:
        answer.question = self._question
        for entry in self._open:
            if entry.block and _is_numbered_statement(entry.block):
                answer.question, answer.item = entry.block, ""
            answer.item += entry.mark

    def _block_end(self, token: Token) -> None:
        if self._open and self._open[-1].start:
            self._close()
        else:
            hint = "indent it like the line that opens the block, or remove it"
            self._fault(token, "::: closes no block", hint, ":::")

    def _close(self) -> None:
        entry = self._open.pop()
        if not (block := entry.block):
            self._add(entry.closer)
            return
        self._context.complete(block, self._take(entry.piece), entry.formulas)
        if block.kind.style == "tour":
            lift_figure(self._context, block)
        if not self._open and not block.is_answer:
            self._question = block if _is_numbered_statement(block) else None
        self._add_passage(self._builder.passage(block))

    def _close_unclosed(self) -> None:
        while self._open and (self._open[-1].start or self._open[-1].level):
            if not (token := self._open[-1].start):
                self._close()
                continue
            kind = token.meta["start"].kind
            message = f"::: {kind.name if isinstance(kind, Kind) else kind} is never closed"
            self._close()
            self._fault(token, message, "end it with a line of :::", message)

    def _label(self, token: Token) -> None:
        if self._builder.claim(token.content, line_of(token)):
            self._anchors.append(Anchor(token.content, line_of(token), chosen=True))
            self._add(f'<span id="{self._builder.add(self._anchors[-1])}"></span>')


def _is_numbered_statement(block: Block) -> bool:
    return block.kind.style == "statement" and bool(block.kind.counter) and block.numbered
