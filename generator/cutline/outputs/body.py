"""A note as HTML, with each of its slots filled."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from html import escape
from typing import Any
from urllib.parse import urlencode, urlsplit

from markupsafe import Markup

from cutline.charts import packing
from cutline.content.page_text import answer_name
from cutline.content.pages import Page, ReadoutReferent, Target
from cutline.descriptions import describe
from cutline.figures.compiled import Compiled
from cutline.figures.setting import share_query
from cutline.jobs.fingerprints import of_bytes
from cutline.notes.barriers import BareImage, BareTable, Description, RawHeading
from cutline.notes.cells.slots import CellOutputs, CellSource, Chart, Drawing, QuotedCode, State
from cutline.notes.model import (
    Anchor,
    AnswerLink,
    Asset,
    Block,
    Citation,
    Equation,
    FigureRequest,
    GatheredAnswers,
    Heading,
    Link,
    Mention,
    NumberWidth,
    Reference,
    SlideMark,
    Verbatim,
    Word,
    WorksCited,
)
from cutline.notes.quizzes.model import Key, Response
from cutline.notes.slots import ID_PREFIX_KEY, Passage, Slot, fill, keys_in
from cutline.notes.writing.markup import attribute
from cutline.outputs import charts, widget_states
from cutline.outputs.footnotes import Footnotes
from cutline.outputs.quizzes import Quizzes
from cutline.outputs.spoken import panel_attributes
from cutline.outputs.theme import Theme
from cutline.outputs.urls import NOWHERE, Locator, anchor, with_query, without_dead_ends
from cutline.problems import Problem
from cutline.text import display_width

PAUSE = '<span class="pause" hidden></span>'
#: Round an answer on slides. Comments may stand anywhere, and change no layout.
HELD = "<!--answer-->{}<!--/answer-->"
_UNBROKEN = 20  # a name as short as "Proposition 12.34" stays on one line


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
    share: Callable[[FigureRequest, Compiled], dict[str, str]] | None = None

    #: There is no site round it, so a dead link loses its URL, and a chart fetches nothing.
    is_single_file: bool = False

    #: Slides have pauses and the speaker's notes, which a page leaves out.
    on_slides: bool = False
    #: The figure that is all there is of the note in this document.
    alone: charts.Embeddable | None = None
    #: How a chart's specification is stored. Those of a widget's states share their parts.
    pack_chart: Callable[[str], str] = packing.whole

    def html(self, answers: bool = True) -> Markup:
        """Without `answers`, those that are gathered at the end are left for `answers()`."""
        html = self._quizzes.total() + self.part(self.page.note.body)
        html += self._quizzes.clear_button() + self.ending()
        return html + self.answers() if answers else html

    def part(self, html: str) -> Markup:
        """Some of the note's top-level blocks."""
        return without_dead_ends(self._fill(html))

    def ending(self) -> Markup:
        """The list of works and the footnotes."""
        return without_dead_ends(self._works() + self._footnotes.of_body())

    def answers(self, with_title: bool = False) -> Markup:
        """The answers that are gathered at the end, if any. `with_title` names the note."""
        gathered = next(iter(self.page.note.all(GatheredAnswers)), None)
        if not gathered:
            return Markup()
        html = self.theme.render(
            "answers.html",
            id=self.prefixes[self.page] + gathered.id,
            title=Markup(self.page.note.title_html) if with_title else "",
            answers=Markup("".join(self._block(link.answer, link) for link in gathered.links)),
            footnotes=Markup(self._footnotes.of_gathered_answers()),
            words=self.page.words,
        )
        return without_dead_ends(html)

    def figure_page(self, shown: charts.Embeddable, note_url: str, **context: Any) -> str:
        """A page with one figure alone, which links to its note if that has a URL."""
        note, body = self.page.note, replace(self, alone=shown)
        footnotes = [one for passage in shown.passages() for one in note.footnotes_in(passage)]
        html = _FILLERS[type(shown)](body, shown) + body._footnotes.listed(footnotes)
        place = "" if isinstance(shown, Chart) else anchor(shown.id)
        return self.theme.render(
            "embed.html",
            title=charts.title_of_embed(self.page, shown),
            figure=without_dead_ends(html),
            source=note_url and {"title": note.title, "url": note_url + place},
            **context,
        )

    @cached_property
    def _footnotes(self) -> Footnotes:
        return Footnotes(self.page, self.prefixes[self.page], self._fill, is_linked=not self.alone)

    @cached_property
    def _quizzes(self) -> Quizzes:
        return Quizzes(self.page, self.theme, self.prefixes[self.page], self._fill)

    def _fill(self, html: str) -> str:
        return fill(html, self._slot)

    def _markup(self, passage: Passage | None) -> Markup:
        return Markup(self._fill(passage.html) if passage else "")

    def _slot(self, key: str) -> str:
        if key == ID_PREFIX_KEY:
            return self._id("")
        slot = self.page.note.slots[key]
        return _FILLERS[type(slot)](self, slot)

    def _id(self, name: str) -> str:
        """As an attribute holds it."""
        return attribute(self.prefixes[self.page] + name)

    def _link(self, link: Link) -> str:
        """The slot is the value of a quoted attribute, so it can end that and start another."""
        if link in self.page.private_links:
            return NOWHERE
        if not (target := self.page.links.get(link)):
            is_dead = link.path is not None and not link.embedded
            return NOWHERE if is_dead and self.is_single_file else escape(link.url)
        if target.positions is not None and (figure_id := self._id_here(target)):
            return f'{escape(anchor(figure_id))}" data-set="{escape(urlencode(target.positions))}'
        url, query = self.locate(target, link.embedded), urlsplit(link.url).query
        if target.positions is not None:
            query = share_query(target.fragment, target.positions)
        previewed = target.previewed and not link.embedded and url != NOWHERE
        return escape(with_query(url, query)) + ('" data-preview="' if previewed else "")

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
        text, target = self._fill(referent.html), referent.target
        if len(referent.text) > _UNBROKEN:  # it must wrap, though it is tied to its punctuation
            text = f'<span class="long-reference">{text}</span>'
        if not target or (url := self.locate(target, False)) == NOWHERE:
            return text
        is_short_name = " " in referent.text and len(referent.text) <= _UNBROKEN
        marks = (' class="tied"' if is_short_name else "") + (
            " data-preview" if target.previewed else ""
        )
        return f'<a href="{escape(url)}"{marks}>{text}</a>'

    def _id_here(self, target: Target) -> str:
        """The id of a figure in this document; "" if it is in another."""
        if self.alone and target.fragment != getattr(self.alone, "id", ""):
            return ""
        prefixes = (prefix for page, prefix in self.prefixes.items() if page.url == target.url)
        return next((prefix + target.fragment for prefix in prefixes), "")

    def _citation(self, citation: Citation) -> str:
        page = self.page

        def url_of(work_id: str) -> str:
            return self.locate(Target(page.url, page.source, work_id), False)

        return self._fill(page.cited.html(citation, page.words, url_of))

    def _word(self, word: Word) -> str:
        return attribute(self.page.words[word.key])

    def _description(self, slot: Description) -> str:
        return attribute(describe(slot.plots, self.page.words) or self.page.words[slot.word])

    def _anchor(self, label: Anchor) -> str:
        return self._id(label.id)

    def _slide_mark(self, mark: SlideMark) -> str:
        return PAUSE if self.on_slides and mark.type == "pause" else ""

    def _asset(self, asset: Asset) -> str:
        return escape(self.locate(Target(asset.url, "", content=asset.data), True))

    def _verbatim(self, verbatim: Verbatim | Drawing) -> str:
        return verbatim.html

    def _chart(self, chart: Chart) -> str:
        html = charts.chart_html(
            self.page, chart, self._asset, self.is_single_file, self.pack_chart
        )
        return self._fill(html)

    def _works(self, place: WorksCited | None = None) -> str:
        """The list of works, if this is its place: the first that the author chose, or the end."""
        page = self.page
        if not page.cited.works or place is not next(iter(page.note.all(WorksCited)), None):
            return ""
        titled = not (place or page.note.ends_with_heading)
        context = {"cited": page.cited, "prefix": self.prefixes[page], "words": page.words}
        return self.theme.render("works.html", titled=titled, **context) + "\n"

    def _heading(self, heading: Heading) -> str:
        if heading.is_title:
            return ""
        own, tag = self._id(heading.id), f"h{heading.level}"
        name = attribute(self.page.words["anchor"])
        # It is for the pointer. A screen reader would end every heading with its name.
        link = (
            f'<a class="anchor" href="#{own}" title="{name}" aria-hidden="true" tabindex="-1"></a>'
        )
        content = self.page.numbering.section_mark(heading) + self._fill(heading.content.html)
        return f'<{tag} id="{own}">{content}{link}</{tag}>\n'

    def _equation(self, equation: Equation) -> str:
        own = f' id="{self._id(equation.id)}"' if equation.id else ""
        if equation.is_group:
            return own
        shown = self.page.numbering.tag(equation, equation.parentheses)
        return f'<span class="tag"{own}>{shown.html}</span>'

    def _number_width(self, width: NumberWidth) -> str:
        tags = (self.page.numbering.tag(one, one.parentheses) for one in width.equations)
        return str(max(display_width(tag.text) for tag in tags))

    def _block(self, block: Block, moved_from: AnswerLink | None = None) -> str:
        if block.is_for_speaker and not self.on_slides:
            return ""
        page, prefix = self.page, self.prefixes[self.page]
        own = page.numbering.ids[block] if moved_from else block.id
        html = self.theme.render(
            "block.html",
            kind=block.kind.name,
            style=block.kind.style,
            id=own and prefix + own,
            classes=block.classes,
            name=answer_name(page, moved_from) if moved_from else self._name(block),
            number="" if block is self.alone else page.numbering.numbers.get(block, ""),
            title=self._markup(block.title),
            lead=self._markup(block.lead),
            body=self._markup(block.body) + Markup(self._footnotes.of_speaker(block)),
            points=self._quizzes.points(block.points),
            folded=block.folded,
            inline=block.inline,
            width=block.width,
            is_answer=block.is_answer,
            question_url=anchor(prefix + page.numbering.ids[moved_from]) if moved_from else "",
            words=page.words,
        )
        html = self._quizzes.framed(block, html.rstrip("\n")) + ("" if block.inline else "\n")
        return HELD.format(html) if self.on_slides and block.is_answer else html

    def _name(self, block: Block) -> str:
        name = self.page.name(block)
        if not block.about:
            return name
        pattern = Markup.escape(self.page.words["answer_to"])
        return pattern.format(answer=name, question=self._markup(block.about))

    def _answer_link(self, link: AnswerLink) -> str:
        ids, tag = self.page.numbering.ids, "span" if link.answer.inline else "p"
        url = anchor(self.prefixes[self.page] + ids[link.answer])
        html = f'<a href="{escape(url)}">{escape(answer_name(self.page, link))}</a>'
        return f'<{tag} class="to-answer" id="{self._id(ids[link])}">{html}</{tag}>'

    def _figure(self, request: FigureRequest) -> str:
        figure, name = self.page.results[request], self.page.name(request)
        figure_id = self.prefixes[self.page] + request.id
        if isinstance(figure, Problem):
            return self.theme.render("error.html", problem=figure, id=figure_id, tag="div")
        states = self._states(request)
        online = self.locate(Target(self.page.url, "", request.id), False)
        return self.theme.render(
            "figure.html",
            figure=widget_states.with_first_state(figure, states[0]) if states else figure,
            markup=states and widget_states.packed(states[1:], self.page.note, self.theme.cache),
            name=request.name,
            id=figure_id,
            instance=f"p{of_bytes(figure_id)[:8]}",
            number="" if self.alone else name,
            caption=self._markup(request.caption),
            spoken=panel_attributes(self.page, request, figure, self._id_here),
            is_single_file=self.is_single_file,
            on_slides=self.on_slides,
            online=online if self.is_single_file and online != NOWHERE else "",
            share=self.share and self.share(request, figure),
            words=self.page.words,
            data_value=data_value,
        )

    def _states(self, request: FigureRequest) -> list[str]:
        """The first also holds what the charts of all of them share."""
        shared, keys = packing.SharedParts(), keys_in(request.states.html)
        first, later = (
            replace(self, pack_chart=partial(shared.add, is_first=n == 0)) for n in (0, 1)
        )
        states = [
            str(without_dead_ends((later if n else first)._slot(key))) for n, key in enumerate(keys)
        ]
        return [state + shared.element() for state in states[:1]] + states[1:]

    def _mention(self, mention: Mention) -> str:
        return self._footnotes.mark(mention)


_FILLERS: dict[type[Slot], Callable[[Body, Any], str]] = {
    Link: Body._link,
    Reference: Body._reference,
    Citation: Body._citation,
    Word: Body._word,
    Description: Body._description,
    Anchor: Body._anchor,
    SlideMark: Body._slide_mark,
    Asset: Body._asset,
    Chart: Body._chart,
    Verbatim: Body._verbatim,
    Drawing: Body._verbatim,
    QuotedCode: lambda body, quoted: quoted.shown.html,
    State: lambda body, state: body._fill(state.body.html),
    **dict.fromkeys(
        (CellSource, CellOutputs, BareImage, BareTable, RawHeading), lambda body, slot: ""
    ),
    WorksCited: Body._works,
    AnswerLink: Body._answer_link,
    Heading: Body._heading,
    Equation: Body._equation,
    NumberWidth: Body._number_width,
    Block: Body._block,
    FigureRequest: Body._figure,
    Mention: Body._mention,
    Response: lambda body, response: body._quizzes.response(response),
    Key: lambda body, key: body._quizzes.key(key),
}
