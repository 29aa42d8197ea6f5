"""Filling a note's slots. The outputs differ only in how they write a URL."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from cutline.content.page_text import caption_text
from cutline.content.pages import Page, ReadoutReferent, Target
from cutline.figures.compiled import Compiled
from cutline.jobs.fingerprints import of_bytes
from cutline.notes.markup import attribute
from cutline.notes.model import (
    Anchor,
    Block,
    Citation,
    Equation,
    FigureRequest,
    Footnote,
    Heading,
    Link,
    LocalId,
    Mention,
    NumberWidth,
    Reference,
    Word,
)
from cutline.notes.slots import Slot, fill
from cutline.outputs.theme import Theme
from cutline.problems import Problem
from cutline.text import display_width

#: What a locator returns for a link that has nowhere to lead; the link's text stays.
NOWHERE = "\1nowhere\1"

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

    #: Whether a link that leads nowhere loses its URL, as it must where there is no site round it.
    dead_links_as_text: bool = False

    def html(self) -> Markup:
        note = self.page.note
        return _without_dead_ends(self._fill(note.body) + self._footnotes(note.all(Footnote)))

    def figure_page(self, index: int, note_url: str, **context: Any) -> str:
        """A page with one figure alone, which links to its note if that has a URL."""
        request, title = self.page.note.figures[index], self.page.note.title
        return self.theme.render(
            "embed.html",
            title=caption_text(self.page, request) or title,
            figure=_without_dead_ends(self._figure(request, numbered=False)),
            source=note_url and {"title": title, "url": note_url + anchor(request.id)},
            **context,
        )

    def _fill(self, html: str) -> str:
        return fill(html, self._slot)

    def _slot(self, key: str) -> str:
        slot = self.page.note.slots[key]
        return _FILLERS[type(slot)](self, slot)

    def _id(self, name: str) -> str:
        """As an attribute holds it."""
        return attribute(self.prefixes[self.page] + name)

    def _link(self, link: Link) -> str:
        if not (target := self.page.links.get(link)):
            is_dead = link.path is not None and not link.embedded
            return NOWHERE if is_dead and self.dead_links_as_text else escape(link.url)
        url = self.locate(target, link.embedded)
        if "?" in link.url.partition("#")[0] and not url.startswith(("#", "data:", NOWHERE)):
            path, mark, fragment = url.partition("#")
            url = f"{path}?{urlsplit(link.url).query}{mark}{fragment}"
        return escape(url)

    def _reference(self, reference: Reference) -> str:
        referent = self.page.references[reference]
        if isinstance(referent, Problem):
            return self.theme.render("error.html", problem=referent, tag="span")
        if isinstance(referent, ReadoutReferent):
            return self.theme.render(
                "reference.html",
                name=referent.name,
                readout=referent.readout,
                figure_id=self._id_here(referent.target),
                data_value=data_value,
            )
        return self.theme.render(
            "reference.html",
            url=self.locate(referent.target, False),
            text=Markup(self._fill(referent.html)),
            previewed=referent.previewed,
        )

    def _id_here(self, target: Target) -> str:
        """The id of a target in this document; "" if it is in another."""
        prefixes = (prefix for page, prefix in self.prefixes.items() if page.url == target.url)
        return next((prefix + target.fragment for prefix in prefixes), "")

    def _citation(self, citation: Citation) -> str:
        return escape(citation.typed, quote=False)

    def _word(self, word: Word) -> str:
        return attribute(self.page.words[word.key])

    def _anchor(self, label: Anchor) -> str:
        return self._id(label.id)

    def _local_id(self, local: LocalId) -> str:
        return self._id(local.name)

    def _heading(self, heading: Heading) -> str:
        if heading.is_title:
            return ""
        own, tag = self._id(heading.id), f"h{heading.level}"
        name = attribute(self.page.words["anchor"])
        link = f'<a class="anchor" href="#{own}" aria-label="{name}"></a>'
        return f'<{tag} id="{own}">{self._fill(heading.content.html)}{link}</{tag}>\n'

    def _equation(self, equation: Equation) -> str:
        own = f' id="{self._id(equation.id)}"' if equation.id else ""
        shown = self.page.numbering.tag(equation, equation.parentheses)
        return f'<span class="tag"{own}>{shown.html}</span>'

    def _number_width(self, width: NumberWidth) -> str:
        tags = (self.page.numbering.tag(one, one.parentheses) for one in width.equations)
        return str(max(display_width(tag.text) for tag in tags))

    def _block(self, block: Block) -> str:
        return (
            self.theme.render(
                "block.html",
                kind=block.kind.name,
                style=block.kind.style,
                id=block.id and self.prefixes[self.page] + block.id,
                classes=block.classes,
                name=self.page.name(block),
                title=Markup(self._fill(block.title.html)),
                body=Markup(self._fill(block.body.html)),
            )
            + "\n"
        )

    def _figure(self, request: FigureRequest, numbered: bool = True) -> str:
        figure, name = self.page.results[request], self.page.name(request)
        figure_id = self.prefixes[self.page] + request.id
        if isinstance(figure, Problem):
            return self.theme.render("error.html", problem=figure, id=figure_id, tag="div")
        return self.theme.render(
            "figure.html",
            figure=figure,
            name=request.name,
            id=figure_id,
            instance=f"p{of_bytes(figure_id)[:8]}",
            number=name if numbered else "",
            caption=Markup(self._fill(request.caption.html)),
            label=caption_text(self.page, request) or name,
            share=self.share and self.share(request, figure),
            words=self.page.words,
            data_value=data_value,
        )

    def _mention(self, mention: Mention) -> str:
        numbering = self.page.numbering
        own = f' id="{self._id(numbering.ids[mention])}"' if mention in numbering.ids else ""
        link = f'<a href="#{self._id(numbering.ids[mention.footnote])}"{own} data-preview>'
        return f'<sup class="footnote-ref">{link}{numbering.numbers[mention.footnote]}</a></sup>'

    def _footnotes(self, footnotes: Sequence[Footnote]) -> str:
        if not footnotes:
            return ""
        ids, name = self.page.numbering.ids, attribute(self.page.words["back"])
        mentions = {slot.footnote: own for slot, own in ids.items() if isinstance(slot, Mention)}
        items = []
        for footnote in footnotes:
            html = self._fill(footnote.body.html).rstrip()
            url = f"#{self._id(mentions[footnote])}"
            back = f' <a class="footnote-back" href="{url}" aria-label="{name}">↩\ufe0e</a>'
            html = f"{html[:-4]}{back}</p>" if html.endswith("</p>") else html + back
            items.append(f'<li id="{self._id(ids[footnote])}">{html}</li>\n')
        return f'<section class="footnotes">\n<ol>\n{"".join(items)}</ol>\n</section>\n'


def _without_dead_ends(html: str) -> Markup:
    if NOWHERE in html:
        html = html.replace(f' href="{NOWHERE}"', "").replace(NOWHERE, "#")
    return Markup(html)


_FILLERS: dict[type[Slot], Callable[[Body, Any], str]] = {
    Link: Body._link,
    Reference: Body._reference,
    Citation: Body._citation,
    Word: Body._word,
    Anchor: Body._anchor,
    LocalId: Body._local_id,
    Heading: Body._heading,
    Equation: Body._equation,
    NumberWidth: Body._number_width,
    Block: Body._block,
    FigureRequest: Body._figure,
    Mention: Body._mention,
}
