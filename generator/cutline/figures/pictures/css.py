"""Enough of CSS to move an SVG's style sheets onto its elements, where they reach nothing else."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_SIMPLE = re.compile(r"(?:\*|[\w-]+)?(?:[.#][\w-]+)*")
_PART = re.compile(r"[.#]?[\w-]+")


def declarations(text: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in text.split(";"))
    return {
        name.strip().lower(): value.replace("!important", "").strip()
        for name, colon, value in pairs
        if colon
    }


class _Step(NamedTuple):
    parts: frozenset[str]  # such as "rect", ".bar" and "#first"
    next_is_child: bool


class _Rule(NamedTuple):
    steps: list[_Step]
    values: dict[str, str]

    def specificity(self) -> tuple[int, int, int]:
        marks = [part[0] for step in self.steps for part in step.parts]
        return marks.count("#"), marks.count("."), len(marks)


class Sheet:
    """Rules that select by tag, class, id and ancestors. The rest are listed in `skipped`."""

    def __init__(self, text: str) -> None:
        self.skipped: list[str] = []
        rules = []
        for selectors, body in _blocks(_COMMENT.sub("", text)):
            for selector in map(str.strip, selectors.split(",")):
                if steps := _steps(selector):
                    rules.append(_Rule(steps, declarations(body)))
                else:
                    self.skipped.append(selector)
        self._rules = sorted(rules, key=_Rule.specificity)

    def values(self, lineage: Sequence[Element]) -> dict[str, str]:
        """For the last element of `lineage`, which starts at the root."""
        found: dict[str, str] = {}
        for rule in self._rules:
            if _selects(rule.steps, lineage):
                found |= rule.values
        return found


def _blocks(text: str) -> Iterator[tuple[str, str]]:
    """Each outermost `head { body }`, and each statement such as `@import` with no body."""
    depth = start = 0
    head = ""
    for mark in re.finditer(r"[{};]", text):
        if mark[0] == "{":
            if (depth := depth + 1) == 1:
                head, start = text[start : mark.start()], mark.end()
        elif mark[0] == "}" and depth:
            if (depth := depth - 1) == 0:
                yield head, text[start : mark.start()]
                start = mark.end()
        elif not depth:
            if statement := text[start : mark.start()].strip():
                yield statement, ""
            start = mark.end()


def _steps(selector: str) -> list[_Step]:
    steps: list[_Step] = []
    for word in selector.replace(">", " > ").split():
        if word == ">" and steps:
            steps[-1] = steps[-1]._replace(next_is_child=True)
        elif _SIMPLE.fullmatch(word):
            steps.append(_Step(frozenset(_PART.findall(word)), next_is_child=False))
        else:
            return []
    return steps


def _selects(steps: Sequence[_Step], lineage: Sequence[Element]) -> bool:
    if not lineage or not _is(lineage[-1], steps[-1].parts):
        return False
    if len(steps) == 1:
        return True
    ends = [len(lineage) - 1] if steps[-2].next_is_child else range(len(lineage))
    return any(_selects(steps[:-1], lineage[:end]) for end in ends)


def _is(element: Element, parts: frozenset[str]) -> bool:
    if not parts:
        return True
    classes = (f".{name}" for name in element.get("class", "").split())
    return parts <= {element.tag, f"#{element.get('id')}", *classes}
