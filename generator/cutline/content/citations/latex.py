"""The TeX in a field of an entry, as HTML."""

import logging
import re
import unicodedata
from collections.abc import Mapping, Sequence
from html import escape

from pylatexenc import latex2text, latexwalker
from pylatexenc.latexwalker import LatexGroupNode, LatexMacroNode, LatexMathNode, LatexNode
from pylatexenc.macrospec import MacroSpec

from cutline.content.citations.wording import link
from cutline.notes.writing.formulas import expander_for
from cutline.tex.rewriter import render
from cutline.tex.tokens import TexError

#: Commands that take their text as an argument, and the HTML that goes round it.
_WRAPPERS = {
    **dict.fromkeys(("emph", "textit", "textsl", "mkbibemph"), "<i>{}</i>"),
    **dict.fromkeys(("textrm", "textsf", "textup", "textnormal", "text", "mbox"), "{}"),
    **dict.fromkeys(("enquote", "mkbibquote"), "“{}”"),
    "textbf": "<b>{}</b>",
    "texttt": "<code>{}</code>",
    "textsc": '<span class="small-caps">{}</span>',
    "textsuperscript": "<sup>{}</sup>",
    "textsubscript": "<sub>{}</sub>",
    "noopsort": "",
}
#: Commands that hold to the end of their group, and the wrapper that does the same.
_SWITCHES = {"em": "emph", "it": "emph", "itshape": "emph", "sl": "emph", "rm": "text"}
_SWITCHES |= {"bf": "textbf", "bfseries": "textbf", "tt": "texttt", "sc": "textsc"}
_TEXTS = {"TeX": "TeX", "LaTeX": "LaTeX", "BibTeX": "BibTeX", "slash": "/", "textbar": "|"}
_TEXTS |= {"textless": "<", "textgreater": ">", "textunderscore": "_"}
_TEXTS |= dict.fromkeys(("relax", "protect", "/", "@", "-"), "")

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())  # we report the faults

_SYNTAX = latexwalker.get_default_latex_context_db()
_SYNTAX.add_context_category(
    "cutline",
    macros=[*(MacroSpec(name, "{") for name in _WRAPPERS), MacroSpec("href", "{{")],
    prepend=True,
)
_CHARACTERS = latex2text.LatexNodes2Text(strict_latex_spaces=True)
# Reference managers leave these bare, or as HTML has them, where TeX wants a backslash.
_BARE = re.compile(r"\\?&amp;|(?<!\\)[%&#]")
_DOLLAR = re.compile(r"(?<!\\)\$")
_MOST_CHARACTERS = 5000
_MARKUP = re.compile(r"[\\{}$~`]|--|''")

#: Crossref, PubMed and Zotero leave HTML in titles, and exporters escape its brackets in many ways.
_OPEN, _SHUT = (
    rf"(?:\$?{sign}\$?|\\?&{entity};|\{{\\text{name}\}}|\\text{name}(?: |\{{\}})?)"
    for sign, entity, name in (("<", "lt", "less"), (">", "gt", "greater"))
)
_ELEMENTS = {
    **dict.fromkeys(("i", "em", "italic"), r"\emph"),
    **dict.fromkeys(("b", "strong", "bold"), r"\textbf"),
    **dict.fromkeys(("sc", "scp"), r"\textsc"),
    "sub": r"\textsubscript",
    "sup": r"\textsuperscript",
    "tt": r"\texttt",
    "span": "",
}
_ELEMENT = re.compile(
    rf'{_OPEN}({"|".join(_ELEMENTS)})(?: \w+="[^"]*")?{_SHUT}(.*?){_OPEN}/\1{_SHUT}', re.IGNORECASE
)


def _with_html_as_tex(tex: str) -> str:
    return _ELEMENT.sub(lambda m: f"{_ELEMENTS[m[1].lower()]}{{{_with_html_as_tex(m[2])}}}", tex)


def as_url(tex: str) -> str:
    return re.sub(r"\\url\b|\\(?=[%&#_~$])|[{}]", "", tex).strip()


class Typesetter:
    """It collects what it could not read, and the characters of the formulas."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self._macros = macros
        self.faults: list[str] = []

    def html(self, tex: str) -> str:
        if len(tex) > _MOST_CHARACTERS:
            self.faults.append(f"a field is cut to {_MOST_CHARACTERS:,} characters")
            return escape(tex[:_MOST_CHARACTERS], quote=False)
        source = _BARE.sub(lambda match: "\\" + match[0].lstrip("\\")[0], _with_html_as_tex(tex))
        if not _MARKUP.search(source):
            return escape(source, quote=False)
        if len(_DOLLAR.findall(source)) % 2:
            source = _DOLLAR.sub(r"\\$", source)
        try:
            walker = latexwalker.LatexWalker(source, _SYNTAX, tolerant_parsing=False)
            return unicodedata.normalize("NFC", self._nodes(walker.get_latex_nodes()[0])).strip()
        except Exception:  # on broken TeX, pylatexenc raises errors of many kinds
            self.faults.append(f"this TeX cannot be read, and is shown as it is: {tex[:60]}")
            return escape(tex, quote=False)

    def _nodes(self, nodes: Sequence[LatexNode]) -> str:
        parts = []
        for index, node in enumerate(nodes):
            if isinstance(node, LatexMacroNode) and node.macroname in _SWITCHES:
                rest = self._nodes(nodes[index + 1 :])
                parts.append(_WRAPPERS[_SWITCHES[node.macroname]].format(rest))
                break
            parts.append(self._node(node))
        return "".join(parts)

    def _node(self, node: LatexNode) -> str:
        if isinstance(node, LatexGroupNode):
            return self._nodes(node.nodelist)
        if isinstance(node, LatexMathNode):
            opener, closer = node.delimiters
            return self._formula(node.latex_verbatim().removeprefix(opener).removesuffix(closer))
        if isinstance(node, LatexMacroNode):
            return self._command(node)
        return escape(_CHARACTERS.node_to_text(node), quote=False)

    def _command(self, node: LatexMacroNode) -> str:
        name = node.macroname
        arguments = [each for each in getattr(node.nodeargd, "argnlist", ()) if each]
        if name in _TEXTS:
            return escape(_TEXTS[name])
        if name in _WRAPPERS:
            return _WRAPPERS[name].format(self._nodes(arguments))
        if name in ("url", "href") and arguments:
            url = as_url(arguments[0].latex_verbatim())
            return link(url, self._nodes(arguments[1:]) or escape(url))
        if name == "ensuremath" and arguments:
            return self._formula(arguments[0].latex_verbatim())
        if text := _CHARACTERS.node_to_text(node):  # an accented letter or a named sign
            return escape(text, quote=False)
        self.faults.append(f"\\{name} is not a known command, and is left out")
        return self._nodes(arguments)

    def _formula(self, tex: str) -> str:
        try:
            rendered = render(tex, False, expander_for(self._macros))
            if rendered.inserts or rendered.number:
                raise TexError("it has a number or a reference")
        except TexError as error:
            self.faults.append(f"bad TeX in ${tex}$: {error.message}")
            return escape(f"${tex}$")
        if not (math := rendered.math):
            return ""
        return math.markup
