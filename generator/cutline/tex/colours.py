"""Colours by their LaTeX name, their CSS name or their value."""

import re

from cutline.tex import mathml
from cutline.tex.tokens import TexError
from cutline.tex.tree import Node, Nodes, argument, option, source

_HEX = re.compile(r"(?:#|(?=.*\d))([0-9a-f]{6})|#([0-9a-f])([0-9a-f])([0-9a-f])", re.IGNORECASE)
_STYLE = re.compile(r"#[0-9A-F]{6}")


def take_colour(rest: Nodes, owner: Node) -> str:
    """Read `[model]{colour}` as `#RRGGBB`, or as a name that is left to the browser."""
    model = option(rest)
    text = source(argument(rest, owner)).replace(" ", "").replace("\\#", "#")
    if match := _HEX.fullmatch(text):
        return "#" + (match[1] or match[2] * 2 + match[3] * 2 + match[4] * 2)
    is_name = text.isascii() and text.isalpha() and not model
    if re.fullmatch(r"[\w.,]{1,40}", text) and (model or "a").isalpha():
        try:
            probe = f"\\color[{model}]{{{text}}}x" if model else f"\\color{{{text}}}x"
            if known := _STYLE.search(mathml.convert(probe, False).markup):
                return known[0]
        except TexError:
            if is_name:
                return text
    hint = "use a name such as red, or a value such as #c8500a"
    raise TexError(f"'{text}' is not a colour", owner.at, hint)


def tinted(colour: str) -> str:
    return f'<mrow class="tint" style="--tint:{colour}">'
