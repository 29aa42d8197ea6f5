"""TeX outside a note, as in a figure's label."""

from functools import lru_cache

from cutline.tex.aliases import ALIASES
from cutline.tex.macros import Expander
from cutline.tex.mathml import Math
from cutline.tex.rewriter import render
from cutline.tex.tokens import TexError


@lru_cache(maxsize=512)
def label_math(tex: str) -> Math | None:
    """`tex`, given without dollars, as one inline formula. None if it is not TeX, or if it needs
    a note around it, as a number or a reference does."""
    try:
        rendered = render(tex, False, Expander(dict(ALIASES)))
    except TexError:
        return None
    return None if rendered.display or rendered.inserts else rendered.math
