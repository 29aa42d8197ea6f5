"""Image glyphs, as embedded PNG files."""

import base64
import math
import re
import struct
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.poster import styles, svg
from cutline.figures.bokeh.poster.layer import Layer
from cutline.figures.bokeh.specs import Unsupported, is_a

Pixels = NDArray[np.uint8]

_LONGEST_SIDE = 1000
_SHARP = {"image-rendering": "optimizeSpeed", "style": "image-rendering:pixelated"}


def channels(value: Any) -> tuple[int, ...]:
    """A colour's red, green, blue and alpha, each from 0 to 255."""
    from bokeh.colors import named

    css = (styles.colour(value) or "transparent").lower()
    if css == "transparent":
        return 0, 0, 0, 0
    if css.startswith("#"):
        digits = css[1:] if len(css) > 5 else "".join(2 * digit for digit in css[1:])
        return tuple(bytes.fromhex(digits.ljust(8, "f")))
    if css.startswith("rgb"):
        *rgb, alpha = [*map(float, re.findall(r"[\d.]+", css)), 1.0][:4]
        return *map(int, rgb), round(alpha * 255)
    if not hasattr(named, css):
        raise Unsupported(f"the colour {css!r} in an image")
    found = getattr(named, css)
    return found.r, found.g, found.b, 255


def swatch_pixels(colours: Sequence[Any]) -> Pixels:
    return np.array([channels(colour) for colour in colours], dtype=np.uint8)


def embedded(pixels: Pixels, place: svg.Attributes) -> str:
    """An `<image>` of RGBA rows, top row first."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    height, width, _ = pixels.shape
    scanlines = np.insert(pixels.reshape(height, -1), 0, 0, axis=1)
    png = (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(scanlines.tobytes(), 9))
        + chunk(b"IEND", b"")
    )
    address = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return svg.tag("image", {**place, "preserveAspectRatio": "none", **_SHARP, "href": address})


def _pixels(glyph: Any, image: Any) -> Pixels:
    grid = np.asanyarray(image)
    down, across = (math.ceil(side / _LONGEST_SIDE) for side in grid.shape[:2])
    grid = grid[::down, ::across]
    if is_a(glyph, "ImageRGBA"):
        packed = grid.astype(np.uint8 if grid.ndim == 3 else np.uint32, order="C")
        return np.asarray(packed.view(np.uint8).reshape(*grid.shape[:2], 4))
    colours, picks = specs.shades(glyph.color_mapper, grid.ravel())
    return swatch_pixels(colours)[picks].reshape(*grid.shape, 4)


def image(layer: Layer) -> str:
    glyph = layer.model
    if layer.in_pixels("dw") or layer.in_pixels("dh"):
        raise Unsupported("a size in screen units")
    xs, ys = layer.xs(), layer.ys()
    widths = layer.across(layer.x.numbers(layer.values("x")) + layer.numbers("dw")) - xs
    heights = layer.down(layer.y.numbers(layer.values("y")) + layer.numbers("dh")) - ys
    xs, ys = xs - widths * specs.image_lead(glyph, "x"), ys - heights * specs.image_lead(glyph, "y")
    columns = layer.values("image"), xs, ys, widths, heights, layer.numbers("global_alpha")
    parts = []
    for grid, x, y, width, height, alpha in zip(*columns, strict=True):
        if not (np.size(grid) and math.isfinite(x + y + width + height)):
            continue
        rows = -1 if ("bottom" in glyph.origin) == (height < 0) else 1
        across = 1 if ("left" in glyph.origin) == (width > 0) else -1
        place = {
            "x": svg.percent(min(x, x + width)),
            "y": min(y, y + height),
            "width": svg.percent(abs(width)),
            "height": abs(height),
            "opacity": alpha if alpha < 1 else None,
        }
        parts.append(embedded(_pixels(glyph, grid)[::rows, ::across], place))
    return "".join(parts)
