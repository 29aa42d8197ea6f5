"""Compact SVG markup that reads the same as HTML and as XML."""

import functools
import html
import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

Attributes = Mapping[str, Any]

#: Starts every id; the page replaces it for each instance of a figure.
ID_TOKEN = "__cutline__"
CRISP = {"shape-rendering": "crispEdges"}
UNSCALED = {"vector-effect": "non-scaling-stroke"}

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Spot(NamedTuple):
    """A place in a frame of any width: the share `x` of it, then `dx` pixels on, and `y` down."""

    x: float
    dx: float
    y: float


@functools.lru_cache(maxsize=1024)
def escape(text: str) -> str:
    return html.escape(_NOT_XML.sub("", text))


def num(value: float, digits: int = 2) -> str:
    text = f"{value:.{digits}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def percent(share: float) -> str:
    return f"{num(share * 100)}%"


def tag(name: str, attributes: Attributes, content: str = "") -> str:
    """An element. Attributes that are None are left out; `content` is markup."""
    written = "".join(
        f' {key}="{escape(value) if isinstance(value, str) else num(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def group(attributes: Attributes, content: str) -> str:
    """`content` under the attributes, or nothing if there is no content."""
    return tag("g", attributes, content) if content and attributes else content


def grouped(items: Iterable[tuple[Attributes, str]]) -> str:
    """Styled elements in their order, with the attributes that they share written once."""
    runs = [
        (style, "".join(markup for _, markup in run))
        for style, run in itertools.groupby(items, key=lambda item: item[0])
    ]
    if not runs:
        return ""
    shared = {k: v for k, v in runs[0][0].items() if all(s.get(k) == v for s, _ in runs)}
    return group(
        shared,
        "".join(group({k: v for k, v in s.items() if k not in shared}, run) for s, run in runs),
    )


def moved(dx: float, dy: float, content: str) -> str:
    return group({"transform": f"translate({num(dx)} {num(dy)})"} if dx or dy else {}, content)


def at(x: float, y: float, content: str, degrees: float = 0) -> str:
    """`content`, drawn in pixels about the point (x, y) and turned clockwise."""
    if degrees:
        content = group({"transform": f"rotate({num(degrees)})"}, content)
    if not x or not content:
        return moved(0, y, content)
    return tag("svg", {"x": percent(x), "y": y or None, "overflow": "visible"}, content)


def line(x0: float, y0: float, x1: float, y1: float, extra: Attributes | None = None) -> str:
    return tag("line", {"x1": percent(x0), "y1": y0, "x2": percent(x1), "y2": y1, **(extra or {})})


def box(x0: float, y0: float, x1: float, y1: float, radius: float = 0) -> str:
    """A rectangle between two corners; a line if it has no area, or SVG would drop its outline."""
    width, height = percent(abs(x1 - x0)), num(abs(y1 - y0))
    if width == "0%" or height == "0":
        return line(x0, y0, x1, y1)
    place = {"x": percent(min(x0, x1)), "y": min(y0, y1)}
    return tag("rect", {**place, "width": width, "height": height, "rx": radius or None})


def rect(x: float, y: float, width: float, height: float, style: Attributes | None = None) -> str:
    """A rectangle wholly in pixels."""
    return tag("rect", {"x": x, "y": y, "width": width, "height": height, **(style or {})})
