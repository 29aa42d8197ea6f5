"""Printed text as a terminal would be left showing it."""

import re
from typing import TYPE_CHECKING

from cutline.notes.slots import Passage
from cutline.notes.writing.markup import escape

if TYPE_CHECKING:
    from rich.style import Style
    from rich.text import Text

_MOVEMENT = re.compile(r"(\r|\n|\x08+|\x1b\[\d{0,4}[AF])")
_NOT_COLOUR = re.compile(r"\x1b(?:\][^\x07\x1b]*(?:\x07|\x1b\\)|\[[0-9;?]*[A-Za-ln-z]|\(B)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def screen_lines(text: str) -> list[Passage]:
    """Without the empty lines at either end."""
    rows = "\n".join(_rows(text)).rstrip().lstrip("\n")
    if "\x1b" not in rows:
        plain = _CONTROL.sub("", rows)
        return [Passage(escape(row), row) for row in plain.split("\n")] if plain else []
    from rich.ansi import AnsiDecoder

    decoder = AnsiDecoder()
    return [_coloured(decoder.decode_line(row)) for row in _NOT_COLOUR.sub("", rows).split("\n")]


def _rows(text: str) -> list[str]:
    """A progress bar returns to the start of its line, or goes up to it, and writes it again."""
    rows, at, starts_again = [""], 0, False
    pieces = _MOVEMENT.split(text)
    for movement, written in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if movement.startswith("\x08"):
            rows[at] = rows[at][: -len(movement)]
        elif movement:
            starts_again = True
            if movement == "\n":
                at += 1
                rows += [""] if at == len(rows) else []
            elif movement != "\r":
                at = max(0, at - int(movement[2:-1] or 1))
        if written:
            rows[at] = written if starts_again else rows[at] + written
            starts_again = False
    return rows


def _coloured(line: "Text") -> Passage:
    """The decoder's spans follow one another, and none lies in another."""
    html, at, plain = "", 0, line.plain
    for start, end, style in line.spans:
        if not isinstance(style, str) and (classes := _classes(style)):
            html += f'{escape(plain[at:start])}<span class="{classes}">'
            html += f"{escape(plain[start:end])}</span>"
            at = end
    return Passage(_CONTROL.sub("", html + escape(plain[at:])), _CONTROL.sub("", plain))


def _classes(style: "Style") -> str:
    """Of eight colours, which the theme makes legible on light and on dark paper."""
    from rich.color import ColorSystem

    classes = ["ansi-bold"] if style.bold else []
    if style.color and not style.color.is_default:
        classes.append(f"ansi-{(style.color.downgrade(ColorSystem.STANDARD).number or 0) % 8}")
    if style.bgcolor and not style.bgcolor.is_default:
        classes.append("ansi-marked")
    return " ".join(classes)
