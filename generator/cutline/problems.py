"""What went wrong, where, and how to mend it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from cutline.suffixes import format_of

Severity = Literal["error", "warning", "notice"]

#: A notebook's lines are numbered as if each cell had this many, so that one number gives both.
CELL_LINES = 1_000_000


def line_in_cell(cell: int, line: int) -> int:
    """Both count from 1."""
    return cell * CELL_LINES + line


def cell_and_line(file: str, line: int) -> tuple[int, int]:
    """The cell is 0 for a line of the file itself."""
    return divmod(line, CELL_LINES) if format_of(file) == "notebook" else (0, line)


def place(file: str, line: int) -> str:
    cell, line = cell_and_line(file, line)
    if cell:
        return f"{file}:cell {cell}:{line}"
    return f"{file}:{line}" if line else file


@dataclass(frozen=True, order=True)
class Problem:
    """One finding. `--strict` makes errors of warnings, but not of notices.

    `line` counts from 1; 0 means the file as a whole. `excerpt` is source text, shown as it is.
    """

    file: str
    line: int
    message: str
    hint: str = ""
    severity: Severity = "error"
    excerpt: str = ""
    #: How often it was found, if it is of a kind that is reported only where it first stands.
    count: int = 0

    @property
    def place(self) -> str:
        return place(self.file, self.line)

    def __str__(self) -> str:
        times = f" ({self.count:,} times; this is the first)" if self.count > 1 else ""
        lines = [f"{self.place}: {self.severity}: {self.message}{times}"]
        lines += [f"    {line}" for line in self.excerpt.splitlines()]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)


@dataclass(frozen=True)
class Message:
    """What a `Problem` says, from code that does not know the place."""

    text: str
    hint: str = ""
    severity: Severity = "error"

    def at(self, file: str, line: int) -> Problem:
        return Problem(file, line, self.text, self.hint, self.severity)


class Refusal(Exception):
    """Raised with a message, for a caller that knows its place."""

    def __init__(self, text: str, hint: str = "", severity: Severity = "error") -> None:
        super().__init__(text, hint, severity)
        self.message = Message(text, hint, severity)


class ContentError(Exception):
    """Raised where work cannot go on; the command prints the problems and exits with 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class CallError(Exception):
    """The command was called wrongly; it prints the message and exits with 2."""


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def tallied(problems: Iterable[Problem]) -> list[Problem]:
    """`problems`, with the counted ones that say the same merged into the first of them."""
    single: list[Problem] = []
    counted: dict[tuple[str, Severity], Problem] = {}
    for problem in problems:
        kind = (problem.message, problem.severity)
        if not problem.count:
            single.append(problem)
        elif first := counted.get(kind):
            counted[kind] = replace(first, count=first.count + problem.count)
        else:
            counted[kind] = problem
    return [*single, *counted.values()]


def suggest(word: str, known: Iterable[str], noun: str) -> str:
    """A hint for an unknown name: the nearest of `known`, else all of them."""
    from difflib import get_close_matches

    names = list(known)
    if close := get_close_matches(word, names, n=1):
        return f"did you mean '{close[0]}'?"
    return f"the {noun} are: {', '.join(names)}" if names else f"there are no {noun}"
