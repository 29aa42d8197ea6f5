"""The block tokens that the writer knows beside markdown-it's, and how to make the common ones.

A `line` is a true line of the note. A text is inline Markdown, unless it is said to be otherwise.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from markdown_it.token import Token

from cutline.notes.inline.attributes import Attributes, split_attributes
from cutline.notes.kinds import Kind
from cutline.notes.model import SlideType
from cutline.notes.slots import Passage


@dataclass(frozen=True)
class BlockStart:
    kind: str | Kind  # a name is looked up in the project's table
    title: str = ""  # the caption, for `kinds.FIGURE` and `kinds.TABLE`
    id: str = ""
    classes: tuple[str, ...] = ()
    numbered: bool = True  # False takes a numbered kind's number away
    folded: bool | None = None  # True starts closed, False starts open; None is as its kind has it
    about: str = ""  # the label of the exercise that it answers, or the theorem that it proves
    title_line: int = 0  # if it is not the block's own
    stub: str = ""  # the Markdown that a grader leaves in the place of this answer
    given: Attributes = field(default_factory=Attributes)  # for its points, and a quiz's key


@dataclass(frozen=True)
class Image:
    url: str
    alt: str = ""  # plain text
    title: str = ""
    attributes: Mapping[str, str] = field(default_factory=dict)  # id, class, width, height


def titled(kind: str | Kind, text: str) -> BlockStart:
    """The start of a block whose title may end in attributes."""
    title, given = split_attributes(text.strip())
    return BlockStart(kind, title, given.id, given.classes, given.numbered, given=given)


def line_of(token: Token) -> int:
    return token.map[0] if token.map else 1


def last_line_of(token: Token) -> int:
    return token.map[1] - 1 if token.map else 1


def _token(kind: str, line: int, content: str = "", info: str = "", **meta: Any) -> Token:
    return Token(kind, "", 0, map=[line, line + 1], content=content, info=info, meta=meta)


def block_start(start: BlockStart, line: int) -> Token:
    """Tokens up to the matching `block_end` are inside the block."""
    return _token("block_start", line, start=start)


def block_end(line: int) -> Token:
    return _token("block_end", line)


def block(start: BlockStart, inside: list[Token], line: int, last: int = 0) -> list[Token]:
    """`last` is the line that closes it, if that is below all that is inside."""
    return [block_start(start, line), *inside, block_end(last or line)]


def group(inside: list[Token], first: int, last: int, is_public: bool = False) -> Token:
    """Tokens that are paired among themselves. One that `is_public` is no part of a grader's
    solution, even if it stands in one."""
    meta = {"is_public": is_public}
    return Token("group", "", 0, map=[first, last + 1], children=inside, meta=meta)


def ungrouped(found: list[Token]) -> list[Token]:
    if not any(token.type == "group" for token in found):
        return found
    return [
        one
        for token in found
        for one in (ungrouped(token.children or []) if token.type == "group" else [token])
    ]


def unseen(call: Callable[[], str | None]) -> Token:
    """The writer calls it in its turn. It may return a slot that shows nothing."""
    return Token("unseen", "", 0, meta={"call": call})


def region(name: str, first: int, last: int, about: Mapping[str, Any] | None) -> Token:
    """It ends the open region of this name, and starts one if it says anything `about` it."""
    return Token("region", "", 0, map=[first, last + 1], info=name, meta={"about": about})


def shows_something(found: list[Token]) -> bool:
    return any(token.type not in ("unseen", "cell_end") for token in ungrouped(found))


def label(name: str, line: int) -> Token:
    """A name for the heading, block or figure that comes next, else for this place."""
    return _token("label", line, name)


def paragraph(text: str, line: int) -> list[Token]:
    inline = _token("inline", line, text)
    return [Token("paragraph_open", "p", 1), inline, Token("paragraph_close", "p", -1)]


def heading(level: int, text: str, line: int) -> list[Token]:
    tag, inline = f"h{level}", _token("inline", line, text)
    return [Token("heading_open", tag, 1), inline, Token("heading_close", tag, -1)]


def math(tex: str, line: int) -> Token:
    r"""A displayed formula. A `\label{…}` in `tex` numbers it."""
    return _token("math", line, tex)


def code(source: str, language: str, line: int) -> Token:
    return _token("code", line, source, language)


def html(source: str, line: int) -> Token:
    return _token("html_block", line, source)


def written(write: Callable[[], Passage], line: int) -> Token:
    """Ready HTML, which `write` makes when the writer comes to it."""
    return _token("written", line, write=write)


def image(picture: Image, line: int) -> Token:
    return _token("image", line, image=picture)


def figure(
    name: str, options: Mapping[str, Any], line: int, states: Callable[[], Passage] | None = None
) -> Token:
    """A figure block, with `id` and `caption` among its options. A widget writes its `states`."""
    return _token("figure", line, info=name, options=options, states=states)


def bibliography(line: int) -> Token:
    """The place of the note's list of works."""
    return _token("bibliography", line)


def slide_mark(slide_type: SlideType, line: int) -> Token:
    """It stands before each cell of a notebook that has slide types."""
    return _token("slide_mark", line, type=slide_type)


def too_deep(source: str, line: int) -> Token:
    return _token("too_deep", line, source)
