"""A parsed note, as plain data that can be cached and sent between processes.

A note is parsed without knowing the other notes, its figures' output, the interface's words or
where it will be published. Whatever depends on those is a slot, of one of the classes below.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from cutline.notes.cells.model import Cell
from cutline.notes.cells.slots import CellSource
from cutline.notes.front_matter.title_block import TitleBlock
from cutline.notes.kinds import FEEDBACK, REVEALING_INPUT, REVEALING_OUTPUT, Kind
from cutline.notes.private.marks import Cut, Withheld
from cutline.notes.quizzes.model import Response
from cutline.notes.slots import MARK, Passage, Slot, keys_in
from cutline.problems import Problem

S = TypeVar("S", bound=Slot)

_REVEALING = (REVEALING_INPUT, REVEALING_OUTPUT, FEEDBACK)

#: What becomes of a note's answers.
Answers = Literal["keep", "last", "omit"]


@dataclass(eq=False)
class Link(Slot):
    """A URL in an `href`, `src`, `srcset` or `poster`."""

    url: str  # as it would stand in the page, percent-encoded once and not HTML-escaped
    path: str | None  # decoded; "" within the note; None for a URL with a scheme or host
    fragment: str  # decoded
    line: int
    embedded: bool  # the browser loads it with the page, as it does an image
    windows_path: str = ""  # what `path` is if its backslashes part folders and escape nothing
    by_name: bool = False  # failing that, it means any file whose path ends so, as a wiki link does


#: What a reference shows: "Theorem 2", "2", "(2)", or a readout's value and nothing else.
Form = Literal["name", "number", "equation", "readout"]


@dataclass(eq=False)
class Reference(Slot):
    r"""A link whose words come from a label: `[](#id)`, `[](a.md#id.readout)` or `\eqref{id}`."""

    path: str  # decoded; "" to look in this note, then in the others
    name: str  # "" for the note at `path` itself
    line: int
    form: Form = "name"
    wording: Passage | None = None  # the author's own words, where `%s` stands for the number
    #: Other tools are lenient. Unless this is "error", letter case is ignored, the name may be a
    #: path, and a reference that leads nowhere shows its wording, else `typed`.
    if_missing: Literal["error", "warning", "text"] = "error"
    typed: str = ""

    def passages(self) -> tuple[Passage, ...]:
        return (self.wording,) if self.wording else ()


@dataclass(eq=False)
class Cited:
    """One work in a citation: `see @knuth, p. 3`."""

    key: str
    prefix: Passage
    suffix: Passage  # without the comma before it
    suppress_author: bool = False


@dataclass(eq=False)
class Citation(Slot):
    items: tuple[Cited, ...]
    in_text: bool  # `@a` in a sentence, which is a citation only if `a` is a key
    typed: str  # as the author wrote it
    line: int

    def passages(self) -> tuple[Passage, ...]:
        return tuple(passage for item in self.items for passage in (item.prefix, item.suffix))


@dataclass(eq=False)
class Word(Slot):
    """A word of the interface."""

    key: str


@dataclass(eq=False)
class Verbatim(Slot):
    html: str
    text: str = ""  # for search


@dataclass(eq=False)
class Asset(Slot):
    """The URL of a file that the note holds itself, such as a plot among a cell's outputs."""

    name: str  # from its content
    data: bytes = field(repr=False)

    @property
    def url(self) -> str:
        return f"assets/outputs/{self.name}"


#: Jupyter's slide types, which hold for a cell, and our own pause. "-" goes on with the slide.
SlideType = Literal["slide", "subslide", "fragment", "skip", "notes", "-", "pause"]


@dataclass(eq=False)
class SlideMark(Slot):
    """How the blocks after it are shown as slides. A page shows nothing for it."""

    type: SlideType


class WorksCited(Slot):
    """Where the author wants the list of works, which otherwise ends the note."""


@dataclass(eq=False)
class Label(Slot):
    """Something that a link or a reference can point at."""

    id: str  # "" if it has none
    line: int
    chosen: bool = field(default=False, kw_only=True)  # the author gave the id


@dataclass(eq=False)
class Anchor(Label):
    """An id in raw HTML, or a second name for another label. Its slot is the id."""

    stands_for: Label | None = None


@dataclass(eq=False)
class Heading(Label):
    level: int
    content: Passage
    nested: bool  # in a quote, a list or a block
    numbered: bool = True
    is_title: bool = False  # then the page's template shows it, and its slot stays empty
    typed: str = ""  # its Markdown, from which other tools make its id

    def passages(self) -> tuple[Passage, ...]:
        return (self.content,)


