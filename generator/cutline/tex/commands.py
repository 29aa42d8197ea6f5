"""Commands that take more than a macro to translate. Each handler consumes its own arguments."""

import re
import sys
import unicodedata
from html import escape

from cutline.tex import bold, spacing
from cutline.tex.colours import take_colour, tinted
from cutline.tex.environments import split_rows
from cutline.tex.output import Citation, Handler, Live, Mark, Output
from cutline.tex.tokens import TexError, Token
from cutline.tex.tree import (
    Group,
    Node,
    Nodes,
    argument,
    braced,
    flatten,
    option,
    peek,
    source,
    take,
)

_LARGE = {r"\sum", r"\prod", r"\int", r"\iint", r"\oint", r"\bigcup", r"\bigcap", r"\lim"}
_PLAIN_NAME = re.compile(r"(?:[^\\{}^_&#']|\\[,;:! ])*")
_TAKES_ONE = re.compile(
    r"\\(?:(?:math|text|bold|wide)[a-z]*|bm|hat|bar|vec|tilde|d?dot|check|overline|underline)"
)
_CODE = re.compile(r"""(?:"|0?x)([0-9A-Fa-f]{1,6})|'([0-7]{1,7})|([0-9]{1,7})""")
_SWITCHES = {r"\scr": r"\mathscr", r"\bbFont": r"\mathbb", r"\boldmath": r"\boldsymbol"}
_ENCLOSURES = {
    "box": r"\boxed",
    "circle": "",
    "roundedbox": "",
    "top": r"\overline",
    "bottom": r"\underline",
    "updiagonalstrike": r"\cancel",
    "downdiagonalstrike": r"\bcancel",
}
# Signs that an input method offers, and that math-core knows only by their commands.
_TYPED_SIGNS = {
    "∅": r"\emptyset",
    "√": r"\text{√}",
    "∠": r"\angle",
    "∡": r"\measuredangle",
    "∢": r"\sphericalangle",
    "∴": r"\therefore",
    "∵": r"\because",
    "⊤": r"\top",
    "⊥": r"\perp",
}


def _mark(out: Output, token: Node, rest: Nodes) -> None:
    if token.text in (r"\notag", r"\nonumber"):
        out.marks.append(Mark(r"\notag", "", token.at))
    else:
        command = f"{token.text}*" if take(rest, "*") else token.text
        out.marks.append(Mark(command, source(argument(rest, token)), token.at))


def _citation(out: Output, token: Node, rest: Nodes) -> None:
    label = source(argument(rest, token))
    out.insert(Citation(label, token.text == r"\eqref", token.at), token.at)


def _live(out: Output, token: Node, rest: Nodes) -> None:
    name = "".join(part.text for part in flatten(argument(rest, token)))
    out.insert(Live(name.replace("\\_", "_").strip(), token.at), token.at)


def _operator(out: Output, token: Node, rest: Nodes) -> None:
    """math-core puts no limits on `\\mathop`, so they are stacked by hand."""
    body = argument(rest, token)
    if source(body) in _LARGE:
        out.emit(source(body), token.at)
    else:
        _write_operator(out, token, body, rest, out.display)


def _operator_name(out: Output, token: Node, rest: Nodes) -> None:
    """math-core takes only plain text for a name, and so not `\\operatorname{\\mathbb E}`."""
    has_limits = take(rest, "*") or token.text == r"\operatornamewithlimits"
    name = argument(rest, token)
    if _PLAIN_NAME.fullmatch(source(name)):
        out.emit(r"\operatorname*" if has_limits else r"\operatorname", token.at)
        out.group(name, token.at)
    else:
        upright: list[Node] = [Token(r"\mathrm", token.at), braced(name, token.at)]
        _write_operator(out, token, upright, rest, has_limits and out.display)


def _write_operator(out: Output, token: Node, body: list[Node], rest: Nodes, stacked: bool) -> None:
    while peek(rest) in (r"\limits", r"\nolimits"):
        stacked = rest.popleft().text == r"\limits"
    for _ in "_^":
        if stacked and peek(rest) in ("_", "^"):
            sign = rest.popleft()
            script = _argument_with_its_own(rest, sign)
            body = [
                Token(r"\underset" if sign.text == "_" else r"\overset", sign.at),
                braced(script, sign.at),
                braced(body, token.at),
            ]
    out.emit(r"\mathop", token.at)
    out.group(body, token.at)


