"""MathML as a tree, for the few steps that must know what stands inside what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

TOKENS = {"mi", "mn", "mo", "mtext"}
APPLY_FUNCTION = "\u2061"  # the invisible operator between `sin` and its argument

_PART = re.compile(r"<(mi|mn|mo|mtext)\b([^>]*)>(.*?)</\1>|<(\w+)([^>]*?)(/?)>|</\w+>", re.DOTALL)


@dataclass(slots=True)
class Element:
    name: str
    attributes: str = ""  # as they are written, each after a space
    children: "list[Element]" = field(default_factory=list)
    content: str = ""  # of a token: escaped text, which may hold HTML

    def __str__(self) -> str:
        inside = self.content + "".join(map(str, self.children))
        if not inside and self.name in ("mspace", "mprescripts"):
            return f"<{self.name}{self.attributes}/>"
        return f"<{self.name}{self.attributes}>{inside}</{self.name}>"

    def walk(self) -> "Iterator[Element]":
        """This element and all inside it, parents first."""
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += reversed(element.children)


def parse(markup: str) -> Element:
    """The outermost element of math-core's markup."""
    stack = [Element("")]
    for token, attributes, content, name, own_attributes, is_empty in _PART.findall(markup):
        if token:
            stack[-1].children.append(Element(token, attributes, [], content))
        elif name:
            stack[-1].children.append(element := Element(name, own_attributes))
            if not is_empty:
                stack.append(element)
        else:
            stack.pop()
    return stack[0].children[0]
