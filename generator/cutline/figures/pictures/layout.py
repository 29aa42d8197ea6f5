"""Giving all of a picture's states one size, which holds whatever any of them draws."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from cutline.figures.compiled import ID_TOKEN
from cutline.figures.pictures.panel import Picture
from cutline.figures.pictures.svg import Box, Drawing, for_file
from cutline.problems import Message

#: In pixels: the page's column on a phone and at most, and the least size of legible text.
PHONE, _COLUMN, LEGIBLE = 343, 768, 11
_TOLERATED = 1.1  # text may be this much too small, before the picture scrolls instead
_HALF_COLUMN = 378
_LEAST_BESIDE = 260
_ALWAYS_WIDE = 600  # a panel of this width shows the picture as its author laid it out
_HINT = "a picture is shapes, text and embedded images, with styles that do not change"


class Views(NamedTuple):
    """One state. A plot whose text would be too small on a phone is also laid out narrow."""

    wide: Drawing
    narrow: Drawing | None = None

    def shared(self) -> "Views":
        return Views(self.wide.shared(), self.narrow and self.narrow.shared())


class _Frame:
    """The `<svg>` element that one view of every state goes in."""

    def __init__(self, drawings: Sequence[Drawing], kind: str) -> None:
        self._kind, self._drawings = kind, drawings
        self._box = box = Box.around([drawing.box for drawing in drawings])
        self._view = f'viewBox="{box.left:.6g} {box.top:.6g} {box.width:.6g} {box.height:.6g}"'
        self.width = max(1, round(box.width * max(drawing.scale for drawing in drawings)))
        text_size = min((d.text_size for d in drawings if d.text_size), default=0)
        self.legible_width = round(box.width * LEGIBLE / text_size) if text_size else 0

    def height_at(self, width: int) -> int:
        return max(1, round(min(width, self.width) * self._box.height / self._box.width))

    def in_page(self, state: int, description: str) -> str:
        size = f'width="{self.width}" height="{self.height_at(self.width)}"'
        too_small = self.legible_width > PHONE * _TOLERATED
        least = f' style="--least:{self.legible_width}px"' if too_small else ""
        markup = self._drawings[state].markup.replace(ID_TOKEN, ID_TOKEN + self._kind[0])
        label = f' role="img" aria-label="{escape(description)}"' if description else ""
        return f'<svg class="{self._kind}" {self._view} {size}{least}{label}>{markup}</svg>'

    def in_file(self, state: int, width: int, height: int) -> str:
        markup = for_file(self._drawings[state].markup)
        return f'<svg {self._view} width="{width}" height="{height}">{markup}</svg>'


def picture_of(
    states: Sequence[Views], controls: Sequence[str], first: int, descriptions: Sequence[str] = ()
) -> Picture:
    said = descriptions or [""] * len(states)
    wide = _Frame([views.wide for views in states], "wide")
    frames = [wide]
    if any(views.narrow for views in states):
        frames.append(_Frame([views.narrow or views.wide for views in states], "narrow"))
    narrow_below = min(wide.legible_width, _ALWAYS_WIDE)

    def frame_at(width: int) -> _Frame:
        return frames[-1] if width < narrow_below else wide

    least = max(frames[-1].legible_width, min(frames[-1].width, _LEAST_BESIDE))
    least = min(least, _COLUMN)
    left_out = sorted({name for views in states for name in views.wide.left_out})
    warning = Message(f"its picture is shown without {', '.join(left_out[:8])}", _HINT, "warning")
    return Picture(
        count=len(states),
        state=lambda number: "".join([frame.in_page(number, said[number]) for frame in frames]),
        controls=controls,
        first=first,
        width=min(wide.width, _COLUMN),
        height=wide.height_at(_COLUMN),
        least_width=least,
        height_beside=frame_at(_HALF_COLUMN).height_at(max(least, _HALF_COLUMN)),
        narrow_below=narrow_below,
        draw=lambda width, height: frame_at(width).in_file(first, width, height),
        messages=(warning,) if left_out else (),
        description=said[first],
    )
