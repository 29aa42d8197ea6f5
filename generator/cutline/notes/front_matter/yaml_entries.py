"""YAML that keeps its author's text: every scalar is the string written, or None.

A YAML loader would make 1.1 of `1.10` and False of `No`, keep the last of two equal keys, and
expand aliases without end.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cutline.notes import limits
from cutline.notes.writing.markup import without_controls
from cutline.problems import Message, Problem
from cutline.text import with_leaves

_NULLS = {"", "~", "null", "Null", "NULL"}
_ENTRY = re.compile(r"^([a-z]+):[ \t]+(\S.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_ODD_SPACE = re.compile(r"^( *[\w-]+:)[\xa0\u3000]", re.MULTILINE)  # pasted, or from an IME
_YAML_FORM = re.compile(
    r"""(?:'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+"|\*\w+|~|null)\s*(?:#.*)?\Z"""
    r"|[|>][-+\d]*[ \t]*(?:#.*)?(?:\n|\Z)|&\w+ |#(?: |\Z)",
    re.DOTALL,
)
# More likely a slip than prose, so it is left for the parser to report.
_NEVER_CLOSED = re.compile(r"""\[[^\])]*|\{[^}]*|"[^"]*|'[^']*""")
_QUOTED_TEX = re.compile(r'"(.*)"\s*', re.DOTALL)
_LONE_BACKSLASH = re.compile(r"(?<!\\)\\(?![\\\"]|[uU][0-9A-Fa-f]{4}|n(?![a-z]))")
_QUOTE_HINT = "put the value in single quotes if it holds a colon or starts with a symbol"


class Plain(str):
    """A scalar that was written without quotes, and so may stand for a number or a truth value."""


@dataclass(frozen=True)
class Fault:
    line: int  # from 0
    message: Message


@dataclass
class Entries:
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    def problems(self, file: str) -> list[Problem]:
        """If the entries are all of `file`."""
        return [fault.message.at(file, fault.line + 1) for fault in self.faults]


class _Refused(Exception):
    pass


def load_entries(text: str, prose: Collection[str] = (), *, last_wins: bool = False) -> Entries:
    """Read `key: value` lines. The value of a key in `prose` needs no quotes, whatever it holds.

    A key that is given twice is a fault, unless the `last_wins`.
    """
    entries = Entries()
    if len(text) > limits.YAML_CHARACTERS:
        entries.faults.append(
            Fault(0, Message(f"it is longer than {limits.YAML_CHARACTERS:,} characters"))
        )
    elif text.strip():
        text = _ODD_SPACE.sub(r"\1 ", text)
        _load(_ENTRY.sub(lambda m: _quoted(m) if m[1] in prose else m[0], text), entries, last_wins)
    return entries


def _quoted(entry: re.Match[str]) -> str:
    value = entry[2]
    tex = _QUOTED_TEX.fullmatch(value)
    if tex and _YAML_FORM.match(value) and _LONE_BACKSLASH.search(value):
        value = tex[1].replace('\\"', '"')  # or the `\b` of "$\beta$" would be a backspace
    elif _YAML_FORM.match(value) or _NEVER_CLOSED.fullmatch(value):
        return entry[0]
    elif "\n" not in value:
        value = value.partition(" # ")[0]
    return "{}: '{}'".format(entry[1], value.rstrip().replace("'", "''"))


def _load(text: str, entries: Entries, last_wins: bool) -> None:
    import yaml

    events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    builder = _Builder(events, entries, last_wins)
    try:
        builder.document()
    except _Refused as refusal:
        entries.faults.append(refusal.args[0])
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket shows only later; the fault is where it opened.
        opened = re.search("quoted|flow|simple key", error.context or "")
        mark = error.context_mark if opened else error.problem_mark
        line = min(mark.line if mark else 0, text.rstrip().count("\n"))
        written = text.split("\n")[line]
        hint = "indent with spaces, not tabs" if "\t" in written else _QUOTE_HINT
        entries.faults.append(
            Fault(line, Message(error.problem or "it is not YAML", _hint(written) or hint))
        )
    except (yaml.YAMLError, ValueError):
        entries.faults.append(Fault(0, Message("it holds a character that YAML does not allow")))