@dataclass(eq=False)
class Equation(Label):
    """The number of a formula, or of one of its rows."""

    names: tuple[str, ...]  # of its `\label`s, which need not be fit for an id
    tag: Passage | None  # what `\tag` shows in place of a number
    parentheses: bool
    group: "Equation | None" = None  # whose number it shares, with a letter after it
    is_group: bool = False  # of `subequations`. Then its slot is only its id


@dataclass(eq=False)
class NumberWidth(Slot):
    """How many characters the widest of these numbers takes."""

    equations: tuple[Equation, ...]


@dataclass(eq=False)
class FigureRequest(Label):
    """A figure block."""

    name: str
    caption: Passage
    options: Mapping[str, Any]
    option_lines: Mapping[str, int]
    #: For a widget, the slots of its distinct states, the starting one first.
    states: Passage = field(default_factory=lambda: Passage("", ""))
    #: What a screen reader says of it. Its `html` is plain text with slots; search does not see it.
    alt: Passage = field(default_factory=lambda: Passage("", ""))

    def passages(self) -> tuple[Passage, ...]:
        return (self.states, self.alt, self.caption)


@dataclass(eq=False)
class Block(Label):
    """A proof, an alert, a theorem, a captioned table: anything that `block.html` sets."""

    kind: Kind
    title: Passage
    body: Passage
    classes: tuple[str, ...] = ()
    numbered: bool = True  # if its kind has a counter
    is_answer: bool = False
    folded: bool | None = None  # True starts closed, False starts open; None is as its kind has it
    inline: bool = False  # a span in a paragraph
    width: str = ""  # of a column, as a length in CSS
    cut: Cut | None = None  # where it stands in the source, if it may be withheld
    stub: str = ""  # the HTML that a grader leaves in the place of an omitted answer
    lead: Passage | None = None  # a tour's figure
    about: Passage | None = None  # a reference to what it answers or proves
    question: "Block | None" = None  # the numbered block that an answer belongs to
    item: str = ""  # which part of it, as "(b)"; with no such block, as "3 (b)" or "Task 2 (b)"
    points: Decimal | None = None
    response: Response | None = None  # of a quiz, in whose body it stands

    def passages(self) -> tuple[Passage, ...]:
        return tuple(filter(None, (self.about, self.title, self.lead, self.body)))

    @property
    def is_for_speaker(self) -> bool:
        return self.kind.style == "speaker"

    @property
    def may_be_withheld(self) -> bool:
        return self.is_answer or self.is_for_speaker or self.kind in _REVEALING


@dataclass(eq=False)
class AnswerLink(Slot):
    """What is left in the place of an answer that has moved to the end."""

    answer: Block


@dataclass(eq=False)
class GatheredAnswers(Label):
    links: tuple[AnswerLink, ...]


@dataclass(eq=False)
class Footnote(Slot):
    body: Passage
    cut: Cut | None = None  # of its definition

    def passages(self) -> tuple[Passage, ...]:
        return (self.body,)


@dataclass(eq=False)
class Mention(Slot):
    """The raised number of a footnote."""

    footnote: Footnote


class Section(NamedTuple):
    """Plain text for search, from one heading to the next. The opening section has no id."""

    id: str
    heading: str
    text: str


class Included(NamedTuple):
    """A file that a note includes. Its lines are numbered on from the note's own."""

    file: str  # from the project's root
    digest: str  # "" if it could not be read
    first_line: int
    at: int  # the line that includes it


def place_of(line: int, file: str, included: tuple[Included, ...]) -> tuple[str, int]:
    """The file that holds a line of a note, and the line's number there."""
    for other in reversed(included):
        if line >= other.first_line:
            return other.file, line - other.first_line + 1
    return file, line


