"""Marks that mean the same in every figure, and words written beside what they name."""

from typing import Any

from cutline import palette

#: Where the controls now stand.
HERE: Any = {"size": 10, "color": palette.CURRENT, "line_color": palette.PAPER}
#: Where they would be best.
BEST: Any = {"marker": "star", "size": 17, "color": palette.ACCENT}
#: In pixels, for a plot that fits its texts to its width: it shares no row on a phone.
LEAST_WIDTH = 280
#: Small text that stays legible on top of a line.
BOXED: Any = {
    "anchor": "center",
    "text_font_size": "11px",
    "background_fill_color": palette.PAPER,
    "background_fill_alpha": 0.85,
}


def write(plot: Any, x: float, y: float, text: str, colour: str, anchor: str = "center") -> None:
    plot.text([x], [y], [text], text_color=colour, anchor=anchor, text_font_size="11px")
