"""Commands that take more than a macro to translate. Each handler consumes its own arguments."""

import re
from collections.abc import Callable

from cutline.tex.colours import take_colour, tinted
from cutline.tex.output import Citation, Mark, Output
from cutline.tex.tokens import TexError, Token
from cutline.tex.tree import (
    Group,
    Node,
    Nodes,
    argument,
    length,
    option,
    optional_length,
    peek,
    source,
    take,
)

_LARGE = {r"\sum", r"\prod", r"\int", r"\iint", r"\oint", r"\bigcup", r"\bigcap", r"\lim"}
_SMASHED = {"t": 'height="0"', "b": 'depth="0"'}


def _mark(out: Output, token: Node, rest: Nodes) -> None:
    if token.text in (r"\notag", r"\nonumber"):
        out.marks.append(Mark(r"\notag", "", token.at))
    else:
        command = token.text + "*" * take(rest, "*")
        out.marks.append(Mark(command, source(argument(rest, token)), token.at))


def _citation(out: Output, token: Node, rest: Nodes) -> None:
    label = source(argument(rest, token))
    out.insert(Citation(label, token.text == r"\eqref", token.at), token.at)


def _operator(out: Output, token: Node, rest: Nodes) -> None:
    """math-core puts no limits on `\\mathop`, so they are stacked by hand."""
    body = argument(rest, token)
    if source(body) in _LARGE:
        out.emit(source(body), token.at)
        return
    stacked = out.display
    while peek(rest) in (r"\limits", r"\nolimits"):
        stacked = rest.popleft().text == r"\limits"
    for _ in "_^":
        if stacked and peek(rest) in ("_", "^"):
            sign = rest.popleft()
            script = argument(rest, sign) if peek(rest) == "{" else _bare_script(rest, sign)
            body = [
                Token(r"\underset" if sign.text == "_" else r"\overset", sign.at),
                Group("{", sign.at, "", script),
                Group("{", token.at, "", body),
            ]
    out.emit(r"\mathop", token.at)
    out.group(body, token.at)


def _bare_script(rest: Nodes, sign: Node) -> list[Node]:
    """A script with no braces may still have an argument, as in `_\\mathbf{w}`."""
    script = argument(rest, sign)
    if re.match(r"\\(math|text|bold|bm$|hat$|bar$|vec$|tilde$)", script[0].text):
        script.append(Group("{", sign.at, "", argument(rest, script[0])))
    return script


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
    text: list[Node] = [Token(r"\text", token.at), Group("{", token.at, "", argument(rest, token))]
    out.wrap(start, text, "</mrow>", token.at)


def _bbox(out: Output, token: Node, rest: Nodes) -> None:
    settings = (option(rest) or "").replace(" ", "").split(",")
    fill = next((s for s in settings if re.fullmatch(r"[A-Za-z]+|#[0-9A-Fa-f]{3,6}", s)), None)
    start = f'<mrow class="fill" style="--fill:{fill}">' if fill else "<mrow>"
    body = argument(rest, token)
    if any(setting.startswith("border") for setting in settings):
        body = [Token(r"\boxed", token.at), Group("{", token.at, "", body)]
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


def _smash(out: Output, token: Node, rest: Nodes) -> None:
    sides = _SMASHED.get(option(rest) or "", 'height="0" depth="0"')
    out.wrap(f"<mpadded {sides}>", argument(rest, token), "</mpadded>", token.at)


def _lap(out: Output, token: Node, rest: Nodes) -> None:
    start = f'<mpadded width="0"><mrow class="{token.text[-4:]}">'
    out.wrap(start, argument(rest, token), "</mrow></mpadded>", token.at)


def _length(token: Node, rest: Nodes) -> str:
    return length(source(argument(rest, token)), token.at)


def _rule(out: Output, token: Node, rest: Nodes) -> None:
    lift = optional_length(rest) or "0"
    size = f'width="{_length(token, rest)}" height="{_length(token, rest)}"'
    out.markup(f'<mpadded voffset="{lift}"><mspace class="rule" {size}/></mpadded>', token.at)


def _raise(out: Output, token: Node, rest: Nodes) -> None:
    start = f'<mpadded voffset="{_length(token, rest)}">'
    text: list[Node] = [Token(r"\text", token.at), Group("{", token.at, "", argument(rest, token))]
    out.wrap(start, text, "</mpadded>", token.at)


def _space(out: Output, token: Node, rest: Nodes) -> None:
    take(rest, "*")
    out.emit(f"\\hspace{{{_length(token, rest)}}}", token.at)


def _ignored(out: Output, token: Node, rest: Nodes) -> None:
    take(rest, "*")
    argument(rest, token)


def _unsupported(out: Output, token: Node, rest: Nodes) -> None:
    raise TexError(f"{token.text} is not supported", token.at, "put the link in the text instead")


HANDLERS: dict[str, Callable[[Output, Node, Nodes], None]] = {
    **dict.fromkeys([r"\tag", r"\label", r"\notag", r"\nonumber"], _mark),
    **dict.fromkeys([r"\eqref", r"\ref"], _citation),
    **dict.fromkeys([r"\underbrace", r"\overbrace"], _brace),
    **dict.fromkeys([r"\colorbox", r"\fcolorbox"], _colour_box),
    **dict.fromkeys([r"\mathclap", r"\mathllap", r"\mathrlap"], _lap),
    **dict.fromkeys([r"\vspace", r"\require", r"\leftroot", r"\uproot"], _ignored),
    **dict.fromkeys([r"\href", r"\url"], _unsupported),
    r"\mathop": _operator,
    r"\textcolor": _text_colour,
    r"\bbox": _bbox,
    r"\textcircled": _circled,
    r"\smash": _smash,
    r"\rule": _rule,
    r"\raisebox": _raise,
    r"\hspace": _space,
}
