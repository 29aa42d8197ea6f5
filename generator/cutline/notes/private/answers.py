"""The words by which an answer is known: those that plainly mean one, and those that may."""

import re
from collections.abc import Iterable

from cutline.notes.kinds import NOT_ANSWER, Kind, Kinds, names_an_answer
from cutline.notes.slots import MARK

_WORD = (
    r"(?:solutions?|answers?|soln|(?:muster)?lösung(?:en)?|antwort(?:en)?|réponses?|corrigé"
    r"|soluci[oó]n(?:es)?|respuestas?|(?:参考|參考|标准|標準|模範)?(?:答案|解答)|题解|題解|答え)"
)
_LEAD = (
    "click|double-click|tap|expand|open|show|hide|show/hide|toggle|reveal|see|view|check|here|to"
    "|for|the|a|an|one|my|our|model|sample|suggested|worked|full|complete|detailed|possible"
    "|official|reference|example|correct|final|instructor|teacher|instructor's|teacher's"
)
_QUESTION = r"(?:exercises?|ex\.?|problems?|questions?|parts?|tasks?|q)"
_NUMBER = r"(?: ?[(#]?[\d.]+[a-z]?\)?| \(?[a-z]\)?)"
#: "Solution 2" and "Show the answer", but not "Solution of the heat equation".
_TITLE = (
    rf"(?:{_QUESTION}{_NUMBER}?[ :.,–—-]+)?(?:(?:{_LEAD}) |点击|查看|显示)*{_WORD}"
    rf"(?: (?:keys?|code|sheet|below))?{_NUMBER}?"
    rf"(?: ?[:：(（].*| [-–—] .*| (?:to|for|of) (?:the )?(?:{_QUESTION}(?![a-z])|{MARK}).*)?"
)
#: Signs, emoji and emphasis round a title.
_ORNAMENT = re.compile(rf"^[^\w{MARK}]+|[^\w{MARK})）]+$")
#: `**Solution.**`, `Answer 2:`, or the first line of a block that was not read as one.
_OPENING = (
    rf"[*_【]*{_WORD}(?: [\d.]+)?(?:[*_]*[:：]|\.?[*_】]|\.\s)"
    rf"|(?:///|:::|\[!|\\begin\{{)[^\n]{{0,20}}?{_WORD}"
)
#: What follows `**Answer:**` where the student is to write one.
_ROOM_TO_WRITE = (
    r"[\W_]*(?:(?:type|write|put|enter) )?(?:your (?:answer|solution)(?: goes)? here.{0,30})?"
)
_NAME = r"(?:solutions?|answers?|solns?)"
#: The tags and classes `solution-1` and `answer-key`.
_PLAIN_NAME = re.compile(rf"{_NAME}(?:[-_]?(?:keys?|\d[\w.]*)|[-_][a-z])+")
#: Otter marks with `otter_answer_cell` the cell that a student is to fill.
_DOUBTFUL_NAME = re.compile(
    rf"(?!not?[-_]|student|your|otter)(?:.*{_NAME}|(?:.*[-_])?(?:ans|sol))"
    r"(?:[-_]?(?:\d+|keys?|cell|code|text|block|only|hidden))*"
)
_FIRST_COMMENT = re.compile(r"\s*(?:%%\w+.*\s+)?(?:#+|//+|%+ |--)[ \t]*(.*)\n((?s:.*))")
_STRING = re.compile(r"""["']([^"'\n]{2,40})["']""")
_ANSWER_IN_CODE = re.compile(
    rf"(?:::: *\{{?\.?|\{{\.|\[!|\\begin\{{|\\class\{{|class=\W{{1,2}}){_NAME}\b"
    r"|::: *\{?\.?quiz\b(?!.*not-answer)",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"<summary[^<>]*>(.{1,200}?)</summary", re.DOTALL)
#: A theorem or a definition may well be about solutions. These are used as boxes.
_BOX_STATEMENTS = ("example", "remark", "margin")


def is_answer_title(title: str) -> bool:
    return re.fullmatch(_TITLE, _ORNAMENT.sub("", title[:300].lower()), re.DOTALL) is not None


def is_box(kind: Kind, folded: bool | None) -> bool:
    """Whether its title says what it holds. Most tools have no other block for a solution."""
    return kind.style in ("fold", "alert", "tab") or kind.name in _BOX_STATEMENTS or bool(folded)


def is_answer_name(names: Iterable[str], kinds: Kinds) -> bool:
    """Whether one of these tags or classes plainly says that it marks an answer."""
    names = [name.lower() for name in names]
    undeclared = (name for name in names if name not in kinds and NOT_ANSWER not in names)
    return names_an_answer(names, kinds) or any(map(_PLAIN_NAME.fullmatch, undeclared))


def doubtful_names(names: Iterable[str], kinds: Kinds) -> list[str]:
    """Those such as `myanswers`, of which the settings say nothing."""
    return [n for n in names if n.lower() not in kinds and _DOUBTFUL_NAME.fullmatch(n.lower())]


def after_answer_word(paragraph: str) -> str | None:
    """What follows, if the paragraph starts like an answer."""
    match = re.match(_OPENING, paragraph[:40].lower())
    return paragraph[match.end() :] if match else None


def is_room_to_write(text: str) -> bool:
    return re.fullmatch(_ROOM_TO_WRITE, text.lower().strip(), re.DOTALL) is not None


def starts_with_answer_comment(code: str) -> bool:
    """`# Solution` above some code, or the line that `%load solutions/a.py` leaves."""
    if not (match := _FIRST_COMMENT.match(code)) or is_room_to_write(match[2]):
        return False
    return is_answer_title(match[1]) or bool(re.match(rf"%load .*{_NAME}", match[1].lower()))


def writes_an_answer(code: str) -> bool:
    """Whether it has an answer among its strings, for Markdown or a widget to display."""
    titles = [re.sub("<[^<>]*>", "", title) for title in _SUMMARY.findall(code)]
    if "Accordion" in code or "Tab(" in code:
        titles += _STRING.findall(code)
    return bool(_ANSWER_IN_CODE.search(code)) or any(map(is_answer_title, titles))
