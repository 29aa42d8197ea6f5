"""The options for reading a table, which come as text from a shell and as any scalar from YAML."""

from typing import Literal

from cutline.tables.limits import refusal
from cutline.tables.names import fold, quote
from cutline.text import truth

_MARKS = {"comma": ",", "point": ".", "dot": ".", "semicolon": ";", "pipe": "|"}
_MARKS |= {"tab": "\t", "\\t": "\t", "space": " "}

Header = int | Literal["first", "none"] | None


def encoding_option(file: str, value: object) -> str | None:
    if value is None:
        return None
    try:
        # Decoding with a fallback also rules out codecs that are not for files, such as idna.
        b"text".decode(str(value), "replace")
        if "escape" not in str(value).lower() and "punycode" not in str(value).lower():
            return str(value)
    except (LookupError, ValueError):
        pass
    hint = "set `encoding` to a name such as utf-8, gbk, big5, shift_jis or windows-1252"
    raise refusal(file, 0, f"unknown encoding {quote(value)}", hint)


def delimiter_option(file: str, value: object) -> str | None:
    if value is None:
        return None
    mark = _MARKS.get(str(value).lower(), str(value))
    if len(mark) != 1 or mark in '"\r\n\0':
        hint = "set `delimiter` to one character, or to comma, semicolon, tab, space or pipe"
        raise refusal(file, 0, f"{quote(value)} cannot separate cells", hint)
    return mark


def decimal_option(file: str, value: object) -> str | None:
    if value is None:
        return None
    mark = _MARKS.get(str(value).lower(), str(value))
    if mark not in (".", ","):
        message = f"{quote(value)} is not a decimal mark"
        raise refusal(file, 0, message, "set `decimal` to point or comma")
    return mark


def header_option(file: str, value: object) -> Header:
    if value is None:
        return None
    word = fold(str(value))
    if word == "none" or truth(word) is False:
        return "none"
    if word.isdecimal() and len(word) < 10:
        return int(word)
    if truth(word):
        return "first"
    hint = "set `header` to the number of the row that names the columns, or to none"
    raise refusal(file, 0, f"{quote(value)} is not a row number", hint)


def drops_missing(file: str, value: object) -> bool:
    word = "error" if value is None else fold(str(value))
    if word not in ("error", "drop"):
        message = f"{quote(value)} is not a way to treat missing values"
        raise refusal(file, 0, message, "set `missing` to error or drop")
    return word == "drop"
