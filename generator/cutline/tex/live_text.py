r"""The text of a formula with `\live`, whose numbers only the page has."""

from collections.abc import Sequence
from itertools import accumulate

from cutline.tex.output import Insert, Live, fill_text

_READOUT = "\4"
_BETWEEN_SIDES = "=≈<>≤≥≠,; \1"  # the last starts the marker of a row's number
_DEPTHS = {**dict.fromkeys("([{", 1), **dict.fromkeys(")]}", -1)}


def without_readouts(text: str, inserts: Sequence[Insert]) -> str:
    """A side that has one is left out, or is "…" where the rest needs it. Other markers stay."""
    markers = [_READOUT if isinstance(one, Live) else f"\1{i}\2" for i, one in enumerate(inserts)]
    if _READOUT not in markers:
        return text
    text, pieces = fill_text(text, markers), [""]
    for character, depth in zip(text, accumulate(_DEPTHS.get(c, 0) for c in text), strict=True):
        if character in _BETWEEN_SIDES and depth <= 0:
            pieces += [character, ""]
        else:
            pieces[-1] += character
    signs, kept = ["", *pieces[1::2], ""], [""]
    for before, side, after in zip(signs, pieces[::2], signs[1:], strict=False):
        if _READOUT not in side:
            kept.append(before + side)
        elif before != "=" or not (after == "=" or kept[-1].startswith("=")):
            kept.append(f"{before}…")
    return "".join(kept)
