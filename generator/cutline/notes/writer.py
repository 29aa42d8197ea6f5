"""Block tokens to HTML and text."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from cutline.notes import limits
from cutline.notes.attributes import split_attributes
from cutline.notes.block_writer import known_kind, lift_figure
from cutline.notes.builder import marked
from cutline.notes.code import code_block
from cutline.notes.context import Context
from cutline.notes.delimiters import closer_of
from cutline.notes.display_blocks import is_punctuation
from cutline.notes.figure_blocks import figure_block, figure_request
from cutline.notes.kinds import RAW, Kind, names_an_answer
from cutline.notes.links import image_html
from cutline.notes.model import (
    Anchor,
    Block,
    FigureRequest,
    Heading,
    Label,
    SlideMark,
    Word,
    WorksCited,
)
from cutline.notes.slots import MARK, Passage
from cutline.notes.table_writer import write_table
from cutline.notes.tokens import BlockStart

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
        else:
            _LEAVES[token.type](self, token)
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

    def _fault(self, token: Token, message: str, hint: str, shown: str, excerpt: str = "") -> None:
        self._add_passage(self._builder.error(_line(token), message, hint, shown, "div", excerpt))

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
        content = self._context.inline(text, _line(token), is_paragraph=True)
        html = box + content.html
        if tight or self._is_block(html):
            self._add(f"{html}\n", content.text)
        elif html.strip():
            self._add(f"<p>{html}</p>\n", content.text)
            if not self.opening and content.text.strip() and not self._may_be_withheld():
                self.opening = content

    def _is_block(self, html: str) -> bool:
        """Whether a paragraph is only the slot of a captioned image."""
        slot = self._builder.slots.get(html[1:-1]) if html.startswith(MARK) else None
        if not isinstance(slot, Block) or slot.inline:
            return False
        self._name(slot)
        return True

    def _may_be_withheld(self) -> bool:
        blocks = (entry.block for entry in self._open if entry.block)
        return self._context.raw_answers.is_open or any(block.may_be_withheld for block in blocks)

    def _heading(self, token: Token, level: int) -> None:
        (text, given), line = split_attributes(token.content), _line(token)
        if names_an_answer(given.classes, self._context.options.kinds):
            self._open_block(RAW, BlockStart(RAW), line, None)
            self._open[-1].level = level
        own = given.id if given.id and self._builder.claim(given.id, line) else ""
        content = self._context.inline(text, line)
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
            self._too_deep(token)
            return
        kind, start = known_kind(self._context, token.meta["start"], _line(token))
        self._open_block(kind, start, _line(token), token)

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

    def _too_deep(self, token: Token) -> None:
        message = f"blocks are nested more than {limits.NESTING} deep"
        hint = "flatten the quotes and lists; a list and its item count as two"
        self._fault(token, message, hint, token.content)

    def _label(self, token: Token) -> None:
        if self._builder.claim(token.content, _line(token)):
            self._anchors.append(Anchor(token.content, _line(token), chosen=True))
            self._add(f'<span id="{self._builder.add(self._anchors[-1])}"></span>')

    def _math(self, token: Token) -> None:
        tex, after, line = token.content, token.info, _line(token)
        if after and is_punctuation(after) and "%" not in tex:
            tex, after = f"{tex} \\text{{{after}}}", ""  # not on a line of its own
        self._display(tex, line)
        if after:
            content = self._context.inline(after, line + token.content.count("\n"))
            self._add(f"<p>{content.html}</p>\n", content.text)

    def _display(self, tex: str, line: int) -> None:
        formula = self._context.formulas.write(tex, line, True, "div")
        self._add(formula.html + "\n", formula.text)

    def _unclosed_math(self, token: Token) -> None:
        message, hint = f"{token.markup} is never closed", f"end it with {closer_of(token.markup)}"
        self._fault(token, message, hint, token.content, token.content[:80])

    def _fence(self, token: Token) -> None:
        language, rest = [*token.info.split(maxsplit=1), "", ""][:2]
        line = _line(token)
        if language == "math":
            self._display(token.content, line + 1)
        elif language == "figure":
            self._add_figure(figure_block(self._context, rest.strip(), token.content, line))
        else:
            language = unescapeAll(language).strip("{.}").partition("{")[0]
            self._add(code_block(token.content, language), token.content)

    def _code(self, token: Token) -> None:
        self._add(code_block(token.content, token.info), token.content)

    def _figure(self, token: Token) -> None:
        options = token.meta["options"]
        self._add_figure(figure_request(self._context, token.info, options, {}, _line(token)))

    def _add_figure(self, figure: FigureRequest | Passage) -> None:
        if isinstance(figure, FigureRequest):
            self._add_label(figure)
        else:
            self._add_passage(figure)
        self._add("\n")

    def _image(self, token: Token) -> None:
        self._add(f"<p>{image_html(self._builder, token.meta['image'], _line(token))}</p>\n")

    def _table(self, token: Token) -> None:
        self._add_passage(write_table(self._context, token, _line(token)))

    def _raw_html(self, token: Token) -> None:
        self._add_passage(self._context.inline(token.content, _line(token), "html"))

    def _written(self, token: Token) -> None:
        self._add_passage(token.meta["write"]())

    def _details(self, token: Token) -> None:
        content = self._context.inline(token.content, _line(token))
        self._add(content.html + "\n", content.text)

    def _bibliography(self, token: Token) -> None:
        self._add_passage(self._builder.passage(WorksCited()))

    def _slide_mark(self, token: Token) -> None:
        self._add(self._builder.add(SlideMark(token.meta["type"])))

    def _rule(self, token: Token) -> None:
        self._add("<hr>\n")


def _is_numbered_statement(block: Block) -> bool:
    return block.kind.style == "statement" and bool(block.kind.counter) and block.numbered


def _line(token: Token) -> int:
    return token.map[0] if token.map else 1


#: How each token that holds no others is written, by its type.
_LEAVES: dict[str, Callable[[Writer, Token], None]] = {
    "math": Writer._math,
    "unclosed_math": Writer._unclosed_math,
    "fence": Writer._fence,
    "code_block": Writer._code,
    "code": Writer._code,
    "figure": Writer._figure,
    "image": Writer._image,
    "table": Writer._table,
    "html_block": Writer._raw_html,
    "written": Writer._written,
    "details": Writer._details,
    "block_start": Writer._block_start,
    "block_end": Writer._block_end,
    "label": Writer._label,
    "too_deep": Writer._too_deep,
    "bibliography": Writer._bibliography,
    "slide_mark": Writer._slide_mark,
    "hr": Writer._rule,
}
