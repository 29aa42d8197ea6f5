"""What makes something an answer, and what only looks like one."""

import re
from collections.abc import Iterable

from cutline.notes.kinds import Kind, Kinds
from cutline.notes.slots import MARK

_WORD = (
    r"(?:solutions?|answers?|lösung(?:en)?|antwort|réponses?|corrigé|soluci[oó]n(?:es)?"
    r"|respuestas?|(?:参考|參考)?(?:答案|解答))"
)
#: "Solution 2" and "Show the answer", but not "Solution of the heat equation".
_TITLE = (
    rf"(?:(?:click|expand|show|reveal|see|view|here|to|for|the|model|sample|suggested) )*{_WORD}"
    r"(?: ?\(?[\d.]+[a-z]?\)?| \(?[a-z]\)?)?"
    r"(?: ?[:：(（].*| [-–—] .*"
    rf"| (?:to|for|of) (?:the )?(?:exercise|problem|question|part|task|{MARK}).*)?"
)
#: `**Solution.**`, `Answer 2:`, or the first line of a block that was not read as one.
_OPENING = (
    rf"[*_【]*{_WORD}(?: [\d.]+)?(?:[*_]*[:：]|\.?[*_】]|\.\s)"
    rf"|(?:///|:::|\[!|\\begin\{{)[^\n]{{0,20}}?{_WORD}"
)
#: A theorem or a definition may well be about solutions. These are used as boxes.
_BOX_STATEMENTS = ("example", "remark")


def is_answer_title(title: str) -> bool:
    return re.fullmatch(_TITLE, title.lower().strip(" .!"), re.DOTALL) is not None


def is_box(kind: Kind, folded: bool | None) -> bool:
    """Whether its title says what it holds. Most tools have no other block for a solution."""
    return kind.style in ("fold", "alert") or kind.name in _BOX_STATEMENTS or bool(folded)


def starts_like_an_answer(paragraph: str) -> bool:
    return re.match(_OPENING, paragraph[:40].lower()) is not None


def undeclared_classes(classes: Iterable[str], kinds: Kinds) -> list[str]:
    """Those such as `myanswers`, of which the settings say nothing."""
    endings = ("answer", "answers", "solution", "solutions")
    return [name for name in classes if name.lower().endswith(endings) if name.lower() not in kinds]
