"""Paper, ink and greys follow the page. Any other colour stays, unless it would not be seen."""

from contextlib import suppress
from functools import lru_cache

from PIL.ImageColor import colormap, getrgb

from cutline import palette

Rgb = tuple[float, float, float]  # each from 0 to 1

_GREY_WITHIN = 0.05  # seaborn's background is a little blue
_PALE_ABOVE = 0.6
_LEAST_LUMINANCE = 0.14  # for a contrast of 3 to 1 with the dark theme's paper
#: An author who asks for one of these means its name. Other colours may be read against a scale.
_NAMED = frozenset(map(getrgb, list(colormap)))
_OWN_COLOURS = frozenset(
    value for name, value in vars(palette).items() if name.isupper() and isinstance(value, str)
)


def is_grey(rgb: Rgb) -> bool:
    return max(rgb) - min(rgb) <= _GREY_WITHIN


def lightness(rgb: Rgb) -> float:
    red, green, blue = rgb
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def is_pale(rgb: Rgb) -> bool:
    """Whether it stays light in the dark theme, so that ink on it has to stay dark."""
    return not is_grey(rgb) and lightness(rgb) > _PALE_ABOVE


@lru_cache(maxsize=4096)
def parse(paint: str) -> Rgb | None:
    """None for what is not a solid colour."""
    with suppress(ValueError):
        if len(channels := getrgb(paint)) == 3:
            return channels[0] / 255, channels[1] / 255, channels[2] / 255
    return None


def _lift(rgb: Rgb) -> int:
    """The percentage of white that makes it visible on dark paper, as blue and navy are not."""

    def is_visible(white: int) -> bool:
        red, green, blue = ((part + (1 - part) * white / 100) ** 2.2 for part in rgb)
        return lightness((red, green, blue)) >= _LEAST_LUMINANCE

    return next(filter(is_visible, range(0, 101, 5)))


@lru_cache(maxsize=4096)
def in_page(paint: str, follows: bool) -> str:
    """The CSS that the page needs beside an attribute with this paint, or ""."""
    rgb = parse(paint)
    if follows and paint in _OWN_COLOURS:
        return f"light-dark({paint},{palette.DARK[paint]})"
    if follows and rgb and not is_grey(rgb) and getrgb(paint) in _NAMED and (white := _lift(rgb)):
        return f"light-dark({paint},color-mix(in srgb,#fff {white}%,{paint}))"
    if not follows or rgb is None or not is_grey(rgb):
        # The page's style sheet recolours Bokeh's defaults, one of which is matplotlib's blue.
        return paint if paint in palette.DARK else ""
    ink = round(100 * (1 - lightness(rgb)))
    if ink in (0, 100):
        return "var(--ink)" if ink else "var(--paper)"
    return f"light-dark({paint},color-mix(in srgb,var(--ink) {ink}%,var(--paper)))"