def _argument_with_its_own(rest: Nodes, owner: Node) -> list[Node]:
    """An argument with no braces may still have one itself, as in `_\\mathbf{w}`."""
    is_bare = peek(rest) != "{"
    nodes = argument(rest, owner)
    if is_bare and _TAKES_ONE.fullmatch(nodes[0].text):
        nodes.append(braced(_argument_with_its_own(rest, nodes[0]), owner.at))
    return nodes


def _brace(out: Output, token: Node, rest: Nodes) -> None:
    out.emit(token.text, token.at)
    out.group(argument(rest, token), token.at)
    take(rest, r"\limits")


def _text_colour(out: Output, token: Node, rest: Nodes) -> None:
    name = source([rest[0]]) if peek(rest) == "{" else ""
    colour = take_colour(rest, token)
    if colour[0] == "#" and name[1:-1].isalpha():  # only this form keeps an operator's spacing
        out.emit(token.text + name, token.at)
        out.group(argument(rest, token), token.at)
    elif colour[0] == "#":
        switch = Token(f"\\color[HTML]{{{colour[1:]}}}", token.at)
        out.group([switch, *argument(rest, token)], token.at)
    else:
        out.wrap(tinted(colour), argument(rest, token), "</mrow>", token.at)


def _colour_box(out: Output, token: Node, rest: Nodes) -> None:
    frame = f";--frame:{take_colour(rest, token)}" if token.text == r"\fcolorbox" else ""
    start = f'<mrow class="fill" style="--fill:{take_colour(rest, token)}{frame}">'
    text: list[Node] = [Token(r"\text", token.at), braced(argument(rest, token), token.at)]
    out.wrap(start, text, "</mrow>", token.at)


def _bbox(out: Output, token: Node, rest: Nodes) -> None:
    settings = (option(rest) or "").replace(" ", "").split(",")
    fill = next((s for s in settings if re.fullmatch(r"[A-Za-z]+|#[0-9A-Fa-f]{3,6}", s)), None)
    start = f'<mrow class="fill" style="--fill:{fill}">' if fill else "<mrow>"
    body = argument(rest, token)
    if any(setting.startswith("border") for setting in settings):
        body = [Token(r"\boxed", token.at), braced(body, token.at)]
    out.wrap(start, body, "</mrow>", token.at)


def _circled(out: Output, token: Node, rest: Nodes) -> None:
    text = re.sub(r"\\[a-z]+|[{} ]", "", source(argument(rest, token)))
    if re.fullmatch("[1-9]|1[0-9]|20", text):
        out.emit(f"\\text{{{chr(ord('①') + int(text) - 1)}}}", token.at)
    elif re.fullmatch("[A-Za-z]", text):
        first = ord("Ⓐ") - ord("A") if text.isupper() else ord("ⓐ") - ord("a")
        out.emit(f"\\text{{{chr(first + ord(text))}}}", token.at)
    else:
        out.open('<mrow class="circled">', token.at)
        out.emit(f"\\text{{{text}}}", token.at)
        out.close("</mrow>", token.at)


def _enclose(out: Output, token: Node, rest: Nodes) -> None:
    notations = source(argument(rest, token)).replace(",", " ").split()
    option(rest)  # its colours and padding
    body = argument(rest, token)
    for notation in notations:
        if notation not in _ENCLOSURES:
            hint = f"use one of {', '.join(_ENCLOSURES)}"
            raise TexError(f"\\enclose cannot draw '{notation}'", token.at, hint)
        if command := _ENCLOSURES[notation]:
            body = [Token(command, token.at), braced(body, token.at)]
    is_round = any(not _ENCLOSURES[notation] for notation in notations)
    out.wrap('<mrow class="circled">' if is_round else "<mrow>", body, "</mrow>", token.at)


def _attribute(out: Output, token: Node, rest: Nodes) -> None:
    value = escape(source(argument(rest, token)).replace("\\#", "#").replace("\\%", "%"))
    name = "class" if token.text.lower().endswith("class") else "style"
    out.wrap(f'<mrow {name}="{value}">', argument(rest, token), "</mrow>", token.at)


def _verbatim(out: Output, token: Node, rest: Nodes) -> None:
    fenced = rest.popleft().text.removeprefix("*") if rest else ""
    if len(fenced) < 2 or fenced[0] != fenced[-1]:
        raise TexError(r"\verb is never closed", token.at, r"write \verb|…| on one line")
    shown = escape(fenced[1:-1], quote=False).replace(" ", "\xa0")
    out.markup(f"<mtext><code>{shown}</code></mtext>", token.at)


