"""The table of the kinds of block. A project's settings add to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

#: How `block.html` sets a block.
Style = Literal["fold", "alert", "statement", "captioned", "tour", "speaker", "plain", "raw", "tab"]


@dataclass(frozen=True)
class Kind:
    name: str  # its class in the page, and the key of its word in the catalogues
    style: Style
    counter: str = ""  # kinds with the same counter are numbered together; "" for no number
    is_answer: bool = False
    #: What the settings call it, in place of the catalogues' word: one name, or one by language.
    title: str | Mapping[str, str] = ""


#: By the name that a note writes.
Kinds = Mapping[str, Kind]

FIGURE = Kind("figure", "captioned", counter="figure")
TABLE = Kind("table", "captioned", counter="table")
#: An element with classes and no heading.
PLAIN = Kind("div", "plain")
#: An answer that brings its own element.
RAW = Kind("answer", "raw", is_answer=True)
SPEAKER = Kind("notes", "speaker")
#: What the note's own tool leaves out, where only the writer can tell how far it reaches.
HIDDEN = Kind("hidden", "raw")
#: These are no answers and stay in their place, but they would give away one that is omitted.
REVEALING_INPUT = Kind("revealing input", "raw")
REVEALING_OUTPUT = Kind("revealing output", "raw")
QUIZ = Kind("quiz", "statement", counter="quiz")
#: The parts of a quiz, which are blocks only until it is finished.
CHOICE, FEEDBACK = Kind("choice", "raw"), Kind("feedback", "raw")
#: The class, tag or kind by which an author says that something only looks like an answer.
NOT_ANSWER = "not-answer"

_THEOREMS = ("theorem", "lemma", "proposition", "corollary", "conjecture")
_WITH_THEOREMS = ("definition", "example", "remark", "algorithm")
_KINDS = (
    *(Kind(name, "statement", counter="theorem") for name in _THEOREMS + _WITH_THEOREMS),
    Kind("exercise", "statement", counter="exercise"),
    QUIZ,
    FIGURE,
    TABLE,
    Kind("tour", "tour"),
    SPEAKER,
    Kind(NOT_ANSWER, "plain"),
    Kind("columns", "plain"),
    Kind("column", "plain"),
    *(Kind(name, "plain") for name in ("fragment", "incremental", "nonincremental")),
    Kind("margin", "plain"),
    Kind("tabset", "plain"),
    Kind("tab", "tab"),
    Kind("proof", "fold"),
    Kind("solution", "fold", is_answer=True),
    Kind("answer", "fold", is_answer=True),
    Kind("details", "fold"),
    *(Kind(name, "alert") for name in ("note", "tip", "important", "warning", "caution")),
)
_SYNONYMS = {
    "info": "note",
    "tabs": "tabset",
    "danger": "caution",
    "answers": "answer",
    **dict.fromkeys(("solutions", "sol", "soln"), "solution"),
}

BUILT_IN: dict[str, Kind] = {kind.name: kind for kind in _KINDS}
BUILT_IN |= {synonym: BUILT_IN[name] for synonym, name in _SYNONYMS.items()}


def names_an_answer(classes: Iterable[str], kinds: Kinds) -> bool:
    return any(kind.is_answer for name in classes if (kind := kinds.get(name.lower())))
