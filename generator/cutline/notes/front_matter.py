"""The YAML between `---` lines at the top of a note."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from cutline.notes.draft import Draft
from cutline.notes.model import FRONT_MATTER_FAULT
from cutline.notes.yamlish import as_data, load_entries

_OPENING = re.compile(r"\s*?^---[ \t]*\n", re.MULTILINE)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_KEY = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*(?:[\"']?[\w-]+[\"']?[ \t]*:|[a-z]+：|\{)")
_OURS = re.compile(r"^(?:title|description|order|draft|lang):", re.MULTILINE)
_TEXT = re.compile(r"^ *[^#\s]", re.MULTILINE)
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8})*")
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    description: str = ""
    order: float | None = None
    draft: bool = False
    lang: str = ""
    meta: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)


def split_front_matter(text: str, draft: Draft) -> tuple[FrontMatter, str, int]:
    """The front matter, the Markdown after it, and the line on which that starts."""
    if not (opening := _OPENING.match(text)):
        return FrontMatter(), text, 1
    first = opening[0].count("\n") + 1
    closing = _CLOSING.search(text, opening.end())
    source = text[opening.end() : closing.start() if closing else None]
    is_yaml = _KEY.match(source) or (closing and (_OURS.search(source) or not _TEXT.search(source)))
    if not is_yaml:
        return FrontMatter(), text, 1  # a rule, with prose after it
    if not closing:
        draft.report(first - 1, "the front matter is never closed", "end it with a line of ---")
        return FrontMatter(), text, 1
    body = text[closing.end() :]
    return _read(source, first, draft), body, first + source.count("\n") + 1


def _read(source: str, first: int, draft: Draft) -> FrontMatter:
    entries = load_entries(source, prose=("title", "description"))
    for fault in entries.faults:
        draft.report(first + fault.line, f"{FRONT_MATTER_FAULT}: {fault.message}", fault.hint)
    lines = {key: first + line for key, line in entries.lines.items()}

    def refuse(key: str, wanted: str) -> None:
        draft.report(lines.get(key, first), f"{FRONT_MATTER_FAULT}: '{key}' must be {wanted}")

    def text(key: str, wanted: str = "text") -> str:
        value = entries.values.get(key)
        if value is not None and not isinstance(value, str):
            refuse(key, wanted)
        return str(value).strip() if isinstance(value, str) else ""

    order = None
    if written := text("order", "a number"):
        order = _number(written)
        if order is None:
            refuse("order", f"a number, not '{written}'")
    is_draft = text("draft", "true or false") or "false"
    if is_draft.lower() not in _TRUTH:
        refuse("draft", f"true or false, not '{is_draft}'")
    if (lang := text("lang")) and not _LANGUAGE.fullmatch(lang):
        refuse("lang", f"a language code such as en or zh, not '{lang}'")
        lang = ""
    return FrontMatter(
        title=text("title"),
        description=text("description"),
        order=order,
        draft=_TRUTH.get(is_draft.lower(), True),
        lang=lang.replace("_", "-"),
        meta=as_data(entries.values),
        lines=lines,
    )


def _number(text: str) -> float | None:
    try:
        return number if math.isfinite(number := float(text)) else None
    except ValueError:
        return None
