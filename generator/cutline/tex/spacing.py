"""Commands that take lengths: spaces, rules and boxes that are moved."""

from cutline.tex.output import Handler, Output
from cutline.tex.tokens import Token
from cutline.tex.tree import (
    Node,
    Nodes,
    argument,
    braced,
    option,
    optional_length,
    take,
    take_length,
)

_SMASHED = {"t": 'height="0"', "b": 'depth="0"'}


def _negated(length: str) -> str:
    return length[1:] if length[0] == "-" else f"-{length}"


def _space(out: Output, token: Node, rest: Nodes) -> None:
    take(rest, "*")
    out.emit(f"\\hspace{{{take_length(rest, token)}}}", token.at)


def _move(out: Output, token: Node, rest: Nodes) -> None:
    distance = take_length(rest, token)
    distance = _negated(distance) if token.text == r"\moveleft" else distance
    out.emit(f"\\hspace{{{distance}}}", token.at)
    out.group(argument(rest, token), token.at)
    out.emit(f"\\hspace{{{_negated(distance)}}}", token.at)


def _raise(out: Output, token: Node, rest: Nodes) -> None:
    lift = take_length(rest, token)
    body = argument(rest, token)
    if token.text == r"\raisebox":
        body = [Token(r"\text", token.at), braced(body, token.at)]
    elif body and body[0].text == r"\text" and len(body) == 1:  # \raise 2pt \hbox{…}
        body.append(braced(argument(rest, body[0]), token.at))
    lift = _negated(lift) if token.text == r"\lower" else lift
    out.wrap(f'<mpadded voffset="{lift}">', body, "</mpadded>", token.at)


def _rule(out: Output, token: Node, rest: Nodes) -> None:
    lift = optional_length(rest) or "0"
    size = f'width="{take_length(rest, token)}" height="{take_length(rest, token)}"'
    out.markup(f'<mpadded voffset="{lift}"><mspace class="rule" {size}/></mpadded>', token.at)


def _box(out: Output, token: Node, rest: Nodes) -> None:
    """MathJax's `\\Rule` and `\\Space`."""
    size = "".join(f' {side}="{take_length(rest, token)}"' for side in ("width", "height", "depth"))
    paint = ' class="rule"' if token.text == r"\Rule" else ""
    out.markup(f"<mspace{paint}{size}/>", token.at)


def _smash(out: Output, token: Node, rest: Nodes) -> None:
    sides = _SMASHED.get(option(rest) or "", 'height="0" depth="0"')
    out.wrap(f"<mpadded {sides}>", argument(rest, token), "</mpadded>", token.at)


def _lap(out: Output, token: Node, rest: Nodes) -> None:
    start = f'<mpadded width="0"><mrow class="{token.text[-4:]}">'
    out.wrap(start, argument(rest, token), "</mrow></mpadded>", token.at)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys([r"\hspace", r"\mspace", r"\kern", r"\mkern", r"\hskip", r"\mskip"], _space),
    **dict.fromkeys([r"\moveleft", r"\moveright"], _move),
    **dict.fromkeys([r"\raisebox", r"\raise", r"\lower"], _raise),
    **dict.fromkeys([r"\Rule", r"\Space"], _box),
    **dict.fromkeys([r"\mathclap", r"\mathllap", r"\mathrlap"], _lap),
    r"\rule": _rule,
    r"\smash": _smash,
}
