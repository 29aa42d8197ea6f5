"""Whom an output is for and when, which is all that decides what is withheld from it."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from time import time

from cutline.notes.model import Answers, Note


@dataclass(frozen=True)
class Edition:
    answers: Answers | None = None  # from the command line, which wins over front matter
    usual_answers: Answers | None = None  # from the settings, which do not
    drafts: bool = False
    for_speaker: bool = False
    moment: float = field(default_factory=time)  # as a timestamp
    zone: tzinfo = UTC  # of the dates that name none

    def answers_in(self, note: Note) -> Answers:
        unasked: Answers = "omit" if note.is_graded else "keep"
        return self.answers or note.answers or self.usual_answers or unasked

    def pending(self, date: datetime | None) -> datetime | None:
        """The date in this zone, if it is still to come."""
        if date is None or (stamp := timestamp(date, self.zone)) <= self.moment:
            return None
        return datetime.fromtimestamp(stamp, self.zone)

    def dated(self, note: Note) -> Note:
        """As if its front matter had `draft` and `answers` in the place of its dates."""
        if note.draft and note.available_from:  # no date releases a draft
            note = replace(note, available_from=None)
        if self.pending(note.available_from):
            note = replace(note, draft=True)
        if note.answers_from:
            shown: Answers = "last" if (note.answers or self.usual_answers) == "last" else "keep"
            note = replace(note, answers="omit" if self.pending(note.answers_from) else shown)
        return note


def timestamp(date: datetime, zone: tzinfo) -> float:
    return date.replace(tzinfo=date.tzinfo or zone).timestamp()
