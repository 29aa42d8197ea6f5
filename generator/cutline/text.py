"""Text: decoding files as people save them, and measuring it."""

import codecs
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from cutline.problems import ContentError, Problem

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 1 << 16
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Decoded:
    """Text with `\\n` line ends. `guessed` names the legacy encoding, if one was needed."""

    text: str
    guessed: str | None = None


def decode(
    data: bytes, file: str, *, encoding: str | None = None, hint: str = "save the file as UTF-8"
) -> Decoded:
    """Read by the BOM, else in `encoding`, else as strict UTF-8, else in a legacy encoding.

    Raises `ContentError`, naming `file` and giving `hint`, for bytes that are not text.
    """
    known = next((name for bom, name in _BOMS if data.startswith(bom)), encoding)
    guessed = None if known else _guess(data)
    name = known or guessed or "utf-8"
    try:
        text = _unix(data.decode(name))
    except UnicodeDecodeError as error:
        line = _unix(data[: error.start].decode(name, "replace")).count("\n") + 1
        message = f"byte 0x{data[error.start]:02X} is not valid {name.upper()}"
        if not known and _CONTROL.search(data):
            message = "this is binary data, not text"
        elif not known:
            message += ": the file is damaged here, or mixes encodings"
        raise ContentError(Problem(file, line, message, hint)) from None
    if (at := text.find("\0")) >= 0:
        message = "there is a NUL character here: the file is damaged, or is binary data"
        raise ContentError(Problem(file, text.count("\n", 0, at) + 1, message, hint))
    # A tool that adds a BOM may add a second; DOS ends a file with Ctrl-Z.
    return Decoded(text.lstrip("\ufeff").removesuffix("\x1a"), guessed)


def display_width(text: str) -> int:
    """In columns, of which a Chinese character takes two."""
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _guess(data: bytes) -> str | None:
    """None stands for UTF-8, also where decoding it will fail and so show the damage."""
    if b"\0" in data:
        return _utf16(data[:_SAMPLE])
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return None if _CONTROL.search(data) else _legacy(data)
    return None


def _utf16(sample: bytes) -> str | None:
    """UTF-16 with no BOM shows in its ASCII characters, each of which is half NUL."""
    texts = {name: sample.decode(name, "replace") for name in ("utf-16-le", "utf-16-be")}
    plain = {name: len(re.findall(r"[\t\n\r -~]", text)) for name, text in texts.items()}
    # Line ends come first: in the wrong byte order, 一 reads as N.
    name = max(plain, key=lambda order: (texts[order].count("\n"), plain[order]))
    text = texts[name]
    if _CONTROL.search(text.encode()) or "\ufffd" in text[:-1]:
        return None
    # Chinese has few ASCII characters, but unlike text with a stray NUL it is far from UTF-8.
    broken = sample.decode("utf-8", "replace").count("\ufffd")
    in_lines = broken > len(text) / 10 and text.count("\n") > sample.count(b"\n") / 4
    return name if plain[name] > len(text) / 3 or in_lines else None


# A legacy encoding is chosen by how surprising its reading is, in rough bits. General detectors
# need a paragraph or so, and a table may have only two words that are not ASCII.

_PRIORS = {"utf-8": 0, "gb18030": 0, "windows-1252": 0}
_PRIORS |= {"cp950": 6, "cp932": 6, "cp949": 10, "windows-1251": 8}

