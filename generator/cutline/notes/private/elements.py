"""Raw HTML elements that are private, such as `<div class="solution">` or `<aside class="notes">`.

Their tags may stand in different paragraphs, so each leaves a slot, and what lies between the two
is made into a block as soon as one passage holds both.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cutline.notes import limits
from cutline.notes.inline.raw_html import attributes_of, text_in
from cutline.notes.kinds import HIDDEN, NOT_ANSWER, RAW, SPEAKER, Kind, Kinds
from cutline.notes.model import Block, Verbatim
from cutline.notes.private.answers import is_answer_name, is_answer_title
from cutline.notes.private.marks import Cut
from cutline.notes.slots import Passage, keys_in, marker
from cutline.notes.writing.builder import NoteBuilder

_VOID = {"img", "input", "br", "hr", "source", "embed"}
_SUMMARY = re.compile(r"\s*<summary\b[^<>]*>(.{1,500}?)</summary", re.IGNORECASE | re.DOTALL)
_TO_THE_END = 10**15  # a line past any note's last

#: Whether the note's own tool shows an element with these classes and attributes.
IsShown = Callable[[Sequence[str], Mapping[str, str]], bool]


@dataclass(eq=False)
class _Element:
    name: str
    block: Block
    start: str  # the markers round it
    end: str
    depth: int = 0  # of open elements of the same name, itself included


class PrivateElements:
    def __init__(self, builder: NoteBuilder, kinds: Kinds) -> None:
        self._builder, self._kinds = builder, kinds
        self._open: list[_Element] = []
        self._waiting: list[_Element] = []
        self.is_shown: IsShown | None = None

    @property
    def open_names(self) -> list[str]:
        return [element.name for element in self._open]

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def around(self, tag: re.Match[str], line: int, cut: Callable[[], Cut]) -> tuple[str, str]:
        """What is to stand before and after a start or end tag. `cut` gives the tag's place."""
        name, before, after = (tag[1] or tag[3]).lower(), "", ""
        if tag[1] and len(self._open) < limits.NESTING and (kind := self._kind_of(name, tag)):
            block = Block("", line, kind, Passage("", ""), Passage("", ""), is_answer=kind is RAW)
            block.cut = cut()._replace(last=_TO_THE_END, closes="")
            before, end = (self._builder.add(Verbatim("")) for _ in range(2))
            self._open.append(_Element(name, block, before, end))
            self._waiting.append(self._open[-1])
        step = -1 if tag[3] else 0 if name in _VOID or tag[0].endswith("/>") else 1
        for element in [element for element in reversed(self._open) if element.name == name]:
            element.depth += step
            if element.depth <= 0 and element.block.cut:
                here = cut()
                element.block.cut = element.block.cut._replace(last=here.last, closes=here.closes)
                self._open.remove(element)
                after += element.end
        return before, after

    def gather(self, passage: Passage, is_whole: bool) -> Passage:
        """`passage` with a block for each such element. One that `is_whole` ends any still open."""
        if not self._waiting:
            return passage
        markers = set(map(marker, keys_in(passage.html)))
        found = {
            element.start: element
            for element in self._waiting
            if element.start in markers and (is_whole or element.end in markers)
        }
        for element in found.values():
            element.block.inline = not is_whole and element.name not in ("div", "details", "aside")
            if element in self._open:
                self._open.remove(element)
                message = f"<{element.name}> is private, and is not closed where it opens"
                hint = f"end it with </{element.name}>"
                self._builder.report(element.block.line, message, hint, "warning")
        self._waiting = [element for element in self._waiting if element.start not in found]
        written = {start: self._builder.add(element.block) for start, element in found.items()}
        html = _nested(passage.html, found, written)
        text = _nested(passage.text, found, written)
        for start, element in found.items():
            element.block.body = Passage(html.get(start, ""), text.get(start, ""))
            if element.block.kind is SPEAKER:  # which has an element of its own
                element.block.body.html = _without_outer_tags(html[start], element.name)
        return Passage(html[""], text[""])

    def _kind_of(self, name: str, tag: re.Match[str]) -> Kind | None:
        given = attributes_of(tag) if "class" in tag[2].lower() else {}
        classes = given.get("class", "").split()
        if classes and self.is_shown and not self.is_shown(classes, given):
            return HIDDEN
        if "notes" in classes and name in ("aside", "div"):
            return SPEAKER
        if is_answer_name(classes, self._kinds):
            return RAW
        summary = _SUMMARY.match(tag.string, tag.end())
        is_titled = summary and is_answer_title(text_in(summary[1]).replace("*", "").strip())
        return RAW if is_titled and NOT_ANSWER not in classes else None


def _nested(whole: str, elements: dict[str, _Element], written: dict[str, str]) -> dict[str, str]:
    """What stands directly in each element, by its start, and under "" what stands in none."""
    ends = {element.end: start for start, element in elements.items()}
    inside: dict[str, list[str]] = {"": []}
    around = [""]
    for piece in re.split("(\0[^\0]*\0)", whole):
        if piece in elements:
            inside[around[-1]].append(written[piece])
            around.append(piece)
            inside[piece] = []
        elif piece not in ends:
            inside[around[-1]].append(piece)
        elif ends[piece] in around:
            around.remove(ends[piece])
    return {start: "".join(pieces) for start, pieces in inside.items()}


def _without_outer_tags(html: str, name: str) -> str:
    return re.sub(rf"\A<[^<>]*>|</{name}\s*>\Z", "", html, flags=re.IGNORECASE)
