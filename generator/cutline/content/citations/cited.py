"""What one note cites: its list of works, and each of its citations in the chosen style."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html import escape, unescape
from typing import NamedTuple

from cutline.notes.model import Citation, Cited
from cutline.notes.slots import Passage
from cutline.words import Words


def plain(html: str) -> str:
    return unescape(re.sub("<[^<>]*>", "", html))


class Listed(NamedTuple):
    """A work in a note's list. All but `id` is HTML."""

    id: str
    names: str
    label: str  # its number, or its year with a letter where that is needed
    html: str


@dataclass(frozen=True)
class CitedWorks:
    numeric: bool = False
    works: tuple[Listed, ...] = ()
    #: By the key as the note spells it; None for one that the bibliography lacks.
    by_key: Mapping[str, Listed | None] = field(default_factory=dict)

    def html(self, citation: Citation, words: Words, url_of: Callable[[str], str]) -> str:
        """It may hold the slots of the author's own words. `url_of` is given a work's id."""
        if not self._is_citation(citation):
            return escape(citation.typed, quote=False)

        def link(work: Listed, html: str) -> str:
            return f'<a href="{escape(url_of(work.id))}" data-preview>{html}</a>'

        html = _Writer(self, words, link, lambda passage: passage.html).write(citation)
        return f'<span class="citation">{html}</span>'

    def text(self, citation: Citation, words: Words) -> str:
        if not self._is_citation(citation):
            return citation.typed
        writer = _Writer(self, words, lambda _, html: html, lambda passage: escape(passage.text))
        return plain(writer.write(citation))

    def _is_citation(self, citation: Citation) -> bool:
        """It is not where there is no bibliography, nor `@name` where that is no key."""
        if citation.in_text:
            return bool(self.by_key.get(citation.items[0].key))
        return all(item.key in self.by_key for item in citation.items)


@dataclass(frozen=True)
class _Writer:
    cited: CitedWorks
    words: Words
    link: Callable[[Listed, str], str]
    show: Callable[[Passage], str]

    def write(self, citation: Citation) -> str:
        items = citation.items
        is_short = self.cited.numeric and not any(item.prefix or item.suffix for item in items)
        if is_short and not citation.in_text:
            items = tuple(sorted(items, key=self._number))
        text, before = "", None
        for index, item in enumerate(items):
            work = self.cited.by_key.get(item.key)
            # (Smith 2020a, 2020b)
            continues = bool(work and before and work.names == before.names and not item.prefix)
            if index:
                joins = is_short or (continues and not self.cited.numeric)
                text += self.words["cite_comma" if joins else "cite_semicolon"]
            is_named = continues or item.suppress_author or (citation.in_text and not index)
            text += self._item(item, work, with_names=not (is_named or self.cited.numeric))
            before = None if item.suffix or item.suppress_author else work
        return self._enclosed(citation, text)

    def _number(self, item: Cited) -> int:
        work = self.cited.by_key.get(item.key)
        return int(work.label) if work else 0

    def _item(self, item: Cited, work: Listed | None, with_names: bool) -> str:
        if work is None:
            text = f'<span class="error">@{escape(item.key)}</span>'
        elif with_names:
            text = self.link(
                work, self.words["cite_dated"].format(names=work.names, year=work.label)
            )
        else:
            text = self.link(work, work.label)
        if item.prefix:
            text = f"{self.show(item.prefix).rstrip()} {text}"
        if item.suffix:
            text += self.words["cite_comma"] + self.show(item.suffix).lstrip()
        return text

    def _enclosed(self, citation: Citation, text: str) -> str:
        first = citation.items[0]
        work = self.cited.by_key.get(first.key)
        names = work.names if work and citation.in_text and not first.suppress_author else ""
        if self.cited.numeric:
            return f"{names}\xa0[{text}]" if names else f"[{text}]"
        form = "cite_narrative" if names else "cite_parenthetical"
        return self.words[form].format(names=names, text=text)
