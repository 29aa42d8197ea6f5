"""Block tokens to HTML."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from cutline.notes import limits
from cutline.notes.code import code_block
from cutline.notes.delimiters import closer_of
from cutline.notes.display_blocks import is_punctuation
from cutline.notes.draft import marked
from cutline.notes.figure_blocks import figure_block
from cutline.notes.inline import HTML, Context
from cutline.notes.model import FigureRequest
from cutline.problems import suggest
from cutline.words import word

_FOLDS = ("proof", "answer", "details")
_ALERTS = ("note", "tip", "important", "warning", "caution")
_SYNONYMS = {"info": "note", "danger": "caution", "solution": "answer"}
_CALLOUT = re.compile(r"\[!([A-Za-z]+)\][-+]?[ \t]*(.*)\n?")
_TASK = re.compile(r"\[([ xX])\][ \t]+")
_OWN_ID = re.compile(r"\{:? ?#([^\s{}]+) ?\}$")

#: Stands in the HTML for a heading, whose id has to wait for the rest of the note.
HEADING = "\3"


@dataclass(frozen=True)
class RawHeading:
    level: int
    html: str
    id: str  # "" unless the author gave one
    line: int
    nested: bool


class _Open(NamedTuple):
    closer: str
    fold: Token | None = None  # the `:::` line that opened it


class Writer:
    def __init__(self, context: Context, first_line: int) -> None:
        self._context, self._draft, self._first_line = context, context.draft, first_line
        self._open: list[_Open] = []
        self.headings: list[RawHeading] = []
        self.figures: list[FigureRequest] = []

    def write(self, tokens: list[Token]) -> str:
        out = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            if token.type == "paragraph_open":
                starts_item = index > 0 and tokens[index - 1].type == "list_item_open"
                out.append(self._paragraph(tokens[index + 1], token.hidden, starts_item))
                index += 2
            elif token.type == "heading_open":
                out.append(self._heading(tokens[index + 1], int(token.tag[1])))
                index += 2
            elif token.nesting > 0:
                out.append(self._container(token, tokens[index + 1 : index + 3]))
            elif token.nesting < 0:
                out.append(self._unclosed_folds() + self._open.pop().closer)
            else:
                out.append(_LEAVES[token.type](self, token))
            index += 1
        return "".join(out) + self._unclosed_folds()

    def _line(self, token: Token) -> int:
        return self._first_line + (token.map[0] if token.map else 0)

    def _paragraph(self, token: Token, tight: bool, starts_item: bool) -> str:
        text, box = token.content, ""
        if starts_item and (task := _TASK.match(text)):
            state = "" if task[1] == " " else " checked"
            label = word("done" if state else "to_do", self._draft.lang)
            box = f'<input class="task" type="checkbox" disabled{state} aria-label="{label}"> '
            text = text[task.end() :]
        html = box + self._context.inline(text, self._line(token))
        return f"{html}\n" if tight else f"<p>{html}</p>\n" if html.strip() else ""

    def _heading(self, token: Token, level: int) -> str:
        text, line, own, fault = token.content, self._line(token), "", ""
        if text.endswith("}") and (match := _OWN_ID.search(text)):
            text = text[: match.start()].rstrip()
            if self._draft.claim(match[1], line):
                own = match[1]
            else:
                fault = marked("this id is already used", match[0], "div")
        html = self._context.inline(text, line)
        nested = bool(self._open) or token.level > 1
        self.headings.append(RawHeading(level, html, own, line, nested))
        return HEADING + fault

    def _container(self, token: Token, following: list[Token]) -> str:
        if token.tag == "blockquote" and following[0].type == "paragraph_open":
            first = following[1]
            match = _CALLOUT.match(first.content)
            if match and (kind := _kind(match[1])):
                html = self._callout(kind, match[2], self._line(first), None)
                first.content = first.content[match.end() :]
                first.map = [line + 1 for line in first.map or []]
                return html
        self._open.append(_Open(f"</{token.tag}>\n"))
        start = f' start="{token.attrs["start"]}"' if token.attrs else ""
        return f"<{token.tag}{start}>"

    def _callout(self, kind: str, title: str, line: int, fold: Token | None) -> str:
        title = self._context.inline(title.strip(), line) or word(kind, self._draft.lang)
        self._open.append(_Open("</details>\n" if kind in _FOLDS else "</div>\n", fold))
        if kind in _FOLDS:
            return f'<details class="{kind}"><summary>{title}</summary>\n'
        return f'<div class="alert alert-{kind}" role="note"><p class="alert-title">{title}</p>\n'

    def _fold_start(self, token: Token) -> str:
        if len(self._open) >= limits.NESTING:
            self._open.append(_Open("", token))
            return self._too_deep(token)
        title, line = token.meta["title"], self._line(token)
        if re.fullmatch(r"\[[^\[\]]*\]", title):
            title = title[1:-1]
        if not (kind := _kind(token.info)):
            hint = suggest(token.info.lower(), _FOLDS + _ALERTS, "kinds")
            self._draft.report(line, f"'{token.info}' is not a kind of block", hint, "warning")
            kind, title = "note", f"{token.info.capitalize()} {title}"
        return self._callout(kind, title, line, token)

    def _fold_end(self, token: Token) -> str:
        if self._open and self._open[-1].fold:
            return self._open.pop().closer
        hint = "indent it like the line that opens the block, or remove it"
        return self._draft.error(self._line(token), "::: closes no block", hint, ":::", "div")

    def _unclosed_folds(self) -> str:
        out = []
        while self._open and (fold := self._open[-1].fold):
            message, hint = f"::: {fold.info} is never closed", "end it with a line of :::"
            out.append(self._open.pop().closer)
            out.append(self._draft.error(self._line(fold), message, hint, message, "div"))
        return "".join(out)

    def _too_deep(self, token: Token) -> str:
        message = f"blocks are nested more than {limits.NESTING} deep"
        hint = "flatten the quotes and lists; a list and its item count as two"
        return self._draft.error(self._line(token), message, hint, token.content, "div")

    def _math(self, token: Token) -> str:
        tex, after, line = token.content, token.info, self._line(token)
        if after and is_punctuation(after) and "%" not in tex:
            tex, after = f"{tex} \\text{{{after}}}", ""  # not on a line of its own
        html = self._context.formulas.write(tex, line, True, "div") + "\n"
        if after:
            last = line + token.content.count("\n")
            html += f"<p>{self._context.inline(after, last)}</p>\n"
        return html

    def _unclosed_math(self, token: Token) -> str:
        message, hint = f"{token.markup} is never closed", f"end it with {closer_of(token.markup)}"
        shown = token.content
        return self._draft.error(self._line(token), message, hint, shown, "div", shown[:80])

    def _fence(self, token: Token) -> str:
        language, rest = [*token.info.split(maxsplit=1), "", ""][:2]
        line = self._line(token)
        if language == "math":
            return self._context.formulas.write(token.content, line + 1, True, "div") + "\n"
        if language == "figure":
            return figure_block(self._context, self.figures, rest.strip(), token.content, line)
        return code_block(token.content, unescapeAll(language).strip("{.}").partition("{")[0])

    def _table(self, token: Token) -> str:
        styles = [f' style="text-align:{a}"' if a else "" for a in token.meta["alignments"]]
        rows = []
        for index, cells in enumerate(token.meta["rows"]):
            line, tag = self._line(token) + index + bool(index), "td" if index else "th"
            if any(cells[len(styles) :]):
                message = f"this row has {len(cells)} cells, but the table has {len(styles)}"
                self._draft.report(line, message, r"write \| for a bar inside a cell", "warning")
                cells = [*cells[: len(styles) - 1], " | ".join(cells[len(styles) - 1 :])]
            html = "".join(
                f"<{tag}{style}>{self._context.inline(cell, line)}</{tag}>"
                if cell
                else "<td></td>"  # an empty header would have no name
                for cell, style in zip(cells, styles, strict=False)
            )
            if len(cells) < len(styles):
                html += f'<td colspan="{len(styles) - len(cells)}"></td>'
            rows.append(f"<tr>{html}</tr>\n")
        body = f"<tbody>{''.join(rows[1:])}</tbody>" if len(rows) > 1 else ""
        table = f"<table><thead>{rows[0]}</thead>{body}</table>"
        return f'<div class="scroll" tabindex="0">{table}</div>\n'

    def _html(self, token: Token) -> str:
        return self._context.inline(token.content, self._line(token), HTML)

    def _details(self, token: Token) -> str:
        return self._context.inline(token.content, self._line(token)) + "\n"


def _kind(name: str) -> str | None:
    name = _SYNONYMS.get(name.lower(), name.lower())
    return name if name in _FOLDS + _ALERTS else None


_LEAVES: dict[str, Callable[[Writer, Token], str]] = {
    "math": Writer._math,
    "unclosed_math": Writer._unclosed_math,
    "fence": Writer._fence,
    "code_block": Writer._fence,
    "table": Writer._table,
    "html_block": Writer._html,
    "details": Writer._details,
    "fold_start": Writer._fold_start,
    "fold_end": Writer._fold_end,
    "too_deep": Writer._too_deep,
    "hr": lambda writer, token: "<hr>\n",
}
