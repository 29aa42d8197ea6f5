"""The inline rules for Pandoc's citations: `[see @a, p. 3; -@b]`, and `@a [p. 3]` in a sentence."""

import re

from cutline.notes.inline import cjk
from cutline.notes.inline.scanner import Scanner
from cutline.notes.model import Citation, Cited
from cutline.notes.slots import Passage
from cutline.notes.writing.links import read_target
from cutline.notes.writing.markup import escape

# Chinese puts no space after a key, so one that starts in Latin letters ends with them.
_LATIN = "[A-Za-z0-9_\u00c0-\u024f]"
_INSIDE = r"[:.#$%&\-+?<>~/]"
_KEY = (
    rf"@(?:\{{(?P<braced>[^\s{{}}]{{1,200}})\}}"
    rf"|(?P<key>{_LATIN}++(?:{_INSIDE}{_LATIN}++)*+|\w++(?:{_INSIDE}\w++)*+))"
)
_BRACKETED = re.compile(r"\[([^\[\]@]{0,500}+@[^\[\]]{1,2000}+)\]")
# These two are slow to compile, so that waits for a note with an `@`.
_ITEM = rf"(?<![^\s({cjk.LETTERS}{cjk.PUNCTUATION}])(?P<minus>-?){_KEY}"
_IN_TEXT = (
    rf"(?<![^\s(*_\"“‘—–~{cjk.LETTERS}{cjk.PUNCTUATION}]){_KEY}"
    r"(?: \[(?P<suffix>[^\[\]*_$`<&\\^@]{1,200})\](?![(\[{]))?"
)
_BETWEEN_ITEMS = re.compile("[;；](?=[^;；]*@)")


def bracketed(scanner: Scanner, at: int) -> int | None:
    text = scanner.text
    match = _BRACKETED.match(text, at)
    if not match or read_target(text, at, match.end(), scanner.context.definitions):
        return None
    found = [re.search(_ITEM, part) for part in _BETWEEN_ITEMS.split(match[1])]
    items = [item for item in found if item and _is_citation(item)]
    if len(items) < len(found):
        return None
    line = scanner.line(at)

    def passage(words: str) -> Passage:
        return scanner.context.inline(words.strip(), line)

    cited = tuple(
        Cited(
            item["braced"] or item["key"],
            prefix=passage(item.string[: item.start()]),
            suffix=passage(item.string[item.end() :].lstrip().lstrip(",，")),
            suppress_author=bool(item["minus"]),
        )
        for item in items
    )
    return scanner.add_slot(Citation(cited, False, match[0], line), match.end())


def _is_citation(item: re.Match[str]) -> bool:
    """Not if its `@` stands in code, in a formula or in an address such as 张三@example.org."""
    before = item.string[: item.start()]
    is_address = before[-1:].isalpha() and "." in (item["key"] or "")
    is_attribute = item.string.startswith("=", item.end())  # XPath's `[@id="a"]`
    return not (is_attribute or before.count("`") % 2 or before.count("$") % 2 or is_address)


def in_text(scanner: Scanner, at: int) -> int | None:
    if not (match := re.compile(_IN_TEXT).match(scanner.text, at)):
        return None
    key, end, suffix = match["braced"] or match["key"], match.end(), match["suffix"] or ""
    if key.endswith("_") and scanner.runs:  # it closes emphasis
        key, suffix = key.rstrip("_"), ""
        end = at + 1 + len(key)
    cited = Cited(key, Passage("", ""), Passage(escape(suffix), suffix))
    return scanner.add_slot(Citation((cited,), True, scanner.text[at:end], scanner.line(at)), end)
