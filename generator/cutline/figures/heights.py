"""Estimates, in CSS pixels, of the room that `figure.css` gives a figure's controls."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from cutline.figures.compiled import ControlView
from cutline.text import display_width

_LINE = 32
_BOX = 16  # the margin and padding round all of them
_LETTER = 7
_MARK = 32  # a radio button or checkbox, with its gaps
_LABELS_SHARE = 0.32


def controls_height(controls: Sequence[ControlView], width: int = 343) -> int:
    lines = 0
    for inline, run in groupby((c for c in controls if not c.hidden), lambda c: c.inline):
        if inline:
            lines += _lines((f"{c.label} {c.texts[-1]}" for c in run), width - _BOX)
        else:
            beside = math.floor(width * (1 - _LABELS_SHARE))
            lines += sum(_lines(c.texts, beside) if c.kind == "choice" else 1 for c in run)
    return lines and _BOX + _LINE * lines


def _lines(texts: Iterable[str], width: int) -> int:
    lines = room = 0
    for text in texts:
        needed = _MARK + _LETTER * display_width(text)
        if needed > room:
            lines, room = lines + 1, width
        room -= needed
    return lines
