"""Footnotes, numbered in the order of their first mention."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from markdown_it.token import Token

from cutline.notes.draft import Draft
from cutline.notes.model import ID_PREFIX
from cutline.words import word


class _Definition(NamedTuple):
    tokens: list[Token]
    line: int


class Footnotes:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._definitions: dict[str, _Definition] = {}
        self._order: list[str] = []
        self._mentioned: dict[str, tuple[int, str, str]] = {}  # number, own id, mention's id

    def extract(self, tokens: list[Token], first_line: int) -> list[Token]:
        """`tokens` without the definitions among them."""
        stack: list[list[Token]] = [[]]
        for token in tokens:
            if token.type == "footnote_reference_open":
                label, line = token.meta["label"].lower(), first_line + (token.map or [0])[0]
                stack.append([])
                if first := self._definitions.get(label):
                    message = f"the footnote [^{label}] is already defined on line {first.line}"
                    self._draft.report(line, message, "give each its own label", "warning")
                    stack[-1] = first.tokens
                else:
                    self._definitions[label] = _Definition(stack[-1], line)
            elif token.type == "footnote_reference_close":
                stack.pop()
            else:
                stack[-1].append(token)
        return stack[0]

    def mention(self, label: str, line: int) -> str | None:
        label = label.lower()
        if label not in self._definitions:
            return None
        own = ""
        if label not in self._mentioned:
            self._order.append(label)
            number = len(self._order)
            back = self._id(f"fnref-{number}", line)
            self._mentioned[label] = (number, self._id(f"fn-{number}", line), back)
            own = f' id="{back}"'
        number, target, _ = self._mentioned[label]
        return f'<sup class="footnote-ref"><a href="#{target}"{own}>{number}</a></sup>'

    def section(self, write: Callable[[list[Token]], str]) -> str:
        items = []
        label = word("back", self._draft.lang)
        for name in self._order:  # which grows when one footnote mentions another
            _, own, mention = self._mentioned[name]
            html = write(self._definitions[name].tokens).rstrip()
            back = f' <a class="footnote-back" href="#{mention}" aria-label="{label}">↩\ufe0e</a>'
            html = f"{html[:-4]}{back}</p>" if html.endswith("</p>") else html + back
            items.append(f'<li id="{own}">{html}</li>\n')
        for name, definition in self._definitions.items():
            if name not in self._mentioned:
                message = f"the footnote [^{name}] is never mentioned, so it is not shown"
                self._draft.report(
                    definition.line, message, f"put [^{name}] in the text", "warning"
                )
        if not items:
            return ""
        return f'<section class="footnotes">\n<ol>\n{"".join(items)}</ol>\n</section>\n'

    def _id(self, name: str, line: int) -> str:
        return ID_PREFIX + self._draft.later(cache(lambda: self._draft.derive(name, line)))
