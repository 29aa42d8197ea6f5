"""`\\text{…}` and its kin, split around the math, colours and references that math-core refuses."""

from collections import deque

from cutline.tex import commands
from cutline.tex.colours import take_colour, tinted
from cutline.tex.output import Output
from cutline.tex.tokens import TexError, Token, is_command
from cutline.tex.tree import Group, Node, Nodes, argument, flatten

STYLES = {r"\text", r"\textrm", r"\textbf", r"\textit", r"\texttt", r"\textsf", r"\emph"}
ESCAPES = {r"\%", r"\&", r"\#", r"\_", r"\$"}
_MATH = {"$": "$", r"\(": r"\)"}
_LITERAL = {"_": r"\_{}", "&": r"\&{}", "^": r"\textasciicircum{}", "\\\\": " "}
# Commands that math-core knows only outside text.
_OUTSIDE = {
    r"\eqref",
    r"\ref",
    r"\tag",
    r"\label",
    r"\textcircled",
    r"\verb",
    r"\char",
    r"\unicode",
    r"\live",
    r"\hspace",
    r"\kern",
    r"\hskip",
}
# Plain TeX's switches replace the style, and LaTeX's add to it.
_REPLACING = {f"\\{name}": f"\\text{name}" for name in ("rm", "bf", "it", "sf", "tt")}
_ADDING = {
    r"\em": r"\emph",
    r"\bfseries": r"\textbf",
    r"\itshape": r"\textit",
    r"\rmfamily": r"\textrm",
    r"\sffamily": r"\textsf",
    r"\ttfamily": r"\texttt",
}


def write_text(out: Output, nodes: list[Node], styles: tuple[str, ...], at: int) -> None:
    run: list[Token] = []
    closers = 0
    is_bold = False  # after \boldmath

    def flush() -> None:
        if run:
            out.emit("".join(f"{style}{{" for style in styles), at)
            out.tokens += run
            out.emit("}" * len(styles), at)
            run.clear()

    out.emit("{", at)
    rest = deque(nodes)
    while rest:
        node = rest.popleft()
        text = node.text
        if isinstance(node, Group) and (text != "{" or (run and is_command(run[-1].text))):
            run += flatten([node])
        elif isinstance(node, Group):
            flush()
            write_text(out, node.children, styles, node.at)
        elif text in STYLES:
            flush()
            write_text(out, argument(rest, node), (*styles, text), node.at)
        elif text in _REPLACING or text in _ADDING:
            flush()
            styles = (*styles, _ADDING[text]) if text in _ADDING else (_REPLACING[text],)
        elif text == r"\boldmath":
            is_bold = True
        elif text in _MATH:
            flush()
            formula = _formula(rest, node)
            out.group([Token(r"\boldmath", at), *formula] if is_bold else formula, node.at)
        elif text in _OUTSIDE:
            flush()
            commands.HANDLERS[text](out, node, rest)
        elif text in (r"\color", r"\textcolor"):
            flush()
            out.open(tinted(take_colour(rest, node)), node.at)
            if text == r"\color":
                closers += 1
            else:
                write_text(out, argument(rest, node), styles, node.at)
                out.close("</mrow>", node.at)
        elif text in ESCAPES:
            run.append(Token(text + "{}", node.at))  # or math-core drops the space after it
        elif text[0] == "#":
            run.append(Token(text.replace("#", r"\#{}"), node.at))
        else:
            run.append(Token(_LITERAL.get(text, text), node.at))
    flush()
    for _ in range(closers):
        out.close("</mrow>", at)
    out.emit("}", at)


def _formula(rest: Nodes, opener: Node) -> list[Node]:
    nodes: list[Node] = []
    while rest:
        if (node := rest.popleft()).text == _MATH[opener.text]:
            return nodes
        nodes.append(node)
    raise TexError(f"{opener.text} is never closed", opener.at, r"write \$ for a dollar sign")
