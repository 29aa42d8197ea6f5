"""Block tokens to HTML and text: paragraphs, headings, and what holds other blocks."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from cutline.notes import limits
from cutline.notes.context import SETTLE_BY_CLASS, Context, is_private
from cutline.notes.inline.attributes import Attributes, split_attributes
from cutline.notes.kinds import HIDDEN, NOT_ANSWER, QUIZ, RAW, Kind
from cutline.notes.model import (
    Anchor,
    Block,
    FigureRequest,
    Heading,
    Label,
    SlideMark,
    Word,
)
from cutline.notes.private.answers import (
    after_answer_word,
    is_answer_name,
    is_answer_title,
    is_room_to_write,
)
from cutline.notes.private.marks import Cut
from cutline.notes.quizzes.choices import with_choices
from cutline.notes.quizzes.writing import finish_quiz, points_of, without_stray_attributes
from cutline.notes.slots import MARK, Passage
from cutline.notes.tokens import BlockStart, last_line_of, line_of, ungrouped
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
    first: int = 0  # the index of the token that opened it
    written: BlockStart | None = None
    is_slide: bool = False  # a section that a rule or the next slide ends
    level: int = 0  # of the heading whose section the block is


class Writer:
    def __init__(self, context: Context) -> None:
        self._context, self._builder = context, context.builder
        self._html: list[str] = []
        self._text: list[str] = []
        self._open: list[_Open] = []
        self._tokens: list[Token] = []
        self._index = 0  # of the token that is being written
        self._anchors: list[Anchor] = []  # the labels that wait for what they name
        #: The first paragraph that has words and stands in no answer or speaker's note.
        self.opening: Passage | None = None

    def write(self, tokens: list[Token]) -> list[Passage]:
        """Each top-level block."""
        parts = []
        self._tokens, self._index = ungrouped(tokens), 0
        while self._index < len(self._tokens):
            token = self._tokens[self._index]
            if self._open and self._open[-1].level:
                self._end_sections(token)
                if not (self._open or self._context.private_elements.is_open):
                    parts.append(self._take(0))
            self._index += self._write_at(self._tokens, self._index)
            if token.type != "label" and not (
                token.type in ("unseen", "cell_end") and self._anchors
            ):
                self._anchors.clear()
                if not (self._open or self._context.private_elements.is_open):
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
        elif token.type == "unseen":
            self._add(token.meta["call"]() or "")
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
        return self._context.private_elements.gather(passage, is_whole=True)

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
        if (rest := after_answer_word(text)) is not None and not self._is_prompt(rest):
            hint = "put it between ::: answer and :::, or between ::: not-answer and :::"
            self._context.doubt(line_of(token), f"the paragraph '{text[:20].strip()}…'", hint)
        content = self._context.inline(text, line_of(token), is_paragraph=True)
        html = box + content.html
        if tight or self._is_block(html):
            self._add(f"{html}\n", content.text)
        elif html.strip():
            self._add(f"<p>{html}</p>\n", content.text)
            if not self.opening and content.text.strip() and not self._context.may_be_withheld:
                self.opening = content

    def _is_prompt(self, rest: str) -> bool:
        """Whether a paragraph has only room to write after its `**Answer:**`, and so has what
        follows it in its section and cell."""
        if not is_room_to_write(rest) or "your " in rest.lower():
            return is_room_to_write(rest)
        for token in self._tokens[self._index + 3 : self._index + 5]:
            if token.type != "paragraph_open":
                ends = token.type in ("heading_open", "hr", "block_start", "block_end", "cell_end")
                is_blank = token.type == "inline" and is_room_to_write(token.content)
                return ends or is_blank or token.nesting < 0
        return True

    def _is_block(self, html: str) -> bool:
        """Whether a paragraph is only the slot of a captioned image."""
        slot = self._builder.slots.get(html[1:-1]) if html.startswith(MARK) else None
        if not isinstance(slot, Block) or slot.inline:
            return False
        self._name(slot)
        return True

    def _heading(self, token: Token, level: int) -> None:
        (text, given), line = split_attributes(token.content), line_of(token)
        if kind := self._kind_of_section(given):
            self._open_block(kind, BlockStart(kind), line, None)
            self._open[-1].level, self._open[-1].is_slide = level, _is_hidden_slide(given)
        own = given.id if given.id and self._context.claim(given.id, line) else ""
        content = self._context.inline(text, line)
        self._context.check_names(given.classes, line)
        if is_answer_title(content.text) and NOT_ANSWER not in given.classes:
            self._context.doubt(line, f"the section '{text}'", SETTLE_BY_CLASS)
        if self._builder.in_state:
            self._add(f"<h{level}>{content.html}</h{level}>\n", content.text)
            return
        nested = bool(self._open) or self._context.private_elements.is_open
        self._add_label(
            Heading(own, line, level, content, nested, given.numbered, typed=text, chosen=bool(own))
        )
        if given.id and not own and not self._context.options.tools:
            self._add_passage(marked("this id is already used", f"{{#{given.id}}}", "div"))

    def _kind_of_section(self, given: Attributes) -> Kind | None:
        """If the heading's attributes make its whole section private."""
        if not (given.classes or given.values):
            return None
        is_shown = self._context.private_elements.is_shown
        if _is_hidden_slide(given) or (is_shown and not is_shown(given.classes, given.values)):
            return HIDDEN
        return RAW if is_answer_name(given.classes, self._context.options.kinds) else None

    def _end_sections(self, token: Token) -> None:
        """A private section runs to the next heading that is not under its own."""
        while self._open and (level := self._open[-1].level):
            is_slide = self._open[-1].is_slide
            is_peer = token.type == "heading_open" and int(token.tag[1]) <= max(level, 2 * is_slide)
            if not (is_peer or token.type == "block_end" or (is_slide and token.type == "hr")):
                break
            self._close()

    def _container(self, token: Token) -> None:
        self._open.append(_Open(closer=f"</{token.tag}>\n"))
        attributes = "".join(f' {name}="{value}"' for name, value in token.attrs.items())
        self._add(f"<{token.tag}{attributes}>")

    def _block_start(self, token: Token) -> None:
        if len(self._open) >= limits.NESTING:
            self._open.append(_Open(start=token))
            self._add_passage(too_deep(self._context, token))
            return
        kind, start = known_kind(self._context, token.meta["start"], line_of(token))
        if kind.name == QUIZ.name:
            start = without_stray_attributes(self._context, start, line_of(token))
            self._tokens = with_choices(self._tokens, self._index + 1, self._context)
        self._open_block(kind, start, line_of(token), token)

    def _open_block(self, kind: Kind, start: BlockStart, line: int, token: Token | None) -> None:
        title = self._context.inline(start.title.strip(), start.title_line or line)
        block = self._context.block(kind, start, title, line)
        self._name(block)
        block.points = points_of(self._context, start, line) if kind.style == "statement" else None
        self._open.append(_Open("", block, token, len(self._html), self._index, start))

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
        cut = self._cut(entry, block.line) if is_private(block) else None
        self._context.complete(block, self._take(entry.piece), cut)
        if block.kind.style == "tour":
            lift_figure(self._context, block)
        elif block.kind.name == QUIZ.name and entry.written:
            inside = self._tokens[entry.first + 1 : self._index + 1]
            first_inner = next((line_of(token) for token in inside if token.map), block.line)
            finish_quiz(self._context, block, entry.written, first_inner)
        self._add_passage(self._builder.passage(block))

    def _cut(self, entry: _Open, line: int) -> Cut:
        """The lines of the block that is being closed. A caption may stand below its table."""
        inside = self._tokens[entry.first : self._index + bool(entry.start)]
        first = min([line, *(line_of(token) for token in inside[:2] if token.type == "table")])
        return Cut(
            first,
            self._context.includes.last_own_line(map(last_line_of, inside), line),
            stub=entry.written.stub if entry.written else "",
        )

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
        if self._context.claim(token.content, line_of(token)):
            self._anchors.append(Anchor(token.content, line_of(token), chosen=True))
            self._add(f'<span id="{self._builder.add(self._anchors[-1])}"></span>')


def _is_hidden_slide(given: Attributes) -> bool:
    return "hidden" in (given.values.get("visibility"), given.values.get("data-visibility"))
