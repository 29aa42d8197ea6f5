"""Colours by their LaTeX name, their CSS name or their value."""

import re
from contextlib import suppress

from cutline.tex import mathml
from cutline.tex.tokens import TexError
from cutline.tex.tree import Node, Nodes, argument, option, source

_HEX = re.compile(r"(?:#|(?=.*\d))([0-9a-f]{6})|#([0-9a-f])([0-9a-f])([0-9a-f])", re.IGNORECASE)
_STYLE = re.compile(r"#[0-9A-F]{6}")
_MIXTURE = re.compile(r"(-*)([A-Za-z]+)((?:!\d{1,3}(?:\.\d*)?(?:![A-Za-z]+|$))*)")
#: The names that mean another colour in xcolor than in CSS. Only xcolor can mix them.
_XCOLOR = {
    "green": "#00FF00",
    "lime": "#BFFF00",
    "orange": "#FF8000",
    "brown": "#BF8040",
    "pink": "#FFBFBF",
    "purple": "#BF0040",
    "violet": "#800080",
    "darkgray": "#404040",
    "lightgray": "#BFBFBF",
}


def take_colour(rest: Nodes, owner: Node) -> str:
    """Read `[model]{colour}` as `#RRGGBB`, or as a name that is left to the browser."""
    model = option(rest)
    text = source(argument(rest, owner)).replace(" ", "").replace("\\#", "#")
    if match := _HEX.fullmatch(text):
        return "#" + (match[1] or match[2] * 2 + match[3] * 2 + match[4] * 2)
    if known := _known(text, model):
        return known
    if not model and (mixture := _MIXTURE.fullmatch(text)):
        with suppress(ValueError):
            return text if text.isalpha() else _mixed(*mixture.groups())
    hint = "use a name such as red, a tint such as red!50, or a value such as #c8500a"
    raise TexError(f"'{text}' is not a colour", owner.at, hint)


def _known(text: str, model: str | None = None) -> str:
    """The value that math-core gives it, if any."""
    if re.fullmatch(r"[\w.,]{1,40}", text) and (model or "a").isalpha():
        probe = f"\\color[{model}]{{{text}}}x" if model else f"\\color{{{text}}}x"
        with suppress(TexError):
            if known := _STYLE.search(mathml.convert(probe, False).markup):
                return known[0]
    return ""


def _mixed(minuses: str, first: str, steps: str) -> str:
    """xcolor's `red!30!blue` is 30% red and the rest blue, or white if no colour follows.

    A minus gives the complement. Raises `ValueError`.
    """
    from PIL.ImageColor import getrgb

    def channels(name: str) -> list[float]:
        return list(getrgb(_XCOLOR.get(name) or _known(name) or name))

    colour = channels(first)
    for percent, name in re.findall(r"!([\d.]+)!?([A-Za-z]*)", steps):
        share, other = min(float(percent) / 100, 1), channels(name or "white")
        colour = [share * a + (1 - share) * b for a, b in zip(colour, other, strict=True)]
    return "#" + "".join(f"{round(255 - c if len(minuses) % 2 else c):02X}" for c in colour)


def tinted(colour: str) -> str:
    return f'<mrow class="tint" style="--tint:{colour}">'
