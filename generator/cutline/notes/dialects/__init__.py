"""Other tools' spellings, translated into our own blocks, labels and references.

A note is read only in the dialects that it may need, so one with no foreign syntax pays nothing
but the search for their signs. What could be ordinary text is read only if a tool is evident.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cutline.notes.delimiters import ENVIRONMENT
from cutline.notes.dialects.callouts import CALLOUTS
from cutline.notes.dialects.cells import CELLS
from cutline.notes.dialects.definitions import DEFINITION_LISTS, DEFINITIONS
from cutline.notes.dialects.equations import MYST_EQUATIONS, QUARTO_EQUATIONS
from cutline.notes.dialects.latex import LATEX
from cutline.notes.dialects.lines import ByType, Translation, without_fenced_code
from cutline.notes.dialects.mkdocs import MKDOCS
from cutline.notes.dialects.myst import MYST, MYST_STRUCTURE
from cutline.notes.dialects.obsidian import OBSIDIAN
from cutline.notes.dialects.quarto import QUARTO, QUARTO_STRUCTURE
from cutline.notes.dialects.references import CROSS_REFERENCES, PREFIXES
from cutline.notes.dialects.unread import SIGNS, UNREAD
from cutline.notes.dialects.vocabulary import BOOKS
from cutline.notes.syntax import Dialect

#: The dialects of each tool.
_TOOLS: dict[str, tuple[Dialect, ...]] = {
    "quarto": (QUARTO_EQUATIONS, QUARTO, DEFINITIONS, DEFINITION_LISTS, QUARTO_STRUCTURE),
    "myst": (MYST_EQUATIONS, MYST, DEFINITIONS, DEFINITION_LISTS, MYST_STRUCTURE),
    "mkdocs": (DEFINITIONS, DEFINITION_LISTS),
    "obsidian": (OBSIDIAN,),
}
_BOOKS = {"quarto", "myst"}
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
_MAY_BE_EVIDENCE = tuple(
    map(re.compile, (r"``` *\{", r"~~~ *\{", r"::: *(?:\{|callout|panel)", r"\}`", r"\)= *\n"))
)
_MATH_ENVIRONMENTS = ENVIRONMENT.pattern.removeprefix(r"\\begin\{")


class _Anywhere(NamedTuple):
    """A dialect that cannot be mistaken for ordinary text."""

    dialect: Dialect
    #: A note that needs it has a match. Each starts with fixed text, which is quick to look for.
    signs: tuple[re.Pattern[str], ...]


def _with_signs(dialect: Dialect, *signs: str) -> _Anywhere:
    return _Anywhere(dialect, tuple(map(re.compile, signs)))


_ANYWHERE = (
    _with_signs(QUARTO_EQUATIONS, "#eq[-:]"),
    _with_signs(CROSS_REFERENCES, rf"@(?i:{PREFIXES})-"),
    _with_signs(CELLS, r"``` *\{", r"~~~ *\{"),
    _with_signs(CALLOUTS, r"\[!"),
    _with_signs(LATEX, rf"\\begin\{{(?!{_MATH_ENVIRONMENTS})"),
    _with_signs(MKDOCS, "!!!", r"\?\?\?", '===[+!]* +"'),
    _with_signs(UNREAD, *SIGNS),
)


def choose(
    file: str, markdown: str, meta: Mapping[str, Any], tools: Sequence[str]
) -> tuple[Dialect, ...]:
    """The dialects in which a note is read. `tools` are those that its folder or suffix shows."""
    evident = [*tools] if _BOOKS & {*tools} else [*tools, *_evident(markdown, meta)]
    chosen = list(dict.fromkeys(dialect for tool in evident for dialect in _TOOLS.get(tool, ())))
    for dialect, signs in _ANYWHERE:
        # What a note includes may need any of them.
        if dialect not in chosen and (evident or any(sign.search(markdown) for sign in signs)):
            chosen.append(dialect)
    if _BOOKS & {*tools}:
        chosen.append(BOOKS)
    return _in_one_pass(chosen) if chosen else ()


def _in_one_pass(chosen: list[Dialect]) -> tuple[Dialect, ...]:
    """Single tokens are translated first, and then the runs of them that make larger blocks."""
    tables: list[Mapping[str, Translation]] = []
    for index, dialect in enumerate(chosen):
        if isinstance(dialect.translate, ByType):
            tables += dialect.translate.tables
            chosen[index] = replace(dialect, translate=None)
    return (Dialect("single tokens", translate=ByType(*tables)), *chosen)


def _evident(markdown: str, meta: Mapping[str, Any]) -> list[str]:
    if "myst" in str(meta.get("jupytext", "")) or "kernelspec" in meta:
        return ["myst"]
    if not any(sign.search(markdown) for sign in _MAY_BE_EVIDENCE):
        return []
    text = without_fenced_code(markdown)
    return [tool for tool, evidence in _EVIDENCE.items() if evidence.search(text)]
