"""Attributes in braces, as Pandoc writes them: `{#id .class width=60%}`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

_ITEM = re.compile(
    r"""\#(?P<id>[^\s{}]++) | \.(?P<class>[^\W\d][\w\-]*+) | (?P<dash>-)
    | (?P<key>[A-Za-z][\w\-:]*+)=(?P<value>"(?:[^"\\]|\\.)*+"|'[^']*+'|[^\s{}"']*+)""",
    re.VERBOSE,
)
_SPACE = re.compile(r"[\s,]*+")
_LONGEST = 2_000
_OF_QUESTIONS = ("points", "answer", "within", "goal")


@dataclass(frozen=True)
class Attributes:
    id: str = ""
    classes: tuple[str, ...] = ()
    values: Mapping[str, str] = field(default_factory=dict)
    typed: Mapping[str, str] = field(default_factory=dict)  # each value with its key and quotes

    @property
    def numbered(self) -> bool:
        return "unnumbered" not in self.classes


def attributes_at(text: str, at: int) -> tuple[Attributes, int] | None:
    """The attributes whose brace opens at `at`, and the offset after them."""
    if not text.startswith("{", at):
        return None
    own, classes, values, typed = "", [], dict[str, str](), {}
    position, limit = at + (2 if text.startswith("{:", at) else 1), at + _LONGEST
    while (space := _SPACE.match(text, position)) and (
        item := _ITEM.match(text, space.end(), limit)
    ):
        position = item.end()
        if item["id"] and own:
            return None  # a set, such as {#A, #B}
        if item["id"]:
            own = item["id"]
        elif item["key"] == "class":
            classes += _unquoted(item["value"]).split()
        elif item["key"] in values and item["key"].startswith(("when-", "unless-")):
            values[item["key"]] += "\n" + _unquoted(item["value"])  # for Quarto, either will do
        elif item["key"]:
            values[item["key"]], typed[item["key"]] = _unquoted(item["value"]), item[0]
        else:
            classes.append(item["class"] or "unnumbered")
    if not (space and text.startswith("}", space.end()) and (own or classes or values)):
        return None
    return Attributes(own, tuple(classes), values, typed), space.end() + 1


def split_attributes(text: str) -> tuple[str, Attributes]:
    """`text` without the attributes that end it. `{a=b}` alone is more likely a set, and stays."""
    if text.endswith("}"):
        for brace in re.compile(r"(?<!\\)\{").finditer(text, max(len(text) - _LONGEST, 0)):
            found = attributes_at(text, brace.start())
            if (
                found
                and found[1] == len(text)
                and (found[0].id or found[0].classes or _has_known_key(found[0]))
            ):
                return text[: brace.start()].rstrip(), found[0]
    return text, Attributes()


def _has_known_key(attributes: Attributes) -> bool:
    known = (*_OF_QUESTIONS, "width")
    return any(name.endswith("visibility") or name in known for name in attributes.values)


def _unquoted(value: str) -> str:
    if value.startswith('"'):
        return value[1:-1].replace('\\"', '"')
    return value[1:-1] if value.startswith("'") else value
