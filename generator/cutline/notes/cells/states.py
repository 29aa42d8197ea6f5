"""A widget's states, each written as the outputs of a plain cell are."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from markdown_it.token import Token

from cutline.notes.cells.model import Output
from cutline.notes.cells.slots import State
from cutline.notes.context import Context
from cutline.notes.slots import Passage, joined
from cutline.notes.writing.footnotes import StateFootnotes
from cutline.notes.writing.writer import Writer


def written_states(
    states: Sequence[Sequence[Output]],
    tokens_of: Callable[[Sequence[Output]], list[Token]],
    context: Context,
) -> Passage:
    """Only the starting state has text, for search. One state's fault stops no build."""
    builder, footnotes = context.builder, context.footnotes
    known, builder.in_state = len(builder.problems), True
    markers: list[str] = []
    for outputs in states:
        context.footnotes = own = StateFootnotes(builder)
        writer = Writer(context)
        body = joined([*writer.write(own.extract(tokens_of(outputs))), *own.listed(writer.write)])
        body.html = f'<div class="displayed">{body.html}</div>'
        markers.append(builder.add(State(body, is_first=not markers)))
    context.footnotes, builder.in_state = footnotes, False
    builder.problems[known:] = (
        replace(problem, severity="warning") if problem.severity == "error" else problem
        for problem in builder.problems[known:]
    )
    return Passage("".join(markers), markers[0])
