"""The formulas of one note as HTML, with slots for their numbers and references."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from cutline.notes.model import Equation, NumberWidth, Reference
from cutline.notes.slots import Passage, joined
from cutline.notes.writing.builder import NoteBuilder, marked
from cutline.notes.writing.markup import escape, tidy
from cutline.tex.aliases import ALIASES
from cutline.tex.boxes import boxed
from cutline.tex.groups import Piece, split_group
from cutline.tex.live_text import without_readouts
from cutline.tex.macros import Expander, Macro, macro_from
from cutline.tex.output import Citation, Insert, Mark, Number, fill_markup, fill_text
from cutline.tex.rewriter import render
from cutline.tex.tokens import TexError
from cutline.text import display_width

_ONLY_REFERENCE = re.compile(r"\s*\\(eq)?ref\s*\{([^{}]*)\}\s*")
_PERCENT = re.compile(r"\d%")


class Formula(NamedTuple):
    html: str
    text: str
    can_be_tied: bool = False  # to the punctuation round it


@lru_cache(maxsize=4)
def _site_macros(macros: tuple[tuple[str, str], ...]) -> dict[str, Macro]:
    defined = {"\\" + name.removeprefix("\\"): macro_from(str(body)) for name, body in macros}
    return ALIASES | defined


def expander_for(macros: Mapping[str, str]) -> Expander:
    return Expander(dict(_site_macros(tuple((k, str(v)) for k, v in macros.items()))))


class Formulas:
    def __init__(
        self,
        builder: NoteBuilder,
        macros: Mapping[str, str],
        mark_answers: Callable[[Passage, str, int], Passage],
        prose: Callable[[str, int], Passage],
    ) -> None:
        """`mark_answers` takes a formula that has a class in it, its TeX and its line."""
        self._builder, self._mark_answers, self._prose = builder, mark_answers, prose
        self._group: Equation | None = None  # while `subequations` is written
        self._expander = expander_for(macros)
        self._label_lines: dict[str, int] = {}
        self.count = 0  # of those written so far
        self.keeps_readouts = False  # in their text, which search would show without the numbers

    def write(self, tex: str, line: int, display: bool, tag: str = "span") -> Formula:
        """`tex` starts on `line`. `tag` is "div" outside a paragraph."""
        if "ref" in tex and (match := _ONLY_REFERENCE.fullmatch(tex)):
            written = self.refer(match[2].strip(), bool(match[1]), line)
            return Formula(written, written)
        if "%" in tex and (match := _PERCENT.search(tex)):
            message, hint = "% hides the rest of its line", r"write \% for a percent sign"
            at = match.end() - 1
            self._builder.report(_line(tex, line, at), message, hint, "warning", _excerpt(tex, at))
        try:
            if "{subequations}" in tex and (group := split_group(tex)):
                return self._write_group(*group, tex, line, tag)
            return self._write(tex, line, display, tag)
        except TexError as error:
            where, excerpt = _line(tex, line, error.at), _excerpt(tex, error.at)
            message = f"bad TeX: {error.message}"
            fault = self._builder.error(where, message, error.hint, tex.strip(), tag, excerpt)
            return Formula(fault.html, fault.text)

    def refer(self, name: str, parentheses: bool, line: int) -> str:
        r"""The slot for `\eqref{name}` or `\ref{name}`."""
        return self._builder.add(Reference("", name, line, "equation" if parentheses else "number"))

    def _write_group(
        self, labels: list[Mark], pieces: list[Piece], tex: str, line: int, tag: str
    ) -> Formula:
        made: list[Equation] = []
        number = self._number(Number(tuple(labels)), tex, line, made)
        if group := next(iter(made), None):
            group.is_group = True
        self._group, parts = group, []
        for piece in pieces:
            if piece.is_formula or piece.text.lstrip().startswith("\\"):
                formula = self.write(piece.text, _line(tex, line, piece.at), True, tag)
                parts.append(Passage(formula.html, formula.text))
            else:
                parts.append(self._prose(piece.text, _line(tex, line, piece.at)))
        self._group, body = None, joined(parts)
        faults = number.html.removeprefix(number.text)
        html = f'<{tag} class="subequations"{number.text}>{faults}{body.html}</{tag}>'
        return Formula(html, body.text)

    def _write(self, tex: str, line: int, display: bool, tag: str) -> Formula:
        math, display, inserts, number = render(tex, display, self._expander)
        if math is None:
            return Formula("", "")
        self.count += 1
        html, text = boxed(math, display, tag), math.text
        rows: list[Equation] = []
        if inserts:
            contents = [self._insert(insert, tex, line, rows) for insert in inserts]
            html = fill_markup(html, inserts, [content.html for content in contents])
            text = text if self.keeps_readouts else without_readouts(text, inserts)
            text = fill_text(text, [each.text for each in contents])
        if '<mrow class="' in html:
            marked = self._mark_answers(Passage(html, text), tex, line)
            html, text = marked.html, marked.text
        if number:
            shown = self._number(number, tex, line, [])
            html, text = f"{html} {shown.html}", f"{text} {shown.text}"
        if rows:
            width = self._builder.add(NumberWidth(tuple(rows)))
            html = f'<{tag} class="equation rows" style="--tag:{width}ch">{html}</{tag}>'
        elif number:
            html = f'<{tag} class="equation">{html}</{tag}>'
        return Formula(html, text, not inserts and not number)

    def _insert(self, insert: Insert, tex: str, line: int, rows: list[Equation]) -> Passage:
        """A row's number is also added to `rows`."""
        if isinstance(insert, Number):
            return self._number(insert, tex, line, rows)
        if isinstance(insert, Citation):
            written = self.refer(insert.label, insert.parentheses, _line(tex, line, insert.at))
            return Passage(written, written)
        path, _, name = insert.name.rpartition("#")
        return self._builder.passage(Reference(path, name, _line(tex, line, insert.at), "readout"))

    def _number(self, number: Number, tex: str, line: int, made: list[Equation]) -> Passage:
        tags = [mark for mark in number.marks if mark.command.startswith(r"\tag")]
        if len(tags) > 1:
            raise TexError(r"one line has two \tag commands", tags[1].at, "remove one")
        tag = self._tag(tags[0]) if tags else None
        parentheses = not tags or tags[0].command != r"\tag*"
        if self._builder.in_state and not tag:
            return Passage("", "")
        names, faults = [], ""
        for mark in number.marks:
            if not mark.command.startswith(r"\label") or self._builder.in_state:
                continue
            where = _line(tex, line, mark.at)
            if first := self._label_lines.get(mark.value):
                used = self._builder.name_line(first)
                message = f"the label '{mark.value}' is already used on {used}"
                hint, excerpt = "give each equation its own label", _excerpt(tex, mark.at)
                self._builder.report(where, message, hint, excerpt=excerpt)
                faults += marked(message, mark.value).html
            else:
                self._label_lines[mark.value] = where
                names.append(mark.value)
        where = self._label_lines[names[0]] if names else line
        made.append(Equation("", where, tuple(names), tag, parentheses, self._group, chosen=True))
        written = self._builder.add(made[-1])
        return Passage(written + faults, written)

    def _tag(self, mark: Mark) -> Passage:
        """A tag is text, but MathJax lets people write `\\tag{\\star}` too."""
        if not re.search(r"[\\${}]", mark.value):
            return Passage(escape(mark.value), mark.value)
        for tex in (f"\\text{{{mark.value}}}", mark.value):
            try:
                math, display, inserts, _ = render(tex, False, self._expander)
            except TexError:
                continue
            if math and not display and not inserts:
                return Passage(math.markup, tidy(math.text))
        raise TexError(f"'{mark.value}' cannot be a tag", mark.at, "use text, or $…$ for a symbol")


def _line(tex: str, line: int, at: int) -> int:
    return line + tex.count("\n", 0, at)


def _excerpt(tex: str, at: int) -> str:
    """The line of `tex` around offset `at`, with a caret under it."""
    before = tex[max(at - 50, 0) : at].rpartition("\n")[2].replace("\t", " ").lstrip()
    after = tex[at : at + 40].partition("\n")[0].rstrip()
    return f"{before}{after}\n{' ' * display_width(before)}^"
