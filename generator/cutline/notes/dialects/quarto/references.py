"""Quarto's references by label: `@fig-a`, `[-@eq-a]` and `[Chapter @sec-a]`."""

import re

from cutline.notes.dialects.signs import PREFIXES
from cutline.notes.inline.scanner import Scanner
from cutline.notes.model import Form, Reference
from cutline.notes.slots import Passage
from cutline.notes.syntax import Dialect, InlineRule

#: As in Pandoc, punctuation belongs to a name only inside it.
_NAME = rf"(?i:{PREFIXES})-\w(?:\w|[-:.](?=\w))*+"
# Chinese is written with no space before or after, so there a name ends with its ASCII letters.
_BARE = re.compile(rf"(?<![A-Za-z0-9_/@])@({_NAME})")
_WIDE = re.compile(r"(?<=[A-Za-z0-9])[\u3040-\u30ff\u3400-\u9fff].*")
_IN_BRACKETS = re.compile(r"\[([^\[\]@]{0,200}@[^\[\]]{1,500})\](?![({\[])")
_ITEM = re.compile(rf"\s*([^@]*?)(-?)(?<!\w)@({_NAME})([^@]*)")


def refer(
    name: str, line: int, typed: str, wording: Passage | None = None, form: Form = "name"
) -> Reference:
    """The other tools only warn of a reference that leads nowhere."""
    return Reference("", name, line, form, wording, if_missing="warning", typed=typed)


def _cross_reference(scanner: Scanner, name: str, at: int, form: Form = "name") -> Passage:
    reference = refer(name[0].lower() + name[1:], scanner.line(at), f"@{name}", form=form)
    if "quarto" not in scanner.context.options.tools:
        reference.if_missing = "text"  # it may be someone's handle
    return scanner.builder.passage(reference)


def _bare(scanner: Scanner, at: int) -> int | None:
    if not (match := _BARE.match(scanner.text, at)):
        return None
    name = _WIDE.sub("", match[1])
    return scanner.add_passage(_cross_reference(scanner, name, at), match.start(1) + len(name))


def _bracketed(scanner: Scanner, at: int) -> int | None:
    """`[@fig-a; @fig-b]`. After words or a minus, as in `[Fig. @fig-a]`, only the number."""
    match = _IN_BRACKETS.match(scanner.text, at)
    items = [_ITEM.fullmatch(item) for item in match[1].split(";")] if match else []
    if not match or not all(items):
        return None
    for index, item in enumerate(filter(None, items)):
        before, minus, name, after = item.groups()
        scanner.add_text(", " if index else "", at)
        scanner.add_passage(scanner.context.inline(before, scanner.line(at)), at)
        form: Form = "number" if before or minus else "name"
        scanner.add_passage(_cross_reference(scanner, name, at, form), at)
        scanner.add_passage(scanner.context.inline(after, scanner.line(at)), at)
    return match.end()


CROSS_REFERENCES = Dialect(
    "cross-references",
    inline_rules=(
        InlineRule("cross-reference", "@", _bare),
        InlineRule("cross-references", "[", _bracketed),
    ),
)
