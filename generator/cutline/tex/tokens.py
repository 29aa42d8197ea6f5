"""TeX tokens that remember where they stood, so that an error can point at the source."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_TOKEN = re.compile(
    r"(?P<command>\\verb\*?(?P<fence>[^A-Za-z\s*]).*?(?P=fence)|\\[A-Za-z]+)[ \t\n]*"
    r"|%[^\n]*\n?|[\u200b\ufeff\x00-\x08]"
    r"|(?P<sign>(?<=\{)#(?:[0-9a-fA-F]{3}){1,2}(?=\})|#+[1-9]|\\\S|[^\s\\]|\u3000)"
    r"|(?P<space>\\?)\s*"
)


class Token(NamedTuple):
    text: str
    at: int


class TexError(Exception):
    """A fault at offset `at` of a formula."""

    def __init__(self, message: str, at: int = 0, hint: str = "") -> None:
        super().__init__(message)
        self.message, self.at, self.hint = message, at, hint


def tokenize(tex: str) -> list[Token]:
    """Commands, parameters, hex colours, characters, and each `\\verb|…|` whole. Comments go;
    white space becomes " "."""
    return [
        Token(match[kind] + " " if kind == "space" else match[kind], match.start())
        for match in _TOKEN.finditer(tex)
        if (kind := match.lastgroup) and match[0]
    ]


def spell(tokens: Iterable[Token]) -> list[str]:
    """Each token's text, with a space before a letter that would run into a command."""
    pieces = []
    previous = ""
    for text, _ in tokens:
        joins = text[:1].isalpha() and previous[-1:].isalpha() and "\\" in previous
        pieces.append(" " + text if joins else text)
        previous = text
    return pieces


def is_command(text: str) -> bool:
    return len(text) > 1 and text[0] == "\\"
