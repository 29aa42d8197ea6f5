"""The slots of a quiz. Its question is the body of a block, in which they stand."""

from dataclasses import dataclass
from typing import NamedTuple

from cutline.notes.private.marks import Cut
from cutline.notes.slots import Passage, Slot

SCRIPT = "quizzes"
#: The class of the answer that a quiz is given if its author wrote none.
ONLY_KEY = "only-key"


class Accepted(NamedTuple):
    """The numbers that are right, both ends included."""

    low: float
    high: float
    shown: str  # as the key gives it
    is_percentage: bool  # then a reader may leave out the sign


@dataclass(eq=False)
class Marking(Slot):
    """All that tells a right answer from a wrong one. The gate omits it with the answers."""

    line: int
    right: tuple[int, ...]  # of the choices
    number: Accepted | None
    goal: str
    #: One for each choice; or for a number or a goal, one for any wrong answer.
    feedback: tuple[Passage, ...]
    cuts: tuple[Cut, ...]  # where all that stands in the source
    is_public: bool  # the quiz is marked as no answer

    @property
    def libraries(self) -> tuple[str, ...]:
        return (SCRIPT,)

    def passages(self) -> tuple[Passage, ...]:
        return self.feedback


@dataclass(eq=False)
class Response(Slot):
    """Where the reader answers."""

    question: str  # as text, for the name of the field
    choices: tuple[Passage, ...]
    marking: Passage  # the slot of its `Marking`, which the gate may leave empty

    def passages(self) -> tuple[Passage, ...]:
        return (*self.choices, self.marking)


@dataclass(eq=False)
class Key(Slot):
    """The right answer in words. It opens the quiz's `answer` block, and goes where that does."""

    marking: Marking
