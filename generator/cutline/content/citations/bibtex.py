"""Reading a BibTeX file, an entry at a time so that a fault in one costs no other."""

import re
from collections.abc import Iterator

from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.scanner import Pattern, PrematureEOF, PybtexSyntaxError

from cutline.content.citations.model import BibFile, Entry
from cutline.problems import ContentError, Problem
from cutline.text import decode

# Files that were joined may have an entry straight after the brace that ends the last.
_START = re.compile(
    r"(?:^[ \t\ufeff\xa0]*|(?<=\})\ufeff?)@(?=[A-Za-z]+\s*[{(]|[A-Za-z]+[ \t]*[^\s,]*,[ \t]*$)",
    re.M,
)
#: What a chapter or a paper takes from the book that its `crossref` names.
_INHERITED = ("booktitle", "editor", "year", "date", "publisher", "address", "location", "volume")


class _Parser(LowLevelParser):  # type: ignore[misc]
    """Reads one entry, and keeps what it had read before a fault."""

    # People put a field out of use with %, which biber allows.
    WHITESPACE = Pattern(r"(?:\s|%.*)+", "whitespace")

    def __init__(self, text: str, strings: dict[str, str]) -> None:
        super().__init__(text)
        self.strings = strings
        self.fault: PybtexSyntaxError | None = None
        self.undefined: dict[str, str] = {}  # by field
        self.macros: dict[str, str] = {}  # what pybtex finds defined here

    def handle_error(self, error: PybtexSyntaxError) -> None:
        self.fault = self.fault or error

    def substitute_macro(self, name: str) -> str:
        if name.lower() not in self.strings:
            self.undefined[(self.current_field_name or "").lower()] = name
        return self.strings.get(name.lower(), name)


def read_bibtex(data: bytes, file: str) -> BibFile:
    try:
        decoded = decode(data, file)
    except ContentError as error:
        return BibFile((), error.problems)
    problems, entries = list(decoded.notices), []
    strings = dict(month_names)
    for line, text in _pieces(decoded.text):
        parser = _Parser(text, strings)
        kind, _ = next(iter(parser), ("", None))
        strings.update({name.lower(): value for name, value in parser.macros.items()})
        if parser.fault:
            problems.append(_explain(parser, file, line))
        if parser.current_entry_key:
            entries.append(_entry(kind.lower(), parser, file, line))
    return BibFile(_with_inherited_fields(entries), tuple(problems))


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """The text from each entry's @ to the next one's, with its line."""
    starts = [match.end() - 1 for match in _START.finditer(text)]
    line, counted = 1, 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        line, counted = line + text.count("\n", counted, start), start
        if text[start : start + len("@comment")].lower() != "@comment":
            yield line, text[start:end]


def _explain(parser: _Parser, file: str, line: int) -> Problem:
    name = f"entry '{parser.current_entry_key}'" if parser.current_entry_key else "this entry"
    if isinstance(parser.fault, PrematureEOF):
        hint = "look for a { or a quotation mark that is not closed"
        return Problem(file, line, f"{name} never ends", hint, "warning")
    assert parser.fault
    lines = parser.text.split("\n")
    at = min(parser.fault.lineno, len(lines)) - 1
    message = f"{name} is read only as far as line {line + at}: {parser.fault.args[0]}"
    hint = "write @book{key, title = {Text}, year = 2020}, with a comma after each field"
    return Problem(file, line, message, hint, "warning", lines[at].strip()[:80])


def _entry(kind: str, parser: _Parser, file: str, line: int) -> Entry:
    key = parser.current_entry_key
    fields: dict[str, str] = {}
    for name, parts in parser.current_fields:
        fields.setdefault(name.lower(), " ".join("".join(parts).split()))
    problems = tuple(
        Problem(
            file,
            line,
            f"entry '{key}': no @string defines {name}",
            f"if it is the text itself, write {field} = {{{name}}}",
            "warning",
        )
        for field, name in parser.undefined.items()
        if field != "month"  # not shown, and often written as June or sept
    )
    return Entry(key, kind, fields, file, line, problems)


def _with_inherited_fields(entries: list[Entry]) -> tuple[Entry, ...]:
    by_key = {entry.key.lower(): entry.fields for entry in entries}

    def complete(entry: Entry) -> Entry:
        if not (parent := by_key.get(entry.fields.get("crossref", "").lower())):
            return entry
        inherited = {name: parent[name] for name in _INHERITED if name in parent}
        fields = {"booktitle": parent.get("title", ""), **inherited, **entry.fields}
        return entry._replace(fields=fields)

    return tuple(map(complete, entries))
