"""`subequations`, taken apart into its labels and the formulas and words that it holds."""

import re
from typing import NamedTuple

from cutline.tex.environments import DISPLAYS
from cutline.tex.output import Mark
from cutline.tex.tokens import TexError

_SIGN = re.compile(r"\\(begin|end|label)\s*\{([^{}]*)\}|\\.|(%.*)")


class Piece(NamedTuple):
    text: str
    at: int
    is_formula: bool  # else it stands between the formulas


def split_group(tex: str) -> tuple[list[Mark], list[Piece]] | None:
    """None unless `tex` has such a group. Raises `TexError`."""
    labels, pieces, groups = [], [], []
    start = depth = 0

    def cut(stop: int, resume: int, is_formula: bool = False) -> None:
        nonlocal start
        if tex[start:stop].strip():
            pieces.append(Piece(tex[start:stop], start, is_formula))
        start = resume

    for sign in _SIGN.finditer(tex):
        command, name = sign[1], (sign[2] or "").strip()
        if name == "subequations" and command != "label":
            groups.append((command, sign.start()))
            cut(*sign.span())
        elif name.removesuffix("*") in DISPLAYS and command != "label":
            if command == "begin" and not depth:
                cut(sign.start(), sign.start())
            depth += 1 if command == "begin" else -1
            if not depth:
                cut(sign.end(), sign.end(), is_formula=True)
        elif not depth and (command == "label" or sign[3]):
            labels += [Mark(r"\label", name, sign.start())] if command else []
            cut(*sign.span())
    cut(len(tex), len(tex), is_formula=True)
    if not groups:
        return None
    if depth or [command for command, _ in groups] != ["begin", "end"]:
        hint = "end it, and each environment in it, before another starts"
        raise TexError(r"\begin{subequations} is not closed rightly", groups[0][1], hint)
    if not any(piece.is_formula for piece in pieces):
        pieces = [piece._replace(is_formula=True) for piece in pieces]
    return labels, pieces
