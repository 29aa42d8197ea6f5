"""Footnotes: their marks in the text, and the lists that they stand in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cutline.content.pages import Page
from cutline.notes.model import Block, Footnote, GatheredAnswers, Mention
from cutline.notes.writing.markup import attribute


@dataclass(frozen=True)
class Footnotes:
    page: Page
    prefix: str  # of the page's ids
    fill: Callable[[str], str]
    #: False in an embed, whose links open a new tab and whose footnotes are in view.
    is_linked: bool

    def mark(self, mention: Mention) -> str:
        numbering = self.page.numbering
        html = numbering.numbers[mention.footnote]
        if self.is_linked:
            own = f' id="{self._id(mention)}"' if mention in numbering.ids else ""
            html = f'<a href="#{self._id(mention.footnote)}"{own} data-preview>{html}</a>'
        return f'<sup class="footnote-ref">{html}</sup>'

    def of_body(self) -> str:
        return self.listed(self._public(in_gathered_answers=False))

    def of_gathered_answers(self) -> str:
        """Those that only the answers at the note's end mention."""
        return self.listed(self._public(in_gathered_answers=True))

    def of_speaker(self, block: Block) -> str:
        """Those that the audience's text does not mention stand in the note that does."""
        note = self.page.note
        mentioned = note.footnotes_in(block.body) if block.is_for_speaker else []
        return self.listed([one for one in mentioned if one in note.speaker_slots])

    def listed(self, footnotes: Sequence[Footnote]) -> str:
        if not footnotes:
            return ""
        numbering, name = self.page.numbering, attribute(self.page.words["back"])
        mentions = {slot.footnote: slot for slot in numbering.ids if isinstance(slot, Mention)}
        items = []
        for position, footnote in enumerate(footnotes, start=1):
            html = self.fill(footnote.body.html).rstrip()
            if self.is_linked:
                url = f"#{self._id(mentions[footnote])}"
                back = f' <a class="footnote-back" href="{url}" aria-label="{name}">↩\ufe0e</a>'
                html = f"{html[:-4]}{back}</p>" if html.endswith("</p>") else html + back
            number = numbering.numbers[footnote]
            value = "" if number == str(position) else f' value="{number}"'
            items.append(f'<li id="{self._id(footnote)}"{value}>{html}</li>\n')
        return f'<section class="footnotes">\n<ol>\n{"".join(items)}</ol>\n</section>\n'

    def _public(self, in_gathered_answers: bool) -> list[Footnote]:
        note, found, answers_began = self.page.note, [], False
        for slot in note.slots.values():
            answers_began = answers_began or isinstance(slot, GatheredAnswers)
            if isinstance(slot, Footnote) and answers_began == in_gathered_answers:
                found.append(slot)
        return [footnote for footnote in found if footnote not in note.speaker_slots]

    def _id(self, slot: Footnote | Mention) -> str:
        return attribute(self.prefix + self.page.numbering.ids[slot])
