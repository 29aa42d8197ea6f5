"""Filling a note's slots. The outputs differ only in how they write a URL."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from cutline.content.pages import Page, Target
from cutline.figures.compiled import Compiled
from cutline.jobs.fingerprints import of_bytes
from cutline.notes.model import FigureRequest, Link, fill
from cutline.outputs.theme import Theme
from cutline.problems import Problem

#: What a locator returns for a link that has nowhere to lead; the link's text stays.
NOWHERE = "\0nowhere\0"

#: The URL of a target, and whether the browser loads it with the page.
Locator = Callable[[Target, bool], str]


def anchor(fragment: str) -> str:
    return "#" + quote(fragment, safe=":/=&,") if fragment else ""


def data_value(value: float | str) -> str:
    """A readout's value as JavaScript would write it."""
    if isinstance(value, float) and not math.isfinite(value):
        return {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}[str(value)]
    return str(value)


@dataclass(frozen=True)
class Body:
    """`prefixes` has the notes that are in the same document, and what their ids start with."""

    page: Page
    theme: Theme
    locate: Locator
    prefixes: dict[Page, str]
    #: What a figure's embed button needs, where there is one.
    share: Callable[[FigureRequest, Compiled], Any] | None = None

    def html(self) -> Markup:
        return self._fill(self.page.note.body.decode())

    def figure_page(self, index: int, note_url: str, **context: Any) -> str:
        """A page with one figure alone, which links to its note if that has a URL."""
        request, title = self.page.note.figures[index], self.page.note.title
        return self.theme.render(
            "embed.html",
            title=request.caption_text or title,
            figure=Markup(self._figure(index, numbered=False)),
            source=note_url and {"title": title, "url": note_url + anchor(request.id)},
            **context,
        )

    def _figure(self, index: int, numbered: bool = True) -> str:
        request, figure = self.page.note.figures[index], self.page.figures[index]
        figure_id = self.prefixes[self.page] + request.id
        if not isinstance(figure, Compiled):
            return self.theme.render("error.html", problem=figure, id=figure_id, tag="div")
        return self.theme.render(
            "figure.html",
            figure=figure,
            name=request.name,
            id=figure_id,
            instance=f"p{of_bytes(figure_id)[:8]}",
            number=self._number(request) if numbered else "",
            caption=self._fill(request.caption),
            label=request.caption_text or self._number(request),
            share=self.share and self.share(request, figure),
            words=self.theme.words(self.page.note.lang),
            data_value=data_value,
        )

    def _fill(self, html: str) -> Markup:
        filled = fill(html, self._slot, self.prefixes[self.page])
        if NOWHERE in filled:
            filled = filled.replace(f' href="{NOWHERE}"', "").replace(NOWHERE, "#")
        return Markup(filled)

    def _slot(self, kind: str, index: int) -> str:
        if kind == "link":
            return escape(self._url(self.page.note.links[index], self.page.targets[index]))
        return self._figure(index) if kind == "figure" else self._reference(index)

    def _url(self, link: Link, target: Target | None) -> str:
        if target is None:
            return link.url
        url = self.locate(target, link.embedded)
        if "?" in link.url.partition("#")[0] and not url.startswith(("#", "data:", NOWHERE)):
            path, mark, fragment = url.partition("#")
            return f"{path}?{urlsplit(link.url).query}{mark}{fragment}"
        return url

    def _reference(self, index: int) -> str:
        reference, referent = self.page.note.references[index], self.page.referents[index]
        if isinstance(referent, Problem):
            return self.theme.render("error.html", problem=referent, tag="span")
        owner, request = referent
        if not reference.readout:
            url = self.locate(Target(owner.url, owner.source, request.id), False)
            return self.theme.render("reference.html", url=url, text=self._number(request))
        figure = owner.compiled(request)
        return self.theme.render(
            "reference.html",
            name=reference.readout,
            readout=figure.readouts[reference.readout] if figure else None,
            figure_id=self.prefixes[owner] + request.id if owner in self.prefixes else "",
            data_value=data_value,
        )

    def _number(self, request: FigureRequest) -> str:
        return self.theme.words(self.page.note.lang)["figure"].format(n=request.number)