def _hint(line: str) -> str:
    if line.startswith("```"):
        return "remove the ``` lines round it"
    if re.match(r"\s*[\w-]+(:\S|：|\s*=)", line):
        return "write 'key: value', with an ASCII colon and a space after it"
    return ""


class _Builder:
    def __init__(self, events: Iterator[Any], entries: Entries, last_wins: bool) -> None:
        self.events, self.entries, self.last_wins = events, entries, last_wins
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, height
        self.size = self.deepest = 0

    def document(self) -> None:
        for event in self.events:
            kind = type(event).__name__
            if kind == "MappingStartEvent":
                self.mapping(self.entries.values, 1)
            elif kind in ("SequenceStartEvent", "ScalarEvent") and getattr(event, "value", True):
                hint = _hint(getattr(event, "value", ""))
                raise _Refused(
                    Fault(event.start_mark.line, Message("expected 'key: value' lines", hint))
                )

    def mapping(self, values: dict[str, Any], depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        while type(event := next(self.events)).__name__ != "MappingEndEvent":
            line = event.start_mark.line
            if type(event).__name__ != "ScalarEvent":
                raise _Refused(Fault(line, Message("a key must be plain text", _QUOTE_HINT)))
            key = event.value
            self.size += len(key)
            value = self.value(next(self.events), depth)
            if key == "<<" and isinstance(value, dict):
                merged |= value
            elif key in values and not self.last_wins:
                self.entries.faults.append(
                    Fault(line, Message(f"'{key}' is given twice", "remove one"))
                )
            else:
                values[key] = value
                if depth == 1:
                    self.entries.lines[key] = line
        values |= merged | values
        return values

    def value(self, event: Any, depth: int) -> Any:
        kind, line = type(event).__name__, event.start_mark.line
        size, outer, self.deepest = self.size, self.deepest, depth
        self.check(line)
        value: Any
        if kind == "AliasEvent":
            if event.anchor not in self.anchors:
                raise _Refused(
                    Fault(line, Message(f"there is no anchor &{event.anchor}", _QUOTE_HINT))
                )
            value, added, height = self.anchors[event.anchor]
            self.size += added
            self.deepest += height
        elif kind == "ScalarEvent":
            text = without_controls(event.value)
            value = text if event.style else None if text in _NULLS else Plain(text)
            self.size += len(text)
        elif kind == "MappingStartEvent":
            value = self.mapping({}, depth + 1)
        else:
            value = []
            while type(item := next(self.events)).__name__ != "SequenceEndEvent":
                value.append(self.value(item, depth + 1))
        self.size += 1
        self.check(line)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size, self.deepest - depth)
        self.deepest = max(outer, self.deepest)
        return value

    def check(self, line: int) -> None:
        if self.deepest > limits.YAML_DEPTH:
            raise _Refused(Fault(line, Message(f"it is nested more than {limits.YAML_DEPTH} deep")))
        if self.size > limits.YAML_EXPANDED:
            message = f"its aliases expand to more than {limits.YAML_EXPANDED:,} characters"
            raise _Refused(Fault(line, Message(message)))


def table(value: object, *keys: str) -> Mapping[str, Any]:
    """What stands under `keys`, if that is a mapping; else an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def as_text(value: Any) -> Any:
    """`value` with ordinary strings for its scalars."""
    return with_leaves(value, lambda leaf: str(leaf) if isinstance(leaf, Plain) else leaf)


def as_data(value: Any) -> Any:
    """`value` with a number or a truth value for each scalar that would print as it was written."""
    return with_leaves(value, lambda leaf: _typed(leaf) if isinstance(leaf, Plain) else leaf)


def _typed(text: str) -> bool | int | float | str:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", text) and repr(float(text)) == text:
        return float(text)
    return str(text)
