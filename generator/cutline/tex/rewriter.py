"""One formula, from the author's TeX to MathML with markers for numbers and references."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from cutline.tex import bold, limits, mathml
from cutline.tex.colours import take_colour, tinted
from cutline.tex.commands import HANDLERS
from cutline.tex.environments import with_native_tables, write_environment, write_lines
from cutline.tex.macros import DEFINERS, Expander
from cutline.tex.output import Insert, Number, Output, number_for
from cutline.tex.text_mode import ESCAPES, STYLES, write_text
from cutline.tex.tokens import TexError, Token, spell, tokenize
from cutline.tex.tree import Group, Node, argument, braced, parse, peek, take_length

_SIZES = {
    r"\tiny": 50,
    r"\Tiny": 60,
    r"\sixptsize": 60,
    r"\scriptsize": 70,
    r"\footnotesize": 80,
    r"\small": 90,
    r"\normalsize": 100,
    r"\large": 120,
    r"\Large": 144,
    r"\LARGE": 173,
    r"\huge": 207,
    r"\Huge": 249,
}
_SPECIAL = {*HANDLERS, *STYLES, *_SIZES, r"\color", "&", r"\middle"}

# Fractions whose command stands between their parts, as `\over` does.
_INFIX = {r"\above", r"\overwithdelims", r"\atopwithdelims", r"\abovewithdelims"}

# What math-core would take without complaint, and get wrong.
_MISREAD = {*DEFINERS, *HANDLERS, *ESCAPES, *"\1\2\3\xa0\u200b\ufeff"}
_MISREAD -= {r"\operatorname", r"\boldsymbol", r"\bm"}  # common, and right if they are plain
_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)|[\x01-\x03\xa0\u200b\ufeff]")


class Rendered(NamedTuple):
    math: mathml.Math | None  # None if the formula only defines macros
    display: bool
    inserts: tuple[Insert, ...] = ()
    number: Number | None = None


def render(tex: str, display: bool, expander: Expander) -> Rendered:
    """Raises `TexError`, with an offset into `tex`."""
    if len(tex) > limits.FORMULA_CHARACTERS:
        message = f"the formula is longer than {limits.FORMULA_CHARACTERS:,} characters"
        raise TexError(message, 0, "split it, or look for a missing closing delimiter")
    # Most formulas need no rewriting, which costs several times their conversion.
    if _is_plain(tex, expander) and (native := with_native_tables(tex, display)):
        try:
            return Rendered(mathml.convert(native, display), display)
        except TexError:
            pass
    return _rewritten(tex, display, expander)


def _is_plain(tex: str, expander: Expander) -> bool:
    """Whether math-core alone either gets it right or refuses it."""
    commands = _COMMAND.findall(tex)
    return (
        len(commands) + tex.count("{") <= limits.FORMULA_DEPTH
        and _MISREAD.isdisjoint(commands)
        and not bold.BEYOND_LETTERS.search(tex)
        and expander.macros.keys().isdisjoint(commands)
    )


def _rewritten(tex: str, display: bool, expander: Expander) -> Rendered:
    out = Output(_write, display)
    try:
        _write(out, parse(expander.expand(tokenize(tex))))
    except RecursionError:  # commands that are each other's argument nest with no braces
        raise TexError(f"commands are nested more than {limits.FORMULA_DEPTH} deep") from None
    number = number_for(out.marks)
    display = out.display or bool(number) or any(isinstance(i, Number) for i in out.inserts)
    pieces = spell(out.tokens)
    source = "".join(pieces)
    if not number and not source.strip():
        return Rendered(None, display)
    try:
        math = mathml.convert(source, display, tuple(out.tags))
        return Rendered(math, display, tuple(out.inserts), number)
    except TexError as error:
        index = bisect_right(list(accumulate(map(len, pieces))), error.at)
        at = out.tokens[min(index, len(pieces) - 1)].at
        raise TexError(error.message, at, error.hint) from None


def _write(out: Output, nodes: list[Node]) -> None:
    if any(node.text == "\\\\" for node in nodes):
        write_lines(out, nodes, _write_row)
    else:
        _write_row(out, nodes)


class _Switches:
    """Sizes and colours, which hold to the end of their cell."""

    def __init__(self, out: Output) -> None:
        self._out = out
        self._open: list[str] = []

    def set_size(self, command: Node) -> None:
        if self._open and self._open[-1] in _SIZES:
            self._end_last(command.at)
        self._begin(command, f'<mrow style="font-size:{_SIZES[command.text]}%">')

    def set_colour(self, command: Node, colour: str) -> None:
        if colour.startswith("#"):  # math-core ends this one itself
            self._out.emit(f"\\color[HTML]{{{colour[1:]}}}", command.at)
        else:
            self._begin(command, tinted(colour))

    def end(self, at: int) -> None:
        while self._open:
            self._end_last(at)

    def _begin(self, command: Node, markup: str) -> None:
        self._out.open(markup, command.at)
        self._open.append(command.text)

    def _end_last(self, at: int) -> None:
        self._open.pop()
        self._out.close("</mrow>", at)


def _write_row(out: Output, nodes: list[Node]) -> None:
    switches = _Switches(out)
    rest = deque(nodes if _INFIX.isdisjoint(node.text for node in nodes) else _as_prefix(nodes))
    while rest:
        node = rest.popleft()
        text, at = node.text, node.at
        if isinstance(node, Group):
            _write_group(out, node)
        elif text not in _SPECIAL:
            out.tokens.append(node)
        elif handler := HANDLERS.get(text):
            handler(out, node, rest)
        elif text in STYLES:
            write_text(out, argument(rest, node), (text,), at)
        elif text in _SIZES:
            switches.set_size(node)
        elif text == r"\color":
            switches.set_colour(node, take_colour(rest, node))
        else:  # the end of a cell, or of the part before a \middle
            switches.end(at)
            out.tokens.append(node)
    switches.end(nodes[-1].at if nodes else 0)


def _as_prefix(nodes: list[Node]) -> Iterator[Node]:
    """The row, with each cell that is an infix fraction as a `\\genfrac`."""
    for _, group in groupby(nodes, lambda node: node.text == "&"):
        cell = list(group)
        index = next((n for n, node in enumerate(cell) if node.text in _INFIX), None)
        if index is None:
            yield from cell
            continue
        command, below = cell[index], deque(cell[index + 1 :])
        fences = [argument(below, command) if "delims" in command.text else [] for _ in "lr"]
        if "above" in command.text:
            bar = take_length(below, command)
        else:
            bar = "0pt" if "atop" in command.text else ""
        yield Token(r"\genfrac", command.at)
        parts: list[list[Node]] = [*fences, [Token(bar, command.at)], [], cell[:index], list(below)]
        yield from (braced(part, command.at) for part in parts)


def _write_group(out: Output, group: Group) -> None:
    if group.text == "{":
        out.group(group.children, group.at)
    elif group.name:
        write_environment(out, group, _write_row)
    else:
        rest = deque(group.children)
        out.emit(r"\left", group.at)
        if peek(rest) and not isinstance(rest[0], Group):
            out.emit(rest[0].text, rest.popleft().at)
        _write(out, list(rest))
        out.emit(r"\right", group.at)
