"""Sub-questions as Pandoc also lets them be written: `a.` and `a)`."""

from string import ascii_lowercase

from cutline.notes.blocks.lettered_lists import lettered_lists
from cutline.notes.syntax import BlockRule, Dialect

FANCY_LISTS = Dialect(
    "fancy lists", (BlockRule("fancy list", ascii_lowercase, lettered_lists("", "[.)]")),)
)
