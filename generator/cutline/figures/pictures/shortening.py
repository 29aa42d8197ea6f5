"""Saying what matplotlib's SVG says in fewer bytes, and in bytes that deflate better."""

import re
from xml.etree.ElementTree import Element

_SEGMENT = re.compile(r"([MLQCz])([^MLQCz]*)")


def shorten(root: Element) -> None:
    """A tenth of a point cannot be seen, except in the shape of a marker."""
    shapes = {shape for definitions in root.iter("defs") for shape in definitions}
    for element in root.iter():
        parts = 100 if element in shapes else 10
        if path := element.get("d"):
            element.set("d", _relative(path, parts))
        for name in ("x", "y"):
            if value := element.get(name):
                element.set(name, f"{round(float(value) * parts) / parts:g}")
        if element.get("transform", "").startswith(("rotate(-0 ", "rotate(0 ")):
            del element.attrib["transform"]
    for style in root.iter("style"):
        style.text = ""
    root.set("stroke-linejoin", "round")  # all that the style sheet said


def _relative(path: str, parts: int) -> str:
    """Steps are shorter than places, and repeat. Places are rounded first, so no error adds up."""
    written, last = [], ""
    here = start = (0, 0)
    for command, numbers in _SEGMENT.findall(path):
        places = [round(float(number) * parts) for number in numbers.split()]
        steps = " ".join(f"{(n - here[i % 2]) / parts:.7g}" for i, n in enumerate(places))
        written.append((" " if command == last == "L" else command.lower()) + steps)
        here, last = (places[-2], places[-1]) if places else start, command
        if command == "M":
            start = here
    return "".join(written).replace(" -", "-")
