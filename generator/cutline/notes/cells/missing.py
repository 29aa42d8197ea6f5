"""The box that stands for an output that cannot be shown."""

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.model import Word
from cutline.notes.slots import Passage


def missing_output(context: Context, line: int, why: str, message: str, hint: str) -> Token:
    """`why` is the key of the words that tell the reader. The author is warned with the rest.

    Warnings with the same message are counted, and given once.
    """
    tally(context, line, message, hint, "warning")
    html = f'<div class="missing-output">{context.builder.add(Word(why))}</div>\n'
    return tokens.written(lambda: Passage(html, ""), line)
