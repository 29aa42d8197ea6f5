"""A cell's part of frozen Markdown, as the outputs that a notebook would have stored."""

import base64
import json
import mimetypes
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from cutline.notes.cells.html import ForeignHtml
from cutline.notes.cells.media import IMAGES
from cutline.notes.cells.model import Cell, Display, Output, read_output
from cutline.notes.frozen.parts import Part, parts_of
from cutline.notes.inline.raw_html import text_in

_IMAGE = re.compile(r"\s*!\[(.*)\]\(<?([^\n<>]+?)>?\)(\{.*\})?\s*")
_IMAGE_TAG = re.compile(r"""\s*<img ()src="([^"]+)"([^<>]*)>\s*""")
_MADE_FILE = re.compile(r"_files/(figure-[\w-]+/[^/\\]+)$")
_PIXELS = re.compile(r"""\b(width|height)=["']?(\d+(?:\.\d+)?)(?![\d.%a-z])""")

_TABLE_CAPTION = re.compile(r"^(?:Table)?: (.*?)(?: *\{#tbl-[^{}]*\})?$", re.MULTILINE)
_PERCENT = re.compile(r"""\bwidth=["']?(\d{1,3})(?:\.\d+)?%""")
_COLUMN = 672  # pixels
_COLLAPSED = re.compile(r"\s*(?:##|#>)(?: |$)")


class FrozenCell:
    """`folder` holds the note's frozen files."""

    def __init__(self, cell: Cell, parts: Sequence[Part], folder: Path) -> None:
        self._cell, self._folder = cell, folder
        self.shows_code = False
        self.captions: list[str] = []  # of its plots, as the engine worked them out
        self.outputs = list(self._outputs(parts, in_div=False))

    def _outputs(self, parts: Sequence[Part], in_div: bool) -> Iterator[Output]:
        for is_prose, group in groupby(parts, lambda part: self._is_prose(part, in_div)):
            if not is_prose:
                for part in group:
                    yield from self._output(part)
            elif markdown := self._markdown([*group]):
                yield read_output({"data": {"text/markdown": markdown}})

    def _is_prose(self, part: Part, in_div: bool) -> bool:
        if part.kind == "line":
            return not _image_in(part) or not (in_div or _MADE_FILE.search(_image_url(part)))
        if part.kind == "fence":
            return not (in_div or part.is_code or part.head == "{=html}")
        holds_plot = any("_files/figure-" in line for line in part.lines)
        return not (holds_plot or any(name.startswith("cell") for name in part.classes))

    def _markdown(self, parts: list[Part]) -> str:
        """The cell's own options give it its id and its caption."""
        text = "\n".join(line for part in parts for line in part.lines)
        text = Part("line", "", text.split("\n")).text.strip("\n")
        if self._cell.text("label").startswith("tbl-"):
            text = _TABLE_CAPTION.sub(self._caption, text)
        captions = (self._cell.text(f"{prefix}-cap") for prefix in ("fig", "tbl"))
        return "" if text.strip() in ("", *captions) else text + "\n"

    def _caption(self, match: re.Match[str]) -> str:
        self.captions.append(match[1])
        return ""

    def _output(self, part: Part) -> Iterator[Output]:
        if part.kind == "line":
            yield self._image(part)
        elif part.is_code:
            self.shows_code = True
            own = {line.strip() for line in self._cell.source.split("\n")}
            collapsed = (one for one in part.inside if one.strip() not in own)
            if printed := [*filter(_COLLAPSED.match, collapsed)]:
                yield read_output({"text": "\n".join(printed) + "\n"})
        elif part.kind == "fence":
            yield from _fenced(part)
        elif stream := re.search(r"cell-output-(stdout|stderr|error)", part.head):
            text = "".join(_printed(part))
            yield read_output(
                {"traceback": [text]} if stream[1] == "error" else {"name": stream[1], "text": text}
            )
        elif any(name.startswith("cell") for name in part.classes):
            if "hidden" not in part.classes:
                in_div = "cell-output-markdown" not in part.classes
                yield from self._outputs([*parts_of(part.inside)], in_div)
        else:  # the cell wrote this div itself, and it may be private
            yield Display({"text/markdown": part.lines[0].strip()})
            yield from self._outputs([*parts_of(part.inside)], in_div=False)
            yield Display({"text/markdown": ":::"})

    def _image(self, part: Part) -> Output:
        image = _image_in(part)
        assert image
        caption, url, attributes = image[1], image[2], image[3] or ""
        self.captions += [caption] if caption else []
        if not (made := _MADE_FILE.search(unquote(url))):  # a file of the project
            attributes = re.sub(r"(?<=[{ ])#[\w:.-]+", "", attributes)
            return Display({"text/markdown": f"![](<{url}>){attributes}"})
        path, data = self._folder / made[1], b""
        kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        with suppress(OSError):
            data = b"" if path.is_symlink() or kind not in IMAGES else path.read_bytes()
        sizes = dict(_PIXELS.findall(attributes))
        if percent := _PERCENT.search(attributes):
            sizes = {"width": _COLUMN * int(percent[1]) // 100}
        return Display({kind: base64.b64encode(data).decode()}, {kind: sizes})


def _image_in(part: Part) -> re.Match[str] | None:
    tag = _IMAGE_TAG.fullmatch(part.lines[0])
    return tag if tag and _MADE_FILE.search(tag[2]) else _IMAGE.fullmatch(part.lines[0])


def _image_url(part: Part) -> str:
    image = _image_in(part)
    return image[2] if image else ""


def _printed(div: Part) -> Iterator[str]:
    for part in parts_of(div.inside):
        if part.kind == "div":
            yield from _printed(part)
        elif part.kind == "fence":
            text = "\n".join(part.inside) + "\n"
            yield text_in(text) if part.head == "{=html}" else text


def _fenced(part: Part) -> Iterator[Output]:
    text = "\n".join(part.inside)
    if not part.head.startswith("{="):
        yield read_output({"data": {"text/plain": text}})
    elif part.head.startswith("{=html"):
        html = ForeignHtml(text)
        if widget := html.attributes_of("div.html-widget"):
            yield _widget((widget["class"] or "").split()[0], html.text_of("script"))
        else:
            yield read_output({"data": {"text/html": text}})


def _widget(library: str, settings: str) -> Output:
    """One of R's htmlwidgets, whose scripts are not in the page. Plotly's needs none of its own."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if library == "plotly":
            given = json.loads(settings)["x"]
            chart = {key: given[key] for key in ("data", "layout", "frames") if key in given}
            return Display({"application/vnd.plotly.v1+json": chart})
    return Display({"application/javascript": ""})
