"""Other tools' spellings, translated into our own blocks, labels and references.

A note is read only in the dialects that it may need, so one with no foreign syntax pays nothing
but the search for their signs. What could be ordinary text is read only if a tool is evident.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cutline.notes.dialects.callouts import CALLOUTS
from cutline.notes.dialects.cells import CELLS
from cutline.notes.dialects.definitions import DEFINITIONS
from cutline.notes.dialects.equations import MYST_EQUATIONS, QUARTO_EQUATIONS
from cutline.notes.dialects.latex import LATEX
from cutline.notes.dialects.lines import without_fenced_code
from cutline.notes.dialects.mkdocs import MKDOCS
from cutline.notes.dialects.myst import MYST
from cutline.notes.dialects.obsidian import OBSIDIAN
from cutline.notes.dialects.quarto import QUARTO
from cutline.notes.dialects.references import CROSS_REFERENCES, PREFIXES
from cutline.notes.dialects.unread import DIAGRAMS, UNREAD
from cutline.notes.dialects.vocabulary import BOOKS
from cutline.notes.syntax import Dialect

#: The dialects of each tool.
_TOOLS: dict[str, tuple[Dialect, ...]] = {
    "quarto": (QUARTO_EQUATIONS, QUARTO, DEFINITIONS),
    "myst": (MYST_EQUATIONS, MYST, DEFINITIONS),
    "mkdocs": (DEFINITIONS,),
    "obsidian": (OBSIDIAN,),
}
#: What a note of one tool holds outside code, and no other note does.
_EVIDENCE = {
    "quarto": re.compile(
        rf"^[ \t>]*(?::::+ *\{{[^}}\n]*(?:#(?:{PREFIXES})-|\.callout|\.panel-tabset|\.content-)"
        r"|:::+ *(?:\{ *#|callout|panel-tabset)|```+ *\{=\w+\})",
        re.MULTILINE,
    ),
    "myst": re.compile(
        r"^[ \t>]*(?:(?:```|~~~|:::)[`~:]* *\{(?:prf:\w+|code-(?:cell|block)|admonition|dropdown"
        r"|(?:exercise|solution)-start|tab-set|figure|image|math|include|seealso|hint)\}"
        r"|(?:```|~~~)[`~]* *\{(?:note|tip|important|warning|caution|exercise|solution)\}"
        r"|:::+ *\{[\w-]+\}.*\n[ \t]*:(?:label|name|class): |\([\w:.-]+\)=[ \t]*$)"
        r"|(?<!`)\{(?:eq|ref|numref|doc|cite(?::\w+)?|prf:ref|download)\}`[^`\s]",
        re.MULTILINE,
    ),
}
_MAY_BE_EVIDENCE = ("`{", "` {", "~{", ":::", "}`", ")=\n")


class _Anywhere(NamedTuple):
    """A dialect that cannot be mistaken for ordinary text."""

    dialect: Dialect
    signs: tuple[str, ...]  # a note that needs it holds one of these


_ANYWHERE = (
    _Anywhere(QUARTO_EQUATIONS, ("#eq-", "#eq:")),
    _Anywhere(CROSS_REFERENCES, ("@",)),
    _Anywhere(CELLS, ("`{", "` {")),
    _Anywhere(CALLOUTS, ("[!",)),
    _Anywhere(LATEX, ("\\begin{",)),
    _Anywhere(MKDOCS, ("!!!", "???", '= "', '=+ "')),
    _Anywhere(UNREAD, ("\\\\(", "\\\\[", "%%", "{{", "![[", "8<-", *(f"`{n}" for n in DIAGRAMS))),
)


def choose(
    file: str, markdown: str, meta: Mapping[str, Any], tools: Sequence[str]
) -> tuple[Dialect, ...]:
    """The dialects in which a note is read. `tools` are those that its folder or suffix shows."""
    evident = [*tools] or _evident(markdown, meta)
    chosen = [dialect for tool in evident for dialect in _TOOLS.get(tool, ())]
    for dialect, signs in _ANYWHERE:
        # What a note includes may need any of them.
        if dialect not in chosen and (evident or any(sign in markdown for sign in signs)):
            chosen.append(dialect)
    if "quarto" in tools or "myst" in tools:
        chosen.append(BOOKS)
    return tuple(chosen)


def _evident(markdown: str, meta: Mapping[str, Any]) -> list[str]:
    if "myst" in str(meta.get("jupytext", "")) or "kernelspec" in meta:
        return ["myst"]
    if not any(sign in markdown for sign in _MAY_BE_EVIDENCE):
        return []
    text = without_fenced_code(markdown)
    return [tool for tool, evidence in _EVIDENCE.items() if evidence.search(text)]
