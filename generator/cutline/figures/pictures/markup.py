"""What matplotlib's SVG renderer says, written at once as markup for a page, in few bytes."""

import re
from collections.abc import Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element

from cutline.figures.compiled import ID_TOKEN
from cutline.figures.pictures.svg import PLOT_FONTS, Writer, escaped_text

#: The id of a group whose colours are data, grey or not.
AS_DRAWN = "cutline-as-drawn"
#: The id of a text that the page's style sheet outlines in the dark theme.
OUTLINED = "cutline-outlined"
_DEFAULT_FONTS = re.compile(r"'DejaVu Sans',(?: '[^']*',)* sans-serif")
_REFERENCE = re.compile(r"(?<=url\(#)[^)]*")
_SEGMENT = re.compile(r"(L)([^MQCz]*)|([MQCz])([^MLQCz]*)")
_LEFT_OUT = ("svg", "a", "style")  # but not the elements inside them


class Markup:
    """Stands in for matplotlib's `XMLWriter`. `follows` is whether its greys follow the page."""

    def __init__(self, follows: bool) -> None:
        self.follows = follows
        self.written: list[str] = []
        self._open: list[tuple[str, bool]] = []  # each end tag, and `follows` outside it
        self._ids: dict[str, str] = {}
        self._defining = 0

    def start(self, tag: str, attrib: Mapping[str, str] | None = None, **extra: str) -> int:
        values, outside = {**(attrib or {}), **extra}, self.follows
        start, name = "", values.pop("id", "") if tag == "g" else ""
        if name == AS_DRAWN and outside:
            start, self.follows = '<g fill="#000">', False
        elif name == OUTLINED and outside:
            start = '<g class="outlined">'
        elif tag not in _LEFT_OUT and (values or tag != "g"):
            start = f"<{tag}{self._attributes(values)}>"
        self._defining += tag == "defs"
        self._open.append((start and f"</{tag}>", outside))
        if start:
            self.written.append(start)
        return len(self._open) - 1

    def end(self, tag: str | None = None, indent: bool = True) -> None:
        end, self.follows = self._open.pop()
        self._defining -= end == "</defs>"
        if end and self.written[-1] in ("<defs>", '<g fill="#000">'):
            self.written.pop()
        elif end:
            self.written.append(end)

    def element(
        self, tag: str, text: str = "", attrib: Mapping[str, str] | None = None, **extra: str
    ) -> None:
        if tag not in _LEFT_OUT:
            ending = f">{escaped_text(text)}</{tag}>" if text else "/>"
            self.written.append(f"<{tag}{self._attributes({**(attrib or {}), **extra})}{ending}")

    def close(self, depth: int) -> None:
        while len(self._open) > depth:
            self.end()

    def comment(self, comment: str) -> None:
        """They say what a text in outlines reads."""

    def flush(self) -> None:
        """There is no file."""

    def id(self, name: str) -> str:
        """Numbered as they are met, so that an author's text never becomes an id."""
        return self._ids.setdefault(name, f"{ID_TOKEN}-{len(self._ids)}")

    def _attributes(self, values: dict[str, str]) -> str:
        """Where a thing is differs every time. How it looks is one of a few, and is remembered."""
        placed = ""
        if name := values.pop("id", ""):
            placed += f' id="{self.id(name)}"'
        if target := values.pop("xlink:href", ""):
            placed += f' href="{"#" + self.id(target[1:]) if target[0] == "#" else target}"'
        # A tenth of a point cannot be seen, except in the shape of a marker.
        steps = _HUNDREDTHS if self._defining else _TENTHS
        if path := values.pop("d", ""):
            placed += f' d="{_relative(path, steps)}"'
        for name in ("x", "y"):
            if value := values.pop(name, ""):
                placed += f' {name}="{steps[round(float(value) * steps.parts)]}"'
        transform = values.pop("transform", "")
        if transform and not transform.startswith(("rotate(-0 ", "rotate(0 ")):
            placed += f' transform="{transform}"'
        for name, value in values.items():
            if value and "url(#" in value:
                values[name] = _REFERENCE.sub(lambda match: self.id(match[0]), value)
        return placed + looks(tuple(values.items()), self.follows)


class _IdsKept(Writer):
    def _id(self, name: str) -> str:
        return name


@lru_cache(maxsize=8192)
def looks(values: tuple[tuple[str, str], ...], follows: bool) -> str:
    """As attributes, by the rules for any SVG in a page."""
    element = Element("g", {k: _DEFAULT_FONTS.sub(PLOT_FONTS, v) for k, v in values if v})
    (root := Element("svg")).append(element)
    return _IdsKept(root).attributes([root, element], follows)[0]


class _Numbers(dict[int, str]):
    """The text of each whole number of `parts` of a point."""

    def __init__(self, parts: int) -> None:
        self.parts = parts

    def __missing__(self, number: int) -> str:
        return self.setdefault(number, f"{number / self.parts:.7g}")

    def __hash__(self) -> int:  # type: ignore[override]
        return self.parts


_TENTHS, _HUNDREDTHS = _Numbers(10), _Numbers(100)


def tenths(number: float) -> str:
    return _TENTHS[round(number * 10)]


def rectangle(left: float, right: float, foot: float, top: float) -> str:
    x, y = round(left * 10), round(foot * 10)
    across, up = round(right * 10) - x, round(top * 10) - y
    numbers = (_TENTHS[n] for n in (x, y, across, up, -across))
    return "m{} {}l{} 0 0 {} {} 0z".format(*numbers).replace(" -", "-")


@lru_cache(maxsize=256)
def _relative(path: str, numbers: _Numbers) -> str:
    """Steps are shorter than places, and repeat. Places are rounded first, so no error adds up."""
    written, parts = [], numbers.parts
    here = start = [0, 0]
    for line, corners, other, points in _SEGMENT.findall(path):
        places = [round(float(n) * parts) for n in (corners.replace("L", "") or points).split()]
        if line:
            steps = _straightened([a - b for a, b in zip(places, here + places, strict=False)])
        else:
            steps = [n - here[i % 2] for i, n in enumerate(places)]
        written.append((line or other).lower() + " ".join(map(numbers.__getitem__, steps)))
        here = places[-2:] or start
        if other == "M":
            start = here
    return "".join(written).replace(" -", "-")


def _straightened(steps: list[int]) -> list[int]:
    """Level steps in one direction become one, as along the foot of a filled curve."""
    kept = steps[:2]
    for across, down in zip(steps[2::2], steps[3::2], strict=True):
        if down == 0 == kept[-1] and across * kept[-2] > 0:
            kept[-2] += across
        else:
            kept += (across, down)
    return kept
