"""The formulas of one note as HTML: their numbers, references to them, and their errors."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from cutline.notes import limits
from cutline.notes.draft import Draft, marked
from cutline.notes.markup import attribute, escape, plain
from cutline.notes.model import ID_PREFIX
from cutline.problems import suggest
from cutline.tex.aliases import ALIASES
from cutline.tex.macros import Expander, Macro, macro_from
from cutline.tex.output import Citation, Insert, Mark, Number
from cutline.tex.rewriter import render
from cutline.tex.tokens import TexError
from cutline.text import display_width

# With the closing tags up to the end of its cell: a row's number goes in a cell after those.
_MARKER = re.compile("<mtext>\x01(\\d+)\x02</mtext>((?:</\\w+>)*?</mtd>|)")
_ONLY_CITATION = re.compile(r"\s*\\(eq)?ref\s*\{([^{}]*)\}\s*")
_PERCENT = re.compile(r"\d%")
_LONG_SPACE = re.compile(r'<mspace[^<>]* width="(\d+)')
_BROAD = re.compile("[A-Zmw ⟰-\U0010ffff]")
_NARROW = 28  # in half ems: what fits in an indented line on a phone


class _Label(NamedTuple):
    shown: str
    id: Callable[[], str]
    line: int


@lru_cache(maxsize=4)
def _site_macros(macros: tuple[tuple[str, str], ...]) -> dict[str, Macro]:
    defined = {"\\" + name.removeprefix("\\"): macro_from(str(body)) for name, body in macros}
    return ALIASES | defined


def expander_for(macros: Mapping[str, str]) -> Expander:
    return Expander(dict(_site_macros(tuple((k, str(v)) for k, v in macros.items()))))


class Formulas:
    def __init__(self, draft: Draft, macros: Mapping[str, str]) -> None:
        self._draft = draft
        self._expander = expander_for(macros)
        self._labels: dict[str, _Label] = {}
        self._count = 0
        self._texts: list[str] = []

    def characters(self) -> str:
        return "".join(sorted(set("".join(self._texts)) - {"\1", "\2"}))

    def write(self, tex: str, line: int, display: bool, tag: str = "span") -> str:
        """The HTML for `tex`, which starts on `line`. `tag` is "div" outside a paragraph."""
        if "ref" in tex and (match := _ONLY_CITATION.fullmatch(tex)):
            return self.cite(match[2].strip(), bool(match[1]), line)
        if "%" in tex and (match := _PERCENT.search(tex)):
            message, hint = "% hides the rest of its line", r"write \% for a percent sign"
            at = match.end() - 1
            self._draft.report(_line(tex, line, at), message, hint, "warning", _excerpt(tex, at))
        try:
            return self._write(tex, line, display, tag)
        except TexError as error:
            where, excerpt = _line(tex, line, error.at), _excerpt(tex, error.at)
            message = f"bad TeX: {error.message}"
            return self._draft.error(where, message, error.hint, tex.strip(), tag, excerpt)

    def cite(self, label: str, parentheses: bool, line: int) -> str:
        """A link to an equation, which may come later in the note."""

        def link() -> str:
            if target := self._labels.get(label):
                shown = f"({target.shown})" if parentheses else target.shown
                return f'<a href="#{ID_PREFIX}{target.id()}">{shown}</a>'
            hint = f"put \\label{{{label}}} in an equation of this note"
            if 0 < len(self._labels) < 200 and len(self._draft.problems) < limits.PROBLEMS:
                hint = suggest(label, self._labels, "labels")
            source = f"\\{'eq' * parentheses}ref{{{label}}}"
            message = f"no equation has the label '{label}'"
            return self._draft.error(line, message, hint, source, excerpt=source)

        return self._draft.later(link)

    def _write(self, tex: str, line: int, display: bool, tag: str) -> str:
        math, display, inserts, number = render(tex, display, self._expander)
        if math is None:
            return ""
        html, text = math
        self._texts.append(text or " ")
        widths: list[int] = []
        if inserts:
            html = self._fill(html, inserts, tex, line, widths)
        if display:
            html = f'<{tag} class="math" tabindex="0">{html}</{tag}>'
        elif _is_wide(html, text):
            html = f'<span class="math-inline" tabindex="0">{html}</span>'
        if not inserts:
            html = self._draft.set_aside(html, text)
        if number:
            html += " " + self._number(number, tex, line)
        if widths:
            return f'<{tag} class="equation rows" style="--tag:{max(widths)}ch">{html}</{tag}>'
        return f'<{tag} class="equation">{html}</{tag}>' if number else html

    def _fill(
        self, markup: str, inserts: tuple[Insert, ...], tex: str, line: int, widths: list[int]
    ) -> str:
        """Replace the rewriter's markers, and add the width of each row's number to `widths`."""

        def fill(match: re.Match[str]) -> str:
            item = inserts[int(match[1])]
            if isinstance(item, Citation):
                where = _line(tex, line, item.at)
                return f"<mtext>{self.cite(item.label, item.parentheses, where)}</mtext>{match[2]}"
            if isinstance(item, Number):
                html = self._number(item, tex, line)
                widths.append(display_width(plain(html)))
                return f'{match[2]}<mtd class="row-tag"><mtext>{html}</mtext></mtd>'
            return item + match[2]

        if len(_MARKER.findall(markup)) != markup.count("\1"):
            raise TexError("an operator's name can hold only letters and spaces")
        return _MARKER.sub(fill, markup)

    def _number(self, number: Number, tex: str, line: int) -> str:
        tags = [mark for mark in number.marks if mark.command.startswith(r"\tag")]
        if len(tags) > 1:
            raise TexError(r"one line has two \tag commands", tags[1].at, "remove one")
        self._count += not tags
        shown = self._tag(tags[0]) if tags else str(self._count)
        html = shown if tags and tags[0].command == r"\tag*" else f"({shown})"
        labels = [mark for mark in number.marks if mark.command.startswith(r"\label")]
        if not labels:
            return f'<span class="tag">{html}</span>'
        name = re.sub(r"[^\w:.\-]+", "-", labels[0].value) or "equation"
        settled = cache(lambda: attribute(self._draft.derive(name, line)))
        for mark in labels:
            where = _line(tex, line, mark.at)
            if first := self._labels.get(mark.value):
                message = f"the label '{mark.value}' is already used on line {first.line}"
                hint, excerpt = "give each equation its own label", _excerpt(tex, mark.at)
                self._draft.report(where, message, hint, excerpt=excerpt)
                html += marked(message, mark.value)
            else:
                self._labels[mark.value] = _Label(shown, settled, where)
        return f'<span class="tag" id="{ID_PREFIX}{self._draft.later(settled)}">{html}</span>'

    def _tag(self, mark: Mark) -> str:
        """A tag is text, but MathJax lets people write `\\tag{\\star}` too."""
        if not re.search(r"[\\${}]", mark.value):
            return escape(mark.value)
        for tex in (f"\\text{{{mark.value}}}", mark.value):
            try:
                math, display, inserts, _ = render(tex, False, self._expander)
            except TexError:
                continue
            if math and not display and not inserts:
                self._texts.append(math.text)
                return math.markup
        raise TexError(f"'{mark.value}' cannot be a tag", mark.at, "use text, or $…$ for a symbol")


def _is_wide(markup: str, text: str) -> bool:
    """Browsers never break a formula, so one that may not fit gets a box to scroll in."""
    width = len(text) + markup.count("<mo")
    if "<mspace " in markup:
        width += sum(2 * int(ems) + 1 for ems in _LONG_SPACE.findall(markup))
    if 2 * width > _NARROW:
        width += len(_BROAD.findall(text))
    return width > _NARROW or "font-size" in markup


def _line(tex: str, line: int, at: int) -> int:
    return line + tex.count("\n", 0, at)


def _excerpt(tex: str, at: int) -> str:
    """The line of `tex` around offset `at`, with a caret under it."""
    before = tex[max(at - 50, 0) : at].rpartition("\n")[2].replace("\t", " ").lstrip()
    after = tex[at : at + 40].partition("\n")[0].rstrip()
    return f"{before}{after}\n{' ' * display_width(before)}^"
