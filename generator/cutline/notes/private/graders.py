"""The marks of nbgrader and Otter inside one cell's code, and the stubs that they leave."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from cutline.notes.private.marks import Reason

TEXT_STUB = "YOUR ANSWER HERE"
OTTER_TEXT_STUB = "_Type your answer here, replacing this text._"
_CODE_STUBS = {
    "python": "# YOUR CODE HERE\nraise NotImplementedError()",
    "r": "# YOUR CODE HERE\nfail()",
    **dict.fromkeys(("matlab", "octave"), "% YOUR CODE HERE\nerror('No Answer Given!')"),
    **dict.fromkeys(("java", "javascript", "c", "c++", "rust", "scala"), "// YOUR CODE HERE"),
}
#: The regions that no edition has.
NEVER: dict[str, Reason] = {
    "HIDDEN TESTS": "hidden test",
    "MARK SCHEME": "mark scheme",
    "IGNORE": "grader's setting",
    "PLUGIN": "grader's setting",
}
_NAMES = "SOLUTION|HIDDEN TESTS|MARK SCHEME|IGNORE|PLUGIN|PROMPT"
# In capitals, as the graders have it, a mark counts anywhere in a comment.
_MARK = re.compile(
    rf"(?:#|//|%|--|/\*|^\W*+).*?\b(BEGIN|END) ({_NAMES})\b( NO PROMPT)?"
    rf"|(?i:^\s*(?:#|//|%|--)\W*(BEGIN|END) +({_NAMES})\W*$)"
)
_SIGN = re.compile("SOLUTION|AUTOTEST|(?i:(?:BEGIN|END) [SHMPI])")
_FIXED_SPACE = re.compile(rf"\xa0(?=BEGIN|END|NO\b|{_NAMES.replace(' ', '|')})")
_SOLUTION_LINE = re.compile(r"(\s*+)(.*?) *# ?SOLUTION( NO PROMPT)?\b.*")
_ASSIGNMENT = re.compile(r"(?:[\w.$]+(?:\[[^=]*\]|\([\w.$]*\)(?= *<-))*(?:, *)?)+ *(?:=(?!=)|<-)")
_AUTOTEST = re.compile(r"\s*#+ *(?:HASHED )?AUTOTEST\b")


class Role(NamedTuple):
    """What a cell's metadata, or the Otter block round it, says of it."""

    is_solution: bool = False
    is_otter: bool = False
    is_nbgrader: bool = False
    is_released: bool = False  # it comes from a student's version that nbgrader wrote
    #: The variable whose value Otter keeps from students, and the value that they get.
    seed: tuple[str, str] | None = None


@dataclass
class Graded:
    """Lines count from 0."""

    #: Without what no edition has.
    solved: list[str] = field(default_factory=list)
    #: The same with empty lines in its place, so that an error has its true line.
    runnable: list[str] = field(default_factory=list)
    #: What a student starts from.
    stubbed: list[str] = field(default_factory=list)
    has_solution: bool = False
    removed: list[tuple[Reason, int]] = field(default_factory=list)
    #: A region that is never closed, and so runs to the end, or an end that has no start.
    unpaired: tuple[str, int] | None = None


def with_plain_spaces(text: str) -> str:
    """A mark that was pasted from a web page may have fixed spaces between its words."""
    return _FIXED_SPACE.sub(" ", text) if "\xa0" in text else text


def has_marks(code: str) -> bool:
    return bool(_SIGN.search(with_plain_spaces(code))) and graded(
        code, "", Role()
    ).stubbed != _lines(code)


def _lines(code: str) -> list[str]:
    return with_plain_spaces(code).removesuffix("\n").split("\n")


def graded(code: str, language: str, role: Role) -> Graded:
    result = Graded()
    regions: dict[str, int] = {}  # the open ones, with the line of each
    is_otter = role.is_otter or (not role.is_nbgrader and "### BEGIN" not in code)
    for number, line in enumerate(_lines(code)):
        if role.seed and (given := re.match(rf"\s*{role.seed[0]} *(?:=|<-) *(?!=)", line)):
            line = given[0] + role.seed[1]
        solved, stubbed = [line], [line]
        if _SIGN.search(line) and (mark := _MARK.search(line)):
            solved, stubbed = [], []
            name = (mark[2] or mark[5]).upper()
            if (mark[1] or mark[4]).upper() == "END":
                if regions.pop(name, None) is None:
                    result.unpaired = (f"END {name}", number)
            else:
                if name in NEVER:
                    result.removed.append((NEVER[name], number))
                elif name == "SOLUTION" and not regions:
                    result.has_solution = True
                    stubbed = [] if mark[3] else _stub(line, language, is_otter)
                regions.setdefault(name, number)
        elif regions.keys() & NEVER.keys():
            solved, stubbed = [], []
        elif "SOLUTION" in regions:
            stubbed = []
        elif "PROMPT" in regions:
            solved = []
        elif _AUTOTEST.match(line) or (role.is_otter and line.rstrip().endswith("# IGNORE")):
            solved, stubbed = [], []
            result.removed.append(("grader's setting", number))
        elif role.is_otter and line.rstrip().endswith("# SEED"):
            stubbed = []
        elif (
            "SOLUTION" in line
            and (match := _SOLUTION_LINE.fullmatch(line))
            and match[2].strip("# ")
        ):
            result.has_solution = True
            solved = [match[1] + match[2]]
            stubbed = [] if match[3] else [match[1] + _line_stub(match[2], language)]
        result.solved += solved
        result.runnable += solved or [""]
        result.stubbed += stubbed
    for name, number in regions.items():
        result.unpaired = (f"BEGIN {name}", number)
    is_stub = role.is_released and "YOUR CODE HERE" in code
    if (role.is_solution and not result.has_solution and not is_stub) or (
        result.unpaired and result.unpaired[0] == "END SOLUTION"
    ):
        result.has_solution, result.stubbed = True, _stub("", language, role.is_otter)
    return result


def _stub(line: str, language: str, is_otter: bool) -> list[str]:
    """Indented as `line` is."""
    stub = _CODE_STUBS.get(language, "# YOUR CODE HERE")
    if is_otter:
        stub = "..." if language == "python" else stub.partition("\n")[0]
    indent = line[: len(line) - len(line.lstrip())]
    return [indent + text for text in stub.split("\n")]


def _line_stub(code: str, language: str) -> str:
    """An assignment keeps the name that it gives."""
    target = _ASSIGNMENT.match(code)
    if language == "r":
        return f"{target[0]} NULL # YOUR CODE HERE" if target else "# YOUR CODE HERE"
    return f"{target[0]} ..." if target else "..."
