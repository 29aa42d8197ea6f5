"""Other tools' spellings, translated into our own blocks, labels and references.

A note is read only in the dialects that it may need, so one with no foreign syntax pays nothing
but the search for their signs. What could be ordinary text is read only if a tool is evident.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pkgutil import resolve_name
from typing import Any

from cutline.notes.dialects.lines import ByType, Translation
from cutline.notes.dialects.signs import ANYWHERE, MAY_HAVE_FANCY_LIST, evident_tools
from cutline.notes.syntax import Dialect

_LISTS = ("definitions:DEFINITIONS", "definitions:DEFINITION_LISTS")
#: The dialects of each tool, by module and name, so that only those in use are imported.
_TOOLS = {
    "quarto": (
        "equations:QUARTO_EQUATIONS",
        "quarto.blocks:QUARTO",
        *_LISTS,
        "quarto.blocks:STRUCTURE",
        "unread:UNREAD_IN_QUARTO",
    ),
    "myst": (
        "equations:MYST_EQUATIONS",
        "myst.blocks:MYST",
        *_LISTS,
        "myst.blocks:STRUCTURE",
        "unread:UNREAD_IN_MYST",
    ),
    "mkdocs": _LISTS,
    "obsidian": ("obsidian:OBSIDIAN",),
}


def choose(
    markdown: str,
    meta: Mapping[str, Any],
    tools: Sequence[str],
    has_outputs: bool,
    is_notebook: bool = False,
) -> tuple[Dialect, ...]:
    """The dialects in which a note is read. `tools` are those that its folder or suffix shows."""
    is_in_book = "quarto" in tools or "myst" in tools
    evident = tools if is_in_book else [*tools, *evident_tools(markdown, meta)]
    names = [name for tool in evident for name in _TOOLS.get(tool, ())]
    if "quarto" in evident and MAY_HAVE_FANCY_LIST.are_in(markdown):
        names.append("quarto.fancy_lists:FANCY_LISTS")  # only then, as it slows down every line
    if is_notebook:
        names.append("jupyter:JUPYTER")
    # What a note includes, and the Markdown that its cells display, may need any of these.
    is_open = evident or has_outputs
    names += [name for name, signs in ANYWHERE.items() if is_open or signs.are_in(markdown)]
    if is_in_book:
        names.append("vocabulary:BOOKS")
    return _in_one_pass(tuple(dict.fromkeys(names))) if names else ()


@cache
def _in_one_pass(names: tuple[str, ...]) -> tuple[Dialect, ...]:
    """Single tokens are translated first, and then the runs of them that make larger blocks."""
    chosen: list[Dialect] = [resolve_name(f"{__name__}.{name}") for name in names]
    tables: list[Mapping[str, Translation]] = []
    for index, dialect in enumerate(chosen):
        if isinstance(dialect.translate, ByType):
            tables += dialect.translate.tables
            chosen[index] = replace(dialect, translate=None)
    return (Dialect("single tokens", translate=ByType(*tables)), *chosen)
