"""Text: decoding files as people save them, measuring it, and reading common words."""

import codecs
import re
import unicodedata
from dataclasses import dataclass

from cutline.problems import ContentError, Problem

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
#: What chardet may choose from, by its name and ours. Each one more costs some short texts.
_CANDIDATES = {
    **{name: name for name in ("utf-8", "utf-16-le", "utf-16-be")},
    **{name: name for name in ("gb18030", "cp932", "cp949", "cp874", "koi8-r")},
    **{f"cp{page}": f"windows-{page}" for page in range(1250, 1258)},
    "big5hkscs": "cp950",
    "euc_jis_2004": "euc_jp",
}
_ASCII = bytes(range(128))
_NUMERALS = b"0123456789.-"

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
    bytes that are not text.
    """
    if data.startswith(LFS_POINTER):
        raise ContentError(Problem(file, 0, LFS_POINTER_FAULT, LFS_POINTER_HINT))
    known = next((name for bom, name in _BOMS if data.startswith(bom)), encoding)
    odd_line = 0 if known else _first_line_not_utf8(data)
    name = _guess(data) if odd_line else known or "utf-8"
    if name is None:
        raise ContentError(Problem(file, odd_line, "this is binary data, or damaged text", hint))
    try:
        text = _unix(data.decode(name))
    except UnicodeDecodeError as error:
        message = f"byte 0x{data[error.start]:02X} is not valid {name.upper()}"
        if not known:
            message += ": the file is damaged here, or mixes encodings"
        line = _line_at(data, error.start, name)
        raise ContentError(Problem(file, line, message, hint)) from None
    if (at := text.find("\0")) >= 0:
        message = "there is a NUL character here: the file is damaged, or is binary data"
        raise ContentError(Problem(file, text.count("\n", 0, at) + 1, message, hint))
    # A tool that adds a BOM may add a second; DOS ends a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if not odd_line:
        return Decoded(text)
    message = f"this line is not UTF-8, so the file was read as {name}"
    notice = Problem(file, odd_line, message, f"if its text looks wrong, {hint}", "notice")
    return Decoded(text, name, (notice,))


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


def _line_at(data: bytes, position: int, encoding: str) -> int:
    return _unix(data[:position].decode(encoding, "replace")).count("\n") + 1


def _first_line_not_utf8(data: bytes) -> int:
    """0 if there is none. A NUL counts, since it is the sign of UTF-16."""
    try:
        data.decode("utf-8")
        position = data.find(b"\0")
    except UnicodeDecodeError as error:
        position = error.start
    return _line_at(data, position, "utf-8") if position >= 0 else 0


def _guess(data: bytes) -> str | None:
    import chardet

    # chardet weighs only the start of its input, and takes two Chinese labels repeated down a
    # column for some other script. So it is shown each wording once, and after empty lines, since
    # it takes a table that starts `BMI` for a bitmap.
    wordings = {
        line.translate(None, _ASCII) or line.translate(None, _NUMERALS): line
        for line in data.split(b"\n")
    }
    found = chardet.detect(
        b"\n".join([b"", b"", *wordings.values()]),
        max_bytes=len(data) + 2,
        include_encodings=_CANDIDATES,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return _CANDIDATES.get(found["encoding"] or "")
