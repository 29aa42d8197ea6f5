"""A course's accent colour, and the nearest to it that can be read in each theme."""

import colorsys
from typing import NamedTuple

#: Red, green and blue, from 0 to 1.
Rgb = tuple[float, float, float]

#: The grounds with the least contrast that links stand on: `--wash` in base.css.
_LIGHT_GROUND, _DARK_GROUND = "#f4f2ec", "#22252a"
#: WCAG asks for 4.5. Thin light letters need more, and the built-in colour has about 6.5.
_LIGHT_CONTRAST, _DARK_CONTRAST = 4.6, 6.0
#: A pure hue glares on a dark page.
_DARK_SATURATION = 0.75


class Accent(NamedTuple):
    given: str  # for what holds no text
    light: str
    dark: str


def read_colour(text: str) -> Rgb | None:
    """An opaque CSS colour: a name, `#rrggbb`, `rgb()`, `hsl()` or `hwb()`."""
    from tinycss2.color4 import Color, parse_color

    colour = parse_color(text)
    if not isinstance(colour, Color) or colour.space not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (min(1.0, max(0.0, part)) for part in colour.to("srgb").coordinates)
    return (red, green, blue) if colour.alpha == 1 else None


def accent_of(text: str) -> Accent | None:
    """Each theme keeps the hue, and changes the lightness only as far as it must."""
    if not (given := text and read_colour(text)):
        return None
    hue, lightness, saturation = colorsys.rgb_to_hls(*given)

    def readable(saturation: float, end: float, ground: str, wanted: float) -> str:
        steps = (lightness + (end - lightness) * n / 200 for n in range(201))
        colours = (_hex(colorsys.hls_to_rgb(hue, step, saturation)) for step in steps)
        return next(colour for colour in colours if _contrast(colour, ground) >= wanted)

    return Accent(
        _hex(given),
        readable(saturation, 0, _LIGHT_GROUND, _LIGHT_CONTRAST),
        readable(min(saturation, _DARK_SATURATION), 1, _DARK_GROUND, _DARK_CONTRAST),
    )


def _hex(colour: Rgb) -> str:
    return "#" + bytes(round(255 * part) for part in colour).hex()


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    """As WCAG defines it."""
    parts = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
