"""What the commands print: progress, problems and summaries."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any, get_args

import click

from cutline.jobs.scheduler import Progress
from cutline.notes.private.marks import Reason
from cutline.problems import Problem

if TYPE_CHECKING:
    from cutline.outputs.build import Report

_COLOURS = {"error": "red", "warning": "yellow", "notice": "blue"}
# A build that is over sooner says nothing until its summary.
_BAR_AFTER = 0.5
_FIRST_LINE_AFTER = 2.0  # and each wait is twice the last, so that a long log has few
_LONGEST_SILENCE = 120.0


def print_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        word = f" {problem.severity}:"
        coloured = click.style(word, fg=_COLOURS[problem.severity], bold=True)
        click.echo(str(problem).replace(word, coloured, 1), err=True)


def summary(report: "Report", outcome: str, seconds: float | None = None) -> str:
    counts = Counter(problem.severity for problem in report.problems)
    parts = [count(report.notes, "note"), count(report.figures, "figure")]
    parts += [count(counts[kind], kind) for kind in ("error", "warning") if counts[kind]]
    took = "" if seconds is None else f" ({seconds:.1f} s)"
    return f"{', '.join(parts)}: {outcome}{took}\n{withheld(report)}"


def withheld(report: "Report") -> str:
    counts = Counter(one.reason for one in set(report.withheld))
    parts = [count(counts[reason], reason) for reason in get_args(Reason) if counts[reason]]
    return f"withheld: {', '.join(parts) or 'nothing'}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar on a terminal, and a plain line now and then elsewhere."""
    last, said, wait = monotonic(), "", _FIRST_LINE_AFTER
    bar: Any = None

    def lines(what: str, done: int, total: int) -> None:
        nonlocal last, said, wait
        line = f"{what}: {done:,} of {total:,}"
        if done < total and line != said and monotonic() - last >= wait:
            last, said, wait = monotonic(), line, min(2 * wait, _LONGEST_SILENCE)
            click.echo(line, err=True)

    def draw(what: str, done: int, total: int) -> None:
        nonlocal bar
        if bar is None and monotonic() - last >= _BAR_AFTER:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
            bar.add_task(what)
        if bar is not None:
            bar.update(bar.task_ids[0], description=what, completed=done, total=total)

    show = draw if sys.stderr.isatty() else lines
    with ExitStack() as stack:
        yield lambda what, done, total: (show if total else remarks)(what, done, total)


def remarks(what: str, _done: int, total: int) -> None:
    """A `Progress` that counts nothing."""
    if not total:
        print(what, file=sys.stderr)  # which a bar that is showing puts above itself
