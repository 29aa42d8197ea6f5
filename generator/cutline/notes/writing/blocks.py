"""Making a `Block` of what stands between its start and its end."""

from dataclasses import replace
from difflib import get_close_matches

from cutline.notes.context import Context
from cutline.notes.kinds import QUIZ, Kind
from cutline.notes.model import Block, FigureRequest
from cutline.notes.private.answers import doubtful_names, is_answer_name
from cutline.notes.slots import Passage, keys_in, marker
from cutline.notes.tokens import BlockStart
from cutline.problems import suggest


def known_kind(context: Context, start: BlockStart, line: int) -> tuple[Kind, BlockStart]:
    """A kind that the table lacks becomes a note, with its name in the title."""
    kinds = context.options.kinds
    if isinstance(start.kind, Kind):
        return start.kind, start
    if kind := kinds.get((name := start.kind).lower()):
        return kind, start
    hint = suggest(start.kind.lower(), kinds, "kinds")
    context.builder.report(line, f"'{start.kind}' is not a kind of block", hint, "warning")
    with_answers = [name for name, one in kinds.items() if one.is_answer or name == QUIZ.name]
    title = f"{start.kind.capitalize()} {start.title}"
    if is_answer_name([start.kind], kinds) or doubtful_names([start.kind], kinds):
        # As a class, a name such as `answer-key` is omitted, and `myanswers` is asked about.
        start = replace(start, classes=(start.kind, *start.classes))
    elif get_close_matches(name.lower(), with_answers, 1, 0.75):
        context.doubt(line, f"the block '{start.kind}'", hint)
    return kinds["note"], replace(start, title=title)


def lift_figure(context: Context, tour: Block) -> None:
    """A tour's figure stands apart from its steps, wherever it was written."""
    slots, body = context.builder.slots, tour.body
    figures = [key for key in keys_in(body.html) if isinstance(slots.get(key), FigureRequest)]
    if len(figures) == 1:
        written = marker(figures[0])
        tour.lead = Passage(written, written)
        tour.body = Passage(body.html.replace(written, ""), body.text.replace(written, ""))
    else:
        message = f"a tour needs one figure block, and this one has {len(figures) or 'none'}"
        hint = "put one ```figure block inside it, beside the paragraphs that move it"
        tour.lead = context.builder.error(tour.line, message, hint, message, "div")
