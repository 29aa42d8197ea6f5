"""Named rules of Markdown, and the sets of them that other tools' dialects add to ours."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

if TYPE_CHECKING:
    from cutline.notes.context import Context
    from cutline.notes.inline.scanner import Scanner

#: What inline text stands in: Markdown, a block of raw HTML, or the front matter's title.
Mode = Literal["markdown", "html", "title"]


@dataclass(frozen=True)
class BlockRule:
    """A rule of markdown-it's block parser."""

    name: str
    starts: str  # the characters that its first line can start with
    read: Callable[[StateBlock, int, int, bool], bool]
    #: The blocks that it ends with no blank line before it.
    interrupts: tuple[str, ...] = ("paragraph", "reference", "blockquote", "list")


@dataclass(frozen=True)
class InlineRule:
    """`read` takes the offset of one of `signs`. It adds to the scanner and returns the offset to
    go on from, or adds nothing and returns None, and then the next rule is tried."""

    name: str
    signs: str
    read: Callable[["Scanner", int], int | None]
    modes: tuple[Mode, ...] = ("markdown",)


@dataclass(frozen=True)
class Dialect:
    """Its rules are tried before ours. `translate` then turns the block tokens of each parsed
    text into those of `notes.tokens`, which are all that the writer knows."""

    name: str
    block_rules: tuple[BlockRule, ...] = ()
    inline_rules: tuple[InlineRule, ...] = ()
    translate: Callable[[list[Token], "Context"], list[Token]] | None = None
    #: Then this pairs what opens and closes a block, which may stand in different cells.
    pair: Callable[[list[Token], "Context"], list[Token]] | None = None
    #: Called before anything is parsed.
    start: Callable[["Context"], None] | None = None
    #: Changes Markdown, which starts on a line, before it is parsed. It moves no line.
    prepare: Callable[[str, int, "Context"], str] | None = None
    captions_images: bool = False  # an image alone in its paragraph shows its words, id or no id
    #: Called once the whole note is written, to report what was counted along the way.
    finish: Callable[["Context"], None] | None = None
