"""TOML as `Entries`: its values, the line of each key, and a fault that says how to mend it."""

import re
import tomllib
import unicodedata

from cutline.notes.front_matter.yaml_entries import Entries, Fault
from cutline.problems import Message

QUOTES_HINT = r"text goes in quotes, and TeX in single ones: R = '\mathbb{R}'"


def load_toml(text: str) -> Entries:
    try:
        values = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        lines = text.split("\n")
        line = int(m[0]) - 1 if (m := re.search(r"\d+", place)) else len(lines) - 1
        hint = QUOTES_HINT
        if odd := re.search("[\xa0\u3000＝“”‘’]", lines[line]):
            hint = f"type its {unicodedata.name(odd[0]).lower()} again, in plain ASCII"
        return Entries(faults=[Fault(line, Message(f"not valid TOML: {cause}", hint))])
    return Entries(values, {key: line_of(key, text) for key in values})


def line_of(key: str, text: str, table: str = "") -> int:
    """The line, from 0, that sets `key`, at or after that of its `table`."""
    first = line_of(table, text) if table else 0
    below = text.split("\n", first)[-1]
    owner = rf"(?:{re.escape(table)}\.)?" if table else ""
    found = re.search(rf"^[ \t\[]*{owner}[\"']?{re.escape(key)}[\"' \t]*[=.\]]", below, re.M)
    return first + (below.count("\n", 0, found.start()) if found else 0)
