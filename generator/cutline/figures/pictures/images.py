"""Pixels as the address of an image in a page."""

import base64
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, features

_SMALL = 9_000  # bytes; up to this size nothing is gained by losing detail
_DARKEST_GREY = 70
_FAINT = 32  # the colour of a pixel with less alpha is mostly rounding


Pixels = NDArray[Any]


def address(pixels: Pixels, exact: bool) -> str:
    return _address(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), exact)


def without_ink(pixels: Pixels, wherever: bool) -> tuple[Pixels | None, Pixels | None]:
    """Its colours, and apart from them its black marks, which a dark page would hide.

    Unless `wherever`, black is ink only in an image that is black on nothing.
    """
    red, green, blue, alpha = np.moveaxis(pixels, 2, 0)
    most, least = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    is_ink = (alpha > 0) & (most <= _DARKEST_GREY) & (most - least <= _DARKEST_GREY // 4)
    clear = alpha >= min(_FAINT, alpha.max())
    has_colour = (clear & ~is_ink).any()
    if not (clear & is_ink).any() or (not wherever and (has_colour or alpha.all())):
        return pixels, None
    colour, ink = pixels.copy(), np.zeros_like(pixels)
    ink[..., 3] = alpha * is_ink
    colour[is_ink] = 0
    return colour if has_colour else None, ink


@lru_cache(maxsize=16)
def _address(pixels: bytes, size: tuple[int, int], exact: bool) -> str:
    image = Image.frombytes("RGBA", size, pixels)
    kind, data = "png", _saved(image, "png", compress_level=6 if exact else 3)
    if len(data) > (_SMALL / 10 if exact else _SMALL) and features.check("webp"):
        webp = _saved(image, "webp", lossless=exact, quality=80, alpha_quality=40, method=2 - exact)
        if len(webp) < len(data):
            kind, data = "webp", webp
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()
