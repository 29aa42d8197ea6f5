"""Inline Markdown to HTML and text, in one pass from left to right. `rules` has the rules.

markdown-it's own inline parser knows no line numbers, looks ahead from every bracket and makes
an object of every word. This scanner keeps CommonMark's stacks of brackets and emphasis instead.
"""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from html import unescape
from typing import TYPE_CHECKING, NamedTuple, get_args

from cutline.notes.inline import cjk, emphasis
from cutline.notes.private.marks import Cut, cut_of
from cutline.notes.slots import Passage, Slot
from cutline.notes.syntax import InlineRule, Mode
from cutline.notes.writing.markup import escape

if TYPE_CHECKING:
    from cutline.notes.context import Context

_NEWLINE = re.compile("\n")
_DECORATION = re.compile(r"(?:</?(?:em|strong|del|a|b|i|u|span|mark)\b[^<>]*>)*")
_TIED_BEFORE = tuple("(（「“")
_TIED_AFTER = re.compile("[,.;:?!)，。、；：？！）」”]{1,2}")


class Grammar(NamedTuple):
    mode: Mode
    signs: re.Pattern[str]
    rules: Mapping[str, list[InlineRule]]  # by sign


@cache
def grammars(rules: tuple[InlineRule, ...]) -> dict[Mode, Grammar]:
    made = {}
    for mode in get_args(Mode):
        by_sign: dict[str, list[InlineRule]] = {sign: [] for sign in "<>&" if mode != "html"}
        for rule in rules:
            for sign in rule.signs if mode in rule.modes else "":
                by_sign.setdefault(sign, []).append(rule)
        made[mode] = Grammar(mode, re.compile(f"[{re.escape(''.join(by_sign))}]"), by_sign)
    return made


class Bracket(NamedTuple):
    """An open `[` or `![`."""

    at: int  # the offset of the `[`
    piece: int  # its index in the output
    runs: int  # emphasis runs before it
    images: int  # open images, itself included
    is_image: bool
    formulas: int  # formulas of the note before it


