"""Small tools for HTML and the text that it shows."""

import re
import unicodedata

_ORNATE = re.compile("[\u2061-\u2064\ufe00\ufe01\U0001d400-\U0001d7ff]")
_ACTIVE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)"
    r"|</?(?:a|img|input|source|video|audio|iframe|embed|object|button)\b[^<>]*>"
    r'| (?:id="\0[^"]*"|tabindex="0")',
    re.DOTALL | re.IGNORECASE,
)


_ASCII = bytes(range(128))


def math_characters(html: str) -> str:
    """What the formulas in it need of the math font, sorted. A space stands for all of ASCII."""
    if "<math" not in html:
        return ""
    formulas = "".join(piece.rpartition("</math>")[0] or piece for piece in html.split("<math")[1:])
    rare = formulas.encode(errors="ignore").translate(None, _ASCII).decode()
    return "".join(sorted({" ", *rare}))


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def attribute(text: str) -> str:
    return escape(text).replace('"', "&quot;")


def tidy(text: str) -> str:
    """`text` on one line, without the invisible signs of MathML."""
    return " ".join((text if text.isascii() else _ORNATE.sub(_as_typed, text)).split())


def without_controls(text: str) -> str:
    """Slots and the markers in a formula are made of these, so a note may hold none."""
    for control in "\0\1\2\3":
        text = text.replace(control, "\ufffd")
    return text


def _as_typed(match: re.Match[str]) -> str:
    """A bold or script letter as a reader would search for it."""
    return unicodedata.normalize("NFKC", match[0]) if match[0] > "\uffff" else ""


def inert(html: str) -> str:
    """`html` without the links, images and ids that could not be repeated inside a link."""
    return _ACTIVE.sub("", html) if "<" in html else html


def slug(text: str) -> str:
    """An id as GitHub makes them, so that links written there hold here."""
    return re.sub(r"[^\w\- ]", "", text.lower()).strip().replace(" ", "-")
