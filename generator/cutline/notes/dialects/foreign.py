"""Messages about what other tools write and we do not read: one for each kind, with a count."""

from dataclasses import replace

from cutline.notes.context import Context
from cutline.notes.model import place_of
from cutline.problems import Problem, Severity


def tally(
    context: Context, line: int, message: str, hint: str = "", severity: Severity = "notice"
) -> None:
    """Messages with the same words are merged into the first, over the whole site."""
    builder = context.builder
    place = place_of(line, builder.file, builder.included)
    counted: dict[str, int] = context.memory.setdefault("tallies", {})  # indices of problems
    if (index := counted.get(message)) is None:
        counted[message] = len(builder.problems)
        builder.problems.append(Problem(*place, message, hint, severity, count=1))
    else:
        known = builder.problems[index]
        first = place[1] if place[0] == known.file and place[1] < known.line else known.line
        builder.problems[index] = replace(known, line=first, count=known.count + 1)


def unknown(context: Context, line: int, what: str, shown: str = "its content is kept") -> None:
    """A warning, unless only the note's own text suggests the tool, as then we may be wrong."""
    severity: Severity = "warning" if context.options.tools else "notice"
    tally(context, line, f"{what} is not known, so {shown} as it is", "", severity)


def other_site(context: Context, line: int) -> None:
    hint = "write a link with the full URL"
    tally(context, line, "a reference to another site is shown as text", hint)


def linked_page(context: Context, line: int, url: str) -> str:
    """The Markdown that stands for an embedded page, which would not work offline."""
    tally(context, line, "an embedded page is shown as a link to it")
    return f"<{url}>" if "://" in url else f"[{url}](<{url}>)"
