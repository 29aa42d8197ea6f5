"""How a note shows that it needs a dialect. Every note is searched for these, so they are quick."""

import re
from collections.abc import Mapping
from typing import Any

from cutline.notes.dialects.lines import without_fenced_code
from cutline.notes.inline.delimiters import ENVIRONMENT

#: Those of Quarto's labels, as in `@fig-tree`.
PREFIXES = "fig|tbl|lst|eq|sec|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau"
DIAGRAMS = ("mermaid", "tikz", "dot", "graphviz", "plantuml")


class Signs:
    """Patterns that each start with a fixed character, which most notes lack altogether."""

    def __init__(self, *patterns: str) -> None:
        self._patterns = [(one.removeprefix("\\")[0], one) for one in patterns]

    def are_in(self, markdown: str) -> bool:
        return any(first in markdown and re.search(one, markdown) for first, one in self._patterns)


_NOT_MATH = "(?!" + ENVIRONMENT.pattern.removeprefix(r"\\begin\{") + ")"
_DIAGRAM = rf" *(?:\{{\.)?(?:{'|'.join(DIAGRAMS)})"

#: The dialects that cannot be mistaken for ordinary text. A note that needs one has its signs.
ANYWHERE = {
    "equations:QUARTO_EQUATIONS": Signs("#eq[-:]"),
    "quarto.references:CROSS_REFERENCES": Signs(f"@(?i:{PREFIXES})-"),
    "fenced_cells:CELLS": Signs(r"``` *\{", r"~~~ *\{"),
    "inline_code:INLINE_CODE": Signs(r"`\{python\} ", r"`(?<=\{eval\}`)"),
    "regions:REGIONS": Signs(
        "#(?i:#* *(?:begin|end) [shmpi])",
        "BEGIN",
        "SOLUTION",
        "AUTOTEST",
        "<!-- *#",
        r"=(?<=tags=)",
        r"=(?<=nbgrader=)",
        r'\{"',
        "```otter",
    ),
    "diagrams:DIAGRAM_BLOCKS": Signs(f"```{_DIAGRAM}", f"~~~{_DIAGRAM}"),
    "marked_answers:MARKED_ANSWERS": Signs(r"\{(?:[^{}\n]{0,200} )?\.[^\W\d]"),
    "callouts:CALLOUTS": Signs(r"!(?<=\[!)"),
    "latex:LATEX": Signs(r"\\begin\{" + _NOT_MATH),
    "mkdocs:MKDOCS": Signs("!!!", r"\?\?\?", '===[+!]* +"'),
    "unread:UNREAD": Signs(
        r"\\\\[)\]]",
        "%%",
        r"\{\{(?:[<%]| *#)",
        r"!\[\[",
        "<-(?<=-8<-)",
        "`(?<=[a-z0-9]:`)",
        "::(?<=[a-z]::)",
    ),
}

MAY_HAVE_FANCY_LIST = Signs(r"b(?<![^\s>]b)[.)] ", r"ii[.)] ", "include")

_MAY_BE_EVIDENCE = Signs(
    r"``` *\{", r"~~~ *\{", r"::: *(?:\{|callout|panel)", r"`(?<=\}`)", r"\)= *\n", r"\+\+\+ *\{"
)
#: What a note of one tool holds outside code, and no other note does.
_EVIDENCE = {
    "quarto": (
        rf"^[ \t>]*(?::::+ *\{{[^}}\n]*(?:#(?:{PREFIXES})-|\.callout|\.panel-tabset|\.content-)"
        r"|:::+ *(?:\{ *#|callout|panel-tabset)|```+ *\{=\w+\})"
    ),
    "myst": (
        r"^[ \t>]*(?:(?:```|~~~|:::)[`~:]* *\{(?:prf:\w+|code-(?:cell|block)|admonition|dropdown"
        r"|(?:exercise|solution)-start|tab-set|figure|image|math|include|seealso|hint"
        r"|toggle|raw|only|literalinclude|list-table|margin|bibliography)\}"
        r"|(?:```|~~~)[`~]* *\{(?:note|tip|important|warning|caution|exercise|solution|answer)\}"
        r"|:::+ *\{[\w-]+\}.*\n[ \t]*:(?:label|name|class): "
        r"|\+\+\+ *\{"
        r"|\([\w:.-]+\)=[ \t]*\n\s*(?:#|```|:::))"
        r"|(?<!`)\{(?:eq|ref|numref|doc|cite(?::\w+)?|prf:ref|download)\}`[^`\s]"
    ),
}


def evident_tools(markdown: str, meta: Mapping[str, Any]) -> list[str]:
    """The tools that a note itself shows it was written for."""
    if "myst" in str(meta.get("jupytext", "")):
        return ["myst"]
    if not _MAY_BE_EVIDENCE.are_in(markdown):
        return []
    text = without_fenced_code(markdown)
    return [tool for tool, sign in _EVIDENCE.items() if re.search(sign, text, re.MULTILINE)]
