"""The images and sounds that a notebook holds, as files of their own."""

import base64
import binascii
import io
import re
from collections.abc import Mapping

from cutline.jobs.fingerprints import of_content
from cutline.notes.cells.html import ForeignHtml
from cutline.notes.model import Asset
from cutline.notes.writing.builder import NoteBuilder

_SVG = "image/svg+xml"
#: With the suffix of each, the best first.
IMAGES = {
    _SVG: ".svg",
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
}
SOUNDS = {
    "audio/wav": ".wav",
    "audio/x-wav": ".wav",
    "audio/mpeg": ".mp3",
    "audio/ogg": ".ogg",
}
_SUFFIXES = {**IMAGES, **SOUNDS, "video/mp4": ".mp4", "video/webm": ".webm"}
_SVG_HEAD = 20_000  # bytes, within which its first tag ends
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


def asset(kind: str, stored: str) -> Asset | None:
    """None if the data is damaged. SVG is stored as text, or in an attachment as base 64."""
    if kind == _SVG and "<" in stored:
        data = _standalone(stored.strip().encode(errors="replace"))
    else:
        try:
            data = base64.b64decode(stored)
        except (binascii.Error, ValueError):
            return None
    return Asset(of_content(data)[:16] + _SUFFIXES[kind], data) if data else None


def _standalone(svg: bytes) -> bytes:
    """Within a page an SVG needs no namespace, but as a file it does."""
    if (attributes := _svg_attributes(svg)) is None or "xmlns" in attributes:
        return svg
    return svg.replace(b"<svg", b'<svg xmlns="http://www.w3.org/2000/svg"', 1)


def _svg_attributes(svg: bytes) -> dict[str, str | None] | None:
    return ForeignHtml(svg[:_SVG_HEAD].decode(errors="replace")).attributes_of("svg")


def from_data_url(url: str) -> Asset | None:
    kind, _, stored = url.removeprefix("data:").partition(";base64,")
    return asset(kind, stored) if kind in _SUFFIXES else None


def image_tag(file: Asset, alt: str, builder: NoteBuilder, asked: Mapping[str, object] = {}) -> str:
    """With its size, so that nothing moves when it loads; "" if it is damaged. `alt` is HTML."""
    measure = _svg_size if file.name.endswith(IMAGES[_SVG]) else _raster_size
    if not (size := measure(file.data)):
        return ""
    width, height = _as_asked(*size, asked)
    sizes = f' width="{round(width)}" height="{round(height)}"' if width and height else ""
    return f'<img src="{builder.add(file)}" alt="{alt}"{sizes}>'


def _as_asked(width: float, height: float, metadata: Mapping[str, object]) -> tuple[float, float]:
    """A plot for sharp screens has twice the pixels of the size that it asks for."""
    for side, own in (("width", width), ("height", height)):
        if own and re.fullmatch(r"[1-9]\d{0,4}(\.\d*)?", asked := str(metadata.get(side))):
            return width * float(asked) / own, height * float(asked) / own
    return width, height


def _raster_size(data: bytes) -> tuple[float, float] | None:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            return image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def _svg_size(data: bytes) -> tuple[float, float] | None:
    """Zero where it leaves its size to the page."""
    if (attributes := _svg_attributes(data)) is None:
        return None

    def length(side: str) -> float:
        found = re.fullmatch(r"(\d{1,5}(?:\.\d*)?)([a-z]*)", attributes.get(side) or "")
        return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0

    return length("width"), length("height")