@dataclass(frozen=True, eq=False)
class Note:
    title: str  # plain text
    title_html: str  # safe inside a link
    title_id: str  # the id of the heading that became the title, else ""
    title_block: TitleBlock
    summary: str  # text with slots: the front matter's description, else the first paragraph
    summary_is_given: bool
    numbered: bool  # False if its title says that it is no chapter
    answers: Answers | None  # as its front matter has it
    bibliography: tuple[str, ...]  # likewise: paths from the note
    order: float | None
    draft: bool
    lang: str
    meta: Mapping[str, Any]  # all of the front matter
    parts: tuple[bytes, ...]  # each top-level block's HTML, as UTF-8: a quarter of a str's memory
    text: str  # what the parts show
    included: tuple[Included, ...]
    problems: tuple[Problem, ...]
    #: What may be an answer. After the gate, these are left only if answers are omitted.
    doubts: tuple[Problem, ...]
    may_leak: bool  # one of its errors is about text that may be private
    is_graded: bool  # it has the marks of nbgrader or Otter
    front_matter_problems: tuple[Problem, ...]  # these are among `problems` too
    #: By key, in reading order. The fields below follow from them; `private/gate.py` sets them.
    slots: Mapping[str, Slot]
    labels: Mapping[str, Label] = field(default_factory=dict)  # by id
    math_characters: str = ""  # each character in its formulas, once, sorted
    cells: tuple[Cell, ...] = ()  # those that could be run, in order
    speaker_slots: tuple[Slot, ...] = ()  # the speaker's notes, with all that only they hold
    omitted: tuple[Slot, ...] = ()  # what was left out, with all that only it held
    withheld: tuple[Withheld, ...] = ()  # by its readers, and then by the gate
    is_unreadable: bool = False  # then nothing is known of what it holds
    has_private_blocks: bool = False  # without any, all editions are the same
    has_quizzes: bool = False  # in some edition
    available_from: datetime | None = None
    answers_from: datetime | None = None

    def free_id(self, name: str) -> str:
        """`name`, or the first `name-N` that no label has."""
        free, suffix = name, 0
        while free in self.labels:
            suffix += 1
            free = f"{name}-{suffix}"
        return free

    def all(self, kind: type[S]) -> tuple[S, ...]:
        return tuple([slot for slot in self.slots.values() if isinstance(slot, kind)])

    @property
    def cuts(self) -> list[Cut]:
        """Where its source has what is withheld, with the footnotes that only that mentions."""
        mentions = (slot for slot in self.omitted if isinstance(slot, Mention))
        footnotes = {mention.footnote for mention in mentions} - {*self.all(Footnote)}
        found = [*(one.cut for one in self.withheld), *(footnote.cut for footnote in footnotes)]
        return [cut for cut in found if cut]

    @property
    def private_includes(self) -> list[str]:
        """The included files that hold something withheld, or stand in it."""
        if not (self.included and self.withheld):
            return []
        files = {place_of(one.line, "", self.included)[0] for one in self.withheld}
        for one in self.included:  # each comes after the file that includes it
            is_cut = any(cut.first <= one.at <= cut.last for cut in self.cuts)
            if is_cut or place_of(one.at, "", self.included)[0] in files - {""}:
                files.add(one.file)
        return sorted(files - {""})

    def within(self, outer: Slot) -> list[Slot]:
        """A slot, and all that stand in it."""
        found = [outer]
        for slot in found:
            keys = (key for passage in slot.passages() for key in keys_in(passage.html))
            found += filter(None, map(self.slots.get, keys))
        return found

    def footnotes_in(self, passage: Passage) -> list[Footnote]:
        """Those that a passage mentions, and that they mention in turn."""
        found: list[Footnote] = []
        passages = [passage]
        for one in passages:
            for slot in map(self.slots.get, keys_in(one.html)):
                if isinstance(slot, Mention) and slot.footnote not in found:
                    found.append(slot.footnote)
                    passages.append(slot.footnote.body)
        return found

    @cached_property
    def figures(self) -> tuple[FigureRequest, ...]:
        return self.all(FigureRequest)

    @property
    def links(self) -> tuple[Link, ...]:
        return self.all(Link)

    @property
    def references(self) -> tuple[Reference, ...]:
        return self.all(Reference)

    @property
    def citations(self) -> tuple[Citation, ...]:
        return self.all(Citation)

    @property
    def headings(self) -> tuple[Heading, ...]:
        return tuple(heading for heading in self.all(Heading) if not heading.is_title)

    @property
    def ends_with_heading(self) -> bool:
        """Authors who come from Pandoc end a note with a heading for its list of works."""
        slots = (self.slots.get(part.decode().strip(MARK)) for part in reversed(self.parts))
        last = next((slot for slot in slots if not isinstance(slot, CellSource)), None)
        return isinstance(last, Heading) and not last.is_title

    @property
    def body(self) -> str:
        return b"".join(self.parts).decode()