class Scanner:
    """The output is a list of pieces: `html` has their markup, and `words` what each shows."""

    def __init__(
        self, context: "Context", text: str, line: int, grammar: Grammar, is_paragraph: bool
    ) -> None:
        self.context, self.builder = context, context.builder
        self.text, self.mode = text, grammar.mode
        self.is_paragraph = is_paragraph  # and not a heading, a cell or a title
        self.html: list[str] = []
        self.words: list[str] = []
        self.runs: list[emphasis.Run] = []
        self.brackets: list[Bracket] = []
        self.breaks: list[int] = []  # the pieces that are soft line breaks
        self.tied: list[int] = []  # the pieces that keep the punctuation round them
        self.alts: dict[int, str] = {}  # of the pieces that are images
        self.open_quotes: set[str] = set()
        self.last_link = -1  # a bracket that opened before this cannot make a link
        self.missing: set[str] = set()  # closers that the rest of the text lacks
        self.backticks: dict[int, list[int]] | None = None  # where runs of each length start
        self._grammar, self._first_line = grammar, line
        self._newlines = [m.start() for m in _NEWLINE.finditer(text)] if "\n" in text else []

    def scan(self) -> Passage:
        text, html, words = self.text, self.html, self.words
        search, rules = self._grammar.signs.search, self._grammar.rules
        is_html = self.mode == "html"
        position = 0
        while True:
            match = search(text, position)
            at = match.start() if match else len(text)
            plain = text[position:at]
            html.append(plain)
            words.append(unescape(plain) if is_html else plain)
            if not match:
                return self._finish(0, 0)
            for rule in rules[match[0]]:
                if end := rule.read(self, at):
                    position = end
                    break
            else:
                position = self.add(match[0] if is_html else escape(match[0]), match[0], at + 1)

    def line(self, at: int) -> int:
        return self._first_line + bisect_left(self._newlines, at)

    def cut(self, start: int, end: int) -> Cut:
        return cut_of(self.text, self.line(start), start, end)

    def add(self, html: str, words: str, end: int) -> int:
        """Like the other `add` methods, it returns `end`, for a rule to return."""
        self.html.append(html)
        self.words.append(words)
        return end

    def add_text(self, text: str, end: int) -> int:
        return self.add(escape(text), text, end)

    def add_passage(self, passage: Passage, end: int) -> int:
        return self.add(passage.html, passage.text, end)

    def add_enclosed(self, pattern: re.Pattern[str], tag: str, at: int) -> int | None:
        """If `pattern` matches here, its first group is Markdown that goes inside `tag`."""
        if not (match := pattern.match(self.text, at)):
            return None
        inside = self.context.inline(match[1], self.line(at))
        return self.add(f"<{tag}>{inside.html}</{tag}>", inside.text, match.end())

    def add_slot(self, slot: Slot, end: int) -> int:
        written = self.builder.add(slot)
        return self.add(written, written, end)

    def tie_next(self) -> None:
        """Browsers break lines on either side of a formula or a readout, even before a comma."""
        self.tied.append(len(self.html))

    def find(self, closer: str, start: int) -> int:
        """Like `str.find`, but a closer that is missing is looked for only once."""
        stop = -1 if closer in self.missing else self.text.find(closer, start)
        if stop < 0:
            self.missing.add(closer)
        return stop

    def take(self, opener: Bracket, with_bracket: bool = False) -> Passage:
        """Remove an open bracket and all after it from the output, and return what it held."""
        passage = self._finish(opener.piece if with_bracket else opener.piece + 1, opener.runs)
        del self.html[opener.piece :], self.words[opener.piece :]
        while self.alts and next(reversed(self.alts)) >= opener.piece:
            self.alts.popitem()
        return self.context.private_elements.gather(passage, is_whole=False)

    def pair_emphasis(self, first_run: int) -> None:
        runs = self.runs[first_run:]
        del self.runs[first_run:]
        emphasis.pair(runs, self.html)
        for run in runs:
            self.words[run.index] = run.marker * run.unused

    def _finish(self, first_piece: int, first_run: int) -> Passage:
        if self.runs:
            self.pair_emphasis(first_run)
        breaks = _cut_from(self.breaks, first_piece)
        if breaks and not self.text.isascii():
            for index in breaks:
                if cjk.joins(self._neighbour(index, -1), self._neighbour(index, 1)):
                    self.html[index] = self.words[index] = ""
        for index in _cut_from(self.tied, first_piece):
            self._tie(index)
        return Passage("".join(self.html[first_piece:]), "".join(self.words[first_piece:]))

    def _neighbour(self, index: int, step: int) -> str:
        """The character that a reader sees next to a piece of output."""
        for near in range(index + step, index + 9 * step, step):
            if not 0 <= near < len(self.html):
                break
            piece = self.html[near]
            if piece and (piece[0] != "<" or not _DECORATION.fullmatch(piece)):
                return piece[0 if step > 0 else -1]
        return " "

    def _tie(self, index: int) -> None:
        html = self.html
        before = after = ""
        previous = index - 1
        while previous > 0 and not html[previous]:
            previous -= 1
        if html[previous].endswith(_TIED_BEFORE):
            html[previous], before = html[previous][:-1], html[previous][-1]
        following = index + 1
        while following < len(html) - 1 and not html[following]:
            following += 1
        if following < len(html) and (match := _TIED_AFTER.match(html[following])):
            html[following], after = html[following][match.end() :], match[0]
        if before or after:
            html[index] = f'<span class="tied">{before}{html[index]}{after}</span>'


def _cut_from(indices: list[int], first: int) -> list[int]:
    """Remove the indices from `first` on, and return them."""
    start = bisect_left(indices, first)
    cut = indices[start:]
    del indices[start:]
    return cut
