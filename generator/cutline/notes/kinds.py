"""The table of the kinds of block. A project's settings add to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

#: How `block.html` sets a block.
Style = Literal["fold", "alert", "statement", "captioned", "plain"]


@dataclass(frozen=True)
class Kind:
    name: str  # its class in the page, and the key of its word in the catalogues
    style: Style
    counter: str = ""  # kinds with the same counter are numbered together; "" for no number
    is_answer: bool = False
    #: What the settings call it, in place of the catalogues' word: one name, or one by language.
    title: str | Mapping[str, str] = field(default="")


#: By the name that a note writes.
Kinds = Mapping[str, Kind]

FIGURE = Kind("figure", "captioned", counter="figure")
TABLE = Kind("table", "captioned", counter="table")
#: An element with classes and no heading.
PLAIN = Kind("div", "plain")

_KINDS = (
    Kind("proof", "fold"),
    Kind("answer", "fold", is_answer=True),
    Kind("details", "fold"),
    *(Kind(name, "alert") for name in ("note", "tip", "important", "warning", "caution")),
)
_SYNONYMS = {"info": "note", "danger": "caution", "solution": "answer"}

BUILT_IN: dict[str, Kind] = {kind.name: kind for kind in _KINDS}
BUILT_IN |= {synonym: BUILT_IN[name] for synonym, name in _SYNONYMS.items()}