# National standards put punctuation and frequent characters in blocks of their own:
# (the standard, first code, last code, bits for a character).
_BLOCKS = {
    "gb18030": (
        ("gb2312", 0xA1A1, 0xA1FE, 9),
        ("gb2312", 0xA3A1, 0xA3FE, 9),
        ("gb2312", 0xB0A1, 0xD7FE, 12),
        ("big5", 0xA440, 0xC67E, 16),
        ("gb2312", 0xA2A1, 0xF7FE, 18),
    ),
    "cp950": (("big5", 0xA140, 0xA17E, 9), ("big5", 0xA440, 0xC67E, 12)),
    "cp932": (
        ("shift_jis", 0x8140, 0x817E, 9),
        ("shift_jis", 0x829F, 0x8396, 8),
        ("shift_jis", 0x889F, 0x9872, 12),
        ("shift_jis", 0xA6, 0xDF, 12),
    ),
    "cp949": (("euc_kr", 0xB0A1, 0xC8FE, 11),),
}
_WESTERN_LETTERS = "àáâãäåæçèéêëíîïñóôõöøùúûüßœ"
_WESTERN_SIGNS = "‘’“”„–—…•°€£µ±×÷·«»²³½©®™§¿¡ºª\xa0"
_WESTERN_PAIRS = re.compile("ç[ãõà]|[öü]ß|ä[äö]|öö|[çé]é|[íú]ñ|ñ[áéíóú]|.\xa0|\xa0.")


def _legacy(data: bytes) -> str | None:
    start = max(0, len(data) - len(data.lstrip(bytes(range(128)))) - 32)
    # These bytes hold every multi-byte character whole. A repeated label is evidence only once.
    found = re.findall(rb"[0-9@-\xff]+", data[start : start + _SAMPLE])
    words = [word for word in dict.fromkeys(found) if not word.isascii()]
    sample = b" ".join(words)[:4096]
    bits = {name: prior + _surprise(sample, name) for name, prior in _PRIORS.items()}
    if sample.decode("utf-8", "ignore").isascii():
        del bits["utf-8"]
    best = min(bits, key=bits.__getitem__)
    if best == "utf-8":
        return None
    # Greek and Hebrew look like Cyrillic to this measure, and other scripts like nothing at all.
    if best == "windows-1251" or bits[best] > 11 * sum(byte > 127 for byte in sample):
        return _detect(data[start : start + _SAMPLE]) or best
    return best


def _detect(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes

    names = ["gb18030", "cp950", "cp932", "euc_jp", "cp949", "koi8_r", "cp874"]
    names += [f"cp{page}" for page in range(1250, 1258)]
    match = from_bytes(sample, cp_isolation=names, preemptive_behaviour=False).best()
    if match is None or match.coherence < 0.3 or len(set(sample) - set(range(128))) < 16:
        return None
    return match.encoding.replace("cp125", "windows-125")


def _surprise(sample: bytes, name: str) -> int:
    text = f" {sample.decode(name, 'replace')} "
    total = 0
    for before, char, after in zip(text, text[1:], text[2:], strict=False):
        if char.isascii():
            continue
        latin_neighbours = sum(c.isascii() and c.isalpha() for c in (before, after))
        if char == "\ufffd":
            total += 21 if name == "utf-8" else 30
        elif name == "utf-8":
            total += 6 if char <= "ÿ" else 11
        elif name == "windows-1252":
            total += _western_bits(before, char)
        elif name == "windows-1251":
            total += 5 if "а" <= char <= "я" else 8 if "А" <= char <= "Я" else 14
            total += 8 * (latin_neighbours + (before.islower() and char.isupper()))
        else:
            total += _east_asian_bits(char, name) + 2 * latin_neighbours
    return total


def _western_bits(before: str, char: str) -> int:
    if char.lower() in _WESTERN_LETTERS:
        bits = 5 if char.islower() else 13 if before.islower() else 7
    else:
        bits = 7 if char in _WESTERN_SIGNS else 12
    # Accents stand alone among plain letters; double-byte text misread as Western does not.
    alone = before.isascii() or _WESTERN_PAIRS.match((before + char).lower())
    return bits if alone else bits + 8


@lru_cache(maxsize=4096)
def _east_asian_bits(char: str, name: str) -> int:
    for standard, first, last, bits in _BLOCKS[name]:
        if first <= int.from_bytes(char.encode(standard, "ignore")) <= last:
            return bits
    return 22
