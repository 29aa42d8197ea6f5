"""Otter's blocks, which a raw cell or an `otter` fence opens and closes, and which span cells."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.private.graders import OTTER_TEXT_STUB
from cutline.notes.private.marks import Reason

_BOUNDARY = re.compile(
    r"\s*#\s*(?:(begin|end)\s+(question|prompt|solution|tests)\b|assignment\s+config)",
    re.IGNORECASE,
)
#: Before version 4, a plain fence had the settings and a first comment marked each test.
OLD_SETTINGS = re.compile(r"\s*BEGIN (?:QUESTION|ASSIGNMENT)\s*\n")
_OLD_TEST = re.compile(r"\s*#+\s*test\s*#*\s*\n", re.IGNORECASE)
_HIDDEN_TEST = re.compile(
    r"\s*#+\s*hidden\s*tests?\s*#*\s*\n|.*# *BEGIN TEST CONFIG", re.IGNORECASE
)
_IGNORED = re.compile(r"#+\s*ignore", re.IGNORECASE)
_OLD_SOLUTION = re.compile(r"(?:<strong>|\*\*)solution:?(?:</strong>|\*\*)", re.IGNORECASE)


@dataclass
class Otter:
    """How far a note has come."""

    is_used: bool = False
    is_old: bool = False
    block: str = ""  # the open one inside a question
    seed: tuple[str, str] | None = None
    wants_stub: bool = False  # for a written answer


def otter_of(context: Context) -> Otter:
    otter: Otter = context.memory.setdefault("otter", Otter())
    return otter


def is_boundary(text: str) -> bool:
    return bool(_BOUNDARY.match(text))


def boundary(text: str, first: int, last: int, context: Context) -> list[Token] | None:
    """What stands for a raw cell, if it is Otter's."""
    if not ((match := _BOUNDARY.match(text)) or OLD_SETTINGS.match(text)):
        return None
    otter = otter_of(context)
    otter.is_used = context.builder.is_graded = True
    otter.is_old = not match
    seed = dict(re.findall(r"(?m)^ +(variable|student_value): *(\w+)", text))
    if len(seed) == 2:
        otter.seed = (seed["variable"], seed["student_value"])
    context.builder.withhold_lines("grader's setting", first, last)
    opens, name = (
        ((match[1] or "").lower() == "begin", (match[2] or "").lower()) if match else (0, "")
    )
    if name in ("", "question"):
        otter.block, otter.wants_stub = "", bool(re.search(r"(?im)^manual: *true", text))
        return []
    otter.block = name if opens else ""
    otter.wants_stub &= name != "prompt"
    if name == "prompt":
        return []
    stub = OTTER_TEXT_STUB if otter.wants_stub else ""
    return [tokens.region(name, first, last, {"stub": stub} if opens else None)]


def reason_against(source: str, context: Context) -> Reason | None:
    """Why Otter gives students nothing of a cell. Public tests stand only in its metadata."""
    otter = otter_of(context)
    if otter.block == "tests" or _HIDDEN_TEST.match(source):
        return "hidden test"
    if otter.is_old and _OLD_TEST.match(source):
        return "hidden test"
    return "grader's setting" if otter.is_used and _IGNORED.match(source) else None


def is_old_solution(source: str, context: Context) -> bool:
    return otter_of(context).is_old and bool(_OLD_SOLUTION.search(source))
