"""Raw HTML elements that are answers, such as `<div class="solution">`.

Their tags may stand in different paragraphs, so each leaves a slot, and what lies between the two
is made into a block as soon as one passage holds both.
"""

import re
from dataclasses import dataclass

from cutline.notes.inline.raw_html import classes_of, text_in
from cutline.notes.kinds import RAW, Kinds, names_an_answer
from cutline.notes.model import Block, Verbatim
from cutline.notes.private.answers import is_answer_title
from cutline.notes.slots import Passage, keys_in, marker
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.formulas import Formulas

_VOID = {"img", "input", "br", "hr", "source", "embed"}
_SUMMARY = re.compile(r"\s*<summary\b[^<>]*>(.{1,300}?)</summary", re.IGNORECASE | re.DOTALL)


@dataclass
class _Element:
    name: str
    block: Block
    start: str  # the markers round it
    end: str
    formulas: int  # formulas of the note before it
    depth: int = 0  # of open elements of the same name, itself included
    written: str = ""  # its block's marker, once it has one


class RawAnswers:
    def __init__(self, builder: NoteBuilder, formulas: Formulas, kinds: Kinds) -> None:
        self._builder, self._formulas, self._kinds = builder, formulas, kinds
        self._open: _Element | None = None
        self._waiting: list[_Element] = []

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def around(self, tag: re.Match[str], line: int) -> tuple[str, str]:
        """What is to stand before and after a start or end tag."""
        name, before = (tag[1] or tag[3]).lower(), ""
        if not self._open and tag[1] and self._is_answer(tag):
            block = Block("", line, RAW, Passage("", ""), Passage("", ""), is_answer=True)
            start, end = (self._builder.add(Verbatim("")) for _ in range(2))
            self._open = _Element(name, block, start, end, self._formulas.count)
            self._waiting.append(self._open)
            before = start
        element = self._open
        if not element or element.name != name:
            return before, ""
        if tag[3]:
            element.depth -= 1
        elif name not in _VOID and not tag[0].endswith("/>"):
            element.depth += 1
        if element.depth:
            return before, ""
        self._close(element)
        return before, element.end

    def gather(self, passage: Passage, is_whole: bool) -> Passage:
        """`passage` with a block for each such element. One that `is_whole` ends any still open."""
        if not self._waiting:
            return passage
        markers = set(map(marker, keys_in(passage.html)))
        found = [
            element
            for element in self._waiting
            if element.start in markers and (is_whole or element.end in markers)
        ]
        for element in found:
            element.block.inline = not is_whole and element.name not in ("div", "details")
            element.written = self._builder.add(element.block)
            if element.end not in markers:
                message = f"<{element.name}> holds an answer, and is not closed where it opens"
                hint = f"end it with </{element.name}>"
                self._builder.report_if_omitted(element.block.line, message, hint, "warning")
                self._close(element)
        self._waiting = [element for element in self._waiting if not element.written]
        html, inner_html = _cut(passage.html, found)
        text, inner_text = _cut(passage.text, found)
        for element, body in zip(found, map(Passage, inner_html, inner_text), strict=True):
            element.block.body = body
        return Passage(html, text)

    def _is_answer(self, tag: re.Match[str]) -> bool:
        summary = _SUMMARY.match(tag.string, tag.end())
        if summary and is_answer_title(text_in(summary[1]).replace("*", "").strip()):
            return True
        return names_an_answer(classes_of(tag), self._kinds)

    def _close(self, element: _Element) -> None:
        if self._open is element:
            element.block.math_characters = self._formulas.take_characters(element.formulas)
            self._open = None


def _cut(whole: str, elements: list[_Element]) -> tuple[str, list[str]]:
    """`whole` with each element's block in its place, and what stood in each."""
    outside, inside, position = [], [], 0
    for element in elements:
        start = whole.find(element.start, position)
        if start < 0:  # it lies within the element before it, which was never closed
            inside.append("")
            continue
        end = whole.find(element.end, start)
        outside += [whole[position:start], element.written]
        inside.append(whole[start + len(element.start) : end if end >= 0 else None])
        position = end + len(element.end) if end >= 0 else len(whole)
    return "".join(outside) + whole[position:], inside
