"""Escaping text into HTML, and getting text back out of it."""

import re
import unicodedata
from html import unescape

from cutline.notes.model import ID_PREFIX

_UNSEEN = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(script|style)\b.*?(?:</\1>|\Z)|"
    r"sup class=\"footnote-ref\"><a [^<]*</a></sup>)",
    re.DOTALL | re.IGNORECASE,
)
_BREAK = re.compile(r"<(?:br|t[dh]|mtr|li|p|div)\b")
_TAG = re.compile(r"<[/A-Za-z!?][^<>]*>")
_ORNATE = re.compile("[\u2061-\u2064\ufe00\ufe01\U0001d400-\U0001d7ff]")
_ACTIVE = re.compile(
    r"</?(?:a|img|input|source|video|audio|iframe|embed|object|button)\b[^<>]*>"
    rf'|\0reference\d+\0| (?:id="{ID_PREFIX}[^"]*"|tabindex="0")',
    re.IGNORECASE,
)


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def attribute(text: str) -> str:
    return escape(text).replace('"', "&quot;")


def plain(html: str) -> str:
    """The text that `html` shows. Slots and placeholders outside tags stay."""
    if "<" in html:
        html = _TAG.sub("", _BREAK.sub(" <x", _UNSEEN.sub("", html)))
    return unescape(html)


def tidy(text: str) -> str:
    """`text` on one line, without the invisible signs of MathML."""
    return " ".join((text if text.isascii() else _ORNATE.sub(_as_typed, text)).split())


def without_controls(text: str) -> str:
    """Slots and placeholders are made of the first control characters, so a note may hold none."""
    for control in "\0\1\2\3":
        text = text.replace(control, "\ufffd")
    return text


def _as_typed(match: re.Match[str]) -> str:
    """A bold or script letter as a reader would search for it."""
    return unicodedata.normalize("NFKC", match[0]) if match[0] > "\uffff" else ""


def inert(html: str) -> str:
    """`html` without the links, ids and slots that could not be repeated inside a link."""
    if "<" not in html and "\0" not in html:
        return html
    html = _ACTIVE.sub("", _UNSEEN.sub("", html)).replace(ID_PREFIX, "")
    return re.sub("\0[^\0]*\0", "", html).strip()


def slug(text: str) -> str:
    """An id as GitHub makes them, so that links written there hold here."""
    return re.sub(r"[^\w\- ]", "", text.lower()).strip().replace(" ", "-")
