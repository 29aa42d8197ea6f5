"""Text: decoding files as people save them, measuring it, and reading common words."""

import codecs
import logging
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cutline.problems import ContentError, Problem

#: Rare code pages, for which text in Windows-1252 is often taken.
_NEVER_GUESSED = (
    *("macroman", "maciceland", "macturkish", "maclatin2", "maccyrillic", "macgreek", "hp-roman8"),
    "iso8859-15",
    *(f"cp{page}" for page in (437, 720, 737, 775, 850, 852, 856, 857, 858, 860, 861, 863, 865)),
)
# Beautiful Soup would print a warning of its own, even for an empty file.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

#: How the stand-in starts that a checkout has for a file which Git LFS has not fetched.
LFS_POINTER = b"version https://git-lfs.github.com/spec/"
LFS_POINTER_FAULT = "this is a Git LFS pointer, not the file that it stands for"
LFS_POINTER_HINT = "run `git lfs pull`; in a workflow, give actions/checkout `lfs: true`"

TRUTH_WORDS = {True: ("true", "yes", "on", "1"), False: ("false", "no", "off", "0")}


@dataclass(frozen=True)
class Decoded:
    """Text with `\\n` line ends. A guessed encoding has a notice, which the caller passes on."""

    text: str
    guessed: str | None = None
    notices: tuple[Problem, ...] = ()


def decode(
    data: bytes, file: str, *, encoding: str | None = None, hint: str = "save the file as UTF-8"
) -> Decoded:
    """Read by the BOM, else in `encoding`, else as UTF-8, else as chardet guesses.

    `hint` says how the author settles the encoding. Raises `ContentError`, naming `file`, for
    bytes that are not text, or not in the encoding that their BOM or `encoding` states.
    """
    from bs4 import UnicodeDammit  # slow to import, and many processes decode nothing

    if data.startswith(LFS_POINTER):
        raise ContentError(Problem(file, 0, LFS_POINTER_FAULT, LFS_POINTER_HINT))
    if data in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # empty; too short for the library
        return Decoded("")
    read = UnicodeDammit(
        data, user_encodings=[encoding or "utf-8"], exclude_encodings=_NEVER_GUESSED
    )
    # A tool that adds a BOM may add a second; DOS ends a file with Ctrl-Z.
    text = _unix(read.unicode_markup or "").lstrip("\ufeff").removesuffix("\x1a")
    if (at := text.find("\0")) >= 0:
        message = "there is a NUL character here: this is binary data, or UTF-16 with no BOM"
        raise ContentError(Problem(file, text.count("\n", 0, at) + 1, message, hint))
    stated = read.detector.sniffed_encoding or encoding
    if len(read.tried_encodings) == 1 or not text:
        return Decoded(text)
    line, byte = _first_fault(data, stated or "utf-8")
    if stated or read.contains_replacement_characters:
        message = f"byte 0x{byte:02X} is not valid {(stated or 'utf-8').upper()}"
        raise ContentError(Problem(file, line, message, hint))
    message = f"this line is not UTF-8, so the file was read as {read.original_encoding}"
    notice = Problem(file, line, message, f"if its text looks wrong, {hint}", "notice")
    return Decoded(text, read.original_encoding, (notice,))


def with_leaves(value: Any, change: Callable[[Any], Any], keys: bool = False) -> Any:
    """Nested lists and dicts, with `change` applied to all else in them."""
    if isinstance(value, dict):
        return {change(k) if keys else k: with_leaves(v, change, keys) for k, v in value.items()}
    if isinstance(value, list):
        return [with_leaves(item, change, keys) for item in value]
    return change(value)


def display_width(text: str) -> int:
    """In columns, of which a Chinese character takes two."""
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def truth(word: str) -> bool | None:
    """What `yes`, `Off` and their like stand for; None for any other word."""
    word = word.strip().lower()
    return next((value for value, words in TRUTH_WORDS.items() if word in words), None)


def is_language_code(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*", text))


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _first_fault(data: bytes, encoding: str) -> tuple[int, int]:
    """The line and the value of the first byte that is not valid in `encoding`, for a message."""
    position = 0
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        position = error.start
    return _unix(data[:position].decode(encoding, "replace")).count("\n") + 1, data[position]


def letters(index: int) -> str:
    """From 0: a to z, then aa."""
    rounds, rest = divmod(index, 26)
    return (letters(rounds - 1) if rounds else "") + chr(ord("a") + rest)