def _character(out: Output, token: Node, rest: Nodes) -> None:
    """`\\char"263A`, `\\char9786` and MathJax's `\\unicode{x263A}`."""
    while option(rest) is not None:  # a size and a font
        pass
    written = source(argument(rest, token))
    while token.text == r"\char" and rest and _CODE.fullmatch(written + rest[0].text):
        written += rest.popleft().text
    code = _code_point(written)
    if code is None or code > sys.maxunicode or unicodedata.category(chr(code)) in ("Cc", "Cs"):
        hint = r'write its code as in \char"263A or \unicode{x263A}'
        raise TexError(f"'{written}' is not a character", token.at, hint)
    out.markup(f"<mtext>{escape(chr(code), quote=False)}</mtext>", token.at)


def _code_point(written: str) -> int | None:
    if not (match := _CODE.fullmatch(written)):
        return None
    hexadecimal, octal, decimal = match.groups()
    if hexadecimal:
        return int(hexadecimal, 16)
    return int(octal, 8) if octal else int(decimal)


def _bold(out: Output, token: Node, rest: Nodes) -> None:
    body = _argument_with_its_own(rest, token)
    out.emit(r"\overset{", token.at)
    out.markup(bold.MARK, token.at)
    out.emit(r"}{\boldsymbol", token.at)
    out.group(body, token.at)
    out.emit("}", token.at)


def _alphabet(out: Output, token: Node, rest: Nodes) -> None:
    """A switch, which holds to the end of its group or cell."""
    body = []
    while rest and rest[0].text not in ("&", r"\middle"):
        body.append(rest.popleft())
    rest.extendleft([braced(body, token.at), Token(_SWITCHES[token.text], token.at)])


def _continued_fraction(out: Output, token: Node, rest: Nodes) -> None:
    option(rest, re.compile("[lcr]"))  # math-core would take it for the numerator
    out.emit(token.text, token.at)


def _plain_cases(out: Output, token: Node, rest: Nodes) -> None:
    """Plain TeX's `\\cases`, whose second column is text."""
    nodes: list[Node] = []
    for row in split_rows(argument(rest, token)):
        cut = next((n + 1 for n, node in enumerate(row.nodes) if node.text == "&"), len(row.nodes))
        condition: list[Node] = [Token(r"\text", token.at), braced(row.nodes[cut:], token.at)]
        nodes += [*row.nodes[:cut], *condition, Token("\\\\", token.at)]
    rest.appendleft(Group(r"\begin", token.at, "cases", nodes))


def _typed_sign(out: Output, token: Node, rest: Nodes) -> None:
    out.emit(_TYPED_SIGNS[token.text], token.at)


def _ignored(out: Output, token: Node, rest: Nodes) -> None:
    take(rest, "*")
    argument(rest, token)


def _unsupported(out: Output, token: Node, rest: Nodes) -> None:
    raise TexError(f"{token.text} is not supported", token.at, "put the link in the text instead")


HANDLERS: dict[str, Handler] = {
    **spacing.HANDLERS,
    **dict.fromkeys([r"\tag", r"\label", r"\notag", r"\nonumber"], _mark),
    **dict.fromkeys([r"\eqref", r"\ref"], _citation),
    **dict.fromkeys([r"\underbrace", r"\overbrace"], _brace),
    **dict.fromkeys([r"\colorbox", r"\fcolorbox"], _colour_box),
    **dict.fromkeys([r"\operatorname", r"\operatornamewithlimits"], _operator_name),
    **dict.fromkeys([r"\boldsymbol", r"\bm"], _bold),
    **dict.fromkeys(_SWITCHES, _alphabet),
    **dict.fromkeys(_TYPED_SIGNS, _typed_sign),
    **dict.fromkeys([r"\class", r"\htmlClass", r"\style", r"\htmlStyle"], _attribute),
    **dict.fromkeys([r"\char", r"\unicode"], _character),
    **dict.fromkeys([r"\vspace", r"\require", r"\leftroot", r"\uproot"], _ignored),
    **dict.fromkeys([r"\href", r"\url"], _unsupported),
    r"\live": _live,
    r"\mathop": _operator,
    r"\textcolor": _text_colour,
    r"\bbox": _bbox,
    r"\textcircled": _circled,
    r"\enclose": _enclose,
    r"\verb": _verbatim,
    r"\cfrac": _continued_fraction,
    r"\cases": _plain_cases,
}
