"""The inline rules of `smart_punctuation`: curly quotes, and dashes for `--` and `---`."""

import re
from html import unescape

from cutline.notes.inline import cjk
from cutline.notes.inline.scanner import Scanner
from cutline.notes.syntax import InlineRule
from cutline.words import primary

# What would change a heading's id is written as an entity, which `as_typed` can tell from a
# character that the author typed.
_TYPED = {"&ndash;": "--", "&mdash;": "---", "&#8239;": ""}
_QUOTES = {
    "en": {'"': ("“", "”"), "'": ("‘", "’")},
    "de": {'"': ("„", "“"), "'": ("‚", "‘")},
    "fr": {'"': ("«&#8239;", "&#8239;»"), "'": ("‘", "’")},
}
_BEFORE_OPENING = "([{-–—/"
_HYPHENS = re.compile("-+")
_ELISION = re.compile(r"\d\d(?:s|\b(?![.,]?\d|'))|(?:tis|twas|em|til)\b|n'")
_IN_ADDRESS = re.compile(r"(?:://|www\.)\S*\Z")


def as_typed(html: str) -> str:
    for entity, typed in _TYPED.items():
        html = html.replace(entity, typed)
    return html


def _quote(scanner: Scanner, at: int) -> int | None:
    text, sign = scanner.text, scanner.text[at]
    before = text[max(at - 8, 0) : at].rstrip("*_~")[-1:] or " "
    after = text[at + 1 : at + 2] or " "
    marks = _QUOTES.get(primary(scanner.context.lang), _QUOTES["en"])[sign]
    is_open = sign in scanner.open_quotes
    follows_gap = before.isspace() or before in _BEFORE_OPENING or before in scanner.open_quotes
    if sign == "'" and _is_apostrophe(text, at, before, after, follows_gap, is_open):
        return scanner.add_text("’", at + 1)
    if is_open and not (before.isspace() and after.isalnum()):
        scanner.open_quotes.remove(sign)
        mark = marks[1]
    elif after.isspace() or before.isdigit():
        return None  # inches, or a ditto mark
    else:
        scanner.open_quotes.add(sign)
        mark = marks[0]
    return scanner.add(mark, unescape(mark), at + 1)


def _is_apostrophe(
    text: str, at: int, before: str, after: str, follows_gap: bool, is_open: bool
) -> bool:
    if follows_gap:
        return bool(_ELISION.match(text, at + 1))
    if cjk.has_wide(before + after) or (before == ">" and not is_open and after != "s"):
        return False
    return after.isalnum() or not is_open


def _dash(scanner: Scanner, at: int) -> int | None:
    text = scanner.text
    if not text.startswith("--", at) or not (run := _HYPHENS.match(text, at)):
        return None
    end = run.end()
    starts_word = (at == 0 or text[at - 1] in " \n(\"'") and text[end : end + 1].isalpha()
    is_option_or_arrow = run[0] == "--" and (starts_word or text.startswith(">", end))
    if len(run[0]) > 3 or is_option_or_arrow or _IN_ADDRESS.search(text, max(at - 200, 0), at):
        return scanner.add_text(run[0], end)
    entity = "&ndash;" if run[0] == "--" else "&mdash;"
    return scanner.add(entity, unescape(entity), end)


RULES = (
    InlineRule("quote", "\"'", _quote, ("markdown", "title")),
    InlineRule("dash", "-", _dash, ("markdown", "title")),
)
