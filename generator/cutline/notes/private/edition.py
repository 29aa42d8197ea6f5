"""Whom an output is for, which is all that decides what is withheld from it."""

from dataclasses import dataclass

from cutline.notes.model import Answers, Note


@dataclass(frozen=True)
class Edition:
    answers: Answers | None = None  # from the command line, which wins over front matter
    usual_answers: Answers | None = None  # from the settings, which do not
    drafts: bool = False
    for_speaker: bool = False

    def answers_in(self, note: Note) -> Answers:
        unasked: Answers = "omit" if note.is_graded else "keep"
        return self.answers or note.answers or self.usual_answers or unasked
