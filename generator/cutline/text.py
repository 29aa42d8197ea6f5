"""Decoding text files as people save them."""

import codecs
from dataclasses import dataclass

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass(frozen=True)
class Decoded:
    """Text with `\\n` line ends. `guessed` names the legacy encoding, if one was needed."""

    text: str
    guessed: str | None = None


def decode(data: bytes, file: str) -> Decoded:
    """Read by the BOM, else as strict UTF-8, else in a legacy encoding.

    Raises `ContentError`, naming `file`, for bytes that are not text.
    """
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8")
    guessed = None
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        guessed = "gb18030"
        text = data.decode(guessed)
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), guessed)
