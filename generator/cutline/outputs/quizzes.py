"""A page's quizzes and points as HTML."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import Any

from markupsafe import Markup

from cutline.content.page_text import text_of
from cutline.content.pages import Page
from cutline.content.quizzes import marking_of, quiz_ids, total_points
from cutline.notes.model import Block, FigureRequest
from cutline.notes.quizzes.model import Key, Marking, Response
from cutline.outputs.theme import Theme
from cutline.text import letters


class Quizzes:
    def __init__(self, page: Page, theme: Theme, prefix: str, fill: Callable[[str], str]) -> None:
        self._page, self._theme, self._prefix, self._fill = page, theme, prefix, fill

    @cached_property
    def _ids(self) -> dict[Response | None, str]:
        return {block.response: name for block, name in quiz_ids(self._page).items()}

    def framed(self, block: Block, html: str) -> str:
        """A form cannot hold another, so where a figure has its own, only the buttons are one."""
        if not (block.response and block.response in self._ids):
            return html
        if self._holds_figure(block.response):
            return f'<div class="marks-itself">{html}</div>'
        return f'<form class="marks-itself" {self._form(block.response)}>{html}</form>'

    def response(self, response: Response) -> str:
        page, marking = self._page, marking_of(self._page.note, response)
        if not (marking or response.choices):
            return ""
        feedback = [Markup(self._fill(one.html)) for one in marking.feedback] if marking else []
        choices = [
            {
                "html": Markup(self._fill(choice.html)),
                # A browser leaves formulas out of the name that it makes from a label.
                "name": text_of(page, choice.text) if "<math" in choice.html else "",
                "feedback": feedback[n] if feedback else "",
            }
            for n, choice in enumerate(response.choices)
        ]
        return self._theme.render(
            "quiz.html",
            id=self._ids.get(response),
            question=text_of(page, response.question).strip(),
            choices=choices,
            marking=marking,
            key=marking and self._key_for_script(marking),
            feedback=feedback[0] if feedback and not choices else "",
            own_form=marking and self._holds_figure(response) and self._form(response),
            words=page.words,
        )

    def key(self, key: Key) -> str:
        page, marking, settings = self._page, key.marking, []
        if reached := page.goals.get(marking):
            request = next(one for one in page.note.figures if one.id == reached.figure)
            figure, at = page.compiled(request), reached.example
            for control in (one for one in figure.controls if one.name in at) if figure else ():
                text = control.rows[at[control.by] if control.by else 0][at[control.name]]
                settings.append((control.label, text or "☐☑"[at[control.name]]))
        text = marking.number.shown if marking.number else ""
        text = text or page.words["cite_comma"].join(f"({letters(n)})" for n in marking.right)
        return self._theme.render("quiz-key.html", text=text, settings=settings, words=page.words)

    def points(self, points: Decimal | None) -> str:
        if points is None:
            return ""
        word = self._page.words["point" if points == 1 else "points"]
        return word.format(n=f"{points.normalize():f}")

    def total(self) -> Markup:
        if not (points := self.points(total_points(self._page.note))):
            return Markup()
        text = self._page.words["total_points"].format(points=points)
        return Markup('<p class="total-points">{}</p>\n').format(text)

    def clear_button(self) -> Markup:
        if not (self._page.note.has_quizzes and self._ids):
            return Markup()
        button = Markup('<button type="button" hidden data-cleared="{quiz_cleared}">{quiz_clear}')
        return Markup('<p class="progress">{}</button></p>\n').format(
            button.format_map(self._page.words)
        )

    def _form(self, response: Response) -> Markup:
        return Markup(f'data-quiz="{self._ids[response]}" method="dialog" autocomplete="off"')

    def _holds_figure(self, response: Response) -> bool:
        note = self._page.note
        quiz = next(block for block in note.all(Block) if block.response is response)
        return any(isinstance(slot, FigureRequest) for slot in note.within(quiz))

    def _key_for_script(self, marking: Marking) -> dict[str, Any]:
        if number := marking.number:
            return {"low": number.low, "high": number.high, "percent": number.is_percentage}
        if reached := self._page.goals.get(marking):
            return {
                "figure": self._prefix + reached.figure,
                "sizes": [*reached.sizes.items()],
                "meets": reached.meets,
                "example": [*reached.example.items()],
            }
        return {"right": marking.right} if marking.right else {}
