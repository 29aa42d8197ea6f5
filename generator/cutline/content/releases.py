"""What an edition holds back until a date."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from cutline.content.pages import PlacedNote
from cutline.notes.private.edition import Edition


class Release(NamedTuple):
    when: datetime
    file: str
    is_of_answers: bool

    @property
    def time(self) -> str:
        return f"{self.when:%Y-%m-%d %H:%M %Z}"

    def __str__(self) -> str:
        return f"{self.time}: {'the answers of ' if self.is_of_answers else ''}{self.file}"


def releases_to_come(notes: Iterable[PlacedNote], edition: Edition) -> Iterator[Release]:
    for placed in notes:
        if page := edition.pending(placed.note.available_from):
            yield Release(page, placed.file, is_of_answers=False)
        answers = None if edition.answers else edition.pending(placed.note.answers_from)
        if answers and (page or not placed.note.draft):
            yield Release(max(answers, page or answers), placed.file, is_of_answers=True)
