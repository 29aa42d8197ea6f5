"""Which `$…$` in a figure's label is TeX, and the label as a page shows it."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple, Self

if TYPE_CHECKING:
    from bokeh import models

    from cutline.tex.mathml import Math

    #: What an author may give wherever a figure shows words.
    Text = str | models.PlainText
else:
    Text = str

# Unpadded, after no Latin letter or digit, and not before a digit as in "$5-$10".
_CANDIDATE = re.compile(r"(?<![A-Za-z0-9\\])\$(?!\s)((?:[^$\\]|\\.)+)(?<!\s)\$(?![0-9])")


class PlainText(str):
    """A label that is never TeX. Unlike Bokeh's class of this name, it is also a string."""

    def __new__(cls, text: object) -> Self:
        return super().__new__(cls, text)

    @property
    def text(self) -> str:
        return str.__str__(self)


class Piece(NamedTuple):
    """Plain text, or with `math` the TeX between two dollars."""

    text: str
    math: "Math | None" = None


class TexLabel(str):
    """A label that holds TeX. As a string it is a plain line, for attributes and messages."""

    html: str
    #: Those that the math font must have.
    characters: frozenset[str]


def is_plain_text(value: object) -> bool:
    return type(value).__name__ == "PlainText"  # ours or Bokeh's, which is slow to import


def written(label: object) -> str:
    """The label with its dollars."""
    return str(getattr(label, "text", "") if is_plain_text(label) else label)


def pieces(label: object) -> list[Piece]:
    """A `PlainText` is never TeX, and `$$…$$` is left to Bokeh."""
    text = written(label)
    if is_plain_text(label) or "$" not in text or "$$" in text:
        return [Piece(text)]
    from cutline.tex.label import label_math  # most figures need not load the converter

    found: list[Piece] = []
    done = start = 0
    while match := _CANDIDATE.search(text, start):
        if _is_balanced(match[1]) and (math := label_math(match[1])):
            found += [_between(text[done : match.start()]), Piece(match[1], math)]
            done = start = match.end()
        else:
            start = match.start() + 1
    if not found:
        return [Piece(text)]
    return [piece for piece in (*found, _between(text[done:])) if piece.text]


def as_label(label: object) -> str:
    """A `TexLabel` if it holds TeX, else a string that is not TeX."""
    if isinstance(label, TexLabel) or (type(label) is str and "$" not in label):
        return label
    return label_of(pieces(label))


def label_of(parts: Sequence[Piece]) -> str:
    if not any(part.math for part in parts):
        text = "".join(part.text for part in parts)
        return PlainText(text) if "$" in text else text
    shown = TexLabel("".join(part.math.text if part.math else part.text for part in parts))
    shown.html = "".join(part.math.markup if part.math else escape(part.text) for part in parts)
    shown.characters = frozenset("".join(part.math.text for part in parts if part.math))
    return shown


def math_characters(labels: Iterable[str]) -> set[str]:
    return set[str]().union(*(each.characters for each in labels if isinstance(each, TexLabel)))


def for_runtime(labels: Iterable[str]) -> list[str | dict[str, str]]:
    return [{"text": x, "html": x.html} if isinstance(x, TexLabel) else x for x in labels]


def _between(text: str) -> Piece:
    return Piece(text.replace("\\$", "$"))


def _is_balanced(tex: str) -> bool:
    """Any bracket closes any other, as in the interval [0, 1)."""
    depth = 0
    for bracket in re.findall(r"[()\[\]{}]", tex):
        depth += 1 if bracket in "([{" else -1
        if depth < 0:
            return False
    return depth == 0
