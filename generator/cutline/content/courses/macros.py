"""Macros as other tools' users give them, in the form that `[macros]` has."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from cutline.content.courses.folder import TextFile, Value
from cutline.content.courses.model import Macro
from cutline.tex import macros as tex
from cutline.tex.tokens import TexError, Token, spell, tokenize

_DEFINER = "|".join(map(re.escape, sorted(tex.DEFINERS)))
_LINE_WITH_DEFINITION = re.compile(rf"^(?=[ \t]*(?:{_DEFINER}))", re.MULTILINE)
_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_GAP = r"(?:[\s,]|//.*|/\*(?s:.*?)\*/)*+"
_TABLE = re.compile(r"""\b[Mm]acros["']?\s*:\s*\{""")
_ENTRY = re.compile(
    rf"{_GAP}(?P<name>\w+|{_STRING})\s*:\s*(?:(?P<alone>{_STRING})|\[\s*(?P<body>{_STRING})"
    rf"""{_GAP}(?:["']?(?P<arity>\d)["']?)?{_GAP}(?P<default>{_STRING})?{_GAP}\])"""
)

Macros = dict[str, Macro]


def from_table(table: Value) -> Macros:
    """Each is a body, MathJax's `[body, arguments, default]`, or MyST's `{macro: body}`."""
    found = {}
    for key, value in table.items():
        body, arity, default, *_ = [*(part.text for part in value["macro"] or value), "", "", ""]
        name = key.removeprefix("\\")
        optional = default if len([*value]) > 2 else None
        found[name] = Macro(_body(name, body, arity, optional), table.file.place(key))
    return found


def from_text(text: str, file: TextFile) -> Macros:
    """The TeX definitions in `text`, and those of any MathJax configuration in it."""
    return {
        name: Macro(body, file.place(name)) for name, body in (*_in_script(text), *_in_tex(text))
    }


def _in_tex(text: str) -> Iterator[tuple[str, str]]:
    if not re.search(_DEFINER, text):
        return
    expander = tex.Expander({})
    for piece in _LINE_WITH_DEFINITION.split(text):
        # The text may be any HTML. A macro that is lost here is reported where it is used.
        with suppress(TexError):
            expander.expand(tokenize(piece))
    for command, macro in expander.macros.items():
        default = None if macro.default is None else _spelt(macro.default)
        yield command[1:], _body(command[1:], _spelt(macro.body), str(macro.arity), default)


def _spelt(texts: tuple[str, ...]) -> str:
    return "".join(spell(Token(text, 0) for text in texts)).replace("\0", "")


def _in_script(text: str) -> Iterator[tuple[str, str]]:
    for table in _TABLE.finditer(text):
        at = table.end()
        while entry := _ENTRY.match(text, at):
            at = entry.end()
            name = _unquoted(entry["name"]).removeprefix("\\")
            body = _unquoted(entry["alone"] or entry["body"])
            default = entry["default"] and _unquoted(entry["default"])
            yield name, _body(name, body, entry["arity"] or "", default)


def _unquoted(string: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        return str(json.loads(f'"{escape[0]}"')) if len(escape[1]) > 1 else escape[1]

    if string[0] not in "\"'":
        return string
    return re.sub(r"\\(u[0-9a-fA-F]{4}|.)", unescaped, string[1:-1])


def _body(name: str, body: str, arity: str, default: str | None) -> str:
    """A body can state neither an optional nor an unused argument, but it can define them."""
    if default is None and arity in ("", str(tex.macro_from(body).arity)):
        return body
    option = "" if default is None else f"[{default}]"
    return rf"\renewcommand{{\{name}}}[{arity}]{option}{{{body.replace('#', '##')}}}\{name}"
